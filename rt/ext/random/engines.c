// rt/ext/random/engines.c: the Random\Engine classes.
#include <endian.h>
#include <limits.h>

#include "base/byte_order.h"
#include "rt/ext/random/twister.h"
#include "rt/ext/standard/text.h"

INLINE uint64_t rotate_left(uint64_t word, unsigned count) { return __builtin_rotateleft64(word, count); }

// The state of PCG, high half first, or of xoshiro256.
typedef struct Words {
    uint64_t words[4];
} Words;

typedef __uint128_t Wide;
enum { PCG_WORDS = 2, XOSHIRO_WORDS = 4 };
static const Wide pcg_multiplier = (Wide)2549297995355413924U << 64 | 4865540595714422341U;
static const Wide pcg_increment = (Wide)6364136223846793005U << 64 | 1442695040888963407U;

static void pcg_transform(uint64_t *words, Wide multiplier, Wide increment) {
    Wide state = ((Wide)words[0] << 64 | words[1]) * multiplier + increment;
    words[0] = (uint64_t)(state >> 64);
    words[1] = (uint64_t)state;
}

static Draw pcg_draw(void *state) {
    uint64_t *words = state;
    pcg_transform(words, pcg_multiplier, pcg_increment);
    return (Draw){__builtin_rotateright64(words[0] ^ words[1], words[0] >> 58), sizeof *words};
}

static Draw xoshiro_draw(void *state) {
    uint64_t *words = state, result = rotate_left(words[1] * 5, 7) * 9, shifted = words[1] << 17;
    words[2] ^= words[0];
    words[3] ^= words[1];
    words[1] ^= words[2];
    words[0] ^= words[3];
    words[2] ^= shifted;
    words[3] = rotate_left(words[3], 45);
    return (Draw){result, sizeof result};
}

static Draw user_draw(void *engine) {
    Value bytes = method_call(engine, "generate", NO_ARGUMENTS);
    Draw draw = {.size = sizeof draw.bits};
    if (bytes.tag == TAG_STRING && bytes.string->length) {
        if (bytes.string->length < draw.size) draw.size = bytes.string->length;
        draw.bits = load_little(bytes.string->bytes, draw.size);
    } else if (!has_thrown()) {
        throw_error(CLASS(Random_BrokenRandomEngineError), "A random engine must return a non-empty string");
    }
    value_release(bytes);
    return draw;
}

static uint64_t *words_of(Object *engine) { return NATIVE(Words, engine)->words; }

RandomSource random_engine_source(Object *engine) {
    if (engine->class == &class_Random_Engine_Mt19937) return (RandomSource){twister_draw, NATIVE(Twister, engine)};
    if (engine->class == &class_Random_Engine_PcgOneseq128XslRr64) return (RandomSource){pcg_draw, words_of(engine)};
    if (engine->class == &class_Random_Engine_Xoshiro256StarStar) return (RandomSource){xoshiro_draw, words_of(engine)};
    return engine->class == &class_Random_Engine_Secure ? random_secure_source() : (RandomSource){user_draw, engine};
}

static void clone_state(Object *copy, Object *original) {
    size_t size = original->class->handlers->native_size;
    memcpy((char *)copy - size, (char *)original - size, size);
}

const ObjectHandlers handlers_Random_Engine_Mt19937 = {.native_size = NATIVE_SIZE(Twister), .clone = clone_state};
const ObjectHandlers handlers_Random_Engine_PcgOneseq128XslRr64 = {.native_size = NATIVE_SIZE(Words),
                                                                   .clone = clone_state};
const ObjectHandlers handlers_Random_Engine_Xoshiro256StarStar = {.native_size = NATIVE_SIZE(Words),
                                                                  .clone = clone_state};

void php_Random_Engine_Mt19937____construct(Object *self, Value seed, int64_t mode) {
    if (mode == CONSTANT_MT_RAND_PHP)
        raise_deprecated("The MT_RAND_PHP variant of Mt19937 is deprecated");
    else if (mode != CONSTANT_MT_RAND_MT19937)
        throw_argument_error(CLASS(ValueError), 2, "must be either MT_RAND_MT19937 or MT_RAND_PHP");
    twister_seed(NATIVE(Twister, self), seed, mode == CONSTANT_MT_RAND_PHP);
}

// From a string, or at random for null.
static bool seed_words(uint64_t *words, size_t count, Value seed) {
    size_t size = count * sizeof *words;
    if (seed.tag == TAG_NULL) return random_secure_fill(words, size);
    if (seed.string->length != size) {
        throw_argument_error(CLASS(ValueError), 1, "must be a %zu byte (%zu bit) string", size, size * CHAR_BIT);
        return false;
    }
    for (size_t i = 0; i < count; i++) words[i] = load_little(seed.string->bytes + i * sizeof *words, sizeof *words);
    return true;
}

void php_Random_Engine_PcgOneseq128XslRr64____construct(Object *self, Value seed) {
    uint64_t *words = words_of(self);
    if (seed.tag == TAG_INT) {
        words[0] = 0;
        words[1] = seed.bits;
    } else if (!seed_words(words, PCG_WORDS, seed)) {
        return;
    }
    pcg_transform(words, 1, pcg_increment);
    pcg_draw(words);
}

void php_Random_Engine_PcgOneseq128XslRr64__jump(Object *self, int64_t advance) {
    if (advance < 0) throw_argument_error(CLASS(ValueError), 1, "must be greater than or equal to 0");
    for (Wide multiplier = pcg_multiplier, increment = pcg_increment; advance > 0; advance /= 2) {
        if (advance % 2) pcg_transform(words_of(self), multiplier, increment);
        increment *= multiplier + 1;
        multiplier *= multiplier;
    }
}

