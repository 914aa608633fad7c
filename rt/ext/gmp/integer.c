// rt/ext/gmp/integer.c: the class GMP, with its conversions and operators.
#include "rt/ext/gmp/integer.h"

#include <limits.h>
#include <stdlib.h>

#include "rt/core/library/offer.h"
#include "rt/core/memory/outside.h"
#include "rt/ext/standard/serialize.h"
#include "rt/ext/standard/text.h"

_Static_assert(GMP_NUMB_BITS == 64, "an int is one limb");

void integer_set_int(mpz_ptr number, int64_t value) {
    *mpz_limbs_write(number, 1) = value < 0 ? -(uint64_t)value : (uint64_t)value;
    mpz_limbs_finish(number, value < 0 ? -1 : 1);
}

int64_t integer_to_int(mpz_srcptr number) {
    uint64_t lowest = mpz_getlimbn(number, 0);
    return mpz_sgn(number) < 0 ? -1 - (int64_t)((lowest - 1) & INT64_MAX) : (int64_t)(lowest & INT64_MAX);
}

static bool fits_int(mpz_srcptr number) {
    return mpz_size(number) <= 1 && mpz_getlimbn(number, 0) <= (uint64_t)INT64_MAX + (mpz_sgn(number) < 0);
}

// As in PHP, digits do not count against memory_limit. GMP's own functions would abort when the machine has no more.
static void *reallocate(void *block, size_t old_size, size_t size) {
    heap_note_outside(size > old_size ? size - old_size : 0);
    return outside_resize_or_fail(block, size);
}
static void *allocate(size_t size) { return reallocate(NULL, 0, size); }
void integers_prepare(void) { mp_set_memory_functions(allocate, reallocate, NULL); }

void integer_check_size(double bits) {
    if (bits / GMP_NUMB_BITS >= INT_MAX - 8)
        fatal_error("Possible integer overflow in memory allocation (%.0f bits)", bits);
}

// False if the text is not an integer. Base zero goes by the prefix.
static bool integer_parse(mpz_ptr number, const String *text, int base) {
    const char *digits = text->bytes;
    while (byte_is_space(*digits)) digits++;
    char mark = digits[0] == '0' ? ascii_lower(digits[1]) : '\0';
    int marked = mark == 'x' ? 16 : mark == 'o' ? 8 : mark == 'b' ? 2 : 0;
    bool has_prefix = marked && (!base || base == marked);
    return !mpz_set_str(number, digits + (has_prefix ? 2 : 0), has_prefix ? marked : base);
}

String *integer_to_string(mpz_srcptr number, int base) {
    String *text = string_allocate(mpz_sizeinbase(number, base < 0 ? -base : base) + 1);
    return string_truncate(text, strchr(mpz_get_str(text->bytes, base, number), '\0'));
}

static void view_int(Operand *operand, int64_t integer) {
    operand->limb = int_magnitude(integer);
    mpz_roinit_n(operand->own, &operand->limb, (integer > 0) - (integer < 0));
}

static void refuse(Class *class, uint32_t position, OWNED String *complaint) {
    if (position)
        throw_argument_error(class, position, "%s", complaint->bytes);
    else
        throw_error(class, "Number %s", complaint->bytes);
    string_release(complaint);
}

static bool is_int_by_coercion(Value value, uint32_t position) {
    if (position && request.frame->caller && request.frame->caller->function->code->flags & CODE_STRICT_TYPES)
        return false;
    return value_is_bool(value) || (value.tag == TAG_FLOAT && float_fits_int(value.real));
}

mpz_srcptr gmp_read_operand(Operand *operand, Value value, uint32_t position) {
    view_int(operand, value.tag == TAG_INT ? value.integer : 0);
    operand->number = operand->own;
    if (value.tag == TAG_OBJECT && value.object->class == &class_GMP) return operand->number = integer_of(value.object);
    if (value.tag == TAG_INT || has_thrown()) return operand->number;
    if (value.tag == TAG_STRING) {
        integers_prepare();
        mpz_init(operand->own);
        if (!integer_parse(operand->own, value.string, 0))
            refuse(CLASS(ValueError), position, string_from_c("is not an integer string"));
    } else if (is_int_by_coercion(value, position)) {
        view_int(operand, value.tag == TAG_FLOAT ? float_to_int_implicitly(value.real) : value.tag == TAG_TRUE);
    } else {
        refuse(CLASS(TypeError), position,
               string_format("must be of type GMP|string|int, %s given", value_name(value)));
    }
    return operand->number;
}

