// rt/ext/intl/bridge.h: what ICU offers only to C++, in the manner of its C API.
//
// What an `open` or `clone` function gives is the caller's to close, and is NULL on failure. Nothing takes over an
// argument. A function with `target` and `capacity` gives the length of the whole text, as ICU's own do.
#pragma once

#include <stdbool.h>
#include <unicode/ubrk.h>
#include <unicode/ucal.h>
#include <unicode/umsg.h>

#ifdef __cplusplus
extern "C" {
#endif

// ICU can crash when it is given any other.
bool icu_locale_is_well_formed(const char *locale);

// Time zones.

typedef struct IcuZone IcuZone;

// An ID that ICU does not know gives the zone Etc/Unknown.
IcuZone *icu_zone_open(const UChar *id, int32_t length);
IcuZone *icu_zone_open_default(void);
IcuZone *icu_zone_open_gmt(void);
IcuZone *icu_zone_clone(const IcuZone *zone);
void icu_zone_close(IcuZone *zone);
bool icu_zone_is_unknown(const IcuZone *zone);
bool icu_zones_equal(const IcuZone *left, const IcuZone *right);
bool icu_zones_share_rules(const IcuZone *left, const IcuZone *right);
bool icu_zone_uses_daylight_time(const IcuZone *zone);
int32_t icu_zone_raw_offset(const IcuZone *zone);
int32_t icu_zone_daylight_savings(const IcuZone *zone);
void icu_zone_offsets(const IcuZone *zone, UDate date, bool is_local, int32_t *raw, int32_t *daylight,
                      UErrorCode *status);
int32_t icu_zone_id(const IcuZone *zone, UChar *target, int32_t capacity, UErrorCode *status);
int32_t icu_zone_display_name(const IcuZone *zone, bool is_daylight, int style, const char *locale, UChar *target,
                              int32_t capacity, UErrorCode *status);
int32_t icu_zone_count_equivalents(const UChar *id, int32_t length);
int32_t icu_zone_equivalent(const UChar *id, int32_t length, int32_t index, UChar *target, int32_t capacity,
                            UErrorCode *status);
int32_t icu_zone_region(const UChar *id, int32_t length, char *target, int32_t capacity, UErrorCode *status);

// Calendars.

UCalendar *icu_calendar_open(const IcuZone *zone, const char *locale, UCalendarType type, UErrorCode *status);
const IcuZone *icu_calendar_zone(const UCalendar *calendar);  // the calendar's own
void icu_calendar_set_zone(UCalendar *calendar, const IcuZone *zone);
bool icu_calendar_is_gregorian(const UCalendar *calendar);
bool icu_calendar_is_leap_year(const UCalendar *gregorian, int32_t year);

// Break iterators.

bool icu_breaks_equal(const UBreakIterator *left, const UBreakIterator *right);
int32_t icu_breaks_rules(const UBreakIterator *breaks, UChar *target, int32_t capacity, UErrorCode *status);

// Messages.

typedef enum ArgumentKind { ARGUMENT_TEXT, ARGUMENT_REAL, ARGUMENT_INTEGER, ARGUMENT_DATE } ArgumentKind;

typedef struct MessageArgument {
    ArgumentKind kind;
    UChar *name, *text;
    int32_t name_length, text_length;
    double real;  // a date's milliseconds too
    int64_t integer;
} MessageArgument;

// The argument holds only during the call.
typedef void (*ArgumentVisitor)(const MessageArgument *argument, void *context);

// Reports the name and kind of each placeholder in a pattern.
void icu_message_placeholders(const UChar *pattern, int32_t length, ArgumentVisitor visit, void *context,
                              UErrorCode *status);
void icu_message_set_zone(UMessageFormat *format, const IcuZone *zone);
int32_t icu_message_format(const UMessageFormat *format, const MessageArgument *arguments, int32_t count, UChar *target,
                           int32_t capacity, UErrorCode *status);
// Reports the kind and value of each argument, in order.
void icu_message_parse(const UMessageFormat *format, const UChar *text, int32_t length, ArgumentVisitor visit,
                       void *context, UErrorCode *status);

#ifdef __cplusplus
}
#endif
