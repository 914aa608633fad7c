// rt/ext/phar/zip_form.c: the form zip, without its 64-bit extensions. Metadata are kept as comments.
//
// libzip does not serve here, because a signature covers the very bytes of the records.
#include <time.h>

#include "rt/ext/phar/forms.h"
#include "rt/ext/zlib/codec.h"

#define LOCAL_MARK "PK\3\4"
#define CENTRAL_MARK "PK\1\2"
#define END_MARK "PK\5\6"

// The sizes of the records, and the offsets of their fields.
enum { LOCAL_SIZE = 30, LOCAL_NAME_LENGTH = 26, LOCAL_EXTRA_LENGTH = 28 };
enum {
    CENTRAL_SIZE = 46,
    CENTRAL_FLAGS = 8,
    CENTRAL_METHOD = 10,
    CENTRAL_TIME = 12,
    CENTRAL_CRC = 16,
    CENTRAL_STORED_SIZE = 20,
    CENTRAL_PLAIN_SIZE = 24,
    CENTRAL_NAME_LENGTH = 28,
    CENTRAL_EXTRA_LENGTH = 30,
    CENTRAL_COMMENT_LENGTH = 32,
    CENTRAL_OFFSET = 42,
};
enum { END_SIZE = 22, END_DISKS = 4, END_COUNT_HERE = 8, END_COUNT = 10, END_OFFSET = 16, END_COMMENT_LENGTH = 20 };

enum { METHOD_STORE = 0, METHOD_DEFLATE = 8, METHOD_BZIP2 = 12 };
enum { FLAGS_ENCRYPTED = 0x41, FLAG_UTF8 = 0x800, NEEDED_VERSION = 20 };
enum { EXTRA_PERMISSIONS = 0x756E, EXTRA_PERMISSIONS_SIZE = 14, EXTRA_TIME = 0x5455 };

static int64_t short_at(const char *record, size_t offset) { return (int64_t)load_little(record + offset, 2); }
static int64_t long_at(const char *record, size_t offset) { return (int64_t)load_little(record + offset, 4); }

static bool fail_in(const Archive *archive, const char *why) {
    return phar_fail("phar error: %s in zip-based phar \"%s\"", why, archive->path->bytes);
}

static int64_t time_from_dos(int64_t stamp) {
    int time = stamp & 0xFFFF, date = (int)(stamp >> 16);
    return mktime(&(struct tm){.tm_year = (date >> 9) + 80,
                               .tm_mon = (date >> 5 & 15) - 1,
                               .tm_mday = date & 31,
                               .tm_hour = time >> 11,
                               .tm_min = time >> 5 & 63,
                               .tm_sec = (time & 31) * 2,
                               .tm_isdst = -1});
}

static uint32_t time_to_dos(time_t time) {
    struct tm parts = {0};
    localtime_r(&time, &parts);
    if (parts.tm_year < 80) parts = (struct tm){.tm_year = 80, .tm_mday = 1};
    return (uint32_t)((parts.tm_year - 80) << 9 | (parts.tm_mon + 1) << 5 | parts.tm_mday) << 16 |
           (uint32_t)(parts.tm_hour << 11 | parts.tm_min << 5 | parts.tm_sec / 2);
}

static bool read_extras(Member *member, const char *extras, int64_t left) {
    while (left > 4) {
        int64_t tag = short_at(extras, 0), size = short_at(extras, 2);
        if (size > left - 4) return false;
        if (tag == EXTRA_PERMISSIONS && size >= EXTRA_PERMISSIONS_SIZE)
            member->permissions = short_at(extras, 8) & MODE_PERMISSIONS;
        if (tag == EXTRA_TIME && size >= 5 && (extras[4] & 1)) member->modified = long_at(extras, 5);
        extras += 4 + size;
        left -= 4 + size;
    }
    return true;
}

static bool read_method(const Archive *archive, Member *member, int64_t method) {
    static const char *const names[] = {[1] = "Shrunk",   [2] = "Reduce",     [3] = "Reduce",
                                        [4] = "Reduce",   [5] = "Reduce",     [6] = "Implode",
                                        [7] = "Tokenize", [9] = "Deflate64",  [10] = "PKWare Implode/old IBM TERSE",
                                        [14] = "LZMA",    [18] = "IBM TERSE", [19] = "IBM LZ77",
                                        [97] = "WavPack", [98] = "PPMd"};
    member->compression = method == METHOD_DEFLATE ? COMPRESSION_GZIP : method == METHOD_BZIP2 ? COMPRESSION_BZIP2 : 0;
    if (member->compression || method == METHOD_STORE) return true;
    SCOPED String *why = string_format("unsupported compression method (%s) used in this zip",
                                       method < (int64_t)LENGTH_OF(names) && names[method] ? names[method] : "unknown");
    return fail_in(archive, why->bytes);
}

