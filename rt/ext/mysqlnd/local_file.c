// rt/ext/mysqlnd/local_file.c: LOAD DATA LOCAL INFILE. The server names the file, so the name is not to be trusted.
#include "rt/core/files/disk.h"
#include "rt/ext/mysqlnd/connection.h"
#include "rt/ext/standard/stream/plain.h"
#include "rt/ext/standard/stream/wrapper.h"

enum { ERROR_FILE_REFUSED = 2068, ERROR_FILE_NOT_FOUND = 7890, PIECE_SIZE = 4096 };

static Stream *refuse(MyErrors *refusal, int code, const char *message) {
    my_errors_add(refusal, code, "HY000", message);
    return NULL;
}

static Stream *open_file(String *path, MyErrors *refusal) {
    if (!wrapper_scheme_length(path->bytes) && !basedir_allows_quietly(path->bytes))
        return refuse(refusal, CR_UNKNOWN_ERROR, "open_basedir restriction in effect. Unable to open file");
    Stream *stream = string_has_nul(path) || !path->length ? NULL : stream_open(path, "r", 0, NULL);
    if (stream) return stream;
    String *message = string_format("Can't find file '%.64s'.", path->bytes);
    refuse(refusal, ERROR_FILE_NOT_FOUND, message->bytes);
    string_release(message);
    return NULL;
}

static bool lies_under(const String *path, const String *folder) {
    size_t length = folder->length - (folder->bytes[folder->length - 1] == '/');
    return path->length > length && !memcmp(path->bytes, folder->bytes, length) && path->bytes[length] == '/';
}

static Stream *open_file_under(const String *folder, const String *path, MyErrors *refusal) {
    String *real_folder = disk_realpath(folder->bytes), *real_path = disk_realpath(path->bytes);
    Stream *stream = NULL;
    if (!real_folder)
        refuse(refusal, ERROR_FILE_REFUSED, "LOAD DATA LOCAL INFILE DIRECTORY is unavailable");
    else if (!real_path || !lies_under(real_path, real_folder))
        refuse(refusal, ERROR_FILE_REFUSED,
               "LOAD DATA LOCAL INFILE DIRECTORY restriction in effect. Unable to open file");
    else
        stream = open_file(real_path, refusal);
    string_release(real_folder);
    string_release(real_path);
    return stream;
}

static Stream *open_if_allowed(const MyOptions *options, String *path, MyErrors *refusal) {
    if (options->allows_local_files) return open_file(path, refusal);
    if (options->local_file_folder) return open_file_under(options->local_file_folder, path, refusal);
    return refuse(refusal, ERROR_FILE_REFUSED,
                  "LOAD DATA LOCAL INFILE is forbidden, check related settings like "
                  "mysqli.allow_local_infile|mysqli.local_infile_directory or "
                  "PDO::MYSQL_ATTR_LOCAL_INFILE|PDO::MYSQL_ATTR_LOCAL_INFILE_DIRECTORY");
}

// A wrapper written in PHP may have closed the connection. A failure to write shows when the response is read.
static bool send_piece(MyConnection *connection, const char *bytes, size_t length) {
    return connection->state == MY_SENDING_FILE &&
           !ma_net_write(&connection->handle->net, (const unsigned char *)bytes, length);
}

void my_send_local_file(MyConnection *connection, String *path, MyErrors *refusal) {
    Stream *stream = open_if_allowed(&connection->options, path, refusal);
    if (stream) {
        char piece[PIECE_SIZE];
        ssize_t length;
        do length = stream_read(stream, piece, sizeof piece);
        while (length > 0 && send_piece(connection, piece, (size_t)length));
        if (length < 0) refuse(refusal, CR_UNKNOWN_ERROR, "Error reading file");
        stream_close(stream);
    }
    if (send_piece(connection, "", 0)) ma_net_flush(&connection->handle->net);
}
