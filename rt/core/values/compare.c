#include "rt/core/values/compare.h"

#include <math.h>

#include "core_stubs.h"
#include "rt/core/classes/lazy.h"
#include "rt/core/values/convert.h"
#include "rt/core/values/number.h"

#define ORDER(left, right) ((left) == (right) ? 0 : (left) < (right) ? -1 : 1)
#define PAIR(left, right) ((left) << 4 | (right))

static double as_float(Value number) { return number.tag == TAG_INT ? (double)number.integer : number.real; }

static int numbers_compare(Value left, Value right) {
    if (left.tag == TAG_INT && right.tag == TAG_INT) return ORDER(left.integer, right.integer);
    return ORDER(as_float(left), as_float(right));
}

static int strings_compare(const String *left, const String *right) {
    int difference = bytes_compare(left->bytes, left->length, right->bytes, right->length);
    return ORDER(difference, 0);
}

// Single digits are in the same order as numbers and as bytes.
INLINE bool may_compare_as_numbers(const String *left, const String *right) {
    return (unsigned char)left->bytes[0] <= '9' && (unsigned char)right->bytes[0] <= '9' &&
           (left->length | right->length) > 1;
}

int strings_compare_loosely(const String *left, const String *right) {
    if (!may_compare_as_numbers(left, right)) return strings_compare(left, right);
    NumericPrefix first = parse_numeric_prefix(left->bytes, left->length);
    if (!first.number.tag || !first.is_whole) return strings_compare(left, right);
    NumericPrefix second = parse_numeric_prefix(right->bytes, right->length);
    if (!second.number.tag || !second.is_whole) return strings_compare(left, right);
    if (first.number.tag == TAG_INT && second.overflow) return -second.overflow;
    if (second.number.tag == TAG_INT && first.overflow) return first.overflow;
    int order = numbers_compare(first.number, second.number);
    bool lost_digits = (first.overflow && second.overflow) || isinf(as_float(first.number));
    return order == 0 && lost_digits ? strings_compare(left, right) : order;
}

static int number_compare_to_string(Value number, const String *string) {
    NumericPrefix parsed = parse_numeric_prefix(string->bytes, string->length);
    if (parsed.number.tag && parsed.is_whole) return numbers_compare(number, parsed.number);
    String *spelt = value_to_string(number);
    int order = strings_compare(spelt, string);
    string_release(spelt);
    return order;
}

static bool start_visit(Counted *counted) {
    if (counted->flags & COUNTED_VISITING) {
        throw_error(CLASS(Error), "Nesting level too deep - recursive dependency?");
        return false;
    }
    stack_check();
    if (!(counted->flags & COUNTED_STATIC)) counted->flags |= COUNTED_VISITING;
    counted->refs++;
    return true;
}

static void end_visit(Counted *counted) {
    counted->flags &= (uint16_t)~COUNTED_VISITING;
    counted_release(counted);
}

// As the keys of a sort are. False, having done nothing, unless the elements that decide are numbers or strings.
INLINE bool compare_tuples(const Array *left, const Array *right, int *order) {
    uint32_t count = array_count(left);
    if (left->packed_used != count || right->packed_used != count || array_count(right) != count) return false;
    for (uint32_t i = 0; !*order && i < count; i++) {
        Value one = left->values[i], other = right->values[i];
        if (one.tag == TAG_STRING && other.tag == TAG_STRING)
            *order = one.string == other.string ? 0 : strings_compare_loosely(one.string, other.string);
        else if (value_is_number(one) && value_is_number(other))
            *order = numbers_compare(one, other);
        else
            return false;
    }
    return true;
}

static APART int compare_entries(Array *left, Array *right) {
    bool is_recursive = left->header.flags & COUNTED_VISITING;
    if (array_count(left) != array_count(right) && !is_recursive) return ORDER(array_count(left), array_count(right));
    if (!start_visit(&left->header)) return UNCOMPARABLE;
    array_retain(right);
    int order = 0;
    ARRAY_FOR_EACH(entry, left) {
        Value *other = array_find(right, entry.key);
        order = other ? values_compare(entry.value, *other) : UNCOMPARABLE;
        if (order) break;
    }
    array_release(right);
    end_visit(&left->header);
    return order;
}

int arrays_compare(Array *left, Array *right) {
    int order = 0;
    return left == right || compare_tuples(left, right, &order) ? order : compare_entries(left, right);
}

static bool arrays_identical(Array *left, Array *right) {
    if (left == right) return true;
    bool is_recursive = left->header.flags & COUNTED_VISITING;
    if ((array_count(left) != array_count(right) && !is_recursive) || !start_visit(&left->header)) return false;
    bool is_same = true;
    ArrayEntry other = {0};
    ARRAY_FOR_EACH(entry, left) {
        array_step(right, &other);
        bool has_same_key = entry.key.string ? other.key.string && string_equals(entry.key.string, other.key.string)
                                             : !other.key.string && entry.key.index == other.key.index;
        is_same = has_same_key && values_identical(entry.value, other.value);
        if (!is_same) break;
    }
    end_visit(&left->header);
    return is_same;
}

bool values_identical(Value left, Value right) {
    left = value_deref(left);
    right = value_deref(right);
    if (left.tag != right.tag) return false;
    switch (left.tag) {
    case TAG_FLOAT: return left.real == right.real;
    case TAG_STRING: return string_equals(left.string, right.string);
    case TAG_ARRAY: return arrays_identical(left.array, right.array);
    default: return left.tag <= TAG_TRUE || left.bits == right.bits;
    }
}

