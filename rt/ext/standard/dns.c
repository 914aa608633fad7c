// rt/ext/standard/dns.c: DNS records, through the C library's resolver.
#include <limits.h>
#include <netdb.h>
#include <resolv.h>

#include "rt/ext/api.h"
#include "standard_stubs.h"

// A field's name starts with its form: a number of 1, 2 or 4 bytes, a domain (d), a counted text (t), the rest of the
// data (r), an address (a), the end of one after a mask's length (s), or all the counted texts that are left (T).
typedef struct RecordType {
    const char *name;
    int code;
    int64_t flag;
    const char *fields[8];
} RecordType;

#define RECORD(name, code, ...)                           \
    {                                                     \
        #name, code, CONSTANT_DNS_##name, { __VA_ARGS__ } \
    }

static const RecordType types[] = {
    RECORD(A, ns_t_a, "aip"),
    RECORD(HINFO, ns_t_hinfo, "tcpu", "tos"),
    RECORD(NS, ns_t_ns, "dtarget"),
    RECORD(CNAME, ns_t_cname, "dtarget"),
    RECORD(SOA, ns_t_soa, "dmname", "drname", "4serial", "4refresh", "4retry", "4expire", "4minimum-ttl"),
    RECORD(PTR, ns_t_ptr, "dtarget"),
    RECORD(MX, ns_t_mx, "2pri", "dtarget"),
    RECORD(TXT, ns_t_txt, "Ttxt"),
    RECORD(AAAA, ns_t_aaaa, "aipv6"),
    RECORD(SRV, ns_t_srv, "2pri", "2weight", "2port", "dtarget"),
    RECORD(NAPTR, ns_t_naptr, "2order", "2pref", "tflags", "tservices", "tregex", "dreplacement"),
    RECORD(A6, ns_t_a6, "1masklen", "sipv6", "dchain"),
    RECORD(CAA, ns_t_caa, "1flags", "ttag", "rvalue"),
    RECORD(ANY, ns_t_any, NULL),
};

typedef struct Answer {
    ns_msg message;
    unsigned char bytes[NS_MAXMSG];
} Answer;

// Zero, or the resolver's reason for failing.
static int ask(const String *host, int code, Answer *answer) {
    struct __res_state resolver = {0};
    if (res_ninit(&resolver) != 0) return NO_RECOVERY;
    int size = res_nsearch(&resolver, host->bytes, ns_c_in, code, answer->bytes, sizeof answer->bytes),
        error = resolver.res_h_errno;
    res_nclose(&resolver);
    if (size < 0) return error ? error : NO_RECOVERY;
    return ns_initparse(answer->bytes, size < NS_MAXMSG ? size : NS_MAXMSG, &answer->message) == 0 ? 0 : NO_RECOVERY;
}

typedef struct Data {
    const ns_msg *message;
    const unsigned char *start, *at, *end;
} Data;

// These give an undefined value if the data is malformed.

static Value take_bytes(Data *data, size_t size) {
    if (size > (size_t)(data->end - data->at)) return VALUE_UNDEFINED;
    data->at += size;
    return value_from_bytes((const char *)data->at - size, size);
}

static Value take_text(Data *data) { return data->at < data->end ? take_bytes(data, *data->at++) : VALUE_UNDEFINED; }

static Value take_number(Data *data, int size) {
    int64_t number = 0;
    for (; size && data->at < data->end; size--) number = number << 8 | *data->at++;
    return size ? VALUE_UNDEFINED : value_int(number);
}

static Value take_domain(Data *data) {
    char name[NS_MAXDNAME];
    int size = dn_expand(ns_msg_base(*data->message), ns_msg_end(*data->message), data->at, name, sizeof name);
    if (size < 0 || size > data->end - data->at) return VALUE_UNDEFINED;
    data->at += size;
    return value_from_c(name);
}

static Value take_address(Data *data) {
    Value packed = take_bytes(data, (size_t)(data->end - data->at)), text = php_inet_ntop(packed.string);
    value_release(packed);
    return text.tag == TAG_STRING ? text : VALUE_UNDEFINED;
}

// The byte before says how many leading bits are left out.
static Value take_address_suffix(Data *data) {
    enum { ADDRESS_SIZE = 16 };
    if (data->at == data->start || data->at[-1] > ADDRESS_SIZE * CHAR_BIT) return VALUE_UNDEFINED;
    size_t omitted = data->at[-1] / CHAR_BIT;
    Value suffix = take_bytes(data, ADDRESS_SIZE - omitted);
    if (!suffix.tag) return suffix;
    unsigned char address[ADDRESS_SIZE] = {0};
    memcpy(address + omitted, suffix.string->bytes, suffix.string->length);
    value_release(suffix);
    return take_address(&(Data){.at = address, .end = address + ADDRESS_SIZE});
}

static void add_texts(Array *fields, const char *name, Data *data) {
    Array *texts = array_new(0);
    for (Value text; (text = take_text(data)).tag;) array_append(texts, text);
    array_set_c(fields, name, value_string(php_implode(value_string(LITERAL("")), texts)));
    array_set_c(fields, "entries", value_array(texts));
}

