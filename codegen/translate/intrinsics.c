// codegen/translate/intrinsics.c: the builtins that need no frame: those that are a few instructions, given arguments
// of the usual types, and the pure ones. Each gives up where its arguments are not expected to be such.
#include "codegen/translate/call.h"
#include "sema/ir/constants.h"

typedef struct Intrinsic Intrinsic;
// Gives an owned result, or NULL.
typedef Ssa *Build(Builder *builder, const Intrinsic *intrinsic, Ssa **arguments);

struct Intrinsic {
    const char *name;
    uint32_t argument_count;
    Build *build;
    uint32_t detail;
    const char *function;
};

// Where nothing is known of an argument, it is taken to be what the builtin is for.
static bool accept(Builder *builder, Ssa **argument, uint32_t tags) {
    return (tags_within(TYPE_SCALAR, expected_tags(*argument)) ? assume : narrow)(builder, argument, tags);
}

static Ssa *build_type_test(Builder *builder, const Intrinsic *intrinsic, Ssa **arguments) {
    return ssa_is(arguments[0], TYPE_MIXED) ? has_tags(builder, arguments[0], intrinsic->detail) : NULL;
}

static Ssa *build_strlen(Builder *builder, UNUSED const Intrinsic *intrinsic, Ssa **arguments) {
    return accept(builder, arguments, TYPE_STRING) ? PUT(builder, LENGTH, arguments[0]) : NULL;
}

static Ssa *build_count(Builder *builder, UNUSED const Intrinsic *intrinsic, Ssa **arguments) {
    Ssa *list = arguments[0];
    const Class *class = ssa_is(list, TYPE_OBJECT) ? list->facts.class : NULL;
    if (class && class_is_linked(class) && class_wraps_list(class))
        list = wrapped_list(builder, list, class);
    else if (!(expected_tags(list) & TYPE_OBJECT ? narrow : assume)(builder, &list, TYPE_ARRAY))
        return NULL;
    return array_size(builder, list, offsetof(Array, count));
}

// A string of another length is deprecated.
static Ssa *build_ord(Builder *builder, UNUSED const Intrinsic *intrinsic, Ssa **arguments) {
    if (!accept(builder, arguments, TYPE_STRING)) return NULL;
    guard(builder, PUT(builder, EQUAL, PUT(builder, LENGTH, arguments[0]), integer(builder, 1)));
    return PUT(builder, BYTE_AT, arguments[0], integer(builder, 0));
}

static Ssa *build_chr(Builder *builder, UNUSED const Intrinsic *intrinsic, Ssa **arguments) {
    if (!accept(builder, arguments, TYPE_INT)) return NULL;
    Ssa *is_byte = PUT(builder, BELOW, arguments[0], integer(builder, UINT8_MAX + 1));
    guard(builder, is_byte);
    return retain(builder,
                  PUT(builder, BYTE_STRING, refine(builder, arguments[0], facts_of_range(0, UINT8_MAX), is_byte)));
}

static Ssa *build_on_float(Builder *builder, const Intrinsic *intrinsic, Ssa **arguments) {
    if (!accept(builder, arguments, TYPE_NUMBER)) return NULL;
    return float_function(builder, intrinsic->function, SSA_LIST(PUT(builder, TO_FLOAT, arguments[0])));
}

static Ssa *build_abs(Builder *builder, const Intrinsic *intrinsic, Ssa **arguments) {
    if (expected_tags(arguments[0]) == TYPE_FLOAT) return build_on_float(builder, intrinsic, arguments);
    if (!narrow(builder, arguments, TYPE_INT)) return NULL;
    Ssa *negation = PUT(builder, CHECKED_SUBTRACT, integer(builder, 0), arguments[0]);
    guard(builder, PUT(builder, NOT, PUT(builder, OVERFLOWED, negation)));
    return PUT(builder, MAXIMUM, arguments[0], negation);
}

