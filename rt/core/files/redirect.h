// rt/core/files/redirect.h: how an extension for archives changes what a path means.
//
// The compiled members of an archive follow the tree of shipped files, under their URLs. Only shipped_find() sees them.
#pragma once

#include "rt/core/values/string.h"

// An offer of this kind is a PackedScript. Given the path of a file that is to be run, it gives the code that is packed
// in it, or NULL if the file is its own code.
#define PACKED_SCRIPT_OFFER "packed script"
typedef String *PackedScript(String *path);

// The code to compile for a file with these contents.
String *script_unpack(String *path, OWNED String *contents);

typedef enum PathUse { PATH_TO_INCLUDE, PATH_TO_OPEN, PATH_TO_LIST, PATH_TO_EXAMINE } PathUse;

// Set once code in an archive runs. It gives the URL that a path stands for, or NULL to leave the path alone.
extern String *(*path_redirector)(String *path, PathUse use);
INLINE String *path_redirect(String *path, PathUse use) {
    return UNLIKELY(path_redirector) ? path_redirector(path, use) : NULL;
}
