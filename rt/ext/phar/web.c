// rt/ext/phar/web.c: webPhar(), which answers a web request from the members of the running archive.
#include <inttypes.h>

#include "rt/core/request/host.h"
#include "rt/core/request/image.h"
#include "rt/ext/phar/objects.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"
#include "tokenizer_stubs.h"

typedef enum Munged {
    MUNGED_PHP_SELF,
    MUNGED_REQUEST_URI,
    MUNGED_SCRIPT_FILENAME,
    MUNGED_SCRIPT_NAME,
    MUNGED_COUNT
} Munged;
static const char *const munged_names[] = {"PHP_SELF", "REQUEST_URI", "SCRIPT_FILENAME", "SCRIPT_NAME"};
#define EXPECTED "expecting an array of any of these strings: PHP_SELF, REQUEST_URI, SCRIPT_FILENAME, SCRIPT_NAME"

static bool *munges(void) {
    static StateKey key = {.size = MUNGED_COUNT * sizeof(bool)};
    return request_state(&key);
}

void php_Phar__mungServer(UNUSED Class *called, Array *names) {
    if (!array_count(names) || array_count(names) > MUNGED_COUNT)
        throw_error(CLASS(PharException), "%s values passed to Phar::mungServer(), " EXPECTED,
                    array_count(names) ? "Too many" : "No");
    ARRAY_FOR_EACH(entry, names) {
        if (!has_thrown() && entry.value.tag != TAG_STRING)
            throw_error(CLASS(PharException), "Non-string value passed to Phar::mungServer(), " EXPECTED);
        for (int i = 0; !has_thrown() && i < MUNGED_COUNT; i++)
            munges()[i] |= string_is(entry.value.string, munged_names[i]);
    }
}

typedef struct Visit {
    Archive *archive;
    const char *base;  // the path of the archive in URLs
    Array *types;
} Visit;

// $_SERVER.

// The old value is kept under a name that starts with "PHAR_".
static void replace_variable(Array *server, const char *name, OWNED String *value) {
    const Value *old = array_find_c(server, name);
    SCOPED String *kept_name = string_format("PHAR_%s", name);
    if (old) array_set_c(server, kept_name->bytes, value_copy(*old));
    if (old) array_set_c(server, name, value_string(string_retain(value)));
    string_release(value);
}

static void drop_start(Array *server, const char *name, const char *start) {
    const Value *old = array_find_c(server, name);
    size_t length = strlen(start);
    if (old && old->tag == TAG_STRING && old->string->length > length &&
        strncmp(old->string->bytes, start, length) == 0)
        replace_variable(server, name, string_from_c(old->string->bytes + length));
}

static void munge_server(const Visit *visit, const Member *member) {
    superglobal_prepare(LITERAL("_SERVER"));
    Value *place = variables_find(global_variables(), LITERAL("_SERVER"));
    if (!place || (place = slot_deref(place))->tag != TAG_ARRAY) return;
    Array *server = array_separate(&place->array);
    SCOPED String *script = string_concat(LITERAL("/"), member->name);
    SCOPED String *url = phar_url_of(visit->archive, member->name->bytes);
    drop_start(server, "PATH_INFO", script->bytes);
    replace_variable(server, "PATH_TRANSLATED", string_retain(url));
    if (munges()[MUNGED_REQUEST_URI]) drop_start(server, "REQUEST_URI", visit->base);
    if (munges()[MUNGED_PHP_SELF]) drop_start(server, "PHP_SELF", visit->base);
    if (munges()[MUNGED_SCRIPT_NAME]) replace_variable(server, "SCRIPT_NAME", string_retain(script));
    if (munges()[MUNGED_SCRIPT_FILENAME]) replace_variable(server, "SCRIPT_FILENAME", string_retain(url));
}

// Answers.

static void send_header(OWNED String *line) {
    php_header(line, true, 0);
    string_release(line);
}

static void send_error(const char *status, const char *title, const char *heading) {
    send_header(string_format("HTTP/1.0 %s", status));
    SCOPED String *page = string_format(
        "<html>\n <head>\n  <title>%s</title>\n </head>\n <body>\n  <h1>%s</h1>\n </body>\n</html>", title, heading);
    output_string(page);
}

