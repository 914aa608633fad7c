// rt/core/request/image.h: a compiled program, as the runtime sees it. All of it lives as long as the process.
//
// Nothing in a unit is declared until the unit is loaded.
#pragma once

#include "rt/core/library/builtin.h"

// What PHP would have said when it compiled the file.
typedef struct UnitMessage {
    ErrorLevel level;  // LEVEL_PARSE throws ParseError
    bool is_thrown;    // a LEVEL_COMPILE_ERROR that is thrown as CompileError
    uint32_t line;
    String *text;
} UnitMessage;

typedef struct Unit {
    String *path;
    Code *top_level;  // NULL if the last message is an error
    uint32_t message_count, function_count, class_count;
    UnitMessage *messages;
    Code **functions;     // those declared on loading
    Class **classes;      // those declared on loading, if their parents are there by then
    int64_t halt_offset;  // of __halt_compiler(), or zero
} Unit;

// The way to code that exists only at run time. Both give NULL after reporting why there is no unit.
typedef struct Evaluator {
    Unit *(*compile_text)(String *source, String *name);
    Unit *(*compile_file)(String *path, String *resolved_path, Inclusion inclusion);
    // The path under which a file would be included, or NULL if there is none.
    String *(*resolve_path)(String *path);
} Evaluator;

// A file that the program sees at `path`, whatever the disk holds. The folders above it exist by implication,
// so an empty folder is a path that ends in a slash. A link has S_IFLNK in its mode, and its real target as its bytes.
typedef struct EmbeddedFile {
    const char *path;  // absolute, as path_normalize gives it
    const char *bytes;
    size_t size;
    int64_t modified;  // in seconds since the epoch
    uint32_t mode;     // the permission bits
} EmbeddedFile;

// Holds what an Image points to, apart from what starts as zeros.
#define IMAGE_SECTION "tusk_image_data"

typedef struct Image {
    uint32_t unit_count, extension_count, setting_count;
    Unit **units;  // the entry first
    const Extension **extensions;
    const char **settings;       // "name=value"
    const Evaluator *evaluator;  // NULL if it is not linked
    const char *script_name;     // the entry as it was named to the compiler
    bool embeds_links;
    size_t embedded_count;
    const EmbeddedFile *embedded;  // sorted by strcmp on the path; a unit's source is a file only if it is here
} Image;

// Reports the unit's messages, declares what it hoists and runs it in the global scope.
void unit_run_as_main(Unit *unit);
// As `include` and its kin, sharing the variables of the innermost PHP frame.
Value unit_include(String *path, Inclusion inclusion);

// Whether unit_include would find something.
bool unit_exists(String *path);
// An absolute path without ".", ".." or doubled slashes, by which units are found. It does not look at the disk.
String *path_normalize(const char *path);
// The same, but through embedded links. One at the very end is followed only if `follows_last`.
String *path_follow_links(const char *path, bool follows_last);
// Makes `include` look at the disk for this normalized path from now on.
void unit_forget(String *path);
// As getcwd(); NULL if it is unknown.
String *working_directory(void);
// Holds the working directory while that is a folder of embedded files that the disk lacks, and otherwise NULL.
String **pretended_directory(void);
Value unit_evaluate(String *source);
// __COMPILER_HALT_OFFSET__ for a loaded file, or NULL.
Constant *unit_halt_offset(String *path);

// Runs the program from start-up to the end of shutdown, and returns its exit status.
int image_run(const Image *image, int argument_count, char **arguments);
