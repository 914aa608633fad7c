// driver/target.h: the architectures that tusk builds for, and where each one's runtime and system libraries are.
//
// The host's runtime comes with tusk, in lib/tusk. Another's is built or unpacked by `tusk target add`, under
// XDG_DATA_HOME. Either is one folder, with the libraries in it or in its `system`, and their notices in its
// `licences`. It has an extension if it has its archive.
#pragma once

#include "driver/options.h"

typedef struct Toolchain {
    Text runtime;  // the folder of its archives
} Toolchain;

// The name may be NULL, or unknown.
bool target_is_windows(const char *triple);
// Follows --target and --cpu, and completes `options->codegen`. False after printing why it could not.
bool target_choose(Options *options);
// False after printing what to run, if it is missing or was made by another tusk.
bool target_find_toolchain(const Options *options, Toolchain *toolchain);
// Tells `options->program` which extensions the target lacks. One that is not installed lacks only what it always does.
void target_note_extensions(Options *options);
// False after printing which of those --with or --web asks for.
bool target_has_wanted_extensions(const Options *options);
// Changes whenever the host's runtime is built again.
Text runtime_stamp(void);

int command_target(const Options *options);
// Of the `php` that comes with tusk.
Text interpreter_path(void);
