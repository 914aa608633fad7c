// rt/ext/curl/handle.c: the life of a CurlHandle, and its transfers.
#include "rt/ext/curl/handle.h"

#include "standard_stubs.h"

Handle *handle_behind(CURL *easy) {
    char *handle = NULL;
    curl_easy_getinfo(easy, CURLINFO_PRIVATE, &handle);
    return (Handle *)handle;
}

bool handle_note(Handle *handle, CURLcode outcome) { return (handle->error = outcome) == CURLE_OK; }

// Attachments.

void handle_attach(Handle *handle, CURLoption option, void *thing, void (*release)(void *thing)) {
    Attachment *attachment = heap_allocate(sizeof *attachment);
    *attachment = (Attachment){handle->attachments, option, thing, release};
    handle->attachments = attachment;
}

void handle_detach(Handle *handle, CURLoption option) {
    for (Attachment *attachment = handle->attachments; attachment; attachment = attachment->next)
        if (attachment->option == option) attachment->option = 0;
}

// Releasing one may run PHP code, so they all leave the list first.
static void release_attachments(Handle *handle, bool are_all_gone) {
    Attachment *gone = NULL, **end = &gone;
    for (Attachment **link = &handle->attachments, *attachment; (attachment = *link);) {
        if (attachment->option && !are_all_gone) {
            link = &attachment->next;
            continue;
        }
        *link = attachment->next;
        *end = attachment;
        *(end = &attachment->next) = NULL;
    }
    for (Attachment *attachment; (attachment = gone); heap_free(attachment)) {
        gone = attachment->next;
        attachment->release(attachment->thing);
    }
}

void handle_sweep(Handle *handle) {
    if (!handle->calls && !handle->multi) release_attachments(handle, false);
}

// Choices.

static void for_each_held(const Choices *choices, void (*act)(Visitor *visitor, Value value), Visitor *visitor) {
    for (size_t i = 0; i < STREAM_COUNT; i++) act(visitor, choices->streams[i]);
    for (size_t i = 0; i < CALLBACK_COUNT; i++) act(visitor, choices->callbacks[i].holder);
    act(visitor, choices->private_data);
    act(visitor, value_array_or_false(choices->attached));
}

static void retain_held(UNUSED Visitor *visitor, Value value) { value_retain(value); }
static void release_held(UNUSED Visitor *visitor, Value value) { value_release(value); }

static void forget_choices(Handle *handle) {
    Choices old = handle->choices;
    handle->choices = (Choices){0};
    for_each_held(&old, release_held, NULL);
}

static void apply_defaults(Handle *handle) {
    enum { DNS_CACHE_SECONDS = 120, MOST_REDIRECTIONS = 20 };
    handle_connect(handle);
    curl_easy_setopt(handle->easy, CURLOPT_NOSIGNAL, 1L);  // the runtime ignores SIGPIPE already
    curl_easy_setopt(handle->easy, CURLOPT_DNS_CACHE_TIMEOUT, (long)DNS_CACHE_SECONDS);
    curl_easy_setopt(handle->easy, CURLOPT_MAXREDIRS, (long)MOST_REDIRECTIONS);
    Setting roots = *ini_text(INI_OPENSSL_CAFILE) ? INI_OPENSSL_CAFILE : INI_CURL_CAINFO;
    if (*ini_text(roots)) handle_set_option(handle, CURLOPT_CAINFO, value_string(ini_string(roots)));
}

static void take_after(Handle *handle, const Handle *original) {
    handle->choices = original->choices;
    for_each_held(&handle->choices, retain_held, NULL);
    handle_connect(handle);
    Array *attached = handle->choices.attached ? array_retain(handle->choices.attached) : array_empty();
    ARRAY_FOR_EACH(entry, attached) handle_set_option(handle, entry.key.index, entry.value);
    array_release(attached);
}

// The class.

static Object *wrap(OWNED CURL *easy) {
    enum { TYPICAL_SIZE = 16 << 10 };
    Object *object = object_new(CLASS(CurlHandle));
    handle_of(object)->easy = easy;
    heap_note_outside(TYPICAL_SIZE);
    return object;
}

Object *handle_adopt(CURL *duplicate, const Handle *original) {
    Object *object = wrap(duplicate);
    take_after(handle_of(object), original);
    return object;
}

static void copy(Object *object, Object *original) {
    Handle *handle = handle_of(object);
    if ((handle->easy = curl_easy_duphandle(handle_of(original)->easy)))
        take_after(handle, handle_of(original));
    else
        throw_error(CLASS(Exception), "Failed to clone CurlHandle");
}

static void destroy(Object *object) {
    Handle *handle = handle_of(object);
    handle->is_mute = true;
    errands_abandon(handle->easy);
    errands_abandon(handle->multi);
    curl_easy_cleanup(handle->easy);
    handle->easy = NULL;
    if (handle->log) fclose(handle->log);
    share_release(handle->share);
    release_attachments(handle, true);
    forget_choices(handle);
    string_release(handle->result);
    string_release(handle->request_text);
}

static void visit(Object *object, Visitor *visitor) {
    for_each_held(&handle_of(object)->choices, visit_value, visitor);
}
int handles_differ(UNUSED Value left, UNUSED Value right) { return 1; }

bool handle_cast(Object *object, uint32_t type, Value *result) {
    if (type == TYPE_INT) *result = value_int(object->id);
    return type == TYPE_INT;
}

