// rt/ext/hash/saved_state_tomcrypt.c: the layouts of the algorithms that LibTomCrypt provides.
#include <endian.h>
#include <tomcrypt.h>

#include "rt/ext/hash/passage.h"

// LibTomCrypt counts the bits of whole blocks.
#define TOMCRYPT_LENGTH(own) ((own)->length / 8 + (own)->curlen)
#define TOMCRYPT_SET_LENGTH(own, total) \
    ((own)->curlen = (total) % sizeof(own)->buf, (own)->length = ((total) - (own)->curlen) * 8)

#define DEFINE_TOMCRYPT_LAYOUT(kind)                                                             \
    void pass_##kind(Passage *passage, Digest *digest) {                                         \
        struct kind##_state *own = digest_state(digest);                                         \
        pass_words(passage, own->state, LENGTH_OF(own->state));                                  \
        uint64_t length = pass_ending(passage, TOMCRYPT_LENGTH(own), own->buf, sizeof own->buf); \
        TOMCRYPT_SET_LENGTH(own, length);                                                        \
    }
DEFINE_TOMCRYPT_LAYOUT(rmd128)
DEFINE_TOMCRYPT_LAYOUT(rmd256)
DEFINE_TOMCRYPT_LAYOUT(rmd320)

void pass_whirlpool(Passage *passage, Digest *digest) {
    struct whirlpool_state *own = digest_state(digest);
    pass_longs(passage, own->state, LENGTH_OF(own->state));
    uint64_t bit_count[4] = {[3] = htobe64(TOMCRYPT_LENGTH(own) * 8)};
    pass_bytes(passage, (uint8_t *)bit_count, sizeof bit_count, sizeof bit_count);
    TOMCRYPT_SET_LENGTH(own, be64toh(bit_count[3]) / 8);
    uint32_t fill = pass_fill(passage, own->curlen, sizeof(int), sizeof own->buf);
    if (pass_word(passage, fill * 8) / 8 != fill) passage_refuse(passage, BAD_STATE);
    pass_bytes(passage, own->buf, sizeof own->buf, own->curlen);
}
