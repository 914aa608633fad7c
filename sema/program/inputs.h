// sema/program/inputs.h: reads files, folders and links into a program. Each is read once, however it is reached.
#pragma once

#include "sema/program/program.h"
#include "sema/program/root.h"

// The real path of the project's folder, or else of the entry's.
Text program_folder(const Program *program);
// Whether it lies in the project's folder or beside the entry, and belongs to no dependency.
bool path_is_own(const Program *program, Text disk_path);
bool is_own_code(const Program *program, const File *file);  // the entry always is
// The project's first level of folders that holds the file, which is empty at the top. NULL bytes unless it is own
// code.
Text own_top_folder(const Program *program, const File *file);
bool path_is_in_list(const Paths *folders, Text path, bool may_lie_within);
// A relative glob may start at any name below the project's folder, or below `outside` for what lies elsewhere.
bool path_is_excluded(const ProgramOptions *options, Text path, Text outside);

// NULL, with errno set, if it cannot be read or is excluded.
File *program_add_source(Program *program, Text disk_path, Text reason);

bool text_starts_as_php(Text text);
// At the path that it has now.
File *input_compile(Input *input, bool is_entry);

// These take real paths. NULL, with errno set, if it cannot be read.
const Source *program_read_file(Program *program, Text real);
Input *program_add_file(Program *program, const Source *source, bool is_code, Text reason);
void program_add_folder(Program *program, Text real, Text reason);
// Records the links on the way to a path, so that the program can follow them where the files are absent.
void program_add_links(Program *program, Text path, Text reason);
