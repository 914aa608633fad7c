// rt/ext/openssl/key_types.h: the types of key, and the parts that programs read from them and build them from.
#pragma once

#include "rt/ext/openssl/library.h"

typedef struct KeyPart {
    const char *name, *parameter;  // PHP's and OpenSSL's
} KeyPart;

typedef struct KeyType {
    const char *name, *algorithm;  // PHP's and OpenSSL's
    const KeyPart *parts;          // until one with no name
    bool is_raw;                   // the parts are bytes, and not numbers
} KeyType;

// By OPENSSL_KEYTYPE_ constant.
enum { KEY_TYPE_COUNT = 8 };
extern const KeyType key_types[KEY_TYPE_COUNT];

// A new key in the same group. NULL on failure.
EVP_PKEY *key_generate_like(EVP_PKEY *model);
// From what openssl_pkey_new() was given under the type's name; what is missing is generated. False on failure.
Value key_from_parts(const KeyType *type, const Array *parts);
Array *key_to_parts(const KeyType *type, const EVP_PKEY *key);
