#include "rt/core/library/offer.h"

#include "core_stubs.h"
#include "rt/core/request/image.h"

const Offer *offer_next(const char *kind, const Offer *previous) {
    for (uint32_t i = 0; i < request.image->extension_count; i++) {
        for (const Offer *offer = request.image->extensions[i]->offers; offer && offer->kind; offer++) {
            if (!previous && strcmp(offer->kind, kind) == 0) return offer;
            if (offer == previous) previous = NULL;
        }
    }
    return NULL;
}

const void *offer_find(const char *kind, const char *name, size_t length) {
    FOR_EACH_OFFER(offer, kind) {
        if (strlen(offer->name) == length && memcmp(offer->name, name, length) == 0) return offer->thing;
    }
    return NULL;
}

String *extension_version(const Extension *extension) {
    const char *own = offer_find("version", extension->name, strlen(extension->name));
    return own ? string_from_c(own) : string_retain(constant_PHP_VERSION.value.string);
}
