// rt/platform/posix/name_services.h: where users.c and hosts.c look names up.
//
// The C library reads the files in /etc and asks DNS. Any other source that nsswitch.conf names, such as LDAP or mDNS,
// is a shared library, which a static executable cannot load. So where there are such sources, what the C library does
// not find is asked of the system's `getent` program.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Call it before using the C library's own look-ups. It keeps them from loading anything.
void name_services_prepare(void);

// What `getent query key` prints, which holds until the next call. It is empty if nothing was found, and nothing is run
// unless nsswitch.conf gives the database a source besides files and DNS. Answers are remembered for a second, so that
// listing many files of one owner starts few processes.
const char *name_services_ask(const char *database, const char *query, const char *key);
// Copies the next word of an answer, cut to fit, and moves *answer past it. False at the end.
bool name_services_next_word(const char **answer, char *word, size_t room);
