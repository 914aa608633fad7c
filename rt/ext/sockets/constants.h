// rt/ext/sockets/constants.h: the system's definitions of all that constants.stub.php names.
#pragma once

#include <linux/filter.h>
#include <net/ethernet.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <netinet/udp.h>

#include "rt/ext/sockets/socket.h"

#define MSG_EOF MSG_FIN
#define SOL_UDPLITE IPPROTO_UDPLITE
