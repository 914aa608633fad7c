// rt/sapi/site/account.h: --user. The supervisor keeps its rights, so that it can read a renewed key when it upgrades.
#pragma once

#include <stdbool.h>

// Both give false after saying why. The first is for the supervisor, and the second for each process that it forks.
bool account_find(void);
bool account_enter(void);