// Contents that cannot be found are put past the end, so that only reading or saving them fails.
static void find_contents(Member *member, Extent file, const char *central) {
    char local[LOCAL_SIZE];
    int64_t offset = long_at(central, CENTRAL_OFFSET);
    if (!extent_read(file, offset, local, sizeof local) || memcmp(local, LOCAL_MARK, 4) != 0)
        offset = file.size + 1;
    else
        offset += LOCAL_SIZE + short_at(local, LOCAL_NAME_LENGTH) + short_at(local, LOCAL_EXTRA_LENGTH);
    member->size = long_at(central, CENTRAL_PLAIN_SIZE);
    extent_assign(
        &member->stored,
        extent_part(file, offset, member->compression ? long_at(central, CENTRAL_STORED_SIZE) : member->size));
}

// Moves the offset past the record. NULL on failure.
static Member *read_member(Archive *archive, Extent file, int64_t *offset, char central[CENTRAL_SIZE]) {
    const char *why =
        !extent_read(file, *offset, central, CENTRAL_SIZE)   ? "unable to read central directory entry, truncated"
        : memcmp(central, CENTRAL_MARK, 4) != 0              ? "corrupted central directory entry, no magic signature"
        : short_at(central, CENTRAL_FLAGS) & FLAGS_ENCRYPTED ? "Cannot process encrypted zip files"
        : !short_at(central, CENTRAL_NAME_LENGTH) ? "Cannot process zips created from stdin (zero-length filename)"
                                                  : NULL;
    if (why) return fail_in(archive, why), NULL;
    int64_t name_length = short_at(central, CENTRAL_NAME_LENGTH),
            extra_length = short_at(central, CENTRAL_EXTRA_LENGTH),
            comment_length = short_at(central, CENTRAL_COMMENT_LENGTH);
    SCOPED String *rest = extent_text(file, *offset + CENTRAL_SIZE, name_length + extra_length + comment_length);
    if (!rest) return fail_in(archive, "unable to read in filename from central directory, truncated"), NULL;
    *offset += CENTRAL_SIZE + (int64_t)rest->length;
    bool is_folder = rest->bytes[name_length - 1] == '/';
    SCOPED String *name = string_slice(rest, 0, (size_t)name_length - (is_folder && name_length > 1));
    Member *member = member_new(name, is_folder);
    member->permissions = MODE_PERMISSIONS;
    member->modified = time_from_dos(long_at(central, CENTRAL_TIME));
    member->crc = (uint32_t)long_at(central, CENTRAL_CRC);
    if (comment_length)
        member->metadata.serialized = string_slice(rest, (size_t)(name_length + extra_length), (size_t)comment_length);
    bool has_extras = read_extras(member, rest->bytes + name_length, extra_length);
    archive_add(archive, member);
    if (!has_extras)
        return fail_in(archive, "Unable to process extra field header for file in central directory"), NULL;
    if (!read_method(archive, member, short_at(central, CENTRAL_METHOD))) return NULL;
    find_contents(member, file, central);
    return member;
}

static bool read_signature(Archive *archive, Member *member, const Extent signed_parts[3]) {
    enum { LARGEST = 0x10000 };
    if (member->size > LARGEST) return fail_in(archive, "signatures larger than 64 KiB are not supported");
    SCOPED String *text = archive_read_text(archive, member);
    archive_remove(archive, member);
    if (!text) return fail_in(archive, "signature cannot be read");
    if (archive_verify_member(archive, text, signed_parts, 3)) return true;
    SCOPED String *why = string_format("signature cannot be verified: %s", phar_problem());
    return fail_in(archive, why->bytes);
}

// The last one whose comment ends the file; negative if there is none.
static int64_t find_end(Extent file, char end[END_SIZE]) {
    int64_t size = file.size < END_SIZE + UINT16_MAX ? file.size : END_SIZE + UINT16_MAX;
    SCOPED String *tail = extent_text(file, file.size - size, size);
    for (int64_t at = size - END_SIZE; tail && at >= 0; at--) {
        const char *record = tail->bytes + at;
        if (memcmp(record, END_MARK, 4) != 0 || at + END_SIZE + short_at(record, END_COMMENT_LENGTH) != size) continue;
        memcpy(end, record, END_SIZE);
        return file.size - size + at;
    }
    return -1;
}

