// rt/ext/mbstring/convert.c: checking text, and converting it from one encoding to another.
#include <stdio.h>

#include "rt/ext/mbstring/codec.h"
#include "rt/ext/mbstring/mbstring.h"

static void substitute(Writer *writer, uint32_t point) {
    const Settings *state = settings();
    writer->rejected++;
    if (state->substitution == SUBSTITUTE_NOTHING) return;
    if (state->substitution == SUBSTITUTE_CHARACTER || point == BAD_CHARACTER) {
        if (!writer_try(writer, state->substitute)) writer_try(writer, '?');
        return;
    }
    char text[sizeof "&#xFFFFFFFF;"];
    snprintf(text, sizeof text, state->substitution == SUBSTITUTE_LONG ? "U+%X" : "&#x%X;", point);
    writer_put_ascii(writer, text);
}

Writer substituting_writer(const Encoding *encoding) { return (Writer){.encoding = encoding, .reject = substitute}; }

String *points_to_string(const uint32_t *points, size_t count, const Encoding *encoding) {
    Writer writer = substituting_writer(encoding);
    writer_write(&writer, points, count);
    return writer_finish(&writer);
}

static bool spells_bytes(const Encoding *encoding) {
    return encoding->codec->deprecation && encoding != ENCODING_OF(HTML_ENTITIES);
}

String *mb_text_convert(String *text, const Encoding *from, const Encoding *to) {
    if (spells_bytes(to) && to != ENCODING_OF(UUENCODE))
        from = ENCODING_OF(8BIT);
    else if (spells_bytes(from))
        to = ENCODING_OF(8BIT);
    bool stays_utf8 = from == ENCODING_OF(UTF_8) && to == from;
    if (stays_utf8 ? string_is_utf8(text)
                   : from->codec->extends_ascii && to->codec->extends_ascii && string_is_ascii(text))
        return string_retain(text);
    Reader reader = reader_of(from, text->bytes, text->length);
    Writer writer = substituting_writer(to);
    writer_copy(&writer, &reader);
    settings()->illegal_count += (int64_t)writer.rejected;
    return writer_finish(&writer);
}

// NULL after a warning.
static const Encoding *choose_source(String *const *texts, size_t count, const EncodingList *list,
                                     const char *failure) {
    if (list->count == 1) return list->items[0];
    const Encoding *encoding = encoding_detect(texts, count, list, ini_bool(INI_MBSTRING_STRICT_DETECTION));
    if (!encoding) builtin_warning("Unable to detect %s", failure);
    return encoding;
}

static String *convert_from_any(String *text, const EncodingList *sources, const Encoding *to) {
    const Encoding *from = choose_source(&text, 1, sources, "character encoding");
    return from ? mb_text_convert(text, from, to) : NULL;
}

static Array *convert_array(Array *array, const EncodingList *sources, const Encoding *to);

// Undefined if the element is to be left out.
static Value convert_element(Value value, const EncodingList *sources, const Encoding *to) {
    if (value.tag == TAG_ARRAY) {
        Array *converted = convert_array(value.array, sources, to);
        return value_array(converted ? converted : array_empty());
    }
    if (value.tag == TAG_STRING) {
        String *converted = convert_from_any(value.string, sources, to);
        return converted ? value_string(converted) : VALUE_UNDEFINED;
    }
    if (!value_is_counted(value)) return value;
    builtin_warning("Object is not supported");
    return VALUE_UNDEFINED;
}

static Array *convert_array(Array *array, const EncodingList *sources, const Encoding *to) {
    if (array->header.flags & COUNTED_VISITING) {
        builtin_warning("Cannot convert recursively referenced values");
        return NULL;
    }
    stack_check();
    array_retain(array)->header.flags |= COUNTED_VISITING;
    Array *result = array_new(array_count(array));
    ARRAY_FOR_EACH(entry, array) {
        String *name = entry.key.string ? convert_from_any(entry.key.string, sources, to) : NULL;
        if (entry.key.string && !name) continue;
        Key key = name ? key_name(name) : entry.key;
        Value value = convert_element(entry.value, sources, to);
        if (value.tag && !array_find(result, key))
            array_set(result, key, value);
        else
            value_release(value);
        string_release(name);
    }
    array->header.flags &= ~COUNTED_VISITING;
    array_release(array);
    return result;
}

Value php_mb_convert_encoding(Value subject, String *to_name, Value from_names) {
    const Encoding *to = encoding_argument(to_name, 2);
    EncodingList sources;
    sources.count = 1;
    sources.items[0] = internal_encoding();
    if (!to || (from_names.tag != TAG_NULL && !encoding_list_argument(from_names, 3, &sources))) return VALUE_NULL;
    if (subject.tag == TAG_ARRAY) return value_array_or_false(convert_array(subject.array, &sources, to));
    return value_string_or_false(convert_from_any(subject.string, &sources, to));
}

// One pass of mb_convert_variables(): it gathers the strings, or if `from` is set, replaces them.
typedef struct Walk {
    Array *texts;
    const Encoding *from, *to;
} Walk;

static bool walk_variable(Walk *walk, Value *slot);

static bool walk_elements(Walk *walk, Array *array) {
    ARRAY_FOR_EACH(entry, array) {
        if (!walk_variable(walk, entry.slot)) return false;
    }
    return true;
}

static bool walk_properties(Walk *walk, Object *object) {
    if (object->class->kind == KIND_ENUM) return true;  // the runtime knows a case by its name
    for (uint32_t i = 0; i < object->class->slot_count; i++)
        if (!walk_variable(walk, &object->slots[i])) return false;
    return !object->dynamic || walk_elements(walk, object_dynamic_properties(object));
}

