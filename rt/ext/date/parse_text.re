// rt/ext/date/date_parse_text.re: splits the text of strtotime() into phrases, the longest first.
//
// The formats are those of "Supported Date and Time Formats" in PHP's manual. Of two that match the same bytes, the
// earlier rule wins.
#include <ctype.h>

#include "rt/core/memory/heap.h"
#include "rt/ext/date/phrase.h"

/*!re2c
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = cursor;
    re2c:define:YYMARKER = marker;
    re2c:yyfill:enable = 0;

    digit = [0-9];
    space = [ \t]+ | ("\xC2\xA0")+ | ("\xE2\x80\xAF")+;
    gap = [ \t.-]*;

    hour = [01]? digit | "2" [0-4];
    hour2 = [01] digit | "2" [0-4];
    hour12 = "0"? [1-9] | "1" [0-2];
    minute = [0-5]? digit;
    minute2 = [0-5] digit;
    second = minute | "60";
    second2 = minute2 | "60";
    fraction = "." digit+;
    meridian = [AaPp] "."? [Mm] "."? [\x00\t ];

    zone_name = "("? [A-Za-z]{1,6} ")"? | [A-Z] [a-z]+ ([_/-] [A-Za-z]+)+;
    zone_offset = "GMT"? [+-] (hour (":"? minute)? | hour2 minute2 second2 | hour2 ":" minute2 ":" second2);
    zone = zone_offset | zone_name;

    year = digit{1,4};
    year2 = digit{2};
    year4 = digit{4};
    month = "0"? digit | "1" [0-2];
    month2 = "0" digit | "1" [0-2];
    day = ([0-2]? digit | "3" [01]) ("st" | "nd" | "rd" | "th")?;
    day2 = [0-2] digit | "3" [01];
    day_of_year = "00" [1-9] | "0" [1-9] digit | [12] digit{2} | "3" [0-5] digit | "36" [0-6];
    week = "0" [1-9] | [1-4] digit | "5" [0-3];

    short_month = 'jan' | 'feb' | 'mar' | 'apr' | 'may' | 'jun' | 'jul' | 'aug' | 'sep' | 'sept' | 'oct' | 'nov' | 'dec';
    month_word = short_month | 'january' | 'february' | 'march' | 'april' | 'june' | 'july' | 'august' | 'september'
        | 'october' | 'november' | 'december';
    month_name = month_word | "I" | "II" | "III" | "IV" | "V" | "VI" | "VII" | "VIII" | "IX" | "X" | "XI" | "XII";
    day_name = ('sunday' | 'monday' | 'tuesday' | 'wednesday' | 'thursday' | 'friday' | 'saturday') 's'?
        | 'sun' | 'mon' | 'tue' | 'wed' | 'thu' | 'fri' | 'sat';
    day_word = day_name | 'weekday' 's'?;

    direction = 'next' | 'last' | 'previous' | 'this';
    ordinal = direction | 'first' | 'second' | 'third' | 'fourth' | 'fifth' | 'sixth' | 'seventh' | 'eight' | 'eighth'
        | 'ninth' | 'tenth' | 'eleventh' | 'twelfth';
    micro = "\xC2\xB5";
    unit = 'ms' | micro 's' | 'weeks' | day_word
        | ('msec' | 'millisecond' | micro 'sec' | 'microsecond' | 'usec' | 'sec' | 'second' | 'min' | 'minute' | 'hour'
            | 'day' | 'fortnight' | 'forthnight' | 'month' | 'year') 's'?;

    time12 = hour12 ([:.] minute2 | [:.] minute [:.] second2) space? meridian;
    time24 = 't'? hour [:.] minute ([:.] second)?;
    clock = hour2 ":" minute2 ":" second2;
    day_ending = [,.stndrh\t ]+;
    month_and_day = month_name gap day (day_ending | "\x00");
*/

// Ends the phrase that the scanner has matched, does what it says, and goes on to the next.
#define MEANS(action)         \
    next_byte = (char)*cursor; \
    *cursor = '\0';           \
    action;                   \
    *cursor = (unsigned char)next_byte; \
    continue
#define FIELDS(recipe) MEANS(phrase_read(&phrase, recipe))

