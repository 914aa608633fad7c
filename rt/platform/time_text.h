// rt/platform/time_text.h: strftime(), for a zone that is not the process's.
#pragma once

#include <locale.h>
#include <stdint.h>
#include <time.h>

typedef struct ZonedTime {
    struct tm fields;  // only those of standard C
    int32_t seconds_east;
    const char *zone_name;
} ZonedTime;

// Gives the length, or zero if it does not fit.
size_t platform_format_time(char *text, size_t room, const char *format, const ZonedTime *time, locale_t locale);
