// rt/ext/standard/array_query.c: functions that answer a question about an array.
#include "rt/ext/standard/array.h"

// count($array, COUNT_RECURSIVE).
static int64_t array_count_recursively(Array *array) {
    if (array->header.flags & COUNTED_VISITING) {
        builtin_warning("Recursion detected");
        return 0;
    }
    stack_check();
    int64_t count = array_count(array);
    array_retain(array)->header.flags |= COUNTED_VISITING;
    ARRAY_FOR_EACH(entry, array) {
        if (entry.value.tag == TAG_ARRAY) count += array_count_recursively(entry.value.array);
    }
    array->header.flags &= (uint16_t)~COUNTED_VISITING;
    array_release(array);
    return count;
}

int64_t php_count(Value value, int64_t mode) {
    if (mode != CONSTANT_COUNT_NORMAL && mode != CONSTANT_COUNT_RECURSIVE) {
        throw_argument_error(CLASS(ValueError), 2, "must be either COUNT_NORMAL or COUNT_RECURSIVE");
        return 0;
    }
    if (value.tag == TAG_ARRAY)
        return mode == CONSTANT_COUNT_RECURSIVE ? array_count_recursively(value.array) : array_count(value.array);
    const ObjectHandlers *handlers = value.object->class->handlers;
    if (handlers->count) return handlers->count(value.object);
    Value result = method_call(value.object, "count", NO_ARGUMENTS);
    int64_t count = value_to_int(result);
    value_release(result);
    return count;
}

// Inlined with each constant `tag`, so that every loop compares in line what it most often meets.
INLINE uint32_t search_for(Tag tag, Value needle, const Array *haystack, bool is_strict) {
    ARRAY_FOR_EACH(entry, haystack) {
        Value value = entry.value;
        bool is_match;
        if (tag == TAG_INT && LIKELY(value.tag == TAG_INT))
            is_match = value.integer == needle.integer;
        else if (tag == TAG_STRING && LIKELY(value.tag == TAG_STRING))
            is_match = is_strict || (unsigned char)needle.string->bytes[0] > '9'
                           ? string_equals(value.string, needle.string)
                           : strings_equal_loosely(needle.string, value.string);
        else if (is_strict)
            is_match = value.tag == needle.tag && values_identical(needle, value);
        else
            is_match = values_equal(needle, value);
        if (is_match) return entry.next_position - 1;
    }
    return NO_POSITION;
}

static uint32_t search(Value needle, const Array *haystack, bool is_strict) {
    if (needle.tag == TAG_INT) return search_for(TAG_INT, needle, haystack, is_strict);
    if (needle.tag == TAG_STRING) return search_for(TAG_STRING, needle, haystack, is_strict);
    return search_for(TAG_UNDEFINED, needle, haystack, is_strict);
}

bool php_in_array(Value needle, Array *haystack, bool strict) {
    return search(needle, haystack, strict) != NO_POSITION;
}

Value php_array_search(Value needle, Array *haystack, bool strict) {
    uint32_t position = search(needle, haystack, strict);
    return position == NO_POSITION ? VALUE_FALSE : key_to_value(array_key_at(haystack, position));
}

bool php_array_key_exists(Value key, Array *array) {
    if (key.tag == TAG_STRING) return array_find(array, key_string(key.string));
    if (key.tag == TAG_INT) return array_find_int(array, key.integer);
    if (key.tag == TAG_NULL) {
        if (!(request.frame->flags & FRAME_IS_HIDDEN))  // an undefined variable has had its warning
            raise_deprecated(
                "Using null as the key parameter for array_key_exists() is deprecated, use an empty string instead");
        return array_find_c(array, "");
    }
    Key converted;
    return value_to_key(key, &converted, KEY_FOR_ACCESS) && array_find(array, converted);
}

bool php_array_is_list(Array *array) { return array_is_list(array); }

static Value key_or_null(const Array *array, uint32_t position) {
    return position == NO_POSITION ? VALUE_NULL : key_to_value(array_key_at(array, position));
}

static Value element_or_null(const Array *array, uint32_t position) {
    return position == NO_POSITION ? VALUE_NULL : value_copy(*array_slot_at(array, position));
}

Value php_array_key_first(Array *array) { return key_or_null(array, array_seek(array, 0)); }
Value php_array_key_last(Array *array) { return key_or_null(array, array_seek_back(array, array_end(array))); }
Value php_array_first(Array *array) { return element_or_null(array, array_seek(array, 0)); }
Value php_array_last(Array *array) { return element_or_null(array, array_seek_back(array, array_end(array))); }

// The operands' order matters for values that cannot be compared, and differs between the two forms of min and max.
INLINE bool element_beats(Value candidate, Value best, bool is_max) {
    if (candidate.tag == TAG_INT && best.tag == TAG_INT)
        return is_max ? candidate.integer > best.integer : candidate.integer < best.integer;
    if (candidate.tag == TAG_FLOAT && best.tag == TAG_FLOAT)
        return is_max ? best.real < candidate.real : !(best.real <= candidate.real);
    int order = values_compare(best, candidate);
    return is_max ? order < 0 : order > 0;
}

INLINE double number_as_float(Value number) { return number.tag == TAG_INT ? (double)number.integer : number.real; }

