// tools/stubgen/read.c: gathers the declarations of a stub file.
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "frontend/parser.h"
#include "sema/check/file_names.h"
#include "sema/check/names.h"
#include "tools/stubgen/stubs.h"

typedef struct StubReader {
    StubLibrary *library;
    StubExtension *extension;
    Stub file;  // what every stub of the file starts from
} StubReader;

void stub_fail(const Stub *stub, const Node *node, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Diagnostic error = {SEVERITY_FATAL_ERROR, text_format_list(format, arguments), node->span};
    va_end(arguments);
    diagnostic_print(stderr, stub->source, &error);
    exit(EXIT_FAILURE);
}

const Stub *find_stub_class(const Stub *stub, const Node *name) {
    if (name->name_kind == NAME_SELF || name->name_kind == NAME_STATIC) return stub->class ? stub->class : stub;
    return map_get(&stub->library->classes, text_lower(name->text));
}

const Stub *require_stub_class(const Stub *stub, const Node *name) {
    const Stub *class = name->kind == NODE_NAME ? find_stub_class(stub, name) : NULL;
    if (!class) stub_fail(stub, name, "no stub declares the class %s", source_text_of(stub->source, name->span).bytes);
    return class;
}

// Attributes are matched by their last part, so that a stub with a namespace need not import them.
const Node *find_stub_attribute(const Node *attributes, const char *name) {
    NODE_FOR_EACH(attribute, attributes)
        if (text_is(unqualified_name(attribute->attribute.name->text), name)) return attribute;
    return NULL;
}

static bool is_among(const Node *attribute, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (text_is(unqualified_name(attribute->attribute.name->text), names[i])) return true;
    return false;
}

bool is_generator_attribute(const Node *attribute) {
    static const char *const names[] = {"Alias",
                                        "Pure",
                                        "UsesCallerFrame",
                                        "LooksUpNames",
                                        "CollectsNamed",
                                        "Traceless",
                                        "ReadsLate",
                                        "Tentative",
                                        "PreferReference",
                                        "PureAsString",
                                        "Path",
                                        "Unchecked",
                                        "Handlers",
                                        "NotSerializable",
                                        "NotCloneable",
                                        "StrictProperties",
                                        "Virtual",
                                        "OpensUrl",
                                        "ServedBy",
                                        "Borrows"};
    return is_among(attribute, names, COUNT_OF(names));
}

static void check_attributes(const Stub *file, const Node *node) {
    static const char *const php_names[] = {"Deprecated", "NoDiscard", "SensitiveParameter", "Attribute",
                                            "AllowDynamicProperties"};
    if (node_is(node, NODE_ATTRIBUTE) && !is_generator_attribute(node) &&
        !is_among(node, php_names, COUNT_OF(php_names)))
        stub_fail(file, node, "unknown attribute %s", node->attribute.name->written.bytes);
    NODE_FOR_EACH(child, node) check_attributes(file, child);
}

static Text c_name_of(Text name) {
    TextBuffer c_name = {0};
    for (size_t i = 0; i < name.length; i++)
        text_append_char(&c_name, strchr("\\:", name.bytes[i]) ? '_' : name.bytes[i]);
    return text_finish(&c_name);
}

void name_stub(Stub *stub, const Stub *class, Text own_name) {
    stub->class = class;
    stub->own_name = own_name;
    stub->name = class ? text_format("%s::%s", class->name.bytes, own_name.bytes) : own_name;
    stub->c_name = c_name_of(stub->name);
}

static Stub *new_stub(const StubReader *reader, const Stub *class, const Node *node, const Node *attributes) {
    Stub *stub = NEW(Stub);
    *stub = reader->file;
    stub->node = node;
    stub->attributes = attributes;
    name_stub(stub, class, node_child(node, 0)->text);  // every kind of declaration has its name first
    return stub;
}

void enter_stub(Map *table, Text key, StubVector *list, Stub *stub) {
    if (table && !map_add(table, key, stub)) {
        const Stub *first = map_get(table, key);
        stub_fail(stub, stub->node, "%s is already declared at %s:%u", stub->name.bytes, first->source->path.bytes,
                  first->node->line);
    }
    VECTOR_PUSH(list, stub);
}

static void read_function(StubReader *reader, const Stub *class, const Node *node, StubVector *list) {
    Stub *stub = new_stub(reader, class, node, node->function.attributes);
    enter_stub(&reader->library->functions, text_lower(stub->name), list, stub);
}

