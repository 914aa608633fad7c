// rt/ext/uri/rfc3986.c: Uri\Rfc3986\Uri. An object keeps its parts as they were written, and normalises on demand.
#include <errno.h>
#include <stdlib.h>

#include "rt/ext/uri/uri.h"
#include "rt/platform/address.h"

#define DIGITS "0123456789"
#define SUBDELIMITERS "!$&'()*+,;="

// Syntax.

static bool is_unreserved(char byte) { return byte_is_letter(byte) || byte_is_one_of(byte, DIGITS "-._~"); }

static bool consists_of(Slice text, const char *others) {
    for (; text.start < text.end; text.start++)
        if (!is_unreserved(*text.start) && !byte_is_one_of(*text.start, others) && slice_escape(text) < 0) return false;
    return true;
}

static bool pack_ipv6(const String *host, unsigned char packed[IPV6_SIZE]) {
    char text[IP_TEXT_SIZE] = {0};
    if (host->bytes[0] != '[' || host->length < 2 || host->length - 2 >= sizeof text) return false;
    memcpy(text, host->bytes + 1, host->length - 2);
    return platform_parse_ip(FAMILY_IPV6, text, packed);
}

static bool is_host(const String *host) {
    Slice text = slice_of(host);
    unsigned char packed[IPV6_SIZE];
    if (!slice_skip(&text, "[")) return consists_of(text, SUBDELIMITERS);
    if (*--text.end != ']' || string_has_nul(host) || strchr(host->bytes, '%')) return false;
    if (!slice_skip(&text, "v") && !slice_skip(&text, "V")) return pack_ipv6(host, packed);
    size_t version = strspn(text.start, DIGITS "abcdefABCDEF");
    text.start += version;
    return version && slice_skip(&text, ".") && slice_length(text) && consists_of(text, SUBDELIMITERS ":");
}

static bool is_valid(Part part, const String *text) {
    switch (part) {
    case SCHEME: return text->length && slice_scheme_length(slice_of(text)) == text->length;
    case USER: return consists_of(slice_of(text), SUBDELIMITERS ":");
    case HOST: return is_host(text);
    case PORT: return strspn(text->bytes, DIGITS) == text->length;
    case PATH: return consists_of(slice_of(text), SUBDELIMITERS ":@/");
    default: return consists_of(slice_of(text), SUBDELIMITERS ":@/?");
    }
}

static void split_authority(Parts *parts, Slice text) {
    if (memchr(text.start, '@', slice_length(text))) {
        parts->of[USER] = slice_copy(slice_take(&text, "@"));
        text.start++;
    }
    const char *host = text.start;
    if (slice_skip(&text, "[")) slice_take(&text, "]");
    parts->of[HOST] = slice_copy((Slice){host, slice_take(&text, ":").end});
    if (slice_skip(&text, ":")) parts->of[PORT] = slice_copy(text);
}

// Gives what is wrong, or NULL.
static const char *split(Parts *parts, Slice text) {
    Slice rest = text, scheme = slice_take(&rest, ":/?#");
    if (slice_skip(&rest, ":")) {
        parts->of[SCHEME] = slice_copy(scheme);
        text = rest;
    }
    if (slice_skip(&text, "//")) split_authority(parts, slice_take(&text, "/?#"));
    parts->of[PATH] = slice_copy(slice_take(&text, "?#"));
    if (slice_skip(&text, "?")) parts->of[QUERY] = slice_copy(slice_take(&text, "#"));
    if (slice_skip(&text, "#")) parts->of[FRAGMENT] = slice_copy(text);
    for (Part part = SCHEME; part < PART_COUNT; part++)
        if (parts->of[part] && !is_valid(part, parts->of[part])) return "The specified URI is malformed";
    errno = 0;
    parts_port(parts);
    return errno == ERANGE ? "The port is out of range" : NULL;
}

// Paths.

static bool has_colon_first(const String *path) { return path->bytes[strcspn(path->bytes, ":/")] == ':'; }

// So that the path is not taken for a scheme.
static void guard_path(Parts *parts) {
    if (!parts->of[SCHEME] && has_colon_first(parts->of[PATH]))
        parts_set(parts, PATH, string_format("./%s", parts->of[PATH]->bytes));
}

// A first "." stays where the segment after it could be taken for a root or a scheme.
static bool needs_dot(const Parts *parts, Slice rest, bool is_relative) {
    Slice next = slice_take(&rest, "/");
    return slice_length(next) ? is_relative && memchr(next.start, ':', slice_length(next)) : !parts->of[HOST];
}

