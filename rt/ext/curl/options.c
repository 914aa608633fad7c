// rt/ext/curl/options.c: curl_setopt(). libcurl knows the type of each option, so only the special ones are named here.
#include <strings.h>

#include "rt/core/files/copy_out.h"
#include "rt/core/files/place.h"
#include "rt/ext/curl/handle.h"
#include "rt/ext/standard/stream/plain.h"
#include "standard_stubs.h"

#define SET(handle, option, value) handle_note(handle, curl_easy_setopt((handle)->easy, (CURLoption)(option), value))

static bool is_among(int64_t option, const CURLoption *options) {
    while (*options && *options != option) options++;
    return *options;
}

#define IS_AMONG(option, ...) is_among(option, (const CURLoption[]){__VA_ARGS__, 0})

static const char *running_name(void) { return request.frame->function->name->bytes; }
static bool sets_many(void) { return strcmp(running_name(), "curl_setopt_array") == 0; }
static bool has_basedir(void) { return *ini_text(INI_OPEN_BASEDIR); }

// Numbers.

static bool set_number(Handle *handle, int64_t option, int64_t number) {
    bool lists_protocols = option == CONSTANT_CURLOPT_PROTOCOLS || option == CONSTANT_CURLOPT_REDIR_PROTOCOLS;
    if (lists_protocols && has_basedir() && (number & CURLPROTO_FILE))
        return REFUSE("CURLPROTO_FILE cannot be activated when an open_basedir is set");
    if (option == CONSTANT_CURLOPT_PROTOCOLS) handle->choices.forbids_files = !(number & CURLPROTO_FILE);
    if (option == CURLOPT_SSL_VERIFYHOST && number == 1) {
        builtin_notice("CURLOPT_SSL_VERIFYHOST no longer accepts the value 1, value 2 will be used instead");
        number = 2;
    }
    return SET(handle, option, (long)number);
}

// Text, paths and URLs.

static bool set_bytes(Handle *handle, int64_t option, String *bytes) {
    struct curl_blob blob = {bytes->bytes, bytes->length, CURL_BLOB_COPY};
    return SET(handle, option, &blob);
}

// libcurl opens files by itself. One that only this program sees is made real.
static String *real_path(const char *path) {
    Place place;
    if (!*path || !place_find(&place, path, PLACE_FOLLOWING | PLACE_FOR_CREATING)) return string_from_c(path);
    if (place.layer == LAYER_SHIPPED && mode_is_folder(place.shipped->mode)) copy_out_tree(place.shipped);
    bool is_plain = place.layer == LAYER_REAL && strcmp(place.system_path, place.given) == 0;
    String *real = is_plain ? NULL : disk_system_path(path, true);
    return real ? real : string_from_c(path);
}

// Keys and certificates that are shipped go as bytes instead, so that nothing need be written.
static const struct {
    CURLoption path, bytes;
} twins[] = {{CURLOPT_CAINFO, CURLOPT_CAINFO_BLOB},         {CURLOPT_PROXY_CAINFO, CURLOPT_PROXY_CAINFO_BLOB},
             {CURLOPT_SSLCERT, CURLOPT_SSLCERT_BLOB},       {CURLOPT_PROXY_SSLCERT, CURLOPT_PROXY_SSLCERT_BLOB},
             {CURLOPT_SSLKEY, CURLOPT_SSLKEY_BLOB},         {CURLOPT_PROXY_SSLKEY, CURLOPT_PROXY_SSLKEY_BLOB},
             {CURLOPT_ISSUERCERT, CURLOPT_ISSUERCERT_BLOB}, {CURLOPT_PROXY_ISSUERCERT, CURLOPT_PROXY_ISSUERCERT_BLOB}};

