#include "sema/check/names.h"

#include <string.h>

#include "base/map.h"
#include "base/memory.h"
#include "sema/check/file_names.h"

enum { IMPORT_KIND_COUNT = IMPORT_CONSTANT + 1 };

// What a `namespace` statement starts afresh. The maps are keyed by symbol_key of an unqualified name.
typedef struct NamespaceScope {
    Text name;                       // empty for the global namespace
    Map imports[IMPORT_KIND_COUNT];  // to the imported name, a Text
    Map declared[IMPORT_KIND_COUNT];
} NamespaceScope;

typedef struct Resolver {
    const Source *source;
    const Node *file;
    Diagnostics *diagnostics;
    NamespaceScope namespace;
    bool has_namespaces;
    bool has_braced_namespaces;
    bool is_in_braces;
} Resolver;

#define FAIL(resolver, node, ...) \
    diagnose((resolver)->diagnostics, SEVERITY_FATAL_ERROR, node_position(node), __VA_ARGS__)

// Spellings

Text unqualified_name(Text name) {
    const char *separator = memrchr(name.bytes, '\\', name.length);
    return separator ? text_of(separator + 1) : name;
}

static bool is_builtin_type_name(Text name) {
    static const char *const names[] = {"int",  "float", "string",   "bool",   "false", "true",  "null",
                                        "void", "never", "iterable", "object", "mixed", "array", "callable"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (text_is_caseless(name, names[i])) return true;
    return false;
}

static NameKind class_name_kind(Text name) {
    if (text_is_caseless(name, "self")) return NAME_SELF;
    if (text_is_caseless(name, "parent")) return NAME_PARENT;
    return text_is_caseless(name, "static") ? NAME_STATIC : NAME_RESOLVED;
}

bool is_reserved_class_name(Text name) {
    Text last = unqualified_name(name);
    return is_builtin_type_name(last) || class_name_kind(last) != NAME_RESOLVED;
}

static Text symbol_key(ImportKind kind, Text name) { return kind == IMPORT_CONSTANT ? name : text_lower(name); }

static Text join_names(Text prefix, Text name) {
    return prefix.length ? text_concat(text_concat(prefix, text_of("\\")), name) : name;
}

// Uses of names

static const Text *find_import(const Resolver *resolver, ImportKind kind, Text alias) {
    const Map *imports = &resolver->namespace.imports[kind];
    return imports->count ? map_get(imports, symbol_key(kind, alias)) : NULL;
}

// The first part of a qualified name is imported as a class is, whatever the name stands for.
static Text expand_qualified(const Resolver *resolver, Text name) {
    size_t separator = strcspn(name.bytes, "\\");
    const Text *import = find_import(resolver, IMPORT_CLASS, text_slice(name, 0, separator));
    return import ? text_concat(*import, text_of(name.bytes + separator)) : join_names(resolver->namespace.name, name);
}

static void resolve_name(const Resolver *resolver, Node *name, ImportKind kind) {
    NameKind form = name->name_kind;
    const Text *import = form == NAME_UNQUALIFIED ? find_import(resolver, kind, name->text) : NULL;
    if (import)
        name->text = *import;
    else if (form == NAME_QUALIFIED)
        name->text = expand_qualified(resolver, name->text);
    else if (form != NAME_FULLY_QUALIFIED)
        name->text = join_names(resolver->namespace.name, name->text);
    bool falls_back = form == NAME_UNQUALIFIED && !import && kind != IMPORT_CLASS && resolver->namespace.name.length;
    name->name_kind = falls_back ? NAME_WITH_FALLBACK : NAME_RESOLVED;
}

static void resolve_class_name(Resolver *resolver, Node *name) {
    NameKind kind = class_name_kind(name->text);
    if (kind == NAME_RESOLVED) {
        resolve_name(resolver, name, IMPORT_CLASS);
        return;
    }
    if (name->name_kind != NAME_UNQUALIFIED) FAIL(resolver, name, "'%s' is an invalid class name", name->written.bytes);
    name->name_kind = kind;
    name->text = text_lower(name->text);
}

static void warn_of_confusable_type(Resolver *resolver, const Node *name, Span position) {
    static const char *const confusables[][2] = {
        {"boolean", "bool"}, {"integer", "int"}, {"double", "float"}, {"resource", NULL}};
    for (size_t i = 0; i < COUNT_OF(confusables); i++) {
        if (!text_is(name->written, confusables[i][0]) || find_import(resolver, IMPORT_CLASS, name->written)) continue;
        Text problem = confusables[i][1]
                           ? text_format("will be interpreted as a class name. Did you mean \"%s\"?", confusables[i][1])
                           : text_of("is not a supported builtin type and will be interpreted as a class name.");
        diagnose(resolver->diagnostics, SEVERITY_COMPILE_WARNING, position,
                 "\"%s\" %s Write \"\\%s\"%s to suppress this warning", name->written.bytes, problem.bytes,
                 name->text.bytes, resolver->namespace.name.length ? " or import the class with \"use\"" : "");
    }
}

static void resolve_type(Resolver *resolver, Node *type, const Node *owner) {
    if (!node_is(type, NODE_NAME)) {
        NODE_FOR_EACH(member, type) resolve_type(resolver, member, owner);
    } else if (is_builtin_type_name(type->text)) {
        type->text = text_lower(type->text);
        if (type->name_kind != NAME_UNQUALIFIED)
            FAIL(resolver, owner, "Type declaration '%s' must be unqualified", type->text.bytes);
        type->name_kind = NAME_BUILTIN_TYPE;
    } else {
        resolve_class_name(resolver, type);
        warn_of_confusable_type(resolver, type, node_position(owner));
    }
}

// Constants that become literals

static void become_literal(Node *node, NodeKind kind, Text written) {
    node->kind = kind;
    node->count = 0;
    node->text = (Text){0};
    node->written = written;
}

static const Node *find_halt(const Node *file) {
    const Node *last = file->count ? file->items[file->count - 1] : NULL;
    return node_is(last, NODE_HALT_COMPILER) ? last : NULL;
}

static void resolve_constant(Resolver *resolver, Node *constant) {
    Node *name = constant->constant.name;
    resolve_name(resolver, name, IMPORT_CONSTANT);
    Text global = name->name_kind == NAME_WITH_FALLBACK ? name->written : name->text;
    if (text_is_caseless(global, "true")) become_literal(constant, NODE_TRUE, name->written);
    if (text_is_caseless(global, "false")) become_literal(constant, NODE_FALSE, name->written);
    if (text_is_caseless(global, "null")) become_literal(constant, NODE_NULL, name->written);
    const Node *halt = find_halt(resolver->file);
    if (halt && text_is(global, "__COMPILER_HALT_OFFSET__")) {
        become_literal(constant, NODE_INTEGER, name->written);
        constant->integer = halt->integer;
    }
}

static void resolve_magic_constant(const Resolver *resolver, Node *node) {
    MagicConstant constant = node->magic_constant;
    if (constant > MAGIC_CONSTANT_NAMESPACE) return;
    become_literal(node, constant == MAGIC_CONSTANT_LINE ? NODE_INTEGER : NODE_STRING,
                   text_of(magic_constant_spelling(constant)));
    if (constant == MAGIC_CONSTANT_LINE) node->integer = node->line;
    if (constant == MAGIC_CONSTANT_FILE) node->text = file_name_shown(resolver->source->path);
    if (constant == MAGIC_CONSTANT_DIRECTORY) node->text = file_name_of_folder(resolver->source->path);
    if (constant == MAGIC_CONSTANT_NAMESPACE) node->text = resolver->namespace.name;
}

// Declarations and imports

// Qualifies the name. Returns false if an import has given it another meaning.
static bool declare_name(Resolver *resolver, Node *name, ImportKind kind) {
    const Text *import = find_import(resolver, kind, name->text);
    map_put(&resolver->namespace.declared[kind], symbol_key(kind, name->text), name);
    name->text = join_names(resolver->namespace.name, name->text);
    name->name_kind = NAME_RESOLVED;
    return !import || text_equal(symbol_key(kind, *import), symbol_key(kind, name->text));
}

static void declare_class(Resolver *resolver, Node *class) {
    Node *name = class->class.name;
    if (name && !declare_name(resolver, name, IMPORT_CLASS))
        FAIL(resolver, class, "Cannot redeclare class %s (previously declared as local import)", name->text.bytes);
    resolve_type(resolver, class->class.backing_type, class);
}

static void declare_function(Resolver *resolver, Node *function) {
    Node *name = function->function.name;
    if (function->kind == NODE_FUNCTION && !declare_name(resolver, name, IMPORT_FUNCTION))
        FAIL(resolver, function, "Cannot redeclare function %s() (previously declared as local import)",
             name->text.bytes);
    resolve_type(resolver, function->function.return_type, function);
}

static void declare_constants(Resolver *resolver, Node *group) {
    NODE_FOR_EACH(declarator, group->group.declarators) {
        Node *name = declarator->declarator.name;
        if (!declare_name(resolver, name, IMPORT_CONSTANT))
            FAIL(resolver, group, "Cannot declare const %s because the name is already in use", name->text.bytes);
    }
}

static void add_import(Resolver *resolver, const Node *use, const Node *item) {
    static const char *const kind_words[] = {
        [IMPORT_CLASS] = "", [IMPORT_FUNCTION] = " function", [IMPORT_CONSTANT] = " const"};
    ImportKind kind = item->import_kind;
    NamespaceScope *namespace = &resolver->namespace;
    Text *target = NEW(Text);
    *target = join_names(use->use.prefix ? use->use.prefix->text : text_of(""), item->use_item.name->text);
    Text alias = item->use_item.alias ? item->use_item.alias->text : unqualified_name(*target);

    if (!item->use_item.alias && alias.length == target->length && !namespace->name.length)
        diagnose(resolver->diagnostics, SEVERITY_WARNING, node_position(use),
                 "The use statement with non-compound name '%s' has no effect", alias.bytes);
    if (kind == IMPORT_CLASS && is_reserved_class_name(alias))
        FAIL(resolver, use, "Cannot use %s as %s because '%s' is a special class name", target->bytes, alias.bytes,
             alias.bytes);
    const Node *declared = map_get(&namespace->declared[kind], symbol_key(kind, alias));
    if ((declared && !text_equal_caseless(declared->text, *target)) ||
        !map_add(&namespace->imports[kind], symbol_key(kind, alias), target))
        FAIL(resolver, use, "Cannot use%s %s as %s because the name is already in use", kind_words[kind], target->bytes,
             alias.bytes);
}

// The walk

static void resolve(Resolver *resolver, Node *node) {
    if (!node) return;
    switch (node->kind) {
    case NODE_NAME:
        // A name that is not a class's has been resolved by its parent.
        if (node->name_kind < NAME_RESOLVED) resolve_class_name(resolver, node);
        break;
    case NODE_CALL:
        if (node->call.callee->kind == NODE_NAME) resolve_name(resolver, node->call.callee, IMPORT_FUNCTION);
        break;
    case NODE_CONSTANT: resolve_constant(resolver, node); break;
    case NODE_MAGIC_CONSTANT: resolve_magic_constant(resolver, node); break;
    case NODE_CLASS: declare_class(resolver, node); break;
    case NODE_CONSTANTS: declare_constants(resolver, node); break;
    case NODE_FUNCTION:
    case NODE_METHOD:
    case NODE_CLOSURE:
    case NODE_ARROW_FUNCTION: declare_function(resolver, node); break;
    case NODE_PARAMETER: resolve_type(resolver, node->parameter.type, node); break;
    case NODE_PROPERTIES:
    case NODE_CLASS_CONSTANTS: resolve_type(resolver, node->group.type, node); break;
    case NODE_USE:
        NODE_FOR_EACH(item, node->use.items) add_import(resolver, node, item);
        break;
    default: break;
    }
    NODE_FOR_EACH(child, node) resolve(resolver, child);
}

bool is_first_statement(const Node *file, const Node *statement) {
    NODE_FOR_EACH(other, file) {
        if (other == statement) return true;
        if (other->kind != NODE_DECLARE && other->kind != NODE_EMPTY_STATEMENT) break;
    }
    return false;
}

static void check_namespace(Resolver *resolver, const Node *node) {
    const Node *name = node->namespace.name;
    if (resolver->has_namespaces && resolver->has_braced_namespaces != (node->namespace.body != NULL))
        FAIL(resolver, node, "Cannot mix bracketed namespace declarations with unbracketed namespace declarations");
    if (resolver->is_in_braces) FAIL(resolver, node, "Namespace declarations cannot be nested");
    if (!resolver->has_namespaces && !is_first_statement(resolver->file, node))
        FAIL(resolver, node,
             "Namespace declaration statement has to be the very first statement or after any declare call in the "
             "script");
    if (name && text_is_caseless(name->text, "namespace"))
        FAIL(resolver, node, "Cannot use '%s' as namespace name", name->text.bytes);
}

static void resolve_top_level(Resolver *resolver, Node *statement);

static void resolve_namespace(Resolver *resolver, Node *node) {
    check_namespace(resolver, node);
    resolver->has_namespaces = true;
    resolver->namespace = (NamespaceScope){.name = node->namespace.name ? node->namespace.name->text : text_of("")};
    if (!node->namespace.body) return;
    resolver->has_braced_namespaces = resolver->is_in_braces = true;
    resolve_top_level(resolver, node->namespace.body);
    resolver->is_in_braces = false;
}

static void resolve_top_level(Resolver *resolver, Node *statement) {
    switch (statement->kind) {
    case NODE_EMPTY_STATEMENT:
    case NODE_HALT_COMPILER: return;
    case NODE_NAMESPACE: resolve_namespace(resolver, statement); return;
    case NODE_BLOCK:
        NODE_FOR_EACH(inner, statement) resolve_top_level(resolver, inner);
        return;
    default: resolve(resolver, statement);
    }
    Span position = node_position(statement);
    if (statement->kind == NODE_FUNCTION || statement->kind == NODE_CLASS) position.line = position.end_line;
    if (resolver->has_braced_namespaces && !resolver->is_in_braces)
        diagnose(resolver->diagnostics, SEVERITY_FATAL_ERROR, position, "No code may exist outside of namespace {}");
}

void resolve_names(const Source *source, Node *file, Diagnostics *diagnostics) {
    Resolver resolver = {.source = source, .file = file, .diagnostics = diagnostics, .namespace.name = text_of("")};
    resolve_top_level(&resolver, file);
}
