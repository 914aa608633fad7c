// codegen/fast/elements.c: arrays and their elements. An element of a packed array is found inline.
#include "codegen/fast/state.h"

static bool is_name(const Datum *key) { return key->facts.literal && key_string(key->facts.literal).string; }

static Ir packed_element(Fast *fast, Ir array, Ir index) {
    Module *module = fast->module;
    return element_at(module, ir_load(module, module->pointer, array, offsetof(Array, values), ALIAS_ARRAY), index,
                      sizeof(Value));
}

static Ir is_past_packed(Fast *fast, Ir array, Ir index) {
    return COMPARE(fast->module, UGE, index, array_field(fast, array, offsetof(Array, packed_used)));
}

static bool hope_is_packed(Fast *fast, Ir array, const Datum *key) {
    return hope_index_is_below(fast, key, array_field(fast, array, offsetof(Array, packed_used)));
}

static bool must_exist(const Op *op) {
    return op->code != OP_HAS_ELEMENT && op->code != OP_CALL &&
           !(op->code == OP_READ_ELEMENT && op->detail == FETCH_QUIET);
}

static Ir find_by_int(Fast *fast, Ir array, const Datum *key) {
    Ir index = bits_of(fast, key);
    if (must_exist(fast->now.op) && hope_is_packed(fast, array, key)) return packed_element(fast, array, index);
    Detour detour = detour_rarely_if(fast, is_past_packed(fast, array, index), packed_element(fast, array, index));
    return detour_end(fast, detour, CALL_READER(fast, pointer, array_look_up_int, array, index));
}

// A literal key is first looked for where it was last time. A packed array has no buckets, and a removed one no hash.
static Ir by_name(Fast *fast, Ir array, const Datum *key, bool adds) {
    Module *module = fast->module;
    Ir memo = private_variable(module, module->i32), name = pointer_of(fast, key);
    Ir position = BUILD(module, ZExt, ir_load(module, module->i32, memo, 0, ALIAS_SITE), module->i64);
    Ir buckets = BUILD(module, Sub, array_field(fast, array, offsetof(Array, used)),
                       array_field(fast, array, offsetof(Array, packed_used)));
    Block search = block_new(module);
    leave_rarely_if(module, COMPARE(module, UGE, position, buckets), search);
    Ir bucket = element_at(module, ir_load(module, module->pointer, array, offsetof(Array, buckets), ALIAS_ARRAY),
                           position, sizeof(Bucket));
    Ir is_other =
        COMPARE(module, NE, ir_load(module, module->pointer, bucket, offsetof(Bucket, string), ALIAS_KEY), name);
    Ir hash = ir_load(module, module->i32, bucket, offsetof(Bucket, hash), ALIAS_KEY);
    leave_rarely_if(module, BUILD(module, Or, is_other, COMPARE(module, ULT, hash, int32(module, STRING_HASH_BIT))),
                    search);
    Detour detour = {bucket, block_current(module), block_new(module)};
    ir_jump(module, detour.after);
    block_enter(module, search);
    return detour_end(fast, detour,
                      adds ? CALL_RUNTIME(module, pointer, array_place_noting, array, name, memo)
                           : CALL_READER(fast, pointer, array_look_up_noting, array, name, memo));
}

static Ir find_by_string(Fast *fast, Ir array, const Datum *key) {
    return is_name(key) ? by_name(fast, array, key, false)
                        : CALL_READER(fast, pointer, array_look_up_string, array, pointer_of(fast, key));
}

