#include "sema/program/urls.h"

#include "base/memory.h"
#include "rt/core/request/symbols.h"

static bool function_opens_url(Text name) {
    const Code *function = builtin_function_find(name.bytes, name.length);
    return function && (function->flags & CODE_OPENS_URL);
}

static bool class_opens_url(Text name) {
    const Class *class = builtin_class_find(name.bytes, name.length);
    for (uint32_t i = 0; class && i < class->declaration->method_count; i++)
        if (class->declaration->methods[i]->flags & CODE_OPENS_URL) return true;
    return false;
}

static bool starts_as_local(Text start) {
    static const char *const starts[] = {"/",       ".",      "php://", "data:",  "file://",
                                         "glob://", "tcp://", "udp://", "unix://"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (text_starts_with(start, starts[i])) return !strstr(start.bytes, "resource=");
    return false;
}

static bool is_local(const Node *path) {
    if (path->kind == NODE_STRING && !strchr(path->text.bytes, ':')) return true;
    while (path->kind == NODE_INTERPOLATION || (path->kind == NODE_BINARY && path->operation == OPERATOR_CONCAT))
        path = node_child(path, 0);
    return path->kind == NODE_STRING && starts_as_local(path->text);
}

static bool may_open_url(const Node *node) {
    if (!node) return false;
    if (node->kind == NODE_CALL && node->call.callee->kind == NODE_NAME && node_count(node->call.arguments) &&
        is_local(node_child(node->call.arguments, 0)))
        return may_open_url(node->call.arguments);
    if (node->kind == NODE_NAME)
        return function_opens_url(node->name_kind == NAME_WITH_FALLBACK ? node->written : node->text) ||
               class_opens_url(node->text);
    // A callback's name. Those without an underscore, such as "file", are far more often plain words.
    if (node->kind == NODE_STRING)
        return (strchr(node->text.bytes, '_') || text_is(node->text, "fopen")) && function_opens_url(node->text);
    NODE_FOR_EACH(child, node) {
        if (may_open_url(child)) return true;
    }
    return false;
}

bool program_may_open_url(const Program *program) {
    VECTOR_FOR_EACH(file, &program->files) {
        if (may_open_url((*file)->tree)) return true;
    }
    return false;
}