// A NaN beside a large int has a rule of its own.
static Ssa *extreme_of_numbers(Builder *builder, Ssa *first, Ssa *second, bool is_max) {
    Ssa *one = PUT(builder, TO_FLOAT, first), *other = PUT(builder, TO_FLOAT, second);
    if ((ssa_tags(first) | ssa_tags(second)) == TYPE_NUMBER)
        guard(builder, PUT(builder, AND, PUT(builder, FLOAT_EQUAL, one, one), PUT(builder, FLOAT_EQUAL, other, other)));
    Ssa *is_first = is_max ? PUT(builder, FLOAT_LESS_OR_EQUAL, other, one) : PUT(builder, FLOAT_LESS, one, other);
    if (ssa_tags(first) & ssa_tags(second) & TYPE_INT) {
        Ssa *are_ints = PUT(builder, AND, has_tags(builder, first, TYPE_INT), has_tags(builder, second, TYPE_INT));
        Ssa *is_less = PUT(builder, LESS, PUT(builder, BITS_OF, first), PUT(builder, BITS_OF, second));
        is_first = PUT(builder, SELECT, are_ints, is_max ? PUT(builder, NOT, is_less) : is_less, is_first);
    }
    return PUT(builder, SELECT, is_first, first, second);
}

// PHP settles ties and NaN differently among more than two, so those must be ints.
static Ssa *build_extreme(Builder *builder, const Intrinsic *intrinsic, Ssa **arguments) {
    uint32_t count = intrinsic->argument_count, tags = count == 2 ? TYPE_NUMBER : TYPE_INT, found = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!(expected_tags(arguments[i]) & tags)) return NULL;
    for (uint32_t i = 0; i < count; i++) narrow(builder, &arguments[i], tags), found |= ssa_tags(arguments[i]);
    if (found != TYPE_INT)
        return extreme_of_numbers(builder, arguments[0], arguments[1], intrinsic->detail == SSA_MAXIMUM);
    Ssa *extreme = arguments[0];
    for (uint32_t i = 1; i < count; i++)
        extreme = cursor_put(&builder->at, (Ssa){.opcode = intrinsic->detail}, SSA_LIST(extreme, arguments[i]));
    return extreme;
}

static Ssa *build_pow(Builder *builder, UNUSED const Intrinsic *intrinsic, Ssa **arguments) {
    Ssa *power;
    return compute(builder, ARITHMETIC_POWER, arguments[0], arguments[1], TYPE_NUMBER, &power) ? power : NULL;
}

static Ssa *build_intdiv(Builder *builder, UNUSED const Intrinsic *intrinsic, Ssa **arguments) {
    if (!accept(builder, &arguments[0], TYPE_INT) || !accept(builder, &arguments[1], TYPE_INT)) return NULL;
    return PUT(builder, DIVIDE, arguments[0], guard_plain_divisor(builder, arguments[1]));
}

static Ssa *build_key_exists(Builder *builder, UNUSED const Intrinsic *intrinsic, Ssa **arguments) {
    if (!accept(builder, &arguments[0], TYPE_INT | TYPE_STRING) || !assume(builder, &arguments[1], TYPE_ARRAY))
        return NULL;
    return has_tags(builder, find_element(builder, arguments[1], arguments[0], EVEN).held, ~(uint32_t)TAGS_UNDEFINED);
}

static Ssa *build_get_class(Builder *builder, UNUSED const Intrinsic *intrinsic, Ssa **arguments) {
    if (!accept(builder, arguments, TYPE_OBJECT)) return NULL;
    return retain(builder, class_name(builder, PUT(builder, CLASS_OF, arguments[0])));
}

static Ssa *build_substr(Builder *builder, const Intrinsic *intrinsic, Ssa **arguments) {
    for (uint32_t i = 0; i < intrinsic->argument_count; i++)
        if (!accept(builder, &arguments[i], i ? TYPE_INT : TYPE_STRING)) return NULL;
    Ssa *length = intrinsic->argument_count > 2 ? arguments[2] : integer(builder, INT64_MAX);
    return PUT_HELPER(builder, string_part, arguments[0], arguments[1], length);
}

