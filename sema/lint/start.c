#include "sema/lint/start.h"

#include "base/memory.h"
#include "sema/check/names.h"
#include "sema/lint/state.h"
#include "sema/program/inputs.h"

typedef struct Start {
    Survey survey;
    Findings findings;
    const File *file;
    Map visited;
    bool trusts_names;  // nothing that is not compiled in can have declared one
    bool has_ended;     // nothing more is certain
} Start;

CHECK_FORMAT(3, 4) static void report(Start *start, const Node *node, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    VECTOR_PUSH(&start->findings,
                (Finding){GRAVITY_WARNING, "start", start->file, node->span, text_format_list(format, arguments)});
    va_end(arguments);
    start->has_ended = true;
}

static bool is_declaration(const Node *node) {
    return node->kind == NODE_FUNCTION || node->kind == NODE_CLASS || node->kind == NODE_CLOSURE ||
           node->kind == NODE_ARROW_FUNCTION;
}

static bool holds(const Node *node, bool (*test)(const Node *node)) {
    if (!node || is_declaration(node)) return false;
    if (test(node)) return true;
    NODE_FOR_EACH(child, node) {
        if (holds(child, test)) return true;
    }
    return false;
}

// A guard for being the main script.

static bool is_file_constant(const Node *node) {
    return node->kind == NODE_STRING && node->written.bytes && text_is_caseless(node->written, "__FILE__");
}

static bool is_element_named(const Node *node, const char *name) {
    return node->kind == NODE_DIM && node_is(node->dim.index, NODE_STRING) && text_is(node->dim.index->text, name);
}

static bool names_executable(const Node *node) {
    if (is_element_named(node, "PHP_SELF")) return true;
    return node->kind == NODE_DIM && node_is(node->dim.index, NODE_INTEGER) && !node->dim.index->integer &&
           (node_is_variable_named(node->dim.base, "argv") || is_element_named(node->dim.base, "argv"));
}

static bool takes_last_part(const Node *node) { return node_calls(node, "basename"); }

static bool compares_executable_with_file(const Node *node) {
    if (node->kind != NODE_BINARY || node->operation < OPERATOR_EQUAL || node->operation > OPERATOR_NOT_IDENTICAL)
        return false;
    const Node *left = node->binary.left, *right = node->binary.right;
    return (holds(left, is_file_constant) && holds(right, names_executable)) ||
           (holds(right, is_file_constant) && holds(left, names_executable));
}

// An entry with no extension gives the executable its own name.
static void check_guard(Start *start, const Node *statement) {
    const File *entry = start->survey.program->files.items[0];
    if (start->file == entry && holds(statement, compares_executable_with_file) &&
        (strchr(path_last_part(entry->source->path).bytes, '.') || !holds(statement, takes_last_part)))
        report(start, statement,
               "$argv[0] and PHP_SELF name the executable, and never equal __FILE__. Compare "
               "$_SERVER['SCRIPT_FILENAME'] with it");
}

// Names and files.

static void check_name(Start *start, EntityKind kind, const Node *node) {
    if (!start->trusts_names || start->has_ended || !node_is(node, NODE_NAME) || node->name_kind > NAME_WITH_FALLBACK)
        return;
    if (!start->survey.entities.count) survey_declare_all(&start->survey);
    Text name = survey_resolve(&start->survey, kind, node);
    if (is_builtin(kind, name) || survey_find(&start->survey, kind, name)) return;
    const char *extension = absent_extension_of(name), *word = kind == ENTITY_CLASS ? "class" : "function";
    const Program *program = start->survey.program;
    if (map_has(&program->lacked_names, name))
        report(start, node, "the target %s does not have the %s %s", program->options->target, word, name.bytes);
    else if (extension)
        report(start, node, "tusk does not have the %s %s, of PHP's %s extension", word, name.bytes, extension);
    else
        report(start, node, "no file of the program declares the %s %s", word, node->text.bytes);
}

static void follow(Start *start, const Node *node);

