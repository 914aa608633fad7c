// rt/ext/bcmath/number.c: BcMath\Number, which keeps its own scale and has operators.
#include "bcmath_stubs.h"
#include "rt/ext/bcmath/big_decimal.h"

enum { EXTRA_PLACES = 10 };  // for a result that may never end

static BigDecimal *number_of(Object *self) { return NATIVE(BigDecimal, self); }
static bool is_number(Value value) { return value.tag == TAG_OBJECT && value.object->class == &class_BcMath_Number; }

// NULL if there is no number.
static Object *wrap(OWNED BigDecimal number) {
    Object *object = number.digits ? object_new(CLASS(BcMath_Number)) : NULL;
    if (object) *number_of(object) = number;
    return object;
}

// Argument `position` (from 1), or for zero an operand. It has no digits if it is malformed, which is thrown unless it
// is an operand.
static BigDecimal read_number(Value value, uint32_t position) {
    if (value.tag == TAG_INT) return big_from_int(value.integer);
    BigDecimal number = value.tag == TAG_STRING ? big_parse(value.string) : *number_of(value.object);
    if (value.tag == TAG_OBJECT) return number.digits ? big_rescale(number, number.scale) : big_from_int(0);
    if (!number.digits && position && !has_thrown())
        throw_argument_error(CLASS(ValueError), position, "is not well-formed");
    return number;
}

static BigDecimal own_number(Object *self) { return read_number(value_object(self), 0); }

static Object *with_scale(OWNED BigDecimal number, size_t scale) {
    if (number.digits && scale > INT32_MAX) throw_error(CLASS(ValueError), "scale of the result is too large");
    Object *result = has_thrown() ? NULL : wrap(big_rescale(number, scale));
    big_release(&number);
    return result;
}

// Drops the extra places that turned out to be zeros.
static Object *without_spare_places(OWNED BigDecimal number, size_t least) {
    size_t needed = number.digits ? big_least_scale(number) : 0;
    return with_scale(number, needed > least ? needed : least);
}

#define AUTOMATIC SIZE_MAX

static Object *power(BigDecimal base, BigDecimal count, size_t scale, bool is_method) {
    int64_t exponent = 0;
    const char *complaint = bcmath_read_exponent(count, &exponent);
    if (complaint && is_method)
        throw_argument_error(CLASS(ValueError), 1, "%s%s", *complaint == 'c' ? "exponent " : "", complaint);
    if (complaint && !is_method) throw_error(CLASS(ValueError), "exponent %s", complaint);
    if (complaint) return NULL;
    if (scale != AUTOMATIC) return wrap(big_power(base, exponent, scale));
    if (exponent < 0) return without_spare_places(big_power(base, exponent, base.scale + EXTRA_PLACES), base.scale);
    if (__builtin_mul_overflow(base.scale, (size_t)exponent, &scale) || scale > INT32_MAX)
        return with_scale(big_from_int(0), SIZE_MAX);
    return wrap(big_power(base, exponent, scale));
}

static Object *calculate(Arithmetic operation, BigDecimal left, BigDecimal right, size_t scale, bool is_method) {
    if (operation == ARITHMETIC_POWER) return power(left, right, scale, is_method);
    if (operation == ARITHMETIC_DIVIDE)
        return scale == AUTOMATIC ? without_spare_places(big_divide(left, right, left.scale + EXTRA_PLACES), left.scale)
                                  : wrap(big_divide(left, right, scale));
    BigDecimal exact = (operation == ARITHMETIC_ADD        ? big_add
                        : operation == ARITHMETIC_SUBTRACT ? big_subtract
                        : operation == ARITHMETIC_MULTIPLY ? big_multiply
                                                           : big_remainder)(left, right);
    return with_scale(exact, scale == AUTOMATIC ? exact.scale : scale);
}

static Object *call_with(Object *self, Arithmetic operation, Value other, Value given) {
    SCOPED BigDecimal left = own_number(self);
    SCOPED BigDecimal right = read_number(other, 1);
    size_t scale;
    return bcmath_scale_argument(given, 2, AUTOMATIC, &scale) ? calculate(operation, left, right, scale, true) : NULL;
}