const ObjectHandlers handlers_CurlHandle = {NATIVE_SIZE(Handle),
                                            .destroy = destroy,
                                            .clone = copy,
                                            .visit = visit,
                                            .compare = handles_differ,
                                            .cast = handle_cast,
                                            .holds_outside_memory = true,
                                            .refuses_new =
                                                "Cannot directly construct CurlHandle, use curl_init() instead"};

Value php_curl_init(String *url) {
    errands_prepare();
    CURL *easy = curl_easy_init();
    if (!easy) return value_bool(REFUSE("Could not initialize a new cURL handle"));
    Object *object = wrap(easy);
    apply_defaults(handle_of(object));
    if (!url || handle_set_option(handle_of(object), CURLOPT_URL, value_string(url))) return value_object(object);
    object_release(object);
    return VALUE_FALSE;
}

Value php_curl_copy_handle(Object *object) {
    CURL *duplicate = curl_easy_duphandle(handle_of(object)->easy);
    return duplicate ? value_object(handle_adopt(duplicate, handle_of(object)))
                     : value_bool(REFUSE("Cannot duplicate cURL handle"));
}

void php_curl_close(Object *object) {
    if (handle_of(object)->calls)
        throw_error(CLASS(Error), "curl_close(): Attempt to close cURL handle from a callback");
}

void php_curl_reset(Object *object) {
    Handle *handle = handle_of(object);
    if (handle->calls) {
        throw_error(CLASS(Error), "curl_reset(): Attempt to reset cURL handle from a callback");
        return;
    }
    curl_easy_reset(handle->easy);
    for (Attachment *attachment = handle->attachments; attachment; attachment = attachment->next)
        attachment->option = 0;
    Choices old = handle->choices;
    handle->choices = (Choices){.private_data = value_retain(old.private_data)};
    apply_defaults(handle);
    for_each_held(&old, release_held, NULL);
    handle_sweep(handle);
}

// Transfers.

static void drop_closed_streams(Handle *handle) {
    static const char *const options[] = {
        [FOR_BODY] = "FILE", [FOR_HEADERS] = "WRITEHEADER", [FOR_INPUT] = "INFILE", [FOR_LOG] = "STDERR"};
    for (size_t role = STREAM_COUNT; role--;) {
        Value *stream = &handle->choices.streams[role];
        if (!stream->tag || stream_of(*stream)) continue;
        value_replace(stream, VALUE_UNDEFINED);
        if (role != FOR_LOG && handle->choices.routes[role] == ROUTE_STREAM) handle->choices.routes[role] = ROUTE_USUAL;
        handle_connect(handle);
        builtin_warning("CURLOPT_%s resource has gone away, resetting to %s", options[role],
                        role == FOR_LOG ? "stderr" : "default");
    }
}

void handle_rewind(Handle *handle) {
    drop_closed_streams(handle);
    if (handle->calls || handle->multi) return;
    string_release(TAKE(handle->result));
    string_release(TAKE(handle->request_text));
    handle->error = CURLE_OK;
    handle->message[0] = '\0';
    handle_sweep(handle);
}

static int run(Handle *handle, int (*work)(void *easy, void *detail), void *detail) {
    handle->calls++;
    int outcome = errand_run(work, handle->easy, detail);
    handle->calls--;
    return outcome;
}

static int perform(void *easy, UNUSED void *detail) { return (int)curl_easy_perform(easy); }
static int set_paused(void *easy, void *flags) { return (int)curl_easy_pause(easy, *(int *)flags); }
static int keep_up(void *easy, UNUSED void *detail) { return (int)curl_easy_upkeep(easy); }

String *php_curl_multi_getcontent(Object *object) {
    Handle *handle = handle_of(object);
    if (handle->choices.routes[FOR_BODY] != ROUTE_RESULT) return NULL;
    return handle->result ? string_retain(handle->result) : string_empty();
}

Value php_curl_exec(Object *object) {
    Handle *handle = handle_of(object);
    handle_rewind(handle);
    if (has_thrown()) return VALUE_FALSE;
    if (!handle_note(handle, run(handle, perform, NULL))) {
        if (!handle->calls && !handle->multi) string_release(TAKE(handle->result));
        return VALUE_FALSE;
    }
    for (size_t role = FOR_BODY; role <= FOR_HEADERS; role++) {
        Stream *stream = stream_of(handle->choices.streams[role]);
        if (stream && handle->choices.routes[role] == ROUTE_STREAM) stream_flush(stream);
    }
    String *result = php_curl_multi_getcontent(object);
    return result ? value_string(result) : VALUE_TRUE;
}

int64_t php_curl_pause(Object *object, int64_t flags) { return run(handle_of(object), set_paused, &(int){(int)flags}); }
bool php_curl_upkeep(Object *object) { return handle_note(handle_of(object), run(handle_of(object), keep_up, NULL)); }
int64_t php_curl_errno(Object *object) { return handle_of(object)->error; }

String *php_curl_error(Object *object) {
    const Handle *handle = handle_of(object);
    return string_from_c(!handle->error ? "" : *handle->message ? handle->message : curl_easy_strerror(handle->error));
}

String *php_curl_strerror(int64_t code) { return string_from_c(curl_easy_strerror((CURLcode)code)); }
Value php_curl_escape(UNUSED Object *object, String *text) { return value_string(php_rawurlencode(text)); }
Value php_curl_unescape(UNUSED Object *object, String *text) { return value_string(php_rawurldecode(text)); }
