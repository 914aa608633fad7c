// rt/ext/random/randomizer.c: Random\Randomizer.
#include <float.h>
#include <limits.h>
#include <math.h>

#include "rt/core/memory/collector.h"
#include "rt/ext/random/generator.h"

// It keeps its engine apart from the `engine` property, which ArrayObject can overwrite.
typedef struct Randomizer {
    Value engine;  // set once
} Randomizer;

static Value *engine_of(Object *self) { return &NATIVE(Randomizer, self)->engine; }
static void release_engine(Object *self) { value_release(*engine_of(self)); }
static void visit_engine(Object *self, Visitor *visitor) { visit_value(visitor, *engine_of(self)); }

const ObjectHandlers handlers_Random_Randomizer = {
    .native_size = NATIVE_SIZE(Randomizer), .destroy = release_engine, .visit = visit_engine};

static RandomSource source_of(Object *self) {
    return engine_of(self)->tag ? random_engine_source(engine_of(self)->object) : random_secure_source();
}

void php_Random_Randomizer____construct(Object *self, Object *engine) {
    engine = engine ? object_retain(engine) : object_new(CLASS(Random_Engine_Secure));
    if (!engine_of(self)->tag) *engine_of(self) = value_object(object_retain(engine));
    object_write(self, LITERAL("engine"), self->class, value_object(engine));
}

int64_t php_Random_Randomizer__nextInt(Object *self) { return (int64_t)(random_bits(source_of(self), 1) >> 1); }

double php_Random_Randomizer__nextFloat(Object *self) {
    return (double)(random_bits(source_of(self), sizeof(uint64_t)) >> 11) * 0x1p-53;
}

// Goualard's gamma-section: equally spaced floats, counted from the bound that is farther from zero.
typedef struct Section {
    double least, most, step;
    bool descends;
    uint64_t count;  // of steps; the last may be short
} Section;

static Section section_between(double least, double most) {
    bool descends = fabs(least) <= fabs(most);
    double step = descends ? most - nextafter(most, -DBL_MAX) : nextafter(least, DBL_MAX) - least;
    double steps = most / step - least / step;
    double error = descends ? -least / step - (steps - most / step) : most / step - (steps + least / step);
    return (Section){least, most, step, descends, (uint64_t)ceil(steps) + (steps == ceil(steps) && error > 0)};
}

static double section_point(const Section *section, uint64_t index) {
    if (index == section->count) return section->descends ? section->least : section->most;
    double origin = section->descends ? section->most : section->least;
    double step = section->descends ? -section->step : section->step;
    return 4 * (origin / 4 + (double)(index >> 2) * step) + (double)(index & 3) * step;  // in quarters, not to overflow
}

double php_Random_Randomizer__getFloat(Object *self, double least, double most, Object *boundary) {
    const char *name = boundary->slots[0].string->bytes;
    bool omits_least = strncmp(name, "Open", 4) == 0, omits_most = strstr(name + 1, "Open");
    if (!isfinite(least) || !isfinite(most))
        throw_argument_error(CLASS(ValueError), isfinite(least) ? 2 : 1, "must be finite");
    else if (omits_least || omits_most ? most <= least : most < least)
        throw_argument_error(CLASS(ValueError), 2, "must be greater than %sargument #1 ($min)",
                             omits_least || omits_most ? "" : "or equal to ");
    if (has_thrown()) return 0;
    Section section = section_between(least, most);
    if (section.count < (uint64_t)omits_least + omits_most) {
        throw_error(CLASS(ValueError),
                    "The given interval is empty, there are no floats between argument #1 ($min) and "
                    "argument #2 ($max)");
        return 0;
    }
    uint64_t index = random_wide(source_of(self), section.count - omits_least - omits_most);
    return section_point(&section, index + (section.descends ? omits_most : omits_least));
}

int64_t php_Random_Randomizer__getInt(Object *self, int64_t least, int64_t most) {
    if (least <= most) return random_between_compatibly(source_of(self), least, most);
    throw_argument_error(CLASS(ValueError), 2, "must be greater than or equal to argument #1 ($min)");
    return 0;
}

static String *allocate_result(int64_t length, uint32_t position) {
    if (length > 0) return string_allocate((size_t)length);
    throw_argument_error(CLASS(ValueError), position, "must be greater than 0");
    return NULL;
}

// Fills the string with bytes up to `most`, rejecting larger ones.
static void fill_bytes(RandomSource source, String *result, unsigned most) {
    unsigned mask = most ? UINT_MAX >> __builtin_clz(most) : 0;
    int failures = 0;
    for (size_t done = 0; done < result->length && !has_thrown();) {
        Draw draw = source.draw(source.state);
        for (; draw.size && done < result->length; draw.size--, draw.bits >>= CHAR_BIT) {
            if ((draw.bits & mask) <= most) {
                result->bytes[done++] = (char)(draw.bits & mask);
                failures = 0;
            } else if (!random_may_retry(&failures)) {
                return;
            }
        }
    }
}

String *php_Random_Randomizer__getBytes(Object *self, int64_t length) {
    String *result = allocate_result(length, 1);
    if (result) fill_bytes(source_of(self), result, UINT8_MAX);
    return result;
}

String *php_Random_Randomizer__getBytesFromString(Object *self, String *alphabet, int64_t length) {
    if (!alphabet->length) {
        throw_argument_error(CLASS(ValueError), 1, "must not be empty");
        return NULL;
    }
    String *result = allocate_result(length, 2);
    RandomSource source = source_of(self);
    int64_t last = (int64_t)alphabet->length - 1;
    if (result && last <= UINT8_MAX) fill_bytes(source, result, (unsigned)last);
    for (int64_t i = 0; result && i < length && !has_thrown(); i++)
        result->bytes[i] =
            alphabet->bytes[last <= UINT8_MAX ? (unsigned char)result->bytes[i] : random_between(source, 0, last)];
    return result;
}

Array *php_Random_Randomizer__shuffleArray(Object *self, Array *array) {
    return random_shuffle_array(source_of(self), array);
}
String *php_Random_Randomizer__shuffleBytes(Object *self, String *bytes) {
    return random_shuffle_bytes(source_of(self), bytes);
}

Array *php_Random_Randomizer__pickArrayKeys(Object *self, Array *array, int64_t count) {
    return random_pick_keys(source_of(self), array, count);
}

Array *php_Random_Randomizer____serialize(Object *self) {
    Array *data = array_new(1);
    array_append(data, value_array(ordinary_properties(self, PURPOSE_SERIALIZE)));
    return data;
}

void php_Random_Randomizer____unserialize(Object *self, Array *data) {
    const Value *properties = array_count(data) == 1 ? array_find_int(data, 0) : NULL;
    bool has_one = properties && properties->tag == TAG_ARRAY && array_count(properties->array) == 1;
    const Value *engine = has_one ? array_find_c(properties->array, "engine") : NULL;
    bool is_valid = engine && value_is_instance(value_deref(*engine), CLASS(Random_Engine));
    if (is_valid) php_Random_Randomizer____construct(self, value_deref(*engine).object);
    if (!is_valid || has_thrown())
        throw_error(CLASS(Exception), "Invalid serialization data for Random\\Randomizer object");
}
