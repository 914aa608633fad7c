// rt/ext/mysqlnd/library.c: what Connector/C gets in place of some functions of the C library and of OpenSSL.
//
// libraries/mariadb.toml renames its calls to these. It has no options that would keep it from them.
#include "rt/ext/mysqlnd/library.h"

#include <errno.h>

#include "rt/ext/openssl/trust.h"
#include "rt/platform/socket.h"

void *libmariadb_dlopen(UNUSED const char *path, UNUSED int flags) { return NULL; }

char *libmariadb_getenv(UNUSED const char *name) { return NULL; }

void *libmariadb_getservbyname(UNUSED const char *name, UNUSED const char *protocol) { return NULL; }

void *libmariadb_signal(UNUSED int number, UNUSED void *handler) { return NULL; }

unsigned libmariadb_geteuid(void) { return 1; }

void *libmariadb_getpwuid(UNUSED unsigned user) { return NULL; }

const char *libmariadb_getlogin(void) { return ""; }

int libmariadb_getsockopt(int descriptor, UNUSED int level, UNUSED int option, int *outcome, UNUSED void *size) {
    *outcome = platform_socket_outcome(descriptor);
    errno = *outcome;
    return 0;
}

int libmariadb_SSL_CTX_set_default_verify_paths(SSL_CTX *context) {
    trust_add_defaults(SSL_CTX_get_cert_store(context));
    return 1;
}
