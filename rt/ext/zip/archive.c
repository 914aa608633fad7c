// rt/ext/zip/archive.c: opening and closing a ZipArchive, its properties, and what concerns the archive as a whole.
#include "rt/ext/zip/archive.h"

#include "rt/core/library/offer.h"
#include "rt/ext/standard/stream/plain.h"

const Offer offers_zip[] = {{"wrapper", "zip", &zip_wrapper}, {0}};

Value compute_ZipArchive__LIBZIP_VERSION(void) { return value_string(LITERAL(LIBZIP_VERSION)); }

zip_t *zip_to_look_at(Object *object) {
    return zip_object_of(object)->zip ? zip_object_of(object)->zip : zip_of(object);
}

zip_t *zip_of(Object *object) {
    const ZipObject *archive = zip_object_of(object);
    if (archive->zip && !archive->is_closing) return archive->zip;
    throw_error(archive->zip ? CLASS(Error) : CLASS(ValueError),
                archive->zip ? "Already being closed" : "Invalid or uninitialized Zip object");
    return NULL;
}

bool zip_argument_is_filled(const String *text, uint32_t position) {
    if (!text->length) throw_argument_error(CLASS(ValueError), position, "must not be empty");
    return text->length;
}

int64_t zip_index_of(Object *object, const String *name, int64_t flags) {
    return zip_of(object) ? zip_name_locate(zip_of(object), name->bytes, (zip_flags_t)flags) : -1;
}

// Closing.

// Gives why it failed, or NULL.
static String *close_archive(ZipObject *archive) {
    zip_t *zip = archive->zip;
    archive->is_closing = true;
    request.fiber_blocks++;
    bool is_written = zip_close(zip) == 0;
    request.fiber_blocks--;
    archive->status = is_written ? ZIP_ER_OK : zip_error_code_zip(zip_get_error(zip));
    archive->system_status = is_written ? 0 : zip_error_code_system(zip_get_error(zip));
    String *problem = is_written ? NULL : string_from_c(zip_strerror(zip));
    if (!is_written) zip_discard(zip);
    archive->zip = NULL;
    archive->is_closing = false;
    string_release(archive->path);
    archive->path = NULL;
    stat_cache_clear();
    request_note_outside();
    return problem;
}

static void drop_callbacks(ZipObject *archive) {
    callable_release(&archive->progress);
    callable_release(&archive->cancel);
}

bool php_ZipArchive__close(Object *self) {
    if (!zip_of(self)) return false;
    String *problem = close_archive(zip_object_of(self));
    drop_callbacks(zip_object_of(self));
    if (problem) builtin_warning("%s", problem->bytes);
    string_release(problem);
    return !problem;
}

static void create(Object *object) { zip_object_of(object)->last_index = -1; }

// A fatal error in a callback leaves it closing, and the old file as it was.
static void destroy(Object *object) {
    ZipObject *archive = zip_object_of(object);
    if (archive->is_closing) zip_discard(archive->zip);
    if (archive->is_closing) archive->zip = NULL;
    // If it is still live, the collector or the end of the request has got here, and may have cleared the callbacks.
    if (object_with_id(object->id)) drop_callbacks(archive);
    String *problem = archive->zip ? close_archive(archive) : NULL;
    if (problem) builtin_warning("Cannot destroy the zip context: %s", problem->bytes);
    string_release(problem);
    string_release(archive->path);
    drop_callbacks(archive);
}

static void visit(Object *object, Visitor *visitor) {
    visit_value(visitor, zip_object_of(object)->progress.holder);
    visit_value(visitor, zip_object_of(object)->cancel.holder);
}

