// rt/ext/phar/editing.c: the methods that find, add and remove members.
#include "rt/ext/phar/objects.h"
#include "rt/ext/spl/file_info.h"
#include "rt/ext/standard/stream/plain.h"
#include "standard_stubs.h"

// NULL after throwing.
static String *name_argument(void) {
    String *name = phar_string_argument(0);
    if (!name || argument_is_path(name, 1)) return name;
    string_release(name);
    return NULL;
}

static bool is_in_magic_folder(const String *name) {
    const char *rest = name->bytes + name_start(name->bytes);
    return name_is_magic(rest) && strchr("/\\", rest[strlen(MAGIC_FOLDER)]);
}

bool php_Phar__offsetExists(Object *self, UNUSED Value key) {
    SCOPED String *name = name_argument();
    const Archive *archive = name ? phar_object_archive(self) : NULL;
    return archive && !name_is_magic(name->bytes) &&
           (archive_find(archive, name->bytes) || archive_has_folder(archive, name->bytes));
}

// Throws if the name is magic. The verb is "get" or "set".
static bool is_ordinary(const Archive *archive, const String *name, const char *verb) {
    bool is_stub = string_is(name, STUB_ENTRY);
    if (is_stub || string_is(name, ALIAS_ENTRY))
        throw_error(CLASS(BadMethodCallException), "Cannot %s %s \"%s\" directly in phar \"%s\", use %s%s", verb,
                    is_stub ? "stub" : "alias", name->bytes, archive->path->bytes, verb, is_stub ? "Stub" : "Alias");
    else if (name_is_magic(name->bytes))
        throw_error(CLASS(BadMethodCallException), "Cannot %s any files or directories in magic \".phar\" directory",
                    verb[0] == 'g' ? "directly get" : verb);
    return !has_thrown();
}

Object *php_Phar__offsetGet(Object *self, UNUSED Value key) {
    SCOPED String *name = name_argument();
    Archive *archive = name ? phar_object_archive(self) : NULL;
    if (!archive) return NULL;
    Member *member = archive_look_up_any(archive, name->bytes);
    if (!member)
        throw_error(CLASS(BadMethodCallException), "Entry %s does not exist%s%s", name->bytes,
                    *phar_problem() ? ", " : "", phar_problem());
    member_release(member);
    if (has_thrown() || !is_ordinary(archive, name, "get")) return NULL;
    SCOPED String *url = phar_url_of(archive, name->bytes);
    return object_construct(file_info_of(self)->info_class, ARGUMENTS(value_string(url)));
}

static Extent take_contents(Archive *archive, Stream *source, const String *text) {
    Store *scratch = archive_scratch(archive);
    int64_t start = scratch->size;
    if (text) store_add_string(scratch, text);
    char piece[DEFAULT_CHUNK_SIZE];
    for (ssize_t count; source && (count = stream_read(source, piece, sizeof piece)) > 0;)
        store_add(scratch, piece, (size_t)count);
    return store_rest(scratch, start);
}

bool phar_put(Archive *archive, const String *name, Stream *source, const String *text) {
    if (is_in_magic_folder(name)) {
        throw_error(CLASS(BadMethodCallException), "Cannot create any files in magic \".phar\" directory");
        return false;
    }
    FileStatus status;
    bool has_mode = source && stream_stat(source, &status);
    Extent contents = {0};
    if (source) source->protection++;
    extent_assign(&contents, take_contents(archive, source, text));
    if (source) source->protection--;

    Member *claimed = has_thrown() ? NULL : archive_claim(archive, name, false, true);
    if (claimed) {
        Member *member = archive_add(archive, member_new(claimed->name, false));
        member->permissions =
            has_mode ? status.mode & MODE_PERMISSIONS : member->permissions & ~(uint32_t)php_umask(VALUE_NULL);
        phar_check(archive_fill(archive, member, contents), CLASS(BadMethodCallException));
    } else if (!has_thrown()) {
        throw_error(CLASS(BadMethodCallException), "Entry %s does not exist and cannot be created: %s", name->bytes,
                    phar_problem());
    }
    store_release(contents.store);
    return !has_thrown();
}

void php_Phar__offsetSet(Object *self, UNUSED Value key, Value value) {
    SCOPED String *name = name_argument();
    SCOPED String *text = name && value.tag != TAG_RESOURCE ? phar_string_argument(1) : NULL;
    Archive *archive =
        has_thrown() ? NULL : phar_object_to_change(self, CLASS(BadMethodCallException), READ_ONLY_REFUSAL);
    if (!archive || !name || !is_ordinary(archive, name, "set") || (!text && !stream_argument(value, 2))) return;
    if (phar_put(archive, name, text ? NULL : stream_of(value), text)) phar_commit(archive);
}

void php_Phar__addFromString(Object *self, String *name, String *contents) {
    Archive *archive = phar_object_archive(self);
    if (archive && phar_put(archive, name, NULL, contents)) phar_commit(archive);
}