static bool set_credential(Handle *handle, size_t twin, const String *path) {
    uint32_t bit = 1U << twin;
    if (handle->choices.shipped_files & bit) SET(handle, twins[twin].bytes, NULL);
    handle->choices.shipped_files &= ~bit;
    Place place;
    bool is_shipped = place_find(&place, path->bytes, PLACE_FOLLOWING) && place.layer == LAYER_SHIPPED;
    HELD(String) contents = is_shipped ? disk_read_file(path->bytes) : NULL;
    HELD(String) real = contents ? NULL : real_path(path->bytes);
    if (!contents) return SET(handle, twins[twin].path, real->bytes);
    handle->choices.shipped_files |= bit;
    return SET(handle, twins[twin].path, NULL) && set_bytes(handle, twins[twin].bytes, contents);
}

static String *real_url(String *url) {
    if (!shipped_files()->has_contents || strncasecmp(url->bytes, "file:///", strlen("file:///")) != 0)
        return string_retain(url);
    HELD(String) encoded = string_from_c(url->bytes + strlen("file://"));
    HELD(String) path = php_rawurldecode(encoded);
    HELD(String) real = real_path(path->bytes);
    if (string_has_nul(path) || string_equals(real, path)) return string_retain(url);
    Buffer spelt = {0};
    buffer_add_c(&spelt, PLATFORM_IS_WINDOWS ? "file:///" : "file://");
    for (const char *next = real->bytes; *next; next++)
        buffer_add_format(&spelt, *next == '/' || (PLATFORM_IS_WINDOWS && *next == ':') ? "%c" : "%%%02X",
                          (unsigned char)*next);
    return buffer_finish(&spelt);
}

static bool set_url(Handle *handle, String *url) {
    if (has_basedir() && !handle->choices.forbids_files)
        set_number(handle, CONSTANT_CURLOPT_PROTOCOLS, CURLPROTO_ALL & ~CURLPROTO_FILE);
    HELD(String) real = has_basedir() ? string_retain(url) : real_url(url);
    return SET(handle, CURLOPT_URL, real->bytes);
}

static bool set_protocols(Handle *handle, int64_t option, const String *names) {
    bool has_files = strcasestr(names->bytes, "file") || strcasestr(names->bytes, "all");
    if (has_files && has_basedir()) return REFUSE("The FILE protocol cannot be activated when an open_basedir is set");
    if (!SET(handle, option, names->bytes)) return false;
    if (option == CURLOPT_PROTOCOLS_STR) handle->choices.forbids_files = !has_files;
    return true;
}

static bool heeds_basedir(int64_t option) {
    return IS_AMONG(option, CURLOPT_COOKIEFILE, CURLOPT_COOKIEJAR, CURLOPT_SSLCERT, CURLOPT_CRLFILE, CURLOPT_ISSUERCERT,
                    CURLOPT_ALTSVC, CURLOPT_HSTS, CURLOPT_SSH_PRIVATE_KEYFILE, CURLOPT_SSH_PUBLIC_KEYFILE,
                    CURLOPT_SSH_KNOWNHOSTS);
}

static bool names_file(int64_t option) {
    return heeds_basedir(option) ||
           IS_AMONG(option, CURLOPT_CAPATH, CURLOPT_PROXY_CAPATH, CURLOPT_PROXY_CRLFILE, CURLOPT_NETRC_FILE,
                    CURLOPT_PINNEDPUBLICKEY, CURLOPT_PROXY_PINNEDPUBLICKEY, CURLOPT_UNIX_SOCKET_PATH);
}

// Any other takes null for an empty string.
static bool is_unset_by_null(int64_t option) {
    return IS_AMONG(option, CURLOPT_CUSTOMREQUEST, CURLOPT_FTPPORT, CURLOPT_RANGE, CURLOPT_FTP_ACCOUNT,
                    CURLOPT_RTSP_SESSION_ID, CURLOPT_ACCEPT_ENCODING, CURLOPT_KRBLEVEL, CURLOPT_XOAUTH2_BEARER,
                    CURLOPT_UNIX_SOCKET_PATH, CURLOPT_ABSTRACT_UNIX_SOCKET, CURLOPT_DOH_URL,
                    CURLOPT_SSH_HOST_PUBLIC_KEY_SHA256, CURLOPT_USERPWD, CURLOPT_USERNAME, CURLOPT_PASSWORD,
                    CURLOPT_SSL_SIGNATURE_ALGORITHMS);
}

