// rt/ext/spl/file_object.c: SplFileObject and SplTempFileObject.
#include <inttypes.h>
#include <stdio.h>

#include "rt/ext/spl/file_info.h"
#include "rt/ext/standard/file_handle.h"
#include "rt/ext/standard/scan.h"
#include "rt/ext/standard/stream/context.h"
#include "rt/ext/standard/stream/plain.h"
#include "rt/ext/standard/stream/wrapper.h"
#include "rt/ext/standard/text.h"
#include "rt/platform/path.h"

#define HAS_FLAG(info, name) ((info)->flags & CONSTANT_SplFileObject__##name)

static Stream *open_stream(String *path, const String *mode, bool uses_include_path, Value context_argument) {
    if (take_truth(file_fact(path, FACT_IS_DIRECTORY)))
        throw_error(CLASS(LogicException), "Cannot use SplFileObject with directories");
    Resource *context = has_thrown() ? NULL : stream_context_argument(context_argument, 4);
    if (!context) return NULL;
    Stream *stream = stream_open(path, mode->bytes,
                                 OPEN_REPORTING_ERRORS | (uses_include_path ? OPEN_USING_INCLUDE_PATH : 0), context);
    if (!stream && !has_thrown()) throw_error(CLASS(RuntimeException), "Cannot open file '%s'", path->bytes);
    return stream;
}

static size_t length_without_slash(const String *path) {
    return path->length - (path->length > 1 && path_is_slash(string_end(path)[-1]));
}

void file_object_open(Object *object, String *path, String *mode, bool uses_include_path, Value context) {
    FileInfo *info = file_info_of(object);
    if (info->handle.tag) {
        throw_error(CLASS(Error), "Cannot call constructor twice");
        return;
    }
    Class *previous = warnings_throw_as(CLASS(RuntimeException));
    Stream *stream = open_stream(path, mode, uses_include_path, context);
    warnings_throw_as(previous);
    if (!stream) return;
    stream->protection++;
    const char *slash = path_last_slash(stream->uri->bytes, length_without_slash(stream->uri));
    info->role = FILE_OPENED;
    value_replace(&info->handle, stream_to_value(stream));
    string_store(&info->mode, string_retain(mode));
    string_store(&info->name, string_slice(path, 0, length_without_slash(path)));
    string_store(&info->folder, slash ? string_between(stream->uri->bytes, slash) : string_empty());
}

void php_SplFileObject____construct(Object *self, String *filename, String *mode, bool uses_include_path,
                                    Value context) {
    file_object_open(self, filename, mode, uses_include_path, context);
}

void php_SplTempFileObject____construct(Object *self, int64_t memory_limit) {
    String *url = memory_limit < 0           ? string_from_c("php://memory")
                  : builtin_argument_count() ? string_format("php://temp/maxmemory:%" PRId64, memory_limit)
                                             : string_from_c("php://temp");
    file_object_open(self, url, LITERAL("wb"), false, VALUE_NULL);
    if (!has_thrown()) string_store(&file_info_of(self)->folder, string_empty());
    string_release(url);
}

// The current line. Each function that reads gives false at the end of the file, which is an error unless `is_quiet`.

static bool has_current(const FileInfo *info) { return info->line != NULL; }

static void forget_current(FileInfo *info) {
    string_store(&info->line, NULL);
    value_replace(&info->record, VALUE_UNDEFINED);
}

static Stream *start_reading(Object *self, bool is_quiet) {
    Stream *stream = file_info_stream(self);
    forget_current(file_info_of(self));
    if (!stream || !stream_is_at_end(stream)) return stream;
    if (!is_quiet) throw_error(CLASS(RuntimeException), "Cannot read from file %s", file_info_of(self)->name->bytes);
    return NULL;
}

static size_t length_without_ending(const String *line) {
    size_t length = line->length;
    if (!length || line->bytes[--length] != '\n') return line->length;
    return length - (length && line->bytes[length - 1] == '\r');
}

static bool read_text(Object *self, bool is_quiet, bool is_csv, bool counts_line) {
    FileInfo *info = file_info_of(self);
    Stream *stream = start_reading(self, is_quiet);
    if (!stream) return false;
    String *line = stream_read_line(stream, info->longest_line ? (size_t)info->longest_line : UNLIMITED);
    if (line && !is_csv && HAS_FLAG(info, DROP_NEW_LINE)) line = string_resize(line, length_without_ending(line));
    string_store(&info->line, line ? line : string_empty());
    info->index += counts_line;
    return true;
}

static bool is_blank_record(const FileInfo *info) {
    return !(HAS_FLAG(info, READ_CSV) && HAS_FLAG(info, DROP_NEW_LINE) ? length_without_ending(info->line)
                                                                       : info->line->length);
}

static bool read_record(Object *self, CsvDialect dialect) {
    FileInfo *info = file_info_of(self);
    do {
        if (!read_text(self, true, true, info->line != NULL)) return false;
    } while (HAS_FLAG(info, SKIP_EMPTY) && is_blank_record(info));
    value_replace(&info->record,
                  value_array(csv_parse(info->line, dialect, handle_next_line, stream_of(info->handle))));
    return true;
}