// A MIME type, or one of Phar::PHP and Phar::PHPS.
static Value type_of(const Visit *visit, const String *name) {
    static const struct {
        const char *endings, *type;
    } known[] = {
        {" c cc cpp c++ dtd h log rng txt xsd ", "text/plain"},
        {" avi ", "video/avi"},
        {" bmp ", "image/bmp"},
        {" css ", "text/css"},
        {" gif ", "image/gif"},
        {" htm html htmls ", "text/html"},
        {" ico ", "image/x-ico"},
        {" jpe jpg jpeg ", "image/jpeg"},
        {" js ", "application/x-javascript"},
        {" midi mid ", "audio/midi"},
        {" mod ", "audio/mod"},
        {" mov ", "movie/quicktime"},
        {" mp3 ", "audio/mp3"},
        {" mpg mpeg ", "video/mpeg"},
        {" pdf ", "application/pdf"},
        {" png ", "image/png"},
        {" swf ", "application/shockwave-flash"},
        {" tif tiff ", "image/tiff"},
        {" wav ", "audio/wav"},
        {" xbm ", "image/xbm"},
        {" xml ", "text/xml"},
    };
    const char *dot = strrchr(name->bytes, '.'), *ending = dot ? dot + 1 : "";
    const Value *given = dot ? array_find_c(visit->types, ending) : NULL;
    if (given) return value_copy(*given);
    if (!strcmp(ending, "php") || !strcmp(ending, "inc")) return value_int(CONSTANT_Phar__PHP);
    if (!strcmp(ending, "phps")) return value_int(CONSTANT_Phar__PHPS);
    SCOPED String *word = string_format(" %s ", ending);
    for (size_t i = 0; i < LENGTH_OF(known); i++)
        if (strstr(known[i].endings, word->bytes)) return value_from_c(known[i].type);
    return value_from_c("application/octet-stream");
}

static void send_member(const Visit *visit, Member *member, OWNED Value type, bool is_found) {
    SCOPED String *url = phar_url_of(visit->archive, member->name->bytes);
    if (type.tag == TAG_STRING) {
        send_header(string_format("Content-type: %s", type.string->bytes));
        send_header(string_format("Content-length: %" PRId64, member->size));
        php_readfile(url, false, VALUE_NULL);
    } else if (type.tag == TAG_INT && type.integer == CONSTANT_Phar__PHPS) {
        php_highlight_file(url, false);
    } else if (type.tag == TAG_INT && type.integer == CONSTANT_Phar__PHP) {
        if (is_found) munge_server(visit, member);
        value_release(unit_include(url, REQUIRE_ONCE));
    } else {
        throw_error(CLASS(PharException),
                    "Unknown mime type specifier used%s, only Phar::PHP, Phar::PHPS and a mime type string are allowed",
                    type.tag == TAG_INT ? "" : " (not a string or int)");
    }
    value_release(type);
}

static Member *find_file(const Visit *visit, const char *path) {
    SCOPED String *name = phar_name_tidy(path, NULL);
    return archive_look_up(visit->archive, name->bytes, WANT_FILE, false);
}

// What follows the name of a member is its PATH_INFO.
static Member *find_longest(const Visit *visit, const String *path) {
    for (const char *end = string_end(path); end > path->bytes;
         end = memrchr(path->bytes, '/', (size_t)(end - path->bytes))) {
        SCOPED String *start = string_between(path->bytes, end);
        Member *member = find_file(visit, start->bytes);
        if (member) return member;
    }
    return NULL;
}

static void answer(const Visit *visit, const String *path, const String *index, const String *fallback) {
    bool is_top = !path->length || string_is(path, "/");
    const char *index_name = index && index->length ? index->bytes + (index->bytes[0] == '/') : "index.php";
    Member *member = is_top ? find_file(visit, index_name) : find_longest(visit, path);
    if (member && is_top) {
        send_header(string_from_c("HTTP/1.1 301 Moved Permanently"));
        send_header(string_format("Location: %s/%s", visit->base, index_name));
    } else if (member) {
        send_member(visit, member, type_of(visit, member->name), true);
    } else if (fallback && (member = find_file(visit, fallback->bytes))) {
        send_member(visit, member, value_int(CONSTANT_Phar__PHP), false);
    } else {
        send_error("404 Not Found", "File Not Found", "404 - File Not Found");
    }
}

static bool is_web_method(const char *method) {
    static const char *const methods[] = {"GET", "POST", "DELETE", "HEAD", "OPTIONS", "PATCH", "PUT"};
    for (size_t i = 0; method && i < LENGTH_OF(methods); i++)
        if (strcmp(method, methods[i]) == 0) return true;
    return false;
}

void php_Phar__webPhar(UNUSED Class *called, String *alias, String *index, String *fallback, Array *types,
                       const Callable *rewrite) {
    const WebHost *web = request.host->web;
    Archive *archive = phar_map(alias);
    if (!archive || !web || !is_web_method(web->variable("REQUEST_METHOD"))) return;
    const char *base = web->variable("SCRIPT_NAME"), *rest = web->variable("PATH_INFO");
    if (!base || !strstr(base, strrchr(archive->path->bytes, '/') + 1)) return;
    Value path = value_from_c(rest ? rest : "");
    archive_hold(archive);
    if (rewrite) value_replace(&path, callable_call(rewrite, 1, &path));
    if (path.tag == TAG_STRING)
        answer(&(Visit){archive, base, types}, path.string, index, fallback);
    else if (path.tag == TAG_FALSE)
        send_error("403 Access Denied", "Access Denied", "403 - File Access Denied");
    else if (!has_thrown())
        throw_error(CLASS(PharException), "phar error: rewrite callback must return a string or false");
    value_release(path);
    archive_let_go(archive);
    if (!has_thrown()) throw_object(object_retain(&unwind_for_exit));
}