// An engine or a provider is a shared library, which a static executable must not load.
static bool asks_for_module(int64_t option, const String *text) {
    bool names_type =
        IS_AMONG(option, CURLOPT_SSLCERTTYPE, CURLOPT_SSLKEYTYPE, CURLOPT_PROXY_SSLCERTTYPE, CURLOPT_PROXY_SSLKEYTYPE);
    return names_type ? string_is_caseless(text, "ENG") || string_is_caseless(text, "PROV")
                      : option == CURLOPT_SSLENGINE && text->length;
}

static bool set_text(Handle *handle, int64_t option, Value value) {
    if (value.tag == TAG_NULL && is_unset_by_null(option)) return SET(handle, option, NULL);
    HELD(String) text = value_to_string(value);
    if (string_has_nul(text))
        throw_error(CLASS(ValueError), "%s(): cURL option must not contain any null bytes", running_name());
    if (has_thrown() || (text->length && heeds_basedir(option) && !basedir_allows(text->bytes))) return false;
    if (asks_for_module(option, text)) return handle_note(handle, CURLE_SSL_ENGINE_NOTFOUND);
    if (option == CURLOPT_URL) return set_url(handle, text);
    if (option == CURLOPT_PROTOCOLS_STR || option == CURLOPT_REDIR_PROTOCOLS_STR)
        return set_protocols(handle, option, text);
    for (size_t twin = 0; twin < LENGTH_OF(twins); twin++)
        if (twins[twin].path == option) return set_credential(handle, twin, text);
    HELD(String) real = names_file(option) ? real_path(text->bytes) : string_retain(text);
    return SET(handle, option, real->bytes);
}

// What libcurl does not copy.

// `value` is undefined if nothing is attached any more.
static void replace_attached(Handle *handle, CURLoption option, OWNED Value value) {
    Array **attached = &handle->choices.attached;
    handle_detach(handle, option);
    if (!*attached) *attached = array_new_hashed(0);
    if (value.tag)
        array_set(array_separate(attached), key_int(option), value);
    else
        array_remove(array_separate(attached), key_int(option));
}

static void release_list(void *list) { curl_slist_free_all(list); }

static bool set_list(Handle *handle, const struct curl_easyoption *option, Value value) {
    if (value.tag != TAG_ARRAY)
        throw_error(CLASS(TypeError), "%s(): The CURLOPT_%s option must have an array value", running_name(),
                    option->name);
    if (has_thrown()) return false;
    Array *lines = array_new(array_count(value.array));
    ARRAY_FOR_EACH(entry, value.array) array_append(lines, value_string(value_to_string(entry.value)));
    replace_attached(handle, option->id, value_array(array_retain(lines)));
    // Appending walks the list, so it is given only the last link.
    struct curl_slist *list = NULL, **end = &list;
    ARRAY_FOR_EACH(entry, lines) {
        if ((*end = curl_slist_append(NULL, entry.value.string->bytes))) end = &(*end)->next;
    }
    array_release(lines);
    handle_attach(handle, option->id, list, release_list);
    return SET(handle, option->id, list) && !has_thrown();
}

