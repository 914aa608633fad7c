// rt/core/classes/declare.h: adds a class to the request, when PHP would.
//
// Each declaration has one Class in static storage, whose address compiled code compares objects with. If the compiler
// has linked it, declaring only checks that its ancestors are the ones it was linked with; if they are not, another
// Class is linked on the heap, and simply fails those comparisons. Any other class is linked in its storage.
#pragma once

#include "rt/core/classes/class.h"

// Loads the ancestors first. NULL after throwing.
Class *class_declare(Class *storage);
// The same, if that can be done without loading or reporting anything early. Called when a unit is loaded.
void class_declare_early(Class *storage);
// False, having declared nothing, unless it can be done with nothing to load, check or report.
bool class_declare_quietly(Class *storage);
