// sema/lint/graph.c: the survey as a graph. A method's uses are shown as its class's, and builtins are left out.
#include "rt/ext/standard/utf8.h"
#include "sema/lint/state.h"

static const Entity *shown_as(const Entity *entity) { return entity->kind == ENTITY_METHOD ? entity->owner : entity; }

// Graphviz reads UTF-8, with escapes of its own and HTML's entities. Any other byte is shown as Latin-1.
static void print_label(FILE *stream, Text text) {
    fputs("label=\"", stream);
    for (const char *next = text.bytes, *end = next + text.length; next < end;) {
        const char *start = next;
        unsigned char byte = (unsigned char)*start;
        bool is_malformed = utf8_read(&next, end) == BAD_CHARACTER;
        if (is_malformed) next = start + 1;
        if (byte == '"' || byte == '\\') fputc('\\', stream);
        if (is_malformed || byte == '&' || byte < ' ')
            fprintf(stream, "&#%u;", byte < ' ' ? 0x2400U + byte : byte);
        else
            fwrite(start, 1, (size_t)(next - start), stream);
    }
    fputc('"', stream);
}

static void print_node(FILE *stream, const Entity *entity) {
    static const char *const shapes[] = {
        [ENTITY_CLASS] = "box", [ENTITY_FUNCTION] = "ellipse", [ENTITY_CONSTANT] = "plaintext", [ENTITY_FILE] = "note"};
    fprintf(stream, "    n%zu [shape=%s, ", entity->number, shapes[entity->kind]);
    print_label(stream, entity->kind == ENTITY_FUNCTION ? text_concat(entity->name, text_of("()")) : entity->name);
    fputs("];\n", stream);
    if (entity->owner)
        fprintf(stream, "    n%zu -> n%zu [style=dotted, label=declares];\n", entity->owner->number, entity->number);
}

void survey_print_graph(FILE *stream, const Survey *survey) {
    Map printed = {0};
    fputs("digraph program {\n    rankdir=LR;\n", stream);
    VECTOR_FOR_EACH(entity, &survey->entities) {
        if (shown_as(*entity) == *entity) print_node(stream, *entity);
    }
    VECTOR_FOR_EACH(entity, &survey->entities) {
        VECTOR_FOR_EACH(use, &(*entity)->uses) {
            const Entity *from = shown_as(*entity), *to = shown_as(use->target);
            Text edge = text_format("n%zu -> n%zu", from->number, to->number);
            if (from == to || !map_add(&printed, edge, NULL)) continue;
            fprintf(stream, use->label ? "    %s [label=%s];\n" : "    %s;\n", edge.bytes, use->label);
        }
    }
    fputs("}\n", stream);
}