bool zip_form_read(Archive *archive, Extent file) {
    char end[END_SIZE], central[CENTRAL_SIZE];
    int64_t end_offset = find_end(file, end);
    if (end_offset < 0) return fail_in(archive, "end of central directory not found");
    if (long_at(end, END_DISKS)) return fail_in(archive, "split archives spanning multiple zips cannot be processed");
    if (short_at(end, END_COUNT_HERE) != short_at(end, END_COUNT))
        return fail_in(archive, "corrupt zip archive, conflicting file count in end of central directory record");
    Extent comment = store_rest(file.store, end_offset + END_SIZE);
    if (comment.size) archive->metadata.serialized = extent_text(comment, 0, comment.size);
    int64_t start = long_at(end, END_OFFSET);
    for (int64_t left = short_at(end, END_COUNT), offset = start; left--;) {
        Extent earlier_records = extent_part(file, start, offset - start);
        Member *member = read_member(archive, file, &offset, central);
        if (!member) return false;
        if (!string_is(member->name, SIGNATURE_ENTRY)) continue;
        if (left) return fail_in(archive, "entries exist after signature, invalid phar");
        return read_signature(
            archive, member,
            (Extent[]){extent_part(file, 0, long_at(central, CENTRAL_OFFSET)), earlier_records, comment});
    }
    return true;
}

// Writing.

// From the version that is needed to the length of the extra field, which both records have.
static void add_common_fields(Store *store, const Member *member) {
    store_add_number(store, NEEDED_VERSION, 2);
    store_add_number(store, FLAG_UTF8, 2);
    store_add_number(store,
                     !member->compression                      ? METHOD_STORE
                     : member->compression == COMPRESSION_GZIP ? METHOD_DEFLATE
                                                               : METHOD_BZIP2,
                     2);
    store_add_number(store, time_to_dos(member->modified), 4);
    store_add_number(store, member->crc, 4);
    store_add_number(store, (uint64_t)member->stored.size, 4);
    store_add_number(store, (uint64_t)member->size, 4);
    store_add_number(store, member->name->length + member->is_folder, 2);
    store_add_number(store, 4 + EXTRA_PERMISSIONS_SIZE, 2);
}

static void add_name_and_extras(Store *store, const Member *member) {
    const Bytef mode[] = {member->permissions & 0xFF, member->permissions >> 8};
    store_add_string(store, member->name);
    store_add(store, "/", member->is_folder);
    store_add_number(store, EXTRA_PERMISSIONS, 2);
    store_add_number(store, EXTRA_PERMISSIONS_SIZE, 2);
    store_add_number(store, crc32(0, mode, sizeof mode), 4);
    store_add(store, mode, sizeof mode);
    store_add_number(store, 0, 8);  // the size of a link, the user and the group
}

static size_t length_of(const Metadata *metadata) { return metadata->serialized ? metadata->serialized->length : 0; }

static void add_member(const Member *member, Store *output, Store *directory) {
    store_add(directory, CENTRAL_MARK, 4);
    store_add_number(directory, NEEDED_VERSION, 2);
    add_common_fields(directory, member);
    store_add_number(directory, length_of(&member->metadata), 2);
    store_add_number(directory, 0, 8);  // the disk and the attributes
    store_add_number(directory, (uint64_t)output->size, 4);
    add_name_and_extras(directory, member);
    if (member->metadata.serialized) store_add_string(directory, member->metadata.serialized);
    store_add(output, LOCAL_MARK, 4);
    add_common_fields(output, member);
    add_name_and_extras(output, member);
    store_add_extent(output, member->stored);
}

static bool write_records(Archive *archive, Store *output, Store *directory, Store *comment) {
    uint64_t count = archive_is_signed(archive);
    bool fits = comment->size <= UINT16_MAX;
    ARCHIVE_FOR_EACH(member, archive) {
        if (member->mounted) continue;
        count++;
        fits &= member->name->length < UINT16_MAX && length_of(&member->metadata) <= UINT16_MAX;
        add_member(member, output, directory);
    }
    if (archive_is_signed(archive)) {
        Member *signature = archive_signature_member(
            archive, (Extent[]){store_rest(output, 0), store_rest(directory, 0), store_rest(comment, 0)}, 3);
        if (!signature)
            return phar_fail(
                "phar zip flush of \"%s\" failed: phar error: unable to write signature to zip-based phar: %s",
                archive->path->bytes, phar_problem());
        add_member(signature, output, directory);
        member_release(signature);
    }
    int64_t start = output->size;
    store_add_extent(output, store_rest(directory, 0));
    store_add(output, END_MARK "\0\0\0\0", 8);
    store_add_number(output, count << 16 | count, 4);
    store_add_number(output, (uint64_t)directory->size, 4);
    store_add_number(output, (uint64_t)start, 4);
    store_add_number(output, (uint64_t)comment->size, 2);
    store_add_extent(output, store_rest(comment, 0));
    output->has_failed |= directory->has_failed;
    return (fits && count <= UINT16_MAX && output->size <= UINT32_MAX) ||
           phar_fail("phar zip flush of \"%s\" failed: too large for the zip file format", archive->path->bytes);
}

bool zip_form_write(Archive *archive, Store *output) {
    Store *directory = store_scratch(), *comment = store_scratch();
    if (archive->metadata.serialized) store_add_string(comment, archive->metadata.serialized);
    bool is_written = write_records(archive, output, directory, comment);
    store_release(directory);
    store_release(comment);
    return is_written;
}
