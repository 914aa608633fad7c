// sema/lint/requirements.c: finds where a program refuses to go on without something that tusk lacks.
#include "base/memory.h"
#include "sema/check/names.h"
#include "sema/lint/state.h"

// Whether the statement ends by throwing or exiting, rather than by falling back on something else.
static bool gives_up(const Survey *survey, const Node *node) {
    if (node->kind == NODE_BLOCK) return node->count && gives_up(survey, node->items[node->count - 1]);
    if (node->kind == NODE_EXPRESSION_STATEMENT) return gives_up(survey, node->statement.value);
    return (node->kind == NODE_THROW || node->kind == NODE_CALL) && survey_ends(survey, node);
}

static void report_absent(const Place *place, const Node *node) {
    if (!node) return;
    Text name = node_calls(node, "extension_loaded") ? literal_name(node->call.arguments->items[0]) : (Text){0};
    if (name.bytes && !extension_named(name))
        survey_report(place, place->is_in_branch ? GRAVITY_WARNING : GRAVITY_ERROR, "missing-extension", node,
                      "This requires the extension %s, which tusk does not have", name.bytes);
    NODE_FOR_EACH(child, node) report_absent(place, child);
}

void survey_requirement(const Place *place, const Node *condition, const Node *consequence) {
    if (gives_up(place->survey, consequence)) report_absent(place, condition);
}
