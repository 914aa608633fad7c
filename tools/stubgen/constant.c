// tools/stubgen/constant.c: works out the constant expressions of stubs, and writes their values as C.
#include <inttypes.h>
#include <math.h>

#include "tools/stubgen/stubs.h"

// A chain of constants this long is taken to be a circle.
enum { EVALUATION_DEPTH_LIMIT = 200 };

static StubValue evaluate(const Stub *stub, const Node *expression, int depth);

static StubValue int_value(int64_t integer) { return (StubValue){STUB_INT, integer, (double)integer, {0}}; }
static StubValue float_value(double real) { return (StubValue){.kind = STUB_FLOAT, .real = real}; }
static StubValue text_value(StubValueKind kind, Text text) { return (StubValue){.kind = kind, .text = text}; }
static bool is_number(StubValue value) { return value.kind == STUB_INT || value.kind == STUB_FLOAT; }

bool is_unknown(const Node *expression) {
    return node_is(expression, NODE_CONSTANT) && text_is(expression->constant.name->written, "UNKNOWN");
}

static StubValue value_of_constant(const Stub *constant, int depth) {
    const char *class = constant->class ? constant->class->c_name.bytes : NULL;
    const char *name = c_string(constant->own_name);
    if (constant->node->kind == NODE_ENUM_CASE)
        return text_value(STUB_COMPUTED, text_format("value_object(enum_case(CLASS(%s), %s))", class, name));
    if (!is_unknown(constant->node->declarator.value))
        return evaluate(constant, constant->node->declarator.value, depth);
    if (!class)
        return text_value(STUB_COMPUTED, text_format("(*constant_value(&constant_%s))", constant->c_name.bytes));
    return text_value(STUB_COMPUTED, text_format("(*class_constant_fetch(CLASS(%s), LITERAL(%s), NULL))", class, name));
}

static const Stub *find_class_constant(const Stub *class, Text name) {
    const Stub *constant = map_get(&class->library->constants, text_format("%s::%s", class->name.bytes, name.bytes));
    const Node *node = class->node;
    if (!constant && node->class.parent)
        constant = find_class_constant(require_stub_class(class, node->class.parent), name);
    NODE_FOR_EACH(interface, node->class.interfaces)
        if (!constant) constant = find_class_constant(require_stub_class(class, interface), name);
    return constant;
}

static const Stub *find_constant(const Stub *stub, const Node *use) {
    if (use->kind == NODE_CLASS_CONSTANT)
        return find_class_constant(require_stub_class(stub, use->class_constant.class), use->class_constant.name->text);
    const Node *name = use->constant.name;
    const Stub *constant = map_get(&stub->library->constants, name->text);
    return constant || name->name_kind != NAME_WITH_FALLBACK ? constant
                                                             : map_get(&stub->library->constants, name->written);
}

static StubValue evaluate_constant(const Stub *stub, const Node *use, int depth) {
    if (is_unknown(use)) return (StubValue){.kind = STUB_UNKNOWN};
    const Stub *constant = find_constant(stub, use);
    if (!constant)
        stub_fail(stub, use, "no stub declares the constant %s", source_text_of(stub->source, use->span).bytes);
    return value_of_constant(constant, depth);
}

static StubValue evaluate_unary(const Stub *stub, const Node *node, int depth) {
    StubValue operand = evaluate(stub, node->unary.operand, depth);
    if (node->operation == OPERATOR_MINUS && operand.kind == STUB_INT) return int_value(-operand.integer);
    if (node->operation == OPERATOR_MINUS && operand.kind == STUB_FLOAT) return float_value(-operand.real);
    if (node->operation == OPERATOR_BIT_NOT && operand.kind == STUB_INT) return int_value(~operand.integer);
    stub_fail(stub, node, "a stub cannot work out this operation");
}

