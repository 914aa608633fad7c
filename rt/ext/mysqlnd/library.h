// rt/ext/mysqlnd/library.h: where tusk meets Connector/C beyond its public interface.
#pragma once

#include <mariadb/mysql.h>
#include <openssl/ssl.h>

#include "rt/core/values/value.h"

// The library's, but in no header. It also follows the session's character set. `rest` starts at the second byte.
int ma_read_ok_packet(MYSQL *handle, unsigned char *rest, unsigned long packet_length);

// It loads no plugin, and the machine's variables and services do not change what it does.
void *libmariadb_dlopen(const char *path, int flags);
char *libmariadb_getenv(const char *name);
void *libmariadb_getservbyname(const char *name, const char *protocol);
// It would ignore SIGPIPE, which the runtime does already, and so drop a handler that the program has set.
void *libmariadb_signal(int number, void *handler);
// An empty user name stays empty, rather than becoming that of the process's user.
unsigned libmariadb_geteuid(void);
void *libmariadb_getpwuid(unsigned user);
const char *libmariadb_getlogin(void);
// It asks only why a socket failed to connect, and then reports errno instead of the answer.
int libmariadb_getsockopt(int descriptor, int level, int option, int *outcome, void *size);
// Where the program names no authority, it trusts those that tusk's other clients do.
int libmariadb_SSL_CTX_set_default_verify_paths(SSL_CTX *context);
