// rt/ext/hash/passage.h: one pass over the fields of a saved digest, which writes or reads them.
//
// The fields are a list of strings, and of integers of 32 bits; a wider one is two, the low half first. A layout is one
// function for both directions: it gives each part of the state to a `pass_` function, and keeps what comes back.
#pragma once

#include "rt/ext/hash/digest.h"

enum { BAD_FIELD = -1000, BAD_STATE = -2000 };

typedef struct Passage {
    Array *fields;
    bool is_reading;
    int64_t index;
    size_t offset;  // in PHP's own structure, by which it names a bad field
    int error;
} Passage;

void passage_refuse(Passage *passage, int error);
uint32_t pass_word(Passage *passage, uint32_t word);
uint64_t pass_long(Passage *passage, uint64_t word);
void pass_words(Passage *passage, uint32_t *words, size_t count);
void pass_longs(Passage *passage, void *words, size_t count);
// Only the first `used` bytes mean anything.
void pass_bytes(Passage *passage, uint8_t *bytes, size_t size, size_t used);
// How much of a block is filled, which must be less than all.
uint32_t pass_fill(Passage *passage, uint32_t fill, size_t field_size, size_t block_size);
// The usual ending: the length in bits, and the unfinished block. Takes and gives the length in bytes.
uint64_t pass_ending(Passage *passage, uint64_t length, uint8_t *block, size_t block_size);

typedef void Layout(Passage *passage, Digest *digest);

// These have a file of their own, because LibTomCrypt's header clashes with Nettle's.
Layout pass_rmd128, pass_rmd256, pass_rmd320, pass_whirlpool;