static bool set_body(Handle *handle, Value value) {
    Array *fields = value.tag == TAG_ARRAY ? array_retain(value.array) : array_empty();
    bool is_form = array_count(fields), is_set;
    if (handle->choices.attached && array_find_int(handle->choices.attached, CURLOPT_POSTFIELDS))
        SET(handle, CURLOPT_MIMEPOST, NULL);
    replace_attached(handle, CURLOPT_POSTFIELDS, is_form ? value_array(array_retain(fields)) : VALUE_UNDEFINED);
    if (is_form) {
        is_set = handle_set_form(handle, fields);
    } else {
        HELD(String) body = value.tag == TAG_ARRAY ? string_empty() : value_to_string(value);
        is_set = SET(handle, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)body->length) &&
                 SET(handle, CURLOPT_COPYPOSTFIELDS, body->bytes);
    }
    array_release(fields);
    return is_set;
}

static bool set_share(Handle *handle, Share *share) {
    if (!share || !SET(handle, CURLOPT_SHARE, share->share)) return !share;
    share->holders++;
    share_release(handle->share);
    handle->share = share;
    return true;
}

// Where the data go.

static bool set_stream(Handle *handle, StreamRole role, Value value) {
    const Stream *stream = stream_of(value);
    if (!stream && value.tag != TAG_NULL)
        throw_error(CLASS(TypeError), "%s(): supplied %s is not a valid File-Handle resource", running_name(),
                    value.tag == TAG_RESOURCE ? "resource" : "argument");
    else if (stream && role != FOR_INPUT && stream->mode[0] == 'r' && !strchr(stream->mode, '+'))
        throw_error(CLASS(ValueError), "%s(): The provided file handle must be writable", running_name());
    if (has_thrown()) return false;
    if (role == FOR_BODY || role == FOR_HEADERS) handle->choices.routes[role] = stream ? ROUTE_STREAM : ROUTE_USUAL;
    value_replace(&handle->choices.streams[role], stream ? value_retain(value) : VALUE_UNDEFINED);
    handle_connect(handle);
    return true;
}

bool callback_from(Value value, const char *option, uint32_t position, Callable *callback) {
    HELD(String) problem = NULL;
    if (callable_resolve(value, callback, &problem)) return true;
    if (!has_thrown())
        throw_argument_error(CLASS(TypeError), position, "must be a valid callback for option %s, %s", option,
                             problem->bytes);
    return false;
}

// The role is CALLBACK_COUNT for one that this libcurl would never call.
static bool set_callback(Handle *handle, CallbackRole role, const char *option, Value value) {
    Callable fresh = {0};
    if (value.tag != TAG_NULL && !callback_from(value, option, sets_many() ? 2 : 3, &fresh)) return false;
    if (role == CALLBACK_COUNT) {
        callable_release(&fresh);
        return handle_note(handle, CURLE_NOT_BUILT_IN);
    }
    Callable old = handle->choices.callbacks[role];
    handle->choices.callbacks[role] = fresh;
    if (role <= ON_READ)
        handle->choices.routes[role] = fresh.function                      ? ROUTE_CALLBACK
                                       : handle->choices.streams[role].tag ? ROUTE_STREAM
                                                                           : ROUTE_USUAL;
    handle_connect(handle);
    callable_release(&old);
    return true;
}

static bool record_request(Handle *handle, bool records) {
    if (handle->choices.callbacks[ON_DEBUG].function) {
        throw_error(CLASS(ValueError),
                    "CURLINFO_HEADER_OUT option must not be set when the CURLOPT_DEBUGFUNCTION option is set");
        return false;
    }
    handle->choices.records_request = records;
    handle_connect(handle);
    return SET(handle, CURLOPT_VERBOSE, (long)records);
}