static Ir add_by_int(Fast *fast, Ir array, const Datum *key) {
    Module *module = fast->module;
    Ir index = bits_of(fast, key), element = packed_element(fast, array, index);
    if (hope_is_packed(fast, array, key)) {
        guard_hope(
            fast, BUILD(module, IsNotNull, ir_load(module, module->i32, element, offsetof(Value, tag), ALIAS_OUTLINE)));
        return element;
    }
    Detour within =
        detour_if(fast, BUILD(module, Not, is_past_packed(fast, array, index)), int32(module, TAG_UNDEFINED));
    Ir tag = detour_end(fast, within, ir_load(module, module->i32, element, offsetof(Value, tag), ALIAS_ELEMENT));
    Detour missing = detour_rarely_if(fast, BUILD(module, IsNull, tag), element);
    return detour_end(fast, missing, CALL_RUNTIME(module, pointer, array_place_int, array, index));
}

static Ir add_by_string(Fast *fast, Ir array, const Datum *key) {
    return is_name(key) ? by_name(fast, array, key, true)
                        : CALL_RUNTIME(fast->module, pointer, array_place_string, array, pointer_of(fast, key));
}

typedef Ir Finder(Fast *fast, Ir array, const Datum *key);

static Ir by_either(Fast *fast, Ir array, const Datum *key, Finder *by_int, Finder *by_string) {
    if (is_single(key->tags)) return (key->tags == TYPE_INT ? by_int : by_string)(fast, array, key);
    Module *module = fast->module;
    Block if_int = block_new(module), if_string = block_new(module);
    ir_branch(module, has_tags(fast, key, TYPE_INT), if_int, if_string);
    block_enter(module, if_int);
    Detour detour = {by_int(fast, array, key), block_current(module), block_new(module)};
    detour.from = block_current(module);
    ir_jump(module, detour.after);
    block_enter(module, if_string);
    return detour_end(fast, detour, by_string(fast, array, key));
}

// It is undefined if there is none.
Place find_element(Fast *fast, Ir array, const Datum *key) {
    Ir element = by_either(fast, array, key, find_by_int, find_by_string);
    return place_at(fast, element, ALIAS_ELEMENT, TAGS_VARIABLE, fast->now.advice->held);
}

static Datum *plain_key(Fast *fast) {
    Datum *key = operand_datum(fast, 1);
    bool is_unknown = tags_within(TYPE_MIXED, expected_tags(key));
    return (is_unknown ? datum_insist : datum_narrow)(fast, key, TYPE_INT | TYPE_STRING) ? key : NULL;
}

// Once an element is known to hold an array, writing numbers cannot change which. So a loop finds its rows only once.
static Ir row_at(Fast *fast, Ir element) {
    return ir_load(fast->module, fast->module->pointer, element, 0, ALIAS_OUTLINE);
}

// Objects that wrap a list, as SplFixedArray does.

static bool expects_wrapped_list(const Fast *fast) {
    const Class *class = fast->now.advice->class;
    return class && class_is_linked(class) && class->handlers->wraps_list && fast->now.op->operands[1].kind;
}

// Whatever is unusual, such as an index that is out of range, is left to the runtime.
static bool find_wrapped_element(Fast *fast, bool is_for_writing, Place *element) {
    Module *module = fast->module;
    const Class *class = fast->now.advice->class;
    Datum *key = operand_datum(fast, 1), *object = object_operand(fast, true);
    if (!object || !datum_narrow(fast, key, TYPE_INT)) return false;
    guard_prefer(fast, has_kinship(fast, object, class, KIN_EXACT));
    Ir list = ir_load(module, module->pointer, pointer_of(fast, object), -class->handlers->native_size, ALIAS_ARRAY);
    Ir is_usual = BUILD(module, Not, is_past_packed(fast, list, bits_of(fast, key)));
    if (is_for_writing) {
        own_loans(fast, LENDER_HEAP);
        Ir is_unshared = COMPARE(module, EQ, ir_load(module, module->i32, list, 0, ALIAS_COUNT), int32(module, 1));
        is_usual = BUILD(module, And, is_usual, is_unshared);
    }
    guard_prefer(fast, is_usual);
    *element = place_at(fast, packed_element(fast, list, bits_of(fast, key)), ALIAS_ELEMENT, TYPE_MIXED,
                        fast->now.advice->held & TYPE_MIXED);
    return true;
}

