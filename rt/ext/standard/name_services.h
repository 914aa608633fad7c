// rt/ext/standard/name_services.h: the C library's look-ups of users, groups, hosts and services.
#pragma once

// Call it before any look-up. It keeps them to the files in /etc and to DNS: any other source that nsswitch.conf names
// is a shared library, which a static executable cannot load safely.
void name_services_prepare(void);
