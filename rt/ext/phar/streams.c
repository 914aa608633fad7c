#include "rt/ext/phar/streams.h"

#include <stdlib.h>

#include "rt/ext/standard/text.h"

void member_describe(const Archive *archive, const Member *member, FileStatus *status) {
    int64_t time = member ? member->modified : archive->newest;
    uint32_t mode =
        !member ? MODE_FOLDER | 0777 : (member->is_folder ? MODE_FOLDER : MODE_REGULAR) | member->permissions;
    *status = (FileStatus){.device = 0xC,
                           .inode = member ? (uint16_t)(string_hash(archive->path) ^ string_hash(member->name)) : 0,
                           .mode = archive_is_locked(archive) ? mode & ~0222U : mode,
                           .link_count = 1,
                           .special_device = UINT64_MAX,
                           .size = member ? member->size : 0,
                           .accessed = time,
                           .modified = time,
                           .changed = time,
                           .block_size = -1,
                           .block_count = -1};
}

// Members.

typedef struct MemberStream {
    Stream stream;
    Archive *archive;
    Member *member;
    Extent contents;  // of a writer, a store of its own, which it changes in place
    int64_t offset;
    bool writes, is_changed;
} MemberStream;

static MemberStream *member_stream_of(Stream *stream) { return (MemberStream *)stream; }

static ssize_t read_member(Stream *stream, char *bytes, size_t size) {
    MemberStream *open = member_stream_of(stream);
    size_t left = (size_t)(open->contents.size - open->offset);
    if (size > left) size = left;
    stream->is_at_end = size == left;
    if (!extent_read(open->contents, open->offset, bytes, size)) return -1;
    open->offset += (int64_t)size;
    return (ssize_t)size;
}

static ssize_t write_member(Stream *stream, const char *bytes, size_t size) {
    MemberStream *open = member_stream_of(stream);
    Stream *draft = open->writes ? open->contents.store->stream : NULL;
    if (!draft || !stream_seek(draft, open->offset, SEEK_SET) || stream_write(draft, bytes, size) != (ssize_t)size)
        return -1;
    open->offset += (int64_t)size;
    if (open->offset > open->contents.size) open->contents.size = open->offset;
    open->is_changed = true;
    return (ssize_t)size;
}

static bool seek_member(Stream *stream, int64_t offset, int whence) {
    MemberStream *open = member_stream_of(stream);
    if (whence == SEEK_END && __builtin_add_overflow(offset, open->contents.size, &offset)) offset = -1;
    bool is_within = extent_has(open->contents, offset, 0);
    if (is_within) open->offset = offset;
    stream->position = is_within ? offset : -1;
    return is_within;
}

static bool flush_member(Stream *stream) {
    MemberStream *open = member_stream_of(stream);
    if (!open->is_changed) return true;
    open->is_changed = false;
    Store *scratch = archive_scratch(open->archive);
    int64_t start = scratch->size;
    store_add_extent(scratch, open->contents);
    bool is_saved =
        archive_fill(open->archive, open->member, store_rest(scratch, start)) && archive_save(open->archive);
    if (!is_saved) builtin_warning("%s", phar_problem());
    return is_saved;
}

static void close_member(Stream *stream) {
    MemberStream *open = member_stream_of(stream);
    flush_member(stream);
    --*(open->writes ? &open->member->writers : &open->member->readers);
    store_release(open->contents.store);
    member_release(open->member);
    archive_let_go(open->archive);
}

static bool stat_member(Stream *stream, FileStatus *status) {
    MemberStream *open = member_stream_of(stream);
    member_describe(open->archive, open->member, status);
    status->size = open->contents.size;
    return true;
}

Stream *member_open(Archive *archive, Member *member, const char *mode) {
    static const StreamKind kind = {"phar stream", read_member,  write_member,       seek_member,
                                    flush_member,  close_member, .stat = stat_member};
    Extent contents = {0};
    if (mode[0] != 'w' && !archive_read(archive, member, &contents)) {
        store_release(contents.store);
        return NULL;
    }
    MemberStream *open = stream_allocate(sizeof(MemberStream), &kind, mode);
    open->archive = archive_hold(archive);
    open->member = (Member *)value_retain(value_box(&member->box)).box;
    open->writes = mode_writes(mode);
    open->is_changed = mode[0] == 'w';
    ++*(open->writes ? &member->writers : &member->readers);
    open->contents = contents;
    if (open->writes) {
        open->contents = (Extent){store_scratch(), 0, contents.size};
        store_add_extent(open->contents.store, contents);
        store_release(contents.store);
    }
    return &open->stream;
}

// Folders.

typedef struct FolderStream {
    Stream stream;
    String **names;
    size_t count, next;
} FolderStream;

static String *read_name(Stream *stream) {
    FolderStream *folder = (FolderStream *)stream;
    stream->is_at_end = folder->next >= folder->count;
    return stream->is_at_end ? NULL : string_retain(folder->names[folder->next++]);
}

static bool seek_folder(Stream *stream, int64_t offset, int whence) {
    FolderStream *folder = (FolderStream *)stream;
    if (whence == SEEK_END && __builtin_add_overflow(offset, (int64_t)folder->count, &offset)) return false;
    if (offset < 0) return false;
    folder->next = (size_t)offset < folder->count ? (size_t)offset : folder->count;
    stream->position = (int64_t)folder->next;
    return true;
}

static ssize_t refuse_writing(UNUSED Stream *stream, UNUSED const char *bytes, UNUSED size_t size) { return -1; }

static void close_folder(Stream *stream) {
    FolderStream *folder = (FolderStream *)stream;
    for (size_t i = 0; i < folder->count; i++) string_release(folder->names[i]);
    heap_free((void *)folder->names);
}

static int order_names(const void *left, const void *right) {
    const String *one = *(String *const *)left, *other = *(String *const *)right;
    return bytes_compare(one->bytes, one->length, other->bytes, other->length);
}

static Array *names_in(const Archive *archive, const String *folder) {
    Array *names = array_new_hashed(0);
    size_t start = folder->length ? folder->length + 1 : 0;
    ARCHIVE_FOR_EACH(member, archive) {
        const char *name = member->name->bytes;
        if (member->name->length <= start ||
            (start ? name[start - 1] != '/' || memcmp(name, folder->bytes, folder->length) != 0 : name_is_magic(name)))
            continue;
        SCOPED String *part = string_between(name + start, strchrnul(name + start, '/'));
        if (part->length) array_set(names, key_name(part), VALUE_TRUE);
    }
    return names;
}

Stream *archive_open_folder(Archive *archive, const String *name) {
    static const StreamKind kind = {"phar dir", .write = refuse_writing, .seek = seek_folder, .close = close_folder,
                                    .read_entry = read_name};
    FolderStream *folder = stream_allocate(sizeof(FolderStream), &kind, "r");
    Array *names = names_in(archive, name);
    folder->names = (String **)heap_allocate((array_count(names) + 1) * sizeof(String *));
    ARRAY_FOR_EACH(entry, names) folder->names[folder->count++] = string_retain(entry.key.string);
    qsort((void *)folder->names, folder->count, sizeof(String *), order_names);
    array_release(names);
    return &folder->stream;
}
