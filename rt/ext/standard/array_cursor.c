// rt/ext/standard/array_cursor.c: current(), next() and their kin.
//
// An object has no property table to hold a cursor, so it keeps its place among its properties in the cursor of its
// dynamic ones.
#include "rt/core/classes/lazy.h"
#include "rt/ext/standard/array.h"

typedef enum Move { MOVE_NOWHERE, MOVE_TO_FIRST, MOVE_TO_LAST, MOVE_FORWARD, MOVE_BACK } Move;

INLINE uint32_t position_after(const Array *array, uint32_t cursor, Move move) {
    if (move == MOVE_TO_FIRST) return array_seek(array, 0);
    if (move == MOVE_TO_LAST) return array_seek_back(array, array_end(array));
    uint32_t position = array_seek(array, cursor);
    if (move == MOVE_NOWHERE || position == NO_POSITION) return position;
    return move == MOVE_FORWARD ? array_seek(array, position + 1) : array_seek_back(array, position);
}

INLINE Value entry_part(const Array *array, uint32_t position, bool wants_key) {
    if (position == NO_POSITION) return wants_key ? VALUE_NULL : VALUE_FALSE;
    return wants_key ? key_to_value(array_key_at(array, position)) : value_copy(*array_slot_at(array, position));
}

COLD static Value move_in_object(Object *object, Move move, bool wants_key) {
    if (!(object = lazy_resolve(object))) return VALUE_NULL;
    object_retain(object);
    builtin_deprecated("Calling %s() on an object is deprecated", request.frame->function->name->bytes);
    Array *properties = ordinary_properties(object, PURPOSE_SERIALIZE);
    uint32_t position = position_after(properties, object->dynamic ? object->dynamic->cursor : 0, move);
    uint32_t cursor = position == NO_POSITION ? array_end(properties) : position;
    Value part = entry_part(properties, position, wants_key);
    array_release(properties);
    if (move != MOVE_NOWHERE) array_set_cursor(object_dynamic_properties(object), cursor);
    object_release(object);
    return part;
}

INLINE Value read_cursor(Value subject, bool wants_key) {
    if (subject.tag == TAG_OBJECT) return move_in_object(subject.object, MOVE_NOWHERE, wants_key);
    return entry_part(subject.array, array_cursor(subject.array), wants_key);
}

INLINE Value move_cursor(Reference *subject, Move move) {
    if (subject->value.tag == TAG_OBJECT) return move_in_object(subject->value.object, move, false);
    Array *array = subject->value.array;
    uint32_t before = array_cursor(array), after = position_after(array, before, move);
    // A cursor that stays where it is, as in most calls of reset(), costs no copy.
    if (after != before || array_is_watched(array))
        array_set_cursor(array = array_separate(&subject->value.array), after);
    return entry_part(array, after, false);
}

Value php_current(Value array) { return read_cursor(array, false); }
Value php_key(Value array) { return read_cursor(array, true); }
Value php_reset(Reference *array) { return move_cursor(array, MOVE_TO_FIRST); }
Value php_end(Reference *array) { return move_cursor(array, MOVE_TO_LAST); }
Value php_next(Reference *array) { return move_cursor(array, MOVE_FORWARD); }
Value php_prev(Reference *array) { return move_cursor(array, MOVE_BACK); }
