// codegen/translate/elements.c: arrays and their elements. An element of a packed array is found inline.
#include "codegen/translate/call.h"
#include "rt/core/classes/link.h"

static Place element_place(Builder *builder, Ssa *element, uint32_t expected) {
    return place_at(builder, element, 0, MEMORY_ELEMENT, facts_of_tags(TAGS_VARIABLE), expected);
}

Ssa *packed_element(Builder *builder, Ssa *array, Ssa *index) {
    return item_address(builder, load_pointer(builder, array, offsetof(Array, values), MEMORY_ARRAY), index,
                        sizeof(Value));
}

Ssa *array_is_hashed_value(Builder *builder, Ssa *array) {
    Ssa *flags = load_unsigned(builder, array, FIELD_OF(Counted, flags), MEMORY_ARRAY);
    return differs(builder, PUT(builder, BIT_AND, flags, integer(builder, ARRAY_HASHED)), integer(builder, 0));
}

static Ssa *is_packed_at(Builder *builder, Ssa *array, Ssa *index) {
    return PUT(builder, BELOW, index, array_size(builder, array, offsetof(Array, packed_used)));
}

// Finding an element's address.

// As one instruction, it can be reused. In its parts, it can be hoisted out of a loop.
static Ssa *find_by_int(Builder *builder, Ssa *array, Ssa *index, Odds of_missing) {
    if (!is_favoured(builder) || !is_in_loop(builder)) return PUT(builder, FIND_INT, array, index);
    Ssa *is_packed = is_packed_at(builder, array, index);
    Fork fork = fork_if(builder, is_packed, of_missing == RARELY ? USUALLY : EVEN);
    fork_else(builder, &fork, packed_element(builder, array, PUT(builder, DEPEND, index, is_packed)));
    return fork_end(builder, &fork, PUT_HELPER(builder, array_look_up_int, array, index));
}

// One that is there already is expected to have these tags.
static Ssa *add_by_int(Builder *builder, Ssa *array, Ssa *index, uint32_t usual_tags) {
    Join done = {0}, unusual = {0};
    if (!is_favoured(builder)) return PUT_HELPER(builder, array_place_int, array, index);
    Ssa *is_packed = is_packed_at(builder, array, index);
    join_add_if(builder, &unusual, PUT(builder, NOT, is_packed), RARELY);
    Ssa *element = packed_element(builder, array, PUT(builder, DEPEND, index, is_packed));
    Ssa *held = element_place(builder, element, usual_tags).held, *is_usual = has_tags(builder, held, usual_tags);
    join_add_if(builder, &unusual, PUT(builder, NOT, is_usual), RARELY);
    cursor_refine(&builder->at, held, facts_of_tags(usual_tags), is_usual);
    join_add(builder, &done, element);
    join_enter(builder, &unusual, WITHIN_OPERATION);
    join_add(builder, &done, PUT_HELPER(builder, array_place_int, array, index));
    return join_enter(builder, &done, WITHIN_OPERATION);
}

static Ssa *by_string(Builder *builder, Ssa *array, Ssa *key, bool adds) {
    if (!ssa_literal(key) || !key_string(ssa_literal(key)).string)
        return adds ? PUT_HELPER(builder, array_place_string, array, key)
                    : PUT_HELPER(builder, array_look_up_string, array, key);
    Ssa model = {.opcode = SSA_FIND_NAME, .kind = adds};
    if (adds) model.traits = ALLOCATES_ONLY, model.writes = MEMORY_ELEMENTS;
    return cursor_put(&builder->at, model, SSA_LIST(array, key));
}

// It is added if it is missing, given the tags that it is likely to have otherwise.
static Ssa *element_address(Builder *builder, Ssa *array, Ssa *key, Odds of_missing, uint32_t usual_tags) {
    Ssa *is_int = has_tags(builder, key, TYPE_INT), *is_string = PUT(builder, NOT, is_int);
    Fork fork = fork_if(builder, is_int, EVEN);
    Ssa *index = cursor_refine(&builder->at, key, facts_of_tags(TYPE_INT), is_int);
    fork_else(builder, &fork,
              usual_tags ? add_by_int(builder, array, index, usual_tags)
                         : find_by_int(builder, array, index, of_missing));
    return fork_end(
        builder, &fork,
        by_string(builder, array, cursor_refine(&builder->at, key, facts_of_tags(TYPE_STRING), is_string), usual_tags));
}

Place find_element(Builder *builder, Ssa *array, Ssa *key, Odds of_missing) {
    return element_place(builder, element_address(builder, array, key, of_missing, 0), builder->now.advice->held);
}

