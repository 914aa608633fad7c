// rt/ext/web/multipart.c: multipart/form-data, as PHP reads it. The body is whole, and does not end in NUL.
#include <inttypes.h>
#include <stdlib.h>

#include "rt/core/library/offer.h"
#include "rt/ext/standard/input.h"
#include "rt/ext/standard/stream/plain.h"
#include "rt/ext/standard/text.h"
#include "rt/ext/standard/uploads.h"
#include "rt/ext/web/web.h"
#include "rt/platform/descriptor.h"
#include "standard_stubs.h"

typedef struct Reader {
    Form *form;
    const char *next, *end;
    String *delimiter;  // a newline, two dashes and the boundary
    int64_t form_file_size, files_left, field_count, nameless_count;
    bool skips_files;
    const UploadListener *listener;  // may be NULL
} Reader;

typedef struct Part {
    String *disposition, *type, *name, *filename;  // each may be NULL
    const char *contents;
    size_t size;
    bool is_whole;
} Part;

// Lines and headers.

// Without its ending. False if there is no whole line.
static bool read_line(Reader *reader, const char **line, size_t *length) {
    const char *newline = memchr(reader->next, '\n', (size_t)(reader->end - reader->next));
    if (!newline) return false;
    *line = reader->next;
    *length = (size_t)(newline - *line) - (newline > *line && newline[-1] == '\r');
    reader->next = newline + 1;
    return true;
}

static bool skip_boundary(Reader *reader) {
    const char *line;
    for (size_t length; read_line(reader, &line, &length);)
        if (length == reader->delimiter->length - 1 && memcmp(line, reader->delimiter->bytes + 1, length) == 0)
            return true;
    return false;
}

static String **header_named(Part *part, const char *name, size_t length) {
    static const char disposition[] = "Content-Disposition", type[] = "Content-Type";
    String **header = !bytes_compare_caseless(name, length, disposition, strlen(disposition)) ? &part->disposition
                      : !bytes_compare_caseless(name, length, type, strlen(type))             ? &part->type
                                                                                              : NULL;
    return header && !*header ? header : NULL;
}

// A line that starts with a space, or has no colon, goes on from the one before.
static void read_headers(Reader *reader, Part *part) {
    String **header = NULL;
    const char *line;
    for (size_t length; read_line(reader, &line, &length) && length;) {
        const char *colon = byte_is_space(*line) ? NULL : memchr(line, ':', length), *end = line + length;
        if (colon && (header = header_named(part, line, (size_t)(colon - line)))) *header = string_empty();
        if (colon)
            for (line = colon + 1; line < end && byte_is_space(*line);) line++;
        if (header) *header = string_append(*header, line, (size_t)(end - line));
    }
}

// The semicolon that ends a parameter, or the end of the text.
static const char *parameter_end(const char *at) {
    for (char quote = '\0'; *at && (quote || *at != ';'); at++) {
        if (quote && *at == '\\' && at[1] == quote)
            at++;
        else if (*at == quote || (!quote && byte_is_one_of(*at, "\"'")))
            quote = quote ? '\0' : *at;
    }
    return at;
}

static String *read_word(const char *at, const char *end) {
    while (at < end && byte_is_space(*at)) at++;
    char quote = at < end && byte_is_one_of(*at, "\"'") ? *at++ : '\0';
    Buffer word = {0};
    for (; at < end && (quote ? *at != quote : !byte_is_space(*at)); at++) {
        if (*at == '\\' && at + 1 < end && (at[1] == '\\' || at[1] == quote)) at++;
        buffer_add_byte(&word, *at);
    }
    return buffer_finish(&word);
}

static void read_disposition(Part *part) {
    for (const char *at = part->disposition->bytes, *end; *(at += strspn(at, "; \t")); at = end) {
        end = parameter_end(at);
        String **word = strncasecmp(at, "name=", strlen("name=")) == 0           ? &part->name
                        : strncasecmp(at, "filename=", strlen("filename=")) == 0 ? &part->filename
                                                                                 : NULL;
        if (!word) continue;
        string_release(*word);
        *word = read_word(strchr(at, '=') + 1, end);
    }
}

static void read_contents(Reader *reader, Part *part) {
    const char *start = reader->next;
    const char *end = memmem(start, (size_t)(reader->end - start), reader->delimiter->bytes, reader->delimiter->length);
    part->is_whole = end != NULL;
    reader->next = end ? end + 1 : reader->end;
    part->contents = start;
    part->size = end ? (size_t)(end - start) - (end > start && end[-1] == '\r') : (size_t)(reader->end - start);
}

// Fields.

static void add_field(Reader *reader, const Part *part) {
    Form *form = reader->form;
    String *value = string_new(part->contents, part->size);
    if (reader->listener) reader->listener->note_field(part->name, value);
    if (string_is_caseless(part->name, "MAX_FILE_SIZE")) reader->form_file_size = strtoll(value->bytes, NULL, 10);
    if (reader->field_count++ == form->limits.variable_count) {
        String *message = input_describe_excess(form->limits.variable_count);
        form_complain(form, "%s", message->bytes);
        string_release(message);
    } else if (reader->field_count <= form->limits.variable_count) {
        array_append(form->pairs, value_string(string_retain(part->name)));
        array_append(form->pairs, value_string(string_retain(value)));
    }
    string_release(value);
}

// Files.

static bool has_sound_brackets(const char *name) {
    int depth = 0;
    for (const char *at = name; *at && depth >= 0; at++) {
        depth += (*at == '[') - (*at == ']');
        if (*at == ']' && at[1] && at[1] != '[') return false;
    }
    return depth == 0;
}

