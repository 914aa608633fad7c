// driver/report.h: what the command says on standard error.
#pragma once

#include "sema/program/program.h"

// These return false, for the caller to pass on.
CHECK_FORMAT(1, 2) bool report_failure(const char *format, ...);
// "cannot ACTION SUBJECT", and what errno says.
bool report_cannot(const char *action, const char *subject);
// One line, if anything that may be private was left out.
void report_left_out(const Program *program);
// One line, if the program names extensions that its target lacks, and that it was not told to do without.
void report_lacked_extensions(const Program *program);
// One line of files, size and time.
void report_built(const Program *program, const char *output, size_t size);

// The rest speak only to a terminal, and show progress only once a build has lasted long enough to be waited for.
void report_start(void);
void report_progress(size_t done, size_t total);
void report_step(const char *step);
// Wipes the line of progress.
void report_end(void);
