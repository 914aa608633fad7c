// rt/ext/date/parse_format.c: the format letters of DateTime::createFromFormat(). Reading goes on after an error.
#include <ctype.h>
#include <strings.h>

#include "rt/ext/date/parse.h"
#include "rt/ext/standard/text.h"

typedef struct Reader {
    Parsed parsed;
    const char *text, *cursor;
    const char *field;  // where the present field began
    bool allows_trailing_data;
} Reader;

static void report(Reader *reader, Problems *problems, const char *message) {
    date_add_problem(problems, message, (size_t)(reader->field - reader->text), *reader->field);
}

static void fail(Reader *reader, const char *message) { report(reader, &reader->parsed.errors, message); }

// Reads from `shortest` to `longest` digits into *field. Returns how many, or zero after an error.
static int read_digits(Reader *reader, int64_t *field, int shortest, int longest, const char *message) {
    if (!isdigit((unsigned char)*reader->cursor)) fail(reader, "Unexpected data found.");
    int length;
    *field = date_scan_number(&reader->cursor, longest, &length);
    if (length >= shortest) return length;
    fail(reader, message);
    return 0;
}

static int64_t read_signed(Reader *reader, int width) {
    if (!strchr("+-0123456789", *reader->cursor)) fail(reader, "Unexpected data found.");
    int64_t number;
    bool is_too_large;
    bool is_found = date_scan_signed_number(&reader->cursor, width, &number, &is_too_large);
    if (!is_found || is_too_large)
        date_add_problem(&reader->parsed.errors, is_found ? "Number out of range" : "Found unexpected data", 0, 0);
    return number;
}

static void read_fraction(Reader *reader, int width, const char *message) {
    int64_t fraction;
    if (!read_digits(reader, &fraction, 1, width, message)) return;
    for (ptrdiff_t length = reader->cursor - reader->field; length < 6; length++) fraction *= 10;
    reader->parsed.civil.microsecond = fraction;
}

static void read_weekday(Reader *reader) {
    size_t length = strcspn(reader->cursor, " ,\t;:/.-()");
    int weekday = date_weekday_named(reader->cursor, length);
    reader->cursor += length;
    if (weekday < 0) {
        fail(reader, "A textual day could not be found");
        return;
    }
    Shift *shift = &reader->parsed.shift;
    reader->parsed.has_shift = shift->has_weekday = true;
    shift->weekday = weekday;
    shift->search = SEARCH_FROM_TODAY;
}

static void read_ordinal_suffix(Reader *reader) {
    const char *text = reader->cursor;
    if (words_include_caseless("st nd rd th", text, 2)) reader->cursor += 2;
}

static void read_day_of_year(Reader *reader) {
    Civil *civil = &reader->parsed.civil;
    int64_t day;
    if (civil->year == UNSET) fail(reader, "A 'day of year' can only come after a year has been found");
    if (read_digits(reader, &day, 1, 3, "A three digit day-of-year could not be found") && civil->year != UNSET) {
        Civil date = {.year = civil->year, .month = 1, .day = day + 1};
        civil_normalize(&date);
        civil->year = date.year;
        civil->month = date.month;
        civil->day = date.day;
    }
}

static void read_month_name(Reader *reader) {
    int month = date_scan_month(&reader->cursor);
    if (month)
        reader->parsed.civil.month = month;
    else
        fail(reader, "A textual month could not be found");
}

static void read_meridian(Reader *reader) {
    int64_t *hour = &reader->parsed.civil.hour;
    if (*hour == UNSET) fail(reader, "Meridian can only come after an hour has been found");
    const char *letter = reader->cursor + strcspn(reader->cursor, "AaPp");
    size_t length = !*letter ? 0 : !strncasecmp(letter + 1, ".m.", 3) ? 3 : ascii_lower(letter[1]) == 'm';
    reader->cursor = letter + !!*letter + length;
    if (!length)
        fail(reader, "A meridian could not be found");
    else if (*hour != UNSET)
        *hour = hour_from_twelve(*hour, ascii_lower(*letter) == 'p');
}

static void read_timestamp(Reader *reader) {
    Parsed *parsed = &reader->parsed;
    int64_t microsecond = parsed->civil.microsecond;
    parsed->civil = civil_from_seconds(read_signed(reader, 24), 0);
    parsed->civil.microsecond = microsecond;
    parsed->zone = zone_of_offset(0);
    parsed->is_local = true;
}

static void read_zone(Reader *reader) {
    reader->parsed.is_local = true;
    if (!zone_parse(&reader->cursor, &reader->parsed.zone))
        fail(reader, "The timezone could not be found in the database");
}

static void expect(Reader *reader, bool is_match, const char *message) {
    if (is_match)
        reader->cursor++;
    else
        fail(reader, message);
}

static void skip_spaces(Reader *reader) {
    for (size_t width = 1; width; reader->cursor += width)
        width = *reader->cursor == ' ' || *reader->cursor == '\t' ? 1
                : !strncmp(reader->cursor, "\xC2\xA0", 2)         ? 2
                : !strncmp(reader->cursor, "\xE2\x80\xAF", 3)     ? 3
                                                                  : 0;
}