// A relative reference keeps the ".." that lead out of it. As in PHP, one with a host but no scheme counts as that.
static void remove_dot_segments(Parts *parts) {
    Slice rest = slice_of(parts->of[PATH]);
    Buffer path = {0};
    if (slice_skip(&rest, "/")) buffer_add_byte(&path, '/');
    bool is_relative = !parts->of[SCHEME] && (parts->of[HOST] || !path.length);
    size_t root = path.length, floor = root;
    for (bool has_more = true; has_more;) {
        Slice segment = slice_take(&rest, "/");
        size_t length = slice_length(segment), dots = strspn(segment.start, ".") == length && length <= 2 ? length : 0;
        has_more = slice_skip(&rest, "/");
        if (dots == 2 && path.length > floor) {
            for (path.length--; path.length > floor && path.storage->bytes[path.length - 1] != '/';) path.length--;
        } else if (dots == 1 ? has_more && path.length == root && needs_dot(parts, rest, is_relative)
                             : !dots || is_relative) {
            buffer_add(&path, segment.start, length + has_more);
            if (dots == 2) floor = path.length;
        }
    }
    parts_set(parts, PATH, buffer_finish(&path));
    guard_path(parts);
}

static String *merge_paths(const Parts *base, const String *path) {
    const char *start = base->of[PATH]->bytes, *slash = strrchr(start, '/');
    return string_format("%.*s%s%s", slash ? (int)(slash + 1 - start) : 0, start, base->of[HOST] && !*start ? "/" : "",
                         path->bytes);
}

static void resolve(Parts *parts, const Parts *base) {
    const String *path = parts->of[PATH];
    bool is_local = !parts->of[SCHEME] && !parts->of[HOST];
    if (!parts->of[SCHEME]) parts_copy(parts, base, SCHEME, is_local ? PORT : SCHEME);
    if (is_local && !path->length) {
        parts_copy(parts, base, PATH, parts->of[QUERY] ? PATH : QUERY);
        return;
    }
    bool is_merged = is_local && path->bytes[0] != '/';
    if (is_merged) parts_set(parts, PATH, merge_paths(base, path));
    remove_dot_segments(parts);
    // PHP guards two empty segments at the start even after a host.
    const char *result = parts->of[PATH]->bytes;
    if (is_merged && parts->of[HOST] && strncmp(result, "//", 2) == 0 && (!result[2] || result[2] == '/'))
        parts_set(parts, PATH, string_format("/.%s", result));
}

static const char *parse(Parts *parts, const String *text, Object *base) {
    const char *problem = split(parts, slice_of(text));
    if (!problem && base && !parts_of(base)->of[SCHEME]) problem = "The specified base URI must be absolute";
    if (problem)
        parts_release(parts);
    else if (base)
        resolve(parts, parts_of(base));
    return problem;
}

// Normal forms.

static String *normal_text(const String *raw, bool is_caseless) {
    Buffer normal = {0};
    for (Slice text = slice_of(raw); text.start < text.end;) {
        int escaped = slice_escape(text);
        char byte = escaped < 0 ? *text.start : (char)escaped;
        if (escaped >= 0 && !is_unreserved(byte))
            buffer_add_format(&normal, "%%%02X", escaped);
        else
            buffer_add_byte(&normal, (char)(is_caseless && byte_is_letter(byte) ? byte | 0x20 : byte));
        text.start += escaped < 0 ? 1 : 3;
    }
    return buffer_finish(&normal);
}

static Parts normalized(Object *self) {
    const Parts *raw = parts_of(self);
    Parts parts = {0};
    for (Part part = SCHEME; part < PART_COUNT; part++)
        if (raw->of[part]) parts.of[part] = normal_text(raw->of[part], part == SCHEME || part == HOST);
    if (parts_port(raw).tag == TAG_INT) parts_set(&parts, PORT, string_from_int(parts_port(raw).integer));
    remove_dot_segments(&parts);
    return parts;
}

static Parts as_written(Object *self) {
    Parts parts = {0};
    parts_copy(&parts, parts_of(self), SCHEME, FRAGMENT);
    return parts;
}

// A whole URI spells an IPv6 address in full.
static Parts with_full_address(Parts parts) {
    unsigned char packed[IPV6_SIZE];
    if (!parts.of[HOST] || !pack_ipv6(parts.of[HOST], packed)) return parts;
    Buffer host = {0};
    for (size_t i = 0; i < IPV6_SIZE; i += 2)
        buffer_add_format(&host, "%c%02x%02x", i ? ':' : '[', packed[i], packed[i + 1]);
    buffer_add_byte(&host, ']');
    parts_set(&parts, HOST, buffer_finish(&host));
    return parts;
}

