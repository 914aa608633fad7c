// rt/ext/standard/string_transform.c: making a string from another, byte by byte.
#include "rt/ext/api.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

String *php_strtolower(String *string) { return string_lower(string); }
String *php_strtoupper(String *string) { return string_upper(string); }

static String *with_first_byte(String *string, char first) {
    if (string->bytes[0] == first) return string_retain(string);
    String *result = string_duplicate(string);
    result->bytes[0] = first;
    return result;
}

String *php_ucfirst(String *string) { return with_first_byte(string, ascii_upper(string->bytes[0])); }
String *php_lcfirst(String *string) { return with_first_byte(string, ascii_lower(string->bytes[0])); }

String *php_ucwords(String *string, String *separators) {
    if (!string->length) return string_empty();
    ByteSet set = byte_set_with_ranges(separators);
    String *result = string_duplicate(string);
    char *bytes = result->bytes;
    bytes[0] = ascii_upper(bytes[0]);
    for (size_t i = 1, length = result->length; i < length; i++)
        if (byte_set_has(&set, bytes[i - 1])) bytes[i] = ascii_upper(bytes[i]);
    return result;
}

String *php_strrev(String *string) {
    size_t length = string->length, done = 0;
    String *result = string_allocate(length);
    for (uint64_t word; length - done >= sizeof word; done += sizeof word) {
        memcpy(&word, string->bytes + length - done - sizeof word, sizeof word);
        word = __builtin_bswap64(word);
        memcpy(result->bytes + done, &word, sizeof word);
    }
    for (; done < length; done++) result->bytes[done] = string->bytes[length - done - 1];
    return result;
}

String *php_str_rot13(String *string) {
    String *result = string_allocate(string->length);
    for (size_t i = 0, length = string->length; i < length; i++) {
        char byte = string->bytes[i];
        result->bytes[i] = (char)(!byte_is_letter(byte) ? byte : ascii_lower(byte) < 'n' ? byte + 13 : byte - 13);
    }
    return result;
}

// Fills `length` bytes with copies of the pattern, doubling what is there each time.
static char *fill(char *target, size_t length, const String *pattern) {
    if (pattern->length == 1) return (char *)memset(target, pattern->bytes[0], length) + length;
    size_t done = pattern->length < length ? pattern->length : length;
    bytes_copy(target, pattern->bytes, done);
    for (; done < length; done *= 2) bytes_copy(target + done, target, done < length - done ? done : length - done);
    return target + length;
}

String *php_str_repeat(String *string, int64_t times) {
    if (times < 0) {
        throw_argument_error(CLASS(ValueError), 2, "must be greater than or equal to 0");
        return NULL;
    }
    if (!times || !string->length) return string_empty();
    if (times == 1) return string_retain(string);
    enum { STRING_HEADER_SIZE = 32 };  // as PHP counts it in its message about overflow
    size_t length = heap_checked_size(string->length, (size_t)times, STRING_HEADER_SIZE) - STRING_HEADER_SIZE;
    String *result = string_allocate(length);
    fill(result->bytes, length, string);
    return result;
}

String *php_str_pad(String *string, int64_t length, String *pad_string, int64_t pad_type) {
    if (length < 0 || (size_t)length <= string->length) return string_retain(string);
    if (!pad_string->length) {
        throw_argument_error(CLASS(ValueError), 3, "must not be empty");
        return NULL;
    }
    if (pad_type < CONSTANT_STR_PAD_LEFT || pad_type > CONSTANT_STR_PAD_BOTH) {
        throw_argument_error(CLASS(ValueError), 4, "must be STR_PAD_LEFT, STR_PAD_RIGHT, or STR_PAD_BOTH");
        return NULL;
    }
    size_t padding = (size_t)length - string->length;
    size_t left = pad_type == CONSTANT_STR_PAD_LEFT ? padding : pad_type == CONSTANT_STR_PAD_BOTH ? padding / 2 : 0;
    String *result = string_allocate((size_t)length);
    fill(bytes_put(fill(result->bytes, left, pad_string), string->bytes, string->length), padding - left, pad_string);
    return result;
}

int64_t php_ord(String *character) {
    if (UNLIKELY(character->length != 1))
        builtin_deprecated(character->length
                               ? "Providing a string that is not one byte long is deprecated. Use ord($str[0]) instead"
                               : "Providing an empty string is deprecated");
    return (unsigned char)character->bytes[0];
}

String *php_chr(int64_t codepoint) {
    if (UNLIKELY((uint64_t)codepoint > UINT8_MAX))
        builtin_deprecated(
            "Providing a value not in-between 0 and 255 is deprecated, this is because a byte value must "
            "be in the [0, 255] interval. The value used will be constrained using %% 256");
    return string_of_byte((unsigned char)codepoint);
}

static bool check_alphanumeric(const String *string) {
    size_t count = 0;
    while (byte_is_alphanumeric(string->bytes[count])) count++;
    if (count && count == string->length) return true;
    throw_argument_error(CLASS(ValueError), 1,
                         string->length ? "must be composed only of alphanumeric ASCII characters"
                                        : "must not be empty");
    return false;
}

String *php_str_increment(String *string) { return check_alphanumeric(string) ? string_successor(string) : NULL; }

String *php_str_decrement(String *string) {
    if (!check_alphanumeric(string)) return NULL;
    if (string->bytes[0] == '0' || string_is_caseless(string, "a")) {
        throw_argument_error(CLASS(ValueError), 1, "\"%s\" is out of decrement range", string->bytes);
        return NULL;
    }
    String *result = string_duplicate(string);
    bool borrows = true;
    for (size_t i = result->length; borrows && i--;) {
        char byte = result->bytes[i];
        borrows = byte_is_one_of(byte, "0aA");
        result->bytes[i] = (char)(!borrows ? byte - 1 : byte == '0' ? '9' : byte + ('z' - 'a'));
    }
    if (!borrows && (result->bytes[0] != '0' || result->length == 1)) return result;
    String *shorter = string_slice(result, 1, result->length - 1);
    string_release(result);
    return shorter;
}
