// rt/ext/standard/string_replace.c: replacing parts of strings.
#include "rt/ext/api.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

// Looks for `needle` in `searched`, which is the subject or its lower-case form, and copies from the subject.
static String *replace_in(String *subject, const String *searched, const String *needle, const String *replacement,
                          int64_t *count) {
    const char *at = searched->bytes, *end = string_end(searched);
    const char *found = bytes_find(at, end, needle->bytes, needle->length);
    if (!found) return string_retain(subject);
    size_t length = subject->length;
    if (replacement->length > needle->length) {
        size_t matches = 0;
        for (const char *next = found; next;
             next = bytes_find(next + needle->length, end, needle->bytes, needle->length))
            matches++;
        length = heap_checked_size(matches, replacement->length - needle->length, length);
    }
    String *result = string_allocate(length);
    char *target = result->bytes;
    for (; found; found = bytes_find(at, end, needle->bytes, needle->length)) {
        target = bytes_put(target, subject->bytes + (at - searched->bytes), (size_t)(found - at));
        target = bytes_put(target, replacement->bytes, replacement->length);
        at = found + needle->length;
        ++*count;
    }
    target = bytes_put(target, subject->bytes + (at - searched->bytes), (size_t)(end - at));
    return replacement->length < needle->length ? string_truncate(result, target) : result;
}

typedef struct Replacement {
    Value search, replace;
    bool ignores_case;
    int64_t count;
} Replacement;

static String *replace_one(Replacement *job, String *subject, String *needle, const String *replacement) {
    if (!needle->length) return string_retain(subject);
    if (!job->ignores_case) return replace_in(subject, subject, needle, replacement, &job->count);
    String *lower_subject = string_lower(subject), *lower_needle = string_lower(needle);
    String *result = replace_in(subject, lower_subject, lower_needle, replacement, &job->count);
    string_release(lower_subject);
    string_release(lower_needle);
    return result;
}

// A string serves every turn; an array gives its elements, and then empty strings.
static String *next_replacement(Value replace, ArrayEntry *entry) {
    if (replace.tag == TAG_STRING) return string_retain(replace.string);
    return array_step(replace.array, entry) ? value_to_string(entry->value) : string_empty();
}

static String *replace_all(Replacement *job, String *subject) {
    if (!subject->length) return string_empty();
    if (job->search.tag == TAG_STRING) return replace_one(job, subject, job->search.string, job->replace.string);
    string_retain(subject);
    ArrayEntry replacements = {0};
    ARRAY_FOR_EACH(search, job->search.array) {
        String *needle = value_to_string(search.value), *replacement = next_replacement(job->replace, &replacements);
        String *result = replace_one(job, subject, needle, replacement);
        string_release(needle);
        string_release(replacement);
        string_release(subject);
        subject = result;
        if (!subject->length) break;
    }
    return subject;
}

static Array *replace_in_each(Replacement *job, const Array *subjects) {
    Array *results = array_new(array_count(subjects));
    ARRAY_FOR_EACH(entry, subjects) {
        String *subject = value_to_string(entry.value);
        array_set(results, entry.key, value_string(replace_all(job, subject)));
        string_release(subject);
    }
    return results;
}

static Value run_replacement(Replacement job, Value subject, Reference *count) {
    if (job.search.tag == TAG_STRING && job.replace.tag == TAG_ARRAY) {
        throw_argument_error(CLASS(TypeError), 2, "must be of type string when argument #1 ($search) is a string");
        return VALUE_NULL;
    }
    Value result = subject.tag == TAG_STRING ? value_string(replace_all(&job, subject.string))
                                             : value_array(replace_in_each(&job, subject.array));
    if (count) reference_assign(count, value_int(job.count));
    return result;
}

Value php_str_replace(Value search, Value replace, Value subject, Reference *count) {
    return run_replacement((Replacement){.search = search, .replace = replace}, subject, count);
}

Value php_str_ireplace(Value search, Value replace, Value subject, Reference *count) {
    return run_replacement((Replacement){.search = search, .replace = replace, .ignores_case = true}, subject, count);
}

static String *translate_bytes(String *string, const String *from, const String *to) {
    unsigned char change[256] = {0};  // what to XOR each byte with, so that the identity needs no filling in
    for (size_t i = 0; i < from->length && i < to->length; i++)
        change[(unsigned char)from->bytes[i]] = from->bytes[i] ^ to->bytes[i];
    const unsigned char *bytes = (const unsigned char *)string->bytes;
    size_t length = string->length, same = 0;
    while (same < length && !change[bytes[same]]) same++;
    if (same == length) return string_retain(string);
    String *result = string_duplicate(string);
    for (size_t i = same; i < length; i++) result->bytes[i] = (char)(bytes[i] ^ change[bytes[i]]);
    return result;
}

enum { FEW_PAIRS = 16, LENGTH_BITS = 64 };

typedef struct Pairs {
    const Array *table;  // every key is a string
    bool starts_key[256];
    uint64_t lengths;  // a bit for each key's length, modulo LENGTH_BITS
    size_t shortest, longest, count;
    const String *keys[FEW_PAIRS];  // if there are no more than these, comparing each beats hashing
    const Value *values[FEW_PAIRS];
} Pairs;

