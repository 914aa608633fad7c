#include "rt/core/request/persistent.h"

#include <stdlib.h>

#include "rt/core/errors/errors.h"
#include "rt/core/request/lifecycle.h"
#include "rt/platform/program.h"

struct Persistent {
    Persistent *next;
    const PersistentKind *kind;
    void *link;
    long opener;  // a process
    size_t user_count;
    bool is_retired;
    size_t key_length;
    char key[];
};

static PER_PROCESS Persistent *pool;

static bool is_ours(const Persistent *entry) { return entry->opener == platform_process_id(); }

static void close_entry(Persistent *entry) {
    Persistent **place = &pool;
    while (*place != entry) place = &(*place)->next;
    *place = entry->next;
    entry->kind->close(entry->link);
    free(entry);
}

void persistent_give_back(Persistent *entry) {
    // It counts as used while it is put to rest, since dropping a callback may run a destructor that takes it.
    if (entry->user_count == 1 && is_ours(entry) && entry->kind->rest) entry->kind->rest(entry->link);
    if (--entry->user_count == 0 && entry->is_retired && is_ours(entry)) close_entry(entry);
}

static void finish_request(UNUSED void *state) {
    for (Persistent *entry = pool, *next; entry; entry = next) {
        next = entry->next;
        if (!undo_is_kept) entry->is_retired = true;  // no request follows
        if (!entry->user_count && !entry->is_retired) continue;
        entry->user_count = 1;
        persistent_give_back(entry);
    }
}

static Persistent *use(Persistent *entry) {
    static StateKey key = {.size = sizeof(bool), .finish = finish_request};
    request_state(&key);
    request_clear_objects_at_end();  // so that users go before their links
    entry->user_count++;
    return entry;
}

static Persistent *find(const PersistentKind *kind, const String *key) {
    for (Persistent *entry = pool; entry; entry = entry->next) {
        if (entry->kind != kind || entry->is_retired || (kind->is_exclusive && entry->user_count)) continue;
        if (entry->key_length == key->length && memcmp(entry->key, key->bytes, key->length) == 0 && is_ours(entry))
            return entry;
    }
    return NULL;
}

Persistent *persistent_take(const PersistentKind *kind, const String *key) {
    for (Persistent *entry; (entry = find(kind, key));) {
        if (!kind->is_alive || kind->is_alive(entry->link)) return use(entry);
        persistent_retire(entry);
        if (!entry->user_count) close_entry(entry);
    }
    return NULL;
}

Persistent *persistent_add(const PersistentKind *kind, const String *key, void *link) {
    Persistent *entry = malloc(sizeof *entry + key->length);
    if (!entry) fatal_error("Out of memory");
    *entry = (Persistent){pool, kind, link, platform_process_id(), .key_length = key->length};
    memcpy(entry->key, key->bytes, key->length);
    pool = entry;
    return use(entry);
}

void *persistent_link(const Persistent *entry) { return entry->link; }

void persistent_retire(Persistent *entry) { entry->is_retired = true; }

PersistentCounts persistent_counts(const PersistentKind *kind) {
    PersistentCounts counts = {0};
    for (const Persistent *entry = pool; entry; entry = entry->next)
        if (entry->kind == kind && is_ours(entry)) ++*(entry->user_count ? &counts.busy : &counts.idle);
    return counts;
}
