// rt/core/library/adaptor.h: the steps that generated adaptors share. Everything here is borrowed.
#pragma once

#include "rt/core/library/builtin.h"

// Every extension of this build, and then NULL.
extern const Extension *const all_extensions[];

// What only the compiler needs to know of an extension. There is one for each of those, in the same order.
typedef struct ExtensionTraits {
    const char *folder;
    bool is_heavy;        // it adds megabytes
    bool is_hosted;       // only a web server has it
    bool is_for_windows;  // and no other system has it
    const char *needs;    // the folders of those that must be linked with it, each followed by a space
} ExtensionTraits;

extern const ExtensionTraits all_extension_traits[];

enum { MOST_EXTENSIONS = 100 };

// Gives their number.
INLINE uint32_t extensions_list(const Extension *list[MOST_EXTENSIONS], bool with_hosted, bool is_for_windows) {
    uint32_t count = 0;
    for (size_t i = 0; all_extensions[i]; i++)
        if ((with_hosted || !all_extension_traits[i].is_hosted) &&
            (is_for_windows || !all_extension_traits[i].is_for_windows))
            list[count++] = all_extensions[i];
    return count;
}

INLINE bool argument_has_type(Value value, uint32_t mask) { return mask & (1U << value.tag); }

INLINE bool argument_is_instance(Value value, const Class *class) {
    return value.tag == TAG_OBJECT && class_is_subtype(value.object->class, class);
}

INLINE bool arguments_have_type(const Value *arguments, size_t first, size_t count, uint32_t mask) {
    for (size_t i = first; i < count; i++)
        if (!argument_has_type(arguments[i], mask)) return false;
    return true;
}

// The next three return false after throwing.

INLINE bool adapt_deprecated(Function *function, const char *subject) {
    raise_deprecated_use(subject, &function->code->attributes, function->scope, true);
    return !has_thrown();
}

// Leaves *callable empty if the argument is omitted or null.
INLINE bool adapt_callable(Frame *frame, uint32_t position, bool is_nullable, Callable *callable) {
    if (position >= frame->argument_count || (is_nullable && frame->arguments[position].tag == TAG_NULL)) return true;
    return builtin_callable(frame, position, callable);
}

INLINE bool adapt_path(const Frame *frame, uint32_t position) {
    if (position >= frame->argument_count || frame->arguments[position].tag != TAG_STRING) return true;
    return argument_is_path(frame->arguments[position].string, position + 1);
}

// The same value, with a NULL pointer if it points to nothing.
INLINE Value adapt_nullable(Value value) { return value_is_counted(value) ? value : VALUE_NULL; }

INLINE Value adapt_array_result(OWNED Array *array) { return array ? value_array(array) : VALUE_NULL; }

// Every builtin returns through here, so a signal that cut one short, or came while it waited, is handled before the
// program goes on. As in PHP, the handler's trace shows the builtin, and its exception is thrown by the call.
// A loop may get all of its objects from builtins, so those also serve collections, as `new` does.
INLINE void adapt_finish(Frame *frame, Value *result, OWNED Value *value) {
    if (UNLIKELY(request.interrupts) &&
        (request.interrupts != INTERRUPT_COLLECT || value->tag == TAG_ARRAY || value->tag == TAG_OBJECT))
        request_interrupt();
    builtin_leave(frame);
    value_move(result, value);
}
