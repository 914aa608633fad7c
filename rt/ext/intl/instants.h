// rt/ext/intl/instants.h: PHP's ways to give a zone or an instant, turned into ICU's. An instant counts milliseconds.
#pragma once

#include "rt/ext/intl/bridge.h"
#include "rt/ext/intl/intl.h"

enum { MILLISECONDS_PER_SECOND = 1000 };

// From an IntlTimeZone, a DateTimeZone, an ID, or null for the date extension's default. The caller closes it. NULL
// after failing; `self`, which may be NULL, is told why.
IcuZone *intl_open_zone(Object *self, Value zone);
// The same for the zone of a DateTimeInterface.
IcuZone *intl_open_zone_of_date(Object *self, Object *date);
// A new IntlTimeZone, with a copy of the zone.
Object *intl_zone_object(const IcuZone *zone);
// A new DateTimeZone, or NULL after throwing.
Object *intl_zone_to_date_zone(const IcuZone *zone);
String *intl_zone_id(const IcuZone *zone);
// What var_dump() shows. `zone` may be NULL.
Array *intl_describe_zone(const IcuZone *zone);

// A new IntlCalendar of the fitting class, which owns the calendar.
Object *intl_calendar_object(UCalendar *calendar);
// Sets the year, month, day, hour, minute and second, or the first `count` of them, from integer arguments that start
// at `first_position`. False after throwing, which is also what a NULL calendar means.
bool intl_calendar_set_fields(UCalendar *calendar, const Value *numbers, uint32_t count, uint32_t first_position);
// From seconds, a DateTimeInterface or an IntlCalendar. On failure, gives false and sets *problem if it has not thrown.
bool intl_read_instant(Value time, UDate *instant, String **problem);
