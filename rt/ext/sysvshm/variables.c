// rt/ext/sysvshm/variables.c: serialized variables in shared memory, laid out as PHP's are, so that both can share
// them.
//
// A Directory is followed by Variables with no gaps. Another process may write at any time, so each number is copied
// out and checked against the segment's real size before it is used.
#include <errno.h>
#include <inttypes.h>

#include "rt/ext/api.h"
#include "rt/ext/standard/serialize.h"
#include "rt/platform/ipc.h"
#include "standard_stubs.h"
#include "sysvshm_stubs.h"

#define MAGIC "PHP_SM"

enum { DEFAULT_SIZE = 10000, ALIGNMENT = 8 };

typedef struct Directory {
    char magic[8];
    uint64_t start, end, free, total;
} Directory;

typedef struct Variable {
    int64_t key;
    uint64_t length, stride;  // of the text that follows, and to the next variable
} Variable;

typedef struct SharedMemory {
    Segment segment;
    int64_t key;
} SharedMemory;

static void release(Object *object) { platform_segment_detach(&NATIVE(SharedMemory, object)->segment); }

static int compare(UNUSED Value left, UNUSED Value right) { return UNCOMPARABLE; }

const ObjectHandlers handlers_SysvSharedMemory = {
    NATIVE_SIZE(SharedMemory), .destroy = release, .compare = compare, .holds_outside_memory = true,
    .refuses_new = "Cannot directly construct SysvSharedMemory, use shm_attach() instead"};

static Directory *directory_of(const Segment *segment) { return (Directory *)(void *)segment->bytes; }

static Value fail(int64_t key, const char *reason) {
    builtin_warning("Failed for key 0x%" PRIx64 ": %s", (uint64_t)key, reason);
    return VALUE_FALSE;
}

Value php_shm_attach(int64_t key, Value size, int64_t permissions) {
    int64_t wanted = size.tag == TAG_INT ? size.integer : DEFAULT_SIZE;
    if (wanted < 1) {
        throw_argument_error(CLASS(ValueError), 2, "must be greater than 0");
        return VALUE_FALSE;
    }
    request_note_outside();
    Segment segment = {.id = key == PRIVATE_IPC_KEY ? -1 : platform_segment_open(key, 0, OPEN_EXISTING, 0)};
    if (segment.id < 0 && (size_t)wanted < sizeof(Directory)) return fail(key, "memorysize too small");
    if (segment.id < 0) segment.id = platform_segment_open(key, (size_t)wanted, OPEN_NEW, (int)permissions);
    if (segment.id < 0 || !platform_segment_measure(&segment)) return fail(key, strerror(errno));
    if (segment.size < sizeof(Directory)) return fail(key, "memorysize too small");
    if (!platform_segment_attach(&segment, false)) return fail(key, strerror(errno));
    if (memcmp(segment.bytes, MAGIC, sizeof MAGIC) != 0)
        *directory_of(&segment) =
            (Directory){MAGIC, sizeof(Directory), sizeof(Directory), segment.size - sizeof(Directory), segment.size};
    Object *object = object_new(CLASS(SysvSharedMemory));
    *NATIVE(SharedMemory, object) = (SharedMemory){segment, key};
    return value_object(object);
}

// NULL after throwing.
static const Segment *attached(Object *object) {
    const Segment *segment = &NATIVE(SharedMemory, object)->segment;
    if (segment->bytes) return segment;
    throw_error(CLASS(Error), "Shared memory block has already been destroyed");
    return NULL;
}

void php_shm_detach(Object *shm) {
    if (attached(shm)) release(shm);
}

bool php_shm_remove(Object *shm) {
    const Segment *segment = attached(shm);
    if (!segment) return false;
    if (platform_segment_remove(segment->id)) return true;
    builtin_warning("Failed for key 0x%x, id %d: %s", (unsigned)NATIVE(SharedMemory, shm)->key, segment->id,
                    strerror(errno));
    return false;
}

typedef struct Search {
    size_t offset, end;  // of the variable, or 0 if it is absent; and of them all
    Variable variable;   // zeroed if it is absent
} Search;

static Search find(const Segment *segment, int64_t key) {
    size_t end = directory_of(segment)->end;
    if (end < sizeof(Directory) || end > segment->size) end = segment->size;
    Variable variable;
    for (size_t offset = sizeof(Directory); end - offset >= sizeof variable; offset += variable.stride) {
        memcpy(&variable, segment->bytes + offset, sizeof variable);
        if (variable.stride < sizeof variable || variable.stride > end - offset ||
            variable.length > variable.stride - sizeof variable)
            break;
        if (variable.key == key) return (Search){offset, end, variable};
    }
    return (Search){.end = end};
}

static void set_end(const Segment *segment, size_t end) {
    directory_of(segment)->end = end;
    directory_of(segment)->free = segment->size - end;
}

// Gives the new end.
static size_t cut_out(const Segment *segment, Search search) {
    size_t next = search.offset + search.variable.stride, end = search.end - search.variable.stride;
    if (search.offset) memmove(segment->bytes + search.offset, segment->bytes + next, search.end - next);
    set_end(segment, end);
    return end;
}

// The offset is 0 after a warning or a throw.
static Search find_or_warn(Object *shm, int64_t key) {
    if (!attached(shm)) return (Search){0};
    Search search = find(attached(shm), key);
    if (!search.offset) builtin_warning("Variable key %" PRId64 " doesn't exist", key);
    return search;
}

bool php_shm_has_var(Object *shm, int64_t key) { return attached(shm) && find(attached(shm), key).offset; }

// The old value stays if the new one does not fit.
static bool store(const Segment *segment, int64_t key, const String *text) {
    if (!segment->bytes) {
        throw_error(CLASS(Error), "Shared memory block has been destroyed by the serialization function");
        return false;
    }
    Variable variable = {key, text->length,
                         sizeof variable + (text->length + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT + ALIGNMENT};
    Search old = find(segment, key);
    if (variable.stride > segment->size - old.end + old.variable.stride) {
        builtin_warning("Not enough shared memory left");
        return false;
    }
    size_t offset = cut_out(segment, old);
    memcpy(segment->bytes + offset, &variable, sizeof variable);
    memcpy(segment->bytes + offset + sizeof variable, text->bytes, text->length);
    set_end(segment, offset + variable.stride);
    return true;
}

bool php_shm_put_var(Object *shm, int64_t key, Value value) {
    const Segment *segment = attached(shm);
    if (!segment) return false;
    String *text = php_serialize(value);
    bool is_stored = !has_thrown() && store(segment, key, text);
    string_release(text);
    return is_stored;
}

Value php_shm_get_var(Object *shm, int64_t key) {
    Search search = find_or_warn(shm, key);
    if (!search.offset) return VALUE_FALSE;
    String *text = string_new(attached(shm)->bytes + search.offset + sizeof(Variable), search.variable.length);
    Value value = unserialize_quietly(text);
    string_release(text);
    if (value.tag != TAG_UNDEFINED) return value;
    builtin_warning("Variable data in shared memory is corrupted");
    return VALUE_FALSE;
}

bool php_shm_remove_var(Object *shm, int64_t key) {
    Search search = find_or_warn(shm, key);
    if (search.offset) cut_out(attached(shm), search);
    return search.offset != 0;
}