// An int that no float holds is compared as any other value is, which differs for NaN.
INLINE bool is_exact_number(Value value) {
    if (value.tag != TAG_INT) return value.tag == TAG_FLOAT;
    return (double)value.integer < 0x1p63 && (int64_t)(double)value.integer == value.integer;
}

INLINE bool argument_beats(Value candidate, Value best, bool is_max) {
    if (candidate.tag == TAG_INT && best.tag == TAG_INT)
        return is_max ? candidate.integer > best.integer : candidate.integer < best.integer;
    if (is_exact_number(candidate) && is_exact_number(best))
        return is_max ? number_as_float(candidate) > number_as_float(best)
                      : number_as_float(candidate) < number_as_float(best);
    int order = values_compare(candidate, best);
    return is_max ? order > 0 : order < 0;
}

INLINE Value extreme_element(Value value, bool is_max) {
    if (value.tag != TAG_ARRAY) {
        throw_argument_error(CLASS(TypeError), 1, "must be of type array, %s given", value_name(value));
        return VALUE_NULL;
    }
    const Value *best = NULL;
    ARRAY_FOR_EACH(entry, value.array) {
        if (!best || element_beats(entry.value, value_deref(*best), is_max)) best = entry.slot;
    }
    if (best) return value_copy(*best);
    throw_argument_error(CLASS(ValueError), 1, "must contain at least one element");
    return VALUE_NULL;
}

// PHP has a shortcut for a direct call with two, which settles ties and NaN in its own way.
INLINE Value extreme_of_two(Value first, Value second, bool is_max) {
    bool is_nan =
        (first.tag == TAG_FLOAT && first.real != first.real) || (second.tag == TAG_FLOAT && second.real != second.real);
    if (is_nan && is_exact_number(first) && is_exact_number(second)) return second;
    return (values_compare(first, second) >= 0) == is_max ? first : second;
}

INLINE Value extreme(Value best, Variadic others, bool is_max) {
    if (others.count == 1 && (frame_marks(request.frame->caller) & POINT_IS_OPERATOR))
        return value_retain(extreme_of_two(best, others.values[0], is_max));
    if (others.count == 0) return extreme_element(best, is_max);
    for (size_t i = 0; i < others.count; i++)
        if (argument_beats(others.values[i], best, is_max)) best = others.values[i];
    return value_retain(best);
}

Value php_min(Value value, Variadic values) { return extreme(value, values, false); }
Value php_max(Value value, Variadic values) { return extreme(value, values, true); }

// The operand as a number, or an object that has operators. Undefined if it is to be skipped.
static Value fold_operand(Value value, const char *operation) {
    if (value.tag == TAG_STRING) {
        NumericPrefix parsed = parse_numeric_prefix(value.string->bytes, value.string->length);
        if (parsed.number.tag && !parsed.is_whole) raise_warning("A non-numeric value encountered");
        if (parsed.number.tag && (parsed.is_whole || !has_thrown())) return parsed.number;
    } else if (value.tag == TAG_OBJECT) {
        Value number;
        const ObjectHandlers *handlers = value.object->class->handlers;
        if (handlers->cast && handlers->cast(value.object, TYPE_NUMBER, &number)) return number;
    } else if (value.tag < TAG_STRING) {
        return value_to_number(value);
    }
    bool is_skipped = value.tag == TAG_ARRAY || value.tag == TAG_OBJECT;
    Value number = is_skipped ? VALUE_UNDEFINED : value_to_number(value);
    // As in PHP, this warning takes the place of what a handler threw for an earlier one.
    if (has_thrown() && value.tag != TAG_OBJECT) object_release(exception_take());
    builtin_warning("%s is not supported on type %s", operation, value_type_name(value));
    return number;
}

// Adds up the ints that a list starts with, and gives the position after them.
static uint32_t sum_leading_ints(const Array *array, int64_t *sum) {
    uint32_t position = 0, end = array_is_hashed(array) ? 0 : array_end(array);
    const Value *elements = end ? array_slot_at(array, 0) : NULL;
    int64_t total = 0, next;
    for (; position < end && elements[position].tag == TAG_INT &&
           !__builtin_add_overflow(total, elements[position].integer, &next);
         position++)
        total = next;
    *sum = total;
    return position;
}

INLINE Value fold(Array *array, bool is_sum) {
    Value total = value_int(1);
    ArrayEntry entry = {.next_position = is_sum ? sum_leading_ints(array, &total.integer) : 0};
    while (array_step(array, &entry)) {
        Value value = entry.value;
        int64_t exact;
        if (total.tag == TAG_INT && value.tag == TAG_INT &&
            !(is_sum ? __builtin_add_overflow(total.integer, value.integer, &exact)
                     : __builtin_mul_overflow(total.integer, value.integer, &exact))) {
            total.integer = exact;
        } else if (value_is_number(value)) {
            double left = number_as_float(total), right = number_as_float(value);
            total = value_float(is_sum ? left + right : left * right);
        } else {
            value = fold_operand(value, is_sum ? "Addition" : "Multiplication");
            if (value.tag) total = is_sum ? values_add(total, value) : values_multiply(total, value);
        }
    }
    return total;
}

Value php_array_sum(Array *array) { return fold(array, true); }
Value php_array_product(Array *array) { return fold(array, false); }
