// rt/ext/phar/objects.c: making Phar and PharData, and what they tell and change of the archive as a whole.
#include "rt/ext/phar/objects.h"

#include "rt/core/files/disk.h"
#include "rt/ext/phar/forms.h"
#include "rt/ext/spl/file_info.h"
#include "standard_stubs.h"

typedef struct Attachment {
    Box box;
    Archive *archive;
    Member *member;
} Attachment;

static void detach(Box *box) {
    Attachment *attachment = (Attachment *)box;
    member_release(attachment->member);
    archive_let_go(attachment->archive);
    heap_free(attachment);
}

void phar_object_attach(Object *object, Archive *archive, Member *member) {
    static const struct BoxKind kind = {.destroy = detach};
    Attachment *attachment = heap_allocate(sizeof(Attachment));
    *attachment = (Attachment){{{.refs = 1, .tag = TAG_BOX}, &kind}, archive_hold(archive), member};
    value_replace(&file_info_of(object)->record, value_box(&attachment->box));
}

bool phar_object_is_attached(Object *object) { return file_info_of(object)->record.tag == TAG_BOX; }

Archive *phar_object_archive(Object *object) {
    if (phar_object_is_attached(object)) return ((Attachment *)file_info_of(object)->record.box)->archive;
    throw_error(CLASS(BadMethodCallException), "Cannot call method on an uninitialized %s object",
                object_is(object, CLASS(PharFileInfo)) ? "PharFileInfo" : "Phar");
    return NULL;
}

Member *phar_object_member(Object *object) {
    return phar_object_archive(object) ? ((Attachment *)file_info_of(object)->record.box)->member : NULL;
}

Archive *phar_object_to_change(Object *object, Class *class, const char *refusal) {
    Archive *archive = phar_object_archive(object);
    if (!archive || !archive_is_locked(archive)) return archive;
    throw_error(class, "%s", refusal);
    return NULL;
}

bool phar_commit(Archive *archive) { return phar_check(archive_save(archive), CLASS(PharException)); }

bool phar_compression_argument(int64_t number, Class *class, const char *refusal) {
    if (number != COMPRESSION_GZIP && number != COMPRESSION_BZIP2) throw_error(class, "%s", refusal);
    return !has_thrown();
}

// Construction.

static void construct(Object *self, String *path, int64_t flags, String *alias, bool is_data, int64_t form) {
    if (phar_object_is_attached(self)) {
        throw_error(CLASS(BadMethodCallException), "Cannot call constructor twice");
        return;
    }
    SCOPED_URL url = phar_url_split(path->bytes, is_data ? NAME_OF_DATA : NAME_OF_EXECUTABLE, MAY_EXIST);
    Archive *archive = phar_open_or_create(url.archive ? url.archive : path, alias, is_data);
    if (!phar_check(archive, CLASS(UnexpectedValueException))) return;
    if (is_data && archive->is_new && form == FORM_ZIP) archive->form = FORM_ZIP;
    phar_object_attach(self, archive, NULL);
    SCOPED String *folder = phar_url_of(archive, url.name ? url.name->bytes : "");
    value_release(function_call(CLASS(RecursiveDirectoryIterator)->magic.construct, self,
                                ARGUMENTS(value_string(folder), value_int(flags))));
    file_info_of(self)->info_class = CLASS(PharFileInfo);
}

void php_Phar____construct(Object *self, String *path, int64_t flags, String *alias) {
    construct(self, path, flags, alias, false, 0);
}

void php_PharData____construct(Object *self, String *path, int64_t flags, String *alias, int64_t form) {
    construct(self, path, flags, alias, true, form);
}

// Subclasses may call it. The attachment does the work.
void php_Phar____destruct(UNUSED Object *self) {}

// Facts.

String *php_Phar__getPath(Object *self) {
    const Archive *archive = phar_object_archive(self);
    return archive ? string_retain(archive->path) : NULL;
}

String *php_Phar__getAlias(Object *self) {
    const Archive *archive = phar_object_archive(self);
    if (!archive || (!archive->alias && archive->shows_no_alias)) return NULL;
    return string_retain(archive->alias ? archive->alias : archive->path);
}

String *php_Phar__getVersion(Object *self) {
    const Archive *archive = phar_object_archive(self);
    return archive ? string_format("%u.%u.%u", archive->version >> 12, archive->version >> 8 & 15,
                                   archive->version >> 4 & 15)
                   : NULL;
}

