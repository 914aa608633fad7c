#include "rt/ext/standard/input.h"

#include <inttypes.h>

#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

// Browsers guard cookies with these prefixes, so no other name may turn into one.
static bool is_forged(const String *key, const char *name) {
    static const char *const prefixes[] = {"__Host-", "__Secure-"};
    for (size_t i = 0; i < LENGTH_OF(prefixes); i++)
        if (strncmp(key->bytes, prefixes[i], strlen(prefixes[i])) == 0 &&
            strncmp(name, prefixes[i], strlen(prefixes[i])) != 0)
            return true;
    return false;
}

static String *key_between(const char *start, const char *end) {
    String *key = string_allocate((size_t)(end - start));
    for (size_t i = 0; i < key->length; i++) key->bytes[i] = byte_is_one_of(start[i], " .[") ? '_' : start[i];
    return key;
}

// The element for a subscript; an empty one appends. NULL if it cannot.
static Value *place_subscript(Value *slot, const char *start, const char *end) {
    if (slot->tag != TAG_ARRAY) value_replace(slot, value_array(array_new(0)));
    Array *array = array_separate(&slot->array);
    if (start + byte_is_space(*start) == end) return array_place_next(array);
    String *key = string_between(start, end);
    Value *element = array_place(array, key_string(key));
    string_release(key);
    return element;
}

static void warn_of_nesting(void) {
    if (ini_bool(INI_DISPLAY_ERRORS)) return;
    raise_warning("Input variable nesting level exceeded %" PRId64
                  ". To increase the limit change max_input_nesting_level in php.ini.",
                  ini_int(INI_MAX_INPUT_NESTING_LEVEL));
}

static Value *place_of(Array *variables, String *key, const char *bracket) {
    Value *slot = array_place(variables, key_string(key));
    int64_t depth_left = ini_int(INI_MAX_INPUT_NESTING_LEVEL);
    for (const char *closing; slot && *bracket == '['; bracket = closing + 1) {
        if (depth_left-- <= 0) {
            array_remove(variables, key_string(key));
            warn_of_nesting();
            return NULL;
        }
        if (!(closing = strchr(bracket, ']'))) break;
        slot = place_subscript(slot, bracket + 1, closing);
    }
    return slot;
}

void input_set(Array *variables, const char *name, Value value, bool keeps_first) {
    const char *start = name + strspn(name, " "), *bracket = strchrnul(start, '[');
    if (bracket == start) return;
    if (!strchr(bracket, ']')) bracket += strlen(bracket);
    String *key = key_between(start, bracket);
    bool is_dropped = is_forged(key, name) || (keeps_first && !*bracket && array_find(variables, key_string(key)));
    Value *slot = is_dropped ? NULL : place_of(variables, key, bracket);
    if (slot) value_replace(slot, value_retain(value));
    string_release(key);
}

static void append_decoded(Array *list, const char *start, const char *end) {
    String *encoded = string_between(start, end);
    array_append(list, value_string(php_urldecode(encoded)));
    string_release(encoded);
}

Array *input_split(const char *text, size_t length, const char *separators, int64_t limit, bool *is_cut) {
    Array *pairs = array_new(0);
    *is_cut = false;
    for (const char *at = text, *stop = text + length, *end; at < stop; at = end + 1) {
        for (end = at; end < stop && !byte_is_one_of(*end, separators);) end++;
        if (end == at) continue;
        if ((*is_cut = limit-- <= 0)) break;
        const char *equals = memchr(at, '=', (size_t)(end - at));
        append_decoded(pairs, at, equals ? equals : end);
        append_decoded(pairs, equals ? equals + 1 : end, end);
    }
    return pairs;
}

Array *input_assemble(const Array *pairs, bool keeps_first) {
    if (!array_count(pairs)) return array_empty();
    Array *variables = array_new_hashed(0);
    for (uint32_t i = 0; i < array_count(pairs); i += 2)
        input_set(variables, array_find_int(pairs, i)->string->bytes, *array_find_int(pairs, i + 1), keeps_first);
    return variables;
}

String *input_describe_excess(int64_t limit) {
    return string_format(
        "Input variables exceeded %" PRId64 ". To increase the limit change max_input_vars in php.ini.", limit);
}

void php_parse_str(String *string, Reference *result) {
    bool is_cut;
    int64_t limit = ini_int(INI_MAX_INPUT_VARS);
    Array *pairs = input_split(string->bytes, strlen(string->bytes), ini_text(INI_ARG_SEPARATOR_INPUT), limit, &is_cut);
    Array *variables = input_assemble(pairs, false);
    array_release(pairs);
    if (is_cut) {
        String *message = input_describe_excess(limit);
        raise_warning("%s", message->bytes);
        string_release(message);
    }
    reference_assign(result, value_array(variables));
}
