// rt/ext/phar/conversion.c: copies of an archive in another form, or with other compression.
#include "rt/core/files/disk.h"
#include "rt/ext/phar/objects.h"
#include "rt/ext/standard/text.h"

typedef struct Conversion {
    ArchiveForm form;
    Compression compression;
    bool is_data;
    const String *ending;  // may be NULL
} Conversion;

static String *usual_ending(const Conversion *conversion) {
    static const char *const forms[] = {[FORM_PHAR] = "", [FORM_TAR] = ".tar", [FORM_ZIP] = ".zip"};
    return string_format("%s%s%s", conversion->is_data ? "" : ".phar", forms[conversion->form],
                         conversion->compression == COMPRESSION_GZIP ? ".gz"
                         : conversion->compression                   ? ".bz2"
                                                                     : "");
}

static size_t length_without_ending(const String *path) {
    static const char *const known[] = {".phar.tar.bz2", ".phar.tar.gz", ".phar.php", ".phar.bz2",
                                        ".phar.zip",     ".phar.tar",    ".phar.gz",  ".tar.bz2",
                                        ".tar.gz",       ".phar",        ".tar",      ".zip"};
    const char *name = strrchr(path->bytes, '/') + 1, *dot = strrchr(name, '.');
    for (size_t i = 0; i < LENGTH_OF(known); i++) {
        size_t length = strlen(known[i]);
        if (strlen(name) > length && strcmp(string_end(path) - length, known[i]) == 0) return path->length - length;
    }
    return dot && dot > name ? (size_t)(dot - path->bytes) : path->length;
}

// NULL on failure.
static String *choose_path(const Archive *original, const Conversion *conversion) {
    const char *sort = conversion->is_data ? "data phar" : "phar";
    const String *given = conversion->ending;
    if (given && phar_name_fault(given->bytes, given->length))
        return phar_fail("%s converted from \"%s\" has invalid extension %s", sort, original->path->bytes,
                         given->bytes),
               NULL;
    SCOPED String *ending =
        given ? string_format(".%s", given->bytes + (given->bytes[0] == '.')) : usual_ending(conversion);
    SCOPED String *path =
        string_format("%.*s%s", (int)length_without_ending(original->path), original->path->bytes, ending->bytes);
    if (phar_find(path))
        phar_fail(
            "Unable to add newly converted phar \"%s\" to the list of phars, a phar with that name already exists",
            path->bytes);
    else if (disk_access(path->bytes, MAY_REACH) == 0)
        phar_fail("phar \"%s\" exists and must be unlinked prior to conversion", path->bytes);
    else if (!phar_ending_is_valid(ending->bytes, ending->length,
                                   conversion->is_data ? NAME_OF_DATA : NAME_OF_EITHER) ||
             phar_path_length(path->bytes, conversion->is_data ? NAME_OF_DATA : NAME_OF_EXECUTABLE, MAY_EXIST) !=
                 path->length)
        phar_fail("%s \"%s\" has invalid extension %s", sort, path->bytes, ending->bytes + 1);
    else
        return string_retain(path);
    return NULL;
}

static bool copy_member(const Archive *original, Member *member, Archive *copy) {
    Member *twin = archive_add(copy, member_copy(member, member->name));
    if (member->is_folder || member->mounted || (member->link && copy->form == FORM_TAR)) return true;
    Extent contents = {0};
    if (copy->form == FORM_TAR) twin->compression = COMPRESSION_NONE;
    bool is_copied = archive_read(original, member, &contents);
    if (is_copied && contents.store && contents.store->holders == 1) {  // or each would keep a scratch stream
        Store *scratch = archive_scratch(copy);
        int64_t start = scratch->size;
        store_add_extent(scratch, contents);
        extent_assign(&contents, store_rest(scratch, start));
    }
    is_copied = is_copied && archive_fill(copy, twin, contents);
    twin->modified = member->modified;
    store_release(contents.store);
    return is_copied || phar_fail("Cannot convert phar archive \"%s\", unable to open entry \"%s\" contents: %s",
                                  original->path->bytes, member->name->bytes, phar_problem());
}

