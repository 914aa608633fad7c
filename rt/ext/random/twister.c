#include "rt/ext/random/twister.h"

INLINE uint32_t twist(uint32_t far, uint32_t word, uint32_t next, bool is_legacy) {
    uint32_t is_odd = (is_legacy ? word : next) & 1;
    return far ^ ((word & 0x80000000U) | (next & 0x7FFFFFFFU)) >> 1 ^ (-is_odd & 0x9908B0DFU);
}

static void refill(Twister *twister) {
    enum { SHIFT = 397, LAST = TWISTER_SIZE - 1 };
    uint32_t *words = twister->words;
    bool is_legacy = twister->is_legacy;
    for (int i = 0; i < TWISTER_SIZE - SHIFT; i++)
        words[i] = twist(words[i + SHIFT], words[i], words[i + 1], is_legacy);
    for (int i = TWISTER_SIZE - SHIFT; i < LAST; i++)
        words[i] = twist(words[i + SHIFT - TWISTER_SIZE], words[i], words[i + 1], is_legacy);
    words[LAST] = twist(words[SHIFT - 1], words[LAST], words[0], is_legacy);
    twister->used = 0;
}

void twister_seed(Twister *twister, Value seed, bool is_legacy) {
    uint32_t word = (uint32_t)(seed.tag == TAG_INT ? seed.bits : random_bits(random_secure_source(), sizeof word));
    for (uint32_t i = 0; i < TWISTER_SIZE; i++) {
        twister->words[i] = word;
        word = 1812433253U * (word ^ word >> 30) + i + 1;
    }
    twister->is_legacy = is_legacy;
    refill(twister);
}

Draw twister_draw(void *state) {
    Twister *twister = state;
    if (UNLIKELY(twister->used >= TWISTER_SIZE)) refill(twister);
    uint32_t word = twister->words[twister->used++];
    word ^= word >> 11;
    word ^= word << 7 & 0x9D2C5680U;
    word ^= word << 15 & 0xEFC60000U;
    return (Draw){word ^ word >> 18, sizeof word};
}

int64_t random_between_compatibly(RandomSource source, int64_t least, int64_t most) {
    if (source.draw != twister_draw || !((Twister *)source.state)->is_legacy)
        return random_between(source, least, most);
    double fraction = (double)(twister_draw(source.state).bits >> 1) / 0x1p31;
    return (int64_t)((uint64_t)least + (uint64_t)(((double)most - (double)least + 1) * fraction));
}
