#include "rt/core/values/arithmetic.h"

#include <math.h>

#include "core_stubs.h"
#include "rt/core/ops/quick.h"
#include "rt/core/values/array_bulk.h"
#include "rt/core/values/convert.h"
#include "rt/core/values/number.h"

const char *arithmetic_symbol(Arithmetic operation) {
    static const char *const symbols[] = {"+", "-", "*", "/", "%",  "**", "<<", ">>",
                                          "&", "|", "^", ".", "++", "--", "~"};
    return symbols[operation];
}

static COLD Value fail(Class *class, const char *message) {
    throw_error(class, "%s", message);
    return VALUE_NULL;
}

static COLD Value unsupported(Arithmetic operation, Value left, Value right) {
    if (!has_thrown())
        throw_error(CLASS(TypeError), "Unsupported operand types: %s %s %s", value_type_name(left),
                    arithmetic_symbol(operation), value_type_name(right));
    return VALUE_NULL;
}

static Value float_power(double base, double exponent) {
    if (base == 0 && exponent < 0) raise_deprecated("Power of base 0 and negative exponent is deprecated");
    return value_float(pow(base, exponent));
}

// By squaring; on overflow the rest is done in floats from the same partial products as in PHP.
static Value int_power(int64_t base, int64_t exponent) {
    if (exponent < 0) return float_power((double)base, (double)exponent);
    int64_t result = 1, product;
    while (exponent > 0) {
        if (exponent % 2) {
            exponent--;
            if (__builtin_mul_overflow(result, base, &product))
                return value_float((double)result * (double)base * pow((double)base, (double)exponent));
            result = product;
        } else {
            exponent /= 2;
            if (__builtin_mul_overflow(base, base, &product))
                return value_float((double)result * pow((double)base * (double)base, (double)exponent));
            base = product;
        }
    }
    return value_int(result);
}

int64_t int_power_or_least(int64_t base, int64_t exponent) {
    Value power = exponent < 0 ? VALUE_NULL : int_power(base, exponent);
    return power.tag == TAG_INT ? power.integer : INT64_MIN;
}

static Value float_arithmetic(Arithmetic operation, double left, double right) {
    switch (operation) {
    case ARITHMETIC_ADD: return value_float(left + right);
    case ARITHMETIC_SUBTRACT: return value_float(left - right);
    case ARITHMETIC_MULTIPLY: return value_float(left * right);
    case ARITHMETIC_DIVIDE:
        return right == 0 ? fail(CLASS(DivisionByZeroError), "Division by zero") : value_float(left / right);
    default: return float_power(left, right);
    }
}

static Value int_arithmetic(Arithmetic operation, int64_t left, int64_t right) {
    Value result;
    if (quick_on_ints(&result, left, right, operation)) return result;
    switch (operation) {
    case ARITHMETIC_DIVIDE:
        if (right != 0 && !(right == -1 && left == INT64_MIN) && left % right == 0) return value_int(left / right);
        break;
    case ARITHMETIC_MODULO:
        if (right == 0) return fail(CLASS(DivisionByZeroError), "Modulo by zero");
        return value_int(right == -1 ? 0 : left % right);  // C leaves INT64_MIN % -1 undefined
    case ARITHMETIC_POWER: return int_power(left, right);
    case ARITHMETIC_SHIFT_LEFT:
    case ARITHMETIC_SHIFT_RIGHT:
        if (right < 0) return fail(CLASS(ArithmeticError), "Bit shift by negative number");
        if (operation == ARITHMETIC_SHIFT_RIGHT) return value_int(left >> 63);
        return value_int(right < 64 ? (int64_t)((uint64_t)left << right) : 0);
    default: break;
    }
    return float_arithmetic(operation, (double)left, (double)right);
}

static Value number_arithmetic(Arithmetic operation, Value left, Value right) {
    if (left.tag == TAG_INT && right.tag == TAG_INT) return int_arithmetic(operation, left.integer, right.integer);
    return float_arithmetic(operation, left.tag == TAG_INT ? (double)left.integer : left.real,
                            right.tag == TAG_INT ? (double)right.integer : right.real);
}