// Gives one of the UPLOAD_ERR_ constants.
static int store(Reader *reader, const Part *part, String **path) {
    int64_t most = reader->form->limits.file_size;
    if (!part->filename->length) return CONSTANT_UPLOAD_ERR_NO_FILE;
    reader->files_left--;
    if (most > 0 && part->size > (uint64_t)most) return CONSTANT_UPLOAD_ERR_INI_SIZE;
    if (reader->form_file_size && (int64_t)part->size > reader->form_file_size) return CONSTANT_UPLOAD_ERR_FORM_SIZE;
    if (!part->is_whole) return CONSTANT_UPLOAD_ERR_PARTIAL;
    int descriptor = temporary_file_create(ini_text(INI_UPLOAD_TMP_DIR), "php", path);
    if (descriptor < 0) {
        String *folder = temporary_directory();
        descriptor = temporary_file_create(folder->bytes, "php", path);
        string_release(folder);
    }
    if (descriptor < 0) {
        raise_warning("File upload error - unable to create a temporary file");
        return CONSTANT_UPLOAD_ERR_NO_TMP_DIR;
    }
    bool is_written = platform_write_all(descriptor, part->contents, part->size);
    if (platform_close(descriptor) && is_written) {
        uploads_add(*path);
        return CONSTANT_UPLOAD_ERR_OK;
    }
    disk_unlink((*path)->bytes);
    return CONSTANT_UPLOAD_ERR_CANT_WRITE;
}

// The size of the file "photos[]" is "photos[size][]".
static void describe_file(const Reader *reader, const Part *part, const char *fact, OWNED Value value) {
    const char *name = part->name->bytes, *subscripts = strchrnul(name, '[');
    String *variable = string_format("%.*s[%s]%s", (int)(subscripts - name), name, fact, subscripts);
    input_set(reader->form->files, variable->bytes, value, false);
    string_release(variable);
    value_release(value);
}

static void add_file(Reader *reader, Part *part) {
    if (!part->name) part->name = string_from_int(reader->nameless_count++);
    if (reader->files_left <= 0 && !reader->skips_files)
        form_complain(reader->form, "Maximum number of allowable file uploads has been exceeded");
    reader->skips_files |= reader->files_left <= 0 || !has_sound_brackets(part->name->bytes);
    if (reader->skips_files) return;
    String *path = NULL;
    int error = store(reader, part, &path);
    const char *name = part->filename->bytes, *type = part->type && !error ? part->type->bytes : "";
    for (const char *at = name; *at; at++)
        if (byte_is_one_of(*at, "/\\")) name = at + 1;
    if (reader->listener) reader->listener->note_file(&(Upload){part->name, part->filename, path, error, part->size});
    describe_file(reader, part, "name", value_from_c(name));
    describe_file(reader, part, "full_path", value_from_c(part->filename->bytes));
    describe_file(reader, part, "type", value_from_bytes(type, strcspn(type, ";")));
    describe_file(reader, part, "tmp_name", value_from_c(error ? "" : path->bytes));
    describe_file(reader, part, "error", value_int(error));
    describe_file(reader, part, "size", value_int(error ? 0 : (int64_t)part->size));
    string_release(path);
}

// The whole.

// False if the rest is to be ignored.
static bool take_part(Reader *reader, Part *part, int64_t *count) {
    const FormLimits *limits = &reader->form->limits;
    int64_t most = limits->part_count;
    if (most < 0 && __builtin_add_overflow(limits->variable_count, limits->file_count, &most)) most = INT64_MAX;
    if (++*count > most) {
        form_complain(reader->form,
                      "Multipart body parts limit exceeded %" PRId64
                      ". To increase the limit change max_multipart_body_parts in php.ini.",
                      most);
        return false;
    }
    read_disposition(part);
    read_contents(reader, part);
    if (part->filename)
        add_file(reader, part);
    else if (part->name)
        add_field(reader, part);
    else
        form_complain(reader->form, "File Upload Mime headers garbled");
    return (part->filename || part->name) && !has_thrown();
}

// NULL after a complaint.
static String *find_delimiter(const Form *form, const char *content_type) {
    const char *word = strcasestr(content_type, "boundary"), *start = word ? strchr(word, '=') : NULL;
    if (!start) return form_complain(form, "Missing boundary in multipart/form-data POST data"), NULL;
    const char *end = *++start == '"' ? strchr(++start, '"') : start + strcspn(start, ",;");
    if (!end) return form_complain(form, "Invalid boundary in multipart/form-data POST data"), NULL;
    return string_format("\n--%.*s", (int)(end - start), start);
}

void multipart_read(Form *form, const char *content_type, const char *body, size_t size) {
    Reader reader = {form,
                     body,
                     body + size,
                     find_delimiter(form, content_type),
                     .files_left = form->limits.file_count,
                     .skips_files = !ini_bool(INI_FILE_UPLOADS)};
    const Offer *offer = form->throws ? NULL : offer_next("upload listener", NULL);
    reader.listener = offer ? offer->thing : NULL;
    int64_t count = 0;
    for (bool goes_on = reader.delimiter; goes_on && skip_boundary(&reader);) {
        Part part = {0};
        read_headers(&reader, &part);
        goes_on = !part.disposition || take_part(&reader, &part, &count);
        String *texts[] = {part.disposition, part.type, part.name, part.filename};
        for (size_t i = 0; i < LENGTH_OF(texts); i++) string_release(texts[i]);
    }
    if (reader.listener) reader.listener->note_end(size);
    string_release(reader.delimiter);
}