int64_t php_Phar__count(Object *self, UNUSED int64_t mode) {
    const Archive *archive = phar_object_archive(self);
    if (!archive) return 0;
    int64_t count = array_count(archive->members);
    if (archive->form != FORM_TAR) return count;
    // A tar keeps metadata in entries of their own, which PHP counts.
    ARCHIVE_FOR_EACH(member, archive) count += member->metadata.serialized != NULL;
    return count + (archive->metadata.serialized != NULL);
}

bool php_Phar__getModified(Object *self) { return phar_object_archive(self) && phar_object_archive(self)->is_modified; }
bool php_Phar__isBuffering(Object *self) {
    return phar_object_archive(self) && phar_object_archive(self)->is_buffering;
}

Value php_Phar__isCompressed(Object *self) {
    const Archive *archive = phar_object_archive(self);
    return archive && archive->compression ? value_int(archive->compression) : VALUE_FALSE;
}

bool php_Phar__isFileFormat(Object *self, int64_t form) {
    const Archive *archive = phar_object_archive(self);
    if (archive && (form < FORM_PHAR || form > FORM_ZIP))
        throw_error(CLASS(PharException), "Unknown file format specified");
    return archive && archive->form == form;
}

bool php_Phar__isWritable(Object *self) {
    const Archive *archive = phar_object_archive(self);
    FileStatus status;
    if (!archive || archive_is_locked(archive)) return false;
    return disk_stat(archive->path->bytes, &status) == 0 ? status.mode & 0222 : archive->is_new;
}

Value php_Phar__getSignature(Object *self) {
    const Archive *archive = phar_object_archive(self);
    if (!archive || !archive->signature) return VALUE_FALSE;
    SCOPED String *digits = php_bin2hex(archive->signature);
    Array *fields = array_new_hashed(2);
    array_set_c(fields, "hash", value_string(string_upper(digits)));
    array_set_c(fields, "hash_type", value_from_c(phar_signature_kind(archive->signature_kind)->name));
    return value_array(fields);
}

String *php_Phar__getStub(Object *self) {
    const Archive *archive = phar_object_archive(self);
    String *stub = archive ? archive_stub(archive) : NULL;
    phar_check(stub, CLASS(RuntimeException));
    return stub;
}

// Changes.

void php_Phar__startBuffering(Object *self) {
    if (phar_object_archive(self)) phar_object_archive(self)->is_buffering = true;
}

void php_Phar__stopBuffering(Object *self) {
    Archive *archive = phar_object_to_change(self, CLASS(UnexpectedValueException),
                                             "Cannot write out phar archive, phar is read-only");
    if (!archive) return;
    archive->is_buffering = false;
    phar_commit(archive);
}

void php_Phar__setSignatureAlgorithm(Object *self, int64_t kind, String *private_key) {
    Archive *archive = phar_object_to_change(self, CLASS(UnexpectedValueException),
                                             "Cannot set signature algorithm, phar is read-only");
    if (archive && !phar_signature_kind(kind))
        throw_error(CLASS(UnexpectedValueException), "Unknown signature algorithm specified");
    if (!archive || has_thrown()) return;
    archive->signature_kind = (uint32_t)kind;
    archive->is_modified = true;
    string_store(&archive->private_key, private_key ? string_retain(private_key) : NULL);
    phar_commit(archive);
}

// NULL after throwing.
static Archive *executable_only(Archive *archive, const char *what) {
    if (!archive || !archive->is_data) return archive;
    throw_error(CLASS(UnexpectedValueException), "A Phar %s cannot be set in a plain %s archive", what,
                archive->form == FORM_TAR ? "tar" : "zip");
    return NULL;
}

void php_Phar__setAlias(Object *self, String *alias) {
    Archive *archive = executable_only(phar_object_to_change(self, CLASS(UnexpectedValueException),
                                                             "Cannot write out phar archive, phar is read-only"),
                                       "alias");
    if (!archive) return;
    const Archive *owner = phar_find_by_alias(alias);
    if (owner != archive && !phar_free_alias(alias))
        throw_error(CLASS(PharException),
                    "alias \"%s\" is already used for archive \"%s\" and cannot be used for other archives",
                    alias->bytes, owner->path->bytes);
    else if (!phar_alias_is_valid(alias))
        throw_error(CLASS(UnexpectedValueException), "Invalid alias \"%s\" specified for phar \"%s\"", alias->bytes,
                    archive->path->bytes);
    if (has_thrown()) return;
    SCOPED String *old = archive->alias ? string_retain(archive->alias) : NULL;
    bool was_passing = archive->has_passing_alias;
    phar_set_alias(archive, alias->length ? alias : NULL, false);
    if (!phar_commit(archive)) phar_set_alias(archive, old, was_passing);
}

bool php_PharData__setAlias(Object *self, String *alias) {
    php_Phar__setAlias(self, alias);
    return true;
}

