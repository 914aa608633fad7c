// rt/sapi/http/proxies.h: whose word is taken for who the client is. Nobody's is, but for those in --trusted-proxy.
#pragma once

#include "rt/sapi/front/exchange.h"

// False after saying what is wrong with the list.
bool proxies_read(void);
// An empty address is the peer of a local socket, which the list calls `unix`.
bool proxy_is_trusted(const char *ip);
// If the peer is trusted, follows X-Forwarded-For back to the first address that is not, and makes that the client.
void proxies_find_client(Exchange *exchange);