// False if some key is an integer.
static bool pairs_index(Pairs *pairs, const Array *table) {
    memset(pairs->starts_key, 0, sizeof pairs->starts_key);
    pairs->table = table;
    pairs->lengths = pairs->longest = pairs->count = 0;
    pairs->shortest = SIZE_MAX;
    ARRAY_FOR_EACH(pair, table) {
        const String *key = pair.key.string;
        if (!key) return false;
        if (!key->length) continue;
        pairs->starts_key[(unsigned char)key->bytes[0]] = true;
        pairs->lengths |= (uint64_t)1 << key->length % LENGTH_BITS;
        if (key->length < pairs->shortest) pairs->shortest = key->length;
        if (key->length > pairs->longest) pairs->longest = key->length;
        if (pairs->count < FEW_PAIRS) {
            pairs->keys[pairs->count] = key;
            pairs->values[pairs->count] = pair.slot;
        }
        pairs->count++;
    }
    return true;
}

// The value of the longest key at the start of `text`, or NULL. *length goes from the room to the key's length.
static const Value *pairs_match(const Pairs *pairs, const char *text, size_t *length) {
    size_t room = *length < pairs->longest ? *length : pairs->longest;
    const Value *best = NULL;
    if (pairs->count > FEW_PAIRS) {
        for (*length = room; *length >= pairs->shortest; --*length)
            if (pairs->lengths >> *length % LENGTH_BITS & 1 && (best = array_find_bytes(pairs->table, text, *length)))
                break;
        return best;
    }
    *length = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        const String *key = pairs->keys[i];
        if (key->bytes[0] != text[0] || key->length > room || key->length <= *length) continue;
        if (key->bytes[key->length - 1] != text[key->length - 1]) continue;
        if (key->length > 2 && memcmp(key->bytes, text, key->length) != 0) continue;
        best = pairs->values[i];
        *length = key->length;
    }
    return best;
}

static String *pairs_apply(const Pairs *pairs, String *string) {
    Buffer result = {0};
    const char *copied = string->bytes, *end = string_end(string);
    for (const char *at = copied; at < end; at++) {
        if (!pairs->starts_key[(unsigned char)*at]) continue;
        size_t length = (size_t)(end - at);
        const Value *match = pairs_match(pairs, at, &length);
        if (!match) continue;
        if (!result.storage) buffer_reserve(&result, string->length + string->length / 4);
        String *replacement = value_to_string(*match);
        buffer_add_between(&result, copied, at);
        buffer_add_string(&result, replacement);
        string_release(replacement);
        copied = at + length;
        at = copied - 1;
    }
    if (!result.storage) return string_retain(string);
    buffer_add_between(&result, copied, end);
    return buffer_finish(&result);
}

static String *translate_pairs(String *string, Array *from) {
    if (!string->length) return string_empty();
    Pairs pairs;
    Array *named = NULL;
    if (!pairs_index(&pairs, from)) pairs_index(&pairs, named = array_to_property_table(from));
    if (pairs.count < array_count(from)) builtin_warning("Ignoring replacement of empty string");
    String *result = pairs_apply(&pairs, string);
    array_release(named);
    return result;
}

String *php_strtr(String *string, Value from, String *to) {
    bool has_target = builtin_argument_count() > 2;
    if (from.tag == TAG_ARRAY && !has_target) return translate_pairs(string, from.array);
    if (from.tag != TAG_STRING || !has_target) {
        if (!builtin_coerce(request.frame, 1, &(Type){.mask = has_target ? TYPE_STRING : TYPE_ARRAY})) return NULL;
        from = request.frame->arguments[1];
    }
    if (!to) builtin_deprecated("Passing null to parameter #3 ($to) of type ?string is deprecated");
    return translate_bytes(string, from.string, to ? to : LITERAL(""));
}

static String *splice(const String *string, OWNED String *replacement, int64_t offset, Value length) {
    Stretch span = stretch_select(string->length, offset, length);
    size_t tail = span.start + span.length;
    String *result = string_allocate(string->length - span.length + replacement->length);
    char *target = bytes_put(result->bytes, string->bytes, span.start);
    target = bytes_put(target, replacement->bytes, replacement->length);
    bytes_put(target, string->bytes + tail, string->length - tail);
    string_release(replacement);
    return result;
}

// As next_replacement, for integers; null when there are no more.
static Value next_integer(Value source, ArrayEntry *entry) {
    if (source.tag != TAG_ARRAY) return source;
    return array_step(source.array, entry) ? value_int(value_to_int(entry->value)) : VALUE_NULL;
}

Value php_substr_replace(Value string, Value replace, Value offset, Value length) {
    ArrayEntry replacements = {0}, offsets = {0}, lengths = {0};
    if (string.tag == TAG_STRING) {
        if (offset.tag != TAG_ARRAY && length.tag != TAG_ARRAY)
            return value_string(
                splice(string.string, next_replacement(replace, &replacements), offset.integer, length));
        throw_argument_error(CLASS(TypeError), offset.tag == TAG_ARRAY ? 3 : 4,
                             "cannot be an array when working on a single string");
        return VALUE_NULL;
    }
    Array *results = array_new(array_count(string.array));
    ARRAY_FOR_EACH(entry, string.array) {
        String *subject = value_to_string(entry.value);
        int64_t start = value_to_int(next_integer(offset, &offsets));
        Value count = next_integer(length, &lengths);
        String *result = splice(subject, next_replacement(replace, &replacements), start, count);
        array_set(results, entry.key, value_string(result));
        string_release(subject);
    }
    return value_array(results);
}