// As floor() gives. One with a fraction is deprecated.
static Ssa *whole_number(Builder *builder, Ssa *number) {
    Ssa *whole = cast_to_int(builder, number);
    guard_or_slow_path(builder,
                       PUT(builder, FLOAT_EQUAL, PUT(builder, TO_FLOAT, whole), PUT(builder, TO_FLOAT, number)));
    return whole;
}

static Ssa *plain_key(Builder *builder) {
    Ssa *key = operand_value(builder, 1);
    if (expected_tags(key) == TYPE_FLOAT && assume(builder, &key, TYPE_FLOAT)) return whole_number(builder, key);
    bool is_unknown = tags_within(TYPE_MIXED, expected_tags(key));
    return (is_unknown ? assume : narrow)(builder, &key, TYPE_INT | TYPE_STRING) ? key : NULL;
}

// Objects.

// The class that the first operand is expected to be an instance of, if it is expected to be an object at all.
static const Class *expected_class(const Builder *builder) {
    const Class *class = builder->now.advice->class;
    return class && class_is_linked(class) && builder->now.op->operands[1].kind ? class : NULL;
}

Ssa *wrapped_list(Builder *builder, Ssa *object, const Class *class) {
    object = guard_class(builder, object, class, RELATION_EXACT, guard_or_slow_path);
    return retag(builder, load_pointer(builder, object, -(int64_t)class->handlers->native_size, MEMORY_DESCRIPTION),
                 TAG_ARRAY);
}

// As of an SplFixedArray. Whatever is unusual, such as an index that is out of range, is left to the runtime.
static bool find_wrapped_element(Builder *builder, bool is_for_writing, Place *element) {
    Ssa *key = operand_value(builder, 1), *object = object_operand(builder, true);
    if (!object || !narrow(builder, &key, TYPE_INT)) return false;
    Ssa *list = wrapped_list(builder, object, expected_class(builder)), *is_packed = is_packed_at(builder, list, key);
    if (is_for_writing) guard_or_slow_path(builder, is_unshared(builder, &(Place){NO_INDEX, .held = list}));
    guard_or_slow_path(builder, is_packed);
    *element = place_at(builder, packed_element(builder, list, PUT(builder, DEPEND, key, is_packed)), 0, MEMORY_ELEMENT,
                        facts_of_tags(TYPE_MIXED), builder->now.advice->held & TYPE_MIXED);
    return true;
}

static bool call_array_access(Builder *builder, const char *name, Ssa *value) {
    const Class *class = expected_class(builder);
    if (!class->magic.offset_get || class->handlers != &ordinary_handlers) return false;
    Ssa *key = operand_value(builder, 1), *object = object_operand(builder, true);
    return object && call_implied_method(builder, object, name, (Ssa *[]){key, value}, value ? 2 : 1);
}

static bool read_from_object(Builder *builder) {
    Place place;
    if (!class_wraps_list(expected_class(builder))) return call_array_access(builder, "offsetGet", NULL);
    return find_wrapped_element(builder, false, &place) &&
           set_borrowed_result(builder, place_read(builder, place, false));
}

static bool assign_in_object(Builder *builder, Ssa *value) {
    Place place;
    if (class_wraps_list(expected_class(builder)))
        return find_wrapped_element(builder, true, &place) && place_assign(builder, &place, 2, value);
    return !builder->now.op->result.kind && call_array_access(builder, "offsetSet", value);
}

// Reading.

static bool expects_string(const Ssa *container) {
    return (expected_tags(container) & (TYPE_STRING | TYPE_ARRAY)) == TYPE_STRING;
}

// To a quiet look, a scalar is as good as an empty array. A global variable is null until its first element is set.
static Ssa *array_to_read(Builder *builder, Ssa *container, bool is_quiet) {
    Operand source = builder->now.op->operands[0];
    bool may_be_global = source.kind == OPERAND_VARIABLE && builder->may_be_reference[source.index];
    uint32_t expected = expected_tags(container),
             tags = TYPE_ARRAY | (is_quiet && (expected != TYPE_ARRAY || may_be_global) ? TAGS_UNCOUNTED_VARIABLE : 0);
    if (!(expected & TYPE_ARRAY)) return NULL;
    container =
        guard_tags(builder, container, tags, expected & (TYPE_STRING | TYPE_OBJECT) ? guard_or_slow_path : guard);
    if (ssa_is(container, TYPE_ARRAY)) return container;
    Ssa *array = PUT(builder, SELECT, has_tags(builder, container, TYPE_ARRAY), offset_address(builder, container, 0),
                     address(builder, ADDRESS_SYMBOL, "empty_array"));
    return retag(builder, array, TAG_ARRAY);
}

