// rt/ext/uri/whatwg_host.c: hosts, as the URL Standard reads and writes them.
#include <ctype.h>
#include <stdlib.h>
#include <unicode/uidna.h>

#include "rt/ext/uri/uri.h"
#include "rt/platform/address.h"

#define FORBIDDEN "\t\n\r #/:<>?@[\\]^|"

enum { IPV6_PIECES = IPV6_SIZE / 2 };

void whatwg_encode(Buffer *buffer, Slice text, const char *set) {
    for (const char *at = text.start; at < text.end; at++) {
        unsigned char byte = (unsigned char)*at;
        if (byte < ' ' || byte > '~' || byte_is_one_of(*at, set))
            buffer_add_format(buffer, "%%%02X", byte);
        else
            buffer_add_byte(buffer, *at);
    }
}

static String *refuse(Problems *problems, const char *type, const char *start, const char *end) {
    problems_fail(problems, type, (Slice){start, end});
    return NULL;
}

// IPv6.

// What is wrong with the dotted end of an address that is known to be invalid. It moves on to the place.
static const char *fault_in_dotted(Slice *text) {
    for (int count = 0; text->start < text->end; count++) {
        if (count && (count == IPV4_SIZE || !slice_skip(text, "."))) return "Ipv4InIpv6InvalidCodePoint";
        const char *start = text->start;
        for (int value = 0; text->start < text->end && isdigit((unsigned char)*text->start); text->start++) {
            if (text->start > start && !value) return "Ipv4InIpv6InvalidCodePoint";
            value = value * 10 + *text->start - '0';
            if (value > UINT8_MAX) return "Ipv4InIpv6OutOfRangePart";
        }
        if (text->start == start) return "Ipv4InIpv6InvalidCodePoint";
        if (text->start == text->end && count == IPV4_SIZE - 1) return "Ipv6TooFewPieces";
    }
    return "Ipv4InIpv6TooFewParts";
}

// The same for the whole.
static const char *fault_in_ipv6(Slice *text) {
    bool is_compressed = slice_skip(text, "::");
    if (!is_compressed && slice_skip(text, ":")) return "Ipv6InvalidCompression";
    for (int count = is_compressed; text->start < text->end; count++) {
        if (count == IPV6_PIECES) return "Ipv6TooManyPieces";
        if (*text->start == ':') {
            if (is_compressed) return "Ipv6MultipleCompression";
            is_compressed = slice_skip(text, ":");
            continue;
        }
        size_t length = strspn(text->start, "0123456789abcdefABCDEF");
        if (length > 4) length = 4;
        if (text->start[length] == '.' && length)
            return count > IPV6_PIECES - 2 ? "Ipv4InIpv6TooManyPieces" : fault_in_dotted(text);
        if (text->start[length] == '.') return "Ipv4InIpv6InvalidCodePoint";
        text->start += length;
        if (text->start < text->end && (!slice_skip(text, ":") || text->start == text->end))
            return "Ipv6InvalidCodePoint";
    }
    return "Ipv6TooFewPieces";
}

// The first of the longest runs of two or more zeros is left out.
static String *spell_ipv6(const unsigned char packed[IPV6_SIZE]) {
    unsigned pieces[IPV6_PIECES];
    size_t gap = IPV6_PIECES, longest = 1;
    for (size_t i = 0, run = 0; i < IPV6_PIECES; i++) {
        pieces[i] = (unsigned)packed[2 * i] << 8 | packed[2 * i + 1];
        run = pieces[i] ? 0 : run + 1;
        if (run <= longest) continue;
        longest = run;
        gap = i + 1 - run;
    }
    Buffer text = {0};
    buffer_add_byte(&text, '[');
    for (size_t i = 0; i < IPV6_PIECES; i += i == gap ? longest : 1) {
        if (i == gap)
            buffer_add_c(&text, i ? ":" : "::");
        else
            buffer_add_format(&text, "%x%s", pieces[i], i + 1 < IPV6_PIECES ? ":" : "");
    }
    buffer_add_byte(&text, ']');
    return buffer_finish(&text);
}

static String *parse_ipv6(Slice text, const char *end, Problems *problems) {
    if (*--text.end != ']') return refuse(problems, "Ipv6Unclosed", text.end, end);
    unsigned char packed[IPV6_SIZE];
    String *inside = slice_copy(text);
    bool is_valid = !string_has_nul(inside) && platform_parse_ip(FAMILY_IPV6, inside->bytes, packed);
    string_release(inside);
    if (is_valid) return spell_ipv6(packed);
    const char *fault = fault_in_ipv6(&text);
    return refuse(problems, fault, text.start, end);
}

// IPv4.

// In decimal, octal or hexadecimal. -1 if it is no number; at most 2^32.
static int64_t ipv4_number(Slice text) {
    if (!slice_length(text)) return -1;
    int radix = slice_skip(&text, "0x") ? 16 : slice_skip(&text, "0") ? 8 : 10;
    int64_t number = 0;
    for (; text.start < text.end; text.start++) {
        int digit = isdigit((unsigned char)*text.start) ? *text.start - '0'
                    : byte_is_letter(*text.start)       ? *text.start - 'a' + 10
                                                        : radix;
        if (digit >= radix) return -1;
        number = number * radix + digit;
        if (number > UINT32_MAX) number = (int64_t)UINT32_MAX + 1;
    }
    return number;
}

static Slice without_last_dot(Slice domain) { return (Slice){domain.start, domain.end - (domain.end[-1] == '.')}; }

static bool ends_in_number(Slice domain) {
    Slice last = without_last_dot(domain);
    for (last.start = last.end; last.start > domain.start && last.start[-1] != '.';) last.start--;
    return slice_length(last) && (strspn(last.start, "0123456789") == slice_length(last) || ipv4_number(last) >= 0);
}

