// rt/ext/shmop/shmop.c: a segment of shared memory, as plain bytes.
#include <errno.h>

#include "rt/ext/api.h"
#include "rt/platform/ipc.h"
#include "shmop_stubs.h"

typedef struct Shmop {
    Segment segment;
    bool is_read_only;
} Shmop;

static Segment *segment_of(Object *object) { return &NATIVE(Shmop, object)->segment; }
static void release(Object *object) { platform_segment_detach(segment_of(object)); }

static int compare(UNUSED Value left, UNUSED Value right) { return UNCOMPARABLE; }

const ObjectHandlers handlers_Shmop = {NATIVE_SIZE(Shmop), .destroy = release, .compare = compare,
                                       .holds_outside_memory = true,
                                       .refuses_new = "Cannot directly construct Shmop, use shmop_open() instead"};

static Value fail(const char *action) {
    builtin_warning("Unable to %s \"%s\"", action, strerror(errno));
    return VALUE_FALSE;
}

static bool argument_fits(bool fits, uint32_t position, const char *complaint) {
    if (!fits) throw_argument_error(CLASS(ValueError), position, "%s", complaint);
    return fits;
}

Value php_shmop_open(int64_t key, String *mode, int64_t permissions, int64_t size) {
    char letter = mode->bytes[0];
    IpcOpening opening = letter == 'c' ? OPEN_OR_CREATE : letter == 'n' ? OPEN_NEW : OPEN_EXISTING;
    bool creates = opening != OPEN_EXISTING;
    if (!argument_fits(mode->length == 1 && (creates || letter == 'a' || letter == 'w'), 2,
                       "must be a valid access mode") ||
        !argument_fits(!creates || size > 0, 4, "must be greater than 0 for the \"c\" and \"n\" access modes"))
        return VALUE_FALSE;
    request_note_outside();
    Segment segment = {.id = platform_segment_open(key, creates ? (size_t)size : 0, opening, (int)permissions)};
    if (segment.id < 0) return fail("attach or create shared memory segment");
    if (!platform_segment_measure(&segment)) return fail("get shared memory segment information");
    if (!platform_segment_attach(&segment, letter == 'a')) return fail("attach to shared memory segment");
    Object *object = object_new(CLASS(Shmop));
    *NATIVE(Shmop, object) = (Shmop){segment, .is_read_only = letter == 'a'};
    return value_object(object);
}

// A size of 0 reads to the end.
String *php_shmop_read(Object *shmop, int64_t offset, int64_t size) {
    const Segment *segment = segment_of(shmop);
    if (!argument_fits((uint64_t)offset <= segment->size, 2, "must be between 0 and the segment size")) return NULL;
    size_t rest = segment->size - (size_t)offset;
    if (!argument_fits((uint64_t)size <= rest, 3, "is out of range")) return NULL;
    return string_new(segment->bytes + offset, size ? (size_t)size : rest);
}

int64_t php_shmop_write(Object *shmop, String *data, int64_t offset) {
    const Segment *segment = segment_of(shmop);
    if (NATIVE(Shmop, shmop)->is_read_only) {
        throw_error(CLASS(Error), "Read-only segment cannot be written");
        return 0;
    }
    if (!argument_fits((uint64_t)offset <= segment->size, 3, "is out of range")) return 0;
    size_t rest = segment->size - (size_t)offset, length = data->length < rest ? data->length : rest;
    memcpy(segment->bytes + offset, data->bytes, length);
    return (int64_t)length;
}

void php_shmop_close(UNUSED Object *shmop) {}
int64_t php_shmop_size(Object *shmop) { return (int64_t)segment_of(shmop)->size; }

bool php_shmop_delete(Object *shmop) {
    if (platform_segment_remove(segment_of(shmop)->id)) return true;
    builtin_warning("Can't mark segment for deletion (are you the owner?)");
    return false;
}
