// eval/generated.h: finds the compiled copy of code that a program makes at run time, if a profile brought one in.
#pragma once

#include "rt/core/request/image.h"

// NULL if there is none. `name_for_good` gives a copy of a name that outlasts the request.
Unit *generated_find(const String *text, String *name, bool starts_in_code, String *(*name_for_good)(String *name));
