// rt/ext/uri/whatwg_parser.c: the URL Standard's parser, by descent. A path is kept as its text.
#include <ctype.h>

#include "rt/ext/uri/uri.h"

// What each part escapes, besides controls and all that is not ASCII.
#define FRAGMENT_SET " \"<>`"
#define QUERY_SET " \"#<>"
#define PATH_SET QUERY_SET "?^`{}"
#define USER_SET PATH_SET "/:;=@[\\]|"

typedef struct Parser {
    Parts *url;
    Slice rest;
    Problems *problems;
    bool is_changing;  // it reads one part of a URL that exists
} Parser;

// 0 for a special scheme that has none, and -1 for any other.
static int default_port(const String *scheme) {
    static const struct {
        const char *scheme;
        int port;
    } special[] = {{"http", 80}, {"https", 443}, {"ws", 80}, {"wss", 443}, {"ftp", 21}, {"file", 0}};
    for (size_t i = 0; i < sizeof special / sizeof *special; i++)
        if (string_is(scheme, special[i].scheme)) return special[i].port;
    return -1;
}

static bool is_special(const Parts *url) { return default_port(url->of[SCHEME]) >= 0; }
static bool is_file(const Parts *url) { return string_is(url->of[SCHEME], "file"); }
static bool has_opaque_path(const Parts *url) { return !url->of[HOST] && url->of[PATH]->bytes[0] != '/'; }
static bool has_server(const Parts *url) { return url->of[HOST] && url->of[HOST]->length && !is_file(url); }
static const char *delimiters(const Parts *url) { return is_special(url) ? "/\\?#" : "/?#"; }

static void note(Parser *parser, const char *type, const char *at) {
    problems_note(parser->problems, type, (Slice){at, parser->rest.end});
}
static bool fail(Parser *parser, const char *type, const char *at) {
    return problems_fail(parser->problems, type, (Slice){at, parser->rest.end});
}

static void add_checked(Parser *parser, Buffer *buffer, Slice text, const char *set) {
    for (const char *at = text.start; at < text.end; at++)
        if ((unsigned char)*at < ' ' || byte_is_one_of(*at, " \"#<>[\\]^`{|}\x7f") ||
            (*at == '%' && slice_escape((Slice){at, text.end}) < 0))
            note(parser, "InvalidUrlUnit", at);
    whatwg_encode(buffer, text, set);
}

static void read_part(Parser *parser, Part part, const char *stops, const char *set) {
    Buffer text = {0};
    add_checked(parser, &text, slice_take(&parser->rest, parser->is_changing ? "" : stops), set);
    parts_set(parser->url, part, buffer_finish(&text));
}

static void read_query(Parser *parser) {
    read_part(parser, QUERY, "#", is_special(parser->url) ? QUERY_SET "'" : QUERY_SET);
}

static bool skip_slash(Parser *parser) {
    if (slice_skip(&parser->rest, "/")) return true;
    if (!is_special(parser->url) || !slice_skip(&parser->rest, "\\")) return false;
    note(parser, "InvalidReverseSoldius", parser->rest.start - 1);
    return true;
}

// Paths.

static bool is_drive(Slice text) {
    return slice_length(text) == 2 && byte_is_letter(text.start[0]) && byte_is_one_of(text.start[1], ":|");
}
static bool starts_with_drive(Slice text) { return is_drive(slice_take(&text, "/\\?#")); }
static bool path_has_drive(const char *path, size_t length) {
    return length >= 3 && byte_is_letter(path[1]) && path[2] == ':' && (length == 3 || path[3] == '/');
}

static void shorten(const Parts *url, Buffer *path) {
    if (is_file(url) && path->length == 3 && path_has_drive(path->storage->bytes, 3)) return;
    while (path->length && path->storage->bytes[--path->length] != '/') continue;
}

static int count_dots(Slice segment) {
    int count = 0;
    while (count < 2 && (slice_skip(&segment, ".") || slice_skip(&segment, "%2e") || slice_skip(&segment, "%2E")))
        count++;
    return slice_length(segment) ? 0 : count;
}