static bool read_through_override(Object *self, Function *method) {
    FileInfo *info = file_info_of(self);
    if (!start_reading(self, true)) return false;
    Value result = function_call(method, self, NO_ARGUMENTS);
    if (result.tag != TAG_STRING && !has_thrown())
        throw_error(CLASS(TypeError), "%s::getCurrentLine(): Return value must be of type string, %s returned",
                    self->class->name->bytes, value_type_name(result));
    if (has_thrown()) {
        value_release(result);
        return false;
    }
    info->index += has_current(info);
    forget_current(info);
    info->line = result.string;
    return true;
}

static bool read_any(Object *self) {
    const FileInfo *info = file_info_of(self);
    if (HAS_FLAG(info, READ_CSV)) return read_record(self, info->dialect);
    Function *method = OVERRIDE_OF(self, "getcurrentline");
    return method ? read_through_override(self, method) : read_text(self, true, false, info->line != NULL);
}

static bool read_current(Object *self) {
    FileInfo *info = file_info_of(self);
    while (read_any(self)) {
        if (!HAS_FLAG(info, SKIP_EMPTY) || info->line->length) return true;
        forget_current(info);
    }
    return false;
}

void php_SplFileObject__rewind(Object *self) {
    FileInfo *info = file_info_of(self);
    Stream *stream = file_info_stream(self);
    if (!stream) return;
    if (!stream_seek(stream, 0, SEEK_SET)) {
        throw_error(CLASS(RuntimeException), "Cannot rewind file %s", info->name->bytes);
        return;
    }
    forget_current(info);
    info->index = 0;
    if (HAS_FLAG(info, READ_AHEAD)) read_current(self);
}

bool php_SplFileObject__eof(Object *self) { return file_info_stream(self) && stream_is_at_end(file_info_stream(self)); }

bool php_SplFileObject__valid(Object *self) {
    return HAS_FLAG(file_info_of(self), READ_AHEAD) ? has_current(file_info_of(self)) : !php_SplFileObject__eof(self);
}

Value php_SplFileObject__current(Object *self) {
    const FileInfo *info = file_info_of(self);
    if (file_info_stream(self) && !has_current(info)) read_current(self);
    bool gives_record = info->record.tag && HAS_FLAG(info, READ_CSV);
    return value_retain(gives_record ? info->record : value_string_or_false(info->line));
}

int64_t php_SplFileObject__key(Object *self) { return file_info_of(self)->index; }

void php_SplFileObject__next(Object *self) {
    FileInfo *info = file_info_of(self);
    forget_current(info);
    if (HAS_FLAG(info, READ_AHEAD)) read_current(self);
    info->index++;
}

static bool is_not_negative(int64_t number) {
    if (number < 0) throw_argument_error(CLASS(ValueError), 1, "must be greater than or equal to 0");
    return number >= 0;
}

void php_SplFileObject__seek(Object *self, int64_t line) {
    FileInfo *info = file_info_of(self);
    if (!file_info_stream(self) || !is_not_negative(line)) return;
    php_SplFileObject__rewind(self);
    for (int64_t i = 0; i < line; i++)
        if (has_thrown() || !read_current(self)) return;
    if (line && !HAS_FLAG(info, READ_AHEAD)) php_SplFileObject__next(self);
}

String *php_SplFileObject__fgets(Object *self) {
    return read_text(self, false, false, true) ? string_retain(file_info_of(self)->line) : NULL;
}

String *php_SplFileObject____toString(Object *self) {
    const FileInfo *info = file_info_of(self);
    if (!info->line) read_current(self);
    if (!info->line && !has_thrown()) read_text(self, false, false, false);
    return info->line ? string_retain(info->line) : NULL;
}

Value php_SplFileObject__fscanf(Object *self, String *format, Variadic variables) {
    if (!read_text(self, false, false, file_info_of(self)->line != NULL)) return VALUE_NULL;
    String *line = string_retain(file_info_of(self)->line);
    Value result = scan_text(line, format, variables);
    string_release(line);
    return result;
}

void php_SplFileObject__setFlags(Object *self, int64_t flags) { file_info_of(self)->flags = flags; }

int64_t php_SplFileObject__getFlags(Object *self) {
    return file_info_of(self)->flags & (CONSTANT_SplFileObject__DROP_NEW_LINE | CONSTANT_SplFileObject__READ_AHEAD |
                                        CONSTANT_SplFileObject__SKIP_EMPTY | CONSTANT_SplFileObject__READ_CSV);
}

void php_SplFileObject__setMaxLineLen(Object *self, int64_t length) {
    if (is_not_negative(length)) file_info_of(self)->longest_line = length;
}

int64_t php_SplFileObject__getMaxLineLen(Object *self) { return file_info_of(self)->longest_line; }
Value php_SplFileObject__hasChildren(UNUSED Object *self) { return VALUE_FALSE; }
Value php_SplFileObject__getChildren(UNUSED Object *self) { return VALUE_NULL; }

