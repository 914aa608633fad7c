// rt/ext/standard/version.c: version_compare().
#include <stdlib.h>

#include "rt/ext/api.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

// Puts single dots between the parts: "1.0rc1" becomes "1.0.rc.1".
static String *separate_parts(const char *version) {
    if (*version == '#') return string_from_c(version);
    Buffer text = {0};
    buffer_add_byte(&text, *version);
    for (const char *at = version + 1; *at; at++) {
        bool is_mark = byte_is_one_of(*at, "-_+.");
        bool changes_kind = !is_mark && at[-1] != '.' && byte_is_digit(*at) != byte_is_digit(at[-1]);
        bool is_kept = changes_kind || byte_is_alphanumeric(*at);
        if ((changes_kind || !is_kept) && buffer_bytes(&text)[text.length - 1] != '.') buffer_add_byte(&text, '.');
        if (is_kept) buffer_add_byte(&text, *at);
    }
    return buffer_finish(&text);
}

enum { RANK_UNKNOWN, RANK_DEVELOPMENT, RANK_ALPHA, RANK_BETA, RANK_CANDIDATE, RANK_NUMBER, RANK_PATCH };

static int rank_of(const char *part) {
    if (byte_is_digit(*part) || *part == '#') return RANK_NUMBER;
    if (strncmp(part, "dev", 3) == 0) return RANK_DEVELOPMENT;
    if (strncmp(part, "RC", 2) == 0 || strncmp(part, "rc", 2) == 0) return RANK_CANDIDATE;
    return *part == 'a' ? RANK_ALPHA : *part == 'b' ? RANK_BETA : *part == 'p' ? RANK_PATCH : RANK_UNKNOWN;
}

static int order_of(long long left, long long right) { return (left > right) - (left < right); }

// How a version that goes on with `rest` compares with one that has ended.
static int compare_surplus(const char *rest) { return byte_is_digit(*rest) ? 1 : order_of(rank_of(rest), RANK_NUMBER); }

static int compare_parts(const char *left, const char *right) {
    while (*left && *right) {
        int order = byte_is_digit(*left) && byte_is_digit(*right)
                        ? order_of(strtoll(left, NULL, 10), strtoll(right, NULL, 10))
                        : order_of(rank_of(left), rank_of(right));
        if (order) return order;
        left = strchr(left, '.');
        right = strchr(right, '.');
        if (!left || !right) return left ? compare_surplus(left + 1) : right ? -compare_surplus(right + 1) : 0;
        left++;
        right++;
    }
    return compare_surplus(left);
}

static int compare_versions(const char *left, const char *right) {
    if (!*left || !*right) return order_of(*left != 0, *right != 0);
    String *left_parts = separate_parts(left), *right_parts = separate_parts(right);
    int order = compare_parts(left_parts->bytes, right_parts->bytes);
    string_release(left_parts);
    string_release(right_parts);
    return order;
}

Value php_version_compare(String *left, String *right, String *relation) {
    int order = compare_versions(left->bytes, right->bytes);
    if (!relation) return value_int(order);
    if (string_is(relation, "<") || string_is(relation, "lt")) return value_bool(order < 0);
    if (string_is(relation, "<=") || string_is(relation, "le")) return value_bool(order <= 0);
    if (string_is(relation, ">") || string_is(relation, "gt")) return value_bool(order > 0);
    if (string_is(relation, ">=") || string_is(relation, "ge")) return value_bool(order >= 0);
    if (string_is(relation, "==") || string_is(relation, "=") || string_is(relation, "eq"))
        return value_bool(order == 0);
    if (string_is(relation, "!=") || string_is(relation, "<>") || string_is(relation, "ne"))
        return value_bool(order != 0);
    throw_argument_error(CLASS(ValueError), 3, "must be a valid comparison operator");
    return VALUE_NULL;
}
