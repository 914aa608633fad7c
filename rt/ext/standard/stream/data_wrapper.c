// rt/ext/standard/stream/data_wrapper.c: data: URLs, as in RFC 2397.
#include "rt/ext/standard/stream/wrapper.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

// Reads "type/subtype;name=value;base64" into the fields. Gives what is wrong with it, or NULL.
static const char *read_header(const char *at, const char *end, Array *fields, bool *is_base64) {
    const char *stop = at + strcspn(at, ";,");
    if (memchr(at, '/', (size_t)(stop - at)))
        array_set_c(fields, "mediatype", value_string(string_between(at, stop)));
    else if (at < end && strncmp(at, ";base64,", strlen(";base64,")) != 0)
        return "illegal media type";
    for (at = stop; at < end; at = stop) {
        stop = ++at;
        stop += strcspn(at, ";,");
        const char *equals = memchr(at, '=', (size_t)(stop - at));
        if (!equals) return (*is_base64 = strncmp(at, "base64,", strlen("base64,")) == 0) ? NULL : "illegal parameter";
        String *name = string_between(at, equals);
        if (!string_is(name, "mediatype"))
            array_set(fields, key_string(name), value_string(string_between(equals + 1, stop)));
        string_release(name);
    }
    return NULL;
}

static Stream *open_data(Opening *opening) {
    const char *header = opening->path->bytes + strlen("data:");
    if (strncmp(header, "//", 2) == 0) header += 2;
    const char *comma = strchr(header, ',');
    if (!comma) return opening_fail(opening, "rfc2397: no comma in URL");
    Array *fields = array_new_hashed(0);
    bool is_base64 = false;
    const char *problem = read_header(header, comma, fields, &is_base64);
    array_set_c(fields, "base64", value_bool(is_base64));
    String *encoded = string_from_c(comma + 1);
    Value contents = is_base64 ? php_base64_decode(encoded, true) : value_string(php_urldecode(encoded));
    if (!problem && contents.tag != TAG_STRING) problem = "unable to decode";
    Stream *stream = problem ? opening_fail(opening, "rfc2397: %s", problem)
                             : stream_of_data(contents.string, opening->mode, array_retain(fields));
    value_release(contents);
    string_release(encoded);
    array_release(fields);
    return stream;
}

const Wrapper data_wrapper = {"RFC2397", open_data, .is_remote = true};
