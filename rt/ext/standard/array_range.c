// rt/ext/standard/array_range.c: range().
#include <inttypes.h>
#include <math.h>

#include "rt/ext/standard/array.h"

typedef struct Bound {
    Value number;
    bool is_byte;   // it can stand for a character
    bool is_digit;  // ... and equally for a number
    unsigned char byte;
} Bound;

typedef struct Step {
    double real;  // magnitudes
    uint64_t integer;
    bool is_float, is_negative;
} Step;

static bool require_finite(double real, uint32_t position) {
    if (isfinite(real)) return true;
    throw_argument_error(CLASS(ValueError), position, "must be a finite number, %s provided",
                         isnan(real) ? "NAN" : "INF");
    return false;
}

static bool read_step(Value value, Step *step) {
    if (value.tag == TAG_FLOAT) {
        if (!require_finite(value.real, 3)) return false;
        *step = (Step){.real = fabs(value.real), .is_negative = value.real < 0};
        step->is_float = !float_fits_int(step->real) || step->real != floor(step->real);
        if (!step->is_float) step->integer = (uint64_t)step->real;
    } else if (value.integer == INT64_MIN) {
        throw_argument_error(CLASS(ValueError), 3, "must be greater than %" PRId64, value.integer);
        return false;
    } else {
        *step = (Step){.integer = (uint64_t)imaxabs(value.integer), .is_negative = value.integer < 0};
        step->real = (double)step->integer;
    }
    if (step->real == 0) throw_argument_error(CLASS(ValueError), 3, "cannot be 0");
    return step->real != 0;
}

static bool read_bound(Value value, uint32_t position, const char *name, Bound *bound) {
    *bound = (Bound){.number = value};
    if (value.tag == TAG_STRING) {
        const String *text = value.string;
        NumericPrefix parsed = parse_numeric_prefix(text->bytes, text->length);
        bool is_numeric = parsed.number.tag && parsed.is_whole;
        bound->number = is_numeric ? parsed.number : value_int(0);
        bound->is_digit = is_numeric && text->length == 1;
        bound->is_byte = bound->is_digit || (!is_numeric && text->length);
        bound->byte = (unsigned char)text->bytes[0];
        if (text->length == 0)
            builtin_warning("Argument #%u ($%s) must not be empty, casted to 0", position, name);
        else if (!is_numeric && text->length > 1)
            builtin_warning("Argument #%u ($%s) must be a single byte, subsequent bytes are ignored", position, name);
    }
    return !has_thrown() && (bound->number.tag == TAG_INT || require_finite(bound->number.real, position));
}

static bool step_fits(const Step *step, bool is_rising, bool exceeds_span) {
    if (is_rising && step->is_negative)
        throw_argument_error(CLASS(ValueError), 3, "must be greater than 0 for increasing ranges");
    else if (exceeds_span)
        throw_argument_error(CLASS(ValueError), 3,
                             "must be less than the range spanned by argument #1 ($start) and argument #2 ($end)");
    return !has_thrown();
}

static Array *int_range(int64_t start, int64_t end, const Step *step, bool makes_bytes) {
    bool is_rising = start < end;
    int64_t low = is_rising ? start : end, high = is_rising ? end : start;
    uint64_t span = (uint64_t)high - (uint64_t)low, last = span / step->integer;
    if (!step_fits(step, is_rising, span && span < step->integer)) return NULL;
    if (last >= ARRAY_MAX_COUNT - 1) {
        throw_error(CLASS(ValueError),
                    "The supplied range exceeds the maximum array size by %" PRIu64 " elements: start=%" PRId64
                    ", end=%" PRId64 ", step=%" PRIu64 ". Calculated size: %" PRIu64 ". Maximum size: %u.",
                    last - (ARRAY_MAX_COUNT - 1), low, high, step->integer, last, ARRAY_MAX_COUNT);
        return NULL;
    }
    Array *range = array_new(last + 1);
    uint64_t stride = is_rising ? step->integer : -step->integer, next = (uint64_t)start;
    for (uint64_t i = 0; i <= last; i++, next += stride)
        array_append(range, makes_bytes ? value_string(string_of_byte((unsigned char)next)) : value_int((int64_t)next));
    return range;
}

static Array *float_range(double start, double end, const Step *step) {
    bool is_rising = start < end;
    double span = fabs(end - start), size = span / step->real + 1;
    if (!step_fits(step, is_rising, span != 0 && span < step->real)) return NULL;
    if (size >= ARRAY_MAX_COUNT) {
        throw_error(CLASS(ValueError),
                    "The supplied range exceeds the maximum array size by %.1f elements: start=%.1f, end=%.1f, "
                    "step=%.1f. Max size: %u",
                    size - ARRAY_MAX_COUNT, fmin(start, end), fmax(start, end), step->real, ARRAY_MAX_COUNT);
        return NULL;
    }
    size_t count = (size_t)round(size);
    Array *range = array_new(count);
    array_append(range, value_float(start));
    for (size_t i = 1; i < count; i++) {
        double distance = (double)i * step->real;
        double element = is_rising ? start + distance : start - distance;
        if (is_rising ? element > end : element < end) break;
        array_append(range, value_float(element));
    }
    return range;
}

static void warn_of_characters_read_as_zero(const Bound *start, const Bound *end) {
    bool start_is_letter = start->is_byte && !start->is_digit, end_is_letter = end->is_byte && !end->is_digit;
    if (!start_is_letter && !end_is_letter) return;
    if (start->is_byte && end->is_byte) {
        builtin_warning(
            "Argument #3 ($step) must be of type int when generating an array of characters, inputs converted to 0");
        return;
    }
    const char *letter = start_is_letter ? "#1 ($start)" : "#2 ($end)";
    builtin_warning("Argument %s must be a single byte string if argument %s is a single byte string, argument %s "
                    "converted to 0",
                    start_is_letter ? "#2 ($end)" : "#1 ($start)", letter, letter);
}

Array *php_range(Value start_value, Value end_value, Value step_value) {
    Step step;
    Bound start, end;
    if (!read_step(step_value, &step) || !read_bound(start_value, 1, "start", &start) ||
        !read_bound(end_value, 2, "end", &end))
        return NULL;
    if (start.is_byte && end.is_byte && !step.is_float) return int_range(start.byte, end.byte, &step, true);
    warn_of_characters_read_as_zero(&start, &end);
    if (has_thrown()) return NULL;
    if (step.is_float || start.number.tag == TAG_FLOAT || end.number.tag == TAG_FLOAT)
        return float_range(value_to_float(start.number), value_to_float(end.number), &step);
    return int_range(start.number.integer, end.number.integer, &step, false);
}
