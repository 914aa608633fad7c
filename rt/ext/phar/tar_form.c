// rt/ext/phar/tar_form.c: the form tar. It writes ustar, and also reads old headers and GNU's long names.
#include <inttypes.h>
#include <limits.h>

#include "rt/ext/phar/forms.h"

typedef struct TarHeader {
    char name[100], mode[8], user[8], group[8], size[12], modified[12], checksum[8], type, link[100];
    char magic[6], version[2], user_name[32], group_name[32], device[16], prefix[155], padding[12];
} TarHeader;
_Static_assert(sizeof(TarHeader) == TAR_BLOCK, "a header is one block");

enum {
    TAR_FILE = '0',
    TAR_HARD_LINK = '1',
    TAR_LINK = '2',
    TAR_FOLDER = '5',
    TAR_LONG_NAME = 'L',
    TAR_EXTENDED = 'x',
    TAR_GLOBAL = 'g',
};

#define METADATA_ENTRY ".phar/.metadata.bin"
#define METADATA_START ".phar/.metadata/"
#define METADATA_END "/.metadata.bin"

static int64_t read_octal(const char *field, size_t size) {
    int64_t number = 0;
    const char *end = field + size;
    while (field < end && *field == ' ') field++;
    while (field < end && *field >= '0' && *field <= '7') number = number * 8 + (*field++ - '0');
    return number;
}
#define OCTAL(field) read_octal(field, sizeof(field))

static int64_t checksum_of(TarHeader header) {
    int64_t sum = 0;
    memset(header.checksum, ' ', sizeof header.checksum);
    for (size_t i = 0; i < sizeof header; i++) sum += ((const unsigned char *)&header)[i];
    return sum;
}

static int64_t padded(int64_t size) { return (size + TAR_BLOCK - 1) / TAR_BLOCK * TAR_BLOCK; }

// A damaged one is known by its name.
bool tar_form_is_at(Extent file, const String *path) {
    TarHeader header;
    if (!extent_read(file, 0, &header, sizeof header) || memcmp(header.name, "<?php", 5) == 0) return false;
    const char *ending = strstr(strrchr(path->bytes, '/'), ".tar");
    return OCTAL(header.checksum) == checksum_of(header) || (ending && (!ending[4] || ending[4] == '.'));
}

static bool fail_as_corrupt(const Archive *archive, const char *why) {
    return phar_fail("phar error: \"%s\" is a corrupted tar file (%s)", archive->path->bytes, why);
}

static String *name_in(const TarHeader *header) {
    bool has_prefix = memcmp(header->magic, "ustar", 5) == 0 && header->prefix[0];
    return string_format("%.*s%s%.*s", has_prefix ? (int)strnlen(header->prefix, sizeof header->prefix) : 0,
                         header->prefix, has_prefix ? "/" : "", (int)strnlen(header->name, sizeof header->name),
                         header->name);
}

static bool read_signature(Archive *archive, Extent file, Extent contents) {
    if (contents.size >= TAR_BLOCK)
        return phar_fail(
            "phar error: tar-based phar \"%s\" has signature that is larger than 511 bytes, cannot process",
            archive->path->bytes);
    SCOPED String *text = extent_text(contents, 0, contents.size);
    TarHeader next;
    if (!text || text->length <= 8)
        return phar_fail("phar error: tar-based phar \"%s\" signature cannot be read", archive->path->bytes);
    if (!archive_verify_member(archive, text, (Extent[]){extent_part(file, 0, contents.offset - TAR_BLOCK)}, 1))
        return phar_fail("phar error: tar-based phar \"%s\" signature cannot be verified: %s", archive->path->bytes,
                         phar_problem());
    if (!extent_read(file, contents.offset + TAR_BLOCK, &next, sizeof next))
        return fail_as_corrupt(archive, "truncated");
    return memcmp(&next, &(TarHeader){0}, sizeof next) == 0 ||
           phar_fail("phar error: \"%s\" has entries after signature, invalid phar", archive->path->bytes);
}

