#include "rt/platform/dns.h"

#include <netdb.h>
#include <resolv.h>

static void visit_records(ns_msg *message, void (*visit)(const DnsRecord *record, void *data), void *data) {
    static const ns_sect sections[DNS_SECTION_COUNT] = {ns_s_an, ns_s_ns, ns_s_ar};
    ns_rr found;
    for (DnsSection section = 0; section < DNS_SECTION_COUNT; section++) {
        for (int i = 0; ns_parserr(message, sections[section], i, &found) == 0; i++) {
            DnsRecord record = {section,
                                found.name,
                                ns_rr_type(found),
                                ns_rr_ttl(found),
                                .data = ns_rr_rdata(found),
                                .data_end = ns_rr_rdata(found) + ns_rr_rdlen(found),
                                .message = ns_msg_base(*message),
                                .message_end = ns_msg_end(*message)};
            visit(&record, data);
        }
    }
}

DnsOutcome platform_dns_query(const char *host, int type, void (*visit)(const DnsRecord *record, void *data),
                              void *data) {
    unsigned char bytes[NS_MAXMSG];
    struct __res_state resolver = {0};
    if (res_ninit(&resolver) != 0) return DNS_FAILED;
    int size = res_nsearch(&resolver, host, ns_c_in, type, bytes, sizeof bytes), error = resolver.res_h_errno;
    res_nclose(&resolver);
    if (size < 0 && (error == NO_DATA || error == HOST_NOT_FOUND)) return DNS_NOTHING_FOUND;
    if (size < 0) return error == TRY_AGAIN ? DNS_FAILED_FOR_NOW : DNS_FAILED;
    ns_msg message;
    if (ns_initparse(bytes, size < NS_MAXMSG ? size : NS_MAXMSG, &message) != 0) return DNS_FAILED;
    visit_records(&message, visit, data);
    return DNS_ANSWERED;
}

int platform_dns_name(const DnsRecord *record, const unsigned char *at, char name[DNS_NAME_SIZE]) {
    return dn_expand(record->message, record->message_end, at, name, DNS_NAME_SIZE);
}
