// rt/core/library/offer.h: how one extension finds what others add to it, without linking them.
//
// An extension with `declare(offers=1)` in a stub defines a list that ends with an empty entry:
//
//     const Offer offers_openssl[] = {{"wrapper", "https", &http_wrapper}, {"transport", "tls", &tls_transport}, {0}};
//
// Whoever asks for a kind says what its things are. They are constants, and only those of linked extensions are found.
#pragma once

#include "rt/core/library/builtin.h"

typedef struct Offer {
    const char *kind, *name;
    const void *thing;
} Offer;

// Each of a kind in turn, starting from NULL and ending with it.
const Offer *offer_next(const char *kind, const Offer *previous);
#define FOR_EACH_OFFER(offer, kind) for (const Offer *offer = NULL; (offer = offer_next(kind, offer));)
// The thing, or NULL.
const void *offer_find(const char *kind, const char *name, size_t length);

// PHP's, unless the extension offers a "version" under its own name.
String *extension_version(const Extension *extension);
