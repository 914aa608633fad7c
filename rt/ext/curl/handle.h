// rt/ext/curl/handle.h: what stands behind a CurlHandle.
//
// libcurl's callbacks all get the Handle, and so does CURLOPT_PRIVATE. A handle keeps whatever libcurl only points to.
// Objects may be destroyed in any order when a cycle or a whole heap is freed, so no handle counts on another's life.
#pragma once

#include "curl_stubs.h"
#include "rt/ext/curl/errand.h"
#include "rt/ext/openssl/library.h"
#include "rt/ext/standard/stream/stream.h"

// The first three of each of these belong together.
typedef enum CallbackRole {
    ON_BODY,
    ON_HEADER,
    ON_READ,
    ON_PROGRESS,
    ON_TRANSFER_INFO,
    ON_NAME_MATCH,
    ON_DEBUG,
    ON_CONNECTED,
    CALLBACK_COUNT
} CallbackRole;

typedef enum StreamRole { FOR_BODY, FOR_HEADERS, FOR_INPUT, FOR_LOG, STREAM_COUNT } StreamRole;
typedef enum Route { ROUTE_USUAL, ROUTE_STREAM, ROUTE_CALLBACK, ROUTE_RESULT } Route;

// Something that the value of an option points to.
typedef struct Attachment {
    struct Attachment *next;
    CURLoption option;  // zero once it has been replaced, though a transfer under way may still use it
    void *thing;
    void (*release)(void *thing);
} Attachment;

// Its holders are objects, handles, and the process if it is persistent.
typedef struct Share {
    CURLSH *share;
    size_t holders;
} Share;

// What curl_reset() forgets.
typedef struct Choices {
    Route routes[FOR_LOG];
    Value streams[STREAM_COUNT];  // undefined if there is none
    Callable callbacks[CALLBACK_COUNT];
    Value private_data;
    Array *attached;  // from options to the values that attachments were made of, for copies; may be NULL
    bool records_request, forbids_files;
    uint32_t shipped_files;  // a bit for each option whose file was given to libcurl as bytes
} Choices;

typedef struct Handle {
    CURL *easy;    // NULL once it is destroyed
    CURLM *multi;  // that it is in, or NULL
    Share *share;  // may be NULL
    Choices choices;
    Attachment *attachments;
    FILE *log;             // writes to the stream FOR_LOG; may be NULL
    String *result;        // the body so far, if it is to be returned; may be NULL
    String *request_text;  // for CURLINFO_HEADER_OUT; may be NULL
    CURLcode error;
    char message[CURL_ERROR_SIZE];
    uint32_t calls;  // into libcurl, or back from it, that are under way
    bool is_mute;    // callbacks do nothing
} Handle;

INLINE Handle *handle_of(Object *object) { return NATIVE(Handle, object); }
Handle *handle_behind(CURL *easy);
// A new object for a duplicate of the original's, with the same choices.
Object *handle_adopt(OWNED CURL *duplicate, const Handle *original);
void handle_attach(Handle *handle, CURLoption option, OWNED void *thing, void (*release)(void *thing));
// Marks all that the option has attached as replaced.
void handle_detach(Handle *handle, CURLoption option);
// Frees what has been replaced, unless a transfer may be under way.
void handle_sweep(Handle *handle);
// Before a transfer.
void handle_rewind(Handle *handle);
// Notes the outcome of a call. True if it is CURLE_OK.
bool handle_note(Handle *handle, CURLcode outcome);

// Handlers that the classes of handles share.
int handles_differ(Value left, Value right);
bool handle_cast(Object *object, uint32_t type, Value *result);

// options.c

// False on failure, perhaps after throwing.
bool handle_set_option(Handle *handle, int64_t option, Value value);
// `position` is that of the argument to blame. False after throwing.
bool callback_from(Value value, const char *option, uint32_t position, Callable *callback);

// callbacks.c

// Points libcurl's callbacks at this handle, as its choices require.
void handle_connect(Handle *handle);

// form.c

bool handle_set_form(Handle *handle, const Array *fields);

// share.c

// Borrowed; NULL if the value is no share handle.
Share *share_of(Value value);
// NULL is allowed.
void share_release(OWNED Share *share);