// Comma-separated values.

static String *escape_of(CsvDialect dialect) {
    return dialect.escape == CSV_NO_ESCAPE ? string_empty() : string_of_byte((unsigned char)dialect.escape);
}

// The object's dialect, changed by those of three arguments, the first at `position`, that were given.
static bool choose_dialect(Object *self, CsvDialect *dialect, String *separator, String *enclosure, String *escape,
                           uint32_t position) {
    const FileInfo *info = file_info_of(self);
    uint32_t given = builtin_argument_count() + 1 - position;
    if (!file_info_stream(self) || !csv_dialect_from_arguments(dialect, separator, enclosure, escape, position))
        return false;
    if (given < 1) dialect->separator = info->dialect.separator;
    if (given < 2) dialect->enclosure = info->dialect.enclosure;
    if (given < 3) dialect->escape = info->dialect.escape;
    if (given < 3 && !info->has_chosen_escape)
        builtin_deprecated("the $escape parameter must be provided, as its default value will change, either "
                           "explicitly or via SplFileObject::setCsvControl()");
    return !has_thrown();
}

Value php_SplFileObject__fgetcsv(Object *self, String *separator, String *enclosure, String *escape) {
    CsvDialect dialect;
    return choose_dialect(self, &dialect, separator, enclosure, escape, 1) && read_record(self, dialect)
               ? value_retain(file_info_of(self)->record)
               : VALUE_FALSE;
}

Value php_SplFileObject__fputcsv(Object *self, Array *fields, String *separator, String *enclosure, String *escape,
                                 String *eol) {
    CsvDialect dialect;
    if (!choose_dialect(self, &dialect, separator, enclosure, escape, 2)) return VALUE_NULL;
    String *line = csv_format(fields, dialect, eol);
    Value written = php_SplFileObject__fwrite(self, line, VALUE_NULL);
    string_release(line);
    return written;
}

void php_SplFileObject__setCsvControl(Object *self, String *separator, String *enclosure, String *escape) {
    CsvDialect dialect;
    bool has_escape = builtin_argument_count() > 2;
    if (!csv_dialect_from_arguments(&dialect, separator, enclosure, has_escape ? escape : NULL, 1)) return;
    file_info_of(self)->dialect = dialect;
    file_info_of(self)->has_chosen_escape |= has_escape;
}

Array *php_SplFileObject__getCsvControl(Object *self) {
    CsvDialect dialect = file_info_of(self)->dialect;
    return spl_list_taking(ARGUMENTS(value_from_bytes(&dialect.separator, 1), value_from_bytes(&dialect.enclosure, 1),
                                     value_string(escape_of(dialect))));
}

// The stream itself.

Value php_SplFileObject__fread(Object *self, int64_t length) {
    return file_info_stream(self) ? handle_read(file_info_stream(self), length, 1) : VALUE_NULL;
}
Value php_SplFileObject__fwrite(Object *self, String *data, Value length) {
    return file_info_stream(self) ? handle_write(file_info_stream(self), data, length) : VALUE_NULL;
}
bool php_SplFileObject__fflush(Object *self) { return file_info_stream(self) && stream_flush(file_info_stream(self)); }
int64_t php_SplFileObject__fpassthru(Object *self) {
    return file_info_stream(self) ? stream_print_rest(file_info_stream(self)) : 0;
}

bool php_SplFileObject__flock(Object *self, int64_t operation, Reference *would_block) {
    return file_info_stream(self) && handle_lock(file_info_stream(self), operation, would_block, 1);
}

Value php_SplFileObject__ftell(Object *self) {
    const Stream *stream = file_info_stream(self);
    return stream && stream->position != -1 ? value_int(stream->position) : VALUE_FALSE;
}

int64_t php_SplFileObject__fseek(Object *self, int64_t offset, int64_t whence) {
    forget_current(file_info_of(self));
    return file_info_stream(self) && stream_seek(file_info_stream(self), offset, (int)whence) ? 0 : -1;
}

Value php_SplFileObject__fgetc(Object *self) {
    forget_current(file_info_of(self));
    Value byte = file_info_stream(self) ? handle_read_byte(file_info_stream(self)) : VALUE_NULL;
    file_info_of(self)->index += byte.tag == TAG_STRING && byte.string->bytes[0] == '\n';
    return byte;
}

Array *php_SplFileObject__fstat(Object *self) {
    Value fields = file_info_stream(self) ? handle_stat(file_info_stream(self)) : VALUE_NULL;
    return fields.tag == TAG_ARRAY ? fields.array : array_empty();
}

bool php_SplFileObject__ftruncate(Object *self, int64_t size) {
    Stream *stream = file_info_stream(self);
    if (!stream || !is_not_negative(size)) return false;
    if (stream_set_option(stream, OPTION_TRUNCATE, -1, 0) == OPTION_DONE)
        return stream_set_option(stream, OPTION_TRUNCATE, size, 0) == OPTION_DONE;
    throw_error(CLASS(LogicException), "Can't truncate file %s", file_info_of(self)->name->bytes);
    return false;
}