static int slots_compare(const Object *left, const Object *right) {
    for (uint32_t slot = 0; slot < left->class->slot_count; slot++) {
        Value first = left->slots[slot], second = right->slots[slot];
        if (!first.tag != !second.tag) return UNCOMPARABLE;
        int order = first.tag ? values_compare(first, second) : 0;
        if (order) return order;
    }
    return 0;
}

static int property_tables_compare(Object *left, Object *right) {
    if (!(left = lazy_resolve(left)) || !(right = lazy_resolve(right))) return UNCOMPARABLE;
    Array *first = ordinary_properties(left, PURPOSE_SERIALIZE),
          *second = ordinary_properties(right, PURPOSE_SERIALIZE);
    int order = arrays_compare(first, second);
    array_release(first);
    array_release(second);
    return order;
}

static int objects_compare(Object *left, Object *right) {
    if (left == right) return 0;
    if (left->class != right->class || !start_visit(&left->header)) return UNCOMPARABLE;
    object_retain(right);
    bool has_only_slots =
        !left->dynamic && !right->dynamic && !((left->header.flags | right->header.flags) & OBJECT_LAZY);
    int order = has_only_slots ? slots_compare(left, right) : property_tables_compare(left, right);
    object_release(right);
    end_visit(&left->header);
    return order;
}

// The object as a value of the same type as `other`, or undefined if it has no such form.
static Value object_in_the_type_of(Object *object, Value other) {
    Value converted = VALUE_UNDEFINED;
    if (value_is_bool(other)) return value_bool(value_to_bool(value_object(object)));
    if (other.tag == TAG_STRING) object_has_string_form(object, &converted);
    if (!value_is_number(other)) return converted;
    const ObjectHandlers *handlers = object->class->handlers;
    if (handlers->cast && handlers->cast(object, 1U << other.tag, &converted)) return converted;
    raise_notice("Object of class %s could not be converted to %s", object->class->name->bytes, value_type_name(other));
    return value_int(1);
}

int ordinary_compare(Value left, Value right) {
    if (left.tag == right.tag) return objects_compare(left.object, right.object);
    bool is_left = left.tag == TAG_OBJECT;
    Value other = value_retain(is_left ? right : left);
    Value converted = object_in_the_type_of(is_left ? left.object : right.object, other);
    int order = is_left ? 1 : -1;
    if (converted.tag) order = is_left ? values_compare(converted, other) : values_compare(other, converted);
    value_release(converted);
    value_release(other);
    return order;
}

static int compare_with_object(Value left, Value right) {
    if (left.tag == right.tag && left.object == right.object) return 0;
    if (left.tag <= TAG_NULL || right.tag <= TAG_NULL) return left.tag == TAG_OBJECT ? 1 : -1;
    const Class *class = (left.tag == TAG_OBJECT ? left : right).object->class;
    if (class->kind == KIND_ENUM && !value_is_bool(left) && !value_is_bool(right)) return UNCOMPARABLE;
    return class->handlers->compare ? class->handlers->compare(left, right) : ordinary_compare(left, right);
}

static bool truth_of(Value value) { return value.tag == TAG_FLOAT ? value.real != 0 : value_to_bool(value); }

static int unlike_values_compare(Value left, Value right) {
    if (left.tag == TAG_OBJECT || right.tag == TAG_OBJECT) return compare_with_object(left, right);
    if (left.tag <= TAG_TRUE || right.tag <= TAG_TRUE) return (int)truth_of(left) - (int)truth_of(right);
    if (left.tag == TAG_ARRAY || right.tag == TAG_ARRAY) return left.tag == TAG_ARRAY ? 1 : -1;
    return numbers_compare(value_to_number(left), value_to_number(right));
}

int values_compare(Value left, Value right) {
    left = value_deref(left);
    right = value_deref(right);
    switch (PAIR(left.tag, right.tag)) {
    case PAIR(TAG_INT, TAG_INT): return ORDER(left.integer, right.integer);
    case PAIR(TAG_INT, TAG_FLOAT):
    case PAIR(TAG_FLOAT, TAG_INT):
    case PAIR(TAG_FLOAT, TAG_FLOAT): return ORDER(as_float(left), as_float(right));
    case PAIR(TAG_STRING, TAG_STRING):
        return left.string == right.string ? 0 : strings_compare_loosely(left.string, right.string);
    case PAIR(TAG_ARRAY, TAG_ARRAY): return arrays_compare(left.array, right.array);
    case PAIR(TAG_NULL, TAG_STRING): return right.string->length ? -1 : 0;
    case PAIR(TAG_STRING, TAG_NULL): return left.string->length ? 1 : 0;
    case PAIR(TAG_INT, TAG_STRING):
    case PAIR(TAG_FLOAT, TAG_STRING):
        return isnan(as_float(left)) ? UNCOMPARABLE : number_compare_to_string(left, right.string);
    case PAIR(TAG_STRING, TAG_INT):
    case PAIR(TAG_STRING, TAG_FLOAT):
        return isnan(as_float(right)) ? UNCOMPARABLE : -number_compare_to_string(right, left.string);
    default: return unlike_values_compare(left, right);
    }
}

bool strings_equal_loosely(const String *left, const String *right) {
    if (!may_compare_as_numbers(left, right)) return string_equals(left, right);
    return left == right || strings_compare_loosely(left, right) == 0;
}

bool values_equal(Value left, Value right) {
    if (left.tag == TAG_STRING && right.tag == TAG_STRING) return strings_equal_loosely(left.string, right.string);
    return values_compare(left, right) == 0;
}
