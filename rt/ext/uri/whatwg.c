// rt/ext/uri/whatwg.c: Uri\WhatWg\Url, and how it reports what is wrong.
#include "rt/ext/uri/uri.h"

#define METHOD(name) php_Uri_WhatWg_Url__##name

// Errors.

static void write_property(Object *object, Class *scope, const char *name, OWNED Value value) {
    String *key = string_from_c(name);
    if (has_thrown())
        value_release(value);
    else
        object_write(object, key, scope, value);
    string_release(key);
}

void php_Uri_WhatWg_UrlValidationError____construct(Object *self, String *context, Object *type, bool failure) {
    write_property(self, self->class, "context", value_string(string_retain(context)));
    write_property(self, self->class, "type", value_object(object_retain(type)));
    write_property(self, self->class, "failure", value_bool(failure));
}

void php_Uri_WhatWg_InvalidUrlException____construct(Object *self, String *message, Array *errors, int64_t code,
                                                     Object *previous) {
    php_Exception____construct(self, message, code, previous);
    write_property(self, CLASS(Uri_WhatWg_InvalidUrlException), "errors", value_retain(value_array(errors)));
}

void problems_note(Problems *problems, const char *type, Slice context) {
    if (!problems->list) return;
    Object *error = object_new(CLASS(Uri_WhatWg_UrlValidationError));
    String *text = slice_copy(context);
    php_Uri_WhatWg_UrlValidationError____construct(
        error, text, enum_case(CLASS(Uri_WhatWg_UrlValidationErrorType), type), problems->fatal != NULL);
    string_release(text);
    array_append(problems->list, value_object(error));
}

bool problems_fail(Problems *problems, const char *type, Slice context) {
    problems->fatal = type;
    problems_note(problems, type, context);
    return false;
}

// It takes the list, and gives it newest first.
static Value finish(Problems *problems) {
    Array *reversed = array_new(problems->list->count);
    for (int64_t i = problems->list->count; i--;)
        array_append(reversed, value_retain(*array_find_int(problems->list, i)));
    value_release(value_array(problems->list));
    return value_array(reversed);
}

static void refuse(const char *subject, Problems *problems) {
    String *message = problems->fatal ? string_format("The specified %s is malformed (%s)", subject, problems->fatal)
                                      : string_format("The specified %s is malformed", subject);
    Object *exception = throwable_new(CLASS(Uri_WhatWg_InvalidUrlException), message, 0);
    string_release(message);
    write_property(exception, exception->class, "errors", finish(problems));
    throw_object(exception);
}

// Parsing. Each error holds the rest of the input, so they are collected only for someone who will get them.

static bool parse(Parts *url, const String *text, Object *base, Reference *errors, bool throws) {
    const Parts *base_url = base ? parts_of(base) : NULL;
    Problems problems = {.list = errors ? array_new(0) : NULL};
    bool is_parsed = whatwg_parse(url, text, base_url, &problems);
    if (!is_parsed && throws) {
        if (!errors) {
            problems = (Problems){.list = array_new(0)};
            whatwg_parse(url, text, base_url, &problems);
        }
        refuse("URI", &problems);
    } else if (errors && !reference_assign(errors, finish(&problems))) {
        parts_release(url);
        return false;
    }
    return is_parsed;
}

Object *METHOD(parse)(Class *called, String *uri, Object *base, Reference *errors) {
    Parts url = {0};
    return parse(&url, uri, base, errors, false) ? uri_new(called, &url) : NULL;
}

void METHOD(__construct)(Object *self, String *uri, Object *base, Reference *errors) {
    Parts url = {0};
    if (parse(&url, uri, base, errors, true)) uri_initialize(self, &url);
}

Object *METHOD(resolve)(Object *self, String *uri, Reference *errors) {
    Parts url = {0};
    return parse(&url, uri, self, errors, true) ? uri_new(self->class, &url) : NULL;
}

// Parts.

static Parts copy_of(Object *self) {
    Parts url = {0};
    parts_copy(&url, parts_of(self), SCHEME, FRAGMENT);
    return url;
}

static Object *with(Object *self, Part part, const String *text) {
    static const char *const names[] = {"scheme", "username", "password", "host", "port", "path", "query", "fragment"};
    Parts url = copy_of(self);
    Problems problems = {.list = part == HOST || part == PORT ? array_new(0) : NULL};
    if (whatwg_change(&url, part, text ? text : (const String *)&empty_string, &problems)) {
        if (problems.list) value_release(value_array(problems.list));
        return uri_new(self->class, &url);
    }
    parts_release(&url);
    if (!problems.list) problems.list = array_new(0);
    refuse(names[part], &problems);
    return NULL;
}

#define ACCESSORS(Name, part)                                                                      \
    String *METHOD(get##Name)(Object * self) { return retain_optional(parts_of(self)->of[part]); } \
    Object *METHOD(with##Name)(Object * self, String * text) { return with(self, part, text); }

ACCESSORS(Scheme, SCHEME)
ACCESSORS(Username, USER)
ACCESSORS(Password, PASSWORD)
ACCESSORS(Path, PATH)
ACCESSORS(Query, QUERY)
ACCESSORS(Fragment, FRAGMENT)

String *METHOD(getAsciiHost)(Object *self) { return retain_optional(parts_of(self)->of[HOST]); }
Object *METHOD(withHost)(Object *self, String *host) { return with(self, HOST, host); }

String *METHOD(getUnicodeHost)(Object *self) {
    String *host = parts_of(self)->of[HOST];
    return host ? whatwg_unicode_host(host) : NULL;
}

Value METHOD(getPort)(Object *self) { return parts_port(parts_of(self)); }

Object *METHOD(withPort)(Object *self, Value port) {
    String *text = port.tag == TAG_INT ? string_from_int(port.integer) : NULL;
    Object *changed = with(self, PORT, text);
    string_release(text);
    return changed;
}

// The whole.

static String *join(Object *self, OWNED String *host) {
    Parts url = copy_of(self);
    parts_set(&url, HOST, host);
    if (url.of[PASSWORD] && !url.of[PASSWORD]->length) parts_set(&url, PASSWORD, NULL);
    String *text = parts_join(&url);
    parts_release(&url);
    return text;
}

String *METHOD(toAsciiString)(Object *self) { return join(self, METHOD(getAsciiHost)(self)); }
String *METHOD(toUnicodeString)(Object *self) { return join(self, METHOD(getUnicodeHost)(self)); }

bool METHOD(equals)(Object *self, Object *url, Object *mode) {
    Parts one = copy_of(self), other = copy_of(url);
    return uri_equals(&one, &other, mode);
}

Array *METHOD(__serialize)(Object *self) { return uri_serialize(METHOD(toAsciiString)(self)); }

static bool parse_alone(Parts *url, const String *text) { return parse(url, text, NULL, NULL, false); }
void METHOD(__unserialize)(Object *self, Array *data) { uri_unserialize(self, data, parse_alone); }

Array *METHOD(__debugInfo)(Object *self) {
    Parts url = copy_of(self);
    return uri_describe(&url);
}