static Ssa *search_for_string(Builder *builder, Ssa **arguments) {
    if (expected_tags(arguments[0]) != TYPE_STRING || !assume(builder, &arguments[0], TYPE_STRING) ||
        !accept(builder, &arguments[1], TYPE_ARRAY))
        return NULL;
    return PUT_HELPER(builder, array_holds_string, arguments[1], arguments[0]);
}

// In a short list of literals of one type. A loose comparison of strings is by bytes unless both are numeric.
static Ssa *build_in_array(Builder *builder, const Intrinsic *intrinsic, Ssa **arguments) {
    enum { LONGEST = 8 };
    const Ssa *list = arguments[1];
    bool is_strict = intrinsic->argument_count > 2 && ssa_tags(arguments[2]) == TYPE_TRUE;
    uint32_t tags = 0;
    if (list->opcode != SSA_CONSTANT || !ssa_is(list, TYPE_ARRAY) || array_count(list->constant.array) > LONGEST)
        return is_strict ? search_for_string(builder, arguments) : NULL;
    if (intrinsic->argument_count > 2 && !is_strict) return NULL;
    ARRAY_FOR_EACH(entry, list->constant.array) {
        tags |= 1U << entry.value.tag;
        if (!is_strict && entry.value.tag == TAG_STRING && !is_word(constant(builder, entry.value))) return NULL;
    }
    if ((tags != TYPE_INT && tags != TYPE_STRING) || !narrow(builder, arguments, tags)) return NULL;
    Ssa *is_found = boolean(builder, false);
    ARRAY_FOR_EACH(entry, list->constant.array) {
        Ssa model = {.opcode = tags == TYPE_INT ? SSA_EQUAL : SSA_SAME_STRINGS};
        is_found = PUT(builder, OR, is_found,
                       cursor_put(&builder->at, model, SSA_LIST(arguments[0], constant(builder, entry.value))));
    }
    return is_found;
}

// Stacks and queues. Each takes a reference to its array.

static bool find_referred_array(Builder *builder, Ssa *reference, Place *place) {
    if (ssa_tags(reference) != TAGS_REFERENCE) return false;
    *place = place_at(builder, reference, offsetof(Reference, value), MEMORY_REFERENCE, facts_of_tags(TYPE_MIXED),
                      TYPE_ARRAY);
    place->held = guard_tags(builder, place->held, TYPE_ARRAY, guard);
    return true;
}

static Ssa *build_push(Builder *builder, UNUSED const Intrinsic *intrinsic, Ssa **arguments) {
    Place place;
    if (!ssa_is(arguments[1], TYPE_MIXED) || !find_referred_array(builder, arguments[0], &place)) return NULL;
    Ssa *array = unshared_array(builder, place, false);
    Place element = {NO_INDEX, add_next(builder, array), 0, MEMORY_ELEMENT, .held = constant(builder, VALUE_UNDEFINED)};
    place_overwrite(builder, &element, transfer(builder, retain(builder, arguments[1])));
    return array_size(builder, array, offsetof(Array, count));
}

static Ssa *build_take(Builder *builder, const Intrinsic *intrinsic, Ssa **arguments) {
    Place place;
    if (!find_referred_array(builder, arguments[0], &place)) return NULL;
    uint32_t cell = cell_of(builder, builder->now.op->result.index);
    Fork fork = fork_if(
        builder, differs(builder, array_size(builder, place.held, offsetof(Array, count)), integer(builder, 0)), EVEN);
    cursor_helper(&builder->at, intrinsic->detail,
                  SSA_LIST(unshared_array(builder, place, false), cell_address(builder, cell)));
    set_result(builder, load_cell(builder, cell, facts_of_tags(TYPE_MIXED)));
    fork_else(builder, &fork, NULL);
    set_result(builder, constant(builder, VALUE_NULL));
    fork_end(builder, &fork, NULL);
    builder->now.checks_result = true;
    return builder->is_dead ? constant(builder, VALUE_NULL) : builder->slots[builder->now.op->result.index];
}