// Reading.

static bool expects_string(const Datum *container) {
    return (expected_tags(container) & (TYPE_STRING | TYPE_ARRAY)) == TYPE_STRING;
}

// NULL unless the key is an int. One that is negative counts from the end.
static Ir offset_in_string(Fast *fast, Datum *string) {
    Module *module = fast->module;
    Datum *key = operand_datum(fast, 1);
    if (!datum_narrow(fast, string, TYPE_STRING) || !datum_narrow(fast, key, TYPE_INT)) return NULL;
    Ir offset = bits_of(fast, key);
    bool is_from_end = LLVMIsAConstantInt(offset) && LLVMConstIntGetSExtValue(offset) < 0;
    return is_from_end ? BUILD(module, Add, offset, string_length_of(fast, string)) : offset;
}

static bool read_byte(Fast *fast, Datum *string, bool is_quiet) {
    Module *module = fast->module;
    Ir offset = fast->now.op->detail & FETCH_FOR_LIST ? NULL : offset_in_string(fast, string);
    if (!offset) return false;
    (is_quiet ? guard_prefer : guard_require)(fast, COMPARE(module, ULT, offset, string_length_of(fast, string)));
    Ir byte = ir_load(module, module->i8, element_at(module, pointer_of(fast, string), offset, 1),
                      offsetof(String, bytes), ALIAS_STRING);
    set_result(fast, datum_of_byte(fast, BUILD(module, ZExt, byte, module->i64)));
    return true;
}

// To a quiet look, a scalar is as good as an empty array.
static Ir array_to_read(Fast *fast, Datum *container, bool is_quiet) {
    Module *module = fast->module;
    uint32_t expected = expected_tags(container), scalars = is_quiet ? TAGS_UNCOUNTED_VARIABLE : 0;
    if (!(expected & TYPE_ARRAY)) return NULL;
    (expected & (TYPE_STRING | TYPE_OBJECT) ? guard_prefer
                                            : guard_require)(fast, has_tags(fast, container, TYPE_ARRAY | scalars));
    container->tags &= TYPE_ARRAY | scalars;
    return BUILD(module, Select, has_tags(fast, container, TYPE_ARRAY), pointer_of(fast, container),
                 module_global(module, "empty_array"));
}

bool emit_read_element(Fast *fast) {
    bool is_quiet = (fast->now.op->detail & DETAIL_KIND) == FETCH_QUIET;
    Place wrapped;
    if (expects_wrapped_list(fast) && fast->now.op->detail == FETCH_READ) {
        if (!find_wrapped_element(fast, false, &wrapped)) return false;
        set_result(fast, place_read(fast, wrapped, false));
        return true;
    }
    Datum *container = (is_quiet ? operand_or_undefined : operand_datum)(fast, 0), *key;
    if (expects_string(container)) return read_byte(fast, container, is_quiet);
    Ir array = array_to_read(fast, container, is_quiet);
    if (!array || !(key = plain_key(fast))) return false;
    Place place = find_element(fast, array, key);
    Datum value = place_read(fast, place, is_quiet);
    if (fast->setbacks && value.tags == TYPE_ARRAY && value.tag == place.held.tag)
        value.payload = row_at(fast, place.address);
    set_result(fast, value);
    return true;
}

bool answer_presence(Fast *fast, Place place) {
    bool is_for_truth = fast->now.op->detail == PRESENCE_TRUTHY;
    Datum value = is_for_truth ? place_read(fast, place, true) : datum_dereference(fast, place.held);
    Ir is_present =
        is_for_truth ? truth_of(fast, &value) : has_tags(fast, &value, ~(uint32_t)(TAGS_UNDEFINED | TYPE_NULL));
    set_result(fast, datum_of_truth(fast, is_present));
    return true;
}