// Adds segments to `path`, which it takes. The slash before the first has been read.
static void read_segments(Parser *parser, Buffer path) {
    const char *stops = !parser->is_changing ? delimiters(parser->url) : is_special(parser->url) ? "/\\" : "/";
    for (bool has_more = true; has_more;) {
        Slice segment = slice_take(&parser->rest, stops);
        int dots = count_dots(segment);
        bool is_first = !path.length;
        if (dots == 2) shorten(parser->url, &path);
        if (!dots) {
            buffer_add_byte(&path, '/');
            add_checked(parser, &path, segment, PATH_SET);
        }
        if (is_first && is_file(parser->url) && is_drive(segment)) path.storage->bytes[2] = ':';
        has_more = skip_slash(parser);
        if (dots && !has_more) buffer_add_byte(&path, '/');
    }
    parts_set(parser->url, PATH, buffer_finish(&path));
}

static void read_path(Parser *parser) {
    if (skip_slash(parser) || is_special(parser->url) ||
        (parser->is_changing && (slice_length(parser->rest) || !parser->url->of[HOST])))
        read_segments(parser, (Buffer){0});
    else
        parts_set(parser->url, PATH, string_empty());
}

static void read_relative_path(Parser *parser, const Parts *base) {
    if (!slice_length(parser->rest) || byte_is_one_of(*parser->rest.start, "?#")) {
        parts_copy(parser->url, base, PATH, QUERY);
        return;
    }
    Buffer path = {0};
    if (is_file(base) && starts_with_drive(parser->rest))
        note(parser, "FileInvalidWindowsDriveLetter", parser->rest.start);
    else
        buffer_add_string(&path, base->of[PATH]);
    shorten(base, &path);
    read_segments(parser, path);
}

// Authorities.

// A URL has both or neither.
static void set_credential(Parts *url, Part part, Slice text) {
    Buffer encoded = {0};
    whatwg_encode(&encoded, text, USER_SET);
    Part other = part == USER ? PASSWORD : USER;
    parts_set(url, part, buffer_finish(&encoded));
    if (!url->of[other]) url->of[other] = string_empty();
    if (!url->of[USER]->length && !url->of[PASSWORD]->length) parts_copy(url, &(Parts){0}, USER, PASSWORD);
}

static void drop_default_port(Parts *url) {
    int port = default_port(url->of[SCHEME]);
    if (port > 0 && url->of[PORT] && parts_port(url).integer == port) parts_set(url, PORT, NULL);
}

static bool read_port(Parser *parser) {
    Slice digits = slice_take(&parser->rest, delimiters(parser->url));
    int64_t port = 0;
    for (const char *at = digits.start; at < digits.end; at++) {
        if (!isdigit((unsigned char)*at)) return fail(parser, "PortInvalid", at);
        if (port <= UINT16_MAX) port = port * 10 + *at - '0';
    }
    if (port > UINT16_MAX) return fail(parser, "PortOutOfRange", digits.end);
    parts_set(parser->url, PORT, slice_length(digits) ? string_from_int(port) : NULL);
    drop_default_port(parser->url);
    return true;
}

static bool set_host(Parser *parser, Slice text) {
    String *host = slice_length(text)
                       ? whatwg_parse_host(text, parser->rest.end, is_special(parser->url), parser->problems)
                       : string_empty();
    parts_set(parser->url, HOST, host);
    if (host && is_file(parser->url) && string_is(host, "localhost")) parts_set(parser->url, HOST, string_empty());
    return host != NULL;
}

