// sema/program/program.h: the files of a program, and the builtins that it needs.
//
// A file has two paths: its real one on this machine's disk, and the one that the program sees, which --map-path and
// the private root make differ. Sources, units and messages use the second.
#pragma once

#include <time.h>

#include "base/file.h"
#include "sema/ir/ir.h"

typedef enum EvalPolicy {
    EVAL_IF_NEEDED,
    EVAL_NEVER,
} EvalPolicy;

typedef enum RootKind {
    ROOT_CODE,     // PHP files are compiled, and the others embedded
    ROOT_DATA,     // all are embedded
    ROOT_PACKAGE,  // as ROOT_CODE, less what no running program reads: tests, documentation, earlier builds
    ROOT_WEB,      // as ROOT_CODE, with .htaccess, .well-known and the assets that git ignores
} RootKind;

// How Composer finds the classes in a root: by PSR-4 or PSR-0, or by reading every file.
typedef enum AutoloadRule { AUTOLOAD_NONE, AUTOLOAD_BY_NAME, AUTOLOAD_BY_MAP } AutoloadRule;

// A file or folder that goes into the program.
typedef struct Root {
    Text path;
    RootKind kind;
    Text reason;
    AutoloadRule rule;
    Text ending;      // if only the files whose names end so are wanted
    bool is_reached;  // a path in the code leads into the folder, which does not say that all of it is meant
} Root;

typedef struct PathMapping {
    Text from, to;  // absolute
} PathMapping;

// Code that the program made at run time, or found outside its own files, while it was being profiled.
typedef struct GeneratedSource {
    Text name, text;
    bool starts_in_code;  // as that of eval() does
} GeneratedSource;

typedef VECTOR(GeneratedSource) GeneratedSources;

typedef struct ProgramOptions {
    const char *entry;
    VECTOR(const char *) settings;  // "name=value"
    EvalPolicy eval;
    VECTOR(Root) roots;
    Paths exclusions;  // globs
    Paths vendors;     // the real paths of folders of dependencies, whose packages are roots of their own
    Text home;         // the real path of the project's folder, or else of the working directory
    Paths outputs;     // the real paths of what this build replaces
    VECTOR(PathMapping) mappings;
    Paths consulted;   // what these options were worked out from
    Paths extensions;  // to link, whether or not the program names anything in them
    Paths unwanted_extensions;
    Map lacked_extensions;  // a set of the Extensions that the target does not have
    const char *target;     // its name, for messages
    bool is_for_windows;
    Paths languages;  // whose data intl is to have; all, if there are none
    GeneratedSources generated;
    bool embeds;             // the executable is to run without its files
    bool withholds_sources;  // of the files that are compiled
    Text entry_code;         // if the entry is no file, and `entry` is only what it is called
    bool entry_starts_in_code;

    // Of a web site. The entry is its front controller, or else any of its scripts.
    Text web_root;  // the real path; NULL bytes for any other program
    bool has_front_controller, has_only_controller;

    // Where the program sees its files, and keeps what it writes. See root.h.
    bool is_in_place;
    Text project;          // the real path of the project's folder, if it has one
    Text root;             // the private root, once there is one
    Paths absolute_roots;  // those that a flag names by an absolute path
    Text package_name;     // from composer.json
    bool is_package_name_unique;
    const char *state;       // where state is kept, if not in the default place
    const char *php_binary;  // another executable that is to be PHP_BINARY
} ProgramOptions;

typedef enum InputKind { INPUT_FILE, INPUT_FOLDER, INPUT_LINK } InputKind;

typedef struct Input {
    InputKind kind;
    Text path, disk_path;
    Text contents;  // of a link, its target as the program sees it
    Text stub;      // of an archive, the code that runs for it; otherwise NULL bytes
    bool is_executable;
    File *file;  // if it is compiled
    Text reason;
} Input;

typedef struct Program {
    const ProgramOptions *options;
    VECTOR(File *) files;        // the entry first
    Map inputs;                  // by real path on disk
    Paths archives;              // the real paths of the inputs that are phars
    Map members;                 // their PHP files, as Inputs, by the archive's real path joined with the name
    Map left_out;                // from the real paths of what may be private to why, as C text
    Map aliases;                 // from real paths that the program names to where it sees those, in its root
    struct timespec start_time;  // before any file was read
    Map consulted;               // a set of the paths that were read or looked for
    Text oversized;              // a file that belongs in it, but is past SOURCE_SIZE_LIMIT; or NULL bytes
    Map included_by;             // from an include's Node to its Loadable
    NodeVector open_inclusions;  // those that may load other code too
    bool may_load_code;          // at run time, through eval/
    bool runs_unknown_code;      // which is not just a changed copy of one of its files
    bool knows_php_binary;       // and so may start itself as `php`
    bool may_compute_names;      // of functions, classes or constants, so that any builtin may be wanted
    Image image;                 // its evaluator is NULL here: `may_load_code` says whether one is linked
    Extension named_builtins;    // stands in the image for the extensions, unless `may_compute_names`
    bool *links_extension;       // for each of all_extensions
    Map lacked_names;            // from each of their builtins that the program names to the name of its extension
} Program;

// It comes with the hosted extensions.
bool target_has_server(const ProgramOptions *options);

// Whether it is linked with the web server.
static inline bool program_serves(const Program *program) {
    const ProgramOptions *options = program->options;
    return options->web_root.bytes || (program->knows_php_binary && !options->php_binary && target_has_server(options));
}

// What one include may load.
typedef struct Loadable {
    VECTOR(File *) files;
    Text certain_path;  // NULL bytes unless it is always given this one
    bool is_unknown;    // its code is none of the program's, as far as can be told
} Loadable;

// Makes every builtin known. Call it once, before anything else.
void compiler_start(void);
// Applies those that change how code is compiled. program_load calls it.
void compiler_apply_settings(const ProgramOptions *options);

// Compiles the entry, the roots, and every file that those include by a path that can be worked out. NULL, with errno
// set, if the entry cannot be read.
Program *program_load(const ProgramOptions *options);
// Moves it to its private root, which compiles it again, and completes its image. Do so before planning.
void program_ship(Program *program);
// For the message if the compiler crashes.
void note_work_on(const Routine *routine);
// Lists what went in, and why.
void program_print_inputs(FILE *stream, const Program *program);

// An absolute path without ".", ".." or doubled slashes.
Text path_tidy(Text path);
bool file_has_php_name(Text path);
// By its name, or by how it starts.
bool file_is_php(Text path);

#define PROGRAM_FOR_EACH_ROUTINE(routine, program)     \
    VECTOR_FOR_EACH(routine##_file, &(program)->files) \
        VECTOR_FOR_EACH(routine, &(*routine##_file)->routines)

static inline Text name_without_backslash(Text name) {
    return name.bytes[0] == '\\' ? text_slice(name, 1, name.length) : name;
}

// builtins.c: fills in `may_compute_names`, and then calls the next.
void program_choose_builtins(Program *program);
// extensions.c: fills in `links_extension` and the image's extensions.
void program_choose_extensions(Program *program);
// Among all that tusk has, whatever the case; NULL if there is none.
const Extension *extension_named(Text name);
bool target_lacks_extension(const ProgramOptions *options, Text name);
// Fills in `lacked_names`. The compiler must be seeing every builtin, and not just the target's.
void program_find_lacked_names(Program *program);
