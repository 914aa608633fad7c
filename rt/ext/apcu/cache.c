// rt/ext/apcu/cache.c: the shared table, and the room for its entries.
//
// Entries lie end to end, oldest first, and a new one goes after the last. Nobody points to an entry without the lock,
// so when the end is reached, those that are left slide down over the gaps. Evicting frees a good part at once, which
// keeps that rare. It spares the entries that have been fetched since the last time, if it can.
#include "rt/ext/apcu/cache.h"

#include <errno.h>

#include "rt/core/request/host.h"
#include "rt/platform/clock.h"
#include "rt/platform/memory.h"
#include "rt/platform/shared_lock.h"

enum { SMALLEST_CACHE = 1 << 16, BYTES_PER_SLOT = 512, EVICTED_SHARE = 8, TOLERATED_GAPS = 1 << 20 };

typedef struct Record {
    struct Record *next;  // in its slot
    EntryFacts facts;
    uint32_t hash;
    bool is_live, was_fetched;
    char bytes[];  // the key, and then the value
} Record;

typedef struct Table {
    CacheFacts facts;
    size_t used;      // of the room, gaps included
    Record *slots[];  // the room follows them
} Table;

static PER_PROCESS struct {
    Table *table;
    char *room;
    size_t slot_count, capacity;
    SharedLock *lock, *generation_lock;
} cache;

static int64_t now(void) {
    return ini_bool(INI_APC_USE_REQUEST_TIME) ? (int64_t)request.start_time : platform_now().tv_sec;
}

static void empty_slots(void) { memset((void *)cache.table->slots, 0, cache.slot_count * sizeof(Record *)); }

static void start_afresh(void) {
    cache.table->facts = (CacheFacts){cache.slot_count, cache.capacity, .start_time = now()};
    cache.table->used = 0;
}

static bool map(void) {
    int64_t wanted = ini_int(INI_APC_SHM_SIZE);
    if (strspn(ini_text(INI_APC_SHM_SIZE), "0123456789") == strlen(ini_text(INI_APC_SHM_SIZE)) && wanted < 1 << 20)
        wanted <<= 20;  // a small bare number is of megabytes
    size_t size = wanted < SMALLEST_CACHE ? SMALLEST_CACHE : (size_t)wanted;
    if (!cache.lock) cache.lock = platform_shared_lock_new();
    if (!cache.generation_lock) cache.generation_lock = platform_shared_lock_new();
    cache.table = cache.lock && cache.generation_lock ? platform_map_shared(size) : NULL;
    if (!cache.table)
        return builtin_warning("Failed to map %zu bytes for apc.shm_size: %s", size, strerror(errno)), false;
    for (cache.slot_count = 1; cache.slot_count * 2 <= size / BYTES_PER_SLOT;) cache.slot_count *= 2;
    cache.room = (char *)&cache.table->slots[cache.slot_count];
    cache.capacity = size - (size_t)(cache.room - (char *)cache.table);
    start_afresh();
    return true;
}

bool cache_is_ready(void) {
    return ini_bool(INI_APC_ENABLED) && (request.host->web || ini_bool(INI_APC_ENABLE_CLI)) && (cache.table || map());
}

void cache_prepare_for_workers(void) {
    if (ini_bool(INI_APC_ENABLED) && !cache.table) map();
}

static void lock(void) {
    if (platform_shared_lock_take(cache.lock)) return;
    empty_slots();
    start_afresh();
}

static void unlock(void) { platform_shared_lock_release(cache.lock); }

// Finding.

#define FOR_EACH_RECORD(entry)                                                                 \
    for (Record *entry = (Record *)cache.room; (char *)entry < cache.room + cache.table->used; \
         entry = entry_after(entry))

static Record *entry_after(Record *entry) { return (Record *)((char *)entry + entry->facts.size); }
static char *value_of(Record *entry) { return entry->bytes + entry->facts.key_length; }
static Record **slot_for(uint32_t hash) { return &cache.table->slots[hash & (cache.slot_count - 1)]; }
static bool has_expired(const Record *entry, int64_t time) {
    return entry->facts.ttl && time - entry->facts.created > entry->facts.ttl;
}

