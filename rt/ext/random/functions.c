// rt/ext/random/functions.c: the functions on the global generators.
#include "rt/ext/random/twister.h"

static void seed_randomly(void *twister) { twister_seed(twister, VALUE_NULL, false); }

RandomSource random_default_source(void) {
    static StateKey key = {.size = sizeof(Twister), .start = seed_randomly};
    return (RandomSource){twister_draw, request_state(&key)};
}

void php_mt_srand(Value seed, int64_t mode) {
    if (mode == CONSTANT_MT_RAND_PHP) raise_deprecated("The MT_RAND_PHP variant of Mt19937 is deprecated");
    twister_seed(random_default_source().state, seed, mode == CONSTANT_MT_RAND_PHP);
}

static int64_t draw_without_range(void) {
    if (builtin_argument_count() == 0) return (int64_t)(twister_draw(random_default_source().state).bits >> 1);
    throw_error(CLASS(ArgumentCountError), "%s() expects exactly 2 arguments, 1 given",
                request.frame->function->name->bytes);
    return 0;
}

int64_t php_mt_rand(Value least, Value most) {
    if (most.tag == TAG_UNDEFINED) return draw_without_range();
    if (least.integer <= most.integer)
        return random_between_compatibly(random_default_source(), least.integer, most.integer);
    throw_argument_error(CLASS(ValueError), 2, "must be greater than or equal to argument #1 ($min)");
    return 0;
}

int64_t php_rand(Value least, Value most) {
    return most.tag == TAG_INT && most.integer < least.integer ? php_mt_rand(most, least) : php_mt_rand(least, most);
}

int64_t php_mt_getrandmax(void) { return INT32_MAX; }

double php_lcg_value(void) {
    return ((double)(random_bits(random_secure_source(), sizeof(uint64_t)) >> 12) + 0.5) * 0x1p-52;
}

String *php_random_bytes(int64_t length) {
    if (length < 1) {
        throw_argument_error(CLASS(ValueError), 1, "must be greater than 0");
        return NULL;
    }
    String *bytes = string_allocate((size_t)length);
    random_secure_fill(bytes->bytes, bytes->length);
    return bytes;
}

int64_t php_random_int(int64_t least, int64_t most) {
    if (least <= most)
        return (int64_t)((uint64_t)least + random_wide(random_secure_source(), (uint64_t)most - (uint64_t)least));
    throw_argument_error(CLASS(ValueError), 1, "must be less than or equal to argument #2 ($max)");
    return 0;
}