static void create(Object *self) {
    integers_prepare();
    mpz_init(integer_of(self));
}

static void destroy(Object *self) { mpz_clear(integer_of(self)); }
static void clone(Object *copy, Object *original) { mpz_set(integer_of(copy), integer_of(original)); }

static Array *properties(Object *self, Purpose purpose) {
    Array *table = ordinary_properties(self, purpose);
    if (purpose != PURPOSE_DEBUG) return table;
    Array *shown = property_table_to_array(table);
    array_release(table);
    array_set_c(array_separate(&shown), "num", value_string(integer_to_string(integer_of(self), 10)));
    return shown;
}

static bool cast(Object *self, uint32_t type, Value *result) {
    mpz_srcptr number = integer_of(self);
    *result = type == TYPE_STRING ? value_string(integer_to_string(number, 10))
              : type == TYPE_BOOL ? value_bool(mpz_sgn(number))
              : type == TYPE_INT || (type == TYPE_NUMBER && fits_int(number)) ? value_int(integer_to_int(number))
                                                                              : value_float(mpz_get_d(number));
    return true;
}

static int compare(Value left, Value right) {
    OPERAND(first, left, 0);
    OPERAND(second, right, 0);
    int order = mpz_cmp(first, second);
    return has_thrown() ? UNCOMPARABLE : (order > 0) - (order < 0);
}

// **, << and >>, whose right side is a count.
static void scale(mpz_ptr result, Arithmetic operation, Value left, Value right) {
    bool is_integer = right.tag == TAG_INT || right.tag == TAG_STRING || value_is_instance(right, &class_GMP) ||
                      is_int_by_coercion(right, 0);
    if (!is_integer) {
        throw_error(CLASS(TypeError), "Unsupported operand types: %s %s %s", value_type_name(left),
                    arithmetic_symbol(operation), value_type_name(right));
        return;
    }
    OPERAND(amount, right.tag == TAG_FLOAT ? value_int(float_to_int(right.real)) : right, 0);
    if (mpz_sgn(amount) < 0)
        throw_error(CLASS(ValueError), "%s must be greater than or equal to 0",
                    operation == ARITHMETIC_POWER ? "Exponent" : "Shift");
    OPERAND(number, left, 0);
    if (has_thrown()) return;
    unsigned long count = mpz_fits_ulong_p(amount) ? mpz_get_ui(amount) : ULONG_MAX;
    if (operation == ARITHMETIC_POWER) {
        integer_power(result, number, count);
    } else if (operation == ARITHMETIC_SHIFT_LEFT) {
        if (mpz_sgn(number)) integer_check_size((double)count + (double)mpz_sizeinbase(number, 2));
        mpz_mul_2exp(result, number, count);
    } else {
        mpz_fdiv_q_2exp(result, number, count);
    }
}

void integer_power(mpz_ptr result, mpz_srcptr base, unsigned long exponent) {
    if (mpz_cmpabs_ui(base, 1) > 0) integer_check_size((double)exponent * (double)mpz_sizeinbase(base, 2));
    mpz_pow_ui(result, base, exponent);
}

static void combine(mpz_ptr result, Arithmetic operation, Value left, Value right) {
    static void (*const functions[])(mpz_ptr, mpz_srcptr, mpz_srcptr) = {
        [ARITHMETIC_ADD] = mpz_add,       [ARITHMETIC_SUBTRACT] = mpz_sub, [ARITHMETIC_MULTIPLY] = mpz_mul,
        [ARITHMETIC_DIVIDE] = mpz_tdiv_q, [ARITHMETIC_MODULO] = mpz_mod,   [ARITHMETIC_BIT_AND] = mpz_and,
        [ARITHMETIC_BIT_OR] = mpz_ior,    [ARITHMETIC_BIT_XOR] = mpz_xor,
    };
    OPERAND(first, left, 0);
    OPERAND(second, right, 0);
    if (!has_thrown() && !mpz_sgn(second) && (operation == ARITHMETIC_DIVIDE || operation == ARITHMETIC_MODULO))
        throw_error(CLASS(DivisionByZeroError), operation == ARITHMETIC_DIVIDE ? "Division by zero" : "Modulo by zero");
    if (!has_thrown()) functions[operation](result, first, second);
}

