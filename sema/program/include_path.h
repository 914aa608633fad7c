// sema/program/include_path.h: what a program may load along include_path by a path that it computes.
//
// A loader in the manner of PEAR and PSR-0 makes `Mail/Smtp.php` of the class name `Mail_Smtp` or `Mail\Smtp`.
#pragma once

#include "sema/program/program.h"

// Without an autoloader, only code from before there were namespaces loads its classes so.
typedef enum ClassLoading { LOADS_NO_CLASSES, LOADS_UNDERSCORED_CLASSES, LOADS_ANY_CLASS } ClassLoading;

// It looks for a function that makes slashes of the separators in a name, includes something, and names no folder.
ClassLoading class_loading_of(const File *file);
// Where such a loader would look for each name in the program that is not yet in `tried`. The start of a name, such as
// `Mail_Transport_`, gives a folder, which ends in a slash.
Paths paths_of_class_names(ClassLoading loading, Map *tried);
// The folder that a path such as `"Mail/Transport/$kind.php"` leads into, with its slash; otherwise NULL bytes.
Text relative_folder_of(const Node *path);