static bool has_byte(Fast *fast, Datum *string) {
    Module *module = fast->module;
    Ir offset = fast->now.op->detail == PRESENCE_NOT_NULL ? offset_in_string(fast, string) : NULL;
    if (!offset) return false;
    if (offset == bits_of(fast, operand_datum(fast, 1)))
        guard_require(fast, COMPARE(module, SGE, offset, int64(module, 0)));
    set_result(fast, datum_of_truth(fast, COMPARE(module, ULT, offset, string_length_of(fast, string))));
    return true;
}

bool emit_has_element(Fast *fast) {
    Datum *container = operand_or_undefined(fast, 0), *key;
    if (expects_string(container)) return has_byte(fast, container);
    Ir array = array_to_read(fast, container, true);
    return array && (key = plain_key(fast)) && answer_presence(fast, find_element(fast, array, key));
}

// Writing. Unsharing an array, or making one, does no harm if the operation is then done over.

static bool find_container(Fast *fast, Place *place, bool may_create) {
    if (!place_of_operand(fast, 0, place)) return false;
    own_loans(fast, LENDER_HEAP);
    Module *module = fast->module;
    Datum *held = place_content(place);
    uint32_t expected = expected_tags(held), tags = TYPE_ARRAY | (may_create ? TYPE_NULL | TAGS_UNDEFINED : 0);
    if (!(held->tags & tags) || (!(expected & TYPE_ARRAY) && (expected & (TYPE_STRING | TYPE_OBJECT)))) return false;
    Ir fits = has_tags(fast, held, tags);
    if (place->reference)
        fits = BUILD(module, Select, BUILD(module, IsNull, place->reference), fits, has_tags(fast, held, TYPE_ARRAY));
    (expected & (TYPE_STRING | TYPE_OBJECT) || place->reference ? guard_prefer : guard_require)(fast, fits);
    held->tags &= tags;
    return true;
}

static Ir unshare(Fast *fast, Place *place) {
    Module *module = fast->module;
    bool has_key = fast->now.op->operands[1].kind;
    if (has_key && place->alias == ALIAS_ELEMENT && guard_hope(fast, has_tags(fast, &place->held, TYPE_ARRAY)))
        place->held.tags = TYPE_ARRAY, place->held.payload = row_at(fast, place->address);
    Datum held = *place_content(place);
    Ir array = pointer_of(fast, &held);
    Detour is_array = detour_if(fast, has_tags(fast, &held, TYPE_ARRAY), int32(module, 0));
    Ir refs = detour_end(fast, is_array, ir_load(module, module->i32, array, 0, ALIAS_COUNT));
    if (has_key && guard_hope(fast, COMPARE(module, EQ, refs, int32(module, 1)))) {
        place_content(place)->tags = TYPE_ARRAY;
        return array;
    }
    Detour is_shared = detour_rarely_if(fast, COMPARE(module, NE, refs, int32(module, 1)), array);
    if (fast->state.is_framed) set_point(module, &fast->view, fast->now.point);
    Datum copy = datum_of(
        fast, TAG_ARRAY,
        CALL_WRITER(fast, pointer, array_for_place, BUILD(module, ZExt, tag_of(fast, &held), module->i64), array));
    if (!place->variable) datum_store(fast, &copy, place->address, place->alias, held.tags);
    bool is_stored = place->variable && fast->state.is_framed && held.is_stored;
    if (is_stored)
        datum_store(fast, &copy, slot_address(module, &fast->view, (uint32_t)(place->variable - fast->state.slots)),
                    ALIAS_FRAME, TAGS_ALL);
    copy.payload = detour_end(fast, is_shared, copy.payload);
    copy.is_stored = is_stored;
    if (is_stored)
        *place->variable = copy;
    else if (place->variable)
        variable_set(fast, place->variable, copy);
    return copy.payload;
}

static Ir is_hashed(Fast *fast, Ir array) {
    Module *module = fast->module;
    Ir flags = ir_load(module, module->i16, array, offsetof(Counted, flags), ALIAS_ARRAY);
    return BUILD(module, IsNotNull, BUILD(module, And, flags, LLVMConstInt(module->i16, ARRAY_HASHED, false)));
}

