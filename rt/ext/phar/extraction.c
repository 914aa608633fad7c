// rt/ext/phar/extraction.c: extractTo().
//
// Nothing lands outside the folder: a name loses its ".." as if the folder were the root, and a link becomes a copy.
#include <limits.h>

#include "rt/ext/phar/objects.h"
#include "rt/ext/standard/stream/plain.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

typedef struct Extraction {
    Archive *archive;
    String *folder;
    bool overwrites;
} Extraction;

static bool ensure_folder(String *path) {
    const Wrapper *wrapper = wrapper_for(path, 0);
    return file_fact(path, FACT_IS_DIRECTORY).tag == TAG_TRUE ||
           (wrapper && wrapper->make_directory &&
            wrapper->make_directory((Target){wrapper, path, NULL}, 0777, CONSTANT_STREAM_MKDIR_RECURSIVE));
}

static bool write_contents(const Member *member, Extent contents, String *path) {
    Stream *file = stream_open(path, "wb", OPEN_REPORTING_ERRORS, NULL);
    if (!file)
        return phar_fail("Cannot extract \"%s\", could not open for writing \"%s\"", member->name->bytes, path->bytes);
    Piece piece = PIECES_OF(contents);
    bool is_written = true;
    while (is_written && piece_step(&piece))
        is_written = stream_write(file, piece.bytes, piece.length) == (ssize_t)piece.length;
    stream_close(file);
    if (!is_written || piece.rest.size)
        return phar_fail("Cannot extract \"%s\" to \"%s\", copying contents failed", member->name->bytes, path->bytes);
    return wrapper_scheme_length(path->bytes) || php_chmod(path, member->permissions) ||
           phar_fail("Cannot extract \"%s\" to \"%s\", setting file permissions failed", member->name->bytes,
                     path->bytes);
}

static bool extract(const Extraction *extraction, Member *member) {
    const char *shown = member->name->bytes;
    if (member->mounted || name_is_magic(shown)) return true;
    SCOPED String *name = phar_name_tidy(shown, NULL);
    if (!name->length && member->is_folder) return true;
    if (!name->length) return phar_fail("Cannot extract \"%s\", internal error", shown);
    SCOPED String *path = string_format("%s/%s", extraction->folder->bytes, name->bytes);
    if (path->length >= PATH_MAX)
        return phar_fail("Cannot extract \"%.50s...\" to \"%.50s...\", extracted filename is too long for filesystem",
                         shown, path->bytes);
    if (!wrapper_scheme_length(path->bytes) && !basedir_allows(path->bytes))
        return phar_fail("Cannot extract \"%s\" to \"%s\", openbasedir/safe mode restrictions in effect", shown,
                         path->bytes);
    if (!extraction->overwrites && file_fact(path, FACT_EXISTS).tag == TAG_TRUE)
        return phar_fail("Cannot extract \"%s\" to \"%s\", path already exists", shown, path->bytes);
    SCOPED String *folder = string_between(path->bytes, strrchr(path->bytes, '/'));
    if (!ensure_folder(folder))
        return phar_fail("Cannot extract \"%s\", could not create directory \"%s\"", shown, folder->bytes);
    if (member->is_folder) return true;  // PHP makes only the folders that hold something
    Extent contents = {0};
    bool is_done = archive_read(extraction->archive, member, &contents)
                       ? write_contents(member, contents, path)
                       : phar_fail("Cannot extract \"%s\" to \"%s\", unable to open internal file pointer: %s", shown,
                                   path->bytes, phar_problem());
    store_release(contents.store);
    return is_done;
}

// A name that ends with a slash stands for all that is in the folder, and NULL for everything. False after throwing.
static bool extract_named(const Extraction *extraction, const String *name) {
    const Archive *archive = extraction->archive;
    bool is_many = !name || (name->length && name->bytes[name->length - 1] == '/');
    Array *chosen = array_new(0);  // since a wrapper or an error handler may change the archive meanwhile
    const Value *only = is_many ? NULL : array_find_bytes(archive->members, name->bytes, name->length);
    if (only) array_append(chosen, value_retain(*only));
    ARRAY_FOR_EACH(entry, is_many ? archive->members : &empty_array) {
        if (!name || strncmp(entry.key.string->bytes, name->bytes, name->length) == 0)
            array_append(chosen, value_retain(entry.value));
    }
    if (name && !array_count(chosen))
        throw_error(CLASS(PharException),
                    "phar error: attempted to extract non-existent file or directory \"%s\" from phar \"%s\"",
                    name->bytes, archive->path->bytes);
    ARRAY_FOR_EACH(entry, chosen) {
        if (!has_thrown() && !extract(extraction, (Member *)entry.value.box))
            throw_error(CLASS(PharException), "Extraction from phar \"%s\" failed: %s", archive->path->bytes,
                        phar_problem());
    }
    array_release(chosen);
    return !has_thrown();
}

static bool prepare(const Archive *archive, String *folder) {
    if (disk_access(archive->path->bytes, MAY_READ) != 0)
        throw_error(CLASS(InvalidArgumentException), "Invalid argument, %s cannot be found", archive->path->bytes);
    else if (!folder->length)
        throw_error(CLASS(InvalidArgumentException), "Invalid argument, extraction path must be non-zero length");
    else if (folder->length >= PATH_MAX)
        throw_error(CLASS(InvalidArgumentException),
                    "Cannot extract to \"%.50s...\", destination directory is too long for filesystem", folder->bytes);
    else if (file_fact(folder, FACT_IS_FILE).tag == TAG_TRUE)
        throw_error(CLASS(RuntimeException),
                    "Unable to use path \"%s\" for extraction, it is a file, must be a directory", folder->bytes);
    else if (!ensure_folder(folder))
        throw_error(CLASS(RuntimeException), "Unable to create path \"%s\" for extraction", folder->bytes);
    return !has_thrown();
}

bool php_Phar__extractTo(Object *self, String *folder, Value names, bool overwrites) {
    Extraction extraction = {phar_object_archive(self), folder, overwrites};
    if (!extraction.archive || !prepare(extraction.archive, folder)) return false;
    if (names.tag != TAG_ARRAY) return extract_named(&extraction, names.tag == TAG_STRING ? names.string : NULL);
    ARRAY_FOR_EACH(entry, names.array) {
        if (entry.value.tag != TAG_STRING)
            throw_error(CLASS(InvalidArgumentException),
                        "Invalid argument, array of filenames to extract contains non-string value");
        if (has_thrown() || !extract_named(&extraction, entry.value.string)) return false;
    }
    return array_count(names.array) > 0;
}
