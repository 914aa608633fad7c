// rt/ext/curl/form.c: multipart bodies, and the files in them.
#include "rt/ext/curl/handle.h"
#include "rt/ext/standard/stream/plain.h"
#include "rt/ext/standard/stream/wrapper.h"

// A file in a form. It is opened at once for its size, and again if need be when it is sent.
typedef struct Upload {
    String *path;
    Value stream;
    // The call under way.
    char *bytes;
    int64_t amount;
    int whence;
} Upload;

static Stream *open_upload(Upload *upload) {
    if (!stream_of(upload->stream) && !string_has_nul(upload->path) && !has_thrown())
        value_replace(&upload->stream, stream_to_value(stream_open(upload->path, "rb", 0, NULL)));
    return stream_of(upload->stream);
}

static void read_upload(void *data) {
    Upload *upload = data;
    Stream *stream = open_upload(upload);
    upload->amount = stream ? stream_read(stream, upload->bytes, (size_t)upload->amount) : -1;
}

static size_t on_read(char *bytes, size_t size, size_t count, void *data) {
    Upload *upload = data;
    upload->bytes = bytes;
    upload->amount = (int64_t)(size * count);
    return errand_call_back(read_upload, upload) && upload->amount >= 0 ? (size_t)upload->amount : CURL_READFUNC_ABORT;
}

// One that cannot go back to its start is opened afresh.
static void seek_upload(void *data) {
    Upload *upload = data;
    Stream *stream = stream_of(upload->stream);
    bool rewinds = !upload->amount && upload->whence == SEEK_SET;
    if (rewinds && stream && stream->is_unseekable && stream->position) value_replace(&upload->stream, VALUE_FALSE);
    stream = stream_of(upload->stream);
    bool is_there = rewinds && (!stream || !stream->position);
    upload->amount = is_there || (stream && stream_seek(stream, upload->amount, upload->whence))
                         ? CURL_SEEKFUNC_OK
                         : CURL_SEEKFUNC_CANTSEEK;
}

static int on_seek(void *data, curl_off_t offset, int whence) {
    Upload *upload = data;
    upload->amount = offset;
    upload->whence = whence;
    return errand_call_back(seek_upload, upload) ? (int)upload->amount : CURL_SEEKFUNC_FAIL;
}

static void release_upload(void *data) {
    Upload *upload = data;
    string_release(upload->path);
    value_release(upload->stream);
    heap_free(upload);
}

// NULL unless it is a string.
static String *text_property(Object *file, String *name) {
    Value value = object_read(file, name, file->class, FETCH_READ);
    if (value.tag == TAG_STRING) return value.string;
    value_release(value);
    return NULL;
}

static const char *text_or(const String *text, const char *otherwise) {
    return text && text->length ? text->bytes : otherwise;
}

static bool label(Handle *handle, curl_mimepart *part, const char *name, const String *type) {
    return handle_note(handle, curl_mime_filename(part, name)) &&
           handle_note(handle, curl_mime_type(part, text_or(type, "application/octet-stream")));
}

static bool fill_from_file(Handle *handle, curl_mimepart *part, const String *field, Object *file) {
    HELD(String) path = text_property(file, LITERAL("name"));
    if (!path) return !has_thrown() && REFUSE("Invalid filename for key %s", field->bytes);
    if (!basedir_allows(path->bytes)) return false;
    HELD(String) type = text_property(file, LITERAL("mime"));
    HELD(String) name = text_property(file, LITERAL("postname"));
    Upload *upload = heap_allocate(sizeof *upload);
    *upload = (Upload){string_retain(path), .stream = VALUE_FALSE};
    handle_attach(handle, CURLOPT_POSTFIELDS, upload, release_upload);
    Stream *stream = open_upload(upload);
    FileStatus status;
    bool has_size = stream && !stream->read_filters && stream_stat(stream, &status) && mode_is_regular(status.mode) &&
                    status.size > 0;
    return handle_note(handle, curl_mime_data_cb(part, has_size ? status.size : -1, on_read, on_seek, NULL, upload)) &&
           label(handle, part, text_or(name, path->bytes), type);
}

