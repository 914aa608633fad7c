// rt/ext/filter/validate_address.c: domains, URLs, and addresses of mail, hosts and hardware.

#include "rt/ext/filter/filter.h"
#include "rt/ext/pcre/pattern.h"
#include "rt/ext/standard/url.h"
#include "rt/ext/standard/utf8.h"
#include "rt/platform/address.h"

enum { LONGEST_LABEL = 63, LONGEST_DOMAIN = 253, LONGEST_MAILBOX = 64, LONGEST_EMAIL = 254 };

static bool is_label(const char *start, const char *end, bool is_host) {
    if (start == end || end - start > LONGEST_LABEL) return false;
    for (const char *at = start; is_host && at < end; at++)
        if (!byte_is_alphanumeric(*at) && (*at != '-' || at == start || at == end - 1)) return false;
    return true;
}

static bool is_domain(const char *start, const char *end, bool is_host) {
    if (start == end) return !is_host;
    if (end[-1] == '.') end--;
    if (end - start > LONGEST_DOMAIN) return false;
    for (const char *dot; (dot = memchr(start, '.', (size_t)(end - start))); start = dot + 1)
        if (!is_label(start, dot, is_host)) return false;
    return is_label(start, end, is_host);
}

Value validate_domain(String *text, const Criteria *criteria) {
    return accepted_if(is_domain(text->bytes, string_end(text), HAS_FLAG(criteria, FLAG_HOSTNAME)), text);
}

static bool read_address(Family family, const char *start, const char *end, unsigned char address[IPV6_SIZE]) {
    String *text = string_between(start, end);
    bool is_valid = !string_has_nul(text) && platform_parse_ip(family, text->bytes, address);
    string_release(text);
    return is_valid;
}

static bool is_address(Family family, const char *start, const char *end) {
    return read_address(family, start, end, (unsigned char[IPV6_SIZE]){0});
}

// The blocks of RFC 6890 that are not global, with the flag that excludes each besides FILTER_FLAG_GLOBAL_RANGE.
#define PRIVATE CONSTANT_FILTER_FLAG_NO_PRIV_RANGE
#define RESERVED CONSTANT_FILTER_FLAG_NO_RES_RANGE
static const struct Block {
    Family family;
    unsigned char start[IPV6_SIZE], bits;
    int64_t flag;
} blocks[] = {
    {FAMILY_IPV4, {0}, 8, RESERVED},
    {FAMILY_IPV4, {10}, 8, PRIVATE},
    {FAMILY_IPV4, {100, 64}, 10, 0},
    {FAMILY_IPV4, {127}, 8, RESERVED},
    {FAMILY_IPV4, {169, 254}, 16, RESERVED},
    {FAMILY_IPV4, {172, 16}, 12, PRIVATE},
    {FAMILY_IPV4, {192, 0, 0}, 24, 0},
    {FAMILY_IPV4, {192, 0, 2}, 24, 0},
    {FAMILY_IPV4, {192, 168}, 16, PRIVATE},
    {FAMILY_IPV4, {198, 18}, 15, 0},
    {FAMILY_IPV4, {198, 51, 100}, 24, 0},
    {FAMILY_IPV4, {203, 0, 113}, 24, 0},
    {FAMILY_IPV4, {240}, 4, RESERVED},
    {FAMILY_IPV6, {0}, 127, RESERVED},
    {FAMILY_IPV6, {[10] = 0xFF, 0xFF}, 96, RESERVED},
    {FAMILY_IPV6, {0x01}, 64, 0},
    {FAMILY_IPV6, {0x20, 0x01}, 23, 0},
    {FAMILY_IPV6, {0x20, 0x01, 0x0D, 0xB8}, 32, 0},
    {FAMILY_IPV6, {0x20, 0x02}, 16, 0},
    {FAMILY_IPV6, {0xFC}, 7, PRIVATE},
    {FAMILY_IPV6, {0xFE, 0x80}, 10, RESERVED},
};

static bool block_has(const struct Block *block, const unsigned char *address) {
    size_t whole = block->bits / 8;
    return !memcmp(block->start, address, whole) && !((block->start[whole] ^ address[whole]) >> (8 - block->bits % 8));
}

Value validate_ip(String *text, const Criteria *criteria) {
    Family family = strchr(text->bytes, ':') ? FAMILY_IPV6 : FAMILY_IPV4;
    bool wants_4 = HAS_FLAG(criteria, FLAG_IPV4), wants_6 = HAS_FLAG(criteria, FLAG_IPV6);
    unsigned char address[IPV6_SIZE] = {0};
    bool is_valid = (wants_4 == wants_6 || wants_4 == (family == FAMILY_IPV4)) &&
                    read_address(family, text->bytes, string_end(text), address);
    for (const struct Block *block = blocks;
         is_valid && criteria->flags & (PRIVATE | RESERVED | CONSTANT_FILTER_FLAG_GLOBAL_RANGE) &&
         block < blocks + LENGTH_OF(blocks);
         block++)
        if (block->family == family && criteria->flags & (block->flag | CONSTANT_FILTER_FLAG_GLOBAL_RANGE))
            is_valid = !block_has(block, address);
    return accepted_if(is_valid, text);
}

