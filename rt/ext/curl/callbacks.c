// rt/ext/curl/callbacks.c: what libcurl calls during a transfer.
//
// Each callback fills in a Question, and has it answered on the program's stack. An answer starts as the one that ends
// the transfer, and stays so if the program throws or exits.
#include <openssl/ssl.h>

#include "rt/ext/curl/handle.h"
#include "rt/ext/openssl/trust.h"
#include "rt/platform/system.h"

typedef struct Question {
    Handle *handle;
    void (*answer)(struct Question *question);
    CallbackRole role;
    char *bytes;
    size_t size;
    const char *texts[2];
    int64_t numbers[4];
    int64_t reply;
} Question;

static void answer_counted(void *data) {
    Question *question = data;
    Object *object = object_retain(OBJECT_OF_NATIVE(question->handle));
    question->handle->calls++;
    question->answer(question);
    question->handle->calls--;
    object_release(object);
}

static int64_t ask(Question question) {
    int64_t failure = question.reply;
    return !question.handle->is_mute && errand_call_back(answer_counted, &question) ? question.reply : failure;
}

// With the handle in front of the arguments, which it takes over. Undefined if it was not called, or threw.
static Value call(const Question *question, size_t count, OWNED const Value *arguments) {
    enum { MOST_ARGUMENTS = 5 };
    Value all[MOST_ARGUMENTS] = {value_object(OBJECT_OF_NATIVE(question->handle))};
    memcpy(all + 1, arguments, count * sizeof *all);
    Callable callback = callable_copy(&question->handle->choices.callbacks[question->role]);
    Value result = callback.function ? callable_call(&callback, count + 1, all) : VALUE_UNDEFINED;
    callable_release(&callback);
    for (size_t i = 0; i < count; i++) value_release(arguments[i]);
    if (has_thrown()) value_replace(&result, VALUE_UNDEFINED);
    return result;
}

static void reply_with(Question *question, OWNED Value result) {
    if (result.tag) question->reply = value_to_int(result);
    value_release(result);
}

// Bodies and headers.

static void write_to_stream(Question *question, StreamRole role) {
    Value kept = value_retain(question->handle->choices.streams[role]);
    Stream *stream = stream_of(kept);
    ssize_t written = stream ? stream_write(stream, question->bytes, question->size) : 0;
    question->reply = written < 0 ? 0 : written;
    value_release(kept);
}

static void deliver(Question *question) {
    Handle *handle = question->handle;
    StreamRole role = question->role == ON_BODY ? FOR_BODY : FOR_HEADERS;
    switch (handle->choices.routes[role]) {
    case ROUTE_CALLBACK:
        reply_with(question, call(question, ARGUMENTS(value_from_bytes(question->bytes, question->size))));
        return;
    case ROUTE_STREAM: write_to_stream(question, role); return;
    case ROUTE_RESULT:
        handle->result = handle->result ? string_append(handle->result, question->bytes, question->size)
                                        : string_new(question->bytes, question->size);
        break;
    case ROUTE_USUAL:
        if (role == FOR_BODY) output_write(question->bytes, question->size);
        break;
    }
    question->reply = (int64_t)question->size;
}

static size_t on_body(char *bytes, UNUSED size_t one, size_t size, void *handle) {
    return (size_t)ask((Question){handle, deliver, ON_BODY, bytes, size, .reply = CURL_WRITEFUNC_ERROR});
}

static size_t on_header(char *bytes, UNUSED size_t one, size_t size, void *handle) {
    return (size_t)ask((Question){handle, deliver, ON_HEADER, bytes, size, .reply = CURL_WRITEFUNC_ERROR});
}

static void supply_from_callback(Question *question, Value stream) {
    Value result =
        call(question, ARGUMENTS(stream.tag ? value_retain(stream) : VALUE_NULL, value_int((int64_t)question->size)));
    bool is_signal =
        result.tag == TAG_INT && (result.integer == CURL_READFUNC_PAUSE || result.integer == CURL_READFUNC_ABORT);
    if (result.tag) question->reply = is_signal ? result.integer : 0;
    if (result.tag == TAG_STRING) {
        size_t length = result.string->length < question->size ? result.string->length : question->size;
        memcpy(question->bytes, result.string->bytes, length);
        question->reply = (int64_t)length;
    }
    value_release(result);
}

