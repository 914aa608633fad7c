// rt/platform/dns.h: asking the machine's name servers for records. Types and data are as in RFC 1035.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef enum DnsSection { DNS_ANSWERS, DNS_AUTHORITIES, DNS_ADDITIONS, DNS_SECTION_COUNT } DnsSection;

// It holds only while it is visited.
typedef struct DnsRecord {
    DnsSection section;
    const char *host;
    int type;
    uint32_t lifetime;  // in seconds
    const unsigned char *data, *data_end;
    const unsigned char *message, *message_end;  // into which the names in the data may point
} DnsRecord;

typedef enum DnsOutcome { DNS_ANSWERED, DNS_NOTHING_FOUND, DNS_FAILED_FOR_NOW, DNS_FAILED } DnsOutcome;

// Visits the records of every section, in order, if there is an answer.
DnsOutcome platform_dns_query(const char *host, int type, void (*visit)(const DnsRecord *record, void *data),
                              void *data);

enum { DNS_NAME_SIZE = 1025 };

// Reads the name at a place in a record's data. Gives how many bytes it takes there, or -1 if it is malformed.
int platform_dns_name(const DnsRecord *record, const unsigned char *at, char name[DNS_NAME_SIZE]);
