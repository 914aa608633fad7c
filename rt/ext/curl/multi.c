// rt/ext/curl/multi.c: CurlMultiHandle, which runs many transfers at once.
#include <limits.h>

#include "rt/ext/curl/handle.h"

typedef struct Multi {
    CURLM *multi;
    Array *members;  // from ids to CurlHandle objects, in the order that they were added
    Callable on_push;
    CURLMcode error;
} Multi;

static Multi *multi_of(Object *object) { return NATIVE(Multi, object); }
static int64_t note(Multi *multi, int outcome) { return multi->error = outcome; }

static void enrol(Multi *multi, Object *member) {
    handle_of(member)->multi = multi->multi;
    array_set(multi->members, key_int(member->id), value_object(object_retain(member)));
}

static void destroy(Object *object) {
    Multi *multi = multi_of(object);
    errands_abandon(multi->multi);
    ARRAY_FOR_EACH(entry, multi->members ? multi->members : &empty_array) {
        Handle *handle = handle_of(entry.value.object);
        handle->is_mute = true;
        errands_abandon(handle->easy);
        if (handle->easy) curl_multi_remove_handle(multi->multi, handle->easy);
        handle->is_mute = !handle->easy;
        handle->multi = NULL;
    }
    curl_multi_cleanup(multi->multi);
    array_release(multi->members);
    callable_release(&multi->on_push);
}

static void visit(Object *object, Visitor *visitor) {
    visit_value(visitor, value_array_or_false(multi_of(object)->members));
    visit_value(visitor, multi_of(object)->on_push.holder);
}

const ObjectHandlers handlers_CurlMultiHandle = {
    NATIVE_SIZE(Multi),
    .destroy = destroy,
    .visit = visit,
    .compare = handles_differ,
    .cast = handle_cast,
    .holds_outside_memory = true,
    .refuses_new = "Cannot directly construct CurlMultiHandle, use curl_multi_init() instead"};

Object *php_curl_multi_init(void) {
    errands_prepare();
    Object *object = object_new(CLASS(CurlMultiHandle));
    multi_of(object)->members = array_new_hashed(0);
    if ((multi_of(object)->multi = curl_multi_init())) return object;
    object_release(object);
    throw_error(CLASS(Error), "curl_multi_init(): Could not initialize a new cURL multi handle");
    return NULL;
}

// Members.

int64_t php_curl_multi_add_handle(Object *object, Object *member) {
    Multi *multi = multi_of(object);
    handle_rewind(handle_of(member));
    if (note(multi, curl_multi_add_handle(multi->multi, handle_of(member)->easy)) == CURLM_OK) enrol(multi, member);
    return multi->error;
}

// Ending a transfer may call back.
static int remove_from(void *multi, void *easy) { return curl_multi_remove_handle(multi, easy); }

int64_t php_curl_multi_remove_handle(Object *object, Object *member) {
    Multi *multi = multi_of(object);
    int64_t outcome = note(multi, errand_run(remove_from, multi->multi, handle_of(member)->easy));
    if (outcome != CURLM_OK || handle_of(member)->multi != multi->multi) return outcome;
    handle_of(member)->multi = NULL;
    array_remove(multi->members, key_int(member->id));
    return outcome;
}

Array *php_curl_multi_get_handles(Object *object) {
    Array *members = array_new(array_count(multi_of(object)->members));
    ARRAY_FOR_EACH(entry, multi_of(object)->members) array_append(members, value_retain(entry.value));
    return members;
}

void php_curl_multi_close(Object *object) {
    Array *members = php_curl_multi_get_handles(object);
    ARRAY_FOR_EACH(entry, members) php_curl_multi_remove_handle(object, entry.value.object);
    array_release(members);
}

// Transfers.

// The count of those that are still running, or else the error's code below zero.
static int perform(void *multi, UNUSED void *detail) {
    int running = 0;
    CURLMcode outcome = curl_multi_perform(multi, &running);
    return outcome > CURLM_OK ? -outcome : running;
}

int64_t php_curl_multi_exec(Object *object, Reference *still_running) {
    Multi *multi = multi_of(object);
    int running = errand_run(perform, multi->multi, NULL);
    reference_assign(still_running, value_int(running < 0 ? value_to_int(still_running->value) : running));
    return note(multi, running < 0 ? -running : CURLM_OK);
}

int64_t php_curl_multi_select(Object *object, double timeout) {
    const double longest = INT_MAX / 1000.0;
    if (!(timeout >= 0 && timeout <= longest)) {
        throw_argument_error(CLASS(ValueError), 2, "must be between 0 and %f", longest);
        return -1;
    }
    int ready = 0;
    CURLMcode outcome = curl_multi_wait(multi_of(object)->multi, NULL, 0, (int)(timeout * 1000), &ready);
    if (outcome != CURLM_OK) note(multi_of(object), outcome);
    return outcome == CURLM_OK ? ready : -1;
}