static void add_field(Array *fields, const char *field, Data *data) {
    Value value = VALUE_UNDEFINED;
    switch (field[0]) {
    case 'd': value = take_domain(data); break;
    case 't': value = take_text(data); break;
    case 'r': value = take_bytes(data, (size_t)(data->end - data->at)); break;
    case 'a': value = take_address(data); break;
    case 's': value = take_address_suffix(data); break;
    case 'T': add_texts(fields, field + 1, data); break;
    default: value = take_number(data, field[0] - '0');
    }
    if (value.tag) array_set_c(fields, field + 1, value);
}

// NULL for a type that is not known.
static Array *describe(const ns_msg *message, const ns_rr *record, bool is_raw) {
    const RecordType *type = types;
    while (type->code != ns_t_any && type->code != (int)ns_rr_type(*record)) type++;
    if (!is_raw && type->code == ns_t_any) return NULL;
    Data data = {message, ns_rr_rdata(*record), ns_rr_rdata(*record), ns_rr_rdata(*record) + ns_rr_rdlen(*record)};
    Array *fields = array_new_hashed(0);
    array_set_c(fields, "host", value_from_c(record->name));
    array_set_c(fields, "class", value_from_c("IN"));
    array_set_c(fields, "ttl", value_int(ns_rr_ttl(*record)));
    array_set_c(fields, "type", is_raw ? value_int(ns_rr_type(*record)) : value_from_c(type->name));
    if (is_raw) add_field(fields, "rdata", &data);
    for (const char *const *field = type->fields; !is_raw && *field; field++) add_field(fields, *field, &data);
    return fields;
}

static void collect(Answer *answer, ns_sect section, int code, bool is_raw, Array *records) {
    ns_rr record;
    for (int i = 0; ns_parserr(&answer->message, section, i, &record) == 0; i++) {
        Array *fields =
            code == ns_t_any || code == (int)ns_rr_type(record) ? describe(&answer->message, &record, is_raw) : NULL;
        if (fields) array_append(records, value_array(fields));
    }
}

typedef struct Findings {
    Array *answers, *authorities, *additions;
} Findings;

// False after warning.
static bool query(const String *host, int code, bool is_raw, const Findings *findings) {
    Answer answer;
    int error = ask(host, code, &answer);
    if (error == NO_DATA || error == HOST_NOT_FOUND) return true;
    if (error) {
        builtin_warning("%s", error == TRY_AGAIN ? "A temporary server error occurred."
                                                 : "An unexpected server failure occurred.");
        return false;
    }
    collect(&answer, ns_s_an, code, is_raw, findings->answers);
    collect(&answer, ns_s_ns, ns_t_any, is_raw, findings->authorities);
    collect(&answer, ns_s_ar, ns_t_any, is_raw, findings->additions);
    return true;
}

Value php_dns_get_record(String *hostname, int64_t type, Reference *authorities, Reference *additions, bool raw) {
    if (!raw && (type & ~(int64_t)CONSTANT_DNS_ALL) && type != CONSTANT_DNS_ANY)
        throw_argument_error(CLASS(ValueError), 2, "must be a DNS_* constant");
    else if (raw && (type < 1 || type > UINT16_MAX))
        throw_argument_error(CLASS(ValueError), 2, "must be between 1 and %d when argument #5 ($raw) is true",
                             UINT16_MAX);
    if (has_thrown()) return VALUE_NULL;
    Findings findings = {array_new(0), array_new(0), array_new(0)};
    bool is_answered = !raw || query(hostname, (int)type, true, &findings);
    for (size_t i = 0; i < LENGTH_OF(types) && !raw && is_answered; i++)
        if (type & types[i].flag) is_answered = query(hostname, types[i].code, false, &findings);
    reference_assign(authorities, value_array(findings.authorities));
    reference_assign(additions, value_array(findings.additions));
    if (!is_answered) array_release(findings.answers);
    return is_answered ? value_array(findings.answers) : VALUE_FALSE;
}

bool php_dns_check_record(String *hostname, String *name) {
    const RecordType *type = types;
    while (type < types + LENGTH_OF(types) && !string_is_caseless(name, type->name)) type++;
    if (!hostname->length)
        throw_argument_error(CLASS(ValueError), 1, "must not be empty");
    else if (type == types + LENGTH_OF(types))
        throw_argument_error(CLASS(ValueError), 2, "must be a valid DNS record type");
    Answer answer;
    return !has_thrown() && ask(hostname, type->code, &answer) == 0 && ns_msg_count(answer.message, ns_s_an);
}

bool php_dns_get_mx(String *hostname, Reference *hosts, Reference *weights) {
    Answer answer;
    Array *records = array_new(0);
    if (ask(hostname, ns_t_mx, &answer) == 0) collect(&answer, ns_s_an, ns_t_mx, false, records);
    reference_assign(hosts, value_array(php_array_column(records, value_string(LITERAL("target")), VALUE_NULL)));
    reference_assign(weights, value_array(php_array_column(records, value_string(LITERAL("pri")), VALUE_NULL)));
    bool is_found = array_count(records);
    array_release(records);
    return is_found;
}
