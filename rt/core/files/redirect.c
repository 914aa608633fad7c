#include "rt/core/files/redirect.h"

#include "rt/core/library/offer.h"
#include "rt/core/memory/lifetime.h"

PER_REQUEST String *(*path_redirector)(String *path, PathUse use);

String *script_unpack(String *path, String *contents) {
    FOR_EACH_OFFER(offer, PACKED_SCRIPT_OFFER) {
        String *code = ((PackedScript *)offer->thing)(path);
        if (!code) continue;
        string_release(contents);
        return code;
    }
    return contents;
}