static void supply(Question *question) {
    Value kept = value_retain(question->handle->choices.streams[FOR_INPUT]);
    if (question->handle->choices.routes[FOR_INPUT] == ROUTE_CALLBACK) {
        supply_from_callback(question, kept);
    } else {
        ssize_t count = stream_of(kept) ? stream_read(stream_of(kept), question->bytes, question->size) : 0;
        if (count >= 0) question->reply = count;
    }
    value_release(kept);
}

static size_t on_read(char *bytes, size_t size, size_t count, void *handle) {
    return (size_t)ask((Question){handle, supply, ON_READ, bytes, size * count, .reply = CURL_READFUNC_ABORT});
}

// Progress.

static void report_progress(Question *question) {
    const int64_t *counts = question->numbers;
    reply_with(question, call(question, ARGUMENTS(value_int(counts[0]), value_int(counts[1]), value_int(counts[2]),
                                                  value_int(counts[3]))));
}

// The newer option wins, as in libcurl.
static int on_progress(void *data, curl_off_t to_get, curl_off_t got, curl_off_t to_send, curl_off_t sent) {
    Handle *handle = data;
    CallbackRole role = handle->choices.callbacks[ON_TRANSFER_INFO].function ? ON_TRANSFER_INFO : ON_PROGRESS;
    return ask((Question){handle, report_progress, role, .numbers = {to_get, got, to_send, sent}, .reply = 1}) != 0;
}

static void match_name(Question *question) {
    reply_with(question, call(question, ARGUMENTS(value_from_c(question->texts[0]), value_from_c(question->texts[1]))));
}

static int on_name(void *handle, const char *pattern, const char *name) {
    return (int)ask(
        (Question){handle, match_name, ON_NAME_MATCH, .texts = {pattern, name}, .reply = CURL_FNMATCHFUNC_FAIL});
}

static void approve_connection(Question *question) {
    Value result = call(question, ARGUMENTS(value_from_c(question->texts[0]), value_from_c(question->texts[1]),
                                            value_int(question->numbers[0]), value_int(question->numbers[1])));
    if (result.tag == TAG_INT && (result.integer == CURL_PREREQFUNC_OK || result.integer == CURL_PREREQFUNC_ABORT))
        question->reply = result.integer;
    else if (result.tag)
        throw_error(
            result.tag == TAG_INT ? CLASS(ValueError) : CLASS(TypeError),
            "The CURLOPT_PREREQFUNCTION callback must return either CURL_PREREQFUNC_OK or CURL_PREREQFUNC_ABORT");
    value_release(result);
}

static int on_connected(void *handle, char *remote_ip, char *local_ip, int remote_port, int local_port) {
    return (int)ask((Question){handle, approve_connection, ON_CONNECTED, .texts = {remote_ip, local_ip},
                               .numbers = {remote_port, local_port}, .reply = CURL_PREREQFUNC_ABORT});
}

// Tracing.

// The C library of Windows has no FILE that calls back, so there the log is written from the trace.
static bool logs_trace(const Handle *handle) {
    return PLATFORM_IS_WINDOWS && handle->choices.streams[FOR_LOG].tag && !handle->choices.records_request &&
           !handle->choices.callbacks[ON_DEBUG].function;
}

static void log_trace(const Question *question) {
    if (question->numbers[0] > CURLINFO_HEADER_OUT) return;
    HELD(String) line = string_format("%c %.*s", "*<>"[question->numbers[0]], (int)question -> size, question -> bytes);
    write_to_stream(&(Question){question->handle, .bytes = line->bytes, .size = line->length}, FOR_LOG);
}

