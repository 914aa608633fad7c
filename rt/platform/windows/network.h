// rt/platform/windows/network.h: Winsock's headers, and what the files that use it share.
#pragma once

#include "rt/platform/windows/win32.h"

#include <winsock2.h>
#include <ws2tcpip.h>

#include <afunix.h>

typedef ADDRESS_FAMILY sa_family_t;

// Call it before anything else of Winsock's.
void network_start(void);
// Replaces a socket by a new one for the same connection. False, with errno set, on failure.
bool network_duplicate(HANDLE *socket);
