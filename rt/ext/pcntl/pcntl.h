// rt/ext/pcntl/pcntl.h: what the functions on processes and on signals share.
#pragma once

#include <signal.h>

#include "pcntl_stubs.h"
#include "rt/ext/api.h"

// Keeps errno for pcntl_get_last_error() unless `is_done`, which it returns.
bool pcntl_note(bool is_done);
Array *pcntl_signal_details(const siginfo_t *details);