// An array that has been written to since it was made is some other value.
static Ssa *known_element(Builder *builder, const Ssa *array, const Ssa *key) {
    array = ssa_root(array);
    if (key->opcode != SSA_CONSTANT || (array->opcode != SSA_NEW_ARRAY && array->opcode != SSA_CONSTANT)) return NULL;
    Key wanted = key->constant.tag == TAG_INT ? key_int(key->constant.integer) : key_string(key->constant.string);
    const Array *shape = array->constant.tag == TAG_ARRAY ? array->constant.array : NULL;
    const Value *found = shape ? array_find(shape, wanted) : NULL;
    if (array->opcode == SSA_CONSTANT) return found ? constant(builder, *found) : NULL;
    size_t position = found                    ? array_position_of(shape, found)
                      : shape || wanted.string ? SIZE_MAX
                                               : (size_t)wanted.index;
    return position < array->operands.count && ssa_is(ssa_operand(array, position), TYPE_MIXED)
               ? ssa_operand(array, position)
               : NULL;
}

bool translate_read_element(Builder *builder) {
    bool is_quiet = (builder->now.op->detail & DETAIL_KIND) == FETCH_QUIET;
    if (expected_class(builder)) return builder->now.op->detail == FETCH_READ && read_from_object(builder);
    Ssa *container = (is_quiet ? operand_or_undefined : operand_value)(builder, 0);
    if (expects_string(container)) return read_byte(builder, container, is_quiet);
    Ssa *array = array_to_read(builder, container, is_quiet), *key = array ? plain_key(builder) : NULL;
    if (!key) return false;
    Ssa *known = known_element(builder, array, key);
    return set_borrowed_result(
        builder,
        known ? known : place_read(builder, find_element(builder, array, key, is_quiet ? EVEN : RARELY), is_quiet));
}

bool translate_has_element(Builder *builder) {
    Ssa *container = operand_or_undefined(builder, 0);
    if (expects_string(container)) return has_byte(builder, container);
    Ssa *array = array_to_read(builder, container, true), *key = array ? plain_key(builder) : NULL;
    return key && place_answer_presence(builder, find_element(builder, array, key, EVEN));
}

// Writing. Unsharing an array, or making one, does no harm if the operation is then done over.

static bool find_container(Builder *builder, Place *place, bool may_create) {
    if (!place_of_first_operand(builder, place)) return false;
    uint32_t expected = expected_tags(place->held), tags = TYPE_ARRAY;
    // A typed property that holds the reference may not allow an array.
    if (may_create && !place->holder) tags |= TYPE_NULL | TAGS_UNDEFINED;
    if (!ssa_may_be(place->held, tags) || (!(expected & TYPE_ARRAY) && (expected & (TYPE_STRING | TYPE_OBJECT))))
        return false;
    bool has_others = (expected & (TYPE_STRING | TYPE_OBJECT)) || (place->holder && may_create);
    place->held = guard_tags(builder, place->held, tags, has_others ? guard_or_slow_path : guard);
    return true;
}

Ssa *is_unshared(Builder *builder, const Place *place) {
    return cursor_put(&builder->at, (Ssa){.opcode = SSA_IS_UNSHARED, .kind = place->variable == NO_INDEX},
                      SSA_LIST(place->held));
}

Ssa *unshared_array(Builder *builder, Place place, bool is_for_name) {
    Join done = {0}, copying = {0};
    bool is_variable = place.variable != NO_INDEX;
    Place usual = place;
    Ssa *is_array = has_tags(builder, place.held, TYPE_ARRAY);
    join_add_if(builder, &copying, PUT(builder, NOT, is_array), RARELY);
    usual.held = refine_tags(builder, place.held, TYPE_ARRAY, is_array);
    Ssa *may_write = usual.held->opcode == SSA_CONSTANT ? boolean(builder, false) : is_unshared(builder, &usual);
    join_add_if(builder, &copying, PUT(builder, NOT, may_write), RARELY);
    join_add(builder, &done, is_variable ? NULL : usual.held);
    join_enter(builder, &copying, WITHIN_OPERATION);
    if (is_variable) transfer(builder, place.held);
    Ssa *copy = cursor_helper(&builder->at, is_for_name ? HELPER_array_for_name : HELPER_array_for_place,
                              SSA_LIST(PUT(builder, TAG_OF, place.held), offset_address(builder, place.held, 0)));
    if (is_variable) copy->traits |= IS_OWNED;
    place_overwrite(builder, &place, copy);
    join_add(builder, &done, is_variable ? NULL : copy);
    Ssa *array = join_enter(builder, &done, WITHIN_OPERATION);
    return is_variable ? builder->slots[place.variable] : array;
}

