// rt/ext/phar/phar_form.c: the form phar: a stub, a manifest, the contents of the members, and a signature.
#include "rt/ext/phar/forms.h"

enum {
    HAS_SIGNATURE = 0x10000,
    LARGEST_MANIFEST = 100 << 20,
    SMALLEST_HEADER = 18,
    SMALLEST_RECORD = 21,
    RECORD_NUMBERS = 24,  // the bytes between a name and its metadata
    OLDEST_VERSION = 0x1000,
    VERSION_WITHOUT_FOLDERS = 0x1100,
    VERSION_WITH_FOLDERS = 0x1110,
};
#define TRAILER "GBMB"

static bool fail_as_corrupt(const Archive *archive, const char *why) {
    return phar_fail("internal corruption of phar \"%s\" (%s)", archive->path->bytes, why);
}

// Just after HALT_CALL; zero if there is none.
static int64_t find_halt(Extent file) {
    const int64_t length = strlen(HALT_CALL);
    char window[4096];
    for (int64_t start = 0; start + length <= file.size; start += (int64_t)sizeof window - length) {
        size_t size = file.size - start < (int64_t)sizeof window ? (size_t)(file.size - start) : sizeof window;
        const char *found = extent_read(file, start, window, size) ? memmem(window, size, HALT_CALL, length) : NULL;
        if (found) return start + (found - window) + length;
    }
    return 0;
}

// The stub may go on with " ?>" and a line ending. Zero on failure.
static int64_t find_manifest(const Archive *archive, Extent file) {
    int64_t start = find_halt(file);
    if (!start)
        return fail_as_corrupt(archive, file.size < (int64_t)strlen(HALT_CALL) ? "truncated entry"
                                                                               : "__HALT_COMPILER(); not found");
    char tail[5] = {0};
    bool is_whole = extent_read(file, start, tail, 3);
    if (is_whole && (tail[0] == ' ' || tail[0] == '\n') && tail[1] == '?' && tail[2] == '>') {
        is_whole = extent_read(file, start + 3, tail + 3, 1) &&
                   (tail[3] != '\r' || (extent_read(file, start + 4, tail + 4, 1) && tail[4] == '\n'));
        start += tail[3] == '\r' ? 5 : tail[3] == '\n' ? 4 : 3;
    }
    return is_whole ? start : fail_as_corrupt(archive, "truncated manifest at stub end");
}

static bool fail_signature(const Archive *archive, const char *what) {
    return phar_fail("phar \"%s\" %s", archive->path->bytes, what);
}

static bool read_signature(Archive *archive, Extent file) {
    char trailer[12];
    if (!extent_read(file, file.size - (int64_t)sizeof trailer, trailer, sizeof trailer) ||
        memcmp(trailer + 8, TRAILER, 4) != 0)
        return fail_signature(archive, "has a broken signature");
    const SignatureKind *kind = phar_signature_kind((int64_t)load_little(trailer + 4, 4));
    if (!kind) return fail_signature(archive, "has a broken or unsupported signature");
    int64_t size = (int64_t)(kind->has_key ? load_little(trailer, 4) : phar_signature_size(kind));
    Extent signed_part = extent_part(file, 0, file.size - size - (kind->has_key ? 12 : 8));
    SCOPED String *signature = extent_text(file, signed_part.size, size);
    if (!signature)
        return fail_signature(archive,
                              kind->has_key ? "openssl signature length could not be read" : "has a broken signature");
    if (archive_verify(archive, kind->number, signature, &signed_part, 1)) return true;
    SCOPED String *algorithm = string_from_c(kind->algorithm);
    SCOPED String *name = kind->has_key ? string_from_c("openssl") : string_upper(algorithm);
    return phar_fail("phar \"%s\" %s signature could not be verified: %s", archive->path->bytes, name->bytes,
                     phar_problem());
}

typedef struct Cursor {
    const char *at;
    size_t left;
} Cursor;

// These need as much to be left.
static uint32_t take_number(Cursor *cursor, size_t size) {
    cursor->left -= size;
    return (uint32_t)load_little((cursor->at += size) - size, size);
}

// NULL if it is empty.
static String *take_text(Cursor *cursor, size_t size) {
    cursor->left -= size;
    return size ? string_new((cursor->at += size) - size, size) : NULL;
}

// `rest` is the file from this member's contents on.
static bool read_member(Archive *archive, Cursor *cursor, Extent *rest) {
    if (cursor->left < 4 + RECORD_NUMBERS) return fail_as_corrupt(archive, "truncated manifest entry");
    size_t length = take_number(cursor, 4);
    if (!length) return phar_fail("zero-length filename encountered in phar \"%s\"", archive->path->bytes);
    if (length > cursor->left - RECORD_NUMBERS) return fail_as_corrupt(archive, "truncated manifest entry");
    SCOPED String *written = take_text(cursor, length);
    bool is_folder = written->bytes[length - 1] == '/';
    SCOPED String *name = string_slice(written, 0, length - is_folder);
    Member *member = member_new(name, is_folder);
    member->size = take_number(cursor, 4);
    member->modified = take_number(cursor, 4);
    archive_add(archive, member);
    extent_assign(&member->stored, extent_part(*rest, 0, take_number(cursor, 4)));
    rest->offset += member->stored.size;
    member->crc = take_number(cursor, 4);
    uint32_t flags = take_number(cursor, 4);
    member->permissions = is_folder ? MODE_PERMISSIONS : flags & MODE_PERMISSIONS;
    member->compression = flags & COMPRESSION_GZIP ? COMPRESSION_GZIP : flags & COMPRESSION_BZIP2;
    length = take_number(cursor, 4);
    if (length > cursor->left) return fail_as_corrupt(archive, "truncated manifest entry");
    member->metadata.serialized = take_text(cursor, length);
    return member->compression || member->size == member->stored.size ||
           fail_as_corrupt(archive, "compressed and uncompressed size does not match for uncompressed entry");
}

