// sema/ir/constants.c: folds with the runtime's own operators.
#include "sema/ir/constants.h"

#include <math.h>

#include "base/map.h"
#include "base/memory.h"
#include "rt/core/request/symbols.h"
#include "rt/core/values/compare.h"
#include "rt/core/values/convert.h"

// Remembered on the node, so that trying each level of a deep expression takes linear time.
static const uint32_t FAILED_TO_FOLD = 1U << 31;

static LiteralPool program_pool, *current = &program_pool;

void literal_pool_use(LiteralPool *pool) { current = pool; }

bool literal_pool_is_used(const LiteralPool *pool) {
    VECTOR_FOR_EACH(item, &pool->items) {
        if ((*item)->refs != STATIC_REFS) return true;
    }
    return false;
}

void literal_pool_reset_counts(const LiteralPool *pool) {
    VECTOR_FOR_EACH(item, &pool->items) (*item)->refs = STATIC_REFS;
}

static void add_to_pool(Counted *counted) {
    counted->refs = STATIC_REFS;
    counted->flags |= COUNTED_STATIC;
    VECTOR_PUSH(&current->items, counted);
}

const Map *interned_strings(void) { return &current->strings; }
bool is_interned(const char *text) { return map_has(&current->strings, text_of(text)); }

String *literal_intern(Text text) {
    String *string = map_get(&current->strings, text);
    if (string) return string;
    string = (String *)memory_allocate_bytes(sizeof(String) + text.length + 1);
    *string = (String){.header.tag = TAG_STRING, .length = text.length};
    if (text.length) memcpy(string->bytes, text.bytes, text.length);
    string->bytes[text.length] = '\0';
    string_hash(string);
    add_to_pool(&string->header);
    map_put(&current->strings, text_of_string(string), string);
    return string;
}

static void *allocate_literal(size_t size) { return memory_allocate_bytes(size); }

static Array *freeze_array(const Array *original) {
    if (!array_count(original)) return &empty_array;
    Array *array = array_copy_bytes(original, NEW(Array), allocate_literal);
    add_to_pool(&array->header);
    ARRAY_FOR_EACH(entry, array) {
        *entry.slot = literal_freeze(value_retain(entry.value));
        if (entry.key.string) ((Bucket *)entry.slot)->string = literal_intern(text_of_string(entry.key.string));
    }
    return array;
}

Value literal_freeze(Value value) {
    if (value.tag != TAG_STRING && (value.tag != TAG_ARRAY || (value.counted->flags & COUNTED_STATIC))) return value;
    Value frozen = value.tag == TAG_STRING ? value_string(literal_intern(text_of_string(value.string)))
                                           : value_array(freeze_array(value.array));
    if (!(value.counted->flags & COUNTED_STATIC)) value_release(value);
    return frozen;
}

Arithmetic arithmetic_of(Operator operation) {
    static const Arithmetic table[] = {
        [OPERATOR_ADD] = ARITHMETIC_ADD,
        [OPERATOR_SUBTRACT] = ARITHMETIC_SUBTRACT,
        [OPERATOR_MULTIPLY] = ARITHMETIC_MULTIPLY,
        [OPERATOR_DIVIDE] = ARITHMETIC_DIVIDE,
        [OPERATOR_MODULO] = ARITHMETIC_MODULO,
        [OPERATOR_POWER] = ARITHMETIC_POWER,
        [OPERATOR_CONCAT] = ARITHMETIC_CONCAT,
        [OPERATOR_BIT_AND] = ARITHMETIC_BIT_AND,
        [OPERATOR_BIT_OR] = ARITHMETIC_BIT_OR,
        [OPERATOR_BIT_XOR] = ARITHMETIC_BIT_XOR,
        [OPERATOR_SHIFT_LEFT] = ARITHMETIC_SHIFT_LEFT,
        [OPERATOR_SHIFT_RIGHT] = ARITHMETIC_SHIFT_RIGHT,
    };
    return table[operation];
}

// Text made of a float depends on the `precision` setting.
static bool is_silent(Arithmetic operation, Value left, Value right) {
    bool are_ints = left.tag == TAG_INT && right.tag == TAG_INT,
         are_numbers = value_is_number(left) && value_is_number(right);
    switch (operation) {
    case ARITHMETIC_ADD: return are_numbers || (left.tag == TAG_ARRAY && right.tag == TAG_ARRAY);
    case ARITHMETIC_SUBTRACT:
    case ARITHMETIC_MULTIPLY: return are_numbers;
    case ARITHMETIC_DIVIDE: return are_numbers && value_to_float(right) != 0;
    case ARITHMETIC_POWER: return are_numbers && value_to_float(left) != 0;
    case ARITHMETIC_MODULO: return are_ints && right.integer != 0;
    case ARITHMETIC_SHIFT_LEFT:
    case ARITHMETIC_SHIFT_RIGHT: return are_ints && right.integer >= 0;
    case ARITHMETIC_CONCAT:
        return left.tag != TAG_FLOAT && left.tag <= TAG_STRING && right.tag != TAG_FLOAT && right.tag <= TAG_STRING;
    default: return are_ints;
    }
}

static bool has_silent_truth(Value value) { return value.tag && (value.tag != TAG_FLOAT || !isnan(value.real)); }

static bool is_concatenation(const Node *node) {
    return node->kind == NODE_BINARY && node->operation == OPERATOR_CONCAT;
}