static bool set_by_type(Handle *handle, int64_t number, Value value) {
    // With these a program could have libcurl read past the end of a body.
    bool is_withheld = number != (int)number || IS_AMONG(number, CURLOPT_POSTFIELDSIZE, CURLOPT_POSTFIELDSIZE_LARGE);
    const struct curl_easyoption *option = is_withheld ? NULL : curl_easy_option_by_id((CURLoption)number);
    switch (option ? option->type : CURLOT_OBJECT) {
    case CURLOT_LONG:
    case CURLOT_VALUES: return set_number(handle, number, value_to_int(value));
    case CURLOT_OFF_T: return SET(handle, number, (curl_off_t)value_to_int(value));
    case CURLOT_STRING: return set_text(handle, number, value);
    case CURLOT_SLIST: return set_list(handle, option, value);
    case CURLOT_BLOB: {
        HELD(String) bytes = value_to_string(value);
        return set_bytes(handle, number, bytes);
    }
    default:
        throw_argument_error(CLASS(ValueError), 2,
                             sets_many() ? "must contain only valid cURL options" : "is not a valid cURL option");
        return false;
    }
}

#define CALLBACK_CASE(option, role) \
    case CONSTANT_##option: return set_callback(handle, role, #option, value)

bool handle_set_option(Handle *handle, int64_t option, Value value) {
    switch (option) {
        CALLBACK_CASE(CURLOPT_WRITEFUNCTION, ON_BODY);
        CALLBACK_CASE(CURLOPT_HEADERFUNCTION, ON_HEADER);
        CALLBACK_CASE(CURLOPT_READFUNCTION, ON_READ);
        CALLBACK_CASE(CURLOPT_PROGRESSFUNCTION, ON_PROGRESS);
        CALLBACK_CASE(CURLOPT_XFERINFOFUNCTION, ON_TRANSFER_INFO);
        CALLBACK_CASE(CURLOPT_FNMATCH_FUNCTION, ON_NAME_MATCH);
        CALLBACK_CASE(CURLOPT_DEBUGFUNCTION, ON_DEBUG);
        CALLBACK_CASE(CURLOPT_PREREQFUNCTION, ON_CONNECTED);
        CALLBACK_CASE(CURLOPT_SSH_HOSTKEYFUNCTION, CALLBACK_COUNT);
    case CONSTANT_CURLOPT_FILE: return set_stream(handle, FOR_BODY, value);
    case CONSTANT_CURLOPT_WRITEHEADER: return set_stream(handle, FOR_HEADERS, value);
    case CONSTANT_CURLOPT_INFILE: return set_stream(handle, FOR_INPUT, value);
    case CONSTANT_CURLOPT_STDERR: return set_stream(handle, FOR_LOG, value);
    case CONSTANT_CURLOPT_POSTFIELDS: return set_body(handle, value);
    case CONSTANT_CURLOPT_SHARE: return set_share(handle, share_of(value));
    case CONSTANT_CURLINFO_HEADER_OUT: return record_request(handle, value_to_int(value) == 1);
    case CONSTANT_CURLOPT_PRIVATE: value_replace(&handle->choices.private_data, value_retain(value)); return true;
    case CONSTANT_CURLOPT_RETURNTRANSFER:
        handle->choices.routes[FOR_BODY] = value_to_int(value) ? ROUTE_RESULT : ROUTE_USUAL;
        return true;
    case CONSTANT_CURLOPT_SAFE_UPLOAD:
        if (!value_to_bool(value))
            throw_error(CLASS(ValueError), "%s(): Disabling safe uploads is no longer supported", running_name());
        return !has_thrown();
    case CONSTANT_CURLOPT_BINARYTRANSFER:
    case CONSTANT_CURLOPT_DNS_USE_GLOBAL_CACHE: return true;
    default: return set_by_type(handle, option, value);
    }
}

bool php_curl_setopt(Object *object, int64_t option, Value value) {
    handle_of(object)->error = CURLE_OK;
    bool is_set = handle_set_option(handle_of(object), option, value);
    handle_sweep(handle_of(object));
    return is_set;
}

bool php_curl_setopt_array(Object *object, Array *options) {
    ARRAY_FOR_EACH(entry, options) {
        if (entry.key.string) throw_argument_error(CLASS(ValueError), 2, "contains an invalid cURL option");
        if (has_thrown() || !php_curl_setopt(object, entry.key.index, entry.value)) return false;
    }
    return true;
}
