// sema/check/file_names.h: how a program spells the paths of its own files.
//
// The compiler knows a file by a rooted path (rt/platform/path.h). A program for Windows is shown the native one.
#pragma once

#include "base/text.h"

// As __FILE__ and messages have it.
Text file_name_shown(Text path);
// As __DIR__ has it. Code that is in no file is in the working folder.
Text file_name_of_folder(Text path);
// The reverse, for any text that may be a path or a piece of one.
Text file_name_rooted(Text text);