static void store_size(Fast *fast, Ir array, size_t offset, Ir size) {
    ir_store(fast->module, BUILD(fast->module, Trunc, size, fast->module->i32), array, offset, ALIAS_ARRAY);
}

// The caller fills in the element.
static Ir add_next(Fast *fast, Ir array) {
    Module *module = fast->module;
    Ir used = array_field(fast, array, offsetof(Array, used));
    Ir is_full = COMPARE(module, EQ, used, array_field(fast, array, offsetof(Array, capacity)));
    Ir skips =
        COMPARE(module, SGT, ir_load(module, module->i64, array, offsetof(Array, next_index), ALIAS_ARRAY), used);
    Block slowly = block_new(module);
    leave_rarely_if(module, BUILD(module, Or, is_hashed(fast, array), BUILD(module, Or, is_full, skips)), slowly);
    Ir grown = BUILD(module, Add, used, int64(module, 1));
    store_size(fast, array, offsetof(Array, used), grown);
    store_size(fast, array, offsetof(Array, packed_used), grown);
    store_size(fast, array, offsetof(Array, count),
               BUILD(module, Add, array_field(fast, array, offsetof(Array, count)), int64(module, 1)));
    Detour detour = {packed_element(fast, array, used), block_current(module), block_new(module)};
    ir_jump(module, detour.after);
    block_enter(module, slowly);
    if (fast->state.is_framed) set_point(module, &fast->view, fast->now.point);
    Ir element = CALL_RUNTIME(module, pointer, array_place_next, array);
    guard_require_exactly(fast, BUILD(module, IsNotNull, element));
    return detour_end(fast, detour, element);
}

// The element that is to be written, or NULL to leave the operation to the runtime.
static Ir element_to_write(Fast *fast, bool may_add) {
    Place container;
    Datum *key = NULL;
    if (fast->now.op->operands[1].kind ? !(key = plain_key(fast)) : !may_add) return NULL;
    if (!find_container(fast, &container, may_add)) return NULL;
    Ir array = unshare(fast, &container);
    if (!may_add) return find_element(fast, array, key).address;
    Ir element = key ? by_either(fast, array, key, add_by_int, add_by_string) : add_next(fast, array);
    note_change(fast);
    return element;
}

bool emit_place_element(Fast *fast) {
    Fetch fetch = fast->now.op->detail & DETAIL_KIND;
    Ir element = fetch == FETCH_UNSET ? NULL : element_to_write(fast, fetch == FETCH_WRITE);
    if (!element) return false;
    if (!fast->now.op->operands[1].kind)
        datum_store(fast, (Datum[]){datum_of(fast, TAG_NULL, NULL)}, element, ALIAS_ELEMENT, TAGS_ALL);
    if (fetch != FETCH_WRITE)
        guard_require(fast, has_tags(fast, (Datum[]){datum_load(fast, element, ALIAS_ELEMENT, TAGS_VARIABLE, 0)},
                                     ~(uint32_t)TAGS_UNDEFINED));
    Datum indirect = datum_of(fast, TAG_INDIRECT, element);
    indirect.facts.alias = ALIAS_ELEMENT;
    set_result(fast, indirect);
    return true;
}

static bool hope_tag_stays(Fast *fast, const Place *place, const Datum *value) {
    uint32_t tags = value->tags | (fast->now.advice->held & TYPE_MIXED);
    return (tags == TYPE_INT || tags == TYPE_FLOAT) && guard_hope(fast, has_tags(fast, &place->held, tags));
}

static bool assign_wrapped_element(Fast *fast, Datum *value) {
    Place place;
    if (!find_wrapped_element(fast, true, &place)) return false;
    place_assign(fast, &place, value);
    return true;
}

