// frontend/dump.c: the listings behind --emit=tokens and --emit=ast.
#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "frontend/print.h"

// Deeper nodes are indented no further, so that the listing of a long chain stays in step with its length.
enum { INDENTATION_LIMIT = 100 };

static void dump_quoted(FILE *stream, Text text) {
    static const char specials[] = "\n\r\t\"\\";
    fputs(" \"", stream);
    for (size_t i = 0; i < text.length; i++) {
        unsigned char byte = (unsigned char)text.bytes[i];
        const char *special = byte ? strchr(specials, byte) : NULL;
        if (special)
            fprintf(stream, "\\%c", "nrt\"\\"[special - specials]);
        else if (byte < ' ' || byte == 0x7f)
            fprintf(stream, "\\x%02x", byte);
        else
            fputc(byte, stream);
    }
    fputc('"', stream);
}

void tokens_dump(FILE *stream, const Source *source, const Tokens *tokens) {
    VECTOR_FOR_EACH(token, tokens) {
        const char *name = token_kind_name(token->kind);
        fprintf(stream, "%u%s%s", token->span.line, name ? " " : "", name ? name : "");
        dump_quoted(stream, source_text_of(source, token->span));
        fputc('\n', stream);
    }
}

static void dump_flags(FILE *stream, uint32_t flags) {
    static const struct {
        NodeFlag flag;
        const char *name;
    } names[] = {
        {AST_INTERFACE, "interface"},       {AST_TRAIT, "trait"},   {AST_ENUM, "enum"},
        {AST_BY_REFERENCE, "by-reference"}, {AST_SPREAD, "spread"}, {AST_GENERATOR, "generator"},
        {AST_NULLABLE, "nullable"},         {AST_LIST, "list"},     {AST_PARENTHESIZED, "parenthesized"},
    };
    for (uint32_t modifier = 1; modifier & AST_MODIFIERS; modifier <<= 1)
        if (flags & modifier) fprintf(stream, " %s", modifier_spelling(modifier));
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (flags & names[i].flag) fprintf(stream, " %s", names[i].name);
}

static void dump_payload(FILE *stream, const Node *node) {
    static const char *const import_kinds[] = {
        [IMPORT_CLASS] = "", [IMPORT_FUNCTION] = " function", [IMPORT_CONSTANT] = " const"};
    switch (node->kind) {
    case NODE_INTEGER:
    case NODE_HALT_COMPILER: fprintf(stream, " %" PRId64, node->integer); break;
    case NODE_FLOAT: fprintf(stream, " %.17g", node->real); break;
    case NODE_STRING: dump_quoted(stream, node->text); break;
    case NODE_NAME: fprintf(stream, " %s", (node->name_kind < NAME_RESOLVED ? node->written : node->text).bytes); break;
    case NODE_MAGIC_CONSTANT: fprintf(stream, " %s", magic_constant_spelling(node->magic_constant)); break;
    case NODE_USE_ITEM: fputs(import_kinds[node->import_kind], stream); break;
    case NODE_INCREMENT:
        fprintf(stream, " %s %s", operator_spelling(node->operation),
                node->operation >= OPERATOR_POST_INCREMENT ? "after" : "before");
        break;
    case NODE_BINARY:
    case NODE_UNARY:
    case NODE_CAST:
    case NODE_INCLUDE:
    case NODE_ASSIGN_OPERATION: fprintf(stream, " %s", operator_spelling(node->operation)); break;
    default: break;
    }
}

// The names of a kind's children, from its own row or the one that it is like.
static const char *child_names_of(NodeKind kind) {
    if (node_info[kind].shape != NODE_SHAPE_FIXED) return "";
    const NodeInfo *row = &node_info[kind];
    while (!row->child_names || strcmp(row->member, node_info[kind].member) != 0) row--;
    return row->child_names;
}

static void dump_node(FILE *stream, const Node *node, const char *labels, int depth) {
    int label_length = (int)strcspn(labels, ",");
    fprintf(stream, "%*s%.*s%s", 2 * (depth < INDENTATION_LIMIT ? depth : INDENTATION_LIMIT), "", label_length, labels,
            label_length ? ": " : "");
    if (!node) {
        fputs("(skipped)\n", stream);
        return;
    }
    fputs(node_info[node->kind].name, stream);
    dump_payload(stream, node);
    dump_flags(stream, node->flags);
    fprintf(stream, " @%u\n", node->line);

    const char *names = child_names_of(node->kind);
    NODE_FOR_EACH(child, node) {
        if (child || node->kind == NODE_ARRAY) dump_node(stream, child, names, depth + 1);
        names += strcspn(names, ",");
        names += strspn(names, ", ");
    }
}

void ast_dump(FILE *stream, const Node *node) { dump_node(stream, node, "", 0); }