static void follow_file(Start *start, const File *file, const Node *inclusion) {
    if (map_has_pointer(&start->visited, file)) return;
    map_put_pointer(&start->visited, file, NULL);
    const Diagnostic *error = diagnostics_error(&file->diagnostics);
    if (error) report(start, inclusion, "%s does not compile: %s", file->source->path.bytes, error->message.bytes);
    const File *includer = start->file;
    start->file = file;
    follow(start, file->tree);
    start->file = includer;
    start->has_ended = start->findings.count;
}

// A file elsewhere on the disk may well be there where the program runs.
static void follow_inclusion(Start *start, const Node *node) {
    const Program *program = start->survey.program;
    const Loadable *loadable = map_get_pointer(&program->included_by, node);
    Text path = loadable ? loadable->certain_path : (Text){0};
    bool is_required = node->operation == OPERATOR_REQUIRE || node->operation == OPERATOR_REQUIRE_ONCE;
    Text on_disk = path.bytes && path.bytes[0] == '/' ? path_tidy(path_on_disk(program->options, path)) : (Text){0};
    bool is_own = on_disk.bytes ? path_within(on_disk, path_folder(program_folder(program))).bytes &&
                                      text_equal(on_disk, path_tidy(path)) && !path_is_file(on_disk)
                                : path.bytes && !strstr(path.bytes, "://");
    if (path.bytes && loadable->files.count)
        follow_file(start, loadable->files.items[0], node);
    else if (is_own && is_required)
        report(start, node, "%s is required, but is not there", path.bytes);
    else
        start->trusts_names = false;
}

static bool may_leave_or_write(const Node *node) {
    static const char *const writers[] = {
        "file_put_contents", "fopen",      "copy",  "rename",          "exec", "system",
        "passthru",          "shell_exec", "chdir", "set_include_path"};
    for (size_t i = 0; i < COUNT_OF(writers); i++)
        if (node_calls(node, writers[i])) return true;
    return node->kind == NODE_RETURN || node->kind == NODE_GOTO;
}

static bool is_inclusion(const Node *node) { return node->kind == NODE_INCLUDE; }

// Only what always runs is followed. Anything else, such as a test of the arguments, is passed over.
static void follow(Start *start, const Node *node) {
    if (!node || start->has_ended) return;
    switch (node->kind) {
    case NODE_BLOCK:
        NODE_FOR_EACH(statement, node) {
            if (!start->has_ended) check_guard(start, statement->kind == NODE_NAMESPACE ? NULL : statement);
            follow(start, statement);
            if (statement->kind == NODE_IF && !start->survey.entities.count) survey_declare_all(&start->survey);
            start->has_ended |= survey_ends(&start->survey, statement) || holds(statement, may_leave_or_write);
        }
        break;
    case NODE_CLASS: check_name(start, ENTITY_CLASS, node->class.parent); break;
    case NODE_NEW:
    case NODE_STATIC_CALL:
    case NODE_CALL:
        check_name(start, node->kind == NODE_CALL ? ENTITY_FUNCTION : ENTITY_CLASS, node_child(node, 0));
        __attribute__((fallthrough));
    case NODE_NAMESPACE:
    case NODE_EXPRESSION_STATEMENT:
    case NODE_ECHO:
    case NODE_RETURN:
    case NODE_ASSIGN:
    case NODE_METHOD_CALL:
    case NODE_LIST:
        NODE_FOR_EACH(child, node) follow(start, child);
        break;
    case NODE_INCLUDE: follow_inclusion(start, node); break;
    default: start->trusts_names &= !holds(node, is_inclusion) || !start->survey.program->open_inclusions.count;
    }
}

// Composer's autoloader loads only what was compiled in. One of the project's own, or eval(), may load anything.
static bool has_own_loader(const Program *program) {
    VECTOR_FOR_EACH(file, &program->files) {
        VECTOR_FOR_EACH(node, &(*file)->inclusions) {
            const Loadable *loadable = map_get_pointer(&program->included_by, *node);
            if (loadable && !loadable->certain_path.bytes && is_own_code(program, *file)) return true;
        }
    }
    return false;
}

Findings survey_start(const Program *program) {
    Start start = {.survey.program = program, .trusts_names = !has_own_loader(program)};
    follow_file(&start, program->files.items[0], NULL);
    return start.findings;
}
