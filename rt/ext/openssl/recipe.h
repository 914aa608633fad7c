// rt/ext/openssl/recipe.h: how a key, a request or a certificate is to be made: `$options` over a configuration file.
//
// The file is the option "config", or else OPENSSL_CONF, or else built-in text with the stock file's defaults.
#pragma once

#include <openssl/conf.h>

#include "rt/ext/openssl/library.h"

typedef struct Recipe {
    Array *options;  // a copy without references, which the names below may point into
    CONF *file;
    const char *file_name, *section;
    const char *certificate_extensions, *request_extensions;  // sections; may be NULL
    const EVP_MD *digest;                                     // NULL for a key that needs none
    const EVP_CIPHER *key_cipher;                             // NULL if keys are exported in the clear
    int64_t key_type, key_bits;
    int curve;
} Recipe;

DEFINE_HELD(CONF, NCONF_free)
void recipe_free(Recipe *recipe);
DEFINE_HELD(Recipe, recipe_free)

// `options` may be NULL. NULL on failure.
Recipe *recipe_read(const Array *options);
// From its section of the file, or NULL.
const char *recipe_setting(const Recipe *recipe, const char *name);
// NULL on failure.
EVP_PKEY *recipe_make_key(const Recipe *recipe);