static String *parse_ipv4(Slice domain, Problems *problems) {
    Slice rest = without_last_dot(domain);
    int64_t address = 0;
    for (int count = 0;; count++) {
        Slice part = slice_take(&rest, ".");
        int64_t number = ipv4_number(part);
        bool is_last = !slice_skip(&rest, ".");
        if (count == IPV4_SIZE) return refuse(problems, "Ipv4TooManyParts", part.start, domain.end);
        if (number < 0) return refuse(problems, "Ipv4NonNumericPart", part.start, domain.end);
        if (slice_length(part) > 1 && *part.start == '0')
            problems_note(problems, "Ipv4NonDecimalPart", (Slice){part.start, domain.end});
        if (number >> 8 * (is_last ? IPV4_SIZE - count : 1))
            return refuse(problems, "Ipv4OutOfRangePart", part.start, domain.end);
        if (number > UINT8_MAX) problems_note(problems, "Ipv4OutOfRangePart", (Slice){part.start, domain.end});
        if (!is_last && count < IPV4_SIZE) address |= number << 8 * (IPV4_SIZE - 1 - count);
        if (!is_last) continue;
        if (rest.end < domain.end) problems_note(problems, "Ipv4EmptyPart", (Slice){domain.end, domain.end});
        uint32_t whole = (uint32_t)(address | number);
        return string_format("%u.%u.%u.%u", whole >> 24, whole >> 16 & UINT8_MAX, whole >> 8 & UINT8_MAX,
                             whole & UINT8_MAX);
    }
}

// Domains.

static const UIDNA *domain_rules(void) {
    static PER_PROCESS UIDNA *rules;
    UErrorCode status = U_ZERO_ERROR;
    uint32_t options =
        UIDNA_CHECK_BIDI | UIDNA_CHECK_CONTEXTJ | UIDNA_NONTRANSITIONAL_TO_ASCII | UIDNA_NONTRANSITIONAL_TO_UNICODE;
    return rules ? rules : (rules = uidna_openUTS46(options, &status));
}

// By UTS 46, without its checks of hyphens and lengths. NULL on failure.
static String *convert_domain(const String *domain, __typeof__(uidna_nameToASCII_UTF8) convert) {
    enum {
        TOLERATED = UIDNA_ERROR_EMPTY_LABEL | UIDNA_ERROR_LABEL_TOO_LONG | UIDNA_ERROR_DOMAIN_NAME_TOO_LONG |
                    UIDNA_ERROR_LEADING_HYPHEN | UIDNA_ERROR_TRAILING_HYPHEN | UIDNA_ERROR_HYPHEN_3_4
    };
    if (domain->length > INT32_MAX || !domain_rules()) return NULL;
    UIDNAInfo outcome = UIDNA_INFO_INITIALIZER;
    UErrorCode status = U_ZERO_ERROR;
    int32_t length = convert(domain_rules(), domain->bytes, (int32_t)domain->length, NULL, 0, &outcome, &status);
    if ((U_FAILURE(status) && status != U_BUFFER_OVERFLOW_ERROR) || (outcome.errors & ~TOLERATED)) return NULL;
    String *result = string_allocate((size_t)length);
    status = U_ZERO_ERROR;
    convert(domain_rules(), domain->bytes, (int32_t)domain->length, result->bytes, length, &outcome, &status);
    if (U_SUCCESS(status)) return result;
    string_release(result);
    return NULL;
}

static bool is_international(const String *domain) {
    for (size_t i = 0; i < domain->length; i++)
        if ((unsigned char)domain->bytes[i] > 0x7f) return true;
    return strstr(domain->bytes, "xn--") != NULL;
}

static String *ascii_domain(Slice text) {
    Buffer buffer = {0};
    while (text.start < text.end) {
        int escaped = slice_escape(text);
        char byte = escaped < 0 ? *text.start : (char)escaped;
        buffer_add_byte(&buffer, (char)(byte_is_letter(byte) ? byte | 0x20 : byte));
        text.start += escaped < 0 ? 1 : 3;
    }
    String *domain = buffer_finish(&buffer);
    if (!is_international(domain)) return domain;
    String *ascii = convert_domain(domain, uidna_nameToASCII_UTF8);
    string_release(domain);
    return ascii;
}

String *whatwg_unicode_host(String *host) {
    String *unicode = is_international(host) ? convert_domain(host, uidna_nameToUnicodeUTF8) : NULL;
    return unicode ? unicode : string_lower(host);
}

static String *check_domain(String *domain, Problems *problems) {
    Slice text = slice_of(domain);
    for (const char *at = text.start; at < text.end; at++)
        if (*at < ' ' || byte_is_one_of(*at, FORBIDDEN "%\x7f"))
            return refuse(problems, "DomainInvalidCodePoint", at, text.end);
    return ends_in_number(text) ? parse_ipv4(text, problems) : string_retain(domain);
}

static String *parse_opaque(Slice text, const char *end, Problems *problems) {
    for (const char *at = text.start; at < text.end; at++)
        if (!*at || byte_is_one_of(*at, FORBIDDEN)) return refuse(problems, "HostInvalidCodePoint", at, end);
    Buffer host = {0};
    whatwg_encode(&host, text, "");
    return buffer_finish(&host);
}

String *whatwg_parse_host(Slice text, const char *end, bool is_special, Problems *problems) {
    if (slice_skip(&text, "[")) return parse_ipv6(text, end, problems);
    if (!is_special) return parse_opaque(text, end, problems);
    String *domain = ascii_domain(text), *host = domain && domain->length ? check_domain(domain, problems) : NULL;
    string_release(domain);
    return host;
}
