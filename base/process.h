// base/process.h: child processes, and what the compiler says when it crashes.
#pragma once

#include <sys/types.h>

#include "base/text.h"

// As fork, but the child does not outlive this process.
pid_t process_fork(void);
// Runs a program, whose standard output goes to `output`. The first word is the name that it runs under. False after
// it, or this function, has printed why it failed.
bool process_run(const char *program, const char *const *words, int output);
// What a program prints, with no word of its complaints. NULL bytes if it fails.
Text process_output(const char *const *words);

// From now on, a crash prints the last thing that was noted.
void crash_start_reporting(void);
// Names the file or function that work has moved on to.
void crash_note(Text subject);