Value php_ZipArchive__open(Object *self, String *path, int64_t flags) {
    ZipObject *archive = zip_object_of(self);
    if (!zip_argument_is_filled(path, 1) || !basedir_allows(path->bytes) || (archive->zip && !zip_of(self)))
        return VALUE_FALSE;
    String *problem = archive->zip ? close_archive(archive) : NULL;
    drop_callbacks(archive);
    string_release(problem);
    if (problem) builtin_warning("Empty string as source");
    FileStatus file;
    if (!(flags & (ZIP_TRUNCATE | ZIP_RDONLY)) && disk_stat(path->bytes, &file) == 0 && !file.size) {
        builtin_deprecated("Using empty file as ZipArchive is deprecated");
        flags |= ZIP_TRUNCATE;
    }
    String *whole = problem || archive->zip ? NULL : disk_realpath(path->bytes);  // a handler may have opened another
    if (problem || archive->zip || (!whole && !(whole = disk_absolute_path(path->bytes)))) return VALUE_FALSE;
    int status;
    archive->zip = zip_open_path(whole->bytes, (int)flags, &status);
    archive->path = archive->zip ? string_retain(whole) : NULL;
    string_release(whole);
    return archive->zip ? VALUE_TRUE : value_int(status);
}

// Properties.

static const char *const property_names[] = {"lastId", "status", "statusSys", "numFiles", "filename", "comment"};

// Negative if it is none of these.
static int slot_named(const String *name) {
    for (int i = 0; i < (int)LENGTH_OF(property_names); i++)
        if (string_is(name, property_names[i])) return i;
    return -1;
}

int64_t php_ZipArchive__count(Object *self) {
    return zip_object_of(self)->zip ? zip_get_num_entries(zip_object_of(self)->zip, 0) : 0;
}

static Value property_at(Object *object, int slot) {
    const ZipObject *archive = zip_object_of(object);
    const zip_error_t *error = archive->zip ? zip_get_error(archive->zip) : NULL;
    int length = 0;
    const char *comment;
    switch (slot) {
    case SLOT_ZipArchive__lastId: return value_int(archive->last_index);
    case SLOT_ZipArchive__status: return value_int(error ? zip_error_code_zip(error) : archive->status);
    case SLOT_ZipArchive__statusSys: return value_int(error ? zip_error_code_system(error) : archive->system_status);
    case SLOT_ZipArchive__numFiles: return value_int(php_ZipArchive__count(object));
    case SLOT_ZipArchive__filename: return value_string(archive->path ? string_retain(archive->path) : string_empty());
    default:
        comment = archive->zip ? zip_get_archive_comment(archive->zip, &length, 0) : NULL;
        return value_from_bytes(comment ? comment : "", (size_t)length);
    }
}

static Value read_property(Object *object, String *name, Class *scope, Fetch fetch) {
    int slot = slot_named(name);
    return slot < 0 ? ordinary_read_property(object, name, scope, fetch) : property_at(object, slot);
}

static void write_property(Object *object, String *name, Class *scope, Value value) {
    if (slot_named(name) < 0)
        ordinary_write_property(object, name, scope, value);
    else
        throw_error(CLASS(Error), "Cannot write read-only property %s::$%s", object->class->name->bytes, name->bytes);
}

static Value *property_place(Object *object, String *name, Class *scope, Fetch fetch) {
    return slot_named(name) < 0 ? ordinary_property_place(object, name, scope, fetch) : NULL;
}

static bool has_property(Object *object, String *name, Class *scope, Presence presence) {
    if (slot_named(name) < 0) return ordinary_has_property(object, name, scope, presence);
    Value value = property_at(object, slot_named(name));
    bool is_present = value_has_presence(value, presence);
    value_release(value);
    return is_present;
}

static Array *properties(Object *object, Purpose purpose) {
    Array *all = array_new_hashed(0), *others = ordinary_properties(object, purpose);
    for (int i = 0; i < (int)LENGTH_OF(property_names); i++)
        array_set_c(all, property_names[i], property_at(object, i));
    ARRAY_FOR_EACH(entry, others) array_set(all, entry.key, value_retain(*entry.slot));
    array_release(others);
    return all;
}

const ObjectHandlers handlers_ZipArchive = {NATIVE_SIZE(ZipObject),
                                            .create = create,
                                            .destroy = destroy,
                                            .visit = visit,
                                            .read_property = read_property,
                                            .write_property = write_property,
                                            .property_place = property_place,
                                            .has_property = has_property,
                                            .properties = properties,
                                            .holds_outside_memory = true};

// The whole.