static bool read_host(Parser *parser) {
    Parts *url = parser->url;
    Slice rest = slice_take(&parser->rest, delimiters(url)), host = rest;
    if (is_file(url)) return set_host(parser, host);
    if (slice_skip(&rest, "[")) slice_take(&rest, "]");
    host.end = slice_take(&rest, ":").end;
    bool has_port = slice_skip(&rest, ":");
    if (!slice_length(host) && (has_port || is_special(url))) return fail(parser, "HostMissing", host.start);
    if (parser->is_changing && has_port) return false;
    if (parser->is_changing && !slice_length(host) && (url->of[USER] || url->of[PASSWORD] || url->of[PORT]))
        return true;
    parser->rest.start = rest.start;
    return set_host(parser, host) && (!has_port || read_port(parser));
}

static bool read_authority(Parser *parser) {
    for (; is_special(parser->url) && slice_length(parser->rest) && byte_is_one_of(*parser->rest.start, "/\\");
         parser->rest.start++)
        note(parser, "SpecialSchemeMissingFollowingSolidus", parser->rest.start);
    Slice ahead = parser->rest, authority = slice_take(&ahead, delimiters(parser->url));
    const char *sign = memrchr(authority.start, '@', slice_length(authority));
    if (sign) {
        note(parser, "InvalidCredentials", sign);
        Slice credentials = {authority.start, sign};
        set_credential(parser->url, USER, slice_take(&credentials, ":"));
        if (slice_skip(&credentials, ":")) set_credential(parser->url, PASSWORD, credentials);
        parser->rest.start = sign + 1;
        if (sign + 1 == authority.end) return fail(parser, "HostMissing", authority.end);
    }
    if (!read_host(parser)) return false;
    read_path(parser);
    return true;
}

// Whole URLs.

// The base is NULL unless it is a file too.
static bool read_file(Parser *parser, const Parts *base) {
    parts_set(parser->url, HOST, base ? string_retain(base->of[HOST]) : string_empty());
    bool is_rooted = skip_slash(parser);
    Buffer path = {0};
    if (base && !is_rooted) {
        read_relative_path(parser, base);
        return true;
    }
    if (is_rooted && skip_slash(parser)) {
        if (!starts_with_drive(parser->rest)) {
            if (!read_host(parser)) return false;
            skip_slash(parser);
        } else {
            note(parser, "FileInvalidWindowsDriveLetterHost", parser->rest.start);
            parts_set(parser->url, HOST, string_empty());
        }
    } else if (base && !starts_with_drive(parser->rest) &&
               path_has_drive(base->of[PATH]->bytes, base->of[PATH]->length)) {
        buffer_add(&path, base->of[PATH]->bytes, 3);
    }
    read_segments(parser, path);
    return true;
}

static bool read_relative(Parser *parser, const Parts *base) {
    bool is_rooted = skip_slash(parser);
    if (is_rooted && skip_slash(parser)) return read_authority(parser);
    parts_copy(parser->url, base, USER, PORT);
    if (is_rooted)
        read_segments(parser, (Buffer){0});
    else
        read_relative_path(parser, base);
    return true;
}

static String *read_scheme(Parser *parser) {
    Slice scheme = {parser->rest.start, parser->rest.start + slice_scheme_length(parser->rest)};
    if (!slice_length(scheme) || (scheme.end < parser->rest.end ? *scheme.end != ':' : !parser->is_changing))
        return NULL;
    parser->rest.start = scheme.end;
    slice_skip(&parser->rest, ":");
    String *written = slice_copy(scheme), *lower = string_lower(written);
    string_release(written);
    return lower;
}

static bool read_after_scheme(Parser *parser, const Parts *base) {
    Parts *url = parser->url;
    if (base && !string_equals(base->of[SCHEME], url->of[SCHEME])) base = NULL;
    bool has_slashes = slice_skip(&(Slice){parser->rest.start, parser->rest.end}, "//");
    if (is_special(url) && !has_slashes) note(parser, "SpecialSchemeMissingFollowingSolidus", parser->rest.start);
    if (is_file(url)) return read_file(parser, base);
    if (slice_skip(&parser->rest, "//")) return read_authority(parser);
    if (is_special(url)) return base ? read_relative(parser, base) : read_authority(parser);
    if (skip_slash(parser))
        read_segments(parser, (Buffer){0});
    else
        read_part(parser, PATH, "?#", "");
    return true;
}

