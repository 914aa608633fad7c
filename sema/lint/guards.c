// sema/lint/guards.c: works out the conditions with which programs keep away from what a PHP may lack.
#include "base/memory.h"
#include "rt/core/values/compare.h"
#include "sema/check/names.h"
#include "sema/ir/constants.h"
#include "sema/lint/state.h"

static const struct ExistenceTest {
    const char *function;
    EntityKind kind;
} existence_tests[] = {
    {"function_exists", ENTITY_FUNCTION}, {"is_callable", ENTITY_FUNCTION}, {"class_exists", ENTITY_CLASS},
    {"interface_exists", ENTITY_CLASS},   {"trait_exists", ENTITY_CLASS},   {"enum_exists", ENTITY_CLASS},
    {"method_exists", ENTITY_CLASS},      {"defined", ENTITY_CONSTANT},     {"extension_loaded", ENTITY_FILE},
};

static Truth truth_from(bool truth) { return truth ? TRUTH_TRUE : TRUTH_FALSE; }
static Truth negated(Truth truth) { return truth ? truth_from(truth == TRUTH_FALSE) : TRUTH_UNKNOWN; }

static const struct ExistenceTest *existence_test(const Node *node, Text *name) {
    for (size_t i = 0; i < COUNT_OF(existence_tests); i++)
        if (node_calls(node, existence_tests[i].function) &&
            (*name = literal_name(node->call.arguments->items[0])).bytes)
            return &existence_tests[i];
    return NULL;
}

static Truth truth_of_call(const Survey *survey, const Node *call) {
    FacilityKind kind;
    Text name = literal_name(facility_tested_by(call, &kind));
    if (name.bytes) return facility_is_present(survey, (Facility){kind, name});
    const struct ExistenceTest *test = existence_test(call, &name);
    if (!test || strstr(name.bytes, "::")) return TRUTH_UNKNOWN;
    if (is_builtin(test->kind, name)) return node_calls(call, "method_exists") ? TRUTH_UNKNOWN : TRUTH_TRUE;
    return survey_find(survey, test->kind, name) ? TRUTH_UNKNOWN : TRUTH_FALSE;
}

// Undefined unless it is a literal, or a builtin constant that describes this PHP.
static Value fixed_value(const Survey *survey, const Node *node) {
    if (node->kind == NODE_INTEGER) return value_int(node->integer);
    if (node->kind == NODE_STRING) return value_string(literal_intern(node->text));
    if (node->kind == NODE_CONSTANT) {
        Text name = survey_resolve(survey, ENTITY_CONSTANT, node->constant.name);
        const Constant *constant = builtin_constant_find(name.bytes, name.length);
        return constant && !constant->compute ? constant->value : VALUE_UNDEFINED;
    }
    Truth truth = node->kind == NODE_BINARY ? TRUTH_UNKNOWN : survey_truth(survey, node);
    bool is_bool = node->kind == NODE_CALL || node->kind == NODE_TRUE || node->kind == NODE_FALSE;
    return truth && is_bool ? value_bool(truth == TRUTH_TRUE) : VALUE_UNDEFINED;
}

static Truth truth_of_comparison(const Survey *survey, const Node *node) {
    if (node->operation < OPERATOR_EQUAL || node->operation > OPERATOR_GREATER_OR_EQUAL) return TRUTH_UNKNOWN;
    Value left = fixed_value(survey, node->binary.left), right = fixed_value(survey, node->binary.right);
    if (!left.tag || !right.tag) return TRUTH_UNKNOWN;
    switch (node->operation) {
    case OPERATOR_IDENTICAL: return truth_from(values_identical(left, right));
    case OPERATOR_NOT_IDENTICAL: return truth_from(!values_identical(left, right));
    case OPERATOR_EQUAL: return truth_from(values_compare(left, right) == 0);
    case OPERATOR_NOT_EQUAL: return truth_from(values_compare(left, right) != 0);
    case OPERATOR_LESS: return truth_from(values_compare(left, right) < 0);
    case OPERATOR_LESS_OR_EQUAL: return truth_from(values_compare(left, right) <= 0);
    case OPERATOR_GREATER: return truth_from(values_compare(right, left) < 0);
    default: return truth_from(values_compare(right, left) <= 0);
    }
}

