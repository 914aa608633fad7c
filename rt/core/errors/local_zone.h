// rt/core/errors/local_zone.h: the program's default time zone, for the little that is outside the date extension.
#pragma once

#include "rt/core/values/value.h"

typedef struct ZoneOffset {
    const char *zone_name;
    int32_t seconds_east;
    bool is_summer_time;
} ZoneOffset;

// Defined by the date extension, if the program has it.
ZoneOffset default_zone_offset(int64_t timestamp);

ZoneOffset local_zone_at(int64_t timestamp);