void php_Phar__setStub(Object *self, Value stub, Value length) {
    Archive *archive = executable_only(
        phar_object_to_change(self, CLASS(UnexpectedValueException), "Cannot change stub, phar is read-only"), "stub");
    if (!archive) return;
    SCOPED String *code = NULL;
    if (stub.tag == TAG_RESOURCE) {
        raise_deprecated("Calling %s::setStub(resource $stub, int $length) is deprecated", self->class->name->bytes);
        Stream *stream = has_thrown() ? NULL : stream_argument(stub, 1);
        if (stream)
            code = stream_read_all(stream, length.tag && length.integer > 0 ? (size_t)length.integer : UNLIMITED);
    } else if (length.tag) {
        throw_error(CLASS(ArgumentCountError), "Phar::setStub() expects exactly 1 argument, 2 given");
    } else {
        code = phar_string_argument(0);
    }
    if (code && phar_check(archive_set_stub(archive, code), CLASS(PharException))) phar_commit(archive);
}

// NULL on failure.
static String *default_stub(const String *index, const String *web_index) {
    enum { LONGEST_INDEX = 400 };
    const String *long_one = index && index->length > LONGEST_INDEX           ? index
                             : web_index && web_index->length > LONGEST_INDEX ? web_index
                                                                              : NULL;
    if (!long_one) return phar_default_stub(index, web_index);
    phar_fail(
        "Illegal %sfilename passed in for stub creation, was %zu characters long, and only 400 or less is allowed",
        long_one == index ? "" : "web ", long_one->length);
    return NULL;
}

String *php_Phar__createDefaultStub(UNUSED Class *called, String *index, String *web_index) {
    String *stub = default_stub(index, web_index);
    phar_check(stub, CLASS(PharException));
    return stub;
}

void php_Phar__setDefaultStub(Object *self, String *index, String *web_index) {
    Archive *archive = executable_only(phar_object_archive(self), "stub");
    if (!archive) return;
    if ((index || web_index) && archive->form != FORM_PHAR)
        throw_argument_error(CLASS(ValueError), index ? 1 : 2,
                             "must be null for a tar- or zip-based phar stub, string given");
    else if (archive_is_locked(archive))
        throw_error(CLASS(UnexpectedValueException), "Cannot change stub: phar.readonly=1");
    if (has_thrown()) return;
    SCOPED String *stub = default_stub(index, web_index);
    if (phar_check(stub, CLASS(UnexpectedValueException)) &&
        phar_check(archive->form == FORM_PHAR ? archive_set_stub(archive, stub) : archive_set_default_stub(archive),
                   CLASS(PharException)))
        phar_commit(archive);
}

bool php_PharData__setDefaultStub(Object *self, String *index, String *web_index) {
    php_Phar__setDefaultStub(self, index, web_index);
    return true;
}

// Metadata.

bool metadata_set(Metadata *metadata, Value value) {
    SCOPED String *serialized = php_serialize(value);
    if (!has_thrown()) metadata_assign(metadata, (Metadata){serialized, value});
    return !has_thrown();
}

Value metadata_get(const Metadata *metadata, Array *options) {
    if (!metadata->serialized) return VALUE_NULL;
    if (metadata->given.tag && !array_count(options)) return value_retain(metadata->given);
    SCOPED String *serialized = string_retain(metadata->serialized);
    return php_unserialize(serialized, options);
}

bool php_Phar__hasMetadata(Object *self) {
    return phar_object_archive(self) && phar_object_archive(self)->metadata.serialized;
}

Value php_Phar__getMetadata(Object *self, Array *options) {
    const Archive *archive = phar_object_archive(self);
    return archive ? metadata_get(&archive->metadata, options) : VALUE_NULL;
}

void php_Phar__setMetadata(Object *self, Value metadata) {
    Archive *archive = phar_object_to_change(self, CLASS(BadMethodCallException), READ_ONLY_REFUSAL);
    if (!archive || !metadata_set(&archive->metadata, metadata)) return;
    archive->is_modified = true;
    phar_commit(archive);
}

void php_Phar__delMetadata(Object *self) {
    Archive *archive = phar_object_to_change(self, CLASS(BadMethodCallException), READ_ONLY_REFUSAL);
    if (!archive || !archive->metadata.serialized) return;
    metadata_assign(&archive->metadata, (Metadata){0});
    archive->is_modified = true;
    phar_commit(archive);
}

String *phar_string_argument(uint32_t position) {
    static const Type string_type = {.mask = TYPE_STRING};
    Frame *frame = request.frame;
    return builtin_coerce(frame, position, &string_type) ? string_retain(frame->arguments[position].string) : NULL;
}
