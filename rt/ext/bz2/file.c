// rt/ext/bz2/file.c: bzip2 files as streams, for bzopen() and compress.bzip2://.
#include <strings.h>

#include "bz2_stubs.h"
#include "rt/ext/bz2/codec.h"

typedef struct Bz2Stream {
    Stream stream;
    Stream *own;  // the file, unless the program gave it as `given`
    Value given;
    Bz2Codec codec;
    int status;
    Buffer output;  // decompressed; the first `taken` bytes have been read
    size_t taken;
    const char *rest, *end;  // of `input`
    char input[DEFAULT_CHUNK_SIZE];
} Bz2Stream;

// NULL if the program has closed it.
static Stream *file_of(const Bz2Stream *bz2) { return bz2->own ? bz2->own : stream_of(bz2->given); }

static void decompress_more(Bz2Stream *bz2) {
    bz2->output.length = bz2->taken = 0;
    bz2->status = bz2_run(&bz2->codec, &bz2->rest, bz2->end, BZ_RUN, &bz2->output, 1);
    if (bz2->status != BZ_OK || bz2->output.length) return;
    ssize_t count = file_of(bz2) ? stream_read(file_of(bz2), bz2->input, sizeof bz2->input) : -1;
    if (count <= 0) bz2->status = count ? BZ_IO_ERROR : BZ_UNEXPECTED_EOF;
    bz2->rest = bz2->input;
    bz2->end = bz2->input + (count > 0 ? count : 0);
}

static ssize_t read_bz2(Stream *stream, char *bytes, size_t size) {
    Bz2Stream *bz2 = (Bz2Stream *)stream;
    size_t total = 0;
    if (!bz2->codec.decompresses) bz2->status = BZ_SEQUENCE_ERROR;
    while (total < size && bz2->status >= BZ_OK) {
        size_t count = bz2->output.length - bz2->taken;
        if (!count && bz2->status == BZ_STREAM_END) break;
        if (count > size - total) count = size - total;
        if (count) memcpy(bytes + total, bz2->output.storage->bytes + bz2->taken, count);
        if (!count) decompress_more(bz2);
        bz2->taken += count;
        total += count;
    }
    stream->is_at_end = total < size;
    return bz2->status < BZ_OK ? -1 : (ssize_t)total;
}

static bool compress(Bz2Stream *bz2, const char *bytes, size_t size, int action) {
    Buffer output = {0};
    bool is_written =
        bz2_run(&bz2->codec, &bytes, bytes + size, action, &output, SIZE_MAX) >= BZ_OK && file_of(bz2) &&
        stream_write(file_of(bz2), output.length ? output.storage->bytes : "", output.length) == (ssize_t)output.length;
    buffer_discard(&output);
    bz2->status = is_written ? BZ_OK : BZ_IO_ERROR;
    return is_written;
}

static ssize_t write_bz2(Stream *stream, const char *bytes, size_t size) {
    Bz2Stream *bz2 = (Bz2Stream *)stream;
    if (bz2->codec.decompresses) bz2->status = BZ_SEQUENCE_ERROR;
    return !bz2->codec.decompresses && compress(bz2, bytes, size, BZ_RUN) ? (ssize_t)size : -1;
}

static void close_bz2(Stream *stream) {
    Bz2Stream *bz2 = (Bz2Stream *)stream;
    if (!bz2->codec.decompresses) compress(bz2, "", 0, BZ_FINISH);
    bz2_end(&bz2->codec);
    buffer_discard(&bz2->output);
    stream_close(bz2->own);
    if (stream_of(bz2->given) && !stream_of(bz2->given)->protection) resource_close(bz2->given.resource);
    value_release(bz2->given);
}

static const StreamKind bz2_kind = {"BZip2", read_bz2, write_bz2, .close = close_bz2};

static Bz2Stream *bz2_stream_new(const char *mode) {
    Bz2Stream *bz2 = stream_allocate(sizeof(Bz2Stream), &bz2_kind, mode);
    const char *digit = strpbrk(mode, "123456789");
    if (mode[0] == 'r')
        bz2_start_decompressing(&bz2->codec, false);
    else
        bz2_start_compressing(&bz2->codec, digit ? *digit - '0' : BZ2_LARGEST_BLOCK, 0);
    bz2->rest = bz2->end = bz2->input;
    return bz2;
}

