// C twin of xtea.php: XTEA in CBC mode.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DELTA 0x9E3779B9u
#define COUNT 4096

static uint32_t key[4];

static void block(uint32_t *pair) {
    uint32_t left = pair[0], right = pair[1], sum = 0;
    for (int cycle = 0; cycle < 32; cycle++) {
        left += ((right << 4 ^ right >> 5) + right) ^ (sum + key[sum & 3]);
        sum += DELTA;
        right += ((left << 4 ^ left >> 5) + left) ^ (sum + key[sum >> 11 & 3]);
    }
    pair[0] = left;
    pair[1] = right;
}

static void encrypt_words(uint32_t *words, int count) {
    uint32_t left = 0, right = 0;
    for (int i = 0; i < count; i += 2) {
        words[i] ^= left;
        words[i + 1] ^= right;
        block(&words[i]);
        left = words[i];
        right = words[i + 1];
    }
}

int main(int argc, char **argv) {
    int rounds = argc > 1 ? atoi(argv[1]) : 1200;
    static uint32_t words[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) words[i] = i * 2654435761u;
    for (int round = 0; round < rounds; round++) {
        memcpy(key, (uint32_t[]){round, 0x01234567, 0x89ABCDEF, words[COUNT - 1]}, sizeof key);
        encrypt_words(words, COUNT);
    }
    long sum = 0;
    for (int i = 0; i < COUNT; i++) sum += words[i];
    printf("first %08x, last %08x, sum %ld\n", words[0], words[COUNT - 1], sum);
    return 0;
}
