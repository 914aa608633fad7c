// rt/platform/windows/absent.c: what no program reaches on Windows, but others' code names.
//
// rt/core/library/system.c hides the builtins that would, and the rest are behind PLATFORM_IS_WINDOWS.
#include <locale.h>

#include "rt/platform/child.h"
#include "rt/platform/dns.h"
#include "rt/platform/machine.h"
#include "rt/platform/surroundings.h"

#pragma clang diagnostic ignored "-Wunused-parameter"

int platform_become(const ChildPlan *plan) { abort(); }
bool platform_change_root(const char *path) { abort(); }
bool platform_load_averages(double loads[3]) { abort(); }
int64_t platform_sharing_key(const char *path, char project) { abort(); }
int platform_dns_name(const DnsRecord *record, const unsigned char *at, char name[DNS_NAME_SIZE]) { abort(); }
DnsOutcome platform_dns_query(const char *host, int type, void (*visit)(const DnsRecord *, void *), void *data) {
    abort();
}
char *strptime_l(const char *text, const char *format, struct tm *parts, locale_t locale) { abort(); }

// The ends of what a reset copies back. Only a server resets.
char request_start[1] __asm__("__start_tusk_request"), request_end[1] __asm__("__stop_tusk_request");