Object *php_BcMath_Number__add(Object *self, Value other, Value scale) {
    return call_with(self, ARITHMETIC_ADD, other, scale);
}
Object *php_BcMath_Number__sub(Object *self, Value other, Value scale) {
    return call_with(self, ARITHMETIC_SUBTRACT, other, scale);
}
Object *php_BcMath_Number__mul(Object *self, Value other, Value scale) {
    return call_with(self, ARITHMETIC_MULTIPLY, other, scale);
}
Object *php_BcMath_Number__div(Object *self, Value other, Value scale) {
    return call_with(self, ARITHMETIC_DIVIDE, other, scale);
}
Object *php_BcMath_Number__mod(Object *self, Value other, Value scale) {
    return call_with(self, ARITHMETIC_MODULO, other, scale);
}
Object *php_BcMath_Number__pow(Object *self, Value other, Value scale) {
    return call_with(self, ARITHMETIC_POWER, other, scale);
}

Array *php_BcMath_Number__divmod(Object *self, Value other, Value scale) {
    Object *quotient = call_with(self, ARITHMETIC_DIVIDE, other, value_int(0));
    if (!quotient) return NULL;
    Array *pair = array_new(2);
    array_append(pair, value_object(quotient));
    array_append(pair, value_object_or_null(call_with(self, ARITHMETIC_MODULO, other, scale)));
    return pair;
}

Object *php_BcMath_Number__powmod(Object *self, Value first, Value second, Value given) {
    SCOPED BigDecimal base = own_number(self);
    SCOPED BigDecimal exponent = read_number(first, 1);
    SCOPED BigDecimal modulus = read_number(second, 2);
    size_t scale;
    if (!bcmath_scale_argument(given, 3, 0, &scale)) return NULL;
    if (big_least_scale(base))
        throw_error(CLASS(ValueError), "Base number cannot have a fractional part");
    else if (big_least_scale(exponent) || exponent.is_negative)
        throw_argument_error(CLASS(ValueError), 1,
                             big_least_scale(exponent) ? "cannot have a fractional part"
                                                       : "must be greater than or equal to 0");
    else if (big_least_scale(modulus))
        throw_argument_error(CLASS(ValueError), 2, "cannot have a fractional part");
    return has_thrown() ? NULL : with_scale(big_power_modulo(base, exponent, modulus), scale);
}

Object *php_BcMath_Number__sqrt(Object *self, Value given) {
    SCOPED BigDecimal number = own_number(self);
    size_t scale;
    if (bcmath_scale_argument(given, 1, number.scale + EXTRA_PLACES, &scale) && number.is_negative)
        throw_error(CLASS(ValueError), "Base number must be greater than or equal to 0");
    return has_thrown()
               ? NULL
               : without_spare_places(big_square_root(number, scale), given.tag == TAG_INT ? scale : number.scale);
}

static Object *rounded(Object *self, int64_t precision, Rounding mode) {
    SCOPED BigDecimal number = own_number(self);
    return bcmath_precision_argument(precision, 1) ? wrap(big_round(number, precision, mode)) : NULL;
}

Object *php_BcMath_Number__floor(Object *self) { return rounded(self, 0, ROUND_NEGATIVE_INFINITY); }
Object *php_BcMath_Number__ceil(Object *self) { return rounded(self, 0, ROUND_POSITIVE_INFINITY); }
Object *php_BcMath_Number__round(Object *self, int64_t precision, Object *mode) {
    return rounded(self, precision, rounding_of_case(mode));
}

int64_t php_BcMath_Number__compare(Object *self, Value other, Value given) {
    SCOPED BigDecimal left = own_number(self);
    SCOPED BigDecimal right = read_number(other, 1);
    size_t scale;
    return bcmath_scale_argument(given, 2, AUTOMATIC, &scale) ? big_compare(left, right, scale) : 0;
}

String *php_BcMath_Number____toString(Object *self) {
    SCOPED BigDecimal number = own_number(self);
    return big_to_string(number, number.scale);
}

static bool is_unconstructed(Object *self) {
    if (number_of(self)->digits) throw_error(CLASS(Error), "Cannot modify readonly property BcMath\\Number::$value");
    return !has_thrown();
}

void php_BcMath_Number____construct(Object *self, Value source) {
    if (is_unconstructed(self)) *number_of(self) = read_number(source, 1);
}

Array *php_BcMath_Number____serialize(Object *self) {
    Array *data = array_new_hashed(1);
    array_set_c(data, "value", value_string(php_BcMath_Number____toString(self)));
    return data;
}

