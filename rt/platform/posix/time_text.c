#include "rt/platform/time_text.h"

size_t platform_format_time(char *text, size_t room, const char *format, const ZonedTime *time, locale_t locale) {
    struct tm fields = time->fields;
    fields.tm_gmtoff = time->seconds_east;
    fields.tm_zone = time->zone_name;
    return strftime_l(text, room, format, &fields, locale);
}