static void mark_as_gap(Record *entry) {
    entry->is_live = false;
    cache.table->facts.entry_count--;
    cache.table->facts.size -= entry->facts.size;
}

static void remove_at(Record **link) {
    mark_as_gap(*link);
    *link = (*link)->next;
}

// What points to the entry, or NULL. One that has expired is removed.
static Record **find(String *key, int64_t time) {
    uint32_t hash = string_hash(key);
    for (Record **link = slot_for(hash), *entry; (entry = *link); link = &entry->next) {
        if (entry->hash != hash || entry->facts.key_length != key->length ||
            memcmp(entry->bytes, key->bytes, key->length) != 0)
            continue;
        if (!has_expired(entry, time)) return link;
        remove_at(link);
        break;
    }
    return NULL;
}

// Making room.

static void enter(Record *entry) {
    entry->next = *slot_for(entry->hash);
    *slot_for(entry->hash) = entry;
}

static void close_gaps(void) {
    empty_slots();
    char *target = cache.room;
    for (char *source = cache.room, *end = source + cache.table->used; source < end;) {
        Record *entry = (Record *)source;
        size_t size = entry->facts.size;
        source += size;
        if (!entry->is_live) continue;
        enter(memmove(target, entry, size));
        target += size;
    }
    cache.table->used = (size_t)(target - cache.room);
}

static void evict_down_to(size_t size) {
    CacheFacts *facts = &cache.table->facts;
    facts->expunges++;
    for (int pass = 0; pass < 2; pass++) {
        FOR_EACH_RECORD(entry) {
            if (entry->is_live && !entry->was_fetched && facts->size > size) mark_as_gap(entry);
            entry->was_fetched = false;
        }
    }
}

static void make_room(size_t size, int64_t time) {
    const Table *table = cache.table;
    size_t gaps = table->used - table->facts.size, left = cache.capacity - size, spare = cache.capacity / EVICTED_SHARE;
    if (table->used <= left &&
        (gaps < TOLERATED_GAPS || gaps < table->facts.size || gaps < cache.slot_count * sizeof(Record *)))
        return;
    int64_t longest_idle = ini_int(INI_APC_TTL);
    bool is_full = table->used > left;
    FOR_EACH_RECORD(entry) {
        bool is_idle = is_full && longest_idle && !entry->facts.ttl && time - entry->facts.accessed > longest_idle;
        if (entry->is_live && (is_idle || has_expired(entry, time))) mark_as_gap(entry);
    }
    size_t most = left > spare ? left - spare : 0;
    if (is_full && table->facts.size > most) evict_down_to(most);
    close_gaps();
}

// The key must be missing. NULL if the whole cache is too small.
static Record *insert(String *key, Form form, size_t length, int64_t ttl, int64_t time) {
    size_t size = (sizeof(Record) + key->length + length + _Alignof(Record) - 1) & ~(_Alignof(Record) - 1);
    if (size > cache.capacity) return NULL;
    make_room(size, time);
    Table *table = cache.table;
    Record *entry = (Record *)(cache.room + table->used);
    *entry =
        (Record){NULL, {key->length, length, size, ttl, 0, time, time, time, form}, string_hash(key), .is_live = true};
    memcpy(entry->bytes, key->bytes, key->length);
    enter(entry);
    table->used += size;
    table->facts.size += size;
    table->facts.entry_count++;
    table->facts.inserts++;
    return entry;
}

// Operations.

Storing cache_store(String *key, Form form, const char *bytes, size_t length, int64_t ttl, bool replaces) {
    int64_t time = now();
    lock();
    Record **old = find(key, time);
    if (old && replaces) remove_at(old);
    Record *entry = old && !replaces ? NULL : insert(key, form, length, ttl, time);
    if (entry) memcpy(value_of(entry), bytes, length);
    unlock();
    return entry ? STORED : old && !replaces ? ALREADY_THERE : TOO_LARGE;
}

