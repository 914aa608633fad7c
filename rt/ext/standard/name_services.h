// rt/ext/standard/name_services.h: looking up users, groups, hosts and services.
//
// The C library reads the files in /etc and asks DNS. Any other source that nsswitch.conf names, such as LDAP or mDNS,
// is a shared library, which a static executable cannot load. So where there are such sources, what the C library does
// not find is asked of the system's `getent` program.
#pragma once

#include <grp.h>
#include <netdb.h>
#include <pwd.h>

#include "rt/core/values/array.h"

// Call it before using the C library's own look-ups. It keeps them from loading anything.
void name_services_prepare(void);

// As getpwnam() and its kin: NULL if there is none, with errno zero unless something failed, and otherwise valid until
// the next look-up.
const struct passwd *user_named(const char *name);
const struct passwd *user_with_id(uid_t id);
const struct group *group_named(const char *name);
const struct group *group_with_id(gid_t id);
// As initgroups().
bool user_join_groups(const char *name, gid_t group);

// As getaddrinfo().
int host_addresses(const char *host, const char *port, const struct addrinfo *hints, struct addrinfo **found);

// The rest ask only the other sources, and are for when the C library has found nothing.

// The addresses of a host as text, of the family AF_INET or of any.
Array *other_host_addresses(const char *host, int family);
// The word at `position` (from 0) of the entry in a database of getent's; NULL if there is none.
String *other_entry_word(const char *database, OWNED String *key, uint32_t position);
