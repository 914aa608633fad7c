// rt/platform/windows_only.h: what only Windows has.
#pragma once

#include <stddef.h>

#include "rt/platform/system.h"

// Elsewhere nothing calls these, but the compiler links the extension `windows` for its descriptions.
#if PLATFORM_IS_WINDOWS
#define WINDOWS_ONLY
#else
#define WINDOWS_ONLY __attribute__((weak))
#endif

typedef struct WindowsVersion {
    unsigned major, minor, build, platform, service_pack_major, service_pack_minor, suites, product_type;
} WindowsVersion;

WINDOWS_ONLY WindowsVersion windows_version(void);
// The machine's, for old programs with windows or else for those with a console.
WINDOWS_ONLY unsigned windows_code_page(bool is_for_console);

// Whether the descriptor is a console that obeys escape sequences.
WINDOWS_ONLY bool windows_console_has_escapes(int descriptor);
WINDOWS_ONLY bool windows_console_set_escapes(int descriptor, bool are_on);

// Visits, in DER, the certificates that the system trusts to vouch for servers.
WINDOWS_ONLY void windows_each_root(void (*visit)(const unsigned char *encoded, size_t size, void *data), void *data);
