// rt/core/calls/frame.c: what the running code can see: its scope, and its variables by name.
#include "rt/core/calls/frame.h"

#include "rt/core/request/output.h"

Frame *user_frame(void) {
    Frame *frame = request.frame;
    while (frame && frame_is_builtin(frame)) frame = frame->caller;
    return frame;
}

static Frame *scoped_frame(void) {
    Frame *frame = request.frame;
    while (frame && frame_is_builtin(frame) && !frame->function->scope) frame = frame->caller;
    return frame;
}

Class *current_scope(void) { return scoped_frame() ? scoped_frame()->function->scope : NULL; }
Class *current_called_class(void) { return scoped_frame() ? receiver_class(scoped_frame()->receiver) : NULL; }
bool current_is_strict(void) { return request.frame && (frame_code(request.frame)->flags & CODE_STRICT_TYPES); }

Array *frame_variables(Frame *frame) {
    if (frame->flags & FRAME_HAS_VARIABLES) return frame->variables;
    const Code *code = frame_code(frame);
    frame->flags |= FRAME_HAS_VARIABLES;
    enum { SPARE = 14 };  // the table is mostly wanted by `include` and extract(), which add to it
    frame->variables = array_new_hashed(code->variable_count + SPARE);
    for (uint32_t slot = 0; slot < code->variable_count; slot++)
        array_add_name(frame->variables, code->variable_names[slot], value_indirect(&frame->slots[slot]));
    return frame->variables;
}

static Value *follow(Value *entry) { return entry->tag == TAG_INDIRECT ? entry->indirect : entry; }

Value *variables_find(Array *variables, String *name) {
    Value *entry = array_find_name(variables, name);
    return entry && follow(entry)->tag ? follow(entry) : NULL;
}

Value *variables_place(Array *variables, String *name) { return follow(array_place_name(variables, name)); }

void variables_unset(Array *variables, String *name) {
    Value *entry = array_find_name(variables, name);
    if (entry && entry->tag == TAG_INDIRECT)
        value_replace(entry->indirect, VALUE_UNDEFINED);
    else if (entry)
        array_remove(variables, key_name(name));
}

Array *variables_snapshot(Array *variables) {
    Array *snapshot = array_new_hashed(array_count(variables));
    ARRAY_FOR_EACH(entry, variables) {
        Value value = *follow(entry.slot);
        if (value.tag)
            array_set(snapshot, entry.key.string ? key_string(entry.key.string) : entry.key, value_copy_element(value));
    }
    return snapshot;
}
