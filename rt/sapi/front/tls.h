// rt/sapi/front/tls.h: TLS on a client's connection. HTTP/2 is offered by ALPN, and then known by its preface.
#pragma once

#include "rt/sapi/front/connection.h"

// Reads the certificate and key, if the server has any. False after saying what is wrong.
bool tls_prepare(void);
void tls_forget(void);

// Both do nothing where there is no TLS.
bool tls_open(Connection *connection);
void tls_close(Connection *connection);
// As platform_read and platform_write.
ptrdiff_t tls_read(Connection *connection, char *bytes, size_t size);
ptrdiff_t tls_write(Connection *connection, const char *bytes, size_t size);
// Whether a read is waiting until the socket can be written, or the reverse. Asking forgets it.
bool tls_is_crossed(Connection *connection);
