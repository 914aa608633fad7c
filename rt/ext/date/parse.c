// rt/ext/date/parse.c: what the parsers share.
#include "rt/ext/date/parse.h"

#include <ctype.h>
#include <strings.h>

Parsed parsed_new(void) {
    return (Parsed){.civil = {UNSET, UNSET, UNSET, UNSET, UNSET, UNSET, UNSET}, .shift.total_days = UNSET};
}

void parsed_release(Parsed *parsed) {
    array_release(parsed->warnings.by_position);
    array_release(parsed->errors.by_position);
}

void date_add_problem(Problems *problems, const char *message, size_t position, char byte) {
    if (problems->count == 0) *problems = (Problems){0, array_new(0), message, position, byte};
    problems->count++;
    array_set(problems->by_position, key_int((int64_t)position), value_from_c(message));
}

static bool fill(int64_t *field, int64_t fallback) {
    bool is_given = *field != UNSET;
    if (!is_given) *field = fallback;
    return is_given;
}

void parsed_resolve(const Parsed *parsed, Moment *now, bool keeps_time_of_day) {
    Civil civil = parsed->civil, base = moment_civil(now);
    if (parsed->has_date && !parsed->time_count && !keeps_time_of_day)
        civil.hour = civil.minute = civil.second = civil.microsecond = 0;
    int given = fill(&civil.year, base.year) + fill(&civil.month, base.month) + fill(&civil.day, base.day) +
                fill(&civil.hour, base.hour) + fill(&civil.minute, base.minute) + fill(&civil.second, base.second);
    fill(&civil.microsecond, given ? 0 : base.microsecond);
    if (parsed->zone.kind) now->zone = parsed->zone;
    moment_place(now, civil, parsed->has_shift ? &parsed->shift : NULL, PREFER_NEITHER);
}

int64_t date_scan_number(const char **cursor, int width, int *length) {
    *cursor += strcspn(*cursor, "0123456789");
    int64_t number = 0;
    int count = 0;
    for (; count < width && isdigit((unsigned char)**cursor); count++) number = number * 10 + (*(*cursor)++ - '0');
    if (length) *length = count;
    return count ? number : UNSET;
}

bool date_scan_signed_number(const char **cursor, int width, int64_t *number, bool *is_too_large) {
    int sign = 1;
    *number = 0;
    *is_too_large = false;
    for (*cursor += strcspn(*cursor, "0123456789+-"); **cursor == '+' || **cursor == '-'; ++*cursor)
        if (**cursor == '-') sign = -sign;
    *cursor += strcspn(*cursor, "0123456789");
    if (!**cursor) return false;
    for (; width > 0 && isdigit((unsigned char)**cursor); width--, ++*cursor)
        *is_too_large |= __builtin_mul_overflow(*number, 10, number) ||
                         __builtin_add_overflow(*number, sign * (**cursor - '0'), number);
    if (*is_too_large) *number = 0;
    return true;
}

size_t date_letter_count(const char *text) {
    size_t count = 0;
    while (ascii_lower(text[count]) >= 'a' && ascii_lower(text[count]) <= 'z') count++;
    return count;
}

static bool spells(const char *word, size_t length, const char *name) {
    return length == strlen(name) && strncasecmp(word, name, length) == 0;
}

int date_scan_month(const char **cursor) {
    static const char *const numerals[] = {"i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"};
    const char *word = *cursor;
    size_t length = date_letter_count(word);
    *cursor += length;
    for (int month = 0; month < 12; month++)
        if ((length == 3 && strncasecmp(word, date_month_names[month], 3) == 0) ||
            spells(word, length, date_month_names[month]) || spells(word, length, numerals[month]))
            return month + 1;
    return spells(word, length, "sept") ? 9 : 0;
}

int date_weekday_named(const char *word, size_t length) {
    for (int weekday = 0; weekday < 7 && length >= 3; weekday++) {
        const char *name = date_weekday_names[weekday];
        if (strncasecmp(word, name, 3)) continue;
        bool is_plural = ascii_lower(word[length - 1]) == 's' && spells(word, length - 1, name);
        bool is_known = length == 3 || is_plural || spells(word, length, name) || spells(word, length, "tues") ||
                        spells(word, length, "wednes") || spells(word, length, "thur") || spells(word, length, "thurs");
        return is_known ? weekday : -1;
    }
    return -1;
}
