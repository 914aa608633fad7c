// rt/ext/standard/basic_cookies.c: builds Set-Cookie headers.
#include <inttypes.h>
#include <time.h>

#include "rt/ext/api.h"
#include "standard_stubs.h"

typedef enum CookieOption {
    EXPIRES,
    PATH,
    DOMAIN,
    SECURE,
    HTTP_ONLY,
    SAME_SITE,
    PARTITIONED,
    OPTION_COUNT
} CookieOption;

static const struct {
    const char *name, *label;
    bool is_flag;
} cookie_options[OPTION_COUNT] = {
    {"expires", "expires", false},        {"path", "path", false},        {"domain", "domain", false},
    {"secure", "secure", true},           {"httponly", "HttpOnly", true}, {"samesite", "SameSite", false},
    {"partitioned", "Partitioned", true},
};

#define SEPARATORS ",; \t\r\n\v\f"
#define SEPARATORS_IN_WORDS "\",\", \";\", \" \", \"\\t\", \"\\r\", \"\\n\", \"\\013\", or \"\\014\""

static const char *builtin_name(void) { return request.frame->function->name->bytes; }

static void read_cookie_options(const Array *given, Value *options) {
    if (builtin_argument_count() != 3)
        throw_error(CLASS(ArgumentCountError),
                    "%s(): Expects exactly 3 arguments when argument #3 "
                    "($expires_or_options) is an array",
                    builtin_name());
    options[EXPIRES] = VALUE_NULL;
    ARRAY_FOR_EACH(entry, given) {
        CookieOption option = 0;
        while (entry.key.string && option < OPTION_COUNT &&
               !string_is_caseless(entry.key.string, cookie_options[option].name))
            option++;
        if (has_thrown()) return;
        if (!entry.key.string)
            throw_error(CLASS(ValueError), "%s(): option array cannot have numeric keys", builtin_name());
        else if (option == OPTION_COUNT)
            throw_error(CLASS(ValueError), "%s(): option \"%s\" is invalid", builtin_name(), entry.key.string->bytes);
        else
            options[option] = entry.value;
    }
}

static void add_expiry(Buffer *line, time_t expires) {
    static const char days[] = "SunMonTueWedThuFriSat", months[] = "JanFebMarAprMayJunJulAugSepOctNovDec";
    struct tm parts;
    if (!gmtime_r(&expires, &parts) || parts.tm_year + 1900 > 9999) {
        throw_error(CLASS(ValueError), "%s(): \"expires\" option cannot have a year greater than 9999", builtin_name());
        return;
    }
    int64_t age = expires - time(NULL);
    buffer_add_format(line, "; expires=%.3s, %02d %.3s %d %02d:%02d:%02d GMT; Max-Age=%" PRId64,
                      &days[3 * (size_t)parts.tm_wday], parts.tm_mday, &months[3 * (size_t)parts.tm_mon],
                      parts.tm_year + 1900, parts.tm_hour, parts.tm_min, parts.tm_sec, age > 0 ? age : 0);
}

static void add_cookie_option(Buffer *line, CookieOption option, Value value) {
    if (cookie_options[option].is_flag) {
        if (value_to_bool(value)) buffer_add_format(line, "; %s", cookie_options[option].label);
        return;
    }
    String *text = value_to_string(value);
    if (option != SAME_SITE && strpbrk(text->bytes, SEPARATORS))
        throw_error(CLASS(ValueError), "%s(): \"%s\" option cannot contain " SEPARATORS_IN_WORDS, builtin_name(),
                    cookie_options[option].name);
    if (text->length) buffer_add_format(line, "; %s=%s", cookie_options[option].label, text->bytes);
    string_release(text);
}

bool php_setrawcookie(String *name, String *value, Value expires_or_options, String *path, String *domain, bool secure,
                      bool httponly) {
    Value options[OPTION_COUNT] = {expires_or_options, value_string(path), value_string(domain), value_bool(secure),
                                   value_bool(httponly)};
    if (expires_or_options.tag == TAG_ARRAY) read_cookie_options(expires_or_options.array, options);
    if (!name->length) throw_argument_error(CLASS(ValueError), 1, "must not be empty");
    if (strpbrk(name->bytes, "=" SEPARATORS))
        throw_argument_error(CLASS(ValueError), 1, "cannot contain \"=\", " SEPARATORS_IN_WORDS);
    if (strpbrk(value->bytes, SEPARATORS))
        throw_argument_error(CLASS(ValueError), 2, "cannot contain " SEPARATORS_IN_WORDS);
    if (!has_thrown() && value_to_bool(options[PARTITIONED]) && !value_to_bool(options[SECURE]))
        throw_error(CLASS(ValueError), "%s(): \"partitioned\" option cannot be used without \"secure\" option",
                    builtin_name());
    if (has_thrown()) return false;

    Buffer line = {0};
    int64_t expires = value->length ? value_to_int(options[EXPIRES]) : 1;
    buffer_add_format(&line, "Set-Cookie: %s=%s", name->bytes, value->length ? value->bytes : "deleted");
    if (expires > 0) add_expiry(&line, expires);
    for (CookieOption option = PATH; option < OPTION_COUNT && !has_thrown(); option++)
        add_cookie_option(&line, option, options[option]);
    String *header = buffer_finish(&line);
    if (!has_thrown()) php_header(header, false, 0);
    string_release(header);
    return !output_start.has_happened;
}

bool php_setcookie(String *name, String *value, Value expires_or_options, String *path, String *domain, bool secure,
                   bool httponly) {
    String *encoded = php_rawurlencode(value);
    bool is_set = php_setrawcookie(name, encoded, expires_or_options, path, domain, secure, httponly);
    string_release(encoded);
    return is_set;
}