static Parts with_password_apart(Parts parts) {
    if (!parts.of[USER]) return parts;
    Slice rest = slice_of(parts.of[USER]), name = slice_take(&rest, ":");
    slice_skip(&rest, ":");
    parts.of[PASSWORD] = slice_copy(rest);
    parts_set(&parts, USER, slice_copy(name));
    return parts;
}

static String *pick(Parts parts, Part part) {
    String *text = retain_optional(parts.of[part]);
    parts_release(&parts);
    return text;
}

static String *join(Parts parts) {
    parts = with_full_address(parts);
    String *text = parts_join(&parts);
    parts_release(&parts);
    return text;
}

// Changes.

static Object *refuse(const char *problem) {
    throw_error(CLASS(Uri_InvalidUriException), "%s", problem);
    return NULL;
}

static Object *with(Object *self, Part part, String *text) {
    static const char *const names[] = {"scheme", "userinfo", "", "host", "port", "path", "query", "fragment"};
    String *const *old = parts_of(self)->of;
    Class *invalid = CLASS(Uri_InvalidUriException);
    if (text && !old[HOST] && (part == USER || part == PORT))
        throw_error(invalid, "Cannot set a %s without having a host", names[part]);
    else if (!text && part == HOST && (old[USER] || old[PORT]))
        throw_error(invalid, "Cannot remove the host from a URI that has a %s", names[old[USER] ? USER : PORT]);
    else if (text && (!is_valid(part, text) || (part == PATH && old[HOST] && text->length && text->bytes[0] != '/')))
        throw_error(invalid, "The specified %s is malformed", names[part]);
    if (has_thrown()) return NULL;
    Parts parts = as_written(self);
    parts_set(&parts, part, retain_optional(text));
    // In PHP a lone slash has no segment, and so does not outlast the coming of a host.
    if (part == HOST && text && !old[HOST] && string_is(old[PATH], "/")) parts_set(&parts, PATH, string_empty());
    const String *path = parts.of[PATH];
    if (parts.of[HOST] && path->length && path->bytes[0] != '/')
        parts_set(&parts, PATH, string_format("/%s", path->bytes));
    guard_path(&parts);
    return uri_new(self->class, &parts);
}

// Methods.

#define METHOD(name) php_Uri_Rfc3986_Uri__##name
#define GETTERS(Name, part, view)                                                           \
    String *METHOD(get##Name)(Object * self) { return pick(view(normalized(self)), part); } \
    String *METHOD(getRaw##Name)(Object * self) { return pick(view(as_written(self)), part); }
#define ACCESSORS(Name, part) \
    GETTERS(Name, part, )     \
    Object *METHOD(with##Name)(Object * self, String * text) { return with(self, part, text); }

ACCESSORS(Scheme, SCHEME)
ACCESSORS(UserInfo, USER)
ACCESSORS(Host, HOST)
ACCESSORS(Path, PATH)
ACCESSORS(Query, QUERY)
ACCESSORS(Fragment, FRAGMENT)
GETTERS(Username, USER, with_password_apart)
GETTERS(Password, PASSWORD, with_password_apart)

Value METHOD(getPort)(Object *self) { return parts_port(parts_of(self)); }

Object *METHOD(withPort)(Object *self, Value port) {
    String *text = port.tag == TAG_INT ? string_from_int(port.integer) : NULL;
    Object *changed = with(self, PORT, text);
    string_release(text);
    return changed;
}

Object *METHOD(parse)(Class *called, String *uri, Object *base) {
    Parts parts = {0};
    return parse(&parts, uri, base) ? NULL : uri_new(called, &parts);
}

void METHOD(__construct)(Object *self, String *uri, Object *base) {
    Parts parts = {0};
    const char *problem = parse(&parts, uri, base);
    if (problem)
        refuse(problem);
    else
        uri_initialize(self, &parts);
}

Object *METHOD(resolve)(Object *self, String *uri) {
    Parts parts = {0};
    const char *problem = parse(&parts, uri, self);
    return problem ? refuse(problem) : uri_new(self->class, &parts);
}

bool METHOD(equals)(Object *self, Object *uri, Object *mode) {
    Parts one = with_full_address(normalized(self)), other = with_full_address(normalized(uri));
    return uri_equals(&one, &other, mode);
}

String *METHOD(toString)(Object *self) { return join(normalized(self)); }
String *METHOD(toRawString)(Object *self) { return join(as_written(self)); }
Array *METHOD(__serialize)(Object *self) { return uri_serialize(join(as_written(self))); }

static bool parse_alone(Parts *parts, const String *text) { return !parse(parts, text, NULL); }
void METHOD(__unserialize)(Object *self, Array *data) { uri_unserialize(self, data, parse_alone); }

Array *METHOD(__debugInfo)(Object *self) {
    Parts parts = with_password_apart(as_written(self));
    return uri_describe(&parts);
}
