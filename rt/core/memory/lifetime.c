#include "rt/core/memory/lifetime.h"

#include <stdlib.h>

#include "rt/core/errors/errors.h"
#include "rt/core/request/image.h"
#include "rt/platform/memory.h"

// Memory that belongs to neither heap.
typedef struct Stretch {
    char *bytes;
    size_t size, capacity;
} Stretch;

static void append(Stretch *stretch, const void *bytes, size_t size) {
    if (stretch->size + size > stretch->capacity) {
        char *grown = realloc(stretch->bytes, 2 * (stretch->size + size));
        if (!grown) fatal_error("Out of memory");
        *stretch = (Stretch){grown, stretch->size, 2 * (stretch->size + size)};
    }
    memcpy(stretch->bytes + stretch->size, bytes, size);
    stretch->size += size;
}

// The undo log is read from its end, so each entry follows its bytes.

typedef struct UndoEntry {
    void *address;
    size_t size;
} UndoEntry;

PER_PROCESS bool undo_is_kept;
static PER_PROCESS struct {
    Stretch log;
    bool (*covers)(const void *address);
} undo;

bool lifetime_is_in_executable(const void *address) {
    StaticData data = platform_static_data();
    return (const char *)address >= data.start && (const char *)address < data.end;
}

void undo_also_cover(bool (*covers)(const void *address)) { undo.covers = covers; }

void undo_save_lasting(void *address, size_t size) {
    if (!undo_is_kept || !size) return;
    append(&undo.log, address, size);
    append(&undo.log, &(UndoEntry){address, size}, sizeof(UndoEntry));
}

void undo_append(void *address, size_t size) {
    if (lifetime_is_in_executable(address) || (undo.covers && undo.covers(address))) undo_save_lasting(address, size);
}

static void undo_all(void) {
    for (UndoEntry entry; undo.log.size;) {
        memcpy(&entry, undo.log.bytes + (undo.log.size -= sizeof entry), sizeof entry);
        memcpy(entry.address, undo.log.bytes + (undo.log.size -= entry.size), entry.size);
    }
}

// Dropping a heap leaves the counts that it held on literals. They are put right long before one could overflow.
// Between requests the compiled program's data holds nothing else but caches, so it is simply read from the executable
// again. Only the runtime's own literals are listed, since finding the program's would bring all its pages into memory.

// The linker defines these, unless nothing was compiled.
extern char image_start[] __asm__("__start_" IMAGE_SECTION) __attribute__((weak));
extern char image_end[] __asm__("__stop_" IMAGE_SECTION) __attribute__((weak));

StaticSpan lifetime_image_data(void) { return (StaticSpan){image_start, image_end}; }

static PER_PROCESS struct {
    Stretch headers;
    size_t drift;  // no count is further than this from where it started
} literals;

String *lifetime_make_literal(String *string) {
    Counted *header = &string->header;
    if (header->flags & COUNTED_STATIC) return string;
    header->refs = STATIC_REFS;
    header->flags |= COUNTED_STATIC;
    append(&literals.headers, (void *)&header, sizeof(Counted *));
    return string;
}

// Text may look like a header, but then never changes either.
__attribute__((no_sanitize("address"))) static void find_literals_in(char *start, const char *end) {
    for (Counted *header = __builtin_align_up((Counted *)start, sizeof(Counted)); (char *)(header + 1) <= end; header++)
        if (header->refs == STATIC_REFS && header->tag >= TAG_STRING && header->tag <= TAG_OBJECT &&
            (header->flags & COUNTED_STATIC))
            append(&literals.headers, (void *)&header, sizeof(Counted *));
}

// Only whole pages can be read again.
static void find_literals(void) {
    enum { LARGEST_PAGE = 64 << 10 };
    StaticData data = platform_static_data();
    bool has_gap = image_end - image_start > 2 * LARGEST_PAGE;
    if (has_gap) find_literals_in(data.start, image_start + LARGEST_PAGE);
    find_literals_in(has_gap ? image_end - LARGEST_PAGE : data.start, data.initialized_end);
}

static void bound_drift(size_t heap_size) {
    enum { HELD_ELSEWHERE = 1 << 12, MOST_DRIFT = STATIC_REFS / 4 };
    literals.drift += heap_size / sizeof(void *) + HELD_ELSEWHERE;
    if (literals.drift < MOST_DRIFT) return;
    literals.drift = 0;
    if (image_start) platform_discard(image_start, (size_t)(image_end - image_start));  // a bare interpreter has none
    Counted **headers = (Counted **)literals.headers.bytes;
    for (size_t i = 0; i < literals.headers.size / sizeof(Counted *); i++)
        if (headers[i]->refs != STATIC_REFS) headers[i]->refs = STATIC_REFS;  // which leaves other pages shared
}

// The linker defines these.
extern char request_start[] __asm__("__start_tusk_request"), request_end[] __asm__("__stop_tusk_request");

static PER_PROCESS Stretch first_state;

void lifetime_keep_first_state(void) {
    undo_is_kept = true;
    find_literals();
    append(&first_state, request_start, (size_t)(request_end - request_start));
}

PER_PROCESS bool lifetime_has_reset;

void lifetime_restore_first_state(size_t heap_size) {
    lifetime_has_reset = true;
    undo_all();
    memcpy(request_start, first_state.bytes, first_state.size);
    bound_drift(heap_size);
}
