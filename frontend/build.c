// frontend/build.c: how the grammar's actions make nodes.
#include <string.h>

#include "frontend/literal.h"
#include "frontend/parser_state.h"

Node *build_node(Parser *parser, NodeKind kind, Span span, Node *const children[NODE_CHILD_LIMIT]) {
    Node *node = node_new(kind, span);
    node->line = parser->line;
    for (uint32_t i = node->count; i-- > 0;) {
        if (!children[i]) continue;
        node->children[i] = children[i];
        node->line = children[i]->line;
        if (children[i]->height >= node->height) node->height = children[i]->height + 1;
    }
    if (node->height > AST_HEIGHT_LIMIT)
        parser_fail(parser, SEVERITY_COMPILE_ERROR, "Code is nested more than %d levels deep", AST_HEIGHT_LIMIT);
    return node;
}

Node *build_list(Parser *parser, NodeKind kind, Span span, Node *first) {
    Node *list = node_new(kind, span);
    list->line = first ? first->line : parser->line;
    if (first) node_append(list, first);
    return list;
}

Node *build_append(Node *list, Node *item, Span span) {
    node_append(list, item);
    list->span = span;
    return list;
}

Node *build_name(Node *string, NameKind kind) {
    const char *prefix = kind == NAME_FULLY_QUALIFIED ? "\\" : kind == NAME_RELATIVE ? "namespace\\" : NULL;
    string->kind = NODE_NAME;
    string->name_kind = kind;
    string->written = prefix ? text_concat(text_of(prefix), string->text) : string->text;
    return string;
}

// What follows the last comma is not a skipped place.
Node *build_array(Node *items, uint32_t flags, Span span) {
    if (!items->items[items->count - 1]) items->count--;
    items->flags |= flags;
    items->span = span;
    return items;
}

Node *build_heredoc(Parser *parser, Span opening, Node *parts, Span closing) {
    heredoc_remove_indentation(parts, source_text_of(parser->source, closing), parser->diagnostics);
    bool is_nowdoc = strchr(source_text_of(parser->source, opening).bytes, '\'');
    Node *heredoc = node_new(NODE_INTERPOLATION, span_join(opening, closing));
    heredoc->line = parts->line;
    NODE_FOR_EACH(part, parts) {
        if (part->kind == NODE_STRING && !is_nowdoc) decode_escapes(part, '\0', parser->diagnostics);
        if (part->kind != NODE_STRING || part->text.length) node_append(heredoc, part);
    }
    if (parts->count > 1) return heredoc;
    Node *string = parts->count ? parts->items[0] : node_new_string(text_of(""), heredoc->span);
    string->span = heredoc->span;
    string->line = parts->line;
    return string;
}

Node *build_class_constant(Parser *parser, Node *class, Node *name, Span span) {
    bool is_class_name = name->kind == NODE_STRING && text_is_caseless(name->text, "class");
    return build_node(parser, is_class_name ? NODE_CLASS_NAME : NODE_CLASS_CONSTANT, span,
                      (Node *[NODE_CHILD_LIMIT]){class, name});
}

Node *build_builtin_call(Parser *parser, const char *function, Node *arguments, Span span) {
    Node *callee = build_name(node_new_string(text_of(function), span), NAME_FULLY_QUALIFIED);
    callee->line = parser->line;
    return build_node(parser, NODE_CALL, span, (Node *[NODE_CHILD_LIMIT]){callee, arguments});
}

Node *build_function(Parser *parser, Node *function, uint32_t flags, uint32_t line, bool outer_has_yield) {
    function->flags = flags | (parser->has_yield ? AST_GENERATOR : 0);
    function->line = line;
    parser->has_yield = outer_has_yield;
    return function;
}

Node *build_attributed(Node *declaration, Node *attributes) {
    switch (declaration->kind) {
    case NODE_CLASS: declaration->class.attributes = attributes; break;
    case NODE_PARAMETER: declaration->parameter.attributes = attributes; break;
    case NODE_ENUM_CASE: declaration->enum_case.attributes = attributes; break;
    case NODE_CONSTANTS:
    case NODE_CLASS_CONSTANTS:
    case NODE_PROPERTIES: declaration->group.attributes = attributes; break;
    default: declaration->function.attributes = attributes; break;
    }
    if (attributes->height >= declaration->height) declaration->height = attributes->height + 1;
    return declaration;
}

typedef struct ModifierRule {
    const char *article;
    const char *noun;
    uint32_t allowed;
} ModifierRule;

static const ModifierRule modifier_rules[] = {
    [MODIFIES_CLASS] = {"a", "class", AST_ABSTRACT | AST_FINAL | AST_READONLY},
    [MODIFIES_ANONYMOUS_CLASS] = {"an", "anonymous class", AST_READONLY},
    [MODIFIES_PROPERTY] = {"a", "property", AST_MODIFIERS},
    [MODIFIES_METHOD] = {"a", "method", AST_VISIBILITY | AST_STATIC | AST_ABSTRACT | AST_FINAL},
    [MODIFIES_CONSTANT] = {"a", "class constant", AST_VISIBILITY | AST_FINAL},
    [MODIFIES_PARAMETER] = {"a", "parameter", AST_VISIBILITY | AST_SET_VISIBILITY | AST_READONLY | AST_FINAL},
    [MODIFIES_HOOK] = {"a", "property hook", AST_FINAL},
};

uint32_t build_modifier(Parser *parser, uint32_t flags, NodeFlag modifier, ModifierTarget target) {
    const ModifierRule *rule = &modifier_rules[target];
    uint32_t access = modifier & AST_VISIBILITY       ? AST_VISIBILITY
                      : modifier & AST_SET_VISIBILITY ? AST_SET_VISIBILITY
                                                      : 0;
    uint32_t combined = flags | modifier;
    if (!(modifier & rule->allowed))
        parser_fail(parser, SEVERITY_COMPILE_ERROR, "Cannot use the %s modifier on %s %s", modifier_spelling(modifier),
                    rule->article, rule->noun);
    else if (flags & access)
        parser_fail(parser, SEVERITY_COMPILE_ERROR, "Multiple access type modifiers are not allowed");
    else if (flags & modifier)
        parser_fail(parser, SEVERITY_COMPILE_ERROR, "Multiple %s modifiers are not allowed",
                    modifier_spelling(modifier));
    else if ((combined & AST_ABSTRACT) && (combined & AST_FINAL))
        parser_fail(parser, SEVERITY_COMPILE_ERROR, "Cannot use the final modifier on an abstract %s", rule->noun);
    return combined;
}

uint32_t build_modifiers(Parser *parser, const Node *modifiers, ModifierTarget target) {
    uint32_t flags = 0;
    NODE_FOR_EACH(modifier, modifiers) flags = build_modifier(parser, flags, modifier->flags, target);
    return flags;
}
