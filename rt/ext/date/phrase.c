#include "rt/ext/date/phrase.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

void phrase_error(Phrase *phrase, const char *message) {
    date_add_problem(&phrase->parsed->errors, message, phrase->position, phrase->first_byte);
}

static void go_to_midnight(Parsed *parsed) {
    parsed->civil.hour = parsed->civil.minute = parsed->civil.second = parsed->civil.microsecond = 0;
}

static void forget_time(Parsed *parsed) {
    parsed->time_count = 0;
    go_to_midnight(parsed);
}

static bool claim_time(Phrase *phrase) {
    if (phrase->parsed->time_count) {
        phrase_error(phrase, "Double time specification");
        return false;
    }
    phrase->parsed->time_count = 1;
    go_to_midnight(phrase->parsed);
    return true;
}

static bool claim_date(Phrase *phrase) {
    if (phrase->parsed->has_date) {
        phrase_error(phrase, "Double date specification");
        return false;
    }
    return phrase->parsed->has_date = true;
}

static bool claim_zone(Phrase *phrase) {
    Parsed *parsed = phrase->parsed;
    if (parsed->zone_count++ == 0) return true;
    date_add_problem(parsed->zone_count > 2 ? &parsed->errors : &parsed->warnings, "Double timezone specification",
                     phrase->position, phrase->first_byte);
    return false;
}

// Non-breaking spaces are among those that the scanner lets through.
static void skip_spaces(Phrase *phrase) {
    for (;;) {
        phrase->text += strspn(phrase->text, " \t");
        size_t width = !strncmp(phrase->text, "\xC2\xA0", 2) ? 2 : !strncmp(phrase->text, "\xE2\x80\xAF", 3) ? 3 : 0;
        if (!width) return;
        phrase->text += width;
    }
}

static int64_t read_number(Phrase *phrase, int width) { return date_scan_number(&phrase->text, width, NULL); }

static int64_t read_signed_number(Phrase *phrase) {
    int64_t number;
    bool is_too_large;
    date_scan_signed_number(&phrase->text, 24, &number, &is_too_large);
    if (is_too_large) phrase_error(phrase, "Number out of range");
    return number;
}

static int64_t read_short_year(Phrase *phrase) {
    int length;
    int64_t year = date_scan_number(&phrase->text, 4, &length);
    return length && length < 4 && year < 100 ? year_from_two_digits(year) : year;
}

static int64_t read_day(Phrase *phrase) {
    static const char *const suffixes[] = {"st", "nd", "rd", "th"};
    int64_t day = read_number(phrase, 2);
    for (size_t i = 0; i < LENGTH_OF(suffixes); i++)
        if (strncasecmp(phrase->text, suffixes[i], 2) == 0) {
            phrase->text += 2;
            break;
        }
    return day;
}

static int64_t read_month_name(Phrase *phrase) {
    while (*phrase->text && !date_letter_count(phrase->text)) phrase->text++;
    return date_scan_month(&phrase->text);
}

static void read_iso_week(Phrase *phrase) {
    Parsed *parsed = phrase->parsed;
    int64_t week = read_number(phrase, 2), day = read_number(phrase, 1);
    parsed->civil.month = parsed->civil.day = 1;
    parsed->has_shift = true;
    parsed->shift.by.day = iso_week_day_of_year(parsed->civil.year, week, day == UNSET ? 1 : day);
}

static bool has_more_of_time(const Phrase *phrase) {
    const char *next = phrase->text + (*phrase->text == ':' || *phrase->text == '.');
    return isdigit((unsigned char)*next);
}

// Digits past the sixth are dropped.
static int64_t read_fraction(Phrase *phrase) {
    int length;
    int64_t fraction = date_scan_number(&phrase->text, 6, &length);
    if (!length) return 0;
    for (; length < 6; length++) fraction *= 10;
    phrase->text += strspn(phrase->text, "0123456789");
    return fraction;
}

static void read_meridian(Phrase *phrase) {
    phrase->text += strcspn(phrase->text, "AaPp");
    Civil *civil = &phrase->parsed->civil;
    if (*phrase->text) civil->hour = hour_from_twelve(civil->hour, ascii_lower(*phrase->text) == 'p');
}

void phrase_zone(Phrase *phrase) {
    if (!claim_zone(phrase)) return;
    skip_spaces(phrase);
    phrase->parsed->is_local = true;
    if (!zone_parse(&phrase->text, &phrase->parsed->zone))
        phrase_error(phrase, "The timezone could not be found in the database");
}

