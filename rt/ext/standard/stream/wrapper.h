// rt/ext/standard/stream/wrapper.h: reaching files and directories by path or URL, through the wrapper of the scheme.
#pragma once

#include "rt/ext/standard/stream/stream.h"

// User wrappers see these numbers.
enum {
    OPEN_USING_INCLUDE_PATH = 1,
    OPEN_REPORTING_ERRORS = 8,
    OPEN_SEEKABLE = 16,
    OPEN_FOR_INCLUDE = 128,
    OPEN_RESOLVED = 16384,
    OPEN_FOR_COMPILER = 65536,
};

typedef struct Opening {
    const Wrapper *wrapper;
    String *path;  // without "file://"
    const char *mode;
    int options;
    Resource *context;    // may be NULL
    String *opened_path;  // owned; a wrapper may set it to the name of what it found
    String *problem;      // owned; why it failed
} Opening;

// Notes the problem, and returns NULL.
Stream *opening_fail(Opening *opening, const char *format, ...) PRINTF_LIKE(2);

// One call on a path. `context` may be NULL.
typedef struct Target {
    const Wrapper *wrapper;
    String *url;
    Resource *context;
} Target;

// Any function may be NULL.
struct Wrapper {
    const char *label;
    Stream *(*open)(Opening *opening);
    Stream *(*open_directory)(Opening *opening);
    bool (*stat)(Target target, int flags, FileStatus *status);
    bool (*unlink)(Target target);
    bool (*rename)(Target target, String *new_url);
    bool (*make_directory)(Target target, int mode, int options);
    bool (*remove_directory)(Target target);
    bool (*change_metadata)(Target target, int option, Value value);  // as stream_metadata()
    bool is_remote;
};

extern const Wrapper plain_wrapper, php_wrapper, data_wrapper, glob_wrapper, http_wrapper;
extern const Wrapper zlib_wrapper;  // of the zlib extension

// Set while a local wrapper written in PHP opens a file for `include`, which must not reach a URL that way.
bool *wrapper_is_including(void);
// Schemes to Wrapper, which live as long as the request.
Array **wrapper_table(void);
// The wrapper that a scheme had at first, or NULL.
const Wrapper *wrapper_builtin(const String *scheme);
// The length of the scheme that starts a URL; zero for a plain path.
size_t wrapper_scheme_length(const char *path);
// A plain path, from one that may start with "file://".
const char *wrapper_local_path(const char *path);
// NULL if there is none, or it is not allowed. Takes the OPEN_ options.
const Wrapper *wrapper_for(const String *path, int options);

// These give NULL on failure. `context` may be NULL.
Stream *stream_open(String *path, const char *mode, int options, Resource *context);
Stream *stream_open_directory(String *path, int options, Resource *context);
// The contents, with PHP's warnings. Unless `opened_path` is NULL, it is set on success.
String *stream_read_file(String *path, int options, String **opened_path);
// Where `include` would find a file, by way of include_path; NULL if nowhere.
String *include_path_resolve(String *path);

// As copy().
bool file_copy(String *from, String *to, Resource *context);
