// codegen/fast/dense.c: variables that may hold a dense list (rt/core/values/dense.h).
//
// Whether one does is tested at each access. Where it does not, or the access does not suit it, the list is inflated
// and the operation is built again in the ordinary way. Nothing makes it dense again.
#include "rt/core/values/dense.h"
#include "codegen/fast/state.h"

static uint32_t dense_tags_of(const Fast *fast, Operand source) {
    return source.kind == OPERAND_VARIABLE ? fast->plan->dense_tags[source.index] : 0;
}

// An empty array passes too, but has no element to mistake.
static Ir is_dense(Fast *fast, Ir array) {
    return BUILD(fast->module, IsNull, array_field(fast, array, offsetof(Array, used)));
}

// Inflating.

static void inflate(Fast *fast, uint32_t slot, uint32_t tags) {
    Module *module = fast->module;
    if (!tags || !(fast->state.slots[slot].tags & TYPE_ARRAY)) return;
    const Datum *list = slot_at(fast, slot);
    Ir array = pointer_of(fast, list);
    Block other = begin_if(module, has_tags(fast, list, TYPE_ARRAY));
    Block ordinary = begin_rarely_if(module, is_dense(fast, array));
    CALL_RUNTIME(module, nothing, dense_inflate, int64(module, tags), array);
    end_if(module, ordinary);
    end_if(module, other);
}

void inflate_operands(Fast *fast) {
    const Op *op = fast->now.op;
    bool is_overwritten = op_overwrites(op);
    for (size_t i = is_overwritten; i < OPERAND_LIMIT; i++)
        if (dense_tags_of(fast, op->operands[i]))
            inflate(fast, op->operands[i].index, dense_tags_of(fast, op->operands[i]));
}

// A new list is in a temporary until the assignment that follows.
static uint32_t tags_of_new_list(const Fast *fast, uint32_t point) {
    uint32_t variable = point ? variable_filled_by(fast->routine, point - 1) : NO_INDEX;
    return variable == NO_INDEX ? 0 : fast->plan->dense_tags[variable];
}

void inflate_live_lists(Fast *fast) {
    const Current *now = &fast->now;
    for (uint32_t slot = 0; slot < fast->code->variable_count; slot++)
        if (fast->plan->dense_tags[slot] && is_live_at_exit(fast, slot))
            inflate(fast, slot, fast->plan->dense_tags[slot]);
    uint32_t tags = tags_of_new_list(fast, now->exit_point);
    if (tags) inflate(fast, fast->routine->ops.items[now->exit_point].operands[1].index, tags);
}

// Filling.

static Ir stored_form(Fast *fast, const Datum *element, uint32_t tags) {
    return tags == TYPE_BOOL ? BUILD(fast->module, ZExt, tag_of(fast, element), fast->module->i64)
                             : bits_of(fast, element);
}

bool fill_densely(Fast *fast, Datum *arguments, uint32_t count) {
    Module *module = fast->module;
    uint32_t tags = tags_of_new_list(fast, fast->now.point + 1);
    if (!tags || count != 3 || module->options->has_debug_info || !datum_narrow(fast, &arguments[0], TYPE_INT) ||
        !datum_narrow(fast, &arguments[1], TYPE_INT) || !datum_narrow(fast, &arguments[2], tags))
        return false;
    guard_prefer(fast, BUILD(module, IsNull, bits_of(fast, &arguments[0])));
    if (fast->state.is_framed) set_point(module, &fast->view, fast->now.point);
    Ir list = CALL_WRITER(fast, pointer, dense_fill, int64(module, tags), bits_of(fast, &arguments[1]),
                          stored_form(fast, &arguments[2], tags));
    join_add_rarely_if(fast, &fast->now.slow, BUILD(module, IsNull, list));
    set_result(fast, datum_of(fast, TAG_ARRAY, list));
    return true;
}

// Elements.

void dense_store(Fast *fast, const Place *place, const Datum *element) {
    Module *module = fast->module;
    Ir stored = place->dense_tags == TYPE_BOOL ? BUILD(module, Trunc, tag_of(fast, element), module->i8)
                                               : payload_as(fast, element, payload_type(module, place->dense_tags));
    note_change(fast);
    ir_store(module, stored, place->address, 0, ALIAS_ELEMENT);
}

static Datum dense_load(Fast *fast, Ir address, uint32_t tags) {
    Module *module = fast->module;
    if (tags == TYPE_BOOL)
        return (Datum){tags, tags,
                       .tag = BUILD(module, ZExt, ir_load(module, module->i8, address, 0, ALIAS_ELEMENT), module->i32)};
    Datum element = datum_of(fast, tags == TYPE_INT ? TAG_INT : TAG_FLOAT,
                             ir_load(module, payload_type(module, tags), address, 0, ALIAS_ELEMENT));
    element.expected = tags;
    return element;
}

static void decline_unless(Fast *fast, Ir condition) {
    if (!guard_hope(fast, condition))
        join_add_rarely_if(fast, &fast->now.declined, BUILD(fast->module, Not, condition));
}

static bool find_dense_element(Fast *fast, uint32_t tags, Place *place) {
    Module *module = fast->module;
    Datum *key = operand_datum(fast, 1), *list = slot_at(fast, fast->now.op->operands[0].index);
    if (!(list->tags & TYPE_ARRAY) || !datum_narrow(fast, key, TYPE_INT)) return false;
    if (list->tags != TYPE_ARRAY) decline_unless(fast, has_tags(fast, list, TYPE_ARRAY));
    list->tags = TYPE_ARRAY;
    Ir array = pointer_of(fast, list), index = bits_of(fast, key);
    Ir count = array_field(fast, array, offsetof(Array, count));
    decline_unless(fast, is_dense(fast, array));
    if (!hope_index_is_below(fast, key, count)) decline_unless(fast, COMPARE(module, ULT, index, count));
    Ir elements = ir_load(module, module->pointer, array, offsetof(Array, values), ALIAS_ARRAY);
    Ir address = element_at(module, elements, index, dense_element_size(tags));
    *place = (Place){.address = address, .held = dense_load(fast, address, tags), .dense_tags = tags};
    return true;
}

bool emit_densely(Fast *fast) {
    const Op *op = fast->now.op;
    uint32_t tags = dense_tags_of(fast, op->operands[0]);
    if (!tags) return false;
    // A new list must not get away through a reference.
    if (op->code == OP_ASSIGN) {
        Datum *variable = slot_at(fast, op->operands[0].index);
        guard_require_exactly(fast, has_tags(fast, variable, ~(uint32_t)TAGS_REFERENCE));
        if (variable->tags != TAGS_REFERENCE) variable->tags &= ~(uint32_t)TAGS_REFERENCE;
    }
    if (!op_indexes_list(op)) return false;
    Datum *value = op->code == OP_ASSIGN_ELEMENT ? taken_operand(fast, 2) : NULL;
    Place place;
    if ((value && !datum_narrow(fast, value, tags)) || !find_dense_element(fast, tags, &place)) return false;
    if (op->code == OP_HAS_ELEMENT) return answer_presence(fast, place);
    if (op->code == OP_UPDATE_ELEMENT) return place_update(fast, &place, 2, tags);
    if (value)
        place_assign(fast, &place, value);
    else
        set_result(fast, place.held);
    return true;
}