// Undefined if the value cannot take part in arithmetic.
static Value operand_to_number(Value value) {
    if (value.tag <= TAG_FLOAT) return value_to_number(value);
    Value number = VALUE_UNDEFINED;
    if (value.tag == TAG_STRING) {
        NumericPrefix parsed = parse_numeric_prefix(value.string->bytes, value.string->length);
        if (parsed.number.tag && parsed.is_whole) return parsed.number;
        if (parsed.number.tag) raise_warning("A non-numeric value encountered");
        number = parsed.number;
    } else if (value.tag == TAG_OBJECT && value.object->class->handlers->cast) {
        value.object->class->handlers->cast(value.object, TYPE_NUMBER, &number);
    }
    return has_thrown() ? VALUE_UNDEFINED : number;
}

static Value operand_to_int(Value value) {
    Value number = operand_to_number(value);
    if (number.tag != TAG_FLOAT) return number;
    int64_t integer =
        value.tag == TAG_STRING ? float_to_int_saturating(number.real) : float_to_int_implicitly(number.real);
    if (value.tag == TAG_STRING && (double)integer != number.real)
        raise_deprecated("Implicit conversion from float-string \"%s\" to int loses precision", value.string->bytes);
    return has_thrown() ? VALUE_UNDEFINED : value_int(integer);
}

static Value string_bitwise(Arithmetic operation, const String *left, const String *right) {
    const String *shorter = left->length < right->length ? left : right, *longer = shorter == left ? right : left;
    String *result = string_allocate(operation == ARITHMETIC_BIT_OR ? longer->length : shorter->length);
    memcpy(result->bytes, longer->bytes, result->length);
    for (size_t i = 0; i < shorter->length; i++)
        result->bytes[i] = (char)int_arithmetic(operation, left->bytes[i], right->bytes[i]).integer;
    return value_string(result);
}

static Array *unshared_with_room(OWNED Array *array, size_t extra) {
    if (counted_holders(&array->header) == 1) return array_separate(&array);
    Array *copy = array_duplicate_with_room(array, extra);
    array_release(array);
    return copy;
}

Array *array_union(Array *left, const Array *right) {
    ARRAY_FOR_EACH(entry, right) {
        if (array_find(left, entry.key)) continue;
        Value element = value_copy_element(*entry.slot);  // first, since it may be `left` itself
        if (left->header.refs > 1) left = unshared_with_room(left, array_end(right) - entry.next_position + 1);
        if (entry.key.string)
            array_add_name(left, entry.key.string, element);
        else
            array_set(left, entry.key, element);
    }
    return left;
}

static Value concatenate(Value left, Value right) {
    String *first = value_to_string(left);
    String *second = has_thrown() ? string_empty() : value_to_string(right);
    Value joined = has_thrown() ? VALUE_NULL : value_string(string_concat(first, second));
    string_release(first);
    string_release(second);
    return joined;
}

static bool overloads(Value operand, Arithmetic operation, Value left, Value right, Value *result) {
    const ObjectHandlers *handlers = operand.tag == TAG_OBJECT ? operand.object->class->handlers : NULL;
    return handlers && handlers->operate && handlers->operate(operation, left, right, result);
}

static Value binary(Arithmetic operation, Value left, Value right) {
    Value result = VALUE_NULL;
    if (operation == ARITHMETIC_CONCAT) return concatenate(left, right);
    if (overloads(left, operation, left, right, &result) || overloads(right, operation, left, right, &result))
        return result;
    if (operation == ARITHMETIC_ADD && left.tag == TAG_ARRAY && right.tag == TAG_ARRAY)
        return value_array(array_union(array_as_copy(left.array), right.array));
    if (operation >= ARITHMETIC_BIT_AND && left.tag == TAG_STRING && right.tag == TAG_STRING)
        return string_bitwise(operation, left.string, right.string);
    bool wants_ints = operation == ARITHMETIC_MODULO || operation >= ARITHMETIC_SHIFT_LEFT;
    Value (*convert)(Value) = wants_ints ? operand_to_int : operand_to_number;
    Value first = convert(left), second = first.tag ? convert(right) : first;
    return second.tag ? number_arithmetic(operation, first, second) : unsupported(operation, left, right);
}

