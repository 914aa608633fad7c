// rt/ext/filter/filter.h: the filters, each of which turns one string into a value.
#pragma once

#include "filter_stubs.h"
#include "rt/ext/api.h"
#include "rt/ext/standard/text.h"

typedef struct Criteria {
    int64_t flags;
    Value options;  // borrowed: an array, the callback of FILTER_CALLBACK, or undefined
} Criteria;

#define HAS_FLAG(criteria, name) (((criteria)->flags & CONSTANT_FILTER_##name) != 0)

// Borrowed; undefined if it is not there.
Value criteria_option(const Criteria *criteria, const char *name);

// The result is undefined if the text fails.
typedef Value Rule(String *text, const Criteria *criteria);

Rule validate_int, validate_bool, validate_float, validate_regexp;
Rule validate_domain, validate_url, validate_email, validate_ip, validate_mac;
Rule sanitize_string, sanitize_encoded, sanitize_special_chars, sanitize_full_special_chars, sanitize_raw;
Rule sanitize_email, sanitize_url, sanitize_int, sanitize_float, sanitize_slashes;

INLINE Value accepted_if(bool is_valid, String *text) {
    return is_valid ? value_string(string_retain(text)) : VALUE_UNDEFINED;
}
