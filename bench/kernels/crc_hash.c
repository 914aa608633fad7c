// C twin of crc_hash.php: table-driven CRC-32, FNV-1a and Adler-32.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define POLYNOMIAL 0xEDB88320u

static uint32_t table[256];

static void build_table(void) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t value = byte;
        for (int bit = 0; bit < 8; bit++) value = value & 1 ? (value >> 1) ^ POLYNOMIAL : value >> 1;
        table[byte] = value;
    }
}

static uint32_t crc32_of(const uint8_t *data, size_t length) {
    uint32_t crc = 0xFFFFFFFF;
    for (size_t i = 0; i < length; i++) crc = table[(crc ^ data[i]) & 0xFF] ^ (crc >> 8);
    return crc ^ 0xFFFFFFFF;
}

static uint32_t fnv1a(const uint8_t *data, size_t length) {
    uint32_t hash = 0x811C9DC5;
    for (size_t i = 0; i < length; i++) hash = (hash ^ data[i]) * 0x01000193;
    return hash;
}

static uint32_t adler32(const uint8_t *data, size_t length) {
    uint32_t low = 1, high = 0;
    for (size_t i = 0; i < length; i++) {
        low = (low + data[i]) % 65521;
        high = (high + low) % 65521;
    }
    return high << 16 | low;
}

static uint8_t *random_bytes(size_t length, uint32_t seed) {
    uint8_t *bytes = malloc(length);
    for (size_t i = 0; i < length; i++) {
        seed = (seed * 1103515245 + 12345) & 0x7FFFFFFF;
        bytes[i] = (seed >> 16) & 0xFF;
    }
    return bytes;
}

int main(int argc, char **argv) {
    int rounds = argc > 1 ? atoi(argv[1]) : 300;

    size_t length = 65536;
    uint8_t *data = random_bytes(length, rounds);
    uint32_t crc = 0, fnv = 0, adler = 0;
    build_table();
    for (int round = 0; round < rounds; round++) {
        crc ^= crc32_of(data, length);
        fnv ^= fnv1a(data, length);
        adler ^= adler32(data, length);
        data[crc % length] = (fnv + adler) & 0xFF;
    }

    printf("crc32 %08x\nfnv1a %08x\nadler32 %08x\n", crc, fnv, adler);
    free(data);
    return 0;
}
