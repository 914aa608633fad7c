// rt/core/request/image.h: a compiled program, as the runtime sees it. All of it lives as long as the process.
//
// Nothing in a unit is declared until the unit is loaded.
#pragma once

#include "rt/core/files/shipped.h"
#include "rt/core/library/builtin.h"
#include "rt/core/request/generated.h"

// What PHP would have said when it compiled the file.
typedef struct UnitMessage {
    ErrorLevel level;  // LEVEL_PARSE throws ParseError
    bool is_thrown;    // a LEVEL_COMPILE_ERROR that is thrown as CompileError
    uint32_t line;
    String *text;
} UnitMessage;

typedef struct Unit {
    String *path;
    Code *top_level;    // NULL if the last message is an error
    Class *only_class;  // of a file that does nothing but declare one; otherwise NULL
    uint32_t message_count, function_count, class_count;
    uint32_t users;      // the loadings under way, for as long as which one that was made at run time is kept
    bool is_single_use;  // loading its file again must give another
    UnitMessage *messages;
    Code **functions;     // those declared on loading
    Class **classes;      // those declared on loading, if their parents are there by then
    int64_t halt_offset;  // of __halt_compiler(), or zero
} Unit;

// The way to code that exists only at run time. The first two give NULL after reporting why there is no unit.
typedef struct Evaluator {
    Unit *(*compile_text)(String *source, String *name, bool starts_in_code);
    Unit *(*compile_file)(String *path, Inclusion inclusion);
    // The path under which a file would be included, or NULL if there is none.
    String *(*resolve_path)(String *path);
} Evaluator;

// Holds what an Image points to, apart from what starts as zeros.
#define IMAGE_SECTION "tusk_image_data"

struct DevelopmentServer;

// What --web made. The paths are as the program sees them.
typedef struct WebSite {
    const char *root;
    const char *front_controller;  // runs for a path that names no file; may be NULL
    bool has_only_controller;      // which then answers everything
} WebSite;

typedef struct Image {
    uint32_t extension_count, setting_count;
    Unit *entry;           // NULL in a bare interpreter
    bool entry_is_file;    // and not code from the command line or standard input
    bool hides_releases;   // its fast versions do not look for QUIET_BIT, since it does not name gc_collect_cycles()
    bool hides_variables;  // its fast versions keep them in registers across calls, since it suspends no fiber
    const Extension **extensions;
    const char **settings;       // "name=value"
    const Evaluator *evaluator;  // NULL if it is not linked
    // Takes the command line when the executable is started as PHP_BINARY; NULL if the program cannot learn that name.
    int (*php_command)(char **arguments);
    const char *php_binary;  // another executable that is to serve as that, or NULL
    // Its `-S`; NULL unless the program names PHP_BINARY.
    int (*php_server)(const struct DevelopmentServer *server);
    // Takes the command line of a web site; NULL for any other program.
    int (*site_command)(char **arguments);
    const struct Recorder *recorder;  // NULL unless it adds to a profile, and may interpret
    uint32_t generated_count;
    GeneratedUnit *generated;  // in the order of generated_compare
    WebSite site;
    ShippedFiles files;
} Image;

// Reports the unit's messages and declares what it hoists. False after throwing.
bool unit_declare(const Unit *unit);
// That, and then runs it in the global scope.
void unit_run_as_main(Unit *unit, bool is_file);
// The image's entry, or whatever has since been written in its place.
void unit_run_entry(void);
// These give NULL after reporting why there is no unit.
Unit *unit_load_script(const char *path);
Unit *unit_compile(String *source, String *name, bool starts_in_code);

// As `include` and its kin, sharing the variables of the innermost PHP frame.
Value unit_include(String *path, Inclusion inclusion);
// For when units are freed.
void unit_forget_recent(void);
// Whether unit_include would find something.
bool unit_exists(String *path);
Value unit_evaluate(String *source);
// __COMPILER_HALT_OFFSET__ for a loaded file, or NULL.
Constant *unit_halt_offset(String *path);