static bool fill_from_string_file(Handle *handle, curl_mimepart *part, Object *file) {
    HELD(String) name = text_property(file, LITERAL("postname"));
    HELD(String) type = name ? text_property(file, LITERAL("mime")) : NULL;
    HELD(String) data = type ? text_property(file, LITERAL("data")) : NULL;
    return data && handle_note(handle, curl_mime_data(part, data->bytes, data->length)) &&
           label(handle, part, name->bytes, type);
}

static bool add_part(Handle *handle, curl_mime *form, const String *field, Value value) {
    curl_mimepart *part = curl_mime_addpart(form);
    if (!handle_note(handle, curl_mime_name(part, field->bytes))) return false;
    if (value_is_instance(value, CLASS(CURLFile))) return fill_from_file(handle, part, field, value.object);
    if (value_is_instance(value, CLASS(CURLStringFile))) return fill_from_string_file(handle, part, value.object);
    HELD(String) text = value_to_string(value);
    return handle_note(handle, curl_mime_data(part, text->bytes, text->length));
}

// A list gives a part for each element, all of one name.
static bool add_field(Handle *handle, curl_mime *form, Key key, Value value) {
    HELD(String) field = key.string ? string_retain(key.string) : string_from_int(key.index);
    bool is_added = value.tag == TAG_ARRAY || add_part(handle, form, field, value);
    ARRAY_FOR_EACH(entry, value.tag == TAG_ARRAY ? value.array : &empty_array)
        is_added = is_added && add_part(handle, form, field, entry.value);
    return is_added && !has_thrown();
}

static void release_form(void *form) { curl_mime_free(form); }

bool handle_set_form(Handle *handle, const Array *fields) {
    curl_mime *form = curl_mime_init(handle->easy);
    handle_attach(handle, CURLOPT_POSTFIELDS, form, release_form);
    bool is_whole = true;
    handle->calls++;  // so that the PHP code which may run meanwhile frees nothing
    ARRAY_FOR_EACH(entry, fields) {
        Value kept = value_retain(entry.value);
        is_whole = is_whole && add_field(handle, form, entry.key, kept);
        value_release(kept);
    }
    handle->calls--;
    return is_whole && handle_note(handle, curl_easy_setopt(handle->easy, CURLOPT_MIMEPOST, form));
}

// CURLFile and CURLStringFile.

static void set_property(Object *file, String *name, String *text) {
    if (text) object_write(file, name, file->class, value_string(string_retain(text)));
}

void php_CURLFile____construct(Object *self, String *path, String *type, String *name) {
    set_property(self, LITERAL("name"), path);
    set_property(self, LITERAL("mime"), type);
    set_property(self, LITERAL("postname"), name);
}

Object *php_curl_file_create(String *path, String *type, String *name) {
    Object *file = object_new(CLASS(CURLFile));
    php_CURLFile____construct(file, path, type, name);
    return file;
}

String *php_CURLFile__getFilename(Object *self) { return text_property(self, LITERAL("name")); }
String *php_CURLFile__getMimeType(Object *self) { return text_property(self, LITERAL("mime")); }
String *php_CURLFile__getPostFilename(Object *self) { return text_property(self, LITERAL("postname")); }
void php_CURLFile__setMimeType(Object *self, String *type) { set_property(self, LITERAL("mime"), type); }
void php_CURLFile__setPostFilename(Object *self, String *name) { set_property(self, LITERAL("postname"), name); }

void php_CURLStringFile____construct(Object *self, String *data, String *name, String *type) {
    set_property(self, LITERAL("data"), data);
    set_property(self, LITERAL("postname"), name);
    set_property(self, LITERAL("mime"), type);
}