static Value bit_not(Value value) {
    Value result = VALUE_NULL;
    if (value_is_number(value))
        return value_int(~(value.tag == TAG_INT ? value.integer : float_to_int_implicitly(value.real)));
    if (value.tag == TAG_STRING) {
        result = value_string(string_allocate(value.string->length));
        for (size_t i = 0; i < value.string->length; i++) result.string->bytes[i] = (char)~value.string->bytes[i];
    } else if (!overloads(value, ARITHMETIC_BIT_NOT, value, VALUE_NULL, &result)) {
        throw_error(CLASS(TypeError), "Cannot perform bitwise not on %s", value_name(value));
    }
    return result;
}

// Counts in letters and digits: "az" becomes "ba", and "Z9" becomes "AA0".
String *string_successor(const String *string) {
    String *next = string_allocate(string->length + 1);
    memcpy(next->bytes + 1, string->bytes, string->length);
    next->bytes[0] = '1';
    bool carries = true;
    for (char *digit = next->bytes + string->length; carries && digit > next->bytes; digit--) {
        char lower = ascii_lower(*digit);
        carries = lower == 'z' || lower == '9';
        if (carries)
            *digit = (char)(*digit - (lower == 'z' ? 'z' - 'a' : 9));
        else if ((lower >= 'a' && lower < 'z') || (lower >= '0' && lower < '9'))
            ++*digit;
        if (carries) next->bytes[0] = *digit == '0' ? '1' : *digit;
    }
    if (carries) return next;
    memmove(next->bytes, next->bytes + 1, string->length);
    return string_resize(next, string->length);
}

static Value step_string(Arithmetic direction, String *string) {
    NumericPrefix parsed = parse_numeric_prefix(string->bytes, string->length);
    if (parsed.number.tag && parsed.is_whole) return number_arithmetic(direction, parsed.number, value_int(1));
    if (direction == ARITHMETIC_ADD) {
        raise_deprecated("Increment on non-numeric string is deprecated, use str_increment() instead");
        return value_string(string_successor(string));
    }
    if (string->length == 0) {
        raise_deprecated("Decrement on empty string is deprecated as non-numeric");
        return value_int(-1);
    }
    raise_deprecated("Decrement on non-numeric string has no effect and is deprecated");
    return value_string(string_retain(string));
}

static Value step(Arithmetic direction, Value value) {
    bool is_up = direction == ARITHMETIC_ADD;
    Value result = VALUE_NULL;
    if (value.tag == TAG_STRING) return step_string(direction, value.string);
    if (value.tag <= TAG_NULL && is_up) return value_int(1);
    if (value.tag <= TAG_TRUE) {
        raise_warning("%s on type %s has no effect, this will change in the next major version of PHP",
                      is_up ? "Increment" : "Decrement", value_type_name(value));
        return value;
    }
    if (overloads(value, direction, value, value_int(1), &result)) return result;
    Value number = operand_to_number(value);
    if (number.tag) return number_arithmetic(direction, number, value_int(1));
    throw_error(CLASS(TypeError), "Cannot %s %s", is_up ? "increment" : "decrement", value_type_name(value));
    return result;
}

Value arithmetic(Arithmetic operation, Value left, Value right) {
    if (left.tag == TAG_INT && right.tag == TAG_INT && operation < ARITHMETIC_CONCAT)
        return int_arithmetic(operation, left.integer, right.integer);
    if (value_is_number(left) && value_is_number(right) && operation <= ARITHMETIC_DIVIDE)
        return number_arithmetic(operation, left, right);
    // A warning may run a handler that overwrites the variables that hold the operands.
    left = value_copy(left);
    right = value_copy(right);
    Value result;
    switch (operation) {
    case ARITHMETIC_INCREMENT: result = step(ARITHMETIC_ADD, left); break;
    case ARITHMETIC_DECREMENT: result = step(ARITHMETIC_SUBTRACT, left); break;
    case ARITHMETIC_BIT_NOT: result = bit_not(left); break;
    default: result = binary(operation, left, right); break;
    }
    value_release(left);
    value_release(right);
    return result;
}
