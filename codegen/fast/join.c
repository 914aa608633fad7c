// codegen/fast/join.c: merges the states of paths that meet, with a phi for each register in which they differ.
#include "codegen/fast/state.h"

// Building goes on, into a block that nothing reaches.
void state_die(Fast *fast) {
    fast->state.is_dead = true;
    block_enter(fast->module, block_new(fast->module));
}

void join_add(Fast *fast, Join *join) {
    if (fast->state.is_dead) return;
    VECTOR_PUSH(join, (Edge){state_copy(fast), block_current(fast->module)});
    state_die(fast);
}

static void add_if(Fast *fast, Join *join, Ir condition, void (*leave)(Module *module, Ir condition, Block target)) {
    if (condition == truth(fast->module, true)) join_add(fast, join);
    if (condition == truth(fast->module, false) || fast->state.is_dead) return;
    VECTOR_PUSH(join, (Edge){state_copy(fast), block_new(fast->module)});
    leave(fast->module, condition, VECTOR_LAST(join).block);
}

void join_add_if(Fast *fast, Join *join, Ir condition) { add_if(fast, join, condition, leave_if); }
void join_add_rarely_if(Fast *fast, Join *join, Ir condition) { add_if(fast, join, condition, leave_rarely_if); }

static void edge_enter(Fast *fast, const Edge *edge) {
    state_restore(fast, &edge->state);
    LLVMPositionBuilderAtEnd(fast->module->builder, edge->block);
}

static void edge_leave(Fast *fast, Edge *edge) { *edge = (Edge){state_copy(fast), block_current(fast->module)}; }

// Pushing a frame on the paths without one is wasted unless a call is still to come.
static void agree_on_frame(Fast *fast, Join *join, uint32_t point) {
    size_t framed = 0;
    VECTOR_FOR_EACH(edge, join) framed += edge->state.is_framed;
    if (framed == 0 || framed == join->count) return;
    VECTOR_FOR_EACH(edge, join) {
        edge_enter(fast, edge);
        (point <= fast->last_call ? frame_push : frame_pop)(fast);
        edge_leave(fast, edge);
    }
}

static Facts common_facts(const Datum *left, const Datum *right) {
    const Facts *one = &left->facts, *other = &right->facts;
    Facts facts = {
        .callee = one->callee == other->callee ? one->callee : NULL,
        .absent_flags = one->absent_flags & other->absent_flags,
        .binding = one->binding == other->binding ? one->binding : BINDING_UNKNOWN,
        .alias = one->alias == other->alias ? one->alias : ALIAS_ANY,
        .byte = one->byte == other->byte ? one->byte : NULL,
        .literal = one->literal == other->literal ? one->literal : NULL,
        .highest = one->highest == other->highest ? one->highest : NULL,
    };
    if (!(left->tags & TYPE_OBJECT)) one = other;
    if (!(right->tags & TYPE_OBJECT)) other = one;
    if (one->class != other->class) return facts;
    facts.class = one->class;
    facts.kinship = one->kinship < other->kinship ? one->kinship : other->kinship;
    return facts;
}

static void widen(Datum *shape, const Datum *datum) {
    shape->expected = expected_tags(shape) | expected_tags(datum);
    shape->facts = common_facts(shape, datum);
    if (!(shape->tags & TAGS_COUNTED)) shape->lender = datum->lender;
    if ((datum->tags & TAGS_COUNTED) && shape->lender != datum->lender) shape->lender = LENDER_NONE;
    shape->tags = shape->tags && datum->tags ? shape->tags | datum->tags : 0;
    shape->is_stored &= datum->is_stored;
    shape->is_unread &= datum->is_unread;
    if (!datum->tag) shape->tag = NULL;
}

Datum shape_of_unread(Fast *fast, uint32_t tags, bool is_framed) {
    Datum shape = {.tags = tags, .is_stored = is_framed, .is_unread = true};
    if (!tags_within(tags, TAGS_COUNTED)) shape.tags |= TAGS_UNCOUNTED_VARIABLE;
    if (!(tags & TAGS_COUNTED)) shape.tags = TAGS_UNDEFINED, shape.tag = int32(fast->module, TAG_UNDEFINED);
    return shape;
}

// Its `tag` only says whether the value is to be in registers.
static Datum shape_of(Fast *fast, const Join *join, uint32_t slot, uint32_t point) {
    Datum shape = join->items[0].state.slots[slot];
    bool is_framed = join->items[0].state.is_framed;
    VECTOR_FOR_EACH(edge, join) widen(&shape, &edge->state.slots[slot]);
    if (slot < fast->code->variable_count && is_framed && (shape.tags & TAGS_COUNTED)) shape.is_stored = true;
    if (!shape.is_stored) shape.tag = int32(fast->module, 0);
    if (slot >= fast->code->variable_count || point == WITHIN_OPERATION) return shape;
    if (point != AT_RETURN && plan_is_live(fast->routine, point, slot)) return shape;
    return is_framed || !(shape.tags & TAGS_COUNTED) ? shape_of_unread(fast, shape.tags, is_framed) : shape;
}

