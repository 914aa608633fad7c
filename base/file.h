// base/file.h: paths and whole files, for the compiler. Functions that can fail set errno.
#pragma once

#include <sys/types.h>

#include "base/text.h"
#include "base/vector.h"

typedef VECTOR(Text) Paths;

// These work on the text alone.
Text path_folder(Text path);
Text path_last_part(Text path);
// `path` itself if it is absolute.
Text path_join(Text folder, Text path);
// What follows `folder` in `path`: empty, or starting with a slash. NULL bytes if the path lies elsewhere.
Text path_within(Text path, Text folder);

// Absolute, and through no link. NULL bytes if it does not exist.
Text path_real(Text path);
bool path_is_file(Text path);
bool path_is_folder(Text path);

// The names in a folder, sorted, without "." and "..".
Paths folder_list(Text path);
// Also makes the folders above it.
bool folder_create(Text path);

// With all that is in it. It need not exist.
bool folder_remove(Text path);
// The folder that an XDG variable names, or else `fallback` under HOME. NULL bytes if neither is set.
Text folder_of_user(const char *variable, const char *fallback);

// NULL bytes if it cannot be read.
Text file_read(Text path);
// The same, with EFBIG past the limit.
Text file_read_at_most(Text path, size_t limit);
Text file_read_descriptor(int descriptor, size_t limit);
bool file_starts_with(Text path, const char *expected);
// Changes when the file does, and is quicker to get than its contents.
Text file_stamp(Text path);

bool file_write_descriptor(int descriptor, Text contents);
bool file_write(Text path, Text contents);
// All at once or not at all, even if a signal comes.
bool file_write_atomically(Text path, Text contents, mode_t mode);
