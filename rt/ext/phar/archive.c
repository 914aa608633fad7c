#include "rt/ext/phar/archive.h"

#include "rt/ext/standard/stream/wrapper.h"
#include "rt/ext/standard/text.h"
#include "rt/ext/standard/utf8.h"

static String *retain_if_any(String *string) { return string ? string_retain(string) : NULL; }

void metadata_assign(Metadata *place, Metadata metadata) {
    Metadata old = *place;
    *place = (Metadata){retain_if_any(metadata.serialized), value_retain(metadata.given)};
    string_release(old.serialized);
    value_release(old.given);
}

static void destroy_archive(Box *box) {
    Archive *archive = (Archive *)box;
    String *const strings[] = {archive->path, archive->alias, archive->signature, archive->private_key};
    for (size_t i = 0; i < LENGTH_OF(strings); i++) string_release(strings[i]);
    array_release(archive->members);
    array_release(archive->folders);
    array_release(archive->mounts);
    store_release(archive->stub.store);
    store_release(archive->scratch);
    metadata_assign(&archive->metadata, (Metadata){0});
    heap_free(archive);
}

Archive *archive_new(String *path, ArchiveForm form) {
    static const struct BoxKind kind = {.destroy = destroy_archive};
    Archive *archive = heap_allocate(sizeof(Archive));
    *archive = (Archive){{{.refs = 1, .tag = TAG_BOX}, &kind},
                         string_retain(path),
                         .form = form,
                         .members = array_new_hashed(0),
                         .folders = array_new_hashed(0),
                         .mounts = array_new_hashed(0),
                         .version = 0x1110};
    return archive;
}

// Names.

static const char *part_fault(const char *part, size_t length, bool is_last) {
    if (!length) return is_last ? NULL : "double slash";
    if (length == 1 && part[0] == '.') return "current directory reference";
    if (length == 2 && part[0] == '.' && part[1] == '.') return "upper directory reference";
    for (size_t i = 0; i < length; i++) {
        if (part[i] == '\\') return "back-slash";
        if (part[i] == '*') return "star";
        if ((unsigned char)part[i] < 0x1A) return "illegal character";
    }
    return NULL;
}

const char *phar_name_fault(const char *name, size_t length) {
    const char *end = name + length, *fault = NULL;
    for (const char *part = name + name_start(name), *slash = part; slash && !fault; part = slash ? slash + 1 : end) {
        slash = memchr(part, '/', (size_t)(end - part));
        fault = part_fault(part, (size_t)((slash ? slash : end) - part), !slash);
    }
    while (!fault && name < end)
        if (utf8_read(&name, end) == BAD_CHARACTER) fault = "illegal character";
    return fault;
}

String *phar_name_tidy(const char *path, const String *base) {
    Buffer name = {0};
    if (base && strncmp(path, "./", 2) == 0) buffer_add_string(&name, base);
    for (const char *end; *path; path = *end ? end + 1 : end) {
        end = path + strcspn(path, PATH_SLASHES);
        size_t length = (size_t)(end - path);
        if (length == 2 && strncmp(path, "..", 2) == 0) {
            while (name.length && buffer_bytes(&name)[--name.length] != '/') continue;
        } else if (length > 1 || (length && *path != '.')) {
            if (name.length) buffer_add_byte(&name, '/');
            buffer_add(&name, path, length);
        }
    }
    return buffer_finish(&name);
}

// Members.

static void destroy_member(Box *box) {
    Member *member = (Member *)box;
    string_release(member->name);
    string_release(member->link);
    string_release(member->mounted);
    store_release(member->stored.store);
    metadata_assign(&member->metadata, (Metadata){0});
    heap_free(member);
}

Member *member_new(String *name, bool is_folder) {
    static const struct BoxKind kind = {.destroy = destroy_member};
    Member *member = heap_allocate(sizeof(Member));
    *member = (Member){{{.refs = 1, .tag = TAG_BOX}, &kind},
                       string_retain(name),
                       .modified = (int64_t)seconds_since_epoch(),
                       .permissions = is_folder ? 0777 : 0666,
                       .is_folder = is_folder};
    return member;
}

Member *member_copy(const Member *original, String *name) {
    Member *copy = member_new(name, original->is_folder);
    extent_assign(&copy->stored, original->stored);
    metadata_assign(&copy->metadata, original->metadata);
    copy->size = original->size;
    copy->modified = original->modified;
    copy->crc = original->crc;
    copy->permissions = original->permissions;
    copy->compression = original->compression;
    copy->link = retain_if_any(original->link);
    copy->mounted = retain_if_any(original->mounted);
    copy->is_hard_link = original->is_hard_link;
    copy->is_checked = original->is_checked;
    return copy;
}

Member *archive_find(const Archive *archive, const char *name) {
    const Value *found = array_find_c(archive->members, name);
    return found ? (Member *)found->box : NULL;
}

static void note_folders(Archive *archive, String *name) {
    for (const char *slash = string_end(name); (slash = memrchr(name->bytes, '/', (size_t)(slash - name->bytes)));) {
        size_t length = (size_t)(slash - name->bytes);
        if (!length || array_find_bytes(archive->folders, name->bytes, length)) return;
        SCOPED String *folder = string_slice(name, 0, length);
        array_add_name(archive->folders, folder, VALUE_TRUE);
    }
}

Member *archive_add(Archive *archive, Member *member) {
    note_folders(archive, member->name);
    if (member->modified > archive->newest) archive->newest = member->modified;
    array_set(archive->members, key_name(member->name), value_box(&member->box));
    return member;
}

void archive_remove(Archive *archive, Member *member) {
    SCOPED String *name = string_retain(member->name);
    member->is_deleted = true;
    array_remove(archive->mounts, key_name(name));
    array_remove(archive->members, key_name(name));
}