void php_Phar__addFile(Object *self, String *path, String *name) {
    Archive *archive = phar_object_archive(self);
    if (!archive || (name && !argument_is_path(name, 2))) return;
    bool is_allowed = strstr(path->bytes, "://") || basedir_allows(path->bytes);
    Stream *source = is_allowed ? stream_open(path, "rb", 0, NULL) : NULL;
    if (!source && !has_thrown())
        throw_error(CLASS(RuntimeException), "phar error: unable to open file \"%s\" to add to phar archive%s",
                    path->bytes, is_allowed ? "" : ", open_basedir restrictions prevent this");
    if (source && phar_put(archive, name ? name : path, source, NULL)) phar_commit(archive);
    stream_close(source);
}

void php_Phar__addEmptyDir(Object *self, String *name) {
    Archive *archive = phar_object_archive(self);
    if (!archive) return;
    if (is_in_magic_folder(name))
        throw_error(CLASS(BadMethodCallException), "Cannot create a directory in magic \".phar\" directory");
    else if (!archive_claim(archive, name, true, true))
        throw_error(CLASS(BadMethodCallException), "Directory %s does not exist and cannot be created: %s", name->bytes,
                    phar_problem());
    else
        phar_commit(archive);
}

static void remove_member(Archive *archive, Member *member) {
    archive_remove(archive, member);
    archive_list_folders_again(archive);
    phar_commit(archive);
}

void php_Phar__offsetUnset(Object *self, UNUSED Value key) {
    SCOPED String *name = name_argument();
    Archive *archive = name ? phar_object_to_change(self, CLASS(BadMethodCallException), READ_ONLY_REFUSAL) : NULL;
    Member *member = archive ? archive_find(archive, name->bytes) : NULL;
    if (member) remove_member(archive, member);
}

void php_Phar__delete(Object *self, String *name) {
    Archive *archive =
        phar_object_to_change(self, CLASS(BadMethodCallException), "Cannot write out phar archive, phar is read-only");
    Member *member = archive ? archive_find(archive, name->bytes) : NULL;
    if (member)
        remove_member(archive, member);
    else if (archive)
        throw_error(CLASS(BadMethodCallException), "Entry %s does not exist and cannot be deleted", name->bytes);
}

void php_Phar__copy(Object *self, String *from, String *to) {
    Archive *archive = phar_object_archive(self);
    if (!archive) return;
    const Member *original = archive_find(archive, from->bytes);
    SCOPED String *name = phar_name_tidy(to->bytes, NULL);
    const char *fault = phar_name_fault(to->bytes, to->length);
    const char *refusal = name_is_magic(from->bytes)           ? "cannot copy Phar meta-file"
                          : name_is_magic(name->bytes)         ? "cannot copy to Phar meta-file"
                          : !original                          ? "file does not exist"
                          : archive_find(archive, name->bytes) ? "file must not already exist"
                                                               : NULL;
    Class *class = CLASS(UnexpectedValueException);
    if (archive_is_locked(archive))
        throw_error(class, "Cannot copy \"%s\" to \"%s\", phar is read-only", from->bytes, to->bytes);
    else if (refusal)
        throw_error(class, "file \"%s\" cannot be copied to file \"%s\", %s in %s%s", from->bytes, to->bytes, refusal,
                    original && !name_is_magic(from->bytes) && !name_is_magic(name->bytes) ? "phar " : "",
                    archive->path->bytes);
    else if (fault || !name->length)
        throw_error(class, "file \"%s\" contains invalid characters %s, cannot be copied from \"%s\" in phar %s",
                    to->bytes, fault ? fault : "empty directory", from->bytes, archive->path->bytes);
    if (has_thrown()) return;
    archive_add(archive, member_copy(original, name));
    archive->is_modified = true;
    phar_commit(archive);
}

static void compress_members(Archive *archive, Compression compression) {
    ARCHIVE_FOR_EACH(member, archive) {
        if (!phar_check(archive_compress(archive, member, compression), CLASS(BadMethodCallException))) return;
    }
    archive->is_modified = true;
    phar_check(archive_save(archive), CLASS(BadMethodCallException));
}

void php_Phar__compressFiles(Object *self, int64_t compression) {
    Class *class = CLASS(BadMethodCallException);
    Archive *archive = phar_object_to_change(self, class, "Phar is readonly, cannot change compression");
    if (!archive || !phar_compression_argument(compression, class, UNKNOWN_COMPRESSION)) return;
    if (archive->form == FORM_TAR)
        throw_error(class, "Cannot compress with Gzip compression, tar archives cannot compress individual files, use "
                           "compress() to compress the whole archive");
    else
        compress_members(archive, (Compression)compression);
}

void php_Phar__decompressFiles(Object *self) {
    Archive *archive =
        phar_object_to_change(self, CLASS(BadMethodCallException), "Phar is readonly, cannot change compression");
    if (archive && archive->form != FORM_TAR) compress_members(archive, COMPRESSION_NONE);
}
