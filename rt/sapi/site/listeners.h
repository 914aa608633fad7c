// rt/sapi/site/listeners.h: the sockets that a server listens on, one for each Service, or -1.
#pragma once

#include "rt/sapi/site/server.h"

// False after saying why.
bool listeners_open(int listeners[SERVICE_COUNT]);
void listeners_announce(const int listeners[SERVICE_COUNT], bool is_upgrade);
void listeners_close(const int listeners[SERVICE_COUNT]);
