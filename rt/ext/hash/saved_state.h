// rt/ext/hash/saved_state.h: the state of an unfinished digest as PHP serializes it, so that either can read the
// other's.
#pragma once

#include "rt/ext/hash/digest.h"

// The number that PHP stores beside the fields. Zero if the algorithm's state cannot be saved.
int saved_state_version(const Algorithm *algorithm);
Array *saved_state_write(const Digest *digest);
// Into a digest that was just started. Zero, or PHP's code for what is wrong.
int saved_state_read(Digest *digest, Array *fields);
