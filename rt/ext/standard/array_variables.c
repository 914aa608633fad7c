// rt/ext/standard/array_variables.c: extract() and compact(), between arrays and the caller's variables.
#include <inttypes.h>

#include "rt/ext/standard/array.h"

static bool is_identifier(const String *name) {
    static const bool may_appear[256] = {
        ['0' ... '9'] = true, ['A' ... 'Z'] = true, ['_'] = true, ['a' ... 'z'] = true, [0x80 ... 0xFF] = true};
    const unsigned char *bytes = (const unsigned char *)name->bytes;
    size_t length = 0;
    while (may_appear[bytes[length]]) length++;
    return length == name->length && bytes[0] > '9';
}

typedef enum Naming { NAMING_SKIP, NAMING_PLAIN, NAMING_PREFIXED } Naming;

static Naming naming_for(Key key, int64_t mode, Array *variables) {
    if (!key.string)
        return mode == CONSTANT_EXTR_PREFIX_ALL || mode == CONSTANT_EXTR_PREFIX_INVALID ? NAMING_PREFIXED : NAMING_SKIP;
    if (mode == CONSTANT_EXTR_OVERWRITE) return NAMING_PLAIN;
    String *name = key.string;
    bool exists = variables_find(variables, name), is_this = string_is(name, "this");
    switch (mode) {
    case CONSTANT_EXTR_SKIP: return exists || is_this ? NAMING_SKIP : NAMING_PLAIN;
    case CONSTANT_EXTR_IF_EXISTS: return exists ? NAMING_PLAIN : NAMING_SKIP;
    case CONSTANT_EXTR_PREFIX_SAME:
        return !name->length ? NAMING_SKIP : exists || is_this ? NAMING_PREFIXED : NAMING_PLAIN;
    case CONSTANT_EXTR_PREFIX_ALL: return name->length ? NAMING_PREFIXED : NAMING_SKIP;
    case CONSTANT_EXTR_PREFIX_INVALID: return !is_identifier(name) || is_this ? NAMING_PREFIXED : NAMING_PLAIN;
    // PHP gives a variable that the function mentions but has not set its plain name.
    case CONSTANT_EXTR_PREFIX_IF_EXISTS:
        return exists ? NAMING_PREFIXED : array_find_name(variables, name) ? NAMING_PLAIN : NAMING_SKIP;
    default: return NAMING_PLAIN;
    }
}

static String *prefixed_name(String *prefix, Key key) {
    if (!key.string) return string_format("%s_%" PRId64, prefix->bytes, key.index);
    return string_append(string_format("%s_", prefix->bytes), key.string->bytes, key.string->length);
}

static bool import_variable(Frame *frame, String *name, Value *element, bool by_reference) {
    if (!is_identifier(name)) return false;
    if (string_is(name, "GLOBALS")) return true;
    if (string_is(name, "this")) {
        throw_error(CLASS(Error), "Cannot re-assign $this");
        return false;
    }
    Value value = by_reference ? value_retain(value_reference(slot_make_reference(element))) : value_copy(*element);
    Value *variable = variables_place(frame_variables(frame), name);
    if (by_reference)
        value_replace(variable, value);
    else
        slot_assign(variable, value);
    return true;
}

static bool check_extract_options(int64_t mode, const String *prefix) {
    if (mode < CONSTANT_EXTR_OVERWRITE || mode > CONSTANT_EXTR_IF_EXISTS)
        throw_argument_error(CLASS(ValueError), 2, "must be a valid extract type");
    else if (mode > CONSTANT_EXTR_SKIP && mode < CONSTANT_EXTR_IF_EXISTS && builtin_argument_count() < 3)
        throw_argument_error(CLASS(ValueError), 3, "is required when using this extract type");
    else if (prefix->length && !is_identifier(prefix))
        throw_argument_error(CLASS(ValueError), 3, "must be a valid identifier");
    return !has_thrown();
}

int64_t php_extract(Reference *holder, int64_t flags, String *prefix) {
    bool by_reference = flags & CONSTANT_EXTR_REFS;
    int64_t mode = flags & ~(int64_t)CONSTANT_EXTR_REFS, count = 0;
    if (!check_extract_options(mode, prefix)) return 0;
    Frame *frame = user_frame();
    Array *array = array_retain(by_reference ? array_separate(&holder->value.array) : holder->value.array);
    if (mode <= CONSTANT_EXTR_SKIP) array_reserve(frame_variables(frame), array_count(array));
    ARRAY_FOR_EACH(entry, array) {
        Naming naming = naming_for(entry.key, mode, frame_variables(frame));
        if (naming == NAMING_SKIP) continue;
        String *name = naming == NAMING_PLAIN ? string_retain(entry.key.string) : prefixed_name(prefix, entry.key);
        count += import_variable(frame, name, entry.slot, by_reference);
        string_release(name);
        if (has_thrown()) break;
    }
    array_release(array);
    return count;
}

// It makes no table of the variables, which a fast version would not free.
static const Value *find_variable(Frame *frame, String *name) {
    const Code *code = frame_code(frame);
    if (frame->flags & FRAME_HAS_VARIABLES) return variables_find(frame->variables, name);
    uint32_t hash = string_hash(name);
    for (uint32_t slot = 0; slot < code->variable_count; slot++)
        if (string_hash(code->variable_names[slot]) == hash && string_equals(code->variable_names[slot], name))
            return frame->slots[slot].tag ? &frame->slots[slot] : NULL;
    return NULL;
}

static void compact_name(Array *result, Frame *frame, String *name) {
    const Value *variable = find_variable(frame, name);
    Object *self = receiver_object(frame->receiver);
    if (variable)
        array_set(result, key_name(name), value_copy(*variable));
    else if (!string_is(name, "this"))
        builtin_raise(LEVEL_WARNING, "", string_concat(LITERAL("Undefined variable $"), name));
    else if (self)
        array_set(result, key_name(name), value_object(object_retain(self)));
}

static void compact_names(Array *result, Frame *frame, Value names, size_t position) {
    if (names.tag == TAG_STRING) {
        compact_name(result, frame, names.string);
    } else if (names.tag != TAG_ARRAY) {
        builtin_warning("Argument #%zu must be string or array of strings, %s given", position, value_name(names));
    } else if (names.array->header.flags & COUNTED_VISITING) {
        throw_error(CLASS(Error), "Recursion detected");
    } else {
        stack_check();
        array_retain(names.array)->header.flags |= COUNTED_VISITING;
        ARRAY_FOR_EACH(entry, names.array) compact_names(result, frame, entry.value, position);
        names.array->header.flags &= (uint16_t)~COUNTED_VISITING;
        array_release(names.array);
    }
}

Array *php_compact(UNUSED Value first, UNUSED Variadic others) {
    Variadic names = all_arguments();
    Array *result = array_new_hashed(names.count);
    for (size_t i = 0; i < names.count; i++) compact_names(result, user_frame(), names.values[i], i + 1);
    return result;
}
