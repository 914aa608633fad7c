// rt/ext/phar/streams.h: the members and folders of an archive as streams. That of a member holds the archive.
#pragma once

#include "rt/ext/phar/registry.h"

INLINE bool mode_writes(const char *mode) { return mode[0] == 'w' || (mode[0] == 'r' && strchr(mode, '+')); }
// NULL on failure. Writing starts from nothing if the mode starts with "w", and is saved on flushing or closing.
Stream *member_open(Archive *archive, Member *member, const char *mode);
// The names directly in a folder, sorted.
Stream *archive_open_folder(Archive *archive, const String *folder);
// NULL stands for an implied folder.
void member_describe(const Archive *archive, const Member *member, FileStatus *status);