bool emit_assign_element(Fast *fast) {
    Datum *value = taken_operand(fast, 2);
    if (fast->now.advice->operands[0] == TYPE_STRING) return assign_byte(fast, value);
    if (expects_wrapped_list(fast)) return assign_wrapped_element(fast, value);
    Ir element = element_to_write(fast, true);
    if (!element) return false;
    Place place = place_at(fast, element, ALIAS_ELEMENT, TAGS_VARIABLE, fast->now.advice->held | TYPE_NULL);
    if (!fast->now.op->operands[1].kind) {
        place.held.tags = TAGS_UNDEFINED;
    } else if (hope_tag_stays(fast, &place, value)) {
        place.held.tags = value->tags;
    } else if (!(place.held.expected & TAGS_COUNTED)) {
        guard_require(fast, has_tags(fast, &place.held, TAGS_UNCOUNTED_VARIABLE));
        place.held.tags = TAGS_UNCOUNTED_VARIABLE;
    }
    place_open(fast, &place);
    place_assign(fast, &place, value);
    return true;
}

bool emit_update_element(Fast *fast) {
    Ir element = element_to_write(fast, false);
    if (!element) return false;
    Place place = place_at(fast, element, ALIAS_ELEMENT, TAGS_VARIABLE, fast->now.advice->held);
    place_open(fast, &place);
    return place_update(fast, &place, 2, TYPE_MIXED);
}

// Literals.

bool emit_array(Fast *fast) {
    Module *module = fast->module;
    Operand range = fast->now.op->operands[0];
    Value shape = constant_operand(fast, 1);
    Ir count = int64(module, range.count);
    if (fast->state.is_framed) set_point(module, &fast->view, fast->now.point);
    Ir array = shape.tag ? CALL_WRITER(fast, pointer, array_duplicate, address_of_counted(module, shape))
                         : CALL_WRITER(fast, pointer, array_new, count);
    Ir values = ir_load(module, module->pointer, array, offsetof(Array, values), ALIAS_ARRAY);
    size_t stride = shape.tag && array_is_hashed(shape.array) ? sizeof(Bucket) : sizeof(Value);
    for (uint32_t i = 0; i < range.count; i++) {
        Datum value = datum_take(fast, slot_at(fast, range.index + i));
        datum_own(fast, &value);
        datum_store(fast, &value, offset_by(module, values, i * stride), ALIAS_ELEMENT, TAGS_ALL);
    }
    const size_t sizes[] = {offsetof(Array, packed_used), offsetof(Array, count), offsetof(Array, used)};
    for (size_t i = 0; i < COUNT_OF(sizes) && !shape.tag && range.count; i++) store_size(fast, array, sizes[i], count);
    set_result(fast, datum_of(fast, TAG_ARRAY, array));
    return true;
}

// foreach over an array, whose position is one past the element that the body sees.

bool emit_iterate(Fast *fast) {
    Operand source = fast->now.op->operands[0];
    Datum *subject = source.kind == OPERAND_TEMPORARY && !fast->now.op->detail ? slot_at(fast, source.index) : NULL;
    if (subject && fast->now.advice->operands[0]) subject->expected = fast->now.advice->operands[0];
    if (!subject || !(expected_tags(subject) & TYPE_OBJECT ? datum_narrow : datum_insist)(fast, subject, TYPE_ARRAY))
        return false;
    set_result(fast, datum_take(fast, subject));
    *result_slot(fast, 1) = datum_of_constant(fast, value_int(0));
    return true;
}

typedef struct Iteration {
    Ir array, position;
} Iteration;

static bool find_iteration(Fast *fast, Iteration *iteration) {
    uint32_t slot = fast->now.op->operands[0].index;
    Datum *subject = slot_at(fast, slot), *position = slot_at(fast, slot + 1);
    uint32_t expected = fast->now.advice->operands[0];
    if (!(subject->tags & TYPE_ARRAY) || (expected && !(expected & TYPE_ARRAY))) return false;
    guard_prefer(fast, has_tags(fast, subject, TYPE_ARRAY));
    *iteration = (Iteration){pointer_of(fast, subject), bits_of(fast, position)};
    return true;
}

