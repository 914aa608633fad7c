// rt/core/files/child_paths.h: gives a child process real paths in place of those that only this program sees.
//
// What a path leads to is copied out with its folder, since a script or a document refers to its neighbours. Where that
// cannot be done, the text is left as it is, and the child reports a missing file.
#pragma once

#include "rt/core/values/array.h"

// An argument or a variable of the environment.
String *child_paths_in_word(String *word);
// A list of them.
Array *child_paths_in_words(const Array *words);
// A command for the shell. A real path is quoted as its place there requires.
String *child_paths_in_command(String *command);
// The real path of the folder in which a child is to start, which by default, for NULL, is the working folder. NULL if
// the child should just inherit that.
String *child_working_folder(const String *folder);