void php_BcMath_Number____unserialize(Object *self, Array *data) {
    const Value *text = array_find_c(data, "value");
    if (!is_unconstructed(self)) return;
    if (text && text->tag == TAG_STRING && text->string->length) *number_of(self) = big_parse(text->string);
    if (!number_of(self)->digits) throw_error(CLASS(Exception), "Invalid serialization data for BcMath\\Number object");
}

// A float or a bool counts as the int that it converts to. Undefined if the value is of no such type.
static Value as_operand(Value value) {
    if (value.tag == TAG_FLOAT && float_fits_int(value.real)) return value_int(float_to_int_implicitly(value.real));
    if (value_is_bool(value)) return value_int(value.tag == TAG_TRUE);
    return value.tag == TAG_INT || value.tag == TAG_STRING || is_number(value) ? value : VALUE_UNDEFINED;
}

static bool operate(Arithmetic operation, Value left, Value right, Value *result) {
    if (operation == ARITHMETIC_INCREMENT || operation == ARITHMETIC_DECREMENT)
        return operate(ARITHMETIC_ADD, left, value_int(operation == ARITHMETIC_INCREMENT ? 1 : -1), result);
    if (operation > ARITHMETIC_POWER || !(left = as_operand(left)).tag || !(right = as_operand(right)).tag)
        return false;
    SCOPED BigDecimal first = read_number(left, 0);
    SCOPED BigDecimal second = read_number(right, 0);
    if (!first.digits || !second.digits)
        throw_error(CLASS(ValueError), "%s string operand cannot be converted to BcMath\\Number",
                    first.digits ? "Right" : "Left");
    *result = value_object_or_null(has_thrown() ? NULL : calculate(operation, first, second, AUTOMATIC, false));
    return true;
}

static int compare(Value left, Value right) {
    if (!(left = as_operand(left)).tag || !(right = as_operand(right)).tag) return UNCOMPARABLE;
    SCOPED BigDecimal first = read_number(left, 0);
    SCOPED BigDecimal second = read_number(right, 0);
    return first.digits && second.digits ? big_compare(first, second, AUTOMATIC) : UNCOMPARABLE;
}

static bool cast(Object *self, uint32_t type, Value *result) {
    if (type == TYPE_BOOL) *result = value_bool(number_of(self)->digits && !big_is_zero(*number_of(self)));
    return type == TYPE_BOOL;
}

static bool is_own_property(const String *name) { return string_is(name, "value") || string_is(name, "scale"); }

static Value read_property(Object *self, String *name, Class *scope, Fetch fetch) {
    if (string_is(name, "value")) return value_string(php_BcMath_Number____toString(self));
    return is_own_property(name) ? value_int((int64_t)number_of(self)->scale)
                                 : ordinary_read_property(self, name, scope, fetch);
}

static void write_property(Object *self, String *name, Class *scope, Value value) {
    if (is_own_property(name))
        throw_error(CLASS(Error), "Cannot modify readonly property BcMath\\Number::$%s", name->bytes);
    else
        ordinary_write_property(self, name, scope, value);
}

static void unset_property(UNUSED Object *self, String *name, UNUSED Class *scope) {
    if (is_own_property(name))
        throw_error(CLASS(Error), "Cannot unset readonly property BcMath\\Number::$%s", name->bytes);
}

static bool has_property(Object *self, String *name, UNUSED Class *scope, Presence presence) {
    if (presence != PRESENCE_TRUTHY || !is_own_property(name)) return is_own_property(name);
    return string_is(name, "value") ? value_to_bool(value_object(self)) : number_of(self)->scale != 0;
}

static Array *properties(Object *self, UNUSED Purpose purpose) {
    Array *table = php_BcMath_Number____serialize(self);
    array_set_c(table, "scale", value_int((int64_t)number_of(self)->scale));
    return table;
}

static void destroy(Object *self) { big_release(number_of(self)); }
static void clone(Object *copy, Object *original) { *number_of(copy) = own_number(original); }

const ObjectHandlers handlers_BcMath_Number = {
    .native_size = NATIVE_SIZE(BigDecimal),
    .destroy = destroy,
    .holds_outside_memory = true,
    .clone = clone,
    .read_property = read_property,
    .write_property = write_property,
    .has_property = has_property,
    .unset_property = unset_property,
    .properties = properties,
    .compare = compare,
    .cast = cast,
    .operate = operate,
};
