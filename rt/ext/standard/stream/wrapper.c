#include "rt/ext/standard/stream/wrapper.h"

#include <errno.h>
#include <stdio.h>
#include <strings.h>

#include "rt/core/files/redirect.h"
#include "rt/core/library/offer.h"
#include "rt/ext/standard/stream/context.h"
#include "rt/ext/standard/stream/real_paths.h"
#include "rt/ext/standard/text.h"
#include "rt/platform/path.h"
#include "standard_stubs.h"

static const struct {
    const char *scheme;
    const Wrapper *wrapper;
} builtin_wrappers[] = {{"compress.zlib", &zlib_wrapper}, {"php", &php_wrapper},   {"file", &plain_wrapper},
                        {"glob", &glob_wrapper},          {"data", &data_wrapper}, {"http", &http_wrapper}};

static void add_wrapper(Array **table, const char *name, const Wrapper *wrapper) {
    String *scheme = string_from_c(name);
    table_set(table, scheme, wrapper);
    string_release(scheme);
}

static void add_builtin_wrappers(void *table) {
    FOR_EACH_OFFER(offer, "wrapper") add_wrapper(table, offer->name, offer->thing);
    for (size_t i = 0; i < LENGTH_OF(builtin_wrappers); i++)
        add_wrapper(table, builtin_wrappers[i].scheme, builtin_wrappers[i].wrapper);
}

static StateKey wrappers_key = {.size = sizeof(Array *), .start = add_builtin_wrappers};
Array **wrapper_table(void) { return request_state(&wrappers_key); }

bool *wrapper_is_including(void) {
    static StateKey key = {.size = sizeof(bool)};
    return request_state(&key);
}

const Wrapper *wrapper_builtin(const String *scheme) {
    for (size_t i = 0; i < LENGTH_OF(builtin_wrappers); i++)
        if (string_is(scheme, builtin_wrappers[i].scheme)) return builtin_wrappers[i].wrapper;
    return offer_find("wrapper", scheme->bytes, scheme->length);
}

bool ini_accept_ALLOW_URL_INCLUDE(String *value, UNUSED IniStage stage) {
    if (ini_parse_bool(value)) raise_deprecated("Directive 'allow_url_include' is deprecated");
    return true;
}

size_t wrapper_scheme_length(const char *path) {
    size_t length = 0;
    while (byte_is_alphanumeric(path[length]) || byte_is_one_of(path[length], "+-.")) length++;
    return length > 1 && (strncmp(path + length, "://", 3) == 0 || strncmp(path, "data:", 5) == 0) ? length : 0;
}

