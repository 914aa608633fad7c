// sema/lint/requirements.c: finds where a program cannot go on without an extension, wrapper or transport that it
// lacks.
#include <ctype.h>

#include "base/memory.h"
#include "sema/check/names.h"
#include "sema/lint/state.h"

static void report_if_absent(const Place *place, Facility facility, const Node *node) {
    if (!facility.name.bytes || facility_is_present(place->survey, facility) != TRUTH_FALSE) return;
    const char *kind = facility_names[facility.kind], *extension = facility_left_out_with(place->survey, facility);
    Text why = extension ? text_format("--without %s leaves out", extension) : text_of("tusk does not have");
    const ProgramOptions *options = place->survey->program->options;
    if (facility.kind == FACILITY_EXTENSION && target_lacks_extension(options, facility.name))
        why = text_format("the target %s does not have", options->target);
    survey_report(place, place->is_in_branch ? GRAVITY_WARNING : GRAVITY_ERROR, text_format("missing-%s", kind).bytes,
                  node, "This requires the %s %s, which %s", kind, facility.name.bytes, why.bytes);
}

// Whether the statement ends by throwing or exiting, rather than by falling back on something else.
static bool gives_up(const Survey *survey, const Node *node) {
    if (node->kind == NODE_BLOCK) return node->count && gives_up(survey, node->items[node->count - 1]);
    if (node->kind == NODE_EXPRESSION_STATEMENT) return gives_up(survey, node->statement.value);
    return (node->kind == NODE_THROW || node->kind == NODE_CALL) && survey_ends(survey, node);
}

// A test of one name.

static void report_tested(const Place *place, const Node *node) {
    if (!node) return;
    FacilityKind kind;
    const Node *name = facility_tested_by(node, &kind);
    if (name) report_if_absent(place, (Facility){kind, literal_name(name)}, node);
    NODE_FOR_EACH(child, node) report_tested(place, child);
}

void survey_requirement(const Place *place, const Node *condition, const Node *consequence) {
    if (gives_up(place->survey, consequence)) report_tested(place, condition);
}

// A test of each name in a list.

static Text name_of_variable(const Node *node) {
    return node_is(node, NODE_VARIABLE) && node->variable.name->kind == NODE_STRING ? node->variable.name->text
                                                                                    : (Text){0};
}

static const Node *only_statement(const Node *node) {
    return node->kind == NODE_BLOCK && node->count == 1 ? only_statement(node->items[0]) : node;
}

static bool mentions(const Node *node, Text variable) {
    if (!node || !variable.bytes) return false;
    NODE_FOR_EACH(child, node) {
        if (mentions(child, variable)) return true;
    }
    return node_is_variable_named(node, variable.bytes);
}

// As `if ($missing) exit(1);`, among the statements of `block` after the one at `index`.
static bool later_gives_up_on(const Survey *survey, const Node *block, uint32_t index, Text variable) {
    for (uint32_t i = index + 1; i < block->count; i++) {
        const Node *branch = block->items[i]->kind == NODE_IF ? block->items[i]->items[0] : NULL;
        if (branch && mentions(branch->if_branch.condition, variable)) return gives_up(survey, branch->if_branch.body);
    }
    return false;
}

// For a condition such as `!extension_loaded($element)`.
static void report_listed(const Place *place, const Node *list, Text element, const Node *condition) {
    FacilityKind kind;
    if (!element.bytes || !node_is(condition, NODE_UNARY) || condition->operation != OPERATOR_NOT) return;
    const Node *tested = facility_tested_by(condition->unary.operand, &kind);
    if (name_of_variable(list).bytes) list = map_get(place->variables, name_of_variable(list));
    if (!tested || !node_is_variable_named(tested, element.bytes) || !node_is(list, NODE_ARRAY)) return;
    NODE_FOR_EACH(item, list) {
        if (item) report_if_absent(place, (Facility){kind, literal_name(item->array_item.value)}, item);
    }
}

static const Node *assignment_in(const Node *statement) {
    return statement->kind == NODE_EXPRESSION_STATEMENT && statement->statement.value->kind == NODE_ASSIGN
               ? statement->statement.value
               : NULL;
}

// foreach ($needed as $name) if (!extension_loaded($name)) exit(1);  or it adds to $missing[]
static void survey_loop(const Place *place, const Node *block, uint32_t index) {
    const Node *loop = block->items[index], *test = only_statement(loop->foreach.body);
    if (test->kind != NODE_IF) return;
    const Node *branch = test->items[0], *assignment = assignment_in(only_statement(branch->if_branch.body));
    const Node *collected =
        assignment && assignment->assign.target->kind == NODE_DIM ? assignment->assign.target->dim.base : NULL;
    if (gives_up(place->survey, branch->if_branch.body) ||
        later_gives_up_on(place->survey, block, index, name_of_variable(collected)))
        report_listed(place, loop->foreach.subject, name_of_variable(loop->foreach.value), branch->if_branch.condition);
}

// $missing = array_filter($needed, fn ($name) => !extension_loaded($name));
static void survey_filter(const Place *place, const Node *block, uint32_t index) {
    const Node *assignment = assignment_in(block->items[index]), *call = assignment->assign.value;
    if (!node_calls(call, "array_filter") || call->call.arguments->count != 2) return;
    const Node *filter = call->call.arguments->items[1];
    if ((filter->kind != NODE_CLOSURE && filter->kind != NODE_ARROW_FUNCTION) ||
        !node_count(filter->function.parameters) ||
        !later_gives_up_on(place->survey, block, index, name_of_variable(assignment->assign.target)))
        return;
    const Node *result = only_statement(filter->function.body);
    report_listed(place, call->call.arguments->items[0], filter->function.parameters->items[0]->parameter.name->text,
                  result->kind == NODE_RETURN ? result->statement.value : result);
}

void survey_listed_requirements(const Place *place, const Node *block, uint32_t index) {
    if (block->items[index]->kind == NODE_FOREACH) survey_loop(place, block, index);
    if (assignment_in(block->items[index])) survey_filter(place, block, index);
}

// An address that is opened.

// NULL bytes unless it certainly starts with one. As in PHP, one letter is a drive.
static Text scheme_of(const Node *address) {
    while (address->kind == NODE_INTERPOLATION ||
           (address->kind == NODE_BINARY && address->operation == OPERATOR_CONCAT))
        address = node_child(address, 0);
    if (address->kind != NODE_STRING) return (Text){0};
    const char *text = address->text.bytes;
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || (text[length] && strchr("+-.", text[length]))) length++;
    return length > 1 && strncmp(text + length, "://", strlen("://")) == 0 ? text_copy(text, length) : (Text){0};
}

void survey_address(const Place *place, const Node *call, const Code *callee) {
    if (!(callee->flags & CODE_OPENS_URL) || !node_count(call->call.arguments)) return;
    const char *name = callee->function.name->bytes;
    bool connects = strstr(name, "sockopen") || strstr(name, "stream_socket_");
    const Node *address = call->call.arguments->items[0];
    // libcurl has protocols of its own.
    if (strcmp(callee->extension, "curl") != 0)
        report_if_absent(place, (Facility){connects ? FACILITY_TRANSPORT : FACILITY_WRAPPER, scheme_of(address)},
                         address);
}