String *php_ZipArchive__getStatusString(Object *self) {
    const ZipObject *archive = zip_object_of(self);
    if (archive->zip) return string_from_c(zip_strerror(archive->zip));
    zip_error_t error;
    zip_error_init(&error);
    zip_error_set(&error, archive->status, archive->system_status);
    String *text = string_from_c(zip_error_strerror(&error));
    zip_error_fini(&error);
    return text;
}

void php_ZipArchive__clearError(Object *self) {
    ZipObject *archive = zip_object_of(self);
    if (archive->zip) zip_error_clear(archive->zip);
    archive->status = archive->system_status = 0;
}

bool php_ZipArchive__setPassword(Object *self, String *password) {
    return zip_of(self) && password->length && zip_set_default_password(zip_of(self), password->bytes) == 0;
}

bool php_ZipArchive__setArchiveComment(Object *self, String *comment) {
    return zip_of(self) && zip_comment_fits(comment, 1) &&
           zip_set_archive_comment(zip_of(self), comment->bytes, (zip_uint16_t)comment->length) == 0;
}

bool zip_comment_fits(const String *comment, uint32_t position) {
    if (comment->length > UINT16_MAX)
        throw_argument_error(CLASS(ValueError), position, "must be less than 65535 bytes");
    return !has_thrown();
}

Value php_ZipArchive__getArchiveComment(Object *self, int64_t flags) {
    int length = 0;
    const char *comment = zip_of(self) ? zip_get_archive_comment(zip_of(self), &length, (zip_flags_t)flags) : NULL;
    return comment ? value_from_bytes(comment, (size_t)length) : VALUE_FALSE;
}

bool php_ZipArchive__setArchiveFlag(Object *self, int64_t flag, int64_t value) {
    return zip_of(self) && zip_set_archive_flag(zip_of(self), (zip_flags_t)flag, (int)value) == 0;
}

int64_t php_ZipArchive__getArchiveFlag(Object *self, int64_t flag, int64_t flags) {
    return zip_of(self) ? zip_get_archive_flag(zip_of(self), (zip_flags_t)flag, (zip_flags_t)flags) : 0;
}

bool php_ZipArchive__unchangeArchive(Object *self) { return zip_of(self) && zip_unchange_archive(zip_of(self)) == 0; }
bool php_ZipArchive__unchangeAll(Object *self) { return zip_of(self) && zip_unchange_all(zip_of(self)) == 0; }

bool php_ZipArchive__isCompressionMethodSupported(UNUSED Class *called, int64_t method, bool compresses) {
    return zip_compression_method_supported((zip_int32_t)method, compresses);
}

bool php_ZipArchive__isEncryptionMethodSupported(UNUSED Class *called, int64_t method, bool encrypts) {
    return zip_encryption_method_supported((zip_uint16_t)method, encrypts);
}

// Callbacks.

static void report_progress(UNUSED zip_t *zip, double part, void *callback) {
    if (((Callable *)callback)->function) value_release(callable_call(callback, ARGUMENTS(value_float(part))));
}

static int ask_to_cancel(UNUSED zip_t *zip, void *callback) {
    if (!((Callable *)callback)->function) return false;
    Value answer = callable_call(callback, NO_ARGUMENTS);
    if (answer.tag != TAG_INT && !has_thrown())
        throw_error(CLASS(TypeError),
                    "Return value of callback provided to ZipArchive::registerCancelCallback() must be of "
                    "type int, %s returned",
                    value_name(answer));
    value_release(answer);
    return answer.tag != TAG_INT || answer.integer;
}

static bool keep_callback(Callable *place, const Callable *callback) {
    Callable old = *place;
    *place = callable_copy(callback);
    callable_release(&old);
    return true;
}

bool php_ZipArchive__registerProgressCallback(Object *self, double rate, const Callable *callback) {
    Callable *place = &zip_object_of(self)->progress;
    return zip_of(self) &&
           zip_register_progress_callback_with_state(zip_of(self), rate, report_progress, NULL, place) == 0 &&
           keep_callback(place, callback);
}

bool php_ZipArchive__registerCancelCallback(Object *self, const Callable *callback) {
    Callable *place = &zip_object_of(self)->cancel;
    return zip_of(self) && zip_register_cancel_callback_with_state(zip_of(self), ask_to_cancel, NULL, place) == 0 &&
           keep_callback(place, callback);
}
