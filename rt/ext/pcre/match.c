// rt/ext/pcre/match.c: the functions that find, filter and split.
#include <inttypes.h>

#include "pcre_stubs.h"
#include "rt/ext/api.h"
#include "rt/ext/pcre/pattern.h"
#include "rt/ext/standard/text.h"

enum { ORDER_MASK = 0xFF };

// Returns how many matches there were. The matches go to *groups, if that is not NULL.
typedef int64_t Collector(Search *search, int64_t flags, Array **groups);

static int64_t collect_first(Search *search, int64_t flags, Array **groups) {
    if (!search_next(search)) return 0;
    if (groups) *groups = search_groups(search, flags);
    return 1;
}

static int64_t collect_by_match(Search *search, int64_t flags, Array **groups) {
    int64_t count = 0;
    if (groups) *groups = array_new(0);
    for (; search_next(search); count++)
        if (groups) array_append(*groups, value_array(search_groups(search, flags)));
    return count;
}

static int64_t collect_by_group(Search *search, int64_t flags, Array **groups) {
    const Pattern *pattern = search->pattern;
    if (search->position > search->subject->length) return collect_by_match(search, flags, groups);
    Array **columns = heap_allocate(pattern->group_count * sizeof(Array *)), *marks = NULL;
    for (uint32_t i = 0; i < pattern->group_count; i++) columns[i] = array_new(0);
    int64_t count = 0;
    for (; search_next(search); count++) {
        for (uint32_t i = 0; i < pattern->group_count; i++) array_append(columns[i], search_group(search, i, flags));
        if (search->mark && !marks) marks = array_new(0);
        if (search->mark) array_set(marks, key_int(count), value_from_c(search->mark));
    }
    *groups = array_new(pattern->group_count);
    for (uint32_t i = 0; i < pattern->group_count; i++) {
        if (pattern->names && pattern->names[i])
            array_set(*groups, key_name(pattern->names[i]), value_array(array_retain(columns[i])));
        array_append(*groups, value_array(columns[i]));
    }
    if (marks) array_set_c(*groups, "MARK", value_array(marks));
    heap_free(columns);
    return count;
}

// `collect` is NULL if the flags are invalid.
INLINE Value match(String *source, String *subject, Reference *matches, int64_t flags, int64_t offset,
                   Collector *collect) {
    Pattern *pattern = pattern_compile(source);
    if (!pattern) return VALUE_FALSE;
    size_t start = offset >= 0 ? (size_t)offset : stretch_select(subject->length, offset, VALUE_NULL).start;
    Search search = {.pattern = pattern, .subject = subject, .position = start};
    Array *groups = NULL;
    int64_t count = 0;
    *pattern_last_error() = CONSTANT_PREG_NO_ERROR;
    if (offset == INT64_MIN)
        throw_argument_error(CLASS(ValueError), 5, "must be greater than %" PRId64, INT64_MIN);
    else if (!collect)
        throw_argument_error(CLASS(ValueError), 4, "must be a PREG_* constant");
    else
        count = collect(&search, flags, matches ? &groups : NULL);
    pattern_release(pattern);
    if (matches) reference_assign(matches, value_array(groups ? groups : array_empty()));
    return search.has_failed ? VALUE_FALSE : value_int(count);
}

Value php_preg_match(String *pattern, String *subject, Reference *matches, int64_t flags, int64_t offset) {
    return match(pattern, subject, matches, flags, offset, flags & ORDER_MASK ? NULL : collect_first);
}

Value php_preg_match_all(String *pattern, String *subject, Reference *matches, int64_t flags, int64_t offset) {
    int64_t order = flags & ORDER_MASK;
    Collector *collect = order == CONSTANT_PREG_SET_ORDER || !matches ? collect_by_match : collect_by_group;
    return match(pattern, subject, matches, flags, offset, order > CONSTANT_PREG_SET_ORDER ? NULL : collect);
}

