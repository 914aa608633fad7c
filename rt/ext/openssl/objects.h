// rt/ext/openssl/objects.h: certificates, requests and keys, as objects and in the other forms that programs give.
//
// Each `_from` function gives a pointer that the caller owns, or NULL, perhaps after warning or throwing.
#pragma once

#include "rt/ext/openssl/library.h"

DEFINE_HELD(X509_REQ, X509_REQ_free)

// These give false for NULL.
Value certificate_to_value(OWNED X509 *certificate);
Value signing_request_to_value(OWNED X509_REQ *signing_request);
Value key_to_object(OWNED EVP_PKEY *key, bool is_private);

// An object, PEM or "file://path".
X509 *certificate_from(Value value, Origin origin);
// The same with PHP's usual warning.
X509 *certificate_argument(Value value, uint32_t position);
X509_REQ *signing_request_from(Value value);
// Also [key, passphrase]. `passphrase` may be NULL.
EVP_PKEY *private_key_from(Value value, const String *passphrase, uint32_t position);
// Also a certificate.
EVP_PKEY *public_key_from(Value value, uint32_t position);
// Borrowed, whether it is public or private.
EVP_PKEY *key_of_object(Object *object);

// Never asks at the terminal. `passphrase` may be NULL.
EVP_PKEY *private_key_read(BIO *source, const String *passphrase);
// Adds one certificate or a list of them. False at the first that is none.
bool certificates_add(Certificates *list, Value value, Origin origin);
// All that a file holds. NULL after warning.
Certificates *certificates_in_file(const String *path, uint32_t position);
// From a list of files and folders. NULL after throwing.
X509_STORE *store_from(const Array *paths, uint32_t position);

String *certificate_to_pem(const X509 *certificate);
// NULL stands for none.
Array *certificates_to_pem(const Certificates *list);
// NULL after warning.
String *certificate_fingerprint(const X509 *certificate, const char *algorithm, bool is_binary);
Array *name_to_array(const X509_NAME *name, bool is_short);