Value php_curl_multi_info_read(Object *object, Reference *queued) {
    int left;
    const CURLMsg *message = curl_multi_info_read(multi_of(object)->multi, &left);
    if (!message) return VALUE_FALSE;
    Handle *handle = handle_behind(message->easy_handle);
    handle_note(handle, message->data.result);
    Array *fields = array_new_hashed(0);
    array_set_c(fields, "msg", value_int(message->msg));
    array_set_c(fields, "result", value_int(message->data.result));
    array_set_c(fields, "handle", value_object(object_retain(OBJECT_OF_NATIVE(handle))));
    reference_assign(queued, value_int(left));
    return value_array(fields);
}

int64_t php_curl_multi_errno(Object *object) { return multi_of(object)->error; }
String *php_curl_multi_strerror(int64_t code) { return string_from_c(curl_multi_strerror((CURLMcode)code)); }

// What an HTTP/2 server sends unasked.

typedef struct Push {
    Multi *multi;
    CURL *parent, *pushed;
    size_t header_count;
    struct curl_pushheaders *headers;
    Object *member;  // owned; stands for `pushed` while the program decides
    bool is_accepted;
} Push;

// libcurl frees a refused handle by itself, so the object is left with a new one.
static void disown(Push *push) {
    Handle *handle = handle_of(push->member);
    curl_easy_reset(push->pushed);
    curl_easy_setopt(push->pushed, CURLOPT_SHARE, NULL);
    handle->easy = curl_easy_init();
    handle_connect(handle);
}

static void judge_push(void *data) {
    Push *push = data;
    Handle *parent = handle_behind(push->parent);
    push->member = handle_adopt(push->pushed, parent);
    Array *headers = array_new(push->header_count);
    for (size_t i = 0; i < push->header_count; i++)
        array_append(headers, value_from_c(curl_pushheader_bynum(push->headers, i)));
    Callable callback = callable_copy(&push->multi->on_push);
    handle_of(push->member)->multi = push->multi->multi;
    Value verdict = callable_call(
        &callback, ARGUMENTS(value_object(OBJECT_OF_NATIVE(parent)), value_object(push->member), value_array(headers)));
    push->is_accepted = !has_thrown() && value_to_int(verdict) != CURL_PUSH_DENY;
    handle_of(push->member)->multi = NULL;
    if (push->is_accepted)
        enrol(push->multi, push->member);
    else
        disown(push);
    value_release(verdict);
    callable_release(&callback);
    array_release(headers);
    object_release(push->member);
}

static int on_push(CURL *parent, CURL *pushed, size_t header_count, struct curl_pushheaders *headers, void *multi) {
    Push push = {multi, parent, pushed, header_count, headers, NULL, false};
    if (errand_call_back(judge_push, &push)) return push.is_accepted ? CURL_PUSH_OK : CURL_PUSH_DENY;
    if (push.member) handle_of(push.member)->easy = NULL;
    return CURL_PUSH_DENY;
}

static bool set_push_callback(Multi *multi, Value value) {
    Callable fresh, old = multi->on_push;
    if (!callback_from(value, "CURLMOPT_PUSHFUNCTION", 2, &fresh)) return false;
    multi->on_push = fresh;
    callable_release(&old);
    curl_multi_setopt(multi->multi, CURLMOPT_PUSHDATA, multi);
    return note(multi, curl_multi_setopt(multi->multi, CURLMOPT_PUSHFUNCTION, on_push)) == CURLM_OK;
}

bool php_curl_multi_setopt(Object *object, int64_t option, Value value) {
    Multi *multi = multi_of(object);
    switch (option) {
    case CURLMOPT_PUSHFUNCTION: return set_push_callback(multi, value);
    case CURLMOPT_PIPELINING:
    case CURLMOPT_MAXCONNECTS:
    case CURLMOPT_CHUNK_LENGTH_PENALTY_SIZE:
    case CURLMOPT_CONTENT_LENGTH_PENALTY_SIZE:
    case CURLMOPT_MAX_HOST_CONNECTIONS:
    case CURLMOPT_MAX_PIPELINE_LENGTH:
    case CURLMOPT_MAX_TOTAL_CONNECTIONS:
    case CURLMOPT_MAX_CONCURRENT_STREAMS: {
        long number = value_to_int(value);
        if (option == CURLMOPT_PIPELINING && number == CURLPIPE_HTTP1)
            builtin_warning("CURLPIPE_HTTP1 is no longer supported");
        return note(multi, curl_multi_setopt(multi->multi, (CURLMoption)option, number)) == CURLM_OK;
    }
    default:
        throw_argument_error(CLASS(ValueError), 2, "is not a valid cURL multi option");
        note(multi, CURLM_UNKNOWN_OPTION);
        return false;
    }
}