static Stream *open_bz2(Opening *opening) {
    static const char prefix[] = "compress.bzip2://";
    const char *url = opening->path->bytes, *mode = opening->mode;

    String *path = string_from_c(strncasecmp(url, prefix, strlen(prefix)) ? url : url + strlen(prefix));
    Stream *file = stream_enclose(stream_open(path, mode, opening->options, opening->context));
    string_release(path);
    if (!file) return NULL;
    Bz2Stream *bz2 = bz2_stream_new(mode);
    bz2->own = file;
    return &bz2->stream;
}

const Wrapper bz2_wrapper = {"BZip2", .open = open_bz2};

static bool mode_suits(const char *mode, bool reads) {
    size_t length = strlen(mode);
    const char *letter = length == 1 || (length == 2 && mode[1] == 'b') ? strchr("rwax", mode[0]) : NULL;
    if (!letter)
        builtin_warning("Cannot use stream opened in mode '%s'", mode);
    else if (reads != (*letter == 'r'))
        builtin_warning(reads ? "Cannot read from a stream opened in write only mode"
                              : "cannot write to a stream opened in read only mode");
    return letter && reads == (*letter == 'r');
}

Value php_bzopen(Value file, String *mode) {
    if (!string_is(mode, "r") && !string_is(mode, "w")) {
        throw_argument_error(CLASS(ValueError), 2, "must be either \"r\" or \"w\"");
    } else if (file.tag == TAG_STRING) {
        if (!file.string->length) throw_argument_error(CLASS(ValueError), 1, "must not be empty");
        if (string_has_nul(file.string)) throw_argument_error(CLASS(TypeError), 1, "must not contain null bytes");
        if (has_thrown()) return VALUE_NULL;
        return stream_to_value(
            open_bz2(&(Opening){.path = file.string, .mode = mode->bytes, .options = OPEN_REPORTING_ERRORS}));
    } else if (file.tag != TAG_RESOURCE) {
        throw_argument_error(CLASS(TypeError), 1, "must be of type string or file-resource, %s given",
                             value_name(file));
    } else if (stream_argument(file, 1) && mode_suits(stream_of(file)->mode, mode->bytes[0] == 'r') &&
               stream_descriptor(stream_of(file), DESCRIPTOR_FOR_IO, false) >= 0) {
        Bz2Stream *bz2 = bz2_stream_new(mode->bytes);
        bz2->given = value_retain(file);
        return stream_to_value(&bz2->stream);
    }
    return VALUE_FALSE;
}

Value php_bzread(Value bz, int64_t length) {
    Stream *stream = stream_argument(bz, 1);
    if (stream && length < 0) throw_argument_error(CLASS(ValueError), 2, "must be greater than or equal to 0");
    return has_thrown() ? VALUE_NULL : value_string_or_false(stream_read_string(stream, (size_t)length));
}

int64_t php_bzerrno(Value bz) {
    const Stream *stream = stream_argument(bz, 1);
    if (stream && stream->kind != &bz2_kind) throw_argument_error(CLASS(TypeError), 1, "must be a bz2 stream");
    int status = !stream || has_thrown() ? BZ_OK : ((const Bz2Stream *)stream)->status;
    return status < BZ_OK ? status : BZ_OK;
}

String *php_bzerrstr(Value bz) {
    static const char *const names[] = {"OK",         "SEQUENCE_ERROR",   "PARAM_ERROR", "MEM_ERROR",
                                        "DATA_ERROR", "DATA_ERROR_MAGIC", "IO_ERROR",    "UNEXPECTED_EOF"};
    int64_t status = php_bzerrno(bz);
    return has_thrown() ? NULL : string_from_c(names[-status]);
}

Array *php_bzerror(Value bz) {
    int64_t status = php_bzerrno(bz);
    if (has_thrown()) return NULL;
    Array *error = array_new_hashed(2);
    array_set_c(error, "errno", value_int(status));
    array_set_c(error, "errstr", value_string(php_bzerrstr(bz)));
    return error;
}
