// sema/plan.h: which routines get a fast version.
#pragma once

#include "sema/program.h"

typedef enum FastForm { FAST_NONE, FAST_FUNCTION, FAST_BODY } FastForm;

static inline FastForm fast_form(UNUSED const Routine *routine) { return FAST_NONE; }
static inline bool plan_exits_to(UNUSED const Routine *routine, UNUSED uint32_t point) { return false; }
static inline bool plan_reenters_at(UNUSED const Routine *routine, UNUSED uint32_t point) { return false; }
static inline void plan_program(UNUSED Program *program, UNUSED int level) {}
static inline void plan_print(UNUSED FILE *stream, UNUSED const File *file) {}
