#include "rt/ext/standard/process_channels.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>

#include "rt/ext/standard/stream/socket.h"
#include "rt/ext/standard/stream/wrapper.h"
#include "rt/platform/descriptor.h"
#include "rt/platform/file.h"

static bool conclude(bool is_done, const char *what) {
    if (!is_done) builtin_warning("Unable to %s: %s", what, strerror(errno));
    return is_done;
}

static bool duplicate(int descriptor, int lowest, int *copy) {
    *copy = platform_duplicate_privately(descriptor, lowest);
    return conclude(*copy >= 0, "duplicate a descriptor");
}

static bool share_stream(Channel *channel, Stream *stream) {
    int descriptor = stream ? stream_descriptor(stream, DESCRIPTOR_FOR_IO, false) : -1;
    return descriptor >= 0 && duplicate(descriptor, 0, &channel->child);
}

// NULL after throwing.
static String *required_text(const Array *description, int64_t index, const char *what) {
    const Value *value = has_thrown() ? NULL : array_find_int(description, index);
    if (!value && !has_thrown()) throw_error(CLASS(ValueError), "Missing %s", what);
    String *text = value ? value_to_string(*value) : NULL;
    if (!has_thrown()) return text;
    string_release(text);
    return NULL;
}

static bool open_pipe(Channel *channel, const Array *description) {
    String *mode = required_text(description, 1, "mode parameter for 'pipe'");
    bool child_writes = mode && mode->bytes[0] == 'w';
    string_release(mode);
    int ends[2];
    if (!mode || !conclude(platform_open_pipe(ends), "create pipe")) return false;
    *channel = (Channel){channel->target, ends[child_writes], ends[!child_writes], child_writes ? "r" : "w"};
    return true;
}

static bool open_socket(Channel *channel) {
    int ends[2];
    if (!conclude(platform_open_duplex(ends), "create socket pair")) return false;
    *channel = (Channel){channel->target, ends[0], ends[1], NULL};
    return true;
}

static bool open_file(Channel *channel, const Array *description) {
    String *path = required_text(description, 1, "file name parameter for 'file'");
    String *mode = required_text(description, 2, "mode parameter for 'file'");
    Stream *stream = mode ? stream_open(path, mode->bytes, OPEN_REPORTING_ERRORS, NULL) : NULL;
    bool is_open = share_stream(channel, stream);
    stream_close(stream);
    string_release(mode);
    string_release(path);
    return is_open;
}

static bool redirect(const Channels *channels, Channel *channel, const Array *description) {
    const Value *slot = array_find_int(description, 1);
    Value target = slot ? value_deref(*slot) : VALUE_UNDEFINED;
    if (!slot)
        throw_error(CLASS(ValueError), "Missing redirection target");
    else if (target.tag != TAG_INT)
        throw_error(CLASS(TypeError), "Redirection target must be of type int, %s given", value_name(target));
    if (has_thrown()) return false;
    int source = target.integer == STANDARD_OUTPUT || target.integer == STANDARD_ERROR ? (int)target.integer : -1;
    for (const Channel *earlier = channels->items; earlier < channel; earlier++)
        if (earlier->target == target.integer) source = earlier->child;
    if (source < 0) builtin_warning("Redirection target %" PRId64 " not found", target.integer);
    return source >= 0 && duplicate(source, 0, &channel->child);
}

static bool open_terminal(Channels *channels, Channel *channel) {
    if (channels->master < 0 &&
        !conclude(platform_open_terminal(&channels->master, &channels->terminal), "open a pseudo-terminal"))
        return false;
    channel->mode = "r+";
    return duplicate(channels->terminal, 0, &channel->child) && duplicate(channels->master, 0, &channel->parent);
}

static bool open_described(Channels *channels, Channel *channel, const String *kind, const Array *description) {
    if (string_is(kind, "pipe")) return open_pipe(channel, description);
    if (string_is(kind, "socket")) return open_socket(channel);
    if (string_is(kind, "file")) return open_file(channel, description);
    if (string_is(kind, "null")) return conclude((channel->child = platform_open_null()) >= 0, "open /dev/null");
    if (string_is(kind, "redirect")) return redirect(channels, channel, description);
    if (string_is(kind, "pty")) return open_terminal(channels, channel);
    builtin_warning("%s is not a valid descriptor spec/mode", kind->bytes);
    return false;
}

static bool open_channel(Channels *channels, Key key, Value description) {
    if (key.string || (description.tag != TAG_RESOURCE && description.tag != TAG_ARRAY)) {
        throw_argument_error(CLASS(ValueError), 2, "must %s",
                             key.string ? "be an integer indexed array only" : "only contain arrays and streams");
        return false;
    }
    Channel *channel = &channels->items[channels->count++];
    *channel = (Channel){.target = (int)key.index, .child = -1, .parent = -1};
    if (description.tag == TAG_RESOURCE)
        return share_stream(channel, resource_argument(description, 2, &stream_resource));
    String *kind = required_text(description.array, 0, "handle qualifier");
    bool is_open = kind && open_described(channels, channel, kind, description.array);
    string_release(kind);
    return is_open;
}

// The child puts its descriptors in place one by one, so none may wait at a number that another is to have.
static bool move_above_targets(Channels *channels) {
    int highest = 0;
    for (size_t i = 0; i < channels->count; i++)
        if (channels->items[i].target > highest && channels->items[i].target < INT_MAX)
            highest = channels->items[i].target;
    for (Channel *channel = channels->items; channel < channels->items + channels->count; channel++) {
        if (channel->child > highest) continue;
        int moved;
        if (!duplicate(channel->child, highest + 1, &moved)) return false;
        platform_close(channel->child);
        channel->child = moved;
    }
    return true;
}

bool channels_open(Channels *channels, const Array *specification) {
    *channels = (Channels){heap_allocate(heap_checked_size(array_count(specification), sizeof(Channel), 1)), 0, -1, -1};
    ARRAY_FOR_EACH(entry, specification) {
        if (!open_channel(channels, entry.key, entry.value)) return false;
    }
    return move_above_targets(channels);
}

Array *channels_take_streams(Channels *channels) {
    Array *streams = array_new(0);
    for (Channel *channel = channels->items; channel < channels->items + channels->count; channel++) {
        if (channel->parent < 0) continue;
        Stream *stream = channel->mode ? stream_from_descriptor(channel->parent, channel->mode)
                                       : stream_from_socket(channel->parent);
        stream->is_unseekable = true;
        array_set(streams, key_int(channel->target), stream_to_value(stream));
        channel->parent = -1;
    }
    return streams;
}

static void close_if_open(int descriptor) {
    if (descriptor >= 0) platform_close(descriptor);
}

void channels_close(Channels *channels) {
    for (size_t i = 0; i < channels->count; i++) {
        close_if_open(channels->items[i].child);
        close_if_open(channels->items[i].parent);
    }
    close_if_open(channels->master);
    close_if_open(channels->terminal);
    heap_free(channels->items);
}