static bool read_manifest(Archive *archive, const String *manifest, Extent file, Extent contents) {
    Cursor cursor = {manifest->bytes, manifest->length};
    uint32_t count = take_number(&cursor, 4);
    if (!count)
        return phar_fail("in phar \"%s\", manifest claims to have zero entries.  Phars must have at least 1 entry",
                         archive->path->bytes);
    uint32_t version = archive->version = __builtin_bswap16((uint16_t)take_number(&cursor, 2));
    if (version < OLDEST_VERSION)
        return phar_fail("phar \"%s\" is API version %u.%u.%u, and cannot be processed", archive->path->bytes,
                         version >> 12, version >> 8 & 15, version >> 4 & 15);
    bool is_signed = take_number(&cursor, 4) & HAS_SIGNATURE;
    if (!is_signed && ini_bool(INI_PHAR_REQUIRE_HASH)) return fail_signature(archive, "does not have a signature");
    if (is_signed && !read_signature(archive, file)) return false;
    size_t length = take_number(&cursor, 4);
    if (length > cursor.left) return fail_as_corrupt(archive, "buffer overrun");
    if (length > cursor.left - 4) return fail_as_corrupt(archive, "truncated manifest header");
    archive->alias = take_text(&cursor, length);
    if (count > (cursor.left - 4) / SMALLEST_RECORD)
        return fail_as_corrupt(archive, "too many manifest entries for size of manifest");
    length = take_number(&cursor, 4);
    if (length > cursor.left) return fail_as_corrupt(archive, "trying to read past manifest metadata length");
    archive->metadata.serialized = take_text(&cursor, length);
    while (count--)
        if (!read_member(archive, &cursor, &contents)) return false;
    return true;
}

bool phar_form_read(Archive *archive, Extent file) {
    int64_t start = find_manifest(archive, file);
    char bytes[4];
    if (!start) return false;
    if (!extent_read(file, start, bytes, sizeof bytes))
        return fail_as_corrupt(archive, "truncated manifest at manifest length");
    int64_t length = (int64_t)load_little(bytes, sizeof bytes);
    if (length > LARGEST_MANIFEST)
        return phar_fail("manifest cannot be larger than 100 MB in phar \"%s\"", archive->path->bytes);
    SCOPED String *manifest = length < SMALLEST_HEADER ? NULL : extent_text(file, start + 4, length);
    if (!manifest) return fail_as_corrupt(archive, "truncated manifest header");
    extent_assign(&archive->stub, extent_part(file, 0, start));
    return read_manifest(archive, manifest, file, store_rest(file.store, start + 4 + length));
}

// Writing.

// With its length in front. NULL is empty.
static void add_text(Store *store, const String *text) {
    store_add_number(store, text ? text->length : 0, 4);
    if (text) store_add_string(store, text);
}

static void add_record(Store *manifest, const Member *member) {
    SCOPED String *name = string_concat(member->name, member->is_folder ? LITERAL("/") : LITERAL(""));
    add_text(manifest, name);
    const int64_t numbers[] = {member->size, member->modified, member->stored.size, member->crc,
                               member->permissions | member->compression};
    for (size_t i = 0; i < LENGTH_OF(numbers); i++) store_add_number(manifest, (uint64_t)numbers[i], 4);
    add_text(manifest, member->metadata.serialized);
}

static void add_manifest(Archive *archive, Store *output) {
    uint32_t count = 0, flags = HAS_SIGNATURE;
    bool has_folders = false;
    Store *rest = store_scratch();
    add_text(rest, archive->has_passing_alias ? NULL : archive->alias);
    add_text(rest, archive->metadata.serialized);
    ARCHIVE_FOR_EACH(member, archive) {
        if (member->mounted) continue;
        count++;
        flags |= member->compression;
        has_folders |= member->is_folder;
        add_record(rest, member);
    }
    store_add_number(output, (uint64_t)rest->size + 10, 4);
    store_add_number(output, count, 4);
    store_add_number(output, __builtin_bswap16(has_folders ? VERSION_WITH_FOLDERS : VERSION_WITHOUT_FOLDERS), 2);
    store_add_number(output, flags, 4);
    store_add_extent(output, store_rest(rest, 0));
    output->has_failed |= rest->has_failed;
    store_release(rest);
}

bool phar_form_write(Archive *archive, Store *output) {
    store_add_extent(output, archive->stub);
    add_manifest(archive, output);
    ARCHIVE_FOR_EACH(member, archive) {
        if (!member->mounted) store_add_extent(output, member->stored);
    }
    if (!archive_sign(archive, (Extent[]){store_rest(output, 0)}, 1))
        return phar_fail("phar error: unable to write signature: %s", phar_problem());
    store_add_string(output, archive->signature);
    if (phar_signature_kind(archive->signature_kind)->has_key) store_add_number(output, archive->signature->length, 4);
    store_add_number(output, archive->signature_kind, 4);
    store_add(output, TRAILER, 4);
    return true;
}