static const char *after_prefix(const char *text, const char *prefix) {
    return strncasecmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

const char *wrapper_local_path(const char *path) {
    const char *rest = after_prefix(path, "file://");
    if (!rest) return path;
    if (after_prefix(rest, "localhost/")) rest += strlen("localhost");
    return *rest ? rest + (*rest == '/' && path_drive_length(rest + 1)) : "/";
}

static const Wrapper *wrapper_for_files(const char *path, bool reports) {
    if (after_prefix(path, "file://") && !path_is_absolute(wrapper_local_path(path))) {
        if (reports) builtin_warning("Remote host file access not supported, %s", path);
        return NULL;
    }
    const Wrapper *wrapper = table_find(*wrapper_table(), LITERAL("file"));
    if (!wrapper && reports) builtin_warning("file:// wrapper is disabled in the server configuration");
    return wrapper;
}

const Wrapper *wrapper_for(const String *path, int options) {
    enum { LONGEST_SHOWN_SCHEME = 31 };
    bool reports = options & OPEN_REPORTING_ERRORS;
    size_t length = wrapper_scheme_length(path->bytes);
    if (!length) return wrapper_for_files(path->bytes, reports);
    const Value *exact = array_find_bytes(*wrapper_table(), path->bytes, length);
    const Wrapper *wrapper = exact ? exact->pointer : table_find_caseless(*wrapper_table(), path->bytes, length);
    if (!wrapper)
        builtin_warning("Unable to find the wrapper \"%.*s\" - did you forget to enable it when you configured PHP?",
                        length < LONGEST_SHOWN_SCHEME ? (int)length : LONGEST_SHOWN_SCHEME, path->bytes);
    if (!wrapper || after_prefix(path->bytes, "file://")) return wrapper_for_files(path->bytes, reports);
    bool may_open = ini_bool(INI_ALLOW_URL_FOPEN),
         is_for_include = (options & OPEN_FOR_INCLUDE) || *wrapper_is_including();
    if (!wrapper->is_remote || (may_open && (!is_for_include || ini_bool(INI_ALLOW_URL_INCLUDE)))) return wrapper;
    if (reports)
        builtin_warning("%.*s:// wrapper is disabled in the server configuration by allow_url_%s=0", (int)length,
                        path->bytes, may_open ? "include" : "fopen");
    return NULL;
}

// include_path.

static String *find_candidate(OWNED String *path) {
    const Wrapper *wrapper = wrapper_scheme_length(path->bytes) ? wrapper_for(path, OPEN_FOR_INCLUDE) : &plain_wrapper;
    FileStatus status;
    String *found = NULL;
    if (wrapper == &plain_wrapper)
        found = real_path_of(wrapper_local_path(path->bytes));
    else if (wrapper && wrapper->stat &&
             wrapper->stat((Target){wrapper, path, NULL}, CONSTANT_STREAM_URL_STAT_QUIET, &status))
        found = string_retain(path);
    string_release(path);
    return found;
}

static String *find_on_include_path(const String *path) {
    String *folders = string_from_c(ini_text(INI_INCLUDE_PATH)), *found = NULL;
    for (const char *folder = folders->bytes, *end; *folder && !found && !has_thrown(); folder = *end ? end + 1 : end) {
        size_t scheme = after_prefix(folder, "..:") ? 0 : wrapper_scheme_length(folder);
        end = strchrnul(folder + (scheme ? scheme + 1 : 0), *PATH_LIST_SEPARATOR);
        found = find_candidate(string_format("%.*s/%s", (int)(end - folder), folder, path->bytes));
    }
    string_release(folders);
    return found;
}

String *include_path_resolve(String *path) {
    if (!path->length || string_has_nul(path)) return NULL;
    String *packed = path_redirect(path, PATH_TO_INCLUDE);
    if (packed) return packed;
    if (wrapper_scheme_length(path->bytes))
        return after_prefix(path->bytes, "file://") && wrapper_for(path, 0) == &plain_wrapper
                   ? real_path_of(wrapper_local_path(path->bytes))
                   : NULL;
    if (path_is_absolute(path->bytes) || path_starts_with_dots(path->bytes) || !*ini_text(INI_INCLUDE_PATH))
        return real_path_of(path->bytes);
    String *found = find_on_include_path(path);
    const String *includer = current_location().file;
    const char *slash = includer && !found && !has_thrown() ? path_last_slash(includer->bytes, includer->length) : NULL;
    return slash
               ? find_candidate(string_format("%.*s/%s", (int)(slash - includer->bytes), includer->bytes, path->bytes))
               : found;
}

// Opening.

Stream *opening_fail(Opening *opening, const char *format, ...) {
    string_release(opening->problem);
    opening->problem = FORMAT_REST(format);
    return NULL;
}

static String *without_password(const String *url) {
    const char *scheme_end = strstr(url->bytes, "://"), *user = scheme_end ? scheme_end + 3 : "",
               *at = strchr(user, '@');
    if (!at) return string_from_c(url->bytes);
    return string_format("%.*s%.*s%s", (int)(user - url->bytes), url->bytes, at - user < 3 ? (int)(at - user) : 3,
                         "...", at);
}

static void report_failure(const Opening *opening, const String *path, const char *what) {
    int error = errno;
    const char *reason = !opening->wrapper                    ? "no suitable wrapper could be found"
                         : opening->problem                   ? opening->problem->bytes
                         : opening->wrapper == &plain_wrapper ? strerror(error)
                                                              : "operation failed";
    String *shown = without_password(path);
    builtin_warning_about(shown->bytes, "Failed to open %s: %s", what, reason);
    string_release(shown);
    errno = error;
}

static Stream *open_through_wrapper(Opening *opening, String *path, bool is_directory) {
    bool reports = opening->options & OPEN_REPORTING_ERRORS;
    const Wrapper *wrapper = opening->wrapper = wrapper_for(path, opening->options);
    const char *local = wrapper_local_path(path->bytes);
    opening->path = local == path->bytes ? string_retain(path) : string_from_c(local);
    opening->options &= ~OPEN_REPORTING_ERRORS;
    Stream *(*open)(Opening *) = !wrapper ? NULL : is_directory ? wrapper->open_directory : wrapper->open;
    Stream *stream =
        open ? open(opening)
             : opening_fail(opening, "%s", is_directory ? "not implemented" : "wrapper does not support stream open");
    if (stream) stream->wrapper = wrapper;
    if (!stream && reports && !has_thrown()) report_failure(opening, path, is_directory ? "directory" : "stream");
    string_release(opening->path);
    string_release(opening->problem);
    return stream;
}

static Stream *make_seekable(OWNED Stream *stream) {
    if (!stream->is_unseekable) return stream;
    Stream *copy = stream_temporary("w+", DEFAULT_MEMORY_LIMIT);
    stream_copy(stream, copy, UNLIMITED);
    stream_close(stream);
    stream_seek(copy, 0, SEEK_SET);
    return copy;
}

static Stream *open_stream(Opening *opening, String *path) {
    if (!path->length) {
        throw_error(CLASS(ValueError), "Path must not be empty");
        return NULL;
    }
    String *resolved = opening->options & OPEN_USING_INCLUDE_PATH ? include_path_resolve(path) : NULL;
    if (!resolved) resolved = path_redirect(path, PATH_TO_OPEN);
    if (resolved) opening->options = (opening->options & ~OPEN_USING_INCLUDE_PATH) | OPEN_RESOLVED;
    Stream *stream = has_thrown() ? NULL : open_through_wrapper(opening, resolved ? resolved : path, false);
    if (stream && (opening->options & OPEN_SEEKABLE)) stream = make_seekable(stream);
    if (stream) {
        string_release(stream->uri);
        stream->uri = string_retain(resolved ? resolved : path);
        if (strchr(opening->mode, 'a') && !stream->is_unseekable && !stream->position)
            stream->kind->seek(stream, 0, SEEK_CUR);
    }
    string_release(resolved);
    return stream;
}

Stream *stream_open(String *path, const char *mode, int options, Resource *context) {
    Opening opening = {.mode = mode, .options = options, .context = context};
    Stream *stream = open_stream(&opening, path);
    string_release(opening.opened_path);
    return stream;
}

Stream *stream_open_directory(String *path, int options, Resource *context) {
    Opening opening = {.mode = "r", .options = options, .context = context};
    if (!path->length) return NULL;
    String *packed = path_redirect(path, PATH_TO_LIST);
    Stream *stream = open_through_wrapper(&opening, packed ? packed : path, true);
    string_release(packed);
    return stream;
}

String *stream_read_file(String *path, int options, String **opened_path) {
    Opening opening = {.mode = "rb",
                       .options = options | OPEN_REPORTING_ERRORS,
                       .context = options & OPEN_FOR_INCLUDE ? NULL : context_default_if_made()};
    Stream *stream = open_stream(&opening, path);
    if (stream && (options & OPEN_FOR_INCLUDE)) {
        bool was_unbuffered = stream->is_unbuffered;
        stream_set_option(stream, OPTION_READ_BUFFER, 0, DEFAULT_CHUNK_SIZE);
        stream->is_unbuffered = was_unbuffered;
    }
    String *contents = !stream                      ? NULL
                       : options & OPEN_FOR_INCLUDE ? stream_read_source(stream)
                                                    : stream_read_all(stream, UNLIMITED);
    if (contents && opened_path) *opened_path = string_retain(opening.opened_path ? opening.opened_path : stream->uri);
    stream_close(stream);
    string_release(opening.opened_path);
    return contents;
}