static Ir element_at_position(Fast *fast, Ir array, Ir position) {
    Module *module = fast->module;
    if (guard_hope(fast, BUILD(module, Not, is_hashed(fast, array)))) return packed_element(fast, array, position);
    Ir stride =
        BUILD(module, Select, is_hashed(fast, array), int64(module, sizeof(Bucket)), int64(module, sizeof(Value)));
    return element_at(module, ir_load(module, module->pointer, array, offsetof(Array, values), ALIAS_ARRAY),
                      BUILD(module, NUWMul, position, stride), 1);
}

bool emit_iterate_next(Fast *fast) {
    Module *module = fast->module;
    Iteration iteration;
    if (!find_iteration(fast, &iteration)) return false;
    Ir array = iteration.array, used = array_field(fast, array, offsetof(Array, used));
    Ir has_holes = COMPARE(module, NE, used, array_field(fast, array, offsetof(Array, count)));
    if (guard_hope(fast, BUILD(module, Not, BUILD(module, Or, has_holes, is_hashed(fast, array)))))
        has_holes = truth(module, false);
    Detour detour = detour_rarely_if(fast, has_holes, iteration.position);
    Ir position = detour_end(fast, detour, CALL_READER(fast, i64, array_seek_or_end, array, iteration.position));
    fast->state.slots[fast->now.op->operands[0].index + 1] =
        datum_of(fast, TAG_INT, BUILD(module, NUWAdd, position, int64(module, 1)));
    set_result(fast, datum_of_truth(fast, COMPARE(module, ULT, position, used)));
    return true;
}

bool emit_iterate_value(Fast *fast) {
    Module *module = fast->module;
    Iteration iteration;
    if (!find_iteration(fast, &iteration)) return false;
    Ir element = element_at_position(fast, iteration.array, BUILD(module, Sub, iteration.position, int64(module, 1)));
    Place place = place_at(fast, element, ALIAS_ELEMENT, TYPE_MIXED | TAGS_REFERENCE, fast->now.advice->held);
    set_result(fast, place_read(fast, place, false));
    return true;
}

bool emit_iterate_key(Fast *fast) {
    Module *module = fast->module;
    Iteration iteration;
    if (!find_iteration(fast, &iteration)) return false;
    Ir position = BUILD(module, Sub, iteration.position, int64(module, 1));
    if (guard_hope(fast, BUILD(module, Not, is_hashed(fast, iteration.array)))) {
        set_result(fast, datum_of(fast, TAG_INT, position));
        return true;
    }
    Detour detour = detour_if(fast, is_hashed(fast, iteration.array), position);
    Ir bucket = element_at_position(fast, iteration.array, position);
    Ir bits = ir_load(module, module->i64, bucket, offsetof(Bucket, index), ALIAS_KEY);
    Ir hash = ir_load(module, module->i32, bucket, offsetof(Bucket, hash), ALIAS_KEY);
    Ir tag = BUILD(module, Select, COMPARE(module, UGE, hash, int32(module, STRING_HASH_BIT)),
                   int32(module, TAG_STRING), int32(module, TAG_INT));
    Block hashed = block_current(module);
    Datum key = {TYPE_INT | TYPE_STRING, fast->now.advice->result, .payload = detour_end(fast, detour, bits),
                 .lender = LENDER_HEAP};
    key.tag = BUILD(module, Phi, module->i32);
    LLVMAddIncoming(key.tag, (Ir[]){int32(module, TAG_INT), tag}, (Block[]){detour.from, hashed}, 2);
    // A string that spells an integer becomes one as a key.
    if (key.expected == TYPE_INT) datum_insist(fast, &key, TYPE_INT);
    set_result(fast, key);
    return true;
}
