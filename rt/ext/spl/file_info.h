// rt/ext/spl/file_info.h: the native data of SplFileInfo, which the directory iterators and SplFileObject extend.
//
// Every String and Value here is owned. A subclass may skip its parent's constructor, so any of them may be missing.
#pragma once

#include "rt/ext/spl/spl.h"
#include "rt/ext/standard/csv.h"
#include "rt/ext/standard/stream/stream.h"

typedef enum FileRole { FILE_NAMED, FILE_LISTED, FILE_OPENED } FileRole;

typedef struct FileInfo {
    FileRole role;
    String *name;  // the whole path; in a listing, made from `folder` and `entry` when it is needed
    String *folder;
    Class *info_class, *file_class;
    int64_t flags;
    int64_t index;  // of the entry or line
    Value handle;   // the stream, unless FILE_NAMED

    String *entry;     // NULL at the end
    String *sub_path;  // from where a recursive walk began

    String *mode;
    String *line;
    Value record;  // what the line was parsed into, if it was
    int64_t longest_line;
    CsvDialect dialect;
    bool has_chosen_escape;
} FileInfo;

INLINE FileInfo *file_info_of(Object *object) { return NATIVE(FileInfo, object); }

INLINE void string_store(String **place, OWNED String *string) {
    string_release(*place);
    *place = string;
}

// Borrowed; NULL after throwing.
Stream *file_info_stream(Object *object);
String *file_info_name(Object *object);
// What it puts between a folder and a name.
const char *file_info_slash(const FileInfo *info);
// An object of `class`, or else of the chosen info class, for the current name. NULL after throwing.
Object *file_info_derive(Object *source, Class *class);
String *extension_of(String *path);

// The work of the constructors, and of `clone`.
void spl_directory_copy(Object *copy, Object *original);
void file_object_open(Object *object, String *path, String *mode, bool uses_include_path, Value context);