// False if the rest of the phrase is to be ignored.
static bool read_field(Phrase *phrase, char field) {
    Civil *civil = &phrase->parsed->civil;
    switch (field) {
    case 'D': return claim_date(phrase);
    case 'T': return claim_time(phrase);
    case 'y': civil->year = read_short_year(phrase); break;
    case 'Y': civil->year = read_number(phrase, 4); break;
    case 'X': civil->year = read_signed_number(phrase); break;
    case 'm': civil->month = read_number(phrase, 2); break;
    case 'M': civil->month = read_month_name(phrase); break;
    case 'd': civil->day = read_day(phrase); break;
    case 'j':
        civil->month = 1;
        civil->day = read_number(phrase, 3);
        break;
    case '1': civil->day = 1; break;
    case 'W': read_iso_week(phrase); break;
    case 'h': civil->hour = read_number(phrase, 2); break;
    case 'i': civil->minute = has_more_of_time(phrase) ? read_number(phrase, 2) : 0; break;
    case 's': civil->second = has_more_of_time(phrase) ? read_number(phrase, 2) : 0; break;
    case 'f': civil->microsecond = has_more_of_time(phrase) ? read_fraction(phrase) : 0; break;
    case 'a': read_meridian(phrase); break;
    default:
        if (*phrase->text) phrase_zone(phrase);
    }
    return true;
}

void phrase_read(Phrase *phrase, const char *recipe) {
    while (*recipe && read_field(phrase, *recipe)) recipe++;
}

void phrase_day_word(Phrase *phrase, int days) {
    Parsed *parsed = phrase->parsed;
    forget_time(parsed);
    if (!days) return;
    parsed->has_shift = true;
    parsed->shift.by.day = days;
}

void phrase_noon(Phrase *phrase) {
    forget_time(phrase->parsed);
    claim_time(phrase);
    phrase->parsed->civil.hour = 12;
}

void phrase_timestamp(Phrase *phrase) {
    Parsed *parsed = phrase->parsed;
    parsed->has_shift = true;
    parsed->has_date = false;
    parsed->civil.year = parsed->civil.month = parsed->civil.day = UNSET;
    forget_time(parsed);
    if (!claim_zone(phrase)) return;
    int sign = phrase->text[1] == '-' ? -1 : 1;
    parsed->shift.by.second += read_signed_number(phrase);
    parsed->shift.by.microsecond += sign * read_fraction(phrase);
    parsed->civil = (Civil){.year = 1970, .month = 1, .day = 1};
    parsed->zone = zone_of_offset(0);
    parsed->is_local = true;
}

void phrase_month_end(Phrase *phrase, MonthEnd end) {
    phrase->parsed->has_shift = true;
    phrase->parsed->shift.month_end = end;
}

void phrase_quarter(Phrase *phrase, int minutes) {
    Civil *civil = &phrase->parsed->civil;
    forget_time(phrase->parsed);
    phrase_read(phrase, "Th");
    civil->hour -= minutes < 0;
    civil->minute = floor_modulo(minutes, 60);
    read_meridian(phrase);
}

void phrase_time_or_year(Phrase *phrase) {
    bool is_year = phrase->parsed->time_count == 1;
    int64_t microsecond = phrase->parsed->civil.microsecond;
    phrase_read(phrase, is_year ? "Y" : "Thi");
    phrase->parsed->civil.microsecond = microsecond;
    phrase->parsed->time_count += is_year;
}

// Shifts.

typedef struct Unit {
    const char *name;
    size_t field;  // an offset into Civil
    int size;
} Unit;

#define UNIT(name, field, size) {name, offsetof(Civil, field), size}
static const Unit units[] = {
    UNIT("day", day, 1),
    UNIT("month", month, 1),
    UNIT("year", year, 1),
    UNIT("week", day, 7),
    UNIT("fortnight", day, 14),
    UNIT("forthnight", day, 14),
    UNIT("hour", hour, 1),
    UNIT("min", minute, 1),
    UNIT("minute", minute, 1),
    UNIT("sec", second, 1),
    UNIT("second", second, 1),
    UNIT("ms", microsecond, 1000),
    UNIT("msec", microsecond, 1000),
    UNIT("millisecond", microsecond, 1000),
    UNIT("µs", microsecond, 1),
    UNIT("µsec", microsecond, 1),
    UNIT("usec", microsecond, 1),
    UNIT("microsecond", microsecond, 1),
};

