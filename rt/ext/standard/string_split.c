// rt/ext/standard/string_split.c: taking strings apart and joining them.
#include "rt/core/ops/fast_support.h"
#include "rt/ext/api.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

String *php_substr(String *string, int64_t offset, Value length) {
    return string_part(string, offset, length.tag == TAG_INT ? length.integer : INT64_MAX);
}

INLINE ByteSet trimmed_set(const String *characters) {
    static const char usual[] = " \n\r\t\v";  // and its NUL
    const uint64_t usual_bits = 1ULL << ' ' | 1 << '\n' | 1 << '\r' | 1 << '\t' | 1 << '\v' | 1;
    if (characters->length == sizeof usual && memcmp(characters->bytes, usual, sizeof usual) == 0)
        return (ByteSet){{usual_bits}};
    return characters->length == 1 ? byte_set_of(characters->bytes, 1) : byte_set_with_ranges(characters);
}

INLINE String *trim(String *string, const String *characters, bool trims_start, bool trims_end) {
    ByteSet set = trimmed_set(characters);
    size_t start = 0, end = string->length;
    while (trims_start && start < end && byte_set_has(&set, string->bytes[start])) start++;
    while (trims_end && start < end && byte_set_has(&set, string->bytes[end - 1])) end--;
    return string_slice(string, start, end - start);
}

String *php_trim(String *string, String *characters) { return trim(string, characters, true, true); }
String *php_ltrim(String *string, String *characters) { return trim(string, characters, true, false); }
String *php_rtrim(String *string, String *characters) { return trim(string, characters, false, true); }

// Most pieces are short, and for those a call to memchr costs more than the search.
INLINE const char *find_separator(const char *at, const char *end, const String *separator) {
    enum { NEARBY = 12 };
    if (separator->length == 1) {
        for (int i = 0; i < NEARBY; i++, at++) {
            if (at == end) return NULL;
            if (*at == separator->bytes[0]) return at;
        }
    }
    return bytes_find(at, end, separator->bytes, separator->length);
}

Array *php_explode(String *separator, String *string, int64_t limit) {
    enum { USUAL_COUNT = 8 };
    if (!separator->length) {
        throw_argument_error(CLASS(ValueError), 1, "must not be empty");
        return NULL;
    }
    Array *pieces = array_new(USUAL_COUNT);
    const char *at = string->bytes, *end = string_end(string), *found;
    for (int64_t room = limit < 0 ? INT64_MAX : limit; room > 1 && (found = find_separator(at, end, separator));
         room--) {
        array_append(pieces, value_string(string_between(at, found)));
        at = found + separator->length;
    }
    array_append(pieces, value_string(string_slice(string, (size_t)(at - string->bytes), (size_t)(end - at))));
    for (; limit < 0 && array_count(pieces); limit++) value_release(array_pop(pieces));
    return pieces;
}

static String *join_converting(const String *separator, const Array *pieces) {
    Buffer joined = {0};
    ARRAY_FOR_EACH(piece, pieces) {
        if (piece.value.tag == TAG_INT) {
            buffer_add_int(&joined, piece.value.integer);
        } else {
            String *text = value_to_string(piece.value);
            buffer_add_string(&joined, text);
            string_release(text);
        }
        buffer_add_string(&joined, separator);
    }
    joined.length -= separator->length;
    return buffer_finish(&joined);
}

static String *join(const String *separator, const Array *pieces) {
    size_t remaining = array_count(pieces), length = 0;
    if (!remaining) return string_empty();
    ARRAY_FOR_EACH(piece, pieces) {
        if (remaining == 1) return value_to_string(piece.value);
        if (piece.value.tag != TAG_STRING) return join_converting(separator, pieces);
        length += piece.value.string->length;
    }
    String *joined = string_allocate(heap_checked_size(remaining - 1, separator->length, length));
    char *end = joined->bytes;
    ARRAY_FOR_EACH(piece, pieces) {
        end = bytes_put(end, piece.value.string->bytes, piece.value.string->length);
        if (--remaining) end = bytes_put(end, separator->bytes, separator->length);
    }
    return joined;
}

String *php_implode(Value separator, Array *array) {
    if (separator.tag == TAG_STRING && array) return join(separator.string, array);
    if (separator.tag == TAG_ARRAY && !array) return join(LITERAL(""), separator.array);
    if (array)
        throw_argument_error(CLASS(TypeError), 1, "must be of type string, array given");
    else
        throw_error(CLASS(TypeError),
                    "%s(): If argument #1 ($separator) is of type string, argument #2 ($array) must be of type array, "
                    "null given",
                    request.frame->function->name->bytes);
    return NULL;
}

Array *php_str_split(String *string, int64_t length) {
    if (length < 1) {
        throw_argument_error(CLASS(ValueError), 2, "must be greater than 0");
        return NULL;
    }
    size_t step = (size_t)length;
    Array *pieces = array_new((string->length + step - 1) / step);
    for (size_t start = 0; start < string->length; start += step) {
        size_t rest = string->length - start;
        array_append(pieces, value_string(step == 1 ? string_of_byte((unsigned char)string->bytes[start])
                                                    : string_slice(string, start, rest < step ? rest : step)));
    }
    return pieces;
}

typedef struct Tokenizer {
    String *text;
    size_t position;
} Tokenizer;

static void tokenizer_finish(void *state) { string_release(((Tokenizer *)state)->text); }

Value php_strtok(String *string, String *token) {
    static StateKey key = {.size = sizeof(Tokenizer), .finish = tokenizer_finish};
    Tokenizer *tokenizer = request_state(&key);
    if (token) {
        string_release(tokenizer->text);
        *tokenizer = (Tokenizer){.text = string_retain(string)};
    }
    String *text = tokenizer->text, *delimiters = token ? token : string;
    if (!text) {
        builtin_warning("Both arguments must be provided when starting tokenization");
        return VALUE_FALSE;
    }
    if (tokenizer->position >= text->length) return VALUE_FALSE;
    ByteSet set = byte_set_of(delimiters->bytes, delimiters->length);
    size_t start = tokenizer->position;
    while (start < text->length && byte_set_has(&set, text->bytes[start])) start++;
    if (start == text->length) {
        string_release(text);
        tokenizer->text = NULL;
        return VALUE_FALSE;
    }
    size_t end = start;
    while (end < text->length && !byte_set_has(&set, text->bytes[end])) end++;
    tokenizer->position = end + 1;
    return value_string(string_slice(text, start, end - start));
}
