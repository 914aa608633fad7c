// rt/ext/sodium/library.h: what the functions over libsodium share.
//
// libsodium trusts the sizes of keys, nonces and states, so each is checked before a call. It aborts the process on a
// message that is too long for a construction, but those limits lie far beyond any string in memory.
#pragma once

#include <sodium.h>

#include "rt/ext/api.h"
#include "sodium_stubs.h"

#define BYTES(string) ((unsigned char *)(string)->bytes)
#define SIZE(name) ((size_t)CONSTANT_SODIUM_CRYPTO_##name)

typedef struct NamedSize {
    size_t bytes;
    const char *name;  // of the constant, after SODIUM_CRYPTO_
} NamedSize;

#define NAMED_SIZE(name) {SIZE(name), #name}

// Picks the quickest code for this processor, the first time. nacl_output() does it too.
void nacl_start(void);
// A string for the library to fill.
String *nacl_output(size_t size);
String *nacl_random(size_t size);

// These throw a SodiumException, and give NULL. `position` counts from 1.
void *nacl_fail(const char *message);
void *nacl_refuse(uint32_t position, const char *message);

// False after throwing.
bool nacl_has_size(const String *argument, uint32_t position, NamedSize size);
#define HAS_SIZE(argument, position, name) nacl_has_size(argument, position, (NamedSize)NAMED_SIZE(name))

// The output if the library's status is zero. Otherwise it is wiped and freed, and the first throws.
String *nacl_result(OWNED String *output, int status);
Value nacl_result_or_false(OWNED String *output, int status);

Array *nacl_pair(OWNED String *first, OWNED String *second);
// The string that a variable holds, unshared so that it can be changed. Borrowed; NULL if it holds something else.
String *nacl_writable(Reference *variable);
// The same for a first argument that holds a state of the library's; NULL after throwing.
String *nacl_state(Reference *variable, size_t size);
