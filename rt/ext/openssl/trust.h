// rt/ext/openssl/trust.h: the certificates that peers are verified against.
//
// Parsing a machine's 150 roots takes far longer than a handshake. So a bundle is only indexed by subject, a
// certificate is parsed when a chain first needs it, and both are kept by the process for as long as the file's
// contents stay the same. Call openssl_enter() first. Nothing here looks at open_basedir.
#pragma once

#include "rt/ext/openssl/library.h"

// Certificates and revocation lists in PEM. False if there are none.
bool trust_add_text(X509_STORE *store, const char *text, size_t length);
// The same from a file, which may be shipped.
bool trust_add_file(X509_STORE *store, const char *path);
// Files named as by `openssl rehash`. The folder may be shipped, or be several that are joined by colons.
bool trust_add_folder(X509_STORE *store, const char *path);
// The machine's: SSL_CERT_FILE and SSL_CERT_DIR, each in place of what the distribution has. Where there is nothing at
// all, the built-in roots.
void trust_add_defaults(X509_STORE *store);