static bool read_through_path(Parser *parser, const Parts *base) {
    parser->url->of[SCHEME] = read_scheme(parser);
    if (parser->url->of[SCHEME]) return read_after_scheme(parser, base);
    if (!base || (has_opaque_path(base) && *parser->rest.start != '#'))
        return fail(parser, "MissingSchemeNonRelativeUrl", parser->rest.start);
    parts_copy(parser->url, base, SCHEME, SCHEME);
    return is_file(base) ? read_file(parser, base) : read_relative(parser, base);
}

// Without its tabs and line breaks.
static String *clean(Slice text, const char *end, Problems *problems) {
    Buffer kept = {0};
    for (const char *at = text.start; at < text.end; at++) {
        if (!byte_is_one_of(*at, "\t\n\r"))
            buffer_add_byte(&kept, *at);
        else if (kept.length == (size_t)(at - text.start))
            problems_note(problems, "InvalidUrlUnit", (Slice){at, end});
    }
    return buffer_finish(&kept);
}

bool whatwg_parse(Parts *url, const String *text, const Parts *base, Problems *problems) {
    Slice whole = slice_of(text), trimmed = whole;
    while (trimmed.start < trimmed.end && (unsigned char)*trimmed.start <= ' ') trimmed.start++;
    while (trimmed.start < trimmed.end && (unsigned char)trimmed.end[-1] <= ' ') trimmed.end--;
    if (trimmed.start > whole.start) problems_note(problems, "InvalidUrlUnit", whole);
    if (trimmed.end < whole.end) problems_note(problems, "InvalidUrlUnit", (Slice){trimmed.end, whole.end});
    String *input = clean(trimmed, whole.end, problems);
    Parser parser = {url, slice_of(input), .problems = problems};
    bool is_parsed = read_through_path(&parser, base);
    if (is_parsed && slice_skip(&parser.rest, "?")) read_query(&parser);
    if (is_parsed && slice_skip(&parser.rest, "#")) read_part(&parser, FRAGMENT, "", FRAGMENT_SET);
    if (!is_parsed) parts_release(url);
    string_release(input);
    return is_parsed;
}

// Changes.

static bool change_scheme(Parser *parser) {
    Parts *url = parser->url;
    String *scheme = read_scheme(parser);
    if (!scheme) return false;
    bool fits = (default_port(scheme) >= 0) == is_special(url) &&
                !(string_is(scheme, "file") && (url->of[USER] || url->of[PASSWORD] || url->of[PORT])) &&
                !(is_file(url) && !url->of[HOST]->length);
    if (fits) parts_set(url, SCHEME, string_retain(scheme));
    drop_default_port(url);
    string_release(scheme);
    return true;
}

static bool change(Parser *parser, Part part, const String *text) {
    Parts *url = parser->url;
    switch (part) {
    case SCHEME: return change_scheme(parser);
    case USER:
    case PASSWORD:
        if (has_server(url)) set_credential(url, part, slice_of(text));
        return true;
    case HOST: return has_opaque_path(url) || read_host(parser);
    case PORT: return !has_server(url) || (text->bytes[0] != '-' && read_port(parser));
    case PATH:
        if (!has_opaque_path(url)) read_path(parser);
        return true;
    default:
        slice_skip(&parser->rest, part == QUERY ? "?" : "#");
        if (!text->length)
            parts_set(url, part, NULL);
        else if (part == QUERY)
            read_query(parser);
        else
            read_part(parser, FRAGMENT, "", FRAGMENT_SET);
        return true;
    }
}

bool whatwg_change(Parts *url, Part part, const String *text, Problems *problems) {
    String *input = clean(slice_of(text), slice_of(text).end, problems);
    bool is_changed = change(&(Parser){url, slice_of(input), problems, .is_changing = true}, part, text);
    string_release(input);
    return is_changed;
}