void slot_conform(Fast *fast, uint32_t slot, const Datum *shape) {
    Datum *datum = &fast->state.slots[slot];
    if (!shape->tags) return;
    if (shape->tag && shape->tags != TAGS_UNDEFINED) slot_at(fast, slot);
    if (!shape->lender) datum_own(fast, datum);
    if (shape->is_stored && !shape->is_unread) slot_store(fast, slot);
}

void shape_add_phis(Fast *fast, Datum *shape) {
    LLVMTypeRef type = payload_type(fast->module, shape->tags);
    shape->tag = is_single(shape->tags) ? tag_of(fast, shape) : BUILD(fast->module, Phi, fast->module->i32);
    shape->payload = type ? BUILD(fast->module, Phi, type) : NULL;
}

typedef struct Agreement {
    bool on_tag, on_payload;
} Agreement;

static Agreement agreement_on(const Join *join, uint32_t slot) {
    const Datum *first = &join->items[0].state.slots[slot];
    Agreement agreement = {true, true};
    VECTOR_FOR_EACH(edge, join) {
        agreement.on_tag &= edge->state.slots[slot].tag == first->tag;
        agreement.on_payload &= edge->state.slots[slot].payload == first->payload;
    }
    return agreement;
}

// The edges' blocks are still open, so that payloads can be converted in them.
static void merge_registers(Fast *fast, const Join *join, uint32_t slot, Datum *shape, Block merged) {
    Module *module = fast->module;
    const Datum *first = &join->items[0].state.slots[slot];
    Agreement agreement = agreement_on(join, slot);
    LLVMTypeRef type = payload_type(fast->module, shape->tags);
    bool needs_tag = !is_single(shape->tags) && !agreement.on_tag, needs_payload = type && !agreement.on_payload;
    LLVMPositionBuilderAtEnd(module->builder, merged);
    shape->tag = needs_tag                ? BUILD(module, Phi, module->i32)
                 : is_single(shape->tags) ? tag_of(fast, shape)
                                          : first->tag;
    shape->payload = needs_payload ? BUILD(module, Phi, type) : type ? first->payload : NULL;
    Ir real = shape->facts.real = needs_tag && shape->tags == TYPE_NUMBER ? BUILD(module, Phi, module->f64) : NULL;
    VECTOR_FOR_EACH(edge, join) {
        const Datum *datum = &edge->state.slots[slot];
        LLVMPositionBuilderAtEnd(module->builder, edge->block);
        if (needs_tag) LLVMAddIncoming(shape->tag, (Ir[]){tag_of(fast, datum)}, &edge->block, 1);
        if (needs_payload) LLVMAddIncoming(shape->payload, (Ir[]){payload_as(fast, datum, type)}, &edge->block, 1);
        if (real) LLVMAddIncoming(real, (Ir[]){real_of(fast, datum)}, &edge->block, 1);
    }
}

static void merge(Fast *fast, Join *join, uint32_t point) {
    agree_on_frame(fast, join, point);
    State state = {.slots = NEW_ARRAY(Datum, fast->datum_count), join->items[0].state.is_framed, .warmed = UINT64_MAX};
    for (uint32_t slot = 0; slot < fast->datum_count; slot++) state.slots[slot] = shape_of(fast, join, slot, point);
    VECTOR_FOR_EACH(edge, join) {
        edge_enter(fast, edge);
        for (uint32_t slot = 0; slot < fast->datum_count; slot++) slot_conform(fast, slot, &state.slots[slot]);
        edge_leave(fast, edge);
        state.exit = edge == join->items || state.exit == edge->state.exit ? edge->state.exit : NULL;
        state.warmed &= edge->state.warmed;
    }
    Block merged = block_new(fast->module);
    for (uint32_t slot = 0; slot < fast->datum_count; slot++) {
        Datum *shape = &state.slots[slot];
        if (shape->tags && shape->tag)
            merge_registers(fast, join, slot, shape, merged);
        else
            shape->payload = NULL;
    }
    VECTOR_FOR_EACH(edge, join) {
        LLVMPositionBuilderAtEnd(fast->module->builder, edge->block);
        ir_jump(fast->module, merged);
    }
    LLVMPositionBuilderAtEnd(fast->module->builder, merged);
    state_restore(fast, &state);
}

void join_enter(Fast *fast, Join *join, uint32_t point) {
    assert(fast->state.is_dead);
    if (join->count == 1) edge_enter(fast, join->items);
    if (join->count > 1) merge(fast, join, point);
    join->count = 0;
}