static Ssa *build_end(Builder *builder, UNUSED const Intrinsic *intrinsic, Ssa **arguments) {
    Place place;
    if (!find_referred_array(builder, arguments[0], &place)) return NULL;
    guard_or_slow_path(builder, is_unshared(builder, &place));
    Ssa *last = PUT_HELPER(builder, array_move_to_end, place.held);
    builder->now.checks_result = true;
    return retain(builder,
                  place_read(builder,
                             place_at(builder, last, 0, MEMORY_ELEMENT, facts_of_tags(TYPE_MIXED | TAGS_REFERENCE), 0),
                             false));
}

static const Intrinsic intrinsics[] = {
    {"abs", 1, build_abs, .function = "llvm.fabs.f64"},
    {"array_key_exists", 2, .build = build_key_exists},
    {"array_pop", 1, build_take, .detail = HELPER_array_pop_into},
    {"array_push", 2, .build = build_push},
    {"array_shift", 1, build_take, .detail = HELPER_array_shift_into},
    {"ceil", 1, build_on_float, .function = "llvm.ceil.f64"},
    {"chr", 1, .build = build_chr},
    {"count", 1, .build = build_count},
    {"end", 1, .build = build_end},
    {"floor", 1, build_on_float, .function = "llvm.floor.f64"},
    {"get_class", 1, .build = build_get_class},
    {"in_array", 2, .build = build_in_array},
    {"in_array", 3, .build = build_in_array},
    {"intdiv", 2, .build = build_intdiv},
    {"is_array", 1, build_type_test, .detail = TYPE_ARRAY},
    {"is_bool", 1, build_type_test, .detail = TYPE_BOOL},
    {"is_float", 1, build_type_test, .detail = TYPE_FLOAT},
    {"is_int", 1, build_type_test, .detail = TYPE_INT},
    {"is_null", 1, build_type_test, .detail = TYPE_NULL},
    {"is_object", 1, build_type_test, .detail = TYPE_OBJECT},
    {"is_scalar", 1, build_type_test, .detail = TYPE_SCALAR},
    {"is_string", 1, build_type_test, .detail = TYPE_STRING},
    {"max", 2, build_extreme, .detail = SSA_MAXIMUM},
    {"max", 3, build_extreme, .detail = SSA_MAXIMUM},
    {"max", 4, build_extreme, .detail = SSA_MAXIMUM},
    {"min", 2, build_extreme, .detail = SSA_MINIMUM},
    {"min", 3, build_extreme, .detail = SSA_MINIMUM},
    {"min", 4, build_extreme, .detail = SSA_MINIMUM},
    {"ord", 1, .build = build_ord},
    {"pow", 2, .build = build_pow},
    {"sqrt", 1, build_on_float, .function = "llvm.sqrt.f64"},
    {"strlen", 1, .build = build_strlen},
    {"substr", 2, .build = build_substr},
    {"substr", 3, .build = build_substr},
};

static const Intrinsic *intrinsic_for(const Code *builtin, uint32_t count) {
    for (const Intrinsic *each = intrinsics; each < intrinsics + COUNT_OF(intrinsics); each++)
        if (each->argument_count == count && string_is(builtin->function.name, each->name)) return each;
    return NULL;
}

bool builtin_needs_no_frame(const Code *builtin) {
    return (builtin->flags & CODE_BUILTIN) &&
           ((builtin->flags & CODE_PURE) || intrinsic_for(builtin, builtin->required_count) ||
            intrinsic_for(builtin, builtin->required_count + 1));
}

