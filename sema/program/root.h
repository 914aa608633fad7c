// sema/program/root.h: the paths at which a program sees its files.
//
// A program is read at its real paths, less what --map-path changes, because only then is it known how far it reaches.
// An executable that does not run in place is then moved to its private root.
#pragma once

#include "sema/program/program.h"

Text path_as_seen(const ProgramOptions *options, Text disk_path);
Text path_on_disk(const ProgramOptions *options, Text seen_path);
// Whether it lies where a distribution keeps its packages.
bool path_is_of_system(Text path);

// Of the private root and of the state folder.
Text program_name(const ProgramOptions *options);
// A copy of the program's options that also maps its private root; NULL if it is to have none.
const ProgramOptions *root_choose(const Program *program);
// The program names this file or folder by an absolute path, which must go on working when that has moved to the root.
void root_keep_path(Program *program, Text path);
// Keeps each path into the project that the code spells out, as generated code such as a cache of settings does.
void root_keep_written_paths(Program *program, const Node *code);
