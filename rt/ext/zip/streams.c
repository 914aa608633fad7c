// rt/ext/zip/streams.c: entries as streams, for getStream() and zip://.
#include "rt/ext/standard/stream/context.h"
#include "rt/ext/standard/stream/plain.h"
#include "rt/ext/zip/archive.h"

typedef struct EntryStream {
    Stream stream;
    zip_file_t *file;
    zip_t *own;      // the archive, if it was opened for this stream
    Object *object;  // or else the one that has it
    FileStatus status;
} EntryStream;

static EntryStream *entry_of(Stream *stream) { return (EntryStream *)stream; }

static ssize_t read_entry(Stream *stream, char *bytes, size_t size) {
    zip_int64_t count = zip_fread(entry_of(stream)->file, bytes, size);
    stream->is_at_end = count < (zip_int64_t)size;
    if (count < 0) builtin_warning("Zip stream error: %s", zip_file_strerror(entry_of(stream)->file));
    return count;
}

static ssize_t refuse_writing(UNUSED Stream *stream, UNUSED const char *bytes, UNUSED size_t size) { return -1; }

static bool seek_entry(Stream *stream, int64_t offset, int whence) {
    bool has_moved = zip_fseek(entry_of(stream)->file, offset, whence) == 0;
    if (has_moved) stream->position = zip_ftell(entry_of(stream)->file);
    return has_moved;
}

static void close_entry(Stream *stream) {
    zip_fclose(entry_of(stream)->file);
    zip_discard(entry_of(stream)->own);
    object_release(entry_of(stream)->object);
}

static bool stat_entry(Stream *stream, FileStatus *status) {
    *status = entry_of(stream)->status;
    return true;
}

// NULL on failure.
static EntryStream *open_entry(zip_t *zip, int64_t index, zip_flags_t flags, const char *mode) {
    static const StreamKind kind = {"zip",      read_entry,           refuse_writing,
                                    seek_entry, .close = close_entry, .stat = stat_entry};
    zip_stat_t facts;
    zip_file_t *file =
        zip_stat_index(zip, (uint64_t)index, flags, &facts) == 0 ? zip_fopen_index(zip, (uint64_t)index, flags) : NULL;
    if (!file) return NULL;
    EntryStream *entry = stream_allocate(sizeof(EntryStream), &kind, mode);
    bool is_folder = *facts.name && facts.name[strlen(facts.name) - 1] == '/';
    entry->file = file;
    entry->stream.is_unseekable = zip_file_is_seekable(file) <= 0;
    entry->stream.uri = string_from_c(facts.name);
    entry->status = (FileStatus){.mode = is_folder ? MODE_FOLDER : MODE_REGULAR,
                                 .link_count = 1,
                                 .size = (int64_t)facts.size,
                                 .accessed = facts.mtime,
                                 .modified = facts.mtime,
                                 .changed = facts.mtime,
                                 .block_size = -1,
                                 .block_count = -1};
    return entry;
}

Value php_ZipArchive__getStreamIndex(Object *self, int64_t index, int64_t flags) {
    EntryStream *entry = zip_of(self) ? open_entry(zip_of(self), index, (zip_flags_t)flags, "rb") : NULL;
    if (!entry) return VALUE_FALSE;
    entry->object = object_retain(self);
    return stream_to_value(&entry->stream);
}

Value php_ZipArchive__getStreamName(Object *self, String *name, int64_t flags) {
    int64_t index = zip_of(self) && zip_argument_is_filled(name, 1) ? zip_index_of(self, name, flags) : -1;
    return index < 0 ? VALUE_FALSE : php_ZipArchive__getStreamIndex(self, index, flags);
}

Value php_ZipArchive__getStream(Object *self, String *name) { return php_ZipArchive__getStreamName(self, name, 0); }

static Stream *open_url(Opening *opening) {
    const char *start = opening->path->bytes + strlen("zip://"), *mark = strchr(start, '#');
    if (!mark || !mark[1] || opening->mode[0] != 'r') return NULL;
    String *path = string_new(start, (size_t)(mark - start));
    Value password = context_option(opening->context, "zip", "password");
    if (password.tag && password.tag != TAG_STRING) builtin_warning("Password must be a string");
    password = context_option(opening->context, "zip", "password");
    zip_t *zip = basedir_allows(path->bytes) ? zip_open_path(path->bytes, ZIP_RDONLY, &(int){0}) : NULL;
    string_release(path);
    if (zip && password.tag == TAG_STRING) zip_set_default_password(zip, password.string->bytes);
    EntryStream *entry = zip ? open_entry(zip, zip_name_locate(zip, mark + 1, 0), 0, opening->mode) : NULL;
    if (!entry) {
        zip_discard(zip);
        return NULL;
    }
    entry->own = zip;
    entry->stream.is_unbuffered = true;
    return &entry->stream;
}

const Wrapper zip_wrapper = {"zip wrapper", .open = open_url};
