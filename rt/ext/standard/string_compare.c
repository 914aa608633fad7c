// rt/ext/standard/string_compare.c: the order of strings, and the distance between them.
#include "rt/ext/api.h"
#include "rt/ext/standard/current_locale.h"
#include "rt/ext/standard/natural.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

int64_t php_substr_compare(String *haystack, String *needle, int64_t offset, Value length, bool case_insensitive) {
    size_t limit = length.tag == TAG_INT ? (size_t)length.integer : SIZE_MAX;
    if (length.tag == TAG_INT && length.integer <= 0) {
        if (length.integer) throw_argument_error(CLASS(ValueError), 4, "must be greater than or equal to 0");
        return 0;
    }
    if (offset > (int64_t)haystack->length) {
        throw_argument_error(CLASS(ValueError), 3, "must be contained in argument #1 ($haystack)");
        return 0;
    }
    Stretch span = stretch_select(haystack->length, offset, length);
    size_t needle_length = needle->length < limit ? needle->length : limit;
    return (case_insensitive ? bytes_compare_caseless : bytes_compare)(haystack->bytes + span.start, span.length,
                                                                       needle->bytes, needle_length);
}

int64_t php_strnatcmp(String *left, String *right) {
    return natural_compare(left->bytes, left->length, right->bytes, right->length, false);
}

int64_t php_strnatcasecmp(String *left, String *right) {
    return natural_compare(left->bytes, left->length, right->bytes, right->length, true);
}

int64_t php_strcoll(String *left, String *right) { return locale_compare(left, right); }

// The longest common substring, plus the similarity of what lies on either side of it.
static size_t similarity(const char *left, size_t left_length, const char *right, size_t right_length) {
    stack_check();
    size_t best = 0, left_start = 0, right_start = 0, improvements = 0;
    for (size_t i = 0; i + best < left_length; i++) {
        for (size_t j = 0; j + best < right_length; j++) {
            size_t run = 0;
            while (i + run < left_length && j + run < right_length && left[i + run] == right[j + run]) run++;
            if (run <= best) continue;
            best = run;
            left_start = i;
            right_start = j;
            improvements++;
        }
    }
    if (!best) return 0;
    size_t left_end = left_start + best, right_end = right_start + best;
    size_t before = improvements > 1 ? similarity(left, left_start, right, right_start) : 0;
    return before + best +
           similarity(left + left_end, left_length - left_end, right + right_end, right_length - right_end);
}

int64_t php_similar_text(String *left, String *right, Reference *percent) {
    size_t common = similarity(left->bytes, left->length, right->bytes, right->length);
    size_t total = left->length + right->length;
    reference_assign(percent, value_float(total ? (double)common * 2.0 * 100.0 / (double)total : 0));
    return (int64_t)common;
}

// Costs are the caller's, so sums may overflow; they wrap around.
static int64_t add_cost(int64_t total, int64_t cost) { return (int64_t)((uint64_t)total + (uint64_t)cost); }
static int64_t least(int64_t left, int64_t right) { return left < right ? left : right; }

int64_t php_levenshtein(String *from, String *to, int64_t insertion, int64_t replacement, int64_t deletion) {
    size_t width = to->length;
    int64_t *row = heap_allocate(heap_checked_size(width + 1, sizeof *row, 0));
    row[0] = 0;
    for (size_t j = 0; j < width; j++) row[j + 1] = add_cost(row[j], insertion);
    for (size_t i = 0; i < from->length; i++) {
        int64_t diagonal = row[0], previous = row[0] = add_cost(diagonal, deletion);
        for (size_t j = 0; j < width; j++) {
            int64_t replaced = add_cost(diagonal, from->bytes[i] == to->bytes[j] ? 0 : replacement);
            diagonal = row[j + 1];
            row[j + 1] = previous = least(least(replaced, add_cost(diagonal, deletion)), add_cost(previous, insertion));
        }
    }
    int64_t distance = row[width];
    heap_free(row);
    return distance;
}