static void default_field(int64_t *field, int64_t value) {
    if (*field == UNSET) *field = value;
}

static void default_time(Civil *civil) {
    default_field(&civil->hour, 0);
    default_field(&civil->minute, 0);
    default_field(&civil->second, 0);
    default_field(&civil->microsecond, 0);
}

// Letters that read nothing, and so apply even at the end of the text. False for any other.
static bool apply_modifier(Reader *reader, char letter) {
    Parsed *parsed = &reader->parsed;
    if (letter == '+') reader->allows_trailing_data = true;
    if (letter == '!') parsed->civil = parsed_new().civil;
    if (letter == '!' || letter == '|') {
        default_field(&parsed->civil.year, 1970);
        default_field(&parsed->civil.month, 1);
        default_field(&parsed->civil.day, 1);
        default_time(&parsed->civil);
    }
    return letter == '+' || letter == '!' || letter == '|';
}

static void read_field(Reader *reader, char letter) {
    Civil *civil = &reader->parsed.civil;
    switch (letter) {
    case 'D':
    case 'l': read_weekday(reader); break;
    case 'd':
    case 'j': read_digits(reader, &civil->day, 1, 2, "A two digit day could not be found"); break;
    case 'S': read_ordinal_suffix(reader); break;
    case 'z': read_day_of_year(reader); break;
    case 'm':
    case 'n': read_digits(reader, &civil->month, 1, 2, "A two digit month could not be found"); break;
    case 'M':
    case 'F': read_month_name(reader); break;
    case 'y':
        if (read_digits(reader, &civil->year, 1, 2, "A two digit year could not be found"))
            civil->year = year_from_two_digits(civil->year);
        break;
    case 'Y': read_digits(reader, &civil->year, 1, 4, "A four digit year could not be found"); break;
    case 'x':
    case 'X': civil->year = read_signed(reader, 19); break;
    case 'g':
    case 'h':
    case 'G':
    case 'H':
        read_digits(reader, &civil->hour, 1, 2, "A two digit hour could not be found");
        if (islower(letter) && civil->hour > 12) fail(reader, "Hour cannot be higher than 12");
        break;
    case 'a':
    case 'A': read_meridian(reader); break;
    case 'i':
    case 's': {
        int64_t number;
        if (read_digits(reader, &number, 2, 2,
                        letter == 'i' ? "A two digit minute could not be found"
                                      : "A two digit second could not be found"))
            *(letter == 'i' ? &civil->minute : &civil->second) = number;
        break;
    }
    case 'u': read_fraction(reader, 6, "A six digit microsecond could not be found"); break;
    case 'v': read_fraction(reader, 3, "A three digit millisecond could not be found"); break;
    case 'U': read_timestamp(reader); break;
    case 'e':
    case 'O':
    case 'P':
    case 'p':
    case 'T': read_zone(reader); break;
    case ' ': skip_spaces(reader); break;
    case '#':
        expect(reader, strchr(";:/.,-()", *reader->cursor), "The separation symbol ([;:/.,-]) could not be found");
        break;
    case '?': reader->cursor++; break;
    case '*': reader->cursor += 1 + strcspn(reader->cursor + 1, " \t.,:;/-0123456789"); break;
    default:
        if (strchr(";:/.,-()", letter))
            expect(reader, *reader->cursor == letter, "The separation symbol could not be found");
        else if (*reader->cursor++ != letter)
            fail(reader, "The format separator does not match");
    }
}

// Returns what is left of the format when the text runs out.
static const char *read_fields(Reader *reader, const char *format) {
    for (; *format && *reader->cursor; format++) {
        reader->field = reader->cursor;
        if (*format == '\\' && !format[1])
            fail(reader, "Escaped character expected");
        else if (*format == '\\')
            expect(reader, *reader->cursor == *++format, "The escaped character could not be found");
        else if (!apply_modifier(reader, *format))
            read_field(reader, *format);
    }
    return format;
}

static void check_ranges(Reader *reader) {
    Civil *civil = &reader->parsed.civil;
    if (civil->hour != UNSET || civil->minute != UNSET || civil->second != UNSET || civil->microsecond != UNSET)
        default_time(civil);
    if (civil->hour > 23 || civil->minute > 59 || civil->second > 59)
        report(reader, &reader->parsed.warnings, "The parsed time was invalid");
    if (civil->year != UNSET && civil->month != UNSET && civil->day != UNSET &&
        !date_is_valid(civil->year, civil->month, civil->day))
        report(reader, &reader->parsed.warnings, "The parsed date was invalid");
}

Parsed date_parse_by_format(const String *format, const String *text) {
    Reader reader = {.parsed = parsed_new(), .text = text->bytes, .cursor = text->bytes};
    const char *rest = read_fields(&reader, format->bytes);
    reader.field = reader.cursor;
    if (*reader.cursor)
        report(&reader, reader.allows_trailing_data ? &reader.parsed.warnings : &reader.parsed.errors, "Trailing data");
    while (*rest && apply_modifier(&reader, *rest)) rest++;
    if (*rest) fail(&reader, "Not enough data available to satisfy format");
    check_ranges(&reader);
    return reader.parsed;
}
