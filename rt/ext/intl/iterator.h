// rt/ext/intl/iterator.h: IntlIterator, which walks a list of ICU's or the parts of a text.
#pragma once

#include "rt/ext/intl/intl.h"

typedef struct IntlIterator {
    Value source;  // null in an unconstructed one
    // Sets `current` to the first or the next item, or leaves it undefined at the end. It may set `key` too.
    void (*fetch)(struct IntlIterator *iterator, bool is_first);
    Value current;
    int64_t key;
    int64_t state;  // whatever `fetch` needs
} IntlIterator;