// As in PHP, the stub and the alias are left behind.
static bool copy_contents(const Archive *original, Archive *copy) {
    metadata_assign(&copy->metadata, original->metadata);
    ARCHIVE_FOR_EACH(member, original) {
        if (!string_is(member->name, STUB_ENTRY) && !string_is(member->name, ALIAS_ENTRY) &&
            !copy_member(original, member, copy))
            return false;
    }
    return true;
}

static Object *convert(const Archive *original, Conversion conversion) {
    SCOPED String *path = choose_path(original, &conversion);
    if (!phar_check(path, CLASS(BadMethodCallException))) return NULL;
    Archive *copy = archive_new(path, conversion.form);
    copy->compression = conversion.compression;
    copy->is_data = conversion.is_data;
    copy->shows_no_alias = copy->is_data || !original->alias || original->has_passing_alias;
    if (!phar_check(copy_contents(original, copy), CLASS(UnexpectedValueException)) ||
        !phar_check(archive_save(copy), CLASS(BadMethodCallException))) {
        archive_release(copy);
        return NULL;
    }
    phar_register(copy);
    return object_construct(conversion.is_data ? CLASS(PharData) : CLASS(Phar), ARGUMENTS(value_string(path)));
}

// Programs written for old versions of PHP pass this in place of null.
enum { UNCHANGED = 9021976 };

static bool is_given(Value value) { return value.tag == TAG_INT && value.integer != UNCHANGED; }

static Object *convert_to(const Archive *archive, Value form, Value compression, const String *ending, bool is_data) {
    Class *class = CLASS(BadMethodCallException);
    int64_t new_form = is_given(form) && form.integer ? form.integer : archive->form;
    int64_t method = is_given(compression) ? compression.integer : new_form == FORM_ZIP ? 0 : archive->compression;
    if (is_data && new_form == FORM_PHAR)
        throw_error(is_given(form) ? class : CLASS(UnexpectedValueException),
                    "Cannot write out data phar archive, use Phar::TAR or Phar::ZIP");
    else if (new_form < FORM_PHAR || new_form > FORM_ZIP)
        throw_error(class, "Unknown file format specified, please pass one of %sPhar::TAR or Phar::ZIP",
                    is_data ? "" : "Phar::PHAR, ");
    else if (method && phar_compression_argument(method, class, UNKNOWN_COMPRESSION) && new_form == FORM_ZIP)
        throw_error(class,
                    "Cannot compress entire archive with %s, zip archives do not support whole-archive compression",
                    method == COMPRESSION_GZIP ? "gzip" : "bz2");
    return has_thrown() ? NULL
                        : convert(archive, (Conversion){(ArchiveForm)new_form, (Compression)method, is_data, ending});
}

Object *php_Phar__convertToExecutable(Object *self, Value form, Value compression, String *ending) {
    const Archive *archive = phar_object_archive(self);
    if (archive && ini_bool(INI_PHAR_READONLY))
        throw_error(CLASS(UnexpectedValueException), "Cannot write out executable phar archive, phar is read-only");
    return !archive || has_thrown() ? NULL : convert_to(archive, form, compression, ending, false);
}

Object *php_Phar__convertToData(Object *self, Value form, Value compression, String *ending) {
    const Archive *archive = phar_object_archive(self);
    return archive ? convert_to(archive, form, compression, ending, true) : NULL;
}

static Object *recompress(Object *self, const char *verb, int64_t compression, const String *ending) {
    const Archive *archive = phar_object_archive(self);
    if (!archive) return NULL;
    if (archive_is_locked(archive))
        throw_error(CLASS(UnexpectedValueException), "Cannot %s phar archive, phar is read-only", verb);
    else if (archive->form == FORM_ZIP)
        throw_error(CLASS(UnexpectedValueException), "Cannot %s zip-based archives with whole-archive compression",
                    verb);
    else if (compression)
        phar_compression_argument(compression, CLASS(BadMethodCallException), UNKNOWN_COMPRESSION);
    return has_thrown()
               ? NULL
               : convert(archive, (Conversion){archive->form, (Compression)compression, archive->is_data, ending});
}

Object *php_Phar__compress(Object *self, int64_t compression, String *ending) {
    return recompress(self, "compress", compression, ending);
}

Object *php_Phar__decompress(Object *self, String *ending) {
    return recompress(self, "decompress", COMPRESSION_NONE, ending);
}
