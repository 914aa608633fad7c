// rt/ext/standard/chance.c: shuffling, sampling and unique identifiers.

#include "rt/ext/api.h"
#include "rt/ext/random/generator.h"
#include "rt/ext/standard/text.h"
#include "rt/platform/clock.h"
#include "standard_stubs.h"

void php_shuffle(Reference *array) {
    value_replace(&array->value, value_array(random_shuffle_array(random_default_source(), array->value.array)));
}

String *php_str_shuffle(String *string) { return random_shuffle_bytes(random_default_source(), string); }

Value php_array_rand(Array *array, int64_t count) {
    Array *keys = random_pick_keys(random_default_source(), array, count);
    if (!keys || count > 1) return value_array_or_false(keys);
    Value key = array_pop(keys);
    array_release(keys);
    return key;
}

String *php_uniqid(String *prefix, bool more_entropy) {
    static StateKey key = {.size = sizeof(struct timespec)};
    struct timespec *previous = request_state(&key), now;
    do now = platform_now();
    while (now.tv_sec == previous->tv_sec && now.tv_nsec / 1000 == previous->tv_nsec / 1000);
    *previous = now;
    Buffer id = {0};
    buffer_add_format(&id, "%s%08x%05x", prefix->bytes, (unsigned)now.tv_sec, (unsigned)(now.tv_nsec / 1000));
    if (more_entropy)
        buffer_add_format(&id, "%.8f", (double)random_between(random_secure_source(), 0, 999999999) / 1e8);
    return buffer_finish(&id);
}
