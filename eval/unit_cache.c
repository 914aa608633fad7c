#include "eval/unit_cache.h"

#include <gc.h>

#include "base/memory.h"
#include "rt/core/calls/method_memos.h"
#include "rt/core/ops/fast_support.h"
#include "rt/core/request/image.h"

// Most code that is evaluated is never seen again, so little is kept that has yet to prove useful.
enum { MOST_UNPROVEN = 4 << 20, MOST_PROVEN = 256 << 20, UNIT_OVERHEAD = 4096, BYTES_PER_SOURCE_BYTE = 32 };

typedef struct CachedUnit {
    UnitKey key;
    File *file;  // NULL if only its literals are still used
    LiteralPool *literals;
    size_t size;
    uint32_t first_anonymous;  // the number in the name of its first anonymous class
    bool is_proven;            // it has been found again, or has outlived its loading
    bool is_in_request;
} CachedUnit;

typedef VECTOR(CachedUnit *) CachedUnits;

static PER_PROCESS struct {
    Map by_key;
    CachedUnits all, in_request;
    size_t unproven_size, proven_size;
    size_t next_unproven_sweep, next_proven_sweep;
} cache = {.next_unproven_sweep = MOST_UNPROVEN, .next_proven_sweep = MOST_PROVEN};

static Text text_of_key(const UnitKey *key) { return (Text){(const char *)key, sizeof *key}; }

static void prove(CachedUnit *cached) {
    if (cached->is_proven) return;
    cached->is_proven = true;
    cache.unproven_size -= cached->size;
    cache.proven_size += cached->size;
}

// What is in use.

static bool is_code_used(const File *file) {
    VECTOR_FOR_EACH(routine, &file->routines) {
        const Function *function = &(*routine)->code->function;
        if ((function->flags & FUNCTION_IS_DECLARED) || function->name->header.refs != STATIC_REFS) return true;
    }
    VECTOR_FOR_EACH(class, &file->classes) {
        if ((*class)->storage->flags & (CLASS_LINKING | CLASS_LINKED)) return true;
    }
    return file->unit->users;
}

// A process that serves many requests has written the addresses of this one's code in its undo log.
static bool is_pinned(const CachedUnit *cached) {
    return cached->is_in_request && cached->file && (undo_is_kept || is_code_used(cached->file));
}

// Dropping.

static void drop_code(CachedUnit *cached) {
    if (!cached->file) return;
    VECTOR_FOR_EACH(routine, &cached->file->routines) code_forget_scopes((*routine)->code);
    cached->file = NULL;
}

// Returns whether anything is left of it.
static bool shrink(CachedUnit *cached, bool drops_proven) {
    bool is_stale = map_get(&cache.by_key, text_of_key(&cached->key)) != cached;
    if (is_pinned(cached) && is_code_used(cached->file)) prove(cached);
    if (is_pinned(cached) || (cached->is_proven && !drops_proven && !is_stale)) return true;
    drop_code(cached);
    return cached->is_in_request && literal_pool_is_used(cached->literals);
}

static void keep(CachedUnit *cached, Map *by_key) {
    VECTOR_PUSH(&cache.all, cached);
    if (cached->is_in_request) VECTOR_PUSH(&cache.in_request, cached);
    if (cached->file) map_put(by_key, text_of_key(&cached->key), cached);
    *(cached->is_proven ? &cache.proven_size : &cache.unproven_size) += cached->size;
}

// What has to stay puts off the next sweep, so that sweeping takes time in step with compiling.
static void sweep(void) {
    bool drops_proven = cache.proven_size > cache.next_proven_sweep;
    CachedUnits kept = {0};
    VECTOR_FOR_EACH(cached, &cache.all) {
        if (shrink(*cached, drops_proven)) VECTOR_PUSH(&kept, *cached);
    }
    Map by_key = {0};
    cache.all = cache.in_request = (CachedUnits){0};
    cache.unproven_size = cache.proven_size = 0;
    VECTOR_FOR_EACH(cached, &kept) keep(*cached, &by_key);
    cache.by_key = by_key;
    cache.next_unproven_sweep = 2 * cache.unproven_size + MOST_UNPROVEN + kept.count * UNIT_OVERHEAD / 2;
    if (drops_proven) cache.next_proven_sweep = cache.proven_size + MOST_PROVEN;
    method_memos_clear();
    unit_forget_recent();
}

// Requests.

static void leave_request(UNUSED void *state) {
    VECTOR_FOR_EACH(each, &cache.in_request) {
        CachedUnit *cached = *each;
        if (cached->file && is_code_used(cached->file)) prove(cached);
        if (cached->file) cached->file->unit->users = 0;
        literal_pool_reset_counts(cached->literals);
        cached->is_in_request = false;
    }
    cache.in_request.count = 0;  // a new list for each request would be garbage that waits megabytes for a collection
    cache.next_unproven_sweep = MOST_UNPROVEN + cache.all.count * UNIT_OVERHEAD / 2;
}

static void enter_request(CachedUnit *cached) {
    static StateKey key = {.size = 1, .reset = leave_request};
    request_state(&key);
    if (!cached->is_in_request) VECTOR_PUSH(&cache.in_request, cached);
    cached->is_in_request = true;
    request.anonymous_class_count += cached->file->anonymous_count;
}

static bool is_in_cache(const void *address) { return GC_base((void *)address) != NULL; }

// Each compilation gives PHP new anonymous classes, so those serve once a request, and only under the same names.
Unit *unit_cache_find(UnitKey key) {
    CachedUnit *cached = map_get(&cache.by_key, text_of_key(&key));
    if (!cached || (cached->file->anonymous_count && cached->first_anonymous != request.anonymous_class_count))
        return NULL;
    prove(cached);
    enter_request(cached);
    return cached->file->unit;
}

void unit_cache_add(UnitKey key, File *file, LiteralPool *literals, size_t source_size) {
    undo_also_cover(is_in_cache);
    if (cache.unproven_size > cache.next_unproven_sweep || cache.proven_size > cache.next_proven_sweep) sweep();
    CachedUnit *cached = NEW(CachedUnit);
    *cached = (CachedUnit){key, file, literals, UNIT_OVERHEAD + BYTES_PER_SOURCE_BYTE * source_size,
                           .first_anonymous = request.anonymous_class_count};
    file->unit->is_single_use = file->anonymous_count > 0;
    keep(cached, &cache.by_key);
    enter_request(cached);
}
