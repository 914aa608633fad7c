// rt/ext/standard/stream/select.c: stream_select().
#include <errno.h>

#include "rt/ext/standard/stream/socket.h"
#include "rt/platform/descriptor.h"
#include "standard_stubs.h"

enum { SET_COUNT = 3, MILLION = 1000000 };

// The elements of the three arrays have an entry each, in order. One that cannot be watched has no descriptor.
typedef struct Selection {
    Reference *variables[SET_COUNT];
    Array *sets[SET_COUNT];  // owned
    Watch *entries;
    size_t count;
    int highest;
} Selection;

static void watch_all(Selection *selection) {
    static const Readiness wanted[SET_COUNT] = {READY_TO_READ, READY_TO_WRITE, READY_WITH_URGENT_DATA};
    for (size_t set = 0; set < SET_COUNT; set++) {
        ARRAY_FOR_EACH(entry, selection->sets[set]) {
            Stream *stream = stream_of(entry.value);
            if (!stream)
                throw_error(CLASS(TypeError), "stream_select(): supplied %s is not a valid stream resource",
                            entry.value.tag == TAG_RESOURCE ? "resource" : "argument");
            int descriptor = stream ? stream_descriptor(stream, DESCRIPTOR_FOR_SELECT, false) : -1;
            selection->entries[selection->count++] = (Watch){descriptor, wanted[set], false};
            if (descriptor > selection->highest) selection->highest = descriptor;
        }
    }
}

static bool note_buffered(Selection *selection) {
    bool has_any = false;
    Watch *next = selection->entries;
    ARRAY_FOR_EACH(entry, selection->sets[0]) {
        Stream *stream = stream_of(entry.value);
        next->is_ready = stream && (stream_buffered(stream) || socket_has_unread(stream));
        has_any |= next++->is_ready;
    }
    return has_any;
}

static int64_t keep_ready(const Selection *selection) {
    int64_t total = 0;
    const Watch *next = selection->entries;
    for (size_t set = 0; set < SET_COUNT; set++) {
        if (selection->variables[set]->value.tag != TAG_ARRAY) continue;
        Array *ready = array_new(0);
        ARRAY_FOR_EACH(entry, selection->sets[set]) {
            if (next++->is_ready) array_set(ready, entry.key, value_retain(entry.value));
        }
        total += array_count(ready);
        reference_assign(selection->variables[set], value_array(ready));
    }
    return total;
}

static Value await(Selection *selection, Value seconds, int64_t microseconds) {
    if (selection->highest < 0)
        throw_error(CLASS(ValueError), "No stream arrays were passed");
    else if (seconds.tag != TAG_INT && microseconds)
        throw_argument_error(CLASS(ValueError), 5, "must be null when argument #4 ($seconds) is null");
    else if (seconds.tag == TAG_INT && (seconds.integer < 0 || microseconds < 0))
        throw_argument_error(CLASS(ValueError), seconds.integer < 0 ? 4 : 5, "must be greater than or equal to 0");
    if (has_thrown()) return VALUE_NULL;
    if (note_buffered(selection)) return value_int(keep_ready(selection));
    struct timespec wait = {.tv_nsec = microseconds % MILLION * 1000};
    bool is_endless =
        seconds.tag != TAG_INT || __builtin_add_overflow(seconds.integer, microseconds / MILLION, &wait.tv_sec);
    if (platform_await_any(selection->entries, selection->count, is_endless ? NULL : &wait))
        return value_int(keep_ready(selection));
    builtin_warning("Unable to select [%d]: %s (max_fd=%d)", errno, strerror(errno), selection->highest);
    return VALUE_FALSE;
}

Value php_stream_select(Reference *read, Reference *write, Reference *except, Value seconds, Value microseconds) {
    Selection selection = {.variables = {read, write, except}, .highest = -1};
    size_t total = 0;
    for (size_t set = 0; set < SET_COUNT; set++) {
        Value streams = selection.variables[set]->value;
        if (streams.tag != TAG_ARRAY && streams.tag != TAG_NULL && !has_thrown())
            throw_argument_error(CLASS(TypeError), (uint32_t)set + 1, "must be of type ?array, %s given",
                                 value_name(streams));
        selection.sets[set] = streams.tag == TAG_ARRAY ? array_retain(streams.array) : array_empty();
        total += array_count(selection.sets[set]);
    }
    selection.entries = heap_allocate(heap_checked_size(total, sizeof(Watch), 1));
    if (!has_thrown()) watch_all(&selection);
    bool was_refused = has_thrown() && !total;
    Value result =
        was_refused ? VALUE_NULL : await(&selection, seconds, microseconds.tag == TAG_INT ? microseconds.integer : 0);
    heap_free(selection.entries);
    for (size_t set = 0; set < SET_COUNT; set++) array_release(selection.sets[set]);
    return result;
}