static void trace(Question *question) {
    Handle *handle = question->handle;
    if (logs_trace(handle)) return log_trace(question);
    if (question->numbers[0] == CURLINFO_HEADER_OUT) {
        string_release(TAKE(handle->request_text));
        handle->request_text = string_new(question->bytes, question->size);
    }
    if (handle->choices.callbacks[ON_DEBUG].function)
        value_release(call(
            question, ARGUMENTS(value_int(question->numbers[0]), value_from_bytes(question->bytes, question->size))));
}

static int on_debug(UNUSED CURL *easy, curl_infotype type, char *bytes, size_t size, void *handle) {
    return (int)ask((Question){handle, trace, ON_DEBUG, bytes, size, .numbers = {type}});
}

#if PLATFORM_IS_WINDOWS
static FILE *log_for(UNUSED Handle *handle) { return stderr; }
#else
static void write_log(Question *question) { write_to_stream(question, FOR_LOG); }
static ssize_t on_log(void *handle, const char *bytes, size_t size) {
    ask((Question){handle, write_log, .bytes = (char *)bytes, .size = size});
    return (ssize_t)size;
}

static FILE *log_for(Handle *handle) {
    if (!handle->choices.streams[FOR_LOG].tag) return stderr;
    if (!handle->log && (handle->log = fopencookie(handle, "w", (cookie_io_functions_t){.write = on_log})))
        setvbuf(handle->log, NULL, _IONBF, 0);
    return handle->log;
}
#endif

// Trust.

// By now libcurl has loaded any file of certificates that was chosen for this peer, be it the server or a proxy.
static void complete_trust(void *store) {
    const STACK_OF(X509_OBJECT) *loaded = X509_STORE_get0_objects(store);
    for (int i = 0; i < sk_X509_OBJECT_num(loaded); i++)
        if (X509_OBJECT_get_type(sk_X509_OBJECT_value(loaded, i)) == X509_LU_X509) return;
    trust_add_defaults(store);
}

static CURLcode on_tls(UNUSED CURL *easy, void *settings, UNUSED void *data) {
    bool verifies = SSL_CTX_get_verify_mode(settings) != SSL_VERIFY_NONE;
    return !verifies || errand_call_back(complete_trust, SSL_CTX_get_cert_store(settings)) ? CURLE_OK
                                                                                           : CURLE_ABORTED_BY_CALLBACK;
}

#define CONNECT(function_option, data_option, function)         \
    (curl_easy_setopt(handle->easy, function_option, function), \
     curl_easy_setopt(handle->easy, data_option, (void *)handle))

void handle_connect(Handle *handle) {
    const Callable *chosen = handle->choices.callbacks;
    curl_easy_setopt(handle->easy, CURLOPT_PRIVATE, (void *)handle);
    curl_easy_setopt(handle->easy, CURLOPT_ERRORBUFFER, handle->message);
    curl_easy_setopt(handle->easy, CURLOPT_STDERR, log_for(handle));
    curl_easy_setopt(handle->easy, CURLOPT_SSL_CTX_FUNCTION, on_tls);
    CONNECT(CURLOPT_WRITEFUNCTION, CURLOPT_WRITEDATA, on_body);
    CONNECT(CURLOPT_HEADERFUNCTION, CURLOPT_HEADERDATA, on_header);
    CONNECT(CURLOPT_READFUNCTION, CURLOPT_READDATA, on_read);
    CONNECT(CURLOPT_XFERINFOFUNCTION, CURLOPT_XFERINFODATA,
            chosen[ON_PROGRESS].function || chosen[ON_TRANSFER_INFO].function ? on_progress : NULL);
    CONNECT(CURLOPT_FNMATCH_FUNCTION, CURLOPT_FNMATCH_DATA, chosen[ON_NAME_MATCH].function ? on_name : NULL);
    CONNECT(CURLOPT_PREREQFUNCTION, CURLOPT_PREREQDATA, chosen[ON_CONNECTED].function ? on_connected : NULL);
    CONNECT(CURLOPT_DEBUGFUNCTION, CURLOPT_DEBUGDATA,
            chosen[ON_DEBUG].function || handle->choices.records_request || logs_trace(handle) ? on_debug : NULL);
}
