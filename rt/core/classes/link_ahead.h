// rt/core/classes/link_ahead.h: linking in the compiler, which then writes the linked class into the executable.
//
// Only what is sure to be declared by then is in sight: the builtins and the class's own ancestors. A check that needs
// more, or that has something to say, is left in `open_checks` for the time of declaration.
#pragma once

#include "rt/core/classes/class.h"

// Every ancestor's name must have its `expected` class, a linked one. False, with the class as it was, if linking
// would fail or run code, so that it has to be left to the program.
bool class_link_ahead(Class *class);
