// rt/ext/calendar/jewish.c: the Hebrew calendar, and its numerals.
#include "calendar_stubs.h"
#include "rt/ext/calendar/systems.h"

enum { PARTS_PER_HOUR = 1080, PARTS_PER_DAY = 24 * PARTS_PER_HOUR };
enum { PARTS_PER_MONTH = 29 * PARTS_PER_DAY + 13753, FIRST_NEW_MOON = 31524 };
enum { BASE_DAY = 347997, LAST_DAY = 324542846, CYCLE_YEARS = 19, CYCLE_MONTHS = 235, MONTH_COUNT = 13 };
enum { HESHVAN = 2, KISLEV = 3 };
enum { SUNDAY, MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY };

bool jewish_is_leap(int64_t year) { return (7 * year + 1) % CYCLE_YEARS < 7; }

// The day of the new moon of Tishri, put off by the four rules of postponement.
static int64_t new_year(int64_t year) {
    int64_t moon = FIRST_NEW_MOON + (CYCLE_MONTHS * (year - 1) + 1) / CYCLE_YEARS * PARTS_PER_MONTH;
    int64_t day = moon / PARTS_PER_DAY, parts = moon % PARTS_PER_DAY;
    if (parts >= 18 * PARTS_PER_HOUR ||
        (day % 7 == TUESDAY && parts >= 9 * PARTS_PER_HOUR + 204 && !jewish_is_leap(year)) ||
        (day % 7 == MONDAY && parts >= 15 * PARTS_PER_HOUR + 589 && jewish_is_leap(year - 1)))
        day++;
    return BASE_DAY + day + (day % 7 == SUNDAY || day % 7 == WEDNESDAY || day % 7 == FRIDAY);
}

static int month_length(int64_t year, int month) {
    static const int usual[MONTH_COUNT] = {30, 29, 30, 29, 30, 30, 29, 30, 29, 30, 29, 30, 29};
    if (month == FIRST_ADAR && !jewish_is_leap(year)) return 0;
    if (month != HESHVAN && month != KISLEV) return usual[month - 1];
    int excess = (int)((new_year(year + 1) - new_year(year)) % 10) - 4;  // over 354 or 384 days
    return usual[month - 1] + ((month == HESHVAN) == (excess > 0) ? excess : 0);
}

int64_t jewish_to_day(CalendarDate date) {
    if (date.year <= 0 || date.month < 1 || date.month > MONTH_COUNT || date.day < 1 || date.day > 30) return 0;
    int64_t day = new_year(date.year) + date.day - 1;
    for (int month = 1; month < date.month; month++) day += month_length(date.year, month);
    return day;
}

CalendarDate jewish_from_day(int64_t day) {
    if (day <= BASE_DAY || day > LAST_DAY) return (CalendarDate){0};
    CalendarDate date = {(day - BASE_DAY) * PARTS_PER_DAY * CYCLE_YEARS / PARTS_PER_MONTH / CYCLE_MONTHS + 2, 1, 0};
    while (new_year(date.year) > day) date.year--;
    date.day = (int)(day - new_year(date.year)) + 1;
    while (date.day > month_length(date.year, date.month)) date.day -= month_length(date.year, date.month++);
    return date;
}

static void add_numeral(Buffer *text, int number, int64_t flags) {
    // The letters for 1 to 9, 10 to 90, and 100 to 400.
    static const char units[] = " \xE0\xE1\xE2\xE3\xE4\xE5\xE6\xE7\xE8",
                      tens[] = " \xE9\xEB\xEC\xEE\xF0\xF1\xF2\xF4\xF6", hundreds[] = " \xF7\xF8\xF9\xFA";
    if (number >= 1000) {
        buffer_add_byte(text, units[number / 1000]);
        if (flags & CONSTANT_CAL_JEWISH_ADD_ALAFIM_GERESH) buffer_add_byte(text, '\'');
        if (flags & CONSTANT_CAL_JEWISH_ADD_ALAFIM) buffer_add_c(text, " \xE0\xEC\xF4\xE9\xED ");
        number %= 1000;
    }
    char letters[8];
    size_t count = 0;
    for (; number >= 400; number -= 400) letters[count++] = hundreds[4];
    if (number >= 100) letters[count++] = hundreds[number / 100];
    number %= 100;
    if (number == 15 || number == 16) {  // written as 9 + 6 and 9 + 7, so as not to spell the divine name
        letters[count++] = units[9];
        number -= 9;
    }
    if (number >= 10) letters[count++] = tens[number / 10];
    if (number % 10) letters[count++] = units[number % 10];

    bool is_marked = flags & CONSTANT_CAL_JEWISH_ADD_GERESHAYIM;
    for (size_t i = 0; i < count; i++) {
        if (is_marked && i && i == count - 1) buffer_add_byte(text, '"');
        buffer_add_byte(text, letters[i]);
    }
    if (is_marked && count == 1) buffer_add_byte(text, '\'');
}

String *jewish_in_hebrew(CalendarDate date, int64_t flags) {
    static const char *const months[MONTH_COUNT] = {
        "\xFA\xF9\xF8\xE9", "\xE7\xF9\xE5\xEF", "\xEB\xF1\xEC\xE5", "\xE8\xE1\xFA",     "\xF9\xE1\xE8",
        "\xE0\xE3\xF8",     "\xE0\xE3\xF8",     "\xF0\xE9\xF1\xEF", "\xE0\xE9\xE9\xF8", "\xF1\xE9\xE5\xEF",
        "\xFA\xEE\xE5\xE6", "\xE0\xE1",         "\xE0\xEC\xE5\xEC"};
    Buffer text = {0};
    add_numeral(&text, date.day, flags);
    buffer_add_format(&text, " %s ", months[date.month - 1]);
    if (jewish_is_leap(date.year) && (date.month == FIRST_ADAR || date.month == LAST_ADAR))
        buffer_add_c(&text, date.month == FIRST_ADAR ? "\xE0' " : "\xE1' ");
    add_numeral(&text, (int)date.year, flags);
    return buffer_finish(&text);
}
