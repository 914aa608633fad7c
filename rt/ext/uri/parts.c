// rt/ext/uri/parts.c: what the two classes share.
#include <stdlib.h>

#include "rt/ext/uri/uri.h"

Slice slice_take(Slice *slice, const char *stops) {
    const char *start = slice->start;
    while (slice->start < slice->end && !byte_is_one_of(*slice->start, stops)) slice->start++;
    return (Slice){start, slice->start};
}

bool slice_skip(Slice *slice, const char *prefix) {
    size_t length = strlen(prefix);
    if (slice_length(*slice) < length || memcmp(slice->start, prefix, length) != 0) return false;
    slice->start += length;
    return true;
}

int slice_escape(Slice slice) {
    const char *at = slice.start;
    return slice_length(slice) >= 3 && *at == '%' && is_hex_pair(at + 1) ? (unsigned char)hex_pair_value(at + 1) : -1;
}

size_t slice_scheme_length(Slice slice) {
    size_t length = 0;
    for (; length < slice_length(slice); length++) {
        char byte = slice.start[length];
        if (!byte_is_letter(byte) && !(length && byte_is_one_of(byte, "0123456789+-."))) break;
    }
    return length;
}

void parts_set(Parts *parts, Part part, OWNED String *text) {
    string_release(parts->of[part]);
    parts->of[part] = text;
}

void parts_copy(Parts *parts, const Parts *from, Part first, Part last) {
    for (Part part = first; part <= last; part++) parts_set(parts, part, retain_optional(from->of[part]));
}

void parts_release(Parts *parts) { parts_copy(parts, &(Parts){0}, SCHEME, FRAGMENT); }

static void add_between(Buffer *buffer, const char *before, const String *part, const char *after) {
    if (!part) return;
    buffer_add_c(buffer, before);
    buffer_add_string(buffer, part);
    buffer_add_c(buffer, after);
}

String *parts_join(const Parts *parts) {
    String *const *of = parts->of;
    Buffer text = {0};
    add_between(&text, "", of[SCHEME], ":");
    if (of[HOST]) buffer_add_c(&text, "//");
    add_between(&text, "", of[USER], of[PASSWORD] ? "" : "@");
    add_between(&text, ":", of[PASSWORD], "@");
    add_between(&text, "", of[HOST], "");
    add_between(&text, ":", of[PORT], "");
    add_between(&text, !of[HOST] && strncmp(of[PATH]->bytes, "//", 2) == 0 ? "/." : "", of[PATH], "");
    add_between(&text, "?", of[QUERY], "");
    add_between(&text, "#", of[FRAGMENT], "");
    return buffer_finish(&text);
}

Value parts_port(const Parts *parts) {
    const String *port = parts->of[PORT];
    return port && port->length ? value_int(strtoll(port->bytes, NULL, 10)) : VALUE_NULL;
}

// Objects.

static void destroy(Object *object) { parts_release(parts_of(object)); }
static void copy(Object *object, Object *original) {
    parts_copy(parts_of(object), parts_of(original), SCHEME, FRAGMENT);
}

const ObjectHandlers handlers_Uri_Rfc3986_Uri = {NATIVE_SIZE(Parts), .destroy = destroy, .clone = copy};
const ObjectHandlers handlers_Uri_WhatWg_Url = {NATIVE_SIZE(Parts), .destroy = destroy, .clone = copy};

void uri_initialize(Object *self, Parts *parts) {
    if (parts_of(self)->of[PATH])
        throw_error(CLASS(Error), "Cannot modify readonly object of class %s", self->class->name->bytes);
    else
        parts_copy(parts_of(self), parts, SCHEME, FRAGMENT);
    parts_release(parts);
}

Object *uri_new(Class *class, Parts *parts) {
    Object *object = object_new(class);
    uri_initialize(object, parts);
    return object;
}

bool uri_equals(Parts *one, Parts *other, const Object *mode) {
    Part last = mode == enum_case(CLASS(Uri_UriComparisonMode), "IncludeFragment") ? FRAGMENT : QUERY;
    bool is_equal = true;
    for (Part part = SCHEME; part <= last; part++)
        is_equal &= one->of[part] && other->of[part] ? string_equals(one->of[part], other->of[part])
                                                     : one->of[part] == other->of[part];
    parts_release(one);
    parts_release(other);
    return is_equal;
}

Array *uri_describe(Parts *parts) {
    static const char *const names[] = {"scheme", "username", "password", "host", "port", "path", "query", "fragment"};
    Array *fields = array_new_hashed(PART_COUNT);
    for (Part part = SCHEME; part < PART_COUNT && parts->of[PATH]; part++) {
        String *text = parts->of[part];
        array_set_c(fields, names[part],
                    part == PORT ? parts_port(parts)
                    : text       ? value_string(string_retain(text))
                                 : VALUE_NULL);
    }
    parts_release(parts);
    return fields;
}

Array *uri_serialize(OWNED String *text) {
    Array *data = array_new(2), *state = array_new_hashed(1);
    array_set_c(state, "uri", value_string(text));
    array_append(data, value_array(state));
    array_append(data, value_array(array_empty()));
    return data;
}

static const Array *array_of_size(const Value *value, size_t count) {
    return value && value->tag == TAG_ARRAY && value->array->count == count ? value->array : NULL;
}

void uri_unserialize(Object *self, const Array *data, bool (*parse)(Parts *parts, const String *text)) {
    const Array *state = array_of_size(array_find_int(data, 0), 1);
    const Value *text =
        state && data->count == 2 && array_of_size(array_find_int(data, 1), 0) ? array_find_c(state, "uri") : NULL;
    Parts parts = {0};
    if (text && text->tag == TAG_STRING && parse(&parts, text->string))
        uri_initialize(self, &parts);
    else
        throw_error(CLASS(Exception), "Invalid serialization data for %s object", self->class->name->bytes);
}