bool archive_has_folder(const Archive *archive, const char *name) { return array_find_c(archive->folders, name); }

void archive_list_folders_again(Archive *archive) {
    array_release(archive->folders);
    archive->folders = array_new_hashed(0);
    ARCHIVE_FOR_EACH(member, archive) note_folders(archive, member->name);
}

static Member *link_target(const Archive *archive, const Member *link) {
    Member *target = archive_find(archive, link->link->bytes);
    if (target) return target;
    const char *slash = link->link->bytes[0] == '/' ? NULL : strrchr(link->name->bytes, '/');
    SCOPED String *path =
        string_format("%.*s/%s", slash ? (int)(slash - link->name->bytes) : 0, link->name->bytes, link->link->bytes);
    SCOPED String *name = phar_name_tidy(path->bytes, NULL);
    return archive_find(archive, name->bytes);
}

Member *archive_follow(const Archive *archive, Member *member) {
    enum { MOST_LINKS = 40 };
    for (int count = 0; member && member->link; count++)
        member = count < MOST_LINKS ? link_target(archive, member) : NULL;
    return member;
}

// Contents.

static bool read_mounted(const Member *member, Extent *contents) {
    stack_check();  // it may be mounted from an archive
    Stream *file = stream_open(member->mounted, "rb", 0, NULL);
    if (!file) return phar_fail("phar error: unable to open mounted file \"%s\"", member->mounted->bytes);
    Store *copy = store_scratch();
    copy->size = stream_copy(file, copy->stream, UNLIMITED);
    bool is_copied = copy->size >= 0;
    if (is_copied) extent_assign(contents, store_rest(copy, 0));
    store_release(copy);
    stream_close(file);
    return is_copied || phar_fail("phar error: unable to read mounted file \"%s\"", member->mounted->bytes);
}

static bool decompress(const Member *member, Extent *contents) {
    Store *plain = store_scratch();
    store_add_decompressed(plain, member->stored, member->compression, false, member->size);
    extent_assign(contents, store_rest(plain, 0));
    store_release(plain);
    return contents->size == member->size;
}

static bool fail_as_corrupt(const Archive *archive, const Member *member, const char *what) {
    return phar_fail("phar error: internal corruption of phar \"%s\" (%s mismatch on file \"%s\")",
                     archive->path->bytes, what, member->name->bytes);
}

bool archive_read(const Archive *archive, Member *member, Extent *contents) {
    Member *source = archive_follow(archive, member);
    if (source && source->mounted) return read_mounted(source, contents);
    extent_assign(contents, source ? source->stored : (Extent){0});
    if (!source) return true;
    if (source->compression && source->size
            ? !decompress(source, contents)
            : contents->store && !extent_has(store_rest(contents->store, 0), contents->offset, source->size))
        return fail_as_corrupt(archive, source, "actual filesize");
    contents->size = source->size;
    if (!source->is_checked && extent_crc(*contents) != source->crc) return fail_as_corrupt(archive, source, "crc32");
    return source->is_checked = true;
}

String *archive_read_text(const Archive *archive, Member *member) {
    Extent contents = {0};
    bool is_read = archive_read(archive, member, &contents);
    String *text = is_read ? extent_text(contents, 0, contents.size) : NULL;
    if (is_read && !text) fail_as_corrupt(archive, member, "actual filesize");
    store_release(contents.store);
    return text;
}

String *archive_stub(const Archive *archive) {
    if (archive->form != FORM_PHAR) {
        Member *stub = archive_find(archive, STUB_ENTRY);
        return stub ? archive_read_text(archive, stub) : string_empty();
    }
    String *stub = archive->stub.size ? extent_text(archive->stub, 0, archive->stub.size) : NULL;
    if (!stub) phar_fail("Unable to read stub");
    return stub;
}

Store *archive_scratch(Archive *archive) {
    if (archive->scratch && !archive->scratch->has_failed) return archive->scratch;
    store_release(archive->scratch);
    return archive->scratch = store_scratch();
}

static bool fail_to_store(const Archive *archive, const Member *member) {
    return phar_fail("unable to write contents of file \"%s\" to new phar \"%s\"", member->name->bytes,
                     archive->path->bytes);
}

static bool store_contents(Archive *archive, Member *member, Extent contents, Compression compression) {
    Extent stored = contents;
    if (compression) {
        Store *scratch = archive_scratch(archive);
        int64_t start = scratch->size;
        store_add_compressed(scratch, contents, compression, false);
        stored = store_rest(scratch, start);
    }
    if (stored.store && stored.store->has_failed) return fail_to_store(archive, member);
    member->size = contents.size;
    member->crc = extent_crc(contents);
    member->compression = compression;
    member->is_checked = true;
    extent_assign(&member->stored, stored);
    return true;
}

bool archive_fill(Archive *archive, Member *member, Extent contents) {
    if (!store_contents(archive, member, contents, member->compression)) return false;
    string_release(member->link);
    member->link = NULL;
    member->modified = archive->newest = (int64_t)seconds_since_epoch();
    return true;
}

bool archive_fill_with_text(Archive *archive, Member *member, const String *text) {
    Store *scratch = archive_scratch(archive);
    int64_t start = scratch->size;
    store_add_string(scratch, text);
    return archive_fill(archive, member, store_rest(scratch, start));
}

bool archive_compress(Archive *archive, Member *member, Compression compression) {
    if (member->compression == compression || member->is_folder || member->mounted) return true;
    Extent contents = {0};
    bool is_done = archive_read(archive, member, &contents) && store_contents(archive, member, contents, compression);
    store_release(contents.store);
    return is_done;
}