// False if it is left out for being empty.
static bool add_piece(Array *pieces, String *subject, size_t start, size_t end, int64_t flags) {
    if (start == end && flags & CONSTANT_PREG_SPLIT_NO_EMPTY) return false;
    Search piece = {.subject = subject, .count = 1, .offsets = (size_t[]){start, end}};
    return array_append(
        pieces, search_group(&piece, 0, flags & CONSTANT_PREG_SPLIT_OFFSET_CAPTURE ? CONSTANT_PREG_OFFSET_CAPTURE : 0));
}

Value php_preg_split(String *source, String *subject, int64_t limit, int64_t flags) {
    Pattern *pattern = pattern_compile(source);
    if (!pattern) return VALUE_FALSE;
    *pattern_last_error() = CONSTANT_PREG_NO_ERROR;
    Search search = {.pattern = pattern, .subject = subject};
    Array *pieces = array_new(8);
    size_t start = 0;
    for (int64_t room = limit == 0 || limit == -1 ? INT64_MAX : limit; room > 1 && search_next(&search);) {
        const size_t *offsets = search.offsets;
        room -= add_piece(pieces, subject, start, offsets[0], flags);
        for (size_t i = 1; flags & CONSTANT_PREG_SPLIT_DELIM_CAPTURE && i < search.count; i++)
            add_piece(pieces, subject, offsets[2 * i], offsets[2 * i + 1], flags);
        start = offsets[1];
    }
    pattern_release(pattern);
    add_piece(pieces, subject, start, subject->length, flags);
    if (!search.has_failed) return value_array(pieces);
    array_release(pieces);
    return VALUE_FALSE;
}

Value php_preg_grep(String *source, Array *subjects, int64_t flags) {
    Pattern *pattern = pattern_compile(source);
    if (!pattern) return VALUE_FALSE;
    *pattern_last_error() = CONSTANT_PREG_NO_ERROR;
    Array *kept = array_new(0);
    ARRAY_FOR_EACH(entry, subjects) {
        Search search = {.pattern = pattern, .subject = value_to_string(entry.value)};
        bool is_kept = search_next(&search) != !!(flags & CONSTANT_PREG_GREP_INVERT);
        string_release(search.subject);
        if (search.has_failed) break;
        if (is_kept) array_set(kept, entry.key, value_retain(*entry.slot));
    }
    pattern_release(pattern);
    return value_array(kept);
}

String *php_preg_quote(String *text, String *delimiter) {
    static const char special[] = ".\\+*?[^$(){}=!><|:-#]";
    ByteSet set = byte_set_of(special, sizeof special);
    if (delimiter) byte_set_add(&set, delimiter->bytes[0]);
    const char *at = text->bytes, *end = string_end(text);
    while (!byte_set_has(&set, *at)) at++;
    if (at == end) return string_retain(text);
    Buffer quoted = {0};
    for (buffer_add_between(&quoted, text->bytes, at); at < end; at++) {
        if (byte_set_has(&set, *at)) buffer_add_byte(&quoted, '\\');
        buffer_add(&quoted, *at ? at : "000", *at ? 1 : 3);
    }
    return buffer_finish(&quoted);
}

int64_t php_preg_last_error(void) { return *pattern_last_error(); }

String *php_preg_last_error_msg(void) {
    static const char *const messages[] = {
        [CONSTANT_PREG_NO_ERROR] = "No error",
        [CONSTANT_PREG_INTERNAL_ERROR] = "Internal error",
        [CONSTANT_PREG_BACKTRACK_LIMIT_ERROR] = "Backtrack limit exhausted",
        [CONSTANT_PREG_RECURSION_LIMIT_ERROR] = "Recursion limit exhausted",
        [CONSTANT_PREG_BAD_UTF8_ERROR] = "Malformed UTF-8 characters, possibly incorrectly encoded",
        [CONSTANT_PREG_BAD_UTF8_OFFSET_ERROR] =
            "The offset did not correspond to the beginning of a valid UTF-8 code point",
        [CONSTANT_PREG_JIT_STACKLIMIT_ERROR] = "JIT stack limit exhausted",
    };
    return string_from_c(messages[*pattern_last_error()]);
}