// The text is followed by three NULs. Some phrases take in the first, and the scanner looks one byte past them.
static void scan(Parsed *parsed, unsigned char *text, size_t length) {
    for (unsigned char *cursor = text, *marker = text; cursor < text + length;) {
        Phrase phrase = {parsed, (char *)cursor, (size_t)(cursor - text), (char)*cursor};
        char next_byte;
        /*!re2c
            'ago'                                           { MEANS(phrase_ago(&phrase)); }
            'now'                                           { continue; }
            'noon'                                          { MEANS(phrase_noon(&phrase)); }
            'yesterday'                                     { MEANS(phrase_day_word(&phrase, -1)); }
            'today' | 'midnight'                            { MEANS(phrase_day_word(&phrase, 0)); }
            'tomorrow'                                      { MEANS(phrase_day_word(&phrase, 1)); }
            "@" "-"? digit+ ("." digit{0,6})?               { MEANS(phrase_timestamp(&phrase)); }
            'first day of'                                  { MEANS(phrase_month_end(&phrase, MONTH_FIRST_DAY)); }
            'last day of'                                   { MEANS(phrase_month_end(&phrase, MONTH_LAST_DAY)); }
            'back of ' hour (space? meridian)?              { MEANS(phrase_quarter(&phrase, 15)); }
            'front of ' hour (space? meridian)?             { MEANS(phrase_quarter(&phrase, -15)); }
            ordinal space day_name space 'of'               { MEANS(phrase_weekday_of_month(&phrase)); }

            hour12 space? meridian | time12                 { FIELDS("Thisa"); }
            hour12 ":" minute2 ":" second2 [:.] digit+ meridian { FIELDS("Thisfa"); }
            't' hour | time24 | 't'? hour [:.] minute [:.] second fraction { FIELDS("Thisf"); }
            't'? hour2 minute2                              { MEANS(phrase_time_or_year(&phrase)); }
            't'? hour2 minute2 second2                      { FIELDS("This"); }

            month "/" day                                   { FIELDS("Dmd"); }
            month "/" day "/" year                          { FIELDS("Dmdy"); }
            [+-]? year4 "-" month2 "-" day2 | year4 "/" month2 "/" day2 "/" | year4 "/" month "/" day
                | [+-] digit{5,19} "-" month2 "-" day2      { FIELDS("DXmd"); }
            year4 "-" month                                 { FIELDS("Dym1"); }
            year "-" month "-" day                          { FIELDS("Dymd"); }
            day gap month_name [ .-]* year                  { FIELDS("DdMy"); }
            day [.\t-] month [.-] year4 | day [.\t] month "." year2 { FIELDS("Ddmy"); }
            month_name gap year4                            { FIELDS("DMy1"); }
            year4 gap month_name                            { FIELDS("DyM1"); }
            month_name gap day day_ending year              { FIELDS("DMdy"); }
            month_and_day                                   { FIELDS("DMd"); }
            day gap month_name                              { FIELDS("DdM"); }
            year4 month2 day2                               { FIELDS("DYmd"); }

            year4 month2 day2 ("T" hour ":" minute2 ":" second2 | 't' hour minute2 second2)
                | year4 "-" month2 "-" day2 "T" clock fraction zone_offset?
                | year4 "-" month "-" day "T" hour ":" minute ":" second
                | year4 ":" month2 ":" day2 " " clock       { FIELDS("TDYmdhisfz"); }
            year4 [.-]? day_of_year                         { FIELDS("Dyj"); }
            year4 "-"? "W" week ("-"? [0-7])?               { FIELDS("DYW"); }
            short_month "-" day2 "-" year                   { FIELDS("DMdy"); }
            year "-" short_month "-" day2                   { FIELDS("DyMd"); }
            day "/" short_month "/" year4 ":" clock space zone_offset { FIELDS("TDdMYhisz"); }
            year4                                           { FIELDS("Y"); }

            day_word                                        { MEANS(phrase_weekday(&phrase)); }
            direction space 'week'                          { MEANS(phrase_week_shift(&phrase)); }
            ordinal space unit                              { MEANS(phrase_ordinal_shift(&phrase)); }
            month_word                                      { FIELDS("DM"); }
            zone                                            { MEANS(phrase_zone(&phrase)); }
            month_and_day time12                            { FIELDS("DMdThisa"); }
            month_and_day (time24 | 't'? hour [:.] minute [:.] second2 space? zone) { FIELDS("DMdThisz"); }
            [+-]* [ \t]* digit{1,13} space? (unit | 'week') { MEANS(phrase_numeric_shift(&phrase)); }

            [\x00\n .,\t] | "\xC2\xA0" | "\xE2\x80\xAF"     { continue; }
            *                                               { MEANS(phrase_error(&phrase, "Unexpected character")); }
        */
    }
}

static void check_ranges(Parsed *parsed, size_t position) {
    const Civil *civil = &parsed->civil;
    if (parsed->time_count && (civil->hour < 0 || civil->hour > 23 || civil->second > 59))
        date_add_problem(&parsed->warnings, "The parsed time was invalid", position, 0);
    if (parsed->has_date && !date_is_valid(civil->year == UNSET ? 2000 : civil->year, civil->month, civil->day))
        date_add_problem(&parsed->warnings, "The parsed date was invalid", position, 0);
}

Parsed date_parse_text(const String *text) {
    Parsed parsed = parsed_new();
    if (text->length == 0) {
        date_add_problem(&parsed.errors, "Empty string", 0, 0);
        return parsed;
    }
    const char *start = text->bytes, *end = start + text->length;
    while (start < end && isspace((unsigned char)*start)) start++;
    while (start < end && isspace((unsigned char)end[-1])) end--;
    size_t length = (size_t)(end - start);
    unsigned char *copy = memcpy(heap_allocate_zeroed(length + 3), start, length);
    scan(&parsed, copy, length);
    heap_free(copy);
    check_ranges(&parsed, length + 1);
    return parsed;
}
