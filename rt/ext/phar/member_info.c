// rt/ext/phar/member_info.c: PharFileInfo.
#include "rt/ext/phar/objects.h"
#include "rt/ext/standard/stream/plain.h"

void php_PharFileInfo____construct(Object *self, String *path) {
    if (phar_object_is_attached(self)) {
        throw_error(CLASS(BadMethodCallException), "Cannot call constructor twice");
        return;
    }
    SCOPED_URL url = phar_is_url(path->bytes) ? phar_url_split(path->bytes, NAME_OF_EITHER, MUST_EXIST) : (PharUrl){0};
    Archive *archive = url.archive ? phar_open(url.archive, NULL) : NULL;
    Member *member = archive ? archive_look_up_any(archive, url.name->bytes) : NULL;
    Class *class = CLASS(RuntimeException);
    if (!url.archive) {
        throw_error(class, "'%s' is not a valid phar archive URL (must have at least phar://filename.phar)",
                    path->bytes);
    } else if (!archive) {
        throw_error(class, "Cannot open phar file '%s': %s", path->bytes, phar_problem());
    } else if (!member) {
        throw_error(class, "Cannot access phar file entry '/%s' in archive '%s'", url.name->bytes, url.archive->bytes);
    } else {
        phar_object_attach(self, archive, member);
        php_SplFileInfo____construct(self, path);
    }
}

int64_t php_PharFileInfo__getCompressedSize(Object *self) {
    return phar_object_member(self) ? phar_object_member(self)->stored.size : 0;
}

// A file has flags for its permissions and compression, and no others.
int64_t php_PharFileInfo__getPharFlags(Object *self) {
    phar_object_member(self);
    return 0;
}

bool php_PharFileInfo__isCRCChecked(Object *self) {
    return phar_object_member(self) && phar_object_member(self)->is_checked;
}

int64_t php_PharFileInfo__getCRC32(Object *self) {
    const Member *member = phar_object_member(self);
    if (member && (member->is_folder || !member->is_checked))
        throw_error(CLASS(BadMethodCallException), member->is_folder ? "Phar entry is a directory, does not have a CRC"
                                                                     : "Phar entry was not CRC checked");
    return member ? member->crc : 0;
}

bool php_PharFileInfo__isCompressed(Object *self, Value compression) {
    enum { ANY_COMPRESSION = 9021976 };
    const Member *member = phar_object_member(self);
    if (!member) return false;
    if (compression.tag != TAG_INT || compression.integer == ANY_COMPRESSION) return member->compression;
    return phar_compression_argument(compression.integer, CLASS(BadMethodCallException),
                                     "Unknown compression type specified") &&
           member->compression == compression.integer;
}

String *php_PharFileInfo__getContent(Object *self) {
    Member *member = phar_object_member(self);
    if (!member) return NULL;
    const Archive *archive = phar_object_archive(self);
    String *text = member->is_folder ? NULL : archive_read_text(archive, member);
    if (!text)
        throw_error(CLASS(BadMethodCallException), "phar error: Cannot retrieve contents, \"%s\" in phar \"%s\"%s%s",
                    member->name->bytes, archive->path->bytes, member->is_folder ? " is a directory" : ": ",
                    member->is_folder ? "" : phar_problem());
    return text;
}

static void commit(Archive *archive) {
    archive->is_modified = true;
    stat_cache_clear();
    phar_commit(archive);
}

void php_PharFileInfo__chmod(Object *self, int64_t permissions) {
    Member *member = phar_object_member(self);
    if (!member) return;
    Archive *archive = phar_object_archive(self);
    if (member->is_implied)
        throw_error(CLASS(BadMethodCallException),
                    "Phar entry \"%s\" is a temporary directory (not an actual entry in the archive), cannot chmod",
                    member->name->bytes);
    else if (archive_is_locked(archive))
        throw_error(CLASS(PharException),
                    "Cannot modify permissions for file \"%s\" in phar \"%s\", write operations are prohibited",
                    member->name->bytes, archive->path->bytes);
    if (has_thrown()) return;
    member->permissions = permissions & MODE_PERMISSIONS;
    commit(archive);
}

static void compress(Object *self, int64_t compression, bool decompresses) {
    Member *member = phar_object_member(self);
    if (!member) return;
    Archive *archive = phar_object_archive(self);
    Class *class = CLASS(BadMethodCallException);
    if (!decompresses && archive->form == FORM_TAR)
        throw_error(class, "Cannot compress with Gzip compression, not possible with tar-based phar archives");
    else if (member->is_folder)
        throw_error(class, "Phar entry is a directory, cannot set compression");
    else if (decompresses && !member->compression)
        return;
    else if (archive_is_locked(archive))
        throw_error(class, "Phar is readonly, cannot %s", decompresses ? "decompress" : "change compression");
    else if (member->is_deleted)
        throw_error(class, "Cannot compress deleted file");
    else if ((decompresses || phar_compression_argument(compression, class, "Unknown compression type specified")) &&
             phar_check(archive_compress(archive, member, (Compression)compression), class))
        commit(archive);
}

void php_PharFileInfo__compress(Object *self, int64_t compression) { compress(self, compression, false); }
void php_PharFileInfo__decompress(Object *self) { compress(self, COMPRESSION_NONE, true); }

bool php_PharFileInfo__hasMetadata(Object *self) {
    return phar_object_member(self) && phar_object_member(self)->metadata.serialized;
}

Value php_PharFileInfo__getMetadata(Object *self, Array *options) {
    const Member *member = phar_object_member(self);
    return member ? metadata_get(&member->metadata, options) : VALUE_NULL;
}

// NULL after throwing.
static Metadata *metadata_to_change(Object *self, const char *verb) {
    if (!phar_object_to_change(self, CLASS(BadMethodCallException), READ_ONLY_REFUSAL)) return NULL;
    if (!phar_object_member(self)->is_implied) return &phar_object_member(self)->metadata;
    throw_error(CLASS(BadMethodCallException),
                "Phar entry is a temporary directory (not an actual entry in the archive), cannot %s metadata", verb);
    return NULL;
}

void php_PharFileInfo__setMetadata(Object *self, Value value) {
    Metadata *metadata = metadata_to_change(self, "set");
    if (metadata && metadata_set(metadata, value)) commit(phar_object_archive(self));
}

void php_PharFileInfo__delMetadata(Object *self) {
    Metadata *metadata = metadata_to_change(self, "delete");
    if (!metadata || !metadata->serialized) return;
    metadata_assign(metadata, (Metadata){0});
    commit(phar_object_archive(self));
}
