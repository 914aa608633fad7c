// rt/ext/standard/getent.h: asking the system's getent(1), which can load every source of names.
#pragma once

#include "rt/core/values/string.h"

// What `getent query key` prints. It is empty if nothing was found, and nothing is run unless nsswitch.conf gives the
// database a source besides files and DNS. Answers are remembered for a second, so that listing many files of one
// owner starts few processes.
String *getent(const char *database, const char *query, const char *key);