// False if it meets a cycle.
static bool walk_variable(Walk *walk, Value *slot) {
    Value *place = slot_deref(slot);
    if (place->tag == TAG_STRING && walk->from)
        value_replace(slot, value_string(mb_text_convert(place->string, walk->from, walk->to)));
    else if (place->tag == TAG_STRING)
        array_append(walk->texts, value_retain(*place));
    if (slot_deref(slot)->tag != TAG_ARRAY && slot_deref(slot)->tag != TAG_OBJECT) return true;
    if (place->counted->flags & COUNTED_VISITING) return false;
    stack_check();
    if (place->tag == TAG_ARRAY && walk->from) array_separate(&place->array);
    Value container = *place;
    container.counted->flags |= COUNTED_VISITING;
    bool is_done =
        container.tag == TAG_ARRAY ? walk_elements(walk, container.array) : walk_properties(walk, container.object);
    container.counted->flags &= ~COUNTED_VISITING;
    return is_done;
}

static bool walk_variables(Walk *walk, Reference *first, Variadic others) {
    bool is_done = walk_variable(walk, &first->value);
    for (size_t i = 0; is_done && i < others.count; i++) is_done = walk_variable(walk, slot_deref(&others.values[i]));
    if (!is_done) builtin_warning("Cannot handle recursive references");
    return is_done;
}

static const Encoding *source_of_list(const Array *list, const EncodingList *sources) {
    String **texts = heap_allocate(heap_checked_size(array_count(list), sizeof(String *), 1));
    ARRAY_FOR_EACH(entry, list) texts[entry.key.index] = entry.value.string;
    const Encoding *encoding = choose_source(texts, array_count(list), sources, "encoding");
    heap_free((void *)texts);
    return encoding;
}

Value php_mb_convert_variables(String *to_name, Value from_names, Reference *first, Variadic others) {
    Walk walk = {.to = encoding_argument(to_name, 1)};
    EncodingList sources;
    if (!walk.to || !encoding_list_argument(from_names, 2, &sources)) return VALUE_NULL;
    walk.texts = array_new(0);
    if (walk_variables(&walk, first, others)) walk.from = source_of_list(walk.texts, &sources);
    array_release(walk.texts);
    return walk.from && walk_variables(&walk, first, others) ? value_from_c(walk.from->name) : VALUE_FALSE;
}

static bool array_is_valid(Array *array, const Encoding *encoding) {
    if (array->header.flags & COUNTED_VISITING) {
        builtin_warning("Cannot not handle circular references");
        return false;
    }
    stack_check();
    array_retain(array)->header.flags |= COUNTED_VISITING;
    bool is_valid = true;
    ARRAY_FOR_EACH(entry, array) {
        Value value = entry.value;
        is_valid = (!entry.key.string || mb_text_is_valid(entry.key.string, encoding)) &&
                   (value.tag == TAG_STRING  ? mb_text_is_valid(value.string, encoding)
                    : value.tag == TAG_ARRAY ? array_is_valid(value.array, encoding)
                                             : !value_is_counted(value));
        if (!is_valid) break;
    }
    array->header.flags &= ~COUNTED_VISITING;
    array_release(array);
    return is_valid;
}

bool php_mb_check_encoding(Value subject, String *name) {
    const Encoding *encoding = encoding_argument(name, 2);
    if (!encoding) return false;
    if (subject.tag == TAG_STRING) return mb_text_is_valid(subject.string, encoding);
    if (subject.tag == TAG_ARRAY) return array_is_valid(subject.array, encoding);
    builtin_deprecated("Calling mb_check_encoding() without argument is deprecated");
    return !settings()->illegal_count;
}

String *php_mb_scrub(String *text, String *name) {
    const Encoding *encoding = encoding_argument(name, 2);
    return encoding ? mb_text_convert(text, encoding, encoding) : NULL;
}

// One character of an encoding with state cannot stand alone.
static const Encoding *stateless_argument(String *name, const char *function) {
    const Encoding *encoding = encoding_argument(name, 2);
    if (!encoding ||
        !(encoding->codec->deprecation || (encoding->codec->finish && !encoding->codec->length_of &&
                                           encoding != ENCODING_OF(HZ) && encoding != ENCODING_OF(ISO_2022_KR))))
        return encoding;
    throw_error(CLASS(ValueError), "%s() does not support the \"%s\" encoding", function, encoding->name);
    return NULL;
}

Value php_mb_ord(String *text, String *name) {
    if (!text->length) throw_argument_error(CLASS(ValueError), 1, "must not be empty");
    const Encoding *encoding = text->length ? stateless_argument(name, "mb_ord") : NULL;
    if (!encoding) return VALUE_NULL;
    uint32_t points[READ_STEP] = {BAD_CHARACTER};
    Reader reader = reader_of(encoding, text->bytes, text->length);
    if (encoding == ENCODING_OF(UTF_8))
        points[0] = utf8_read(&reader.cursor, reader.end);
    else
        reader_read(&reader, points, READ_STEP);
    return points[0] == BAD_CHARACTER ? VALUE_FALSE : value_int(points[0]);
}

Value php_mb_chr(int64_t point, String *name) {
    Writer writer = {.encoding = stateless_argument(name, "mb_chr")};
    if (!writer.encoding || (uint64_t)point > LAST_CODE_POINT) return VALUE_FALSE;
    if (writer.encoding == ENCODING_OF(UTF_8)) {
        char bytes[UTF8_MAX_LENGTH];
        return is_surrogate((uint32_t)point) ? VALUE_FALSE
                                             : value_string(string_between(bytes, utf8_write(bytes, (uint32_t)point)));
    }
    return writer_try(&writer, (uint32_t)point) ? value_string(writer_finish(&writer)) : VALUE_FALSE;
}
