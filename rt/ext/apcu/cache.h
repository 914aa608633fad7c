// rt/ext/apcu/cache.h: a table of bytes by key, in memory that the workers of a server share.
//
// Each function takes the one lock, and gives it up before it returns. Nothing is allocated and no PHP code runs
// meanwhile, so only death can interrupt a change, and the next to take the lock then empties the cache.
#pragma once

#include "rt/ext/api.h"

// How a value's bytes are to be read.
typedef enum Form { FORM_INT, FORM_STRING, FORM_PLAIN, FORM_SERIALIZED } Form;

typedef struct EntryFacts {
    size_t key_length, value_length;
    size_t size;  // of all that it takes
    int64_t ttl, hits;
    int64_t created, modified, accessed;
    Form form;
} EntryFacts;

typedef struct CacheFacts {
    size_t slot_count, capacity, entry_count, size;
    int64_t hits, misses, inserts, expunges, start_time;
} CacheFacts;

// Maps the memory, if that is not done. False if the cache is turned off, or after warning that it cannot be had.
bool cache_is_ready(void);
// The same, even on a command line.
void cache_prepare_for_workers(void);

// The rest need a cache that is ready.

typedef enum Storing { STORED, ALREADY_THERE, TOO_LARGE } Storing;
// Evicts others if it must.
Storing cache_store(String *key, Form form, const char *bytes, size_t length, int64_t ttl, bool replaces);
// Adds the value to `bytes`, unless that is NULL. `counts` says whether this is a hit or a miss.
bool cache_fetch(String *key, EntryFacts *facts, Buffer *bytes, bool counts);
bool cache_remove(String *key);
// These give false unless the value is an int. To the first, a missing one is zero.
bool cache_step(String *key, uint64_t step, int64_t ttl, int64_t *result);
bool cache_swap(String *key, int64_t expected, int64_t replacement);
void cache_clear(void);

CacheFacts cache_facts(void);
// The keys of the entries that have not expired, as a list.
Array *cache_keys(void);

// A second lock, under which apcu_entry() makes a value. It nests, and the end of the request releases it.
void cache_begin_generating(void);
void cache_end_generating(void);

// values.c

// False after warning or throwing, or if it is not to replace what is there.
bool apcu_put(String *key, Value value, int64_t ttl, bool replaces);
// Undefined if there is none.
Value apcu_get(String *key, bool counts);

// iterator.c

// Removes all that an APCUIterator matches. False after throwing.
bool apcu_remove_matches(Object *iterator);
