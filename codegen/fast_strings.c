// codegen/fast_strings.c: joining strings.
#include "codegen/fast_state.h"

bool emit_to_text(Fast *fast) {
    Datum *value = operand(fast, 0);
    if (!narrow(fast, value, TYPE_STRING | TYPE_INT)) return false;
    set_result(fast, take(fast, value));
    return true;
}

// The parts are laid out in their slots without being counted. A first part that is owned may have room to grow.
bool emit_join(Fast *fast) {
    Module *module = fast->module;
    Operand range = fast->now.op->operands[0];
    Datum *first = slot_at(fast, range.index);
    uint32_t skipped = first->tags == TYPE_STRING && !first->lender;
    for (uint32_t i = skipped; i < range.count; i++) {
        slot_store(fast, range.index + i);
        fast->state.slots[range.index + i].tags &= TYPE_STRING | TYPE_INT;
    }
    if (fast->state.is_framed) set_point(module, &fast->view, fast->now.point);
    Ir parts = slot_address(module, &fast->view, range.index + skipped), count = int64(module, range.count - skipped);
    Ir joined = skipped ? CALL_WRITER(fast, pointer, strings_join_onto, pointer_of(fast, first), parts, count)
                        : CALL_WRITER(fast, pointer, strings_join, parts, count);
    if (skipped) take(fast, first);
    set_result(fast, datum_of(fast, TAG_STRING, joined));
    return true;
}