// Where the metadata go that a member of this name holds, or NULL.
static Metadata *metadata_place(Archive *archive, const String *name) {
    size_t start = strlen(METADATA_START), end = strlen(METADATA_END);
    if (string_is(name, METADATA_ENTRY)) return &archive->metadata;
    if (name->length <= start + end || strncmp(name->bytes, METADATA_START, start) != 0) return NULL;
    const Value *owner = array_find_bytes(archive->members, name->bytes + start, name->length - start - end);
    return owner ? &((Member *)owner->box)->metadata : NULL;
}

static void take_metadata(Archive *archive) {
    ARCHIVE_FOR_EACH(member, archive) {
        Metadata *place = metadata_place(archive, member->name);
        if (!place) continue;
        SCOPED String *text = member->size ? extent_text(member->stored, 0, member->size) : NULL;
        metadata_assign(place, (Metadata){.serialized = text});
        archive_remove(archive, member);
    }
}

static bool read_member(Archive *archive, const TarHeader *header, String *written, Extent contents) {
    bool ends_in_slash = written->length && written->bytes[written->length - 1] == '/';
    SCOPED String *name = string_slice(written, 0, written->length - ends_in_slash);
    bool is_old = memcmp(header->magic, "ustar", 5) != 0;
    Member *member = member_new(name, header->type == TAR_FOLDER || (is_old && ends_in_slash));
    member->permissions = OCTAL(header->mode) & MODE_PERMISSIONS;
    member->modified = OCTAL(header->modified);
    member->is_checked = true;
    member->is_hard_link = header->type == TAR_HARD_LINK;
    member->size = contents.size;
    extent_assign(&member->stored, contents);
    if (member->is_hard_link || header->type == TAR_LINK)
        member->link = string_new(header->link, strnlen(header->link, sizeof header->link));
    bool is_dangling = member->is_hard_link && !archive_find(archive, member->link->bytes);
    archive_add(archive, member);
    return !is_dangling ||
           phar_fail("phar error: \"%s\" is a corrupted tar file - hard link to non-existent file \"%s\"",
                     archive->path->bytes, member->link->bytes);
}

static bool read_members(Archive *archive, Extent file) {
    SCOPED String *long_name = NULL;
    for (int64_t offset = 0; offset < file.size;) {
        TarHeader header;
        if (!extent_read(file, offset, &header, sizeof header)) return fail_as_corrupt(archive, "truncated");
        if (memcmp(&header, &(TarHeader){0}, sizeof header) == 0) break;
        SCOPED String *name = long_name ? string_from_c(long_name->bytes) : name_in(&header);
        if (OCTAL(header.checksum) != checksum_of(header))
            return phar_fail("phar error: \"%s\" is a corrupted tar file (checksum mismatch of file \"%s\")",
                             archive->path->bytes, name->bytes);
        bool is_bare = header.type == TAR_HARD_LINK || header.type == TAR_LINK || header.type == TAR_FOLDER;
        Extent contents = extent_part(file, offset + TAR_BLOCK, is_bare ? 0 : OCTAL(header.size));
        if (header.type == TAR_LONG_NAME && (!contents.size || contents.size > PATH_MAX))
            return fail_as_corrupt(archive, "invalid entry size");
        if (!extent_has(file, contents.offset, contents.size)) return fail_as_corrupt(archive, "truncated");
        offset = contents.offset + padded(contents.size);
        if (header.type == TAR_EXTENDED || header.type == TAR_GLOBAL) continue;
        if (string_is(name, SIGNATURE_ENTRY)) return read_signature(archive, file, contents);
        string_release(long_name);
        long_name = header.type == TAR_LONG_NAME ? extent_text(contents, 0, contents.size) : NULL;
        if (!long_name && !read_member(archive, &header, name, contents)) return false;
    }
    return true;
}

