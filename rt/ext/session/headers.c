// rt/ext/session/headers.c: what a session adds to the response: its id, and limits on caching.
#include <inttypes.h>
#include <strings.h>

#include "date_stubs.h"
#include "rt/ext/session/session.h"
#include "rt/ext/standard/basic_headers.h"
#include "rt/ext/standard/url_rewriter.h"
#include "standard_stubs.h"

static void send_line(OWNED String *line, bool replaces) {
    php_header(line, replaces, 0);
    string_release(line);
}

static void add_date(Buffer *line, const char *before, int64_t time) {
    String *date = php_gmdate(LITERAL("D, d M Y H:i:s \\G\\M\\T"), value_int(time));
    buffer_add_format(line, "%s%s", before, date->bytes);
    string_release(date);
}

static int64_t from_now(int64_t seconds) { return (int64_t)((uint64_t)seconds_since_epoch() + (uint64_t)seconds); }

// The id.

static void remove_lines_like(const Buffer *start) {
    Array *lines = response_so_far()->lines;
    ARRAY_FOR_EACH(entry, lines) {
        if (strncmp(entry.value.string->bytes, start->storage->bytes, start->length) == 0)
            array_remove(lines, entry.key);
    }
}

static void add_attribute(Buffer *line, const char *name, Setting setting) {
    if (*ini_text(setting)) buffer_add_format(line, "; %s=%s", name, ini_text(setting));
}

static bool send_cookie(void) {
    if (output_start.has_happened)
        return session_warn_with_output("Session cookie cannot be sent after headers have already been sent"), false;
    if (ini_bool(INI_SESSION_COOKIE_PARTITIONED) && !ini_bool(INI_SESSION_COOKIE_SECURE))
        return builtin_warning("Partitioned session cookie cannot be used without also configuring it as secure"),
               false;
    Buffer line = {0};
    buffer_add_format(&line, "Set-Cookie: %s=", ini_text(INI_SESSION_NAME));
    remove_lines_like(&line);
    String *id = php_urlencode(the_session()->id);
    buffer_add_string(&line, id);
    string_release(id);
    if (session_cookie_lifetime() > 0) {
        add_date(&line, "; expires=", from_now(session_cookie_lifetime()));
        buffer_add_format(&line, "; Max-Age=%" PRId64, session_cookie_lifetime());
    }
    add_attribute(&line, "path", INI_SESSION_COOKIE_PATH);
    add_attribute(&line, "domain", INI_SESSION_COOKIE_DOMAIN);
    if (ini_bool(INI_SESSION_COOKIE_SECURE)) buffer_add_c(&line, "; secure");
    if (ini_bool(INI_SESSION_COOKIE_PARTITIONED)) buffer_add_c(&line, "; Partitioned");
    if (ini_bool(INI_SESSION_COOKIE_HTTPONLY)) buffer_add_c(&line, "; HttpOnly");
    add_attribute(&line, "SameSite", INI_SESSION_COOKIE_SAMESITE);
    send_line(buffer_finish(&line), false);
    return true;
}

#define TEXT_ARGUMENT(name, text)                                             \
    {                                                                         \
        FILE_SCOPE_LITERAL(name), {                                           \
            .value = {.string = FILE_SCOPE_LITERAL(text), .tag = TAG_STRING } \
        }                                                                     \
    }
static const AttributeArgument deprecation[] = {TEXT_ARGUMENT("since", "8.4"),
                                                TEXT_ARGUMENT("message", "as GET/POST sessions were deprecated")};
static const Attribute deprecated = {FILE_SCOPE_LITERAL("Deprecated"), .argument_count = LENGTH_OF(deprecation),
                                     .arguments = (AttributeArgument *)deprecation};

// It is the one constant that changes.
static void define_sid(OWNED String *text) {
    Constant *constant = constant_find(LITERAL("SID"));
    if (!constant) {
        constant = heap_allocate(sizeof *constant);
        *constant = (Constant){string_retain(LITERAL("SID")), .attributes = {1, (Attribute *)&deprecated},
                               .extension = "session"};
        table_set(&request.constants, constant->name, constant);
    }
    if (constant->extension)
        value_replace(&constant->value, value_string(text));
    else
        string_release(text);
}

bool session_announce_id(void) {
    Session *session = the_session();
    bool uses_cookies = ini_bool(INI_SESSION_USE_COOKIES), sends_cookie = uses_cookies && session->owes_cookie;
    if (!session->id) return builtin_warning("Cannot set session ID - session ID is not initialized"), false;
    session->owes_cookie = false;
    if (sends_cookie && (!send_cookie() || !session->id)) return false;
    String *name = ini_string(INI_SESSION_NAME);
    define_sid(session->shows_id ? string_format("%s=%s", name->bytes, session->id->bytes) : string_empty());
    if (ini_bool(INI_SESSION_USE_TRANS_SID) && !ini_bool(INI_SESSION_USE_ONLY_COOKIES) &&
        (!uses_cookies || session_input(LITERAL("_COOKIE"), name).tag == TAG_UNDEFINED))
        url_rewriter_set_session(name, session->id);
    return true;
}

void session_withdraw_id(void) {
    if (constant_find(LITERAL("SID"))) define_sid(string_empty());
    url_rewriter_set_session(NULL, NULL);
}

// Caching.

static void send_date(const char *name, int64_t time) {
    Buffer line = {0};
    add_date(&line, name, time);
    send_line(buffer_finish(&line), true);
}

static void allow_caching(const char *audience, int64_t seconds) {
    send_line(string_format("Cache-Control: %s, max-age=%" PRId64, audience, seconds), true);
    Value modified = php_getlastmod();
    if (modified.tag == TAG_INT) send_date("Last-Modified: ", modified.integer);
}

static bool is_limiter(const char *name) { return strcasecmp(ini_text(INI_SESSION_CACHE_LIMITER), name) == 0; }

bool session_limit_caching(void) {
    if (is_limiter("") || !the_session()->is_active) return true;
    if (output_start.has_happened) {
        session_finish(false);
        return session_warn_with_output("Session cache limiter cannot be sent after headers have already been sent"),
               false;
    }
    int64_t seconds = (int64_t)((uint64_t)ini_int(INI_SESSION_CACHE_EXPIRE) * 60);
    if (is_limiter("nocache") || is_limiter("private"))
        php_header(LITERAL("Expires: Thu, 19 Nov 1981 08:52:00 GMT"), true, 0);
    if (is_limiter("nocache")) {
        php_header(LITERAL("Cache-Control: no-store, no-cache, must-revalidate"), true, 0);
        php_header(LITERAL("Pragma: no-cache"), true, 0);
    } else if (is_limiter("public")) {
        send_date("Expires: ", from_now(seconds));
        allow_caching("public", seconds);
    } else if (is_limiter("private") || is_limiter("private_no_expire")) {
        allow_caching("private", seconds);
    }
    return true;
}
