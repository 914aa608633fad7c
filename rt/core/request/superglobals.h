// rt/core/request/superglobals.h: what a host needs to fill in the superglobals, or to fill them in again.
#pragma once

#include "rt/core/values/array.h"

// Takes one of the capitals in "EGPCS".
bool is_in_variables_order(char letter);
// A new $_SERVER.
Array *server_variables(void);