static Truth truth_of_logic(const Survey *survey, const Node *node, Truth decisive) {
    Truth left = survey_truth(survey, node->binary.left), right = survey_truth(survey, node->binary.right);
    return left == decisive || right == decisive ? decisive : left == right ? left : TRUTH_UNKNOWN;
}

// Nothing is an instance of a class that does not exist.
static Truth truth_of_instanceof(const Survey *survey, const Node *class) {
    bool is_absent = class->kind == NODE_NAME && class->name_kind == NAME_RESOLVED &&
                     !is_builtin(ENTITY_CLASS, class->text) && !survey_find(survey, ENTITY_CLASS, class->text);
    return is_absent ? TRUTH_FALSE : TRUTH_UNKNOWN;
}

Truth survey_truth(const Survey *survey, const Node *condition) {
    enum { HEIGHT_LIMIT = 64 };  // each level of a condition is asked about, so a long chain would take quadratic time
    if (condition->height > HEIGHT_LIMIT) return TRUTH_UNKNOWN;
    switch (condition->kind) {
    case NODE_TRUE: return TRUTH_TRUE;
    case NODE_FALSE: return TRUTH_FALSE;
    case NODE_CALL: return truth_of_call(survey, condition);
    case NODE_BINARY: return truth_of_comparison(survey, condition);
    case NODE_AND: return truth_of_logic(survey, condition, TRUTH_FALSE);
    case NODE_OR: return truth_of_logic(survey, condition, TRUTH_TRUE);
    case NODE_INSTANCEOF: return truth_of_instanceof(survey, condition->instanceof.class);
    case NODE_UNARY:
        return condition->operation == OPERATOR_NOT ? negated(survey_truth(survey, condition->unary.operand))
                                                    : TRUTH_UNKNOWN;
    default: return TRUTH_UNKNOWN;
    }
}

static bool always_takes_ending_branch(const Survey *survey, const Node *branches) {
    NODE_FOR_EACH(branch, branches) {
        Truth truth = branch->if_branch.condition ? survey_truth(survey, branch->if_branch.condition) : TRUTH_TRUE;
        if (truth != TRUTH_FALSE && !survey_ends(survey, branch->if_branch.body)) return false;
        if (truth == TRUTH_TRUE) return true;
    }
    return false;
}

bool survey_ends(const Survey *survey, const Node *node) {
    switch (node->kind) {
    case NODE_RETURN:
    case NODE_BREAK:
    case NODE_CONTINUE:
    case NODE_THROW: return true;
    case NODE_CALL:
        return node->call.callee->kind == NODE_NAME &&
               text_is_caseless(name_in_global_scope(node->call.callee), "exit");
    case NODE_EXPRESSION_STATEMENT: return survey_ends(survey, node->statement.value);
    case NODE_OR:
        return survey_truth(survey, node->binary.left) == TRUTH_FALSE && survey_ends(survey, node->binary.right);
    case NODE_BLOCK: return node->count && survey_ends(survey, node->items[node->count - 1]);
    case NODE_IF: return always_takes_ending_branch(survey, node);
    default: return false;
    }
}

// A test counts if its answer is kept, or if it is in a constructor, which may refuse to make the object.
static void add_tested(Map *names, const Node *node, bool counts) {
    if (!node) return;
    Text name;
    bool is_test = existence_test(node, &name);
    if (is_test && (counts || node_calls(node, "method_exists"))) map_put(names, text_lower(name), NULL);
    if (node_calls(node, "defined") && (!is_test || strstr(name.bytes, "::"))) map_put(names, text_of("::"), NULL);
    counts |= node->kind == NODE_ASSIGN || node->kind == NODE_ASSIGN_COALESCE || node->kind == NODE_RETURN ||
              (node->kind == NODE_METHOD && text_is_caseless(node->function.name->text, "__construct"));
    NODE_FOR_EACH(child, node) add_tested(names, child, counts);
}

Map *survey_tested_names(const Node *tree, bool counts_all) {
    Map *names = NEW(Map);
    add_tested(names, tree, counts_all);
    return names;
}