Value validate_mac(String *text, const Criteria *criteria) {
    Value wanted = criteria_option(criteria, "separator");
    if (wanted.tag == TAG_STRING && wanted.string->length != 1) {
        throw_error(CLASS(ValueError), "%s(): \"separator\" option must be one character long",
                    request.frame->function->name->bytes);
        return VALUE_UNDEFINED;
    }
    size_t group = text->length == strlen("0123.4567.89ab") ? 4 : text->length == strlen("01:23:45:67:89:ab") ? 2 : 0;
    char separator = text->bytes[group];
    bool is_valid = group && byte_is_one_of(separator, group == 4 ? "." : ":-") &&
                    (wanted.tag != TAG_STRING || wanted.string->bytes[0] == separator);
    for (size_t i = 0; is_valid && i < text->length; i++)
        is_valid = i % (group + 1) == group ? text->bytes[i] == separator : byte_is_hex(text->bytes[i]);
    return accepted_if(is_valid, text);
}

static bool is_user_information(const String *text) {
    for (const char *at = text ? text->bytes : ""; *at; at++)
        if (!byte_is_alphanumeric(*at) && !byte_is_one_of(*at, "-._~!$&'()*+,;=:") &&
            !(*at == '%' && byte_is_digit(at[1]) && byte_is_hex(at[2])))
            return false;
    return true;
}

static bool host_suits_scheme(const Url *url) {
    if (!url->host)
        return string_is(url->scheme, "mailto") || string_is(url->scheme, "news") || string_is(url->scheme, "file");
    if (!string_is_caseless(url->scheme, "http") && !string_is_caseless(url->scheme, "https")) return true;
    const char *start = url->host->bytes, *end = string_end(url->host);
    return (*start == '[' && end[-1] == ']' && is_address(FAMILY_IPV6, start + 1, end - 1)) ||
           is_domain(start, end, true);
}

Value validate_url(String *text, const Criteria *criteria) {
    for (size_t i = 0; i < text->length; i++)
        if ((unsigned char)text->bytes[i] <= ' ' || (unsigned char)text->bytes[i] > '~') return VALUE_UNDEFINED;
    Url url;
    bool is_valid = url_parse(text, &url) && url.scheme && host_suits_scheme(&url) && is_user_information(url.user) &&
                    is_user_information(url.password) && (url.path || !HAS_FLAG(criteria, FLAG_PATH_REQUIRED)) &&
                    (url.query || !HAS_FLAG(criteria, FLAG_QUERY_REQUIRED));
    url_release(&url);
    return accepted_if(is_valid, text);
}

// RFC 5321's local part: atoms or quoted strings, with dots between.
#define MAILBOX(letters)                                                                                     \
    "\\A((?:[-!#-'*+/-9=?A-Z^-~" letters "]++|\"(?:[^\\0\\t\\n\\r \"\\\\\\x{80}-\\x{10FFFF}]|[\\x7F" letters \
    "]|\\\\[\\0-\\x7F])*+\"))(?:\\.(?1))*+\\z"

static bool is_mailbox(const char *start, const char *end, bool allows_unicode) {
    Pattern *pattern = pattern_compile_bare(allows_unicode ? LITERAL(MAILBOX("\\pL\\pN")) : LITERAL(MAILBOX("")));
    String *text = string_between(start, end);
    size_t length = 0;
    for (const char *at = start; at < end; at += *at == '\\' ? 2 : 1)
        length += *at != '"' && !utf8_is_continuation(*at);
    bool is_valid = length <= LONGEST_MAILBOX && string_is_utf8(text) && pattern_matches(pattern, text);
    string_release(text);
    pattern_release(pattern);
    return is_valid;
}

static bool is_mail_domain(const char *start, const char *end) {
    if (*start == '[' && end[-1] == ']')
        return strncasecmp(start, "[IPv6:", strlen("[IPv6:"))
                   ? is_address(FAMILY_IPV4, start + 1, end - 1)
                   : is_address(FAMILY_IPV6, start + strlen("[IPv6:"), end - 1);
    const char *last_dot = memrchr(start, '.', (size_t)(end - start));
    return last_dot && byte_is_letter(last_dot[1]) && is_domain(start, end, true);
}

Value validate_email(String *text, const Criteria *criteria) {
    const char *sign = text->length <= LONGEST_EMAIL ? memrchr(text->bytes, '@', text->length) : NULL;
    return accepted_if(sign && is_mail_domain(sign + 1, string_end(text)) &&
                           is_mailbox(text->bytes, sign, HAS_FLAG(criteria, FLAG_EMAIL_UNICODE)),
                       text);
}