// It only borrows its arguments. docs/builtins.md describes the adaptor that it calls.
static Ssa *call_purely(Builder *builder, const Code *builtin, Ssa **arguments, uint32_t count) {
    if (!(builtin->flags & CODE_PURE) || count < builtin->required_count || count > builtin->pure_argument_count)
        return NULL;
    for (uint32_t i = 0; i < count; i++) {
        const Type *type = &builtin->parameters[i].type;
        uint32_t tags = type_is_declared(type) ? type->mask & TYPE_MIXED : TYPE_MIXED;
        if (builtin->parameters[i].flags & PARAMETER_PURE_AS_STRING) tags = TYPE_STRING;
        if (!accept(builder, &arguments[i], tags | (tags & TYPE_FLOAT ? TYPE_INT : 0)) ||
            !fit_tags(builder, &arguments[i], tags))
            return NULL;
    }
    uint32_t tags = tags_of_type(&builtin->return_type);
    Ssa model = {.opcode = SSA_CALL_PURE, .bound = facts_of_tags(tags), .subject = builtin};
    if (tags & TAGS_COUNTED) model.traits = ALLOCATES_OWNED, model.writes = MEMORY_COUNT;
    builder->now.checks_result = true;
    return cursor_put(&builder->at, model, arguments, count);
}

// PHP would take whatever count() returns for an int.
static bool count_through_method(Builder *builder, Ssa *object) {
    const Class *class = ssa_is(object, TYPE_OBJECT) ? object->facts.class : NULL;
    if (!class || !class_is_subtype(class, class_named(LITERAL("Countable"))) || class->handlers->count) return false;
    const Function *method = class_find_method(class, LITERAL("count"));
    bool needs_no_frame =
        method && !function_is_builtin(method) && tags_of_type(&method->code->return_type) == TYPE_INT;
    return needs_no_frame && call_implied_method(builder, object, "count", NO_OPERANDS);
}

bool call_builtin_inline(Builder *builder, const Code *builtin, Ssa **slots, uint32_t count) {
    const Intrinsic *intrinsic = intrinsic_for(builtin, count);
    Ssa **arguments = memcpy(NEW_ARRAY(Ssa *, count + 1), (void *)slots, count * sizeof(Ssa *));
    bool is_operator = builder->now.op->is_operator;
    if (intrinsic && intrinsic->build == build_count && is_operator && count_through_method(builder, arguments[0]))
        return true;
    Ssa *result =
        intrinsic ? intrinsic->build(builder, intrinsic, arguments) : call_purely(builder, builtin, arguments, count);
    return result && set_result(builder, result);
}

// compact().

// NULL unless the routine has such a variable in registers.
static Ssa *variable_named(const Builder *builder, const String *name) {
    for (uint32_t slot = 0; name && slot < builder->code->variable_count; slot++)
        if (string_equals(builder->code->variable_names[slot], name)) return builder->slots[slot];
    return NULL;
}

// Fills in the values, and gives the shape; or undefined, if a name is no such variable's or is repeated.
static Value find_compacted(const Builder *builder, Ssa *const *names, uint32_t count, Ssa **values) {
    Array *shape = array_new_hashed(count);
    for (uint32_t i = 0; i < count && (values[i] = variable_named(builder, ssa_literal(names[i]))); i++)
        array_set(shape, key_name(ssa_literal(names[i])), VALUE_NULL);
    Value frozen = literal_freeze(value_array(shape));
    return count && array_count(frozen.array) == count ? frozen : VALUE_UNDEFINED;
}

bool translate_compact(Builder *builder) {
    Operand range = builder->now.op->operands[0];
    uint32_t count = range.count - CALLEE_SLOTS;
    const Code *callee = builder->slots[range.index]->facts.code;
    Ssa **values = NEW_ARRAY(Ssa *, count + 1);
    Value shape = find_compacted(builder, &builder->slots[range.index + CALLEE_SLOTS], count, values);
    guard_exactly(builder, boolean(builder, shape.tag && callee && (callee->flags & CODE_BUILTIN)));
    if (builder->is_dead) return true;
    for (uint32_t i = 0; i < count; i++)
        values[i] = guard_tags(builder, PUT(builder, DEREFERENCE, values[i]), TYPE_MIXED, guard_exactly);
    for (uint32_t i = 0; i < count; i++) transfer(builder, retain(builder, values[i]));
    return set_result(builder,
                      cursor_put(&builder->at, (Ssa){.opcode = SSA_NEW_ARRAY, .constant = shape}, values, count));
}
