// rt/core/request/php_binary.h: PHP_BINARY, a second name of the executable under which it takes PHP's command line.
//
// It is a link called `php` in the state folder, so it also tells a child where that folder is. Where no link can be
// made, it is the executable's own path, spelled in a way that nobody would by chance.
#pragma once

#include <stdbool.h>

// Whether this process was started under that name. If so, the state folder is its parent's from now on.
bool php_binary_was_invoked(const char *first_argument);
