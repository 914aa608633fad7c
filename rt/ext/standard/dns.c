// rt/ext/standard/dns.c: DNS records, as PHP shows them.
#include <limits.h>

#include "rt/ext/api.h"
#include "rt/platform/dns.h"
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

enum { TYPE_MX = 15, TYPE_ANY = 255 };

static const RecordType types[] = {
    RECORD(A, 1, "aip"),
    RECORD(HINFO, 13, "tcpu", "tos"),
    RECORD(NS, 2, "dtarget"),
    RECORD(CNAME, 5, "dtarget"),
    RECORD(SOA, 6, "dmname", "drname", "4serial", "4refresh", "4retry", "4expire", "4minimum-ttl"),
    RECORD(PTR, 12, "dtarget"),
    RECORD(MX, TYPE_MX, "2pri", "dtarget"),
    RECORD(TXT, 16, "Ttxt"),
    RECORD(AAAA, 28, "aipv6"),
    RECORD(SRV, 33, "2pri", "2weight", "2port", "dtarget"),
    RECORD(NAPTR, 35, "2order", "2pref", "tflags", "tservices", "tregex", "dreplacement"),
    RECORD(A6, 38, "1masklen", "sipv6", "dchain"),
    RECORD(CAA, 257, "1flags", "ttag", "rvalue"),
    RECORD(ANY, TYPE_ANY, NULL),
};

typedef struct Data {
    const DnsRecord *record;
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
    char name[DNS_NAME_SIZE];
    int size = platform_dns_name(data->record, data->at, name);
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
static Array *describe(const DnsRecord *record, bool is_raw) {
    const RecordType *type = types;
    while (type->code != TYPE_ANY && type->code != record->type) type++;
    if (!is_raw && type->code == TYPE_ANY) return NULL;
    Data data = {record, record->data, record->data, record->data_end};
    Array *fields = array_new_hashed(0);
    array_set_c(fields, "host", value_from_c(record->host));
    array_set_c(fields, "class", value_from_c("IN"));
    array_set_c(fields, "ttl", value_int(record->lifetime));
    array_set_c(fields, "type", is_raw ? value_int(record->type) : value_from_c(type->name));
    if (is_raw) add_field(fields, "rdata", &data);
    for (const char *const *field = type->fields; !is_raw && *field; field++) add_field(fields, *field, &data);
    return fields;
}

typedef struct Findings {
    int code;  // of the answers that are wanted
    bool is_raw;
    Array *sections[DNS_SECTION_COUNT];  // NULL for one that is not
} Findings;

static void collect(const DnsRecord *record, void *data) {
    const Findings *findings = data;
    Array *records = findings->sections[record->section];
    bool is_wanted = record->section != DNS_ANSWERS || findings->code == TYPE_ANY || findings->code == record->type;
    Array *fields = records && is_wanted ? describe(record, findings->is_raw) : NULL;
    if (fields) array_append(records, value_array(fields));
}

// False after warning.
static bool query(const String *host, int code, Findings *findings) {
    findings->code = code;
    DnsOutcome outcome = platform_dns_query(host->bytes, code, collect, findings);
    if (outcome == DNS_ANSWERED || outcome == DNS_NOTHING_FOUND) return true;
    builtin_warning("%s", outcome == DNS_FAILED_FOR_NOW ? "A temporary server error occurred."
                                                        : "An unexpected server failure occurred.");
    return false;
}

Value php_dns_get_record(String *hostname, int64_t type, Reference *authorities, Reference *additions, bool raw) {
    if (!raw && (type & ~(int64_t)CONSTANT_DNS_ALL) && type != CONSTANT_DNS_ANY)
        throw_argument_error(CLASS(ValueError), 2, "must be a DNS_* constant");
    else if (raw && (type < 1 || type > UINT16_MAX))
        throw_argument_error(CLASS(ValueError), 2, "must be between 1 and %d when argument #5 ($raw) is true",
                             UINT16_MAX);
    if (has_thrown()) return VALUE_NULL;
    Findings findings = {.is_raw = raw, .sections = {array_new(0), array_new(0), array_new(0)}};
    bool is_answered = !raw || query(hostname, (int)type, &findings);
    for (size_t i = 0; i < LENGTH_OF(types) && !raw && is_answered; i++)
        if (type & types[i].flag) is_answered = query(hostname, types[i].code, &findings);
    reference_assign(authorities, value_array(findings.sections[DNS_AUTHORITIES]));
    reference_assign(additions, value_array(findings.sections[DNS_ADDITIONS]));
    if (!is_answered) array_release(findings.sections[DNS_ANSWERS]);
    return is_answered ? value_array(findings.sections[DNS_ANSWERS]) : VALUE_FALSE;
}

static void note_answer(const DnsRecord *record, void *has_answer) {
    *(bool *)has_answer |= record->section == DNS_ANSWERS;
}

bool php_dns_check_record(String *hostname, String *name) {
    const RecordType *type = types;
    while (type < types + LENGTH_OF(types) && !string_is_caseless(name, type->name)) type++;
    if (!hostname->length)
        throw_argument_error(CLASS(ValueError), 1, "must not be empty");
    else if (type == types + LENGTH_OF(types))
        throw_argument_error(CLASS(ValueError), 2, "must be a valid DNS record type");
    bool has_answer = false;
    if (!has_thrown()) platform_dns_query(hostname->bytes, type->code, note_answer, &has_answer);
    return has_answer;
}

bool php_dns_get_mx(String *hostname, Reference *hosts, Reference *weights) {
    Array *records = array_new(0);
    platform_dns_query(hostname->bytes, TYPE_MX, collect, &(Findings){TYPE_MX, .sections[DNS_ANSWERS] = records});
    reference_assign(hosts, value_array(php_array_column(records, value_string(LITERAL("target")), VALUE_NULL)));
    reference_assign(weights, value_array(php_array_column(records, value_string(LITERAL("pri")), VALUE_NULL)));
    bool is_found = array_count(records);
    array_release(records);
    return is_found;
}