static void read_group(StubReader *reader, const Stub *class, const Node *group, StubVector *list) {
    NODE_FOR_EACH(declarator, group->group.declarators) {
        Stub *stub = new_stub(reader, class, declarator, group->group.attributes);
        stub->group = group;
        enter_stub(group->kind == NODE_PROPERTIES ? NULL : &reader->library->constants, stub->name, list, stub);
    }
}

static void read_enum_case(StubReader *reader, Stub *class, const Node *node) {
    Stub *stub = new_stub(reader, class, node, node->enum_case.attributes);
    enter_stub(&reader->library->constants, stub->name, &class->constants, stub);
}

static void read_class(StubReader *reader, const Node *node) {
    Stub *class = new_stub(reader, NULL, node, node->class.attributes);
    enter_stub(&reader->library->classes, text_lower(class->name), &reader->extension->classes, class);
    NODE_FOR_EACH(member, node->class.members) {
        switch (member->kind) {
        case NODE_METHOD: read_function(reader, class, member, &class->methods); break;
        case NODE_PROPERTIES: read_group(reader, class, member, &class->properties); break;
        case NODE_CLASS_CONSTANTS: read_group(reader, class, member, &class->constants); break;
        case NODE_ENUM_CASE: read_enum_case(reader, class, member); break;
        default: stub_fail(class, member, "a builtin class cannot use traits");
        }
    }
}

static void read_directives(StubReader *reader, const Node *declare) {
    StubExtension *extension = reader->extension;
    NODE_FOR_EACH(directive, declare->declare.directives) {
        Text name = directive->declarator.name->text;
        const Node *value = directive->declarator.value;
        if (text_is(name, "extension") && value->kind == NODE_STRING)
            extension->title = value->text;
        else if (text_is(name, "needs") && value->kind == NODE_STRING)
            extension->needs = value->text;
        else if (text_is(name, "heavy") && value->kind == NODE_INTEGER)
            extension->is_heavy = value->integer;
        else if (text_is(name, "hosted") && value->kind == NODE_INTEGER)
            extension->is_hosted = value->integer;
        else if (text_is(name, "offers") && value->kind == NODE_INTEGER)
            extension->has_offers = value->integer;
        else if (text_is(name, "windows") && value->kind == NODE_INTEGER)
            extension->is_for_windows = value->integer;
        else if (text_is(name, "conceals") && value->kind == NODE_INTEGER)
            extension->conceals = value->integer;
        else
            stub_fail(
                &reader->file, directive,
                "expected extension='Name', needs='folder...', heavy=1, hosted=1, windows=1, offers=1 or conceals=1");
    }
}

static void read_statements(StubReader *reader, const Node *block) {
    NODE_FOR_EACH(node, block) {
        switch (node->kind) {
        case NODE_FUNCTION: read_function(reader, NULL, node, &reader->extension->functions); break;
        case NODE_CLASS: read_class(reader, node); break;
        case NODE_CONSTANTS: read_group(reader, NULL, node, &reader->extension->constants); break;
        case NODE_NAMESPACE: read_statements(reader, node->namespace.body); break;
        case NODE_DECLARE: read_directives(reader, node); break;
        case NODE_USE:
        case NODE_EMPTY_STATEMENT: break;
        default: stub_fail(&reader->file, node, "a stub holds only declarations");
        }
    }
}

void read_stub_file(StubLibrary *library, StubExtension *extension, const char *path) {
    const Source *source = source_read(path);
    if (!source) {
        fprintf(stderr, "stubgen: cannot read %s: %s\n", path, strerror(errno));
        exit(EXIT_FAILURE);
    }
    Diagnostics diagnostics = {0};
    Node *file = parse_source(source, (ParseOptions){.is_stub = true}, &diagnostics);
    if (file) resolve_names(source, file, &diagnostics);
    VECTOR_FOR_EACH(diagnostic, &diagnostics) diagnostic_print(stderr, source, diagnostic);
    if (diagnostics.count) exit(EXIT_FAILURE);

    StubReader reader = {
        library, extension, {.library = library, .extension = extension, .source = source, .defaults_source = source}};
    check_attributes(&reader.file, file);
    read_statements(&reader, file);
}

// Resolving names calls these, whose real versions need the runtime. No stub uses __FILE__ or __DIR__.
Text file_name_shown(Text path) { return path; }
Text file_name_of_folder(Text path) { return path_folder(path); }
