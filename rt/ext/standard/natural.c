#include "rt/ext/standard/natural.h"

#include <ctype.h>

#include "rt/ext/standard/current_locale.h"
#include "rt/ext/standard/text.h"

static int order_of(size_t left, size_t right) { return (left > right) - (left < right); }

static size_t count_digits(const char *text) {
    size_t count = 0;
    while (byte_is_digit(text[count])) count++;
    return count;
}

// A run that starts with a zero is read as a fraction, from the left; otherwise the longer run is the greater.
static int compare_numbers(const char *left, size_t left_length, const char *right, size_t right_length) {
    bool is_fraction = *left == '0' || *right == '0';
    if (!is_fraction && left_length != right_length) return order_of(left_length, right_length);
    int order = bytes_compare(left, left_length, right, right_length);
    return (order > 0) - (order < 0);
}

static unsigned char upper(char byte, locale_t locale) {
    return locale ? toupper_l((unsigned char)byte, locale) : ascii_upper(byte);
}

int natural_compare(const char *left, size_t left_length, const char *right, size_t right_length, bool ignores_case) {
    if (!left_length || !right_length) return order_of(left_length, right_length);
    locale_t locale = ignores_case ? locale_handle_if_installed(LC_CTYPE) : NULL;
    const char *left_end = left + left_length, *right_end = right + right_length;
    while (*left == '0' && byte_is_digit(left[1])) left++;
    while (*right == '0' && byte_is_digit(right[1])) right++;
    while (left < left_end && right < right_end) {
        while (byte_is_space(*left)) left++;
        while (byte_is_space(*right)) right++;
        if (byte_is_digit(*left) && byte_is_digit(*right)) {
            size_t left_digits = count_digits(left), right_digits = count_digits(right);
            int order = compare_numbers(left, left_digits, right, right_digits);
            if (order) return order;
            left += left_digits;
            right += right_digits;
            if (left == left_end || right == right_end) break;
        }
        unsigned char left_byte = ignores_case ? upper(*left, locale) : *left;
        unsigned char right_byte = ignores_case ? upper(*right, locale) : *right;
        if (left_byte != right_byte) return order_of(left_byte, right_byte);
        left++;
        right++;
    }
    return order_of(left < left_end, right < right_end);
}