static void count_fetch(Record *entry, int64_t time) {
    ++*(entry ? &cache.table->facts.hits : &cache.table->facts.misses);
    if (!entry) return;
    entry->facts.hits++;
    entry->facts.accessed = time;
    entry->was_fetched = true;
}

bool cache_fetch(String *key, EntryFacts *facts, Buffer *bytes, bool counts) {
    enum { USUAL_LENGTH = 200 };
    int64_t time = now();
    for (size_t length = USUAL_LENGTH;; length = facts->value_length) {
        char *target = bytes ? buffer_reserve(bytes, length) : NULL;
        lock();
        Record **link = find(key, time), *entry = link ? *link : NULL;
        bool fits = !entry || !bytes || entry->facts.value_length <= length;
        if (fits && counts) count_fetch(entry, time);
        if (entry) *facts = entry->facts;
        if (entry && bytes && fits) {
            memcpy(target, value_of(entry), facts->value_length);
            bytes->length += facts->value_length;
        }
        unlock();
        if (fits) return entry;
    }
}

bool cache_remove(String *key) {
    int64_t time = now();
    lock();
    Record **link = find(key, time);
    if (link) remove_at(link);
    unlock();
    return link;
}

static int64_t int_in(Record *entry) {
    int64_t integer;
    memcpy(&integer, value_of(entry), sizeof integer);
    return integer;
}

static void set_int(Record *entry, int64_t integer, int64_t time) {
    memcpy(value_of(entry), &integer, sizeof integer);
    entry->facts.modified = entry->facts.accessed = time;
    entry->was_fetched = true;
}

bool cache_step(String *key, uint64_t step, int64_t ttl, int64_t *result) {
    int64_t time = now();
    lock();
    Record **link = find(key, time), *entry = link ? *link : insert(key, FORM_INT, sizeof *result, ttl, time);
    bool is_int = entry && entry->facts.form == FORM_INT;
    if (is_int) set_int(entry, *result = (int64_t)((link ? (uint64_t)int_in(entry) : 0) + step), time);
    unlock();
    return is_int;
}

bool cache_swap(String *key, int64_t expected, int64_t replacement) {
    int64_t time = now();
    lock();
    Record **link = find(key, time);
    bool is_expected = link && (*link)->facts.form == FORM_INT && int_in(*link) == expected;
    if (is_expected) set_int(*link, replacement, time);
    unlock();
    return is_expected;
}

void cache_clear(void) {
    lock();
    empty_slots();
    start_afresh();
    unlock();
}

CacheFacts cache_facts(void) {
    lock();
    CacheFacts facts = cache.table->facts;
    unlock();
    return facts;
}

// Each after its length. Gives the room that they take, and copies them only as far as they fit.
static size_t copy_keys(char *target, size_t room) {
    size_t size = 0;
    int64_t time = now();
    lock();
    FOR_EACH_RECORD(entry) {
        if (!entry->is_live || has_expired(entry, time)) continue;
        size_t start = size, length = entry->facts.key_length;
        if ((size += sizeof length + length) > room) continue;
        memcpy(target + start, &length, sizeof length);
        memcpy(target + start + sizeof length, entry->bytes, length);
    }
    unlock();
    return size;
}

Array *cache_keys(void) {
    char *copies = NULL;
    size_t room = 0, size;
    while ((size = copy_keys(copies, room)) > room) copies = heap_resize(copies, room = size + size / 4);
    Array *keys = array_new(0);
    for (size_t at = 0, length; at < size; at += sizeof length + length) {
        memcpy(&length, copies + at, sizeof length);
        array_append(keys, value_from_bytes(copies + at + sizeof length, length));
    }
    heap_free(copies);
    return keys;
}

// Generating.

static void stop_generating(void *depth) {
    if (*(size_t *)depth) platform_shared_lock_release(cache.generation_lock);
}

static StateKey depth_key = {.size = sizeof(size_t), .finish = stop_generating};

void cache_begin_generating(void) {
    if (!(*(size_t *)request_state(&depth_key))++) platform_shared_lock_take(cache.generation_lock);
}

void cache_end_generating(void) {
    if (!--*(size_t *)request_state(&depth_key)) platform_shared_lock_release(cache.generation_lock);
}