// In the singular or the plural.
static bool is_word(const char *word, size_t length, const char *name) {
    size_t stem = strlen(name);
    return (length == stem || (length == stem + 1 && ascii_lower(word[stem]) == 's')) && !strncasecmp(word, name, stem);
}

static void add_units(Phrase *phrase, const Unit *unit, int64_t amount) {
    int64_t *field = (int64_t *)((char *)&phrase->parsed->shift.by + unit->field), sum;
    if (__builtin_mul_overflow(amount, unit->size, &sum) || __builtin_add_overflow(*field, sum, &sum))
        phrase_error(phrase, "Number out of range");
    else
        *field = sum;
}

static void read_unit(Phrase *phrase, int64_t amount, WeekdaySearch search, bool keeps_time) {
    Shift *shift = &phrase->parsed->shift;
    phrase->parsed->has_shift = true;
    skip_spaces(phrase);
    const char *word = phrase->text;
    size_t length = date_letter_count(word) ? date_letter_count(word) : strlen(word);
    for (const Unit *unit = units; unit < units + LENGTH_OF(units); unit++)
        if (is_word(word, length, unit->name)) {
            add_units(phrase, unit, amount);
            return;
        }
    if (!keeps_time) forget_time(phrase->parsed);
    if (is_word(word, length, "weekday")) {
        shift->special = SPECIAL_WORKDAYS;
        shift->workdays = amount;
        return;
    }
    shift->has_weekday = true;
    shift->weekday = date_weekday_named(word, length);
    shift->search = search;
    shift->by.day += 7 * (amount > 0 ? amount - 1 : amount);
}

static int read_ordinal(Phrase *phrase) {
    static const char *const ordinals[] = {"last",  "this",    "first",  "second", "third", "fourth",   "fifth",
                                           "sixth", "seventh", "eighth", "ninth",  "tenth", "eleventh", "twelfth"};
    const char *word = phrase->text;
    size_t length = date_letter_count(word);
    phrase->text += length;
    for (int i = 0; i < (int)LENGTH_OF(ordinals); i++)
        if (strncasecmp(word, ordinals[i], length) == 0) return i - 1;
    return ascii_lower(*word) == 'n' ? 1 : -1;  // "next" or "previous"
}

void phrase_weekday(Phrase *phrase) {
    Parsed *parsed = phrase->parsed;
    int weekday = date_weekday_named(phrase->text, strlen(phrase->text));
    forget_time(parsed);
    parsed->has_shift = parsed->shift.has_weekday = true;
    parsed->shift.weekday = weekday < 0 ? 1 : weekday;  // "weekday" alone means Monday
    if (parsed->shift.search != SEARCH_THIS_WEEK) parsed->shift.search = SEARCH_FROM_TODAY;
}

void phrase_weekday_of_month(Phrase *phrase) {
    int ordinal = read_ordinal(phrase);
    phrase->parsed->shift.special = ordinal > 0 ? SPECIAL_FROM_MONTH_START : SPECIAL_FROM_MONTH_END;
    read_unit(phrase, ordinal, ordinal >= 0 ? SEARCH_FROM_TODAY : SEARCH_AFTER_TODAY, false);
}

void phrase_ordinal_shift(Phrase *phrase) {
    int ordinal = read_ordinal(phrase);
    read_unit(phrase, ordinal, ordinal == 0 ? SEARCH_FROM_TODAY : SEARCH_AFTER_TODAY, false);
}

void phrase_week_shift(Phrase *phrase) {
    phrase_ordinal_shift(phrase);
    Shift *shift = &phrase->parsed->shift;
    shift->search = SEARCH_THIS_WEEK;
    if (!shift->has_weekday) shift->weekday = 1;
    shift->has_weekday = true;
}

void phrase_numeric_shift(Phrase *phrase) { read_unit(phrase, read_signed_number(phrase), SEARCH_FROM_TODAY, true); }

void phrase_ago(Phrase *phrase) {
    Shift *shift = &phrase->parsed->shift;
    shift->by = civil_scaled(shift->by, -1);
    shift->weekday = shift->weekday ? -shift->weekday : -7;
    shift->workdays = -shift->workdays;
}