static void store_size(Builder *builder, Ssa *array, size_t offset, Ssa *size) {
    store_raw(builder, array, (int64_t)offset, sizeof(uint32_t), MEMORY_ARRAY, size);
}

Ssa *add_next(Builder *builder, Ssa *array) {
    Join done = {0}, unusual = {0};
    if (is_favoured(builder)) {
        Ssa *used = array_size(builder, array, offsetof(Array, used)), *one = integer(builder, 1);
        Ssa *skips = PUT(builder, LESS, used, load_unsigned(builder, array, FIELD_OF(Array, next_index), MEMORY_ARRAY));
        join_add_if(builder, &unusual, array_is_hashed_value(builder, array), RARELY);
        join_add_if(builder, &unusual, PUT(builder, EQUAL, used, array_size(builder, array, offsetof(Array, capacity))),
                    RARELY);
        join_add_if(builder, &unusual, skips, RARELY);
        store_size(builder, array, offsetof(Array, used), PUT(builder, ADD, used, one));
        store_size(builder, array, offsetof(Array, packed_used), PUT(builder, ADD, used, one));
        store_size(builder, array, offsetof(Array, count),
                   PUT(builder, ADD, array_size(builder, array, offsetof(Array, count)), one));
        join_add(builder, &done, packed_element(builder, array, used));
        join_enter(builder, &unusual, WITHIN_OPERATION);
    }
    join_add(builder, &done, guard_not_null(builder, PUT_HELPER(builder, array_place_next, array), guard_exactly));
    return join_enter(builder, &done, WITHIN_OPERATION);
}

// False to leave the operation to the runtime. It may add the element, given the tags that it is likely to have.
static bool element_to_write(Builder *builder, uint32_t usual_tags, Place *element) {
    Place container;
    Ssa *key = NULL;
    if (builder->now.advice->operands[0] == TYPE_OBJECT) return false;  // whose keys may be anything
    if (builder->now.op->operands[1].kind ? !(key = plain_key(builder)) : !usual_tags) return false;
    if (!find_container(builder, &container, usual_tags)) return false;
    Ssa *array = unshared_array(builder, container, key && ssa_is(key, TYPE_STRING));
    if (key)
        *element =
            element_place(builder, element_address(builder, array, key, RARELY, usual_tags), builder->now.advice->held);
    else
        *element =
            (Place){NO_INDEX, add_next(builder, array), 0, MEMORY_ELEMENT, .held = constant(builder, VALUE_UNDEFINED)};
    return true;
}

bool translate_place_element(Builder *builder) {
    Fetch fetch = builder->now.op->detail & DETAIL_KIND;
    Place place;
    if (fetch == FETCH_UNSET ||
        !element_to_write(builder, fetch == FETCH_WRITE ? TAGS_ALL & ~TAGS_UNDEFINED : 0, &place))
        return false;
    if (!builder->now.op->operands[1].kind) place_overwrite(builder, &place, constant(builder, VALUE_NULL));
    if (fetch != FETCH_WRITE) guard_tags(builder, place.held, TAGS_ALL & ~TAGS_UNDEFINED, guard);
    return place_give(builder, place);
}

bool translate_assign_element(Builder *builder) {
    const Advice *advice = builder->now.advice;
    Ssa *value = taken_operand(builder, 2);
    Place place;
    if (advice->operands[0] == TYPE_STRING) return assign_byte(builder, value);
    if (expected_class(builder)) return assign_in_object(builder, value);
    // A number that is written over another of its type leaves the tag alone.
    uint32_t tags = ssa_tags(value) | (advice->held & TYPE_MIXED);
    if (!element_to_write(builder, tags == TYPE_INT || tags == TYPE_FLOAT ? tags : TAGS_ALL & ~TAGS_UNDEFINED, &place))
        return false;
    if (place.held->block) place.held->expected |= TYPE_NULL;
    if (!(advice->held & TAGS_COUNTED)) place.held = guard_tags(builder, place.held, TAGS_UNCOUNTED_VARIABLE, guard);
    place_open(builder, &place);
    return place_assign(builder, &place, 2, value);
}

bool translate_update_element(Builder *builder) {
    Place place;
    if (!element_to_write(builder, 0, &place)) return false;
    place_open(builder, &place);
    return place_update(builder, &place, 2, TYPE_MIXED);
}

bool translate_array(Builder *builder) {
    Operand range = builder->now.op->operands[0];
    Ssa **values = &builder->slots[range.index];
    for (uint32_t i = 0; i < range.count; i++) transfer(builder, values[i]);
    Ssa *array = cursor_put(&builder->at, (Ssa){.opcode = SSA_NEW_ARRAY, .constant = constant_operand(builder, 1)},
                            values, range.count);
    consume(builder, 0);
    return set_result(builder, array);
}