static bool is_all_zero(const uint64_t *words) { return !(words[0] | words[1] | words[2] | words[3]); }

void php_Random_Engine_Xoshiro256StarStar____construct(Object *self, Value seed) {
    uint64_t *words = words_of(self);
    if (seed.tag != TAG_INT) {
        if (seed_words(words, XOSHIRO_WORDS, seed) && is_all_zero(words))
            throw_argument_error(CLASS(ValueError), 1, "must not consist entirely of NUL bytes");
        return;
    }
    for (size_t i = 0; i < XOSHIRO_WORDS; i++) {  // SplitMix64
        uint64_t word = seed.bits += 0x9E3779B97F4A7C15U;
        word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9U;
        word = (word ^ word >> 27) * 0x94D049BB133111EBU;
        words[i] = word ^ word >> 31;
    }
}

static void xoshiro_jump(Object *engine, const uint64_t *polynomial) {
    Words sum = {0};
    for (int bit = 0; bit < XOSHIRO_WORDS * 64; bit++) {
        for (int i = 0; polynomial[bit / 64] >> bit % 64 & 1 && i < XOSHIRO_WORDS; i++)
            sum.words[i] ^= words_of(engine)[i];
        xoshiro_draw(words_of(engine));
    }
    *NATIVE(Words, engine) = sum;
}

void php_Random_Engine_Xoshiro256StarStar__jump(Object *self) {
    xoshiro_jump(self,
                 (uint64_t[]){0x180EC6D33CFD0ABAU, 0xD5A61266F0C9392CU, 0xA9582618E03FC9AAU, 0x39ABDC4529B1661CU});
}

void php_Random_Engine_Xoshiro256StarStar__jumpLong(Object *self) {
    xoshiro_jump(self,
                 (uint64_t[]){0x76E15D3EFEFDCBBFU, 0xC5004E441C522FB3U, 0x77710069854EE241U, 0x39109BB02ACBE635U});
}

// The other engines share this method and those below.
String *php_Random_Engine_Mt19937__generate(Object *self) {
    RandomSource source = random_engine_source(self);
    Draw draw = source.draw(source.state);
    return string_new((const char *)&(uint64_t){htole64(draw.bits)}, draw.size);
}

static size_t word_count(const Object *engine) {
    return engine->class == &class_Random_Engine_PcgOneseq128XslRr64 ? PCG_WORDS : XOSHIRO_WORDS;
}

static Value spell_word(uint64_t word, size_t size) {
    return value_string(string_to_hex(&(uint64_t){htole64(word)}, size));
}

static Value describe_state(Object *engine) {
    Array *state = array_new(0);
    if (engine->class != &class_Random_Engine_Mt19937) {
        for (size_t i = 0; i < word_count(engine); i++)
            array_append(state, spell_word(words_of(engine)[i], sizeof(uint64_t)));
        return value_array(state);
    }
    const Twister *twister = NATIVE(Twister, engine);
    for (size_t i = 0; i < TWISTER_SIZE; i++) array_append(state, spell_word(twister->words[i], sizeof(uint32_t)));
    array_append(state, value_int(twister->used));
    array_append(state, value_int(twister->is_legacy));
    return value_array(state);
}

Array *php_Random_Engine_Mt19937____serialize(Object *self) {
    Array *data = array_new(2);
    array_append(data, value_array(array_empty()));
    array_append(data, describe_state(self));
    return data;
}

Array *php_Random_Engine_Mt19937____debugInfo(Object *self) {
    Array *info = array_new_hashed(1);
    array_set_c(info, "__states", describe_state(self));
    return info;
}

static bool read_word(const Array *state, size_t index, size_t size, uint64_t *word) {
    const Value *text = array_find_int(state, (int64_t)index);
    if (!text || text->tag != TAG_STRING || text->string->length != 2 * size) return false;
    for (*word = 0; size--;) {
        if (!is_hex_pair(text->string->bytes + 2 * size)) return false;
        *word = *word << CHAR_BIT | (unsigned char)hex_pair_value(text->string->bytes + 2 * size);
    }
    return true;
}

static bool restore_twister(Twister *twister, const Array *state) {
    const Value *used = array_find_int(state, TWISTER_SIZE), *mode = array_find_int(state, TWISTER_SIZE + 1);
    if (array_count(state) != TWISTER_SIZE + 2 || !used || !mode || used->tag != TAG_INT || mode->tag != TAG_INT)
        return false;
    for (size_t i = 0; i < TWISTER_SIZE; i++) {
        uint64_t word;
        if (!read_word(state, i, sizeof(uint32_t), &word)) return false;
        twister->words[i] = (uint32_t)word;
    }
    twister->used = (uint32_t)used->integer;
    twister->is_legacy = mode->integer;
    return used->bits <= TWISTER_SIZE && mode->bits <= CONSTANT_MT_RAND_PHP;
}

static bool restore_state(Object *engine, const Array *state) {
    if (engine->class == &class_Random_Engine_Mt19937) return restore_twister(NATIVE(Twister, engine), state);
    size_t count = word_count(engine);
    for (size_t i = 0; i < count; i++)
        if (!read_word(state, i, sizeof(uint64_t), &words_of(engine)[i])) return false;
    return array_count(state) == count && (count == PCG_WORDS || !is_all_zero(words_of(engine)));
}

void php_Random_Engine_Mt19937____unserialize(Object *self, Array *data) {
    const Value *properties = array_find_int(data, 0), *state = array_find_int(data, 1);
    if (array_count(data) != 2 || !properties || !state || properties->tag != TAG_ARRAY || state->tag != TAG_ARRAY ||
        array_count(properties->array) || !restore_state(self, state->array))
        throw_error(CLASS(Exception), "Invalid serialization data for %s object", self->class->name->bytes);
}