// Along a chain the text grows in place, and only the whole is interned.
static Value fold_concatenation(Node *node, const Folder *folder) {
    Node *first = node->binary.left;
    bool is_chain = is_concatenation(first) && !(first->flags & FAILED_TO_FOLD);
    Value left = is_chain ? fold_concatenation(first, folder) : value_retain(constant_fold(first, folder));
    Value right = left.tag ? constant_fold(node->binary.right, folder) : left, joined = VALUE_UNDEFINED;
    if (right.tag && is_silent(ARITHMETIC_CONCAT, left, right)) {
        String *more = value_to_string(right), *text = left.tag == TAG_STRING ? left.string : value_to_string(left);
        joined = value_string(string_append(text, more->bytes, more->length));
        string_release(more);
    } else {
        value_release(left);
        node->flags |= FAILED_TO_FOLD;
    }
    return joined;
}

static Value fold_binary(Node *node, const Folder *folder) {
    if (is_concatenation(node)) return fold_concatenation(node, folder);
    Value left = constant_fold(node->binary.left, folder),
          right = left.tag ? constant_fold(node->binary.right, folder) : left;
    if (!right.tag) return right;
    if (node->operation <= OPERATOR_SHIFT_RIGHT) {
        Arithmetic operation = arithmetic_of(node->operation);
        return is_silent(operation, left, right) ? arithmetic(operation, left, right) : VALUE_UNDEFINED;
    }
    if (node->operation == OPERATOR_IDENTICAL || node->operation == OPERATOR_NOT_IDENTICAL)
        return value_bool(values_identical(left, right) == (node->operation == OPERATOR_IDENTICAL));
    if (left.tag != TAG_INT || right.tag != TAG_INT) return VALUE_UNDEFINED;
    switch (node->operation) {
    case OPERATOR_EQUAL: return value_bool(left.integer == right.integer);
    case OPERATOR_NOT_EQUAL: return value_bool(left.integer != right.integer);
    case OPERATOR_LESS: return value_bool(left.integer < right.integer);
    case OPERATOR_LESS_OR_EQUAL: return value_bool(left.integer <= right.integer);
    case OPERATOR_GREATER: return value_bool(left.integer > right.integer);
    case OPERATOR_GREATER_OR_EQUAL: return value_bool(left.integer >= right.integer);
    default: return VALUE_UNDEFINED;
    }
}

static Value fold_unary(Node *node, const Folder *folder) {
    Value operand = constant_fold(node->unary.operand, folder);
    if (node->operation == OPERATOR_NOT)
        return has_silent_truth(operand) ? value_bool(!value_to_bool(operand)) : VALUE_UNDEFINED;
    if (node->operation == OPERATOR_BIT_NOT)
        return operand.tag == TAG_INT ? value_int(~operand.integer) : VALUE_UNDEFINED;
    return value_is_number(operand) ? values_multiply(operand, value_int(node->operation == OPERATOR_MINUS ? -1 : 1))
                                    : VALUE_UNDEFINED;
}

static bool fold_item(Array *array, Node *item, const Folder *folder) {
    if (!item || (item->flags & (AST_BY_REFERENCE | AST_SPREAD))) return false;
    Value value = constant_fold(item->array_item.value, folder);
    if (!value.tag || !item->array_item.key) return value.tag && array_append(array, value_retain(value));
    Value key = constant_fold(item->array_item.key, folder);
    if (key.tag != TAG_INT && key.tag != TAG_STRING) return false;
    array_set(array, key.tag == TAG_INT ? key_int(key.integer) : key_string(key.string), value_retain(value));
    return true;
}

static Value fold_array(Node *node, const Folder *folder) {
    Array *array = array_new(node->count);
    NODE_FOR_EACH(item, node) {
        if (fold_item(array, item, folder)) continue;
        array_release(array);
        return VALUE_UNDEFINED;
    }
    return value_array(array);
}

static Value fold_builtin_constant(const Node *name) {
    if (name->name_kind == NAME_RESOLVED && text_is(name->text, "INF")) return value_float(INFINITY);
    if (name->name_kind == NAME_RESOLVED && text_is(name->text, "NAN")) return value_float(NAN);
    const Constant *constant =
        name->name_kind == NAME_RESOLVED ? builtin_constant_find(name->text.bytes, name->text.length) : NULL;
    return constant && !constant->compute && !constant_is_deprecated(constant) ? constant->value : VALUE_UNDEFINED;
}

static Value fold_conditional(Node *node, const Folder *folder) {
    Value condition = constant_fold(node->conditional.condition, folder);
    if (!has_silent_truth(condition)) return VALUE_UNDEFINED;
    if (!value_to_bool(condition)) return constant_fold(node->conditional.if_false, folder);
    return node->conditional.if_true ? constant_fold(node->conditional.if_true, folder) : condition;
}

static Value fold_node(Node *node, const Folder *folder) {
    switch (node->kind) {
    case NODE_NULL: return VALUE_NULL;
    case NODE_TRUE: return VALUE_TRUE;
    case NODE_FALSE: return VALUE_FALSE;
    case NODE_INTEGER: return value_int(node->integer);
    case NODE_FLOAT: return value_float(node->real);
    case NODE_STRING: return value_string(literal_intern(node->text));
    case NODE_BINARY: return fold_binary(node, folder);
    case NODE_UNARY: return fold_unary(node, folder);
    case NODE_ARRAY: return fold_array(node, folder);
    case NODE_CONDITIONAL: return fold_conditional(node, folder);
    case NODE_CONSTANT: return fold_builtin_constant(node->constant.name);
    case NODE_MAGIC_CONSTANT:
    case NODE_CLASS_CONSTANT:
    case NODE_CLASS_NAME: return folder->fold_in_context(node, folder->context);
    default: return VALUE_UNDEFINED;
    }
}

Value constant_fold(Node *node, const Folder *folder) {
    if (node->flags & FAILED_TO_FOLD) return VALUE_UNDEFINED;
    Value value = fold_node(node, folder);
    if (!value.tag) node->flags |= FAILED_TO_FOLD;
    return literal_freeze(value);
}
