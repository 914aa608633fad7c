// rt/ext/sqlite3/blob.c: a value in a table as a stream. Its size is fixed.
#include "rt/ext/sqlite3/database.h"
#include "rt/ext/standard/stream/stream.h"

typedef struct BlobStream {
    Stream stream;
    StreamKind kind;  // with its extension's label
    sqlite3_blob *blob;
    Object *owner;
    int offset, size;
    bool is_writable;
} BlobStream;

static ssize_t read_blob(Stream *stream, char *bytes, size_t size) {
    BlobStream *own = (BlobStream *)stream;
    int count = own->size - own->offset;
    if (size < (size_t)count)
        count = (int)size;
    else
        stream->is_at_end = true;
    if (count && sqlite3_blob_read(own->blob, bytes, count, own->offset) != SQLITE_OK) return -1;
    own->offset += count;
    return count;
}

static ssize_t write_blob(Stream *stream, const char *bytes, size_t size) {
    BlobStream *own = (BlobStream *)stream;
    if (!own->is_writable || size > (size_t)(own->size - own->offset)) {
        builtin_warning(own->is_writable ? "It is not possible to increase the size of a BLOB"
                                         : "Can't write to blob stream: is open as read only");
        return -1;
    }
    if (sqlite3_blob_write(own->blob, bytes, (int)size, own->offset) != SQLITE_OK) return -1;
    own->offset += (int)size;
    if (own->offset == own->size) stream->is_at_end = true;
    return (ssize_t)size;
}

static bool seek_blob(Stream *stream, int64_t offset, int whence) {
    BlobStream *own = (BlobStream *)stream;
    int64_t origin = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? own->offset : own->size;
    bool is_inside = offset >= -origin && offset <= own->size - origin;
    own->offset = is_inside ? (int)(origin + offset) : offset < 0 && whence != SEEK_SET ? 0 : own->size;
    stream->position = is_inside ? own->offset : -1;
    if (is_inside) stream->is_at_end = false;
    return is_inside;
}

static bool flush_blob(UNUSED Stream *stream) { return true; }

static bool stat_blob(Stream *stream, FileStatus *status) {
    *status = (FileStatus){.size = ((BlobStream *)stream)->size};
    return true;
}

static void close_blob(Stream *stream) {
    sqlite3_blob_close(((BlobStream *)stream)->blob);
    object_release(((BlobStream *)stream)->owner);
}

Value sqlite_open_blob(SqliteDatabase *database, Object *owner, const char *schema, const String *table,
                       const String *column, int64_t row, int64_t flags) {
    static const StreamKind kind = {NULL, read_blob, write_blob, seek_blob, flush_blob, close_blob, .stat = stat_blob};
    bool is_writable = flags & SQLITE_OPEN_READWRITE;
    sqlite3_blob *blob;
    if (sqlite3_blob_open(database->handle, schema, table->bytes, column->bytes, row, is_writable, &blob) != SQLITE_OK)
        return VALUE_FALSE;
    BlobStream *own = stream_allocate(sizeof *own, &kind, is_writable ? "r+b" : "rb");
    own->kind = kind;
    own->kind.label = database->manners->stream_label;
    own->stream.kind = &own->kind;
    own->blob = blob;
    own->owner = object_retain(owner);
    own->size = sqlite3_blob_bytes(blob);
    own->is_writable = is_writable;
    return stream_to_value(&own->stream);
}
