// rt/ext/session/upload_progress.c: session.upload_progress.
//
// A server hands over a body only when it is whole, so the one state that anyone can see is the last. Unless
// session.upload_progress.cleanup is off, that is no entry at all.
#include "rt/ext/session/session.h"
#include "rt/ext/web/gateway.h"

typedef struct Progress {
    String *id, *key;  // each is NULL until a field has given it
    Array *files;
} Progress;

static Progress *the_progress(void) {
    static StateKey key = {.size = sizeof(Progress)};
    return request_state(&key);
}

static void take_id(Progress *progress, Value id) {
    if (id.tag != TAG_STRING) return;
    string_release(progress->id);
    progress->id = string_retain(id.string);
}

static void note_field(String *name, String *value) {
    if (!ini_bool(INI_SESSION_UPLOAD_PROGRESS_ENABLED) || ini_bool(INI_SESSION_UPLOAD_PROGRESS_CLEANUP)) return;
    Progress *progress = the_progress();
    String *session_name = ini_string(INI_SESSION_NAME);
    bool takes_any_id = !ini_bool(INI_SESSION_USE_ONLY_COOKIES);
    if (!value->length || (progress->id && progress->key)) return;
    if (takes_any_id && string_equals(name, session_name)) take_id(progress, value_string(value));
    if (!string_is(name, ini_text(INI_SESSION_UPLOAD_PROGRESS_NAME))) return;
    string_release(progress->key);
    progress->key = string_format("%s%s", ini_text(INI_SESSION_UPLOAD_PROGRESS_PREFIX), value->bytes);
    if (takes_any_id) take_id(progress, session_input(LITERAL("_GET"), session_name));
    if (ini_bool(INI_SESSION_USE_COOKIES)) take_id(progress, session_input(LITERAL("_COOKIE"), session_name));
}

static void note_file(const Upload *upload) {
    Progress *progress = the_progress();
    if (!progress->id || !progress->key) return;
    Array *file = array_new_hashed(0);
    array_set_c(file, "field_name", value_string(string_retain(upload->field)));
    array_set_c(file, "name", value_string(string_retain(upload->name)));
    array_set_c(file, "tmp_name", value_retain(value_string_or_null(upload->error ? NULL : upload->path)));
    array_set_c(file, "error", value_int(upload->error));
    array_set_c(file, "done", VALUE_TRUE);
    array_set_c(file, "start_time", value_int((int64_t)request.start_time));
    array_set_c(file, "bytes_processed", value_int(upload->error ? 0 : (int64_t)upload->size));
    if (!progress->files) progress->files = array_new(0);
    array_append(progress->files, value_array(file));
}

static Array *describe(Array *files, size_t size) {
    Array *whole = array_new_hashed(0);
    array_set_c(whole, "start_time", value_int((int64_t)request.start_time));
    array_set_c(whole, "content_length", value_int((int64_t)size));
    array_set_c(whole, "bytes_processed", value_int((int64_t)size));
    array_set_c(whole, "done", VALUE_TRUE);
    array_set_c(whole, "files", value_array(array_retain(files)));
    return whole;
}

static void note_end(size_t size) {
    Progress progress = *the_progress();
    *the_progress() = (Progress){0};
    if (progress.files && php_session_status() == CONSTANT_PHP_SESSION_NONE) {
        session_set_id(string_retain(progress.id));
        if (session_load() && session_variables())
            array_set(array_separate(session_variables()), key_string(progress.key),
                      value_array(describe(progress.files, size)));
        session_finish(true);
        session_forget();
    }
    string_release(progress.id);
    string_release(progress.key);
    array_release(progress.files);
}

const UploadListener session_upload_listener = {note_field, note_file, note_end};