bool tar_form_read(Archive *archive, Extent file) {
    if (!read_members(archive, file)) return false;
    take_metadata(archive);
    return !archive_find(archive, STUB_ENTRY) || archive->signature || !ini_bool(INI_PHAR_REQUIRE_HASH) ||
           phar_fail("tar-based phar \"%s\" does not have a signature", archive->path->bytes);
}

// Writing.

// False if it does not fit. The last byte stays zero.
static bool write_octal(char *field, size_t size, int64_t number) {
    for (size--; size--; number >>= 3) field[size] = (char)('0' + (number & 7));
    return !number;
}

// A long one is split at a slash.
static bool write_name(TarHeader *header, const String *name) {
    const char *rest = name->bytes, *end = rest + name->length;
    if (name->length > sizeof header->name) {
        const char *slash = memchr(end - sizeof header->name - 1, '/', sizeof header->name + 1);
        if (!slash || (size_t)(slash - rest) > sizeof header->prefix) return false;
        memcpy(header->prefix, rest, (size_t)(slash - rest));
        rest = slash + 1;
    }
    memcpy(header->name, rest, (size_t)(end - rest));
    return true;
}

static bool write_member(const Archive *archive, const Member *member, Store *output) {
    TarHeader header = {.magic = "ustar", .version = {'0', '0'}, .type = member->is_folder ? TAR_FOLDER : TAR_FILE};
    if (!write_name(&header, member->name))
        return phar_fail("tar-based phar \"%s\" cannot be created, filename \"%s\" is too long for tar file format",
                         archive->path->bytes, member->name->bytes);
    if (!write_octal(header.size, sizeof header.size, member->size))
        return phar_fail("tar-based phar \"%s\" cannot be created, filename \"%s\" is too large for tar file format",
                         archive->path->bytes, member->name->bytes);
    write_octal(header.mode, sizeof header.mode, member->permissions);
    write_octal(header.modified, sizeof header.modified, member->modified);
    if (member->link) {
        header.type = member->is_hard_link ? TAR_HARD_LINK : TAR_LINK;
        memcpy(header.link, member->link->bytes, member->link->length);
    }
    write_octal(header.checksum, sizeof header.checksum, checksum_of(header));
    store_add(output, &header, sizeof header);
    store_add_extent(output, member->stored);
    store_add(output, &(TarHeader){0}, (size_t)(padded(member->size) - member->size));
    return true;
}

static bool write_once(const Archive *archive, OWNED Member *member, Store *output) {
    bool is_written = write_member(archive, member, output);
    member_release(member);
    return is_written;
}

static bool write_metadata(const Archive *archive, OWNED String *name, const String *serialized, Store *output) {
    Member *member = member_new(name, false);
    string_release(name);
    member->stored.store = store_scratch();
    store_add_string(member->stored.store, serialized);
    member->size = member->stored.size = (int64_t)serialized->length;
    return write_once(archive, member, output);
}

bool tar_form_write(Archive *archive, Store *output) {
    ARCHIVE_FOR_EACH(member, archive) {
        if (member->mounted) continue;
        if (!write_member(archive, member, output)) return false;
        if (member->metadata.serialized &&
            !write_metadata(archive, string_format(METADATA_START "%s" METADATA_END, member->name->bytes),
                            member->metadata.serialized, output))
            return false;
    }
    if (archive->metadata.serialized)
        write_metadata(archive, string_from_c(METADATA_ENTRY), archive->metadata.serialized, output);
    if (archive_is_signed(archive)) {
        Member *signature = archive_signature_member(archive, (Extent[]){store_rest(output, 0)}, 1);
        if (!signature) return phar_fail("phar error: unable to write signature to tar-based phar: %s", phar_problem());
        write_once(archive, signature, output);
    }
    store_add(output, (TarHeader[2]){0}, 2 * sizeof(TarHeader));
    return true;
}