static StubValue evaluate_binary(const Stub *stub, const Node *node, int depth) {
    StubValue left = evaluate(stub, node->binary.left, depth);
    StubValue right = evaluate(stub, node->binary.right, depth);
    if (node->operation == OPERATOR_CONCAT && left.kind == STUB_STRING && right.kind == STUB_STRING)
        return text_value(STUB_STRING, text_concat(left.text, right.text));
    if (left.kind == STUB_INT && right.kind == STUB_INT) {
        switch (node->operation) {
        case OPERATOR_BIT_OR: return int_value(left.integer | right.integer);
        case OPERATOR_BIT_AND: return int_value(left.integer & right.integer);
        case OPERATOR_BIT_XOR: return int_value(left.integer ^ right.integer);
        case OPERATOR_SHIFT_LEFT: return int_value((int64_t)((uint64_t)left.integer << right.integer));
        case OPERATOR_ADD: return int_value(left.integer + right.integer);
        case OPERATOR_SUBTRACT: return int_value(left.integer - right.integer);
        case OPERATOR_MULTIPLY: return int_value(left.integer * right.integer);
        default: break;
        }
    } else if (is_number(left) && is_number(right)) {
        if (node->operation == OPERATOR_MULTIPLY) return float_value(left.real * right.real);
        if (node->operation == OPERATOR_DIVIDE) return float_value(left.real / right.real);
    }
    stub_fail(stub, node, "a stub cannot work out this operation");
}

static StubValue evaluate(const Stub *stub, const Node *expression, int depth) {
    if (++depth > EVALUATION_DEPTH_LIMIT) stub_fail(stub, expression, "this constant is defined by itself");
    switch (expression->kind) {
    case NODE_NULL: return (StubValue){.kind = STUB_NULL};
    case NODE_TRUE:
    case NODE_FALSE: return (StubValue){.kind = STUB_BOOL, .integer = expression->kind == NODE_TRUE};
    case NODE_INTEGER: return int_value(expression->integer);
    case NODE_FLOAT: return float_value(expression->real);
    case NODE_STRING: return text_value(STUB_STRING, expression->text);
    case NODE_CLASS_NAME: return text_value(STUB_STRING, require_stub_class(stub, expression->class_name.class)->name);
    case NODE_CONSTANT:
    case NODE_CLASS_CONSTANT: return evaluate_constant(stub, expression, depth);
    case NODE_UNARY: return evaluate_unary(stub, expression, depth);
    case NODE_BINARY: return evaluate_binary(stub, expression, depth);
    default:
        if (expression->kind == NODE_ARRAY && !expression->count) return (StubValue){.kind = STUB_EMPTY_ARRAY};
        stub_fail(stub, expression, "a stub cannot work out this expression");
    }
}

StubValue evaluate_stub_expression(const Stub *stub, const Node *expression) { return evaluate(stub, expression, 0); }

const char *c_string(Text text) {
    TextBuffer literal = {0};
    text_append_char(&literal, '"');
    for (size_t i = 0; i < text.length; i++) {
        unsigned char byte = (unsigned char)text.bytes[i];
        if (byte == '"' || byte == '\\' || byte == '?') text_append_char(&literal, '\\');
        if (byte >= ' ' && byte <= '~')
            text_append_char(&literal, (char)byte);
        else
            text_append_format(&literal, "\\%03o", byte);
    }
    text_append_char(&literal, '"');
    return text_finish(&literal).bytes;
}

const char *c_number(StubValue value) {
    if (value.kind == STUB_FLOAT && isnan(value.real)) return "__builtin_nan(\"\")";
    if (value.kind == STUB_FLOAT && isinf(value.real)) return value.real > 0 ? "__builtin_inf()" : "(-__builtin_inf())";
    if (value.kind == STUB_FLOAT) return text_format("(%a)", value.real).bytes;
    if (value.integer == INT64_MIN) return "INT64_MIN";
    return text_format(value.integer < 0 ? "(%" PRId64 ")" : "%" PRId64, value.integer).bytes;
}

const char *c_static_value(StubValue value) {
    switch (value.kind) {
    case STUB_UNKNOWN:
    case STUB_COMPUTED: return "{.tag = TAG_UNDEFINED}";
    case STUB_NULL: return "{.tag = TAG_NULL}";
    case STUB_BOOL: return value.integer ? "{.tag = TAG_TRUE}" : "{.tag = TAG_FALSE}";
    case STUB_INT: return text_format("{.integer = %s, .tag = TAG_INT}", c_number(value)).bytes;
    case STUB_FLOAT: return text_format("{.real = %s, .tag = TAG_FLOAT}", c_number(value)).bytes;
    case STUB_STRING: return text_format("{.string = NAME(%s), .tag = TAG_STRING}", c_string(value.text)).bytes;
    case STUB_EMPTY_ARRAY: return "{.array = &empty_array, .tag = TAG_ARRAY}";
    }
}

const char *c_borrowed_value(StubValue value) {
    if (value.kind == STUB_COMPUTED) return value.text.bytes;
    if (value.kind == STUB_STRING) return text_format("value_string(LITERAL(%s))", c_string(value.text)).bytes;
    return text_format("((Value)%s)", c_static_value(value)).bytes;
}
