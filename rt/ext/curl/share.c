// rt/ext/curl/share.c: caches and connections that handles have in common, for a request or for the process.
#include <stdlib.h>

#include "rt/ext/curl/handle.h"

typedef struct ShareHolder {
    Share *share;
    CURLSHcode error;
} ShareHolder;

static ShareHolder *holder_of(Object *object) { return NATIVE(ShareHolder, object); }

Share *share_of(Value value) {
    bool is_share =
        value_is_instance(value, CLASS(CurlShareHandle)) || value_is_instance(value, CLASS(CurlSharePersistentHandle));
    return is_share ? holder_of(value.object)->share : NULL;
}

static Share *share_new(void) {
    errands_prepare();
    Share *share = malloc(sizeof *share);
    if (!share || !(share->share = curl_share_init())) fatal_error("Out of memory");
    share->holders = 1;
    return share;
}

void share_release(Share *share) {
    if (!share || --share->holders) return;
    curl_share_cleanup(share->share);
    free(share);
}

static void destroy(Object *object) { share_release(holder_of(object)->share); }

#define HANDLERS(name, maker)                                                                                  \
    const ObjectHandlers handlers_##name = {                                                                   \
        NATIVE_SIZE(ShareHolder), .destroy = destroy, .compare = handles_differ, .holds_outside_memory = true, \
        .refuses_new = "Cannot directly construct " #name ", use " maker "() instead"}
HANDLERS(CurlShareHandle, "curl_share_init");
HANDLERS(CurlSharePersistentHandle, "curl_share_init_persistent");

Object *php_curl_share_init(void) {
    Object *object = object_new(CLASS(CurlShareHandle));
    holder_of(object)->share = share_new();
    return object;
}

void php_curl_share_close(UNUSED Object *object) {}
int64_t php_curl_share_errno(Object *object) { return holder_of(object)->error; }
String *php_curl_share_strerror(int64_t code) { return string_from_c(curl_share_strerror((CURLSHcode)code)); }

bool php_curl_share_setopt(Object *object, int64_t option, Value value) {
    ShareHolder *holder = holder_of(object);
    bool is_valid = option == CURLSHOPT_SHARE || option == CURLSHOPT_UNSHARE;
    if (!is_valid) throw_argument_error(CLASS(ValueError), 2, "is not a valid cURL share option");
    holder->error = is_valid ? curl_share_setopt(holder->share->share, (CURLSHoption)option, (int)value_to_int(value))
                             : CURLSHE_BAD_OPTION;
    return holder->error == CURLSHE_OK;
}

// Persistent ones. There is one for each set of the kinds of data from CURL_LOCK_DATA_DNS to CURL_LOCK_DATA_PSL.

enum { FIRST_KIND = CURL_LOCK_DATA_DNS, KIND_COUNT = CURL_LOCK_DATA_PSL - FIRST_KIND + 1 };

// Zero after throwing.
static unsigned bit_for(Value option) {
    bool is_number = option.tag == TAG_STRING
                         ? parse_numeric_prefix(option.string->bytes, option.string->length).number.tag
                         : option.tag <= TAG_FLOAT;
    int64_t number = is_number ? value_to_int(option) : 0;
    if (!is_number)
        throw_argument_error(CLASS(TypeError), 1, "must contain only int values, %s given", value_name(option));
    else if (number == CURL_LOCK_DATA_COOKIE)
        throw_argument_error(
            CLASS(ValueError), 1,
            "must not contain CURL_LOCK_DATA_COOKIE because sharing cookies across PHP requests is unsafe");
    else if (number < FIRST_KIND || number >= FIRST_KIND + KIND_COUNT)
        throw_argument_error(CLASS(ValueError), 1, "must contain only CURL_LOCK_DATA_* constants");
    return has_thrown() ? 0 : 1U << (number - FIRST_KIND);
}

Object *php_curl_share_init_persistent(Array *options) {
    static PER_PROCESS_ZEROED Share *shares[1 << KIND_COUNT];
    unsigned set = 0;
    if (!array_count(options)) throw_argument_error(CLASS(ValueError), 1, "must not be empty");
    ARRAY_FOR_EACH(entry, options) set |= has_thrown() ? 0 : bit_for(entry.value);
    if (has_thrown()) return NULL;
    bool is_new = !shares[set];
    if (is_new) shares[set] = share_new();
    Array *kinds = array_new(KIND_COUNT);
    for (int i = 0; i < KIND_COUNT; i++) {
        if (!(set >> i & 1)) continue;
        array_append(kinds, value_int(FIRST_KIND + i));
        if (is_new) curl_share_setopt(shares[set]->share, CURLSHOPT_SHARE, FIRST_KIND + i);
    }
    Object *object = object_new(CLASS(CurlSharePersistentHandle));
    object->slots[SLOT_CurlSharePersistentHandle__options] = value_array(kinds);
    (holder_of(object)->share = shares[set])->holders++;
    return object;
}
