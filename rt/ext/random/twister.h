// rt/ext/random/twister.h: the Mersenne Twister MT19937.
#pragma once

#include "rt/ext/random/generator.h"

enum { TWISTER_SIZE = 624 };

typedef struct Twister {
    uint32_t words[TWISTER_SIZE];
    uint32_t used;
    bool is_legacy;  // MT_RAND_PHP: with the mistake that PHP made before 7.1
} Twister;

// The seed is an int, or null for a random one.
void twister_seed(Twister *twister, Value seed, bool is_legacy);
Draw twister_draw(void *state);
