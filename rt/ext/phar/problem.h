// rt/ext/phar/problem.h: why the last step failed.
//
// One failure is shown as an exception by a method and as a warning by the wrapper, so the layers below only note it.
#pragma once

#include "rt/ext/api.h"

// Notes the problem, and returns false. The arguments may include phar_problem().
bool phar_fail(const char *format, ...) PRINTF_LIKE(1);
// It holds until the next failure, and is empty after phar_forget_problem().
const char *phar_problem(void);
void phar_forget_problem(void);
// Throws the problem unless the step has succeeded, and returns whether it has.
bool phar_check(bool has_succeeded, Class *class);

INLINE void scoped_string_release(String **string) { string_release(*string); }
// For an owned String variable, which may be NULL: it is released when its block is left.
#define SCOPED __attribute__((cleanup(scoped_string_release)))