static bool operate(Arithmetic operation, Value left, Value right, Value *result) {
    if (operation == ARITHMETIC_CONCAT) return false;
    *result = value_object(integer_new());
    mpz_ptr number = integer_of(result->object);
    if (operation == ARITHMETIC_BIT_NOT)
        mpz_com(number, integer_of(left.object));
    else if (operation == ARITHMETIC_INCREMENT || operation == ARITHMETIC_DECREMENT)
        combine(number, ARITHMETIC_ADD, left, value_int(operation == ARITHMETIC_INCREMENT ? 1 : -1));
    else if (operation >= ARITHMETIC_POWER && operation <= ARITHMETIC_SHIFT_RIGHT)
        scale(number, operation, left, right);
    else
        combine(number, operation, left, right);
    if (has_thrown()) value_replace(result, VALUE_NULL);
    return true;
}

const ObjectHandlers handlers_GMP = {.native_size = NATIVE_SIZE(Integer),
                                     .create = create,
                                     .destroy = destroy,
                                     .holds_outside_memory = true,
                                     .clone = clone,
                                     .properties = properties,
                                     .compare = compare,
                                     .cast = cast,
                                     .operate = operate};

void php_GMP____construct(Object *self, Value source, int64_t base) {
    if (base && (base < 2 || base > 62))
        throw_argument_error(CLASS(ValueError), 2, "must be 0 or between 2 and 62");
    else if (source.tag == TAG_INT)
        integer_set_int(integer_of(self), source.integer);
    else if (!integer_parse(integer_of(self), source.string, (int)base))
        throw_argument_error(CLASS(ValueError), 1, "is not an integer string");
}

Array *php_GMP____serialize(Object *self) {
    Array *data = array_new(2);
    array_append(data, value_string(integer_to_string(integer_of(self), 16)));
    if (self->dynamic && array_count(self->dynamic))
        array_append(data, value_array(property_table_to_array(self->dynamic)));
    return data;
}

// Either may be NULL.
static void restore(Object *self, const Value *digits, int base, const Value *members) {
    if (!digits || digits->tag != TAG_STRING || !integer_parse(integer_of(self), digits->string, base))
        throw_error(CLASS(Exception), "Could not unserialize number");
    else if (members && members->tag != TAG_ARRAY)
        throw_error(CLASS(Exception), "Could not unserialize properties");
    if (!members || has_thrown()) return;
    Array *table = array_to_property_table(members->array);
    ARRAY_FOR_EACH(entry, table) object_write(self, entry.key.string, NULL, value_retain(entry.value));
    array_release(table);
}

void php_GMP____unserialize(Object *self, Array *data) {
    restore(self, array_find_int(data, 0), 16, array_find_int(data, 1));
}

// Before 8.1, PHP wrote the number in decimal and then the properties, which are taken as they are.
static void read_old_format(Object *self, const char *at, const char *end) {
    Unserializer *session = unserializer_begin();
    Value digits, members = VALUE_NULL;
    if (unserializer_read(session, &at, end, &digits)) unserializer_read(session, &at, end, &members);
    if (!has_thrown()) restore(self, &digits, 10, members.tag == TAG_ARRAY ? NULL : &members);
    ARRAY_FOR_EACH(entry, has_thrown() ? &empty_array : members.array)
        array_set(object_dynamic_properties(self), entry.key, value_retain(*entry.slot));
    value_release(digits);
    value_release(members);
    unserializer_end(session);
}

const Offer offers_gmp[] = {{OLD_FORMAT_OFFER, "GMP", &(const OldFormat){read_old_format}}, {0}};
