// rt/ext/uri/uri.h: a URI taken apart, as the objects of both classes hold it.
//
// Parts own their strings, and an absent part is NULL. An object never changes once it has its path.
#pragma once

#include "rt/ext/api.h"
#include "rt/ext/standard/text.h"
#include "uri_stubs.h"

// In RFC 3986, USER holds all of the user information, and PASSWORD is unused. An IPv6 host has its brackets.
typedef enum Part { SCHEME, USER, PASSWORD, HOST, PORT, PATH, QUERY, FRAGMENT, PART_COUNT } Part;

typedef struct Parts {
    String *of[PART_COUNT];
} Parts;

// Borrowed bytes.
typedef struct Slice {
    const char *start, *end;
} Slice;

INLINE Slice slice_of(const String *text) { return (Slice){text->bytes, text->bytes + text->length}; }
INLINE size_t slice_length(Slice slice) { return (size_t)(slice.end - slice.start); }
INLINE String *slice_copy(Slice slice) { return string_new(slice.start, slice_length(slice)); }
// Removes and gives what comes before the first of the bytes `stops`.
Slice slice_take(Slice *slice, const char *stops);
// Removes the prefix, if it is there.
bool slice_skip(Slice *slice, const char *prefix);
// The byte that the %XX at its start stands for, or -1.
int slice_escape(Slice slice);
// The length of the scheme that it starts with, not counting a colon.
size_t slice_scheme_length(Slice slice);

INLINE Parts *parts_of(Object *object) { return NATIVE(Parts, object); }
INLINE String *retain_optional(String *text) { return text ? string_retain(text) : NULL; }
void parts_set(Parts *parts, Part part, OWNED String *text);
// From `first` to `last`, both included.
void parts_copy(Parts *parts, const Parts *from, Part first, Part last);
void parts_release(Parts *parts);
String *parts_join(const Parts *parts);
Value parts_port(const Parts *parts);

// What the two classes share. These take the parts, and leave them empty.
Object *uri_new(Class *class, Parts *parts);
void uri_initialize(Object *self, Parts *parts);
bool uri_equals(Parts *one, Parts *other, const Object *mode);
Array *uri_describe(Parts *parts);
// It takes the text.
Array *uri_serialize(OWNED String *text);
void uri_unserialize(Object *self, const Array *data, bool (*parse)(Parts *parts, const String *text));

// whatwg_host.c and whatwg_parser.c

// The UrlValidationErrors so far, oldest first.
typedef struct Problems {
    Array *list;        // NULL if they are not wanted
    const char *fatal;  // the type of the one that ended the parse, or NULL
} Problems;

// `type` names a case of UrlValidationErrorType. The second gives false.
void problems_note(Problems *problems, const char *type, Slice context);
bool problems_fail(Problems *problems, const char *type, Slice context);
// Adds the text with controls, bytes past ASCII and those in `set` as %XX.
void whatwg_encode(Buffer *buffer, Slice text, const char *set);
// NULL on failure. `end` is that of the whole input.
String *whatwg_parse_host(Slice text, const char *end, bool is_special, Problems *problems);
String *whatwg_unicode_host(String *host);

// On failure the parts are left empty.
bool whatwg_parse(Parts *url, const String *text, const Parts *base, Problems *problems);
// As the standard's setters do, it ignores a change that the URL cannot take.
bool whatwg_change(Parts *url, Part part, const String *text, Problems *problems);
