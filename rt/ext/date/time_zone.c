// rt/ext/date/time_zone.c: DateTimeZone, whose native data is a Zone, and the functions that list the database.
#include <stdlib.h>
#include <strings.h>

#include "rt/ext/date/objects.h"

Zone *zone_of(Object *time_zone) {
    if (LIKELY(NATIVE(Zone, time_zone)->kind)) return NATIVE(Zone, time_zone);
    date_throw_unconstructed(time_zone->class);
    return NULL;
}

Object *zone_object_new(const Zone *zone) {
    Object *time_zone = object_new(CLASS(DateTimeZone));
    *NATIVE(Zone, time_zone) = *zone;
    return time_zone;
}

// The problem, or NULL.
static const char *read_zone(const String *name, Zone *zone) {
    const char *cursor = name->bytes;
    Zone read = {0};
    bool is_known = zone_parse(&cursor, &read);
    if (abs(read.offset) >= 100 * SECONDS_PER_HOUR) return "Timezone offset is out of range";
    if (!is_known || cursor != name->bytes + name->length) return "Unknown or bad timezone";
    *zone = read;
    return NULL;
}

static bool open_zone(const String *name, Zone *zone) {
    const char *problem = read_zone(name, zone);
    if (problem) date_refuse(CLASS(DateInvalidTimeZoneException), "%s (%s)", problem, name->bytes);
    return !problem;
}

void php_DateTimeZone____construct(Object *self, String *name) { open_zone(name, NATIVE(Zone, self)); }

Value php_timezone_open(String *name) {
    Zone zone;
    return open_zone(name, &zone) ? value_object(zone_object_new(&zone)) : VALUE_FALSE;
}

String *php_DateTimeZone__getName(Object *self) {
    Buffer name = {0};
    if (zone_of(self)) buffer_add_zone_name(&name, NATIVE(Zone, self));
    return buffer_finish(&name);
}

int64_t php_DateTimeZone__getOffset(Object *self, Object *date) {
    if (!zone_of(self) || !moment_of(date)) return 0;
    return zone_span_at(NATIVE(Zone, self), NATIVE(Moment, date)->timestamp).phase.offset;
}

static Value describe_transition(int64_t timestamp, const ZonePhase *phase) {
    Array *transition = array_new_hashed(5);
    array_set_c(transition, "ts", value_int(timestamp));
    array_set_c(transition, "time",
                value_string(moment_format(&(Moment){timestamp, 0, date_utc_zone}, LITERAL("x-m-d\\TH:i:sP"), true)));
    array_set_c(transition, "offset", value_int(phase->offset));
    array_set_c(transition, "isdst", value_bool(phase->is_dst));
    array_set_c(transition, "abbr", value_from_c(phase->abbreviation));
    return value_array(transition);
}

Value php_DateTimeZone__getTransitions(Object *self, int64_t begin, int64_t end) {
    const Zone *zone = zone_of(self);
    if (!zone || zone->kind != ZONE_NAMED) return VALUE_FALSE;
    Array *transitions = array_new(0);
    ZoneSpan span = {zone_span_at(zone, begin).phase, begin};
    do array_append(transitions, describe_transition(span.start, &span.phase));
    while (zone_next_span(zone->rules, span.start, &span) && span.start < end);
    return value_array(transitions);
}

Value php_DateTimeZone__getLocation(Object *self) {
    const Zone *zone = zone_of(self);
    if (!zone || zone->kind != ZONE_NAMED) return VALUE_FALSE;
    const ZonePlace *place = &zone_places[zone_index(zone->name, strlen(zone->name))];
    Array *location = array_new_hashed(4);
    array_set_c(location, "country_code", value_from_c(place->country));
    array_set_c(location, "latitude", value_float(place->latitude / 100000.0 - 90));
    array_set_c(location, "longitude", value_float(place->longitude / 100000.0 - 180));
    array_set_c(location, "comments", value_from_c(place->comment));
    return value_array(location);
}

static bool is_in_groups(size_t index, int64_t groups) {
    static const char *const prefixes[] = {"Africa/",    "America/", "Antarctica/", "Arctic/",  "Asia/", "Atlantic/",
                                           "Australia/", "Europe/",  "Indian/",     "Pacific/", "UTC"};
    if (groups == CONSTANT_DateTimeZone__ALL_WITH_BC) return true;
    if (zone_places[index].country[0] == '?' && strcmp(zone_names[index], "UTC")) return false;
    for (size_t bit = 0; bit < LENGTH_OF(prefixes); bit++)
        if ((groups >> bit & 1) && strncmp(zone_names[index], prefixes[bit], strlen(prefixes[bit])) == 0) return true;
    return false;
}

Array *php_timezone_identifiers_list(int64_t groups, String *country) {
    bool is_by_country = groups == CONSTANT_DateTimeZone__PER_COUNTRY;
    if (is_by_country && (!country || country->length != 2)) {
        throw_argument_error(CLASS(ValueError), 2,
                             "must be a two-letter ISO 3166-1 compatible country code when argument #1 "
                             "($timezoneGroup) is DateTimeZone::PER_COUNTRY");
        return NULL;
    }
    if (groups < CONSTANT_DateTimeZone__AFRICA || groups > CONSTANT_DateTimeZone__PER_COUNTRY) {
        throw_argument_error(CLASS(ValueError), 1, "must be one of the DateTimeZone group constants");
        return NULL;
    }
    Array *names = array_new(0);
    for (size_t i = 0; i < zone_count; i++)
        if (is_by_country ? string_is_caseless(country, zone_places[i].country) : is_in_groups(i, groups))
            array_append(names, value_from_c(zone_names[i]));
    return names;
}

Array *php_timezone_abbreviations_list(void) {
    Array *all = array_new_hashed(abbreviation_count), *group = NULL;
    for (const AbbreviationUse *use = abbreviation_uses; use < abbreviation_uses + abbreviation_use_count; use++) {
        if (!group || !array_find_c(all, use->phase.abbreviation))
            array_set_c(all, use->phase.abbreviation, value_array(group = array_new(0)));
        Array *entry = array_new_hashed(3);
        array_set_c(entry, "dst", value_bool(use->phase.is_dst));
        array_set_c(entry, "offset", value_int(use->phase.offset));
        array_set_c(entry, "timezone_id", use->zone ? value_from_c(use->zone) : VALUE_NULL);
        array_append(group, value_array(entry));
    }
    return all;
}

Array *php_DateTimeZone__listIdentifiers(UNUSED Class *called, int64_t groups, String *country) {
    return php_timezone_identifiers_list(groups, country);
}

Array *php_DateTimeZone__listAbbreviations(UNUSED Class *called) { return php_timezone_abbreviations_list(); }
String *php_timezone_version_get(void) { return string_from_c(zone_database_version); }

static Value zone_for_offset(int64_t offset, int64_t is_dst) {
    static const struct {
        int minutes;
        bool is_dst;
        const char *zone;
    } zones[] = {
        {-660, false, "Pacific/Apia"},        {-600, false, "Pacific/Honolulu"},   {-540, false, "America/Anchorage"},
        {-480, false, "America/Los_Angeles"}, {-420, false, "America/Denver"},     {-360, false, "America/Chicago"},
        {-300, false, "America/New_York"},    {-270, false, "America/Caracas"},    {-240, false, "America/Halifax"},
        {-180, false, "America/Sao_Paulo"},   {-60, false, "Atlantic/Azores"},     {0, false, "Europe/London"},
        {60, false, "Europe/Paris"},          {120, false, "Europe/Helsinki"},     {180, false, "Europe/Moscow"},
        {240, false, "Asia/Dubai"},           {300, false, "Asia/Karachi"},        {330, false, "Asia/Kolkata"},
        {345, false, "Asia/Katmandu"},        {420, false, "Asia/Krasnoyarsk"},    {480, false, "Asia/Shanghai"},
        {540, false, "Asia/Tokyo"},           {600, false, "Australia/Melbourne"}, {720, false, "Pacific/Auckland"},
        {-480, true, "America/Anchorage"},    {-420, true, "America/Los_Angeles"}, {-360, true, "America/Denver"},
        {-300, true, "America/Chicago"},      {-240, true, "America/New_York"},    {-180, true, "America/Halifax"},
        {-120, true, "America/Sao_Paulo"},    {0, true, "Atlantic/Azores"},        {60, true, "Europe/London"},
        {120, true, "Europe/Paris"},          {180, true, "Europe/Helsinki"},      {240, true, "Europe/Moscow"},
        {360, true, "Asia/Yekaterinburg"},    {420, true, "Asia/Novosibirsk"},     {480, true, "Asia/Krasnoyarsk"},
        {630, true, "Australia/Adelaide"},    {660, true, "Australia/Melbourne"},  {780, true, "Pacific/Auckland"}};
    for (size_t i = 0; i < LENGTH_OF(zones); i++)
        if (zones[i].minutes * (int64_t)60 == offset && zones[i].is_dst == is_dst) return value_from_c(zones[i].zone);
    return VALUE_FALSE;
}

Value php_timezone_name_from_abbr(String *abbreviation, int64_t offset, int64_t is_dst) {
    if (string_is_caseless(abbreviation, "gmt") || string_is_caseless(abbreviation, "utc")) return value_from_c("UTC");
    const AbbreviationUse *best = NULL;
    for (const AbbreviationUse *use = abbreviation_uses; use < abbreviation_uses + abbreviation_use_count; use++) {
        bool is_better = !best || (best->phase.offset != offset && use->phase.offset == offset);
        if (is_better && string_is_caseless(abbreviation, use->phase.abbreviation)) best = use;
    }
    if (!best) return zone_for_offset(offset, is_dst);
    return best->zone ? value_from_c(best->zone) : VALUE_FALSE;
}

// Fields and handlers.

static void add_fields(Object *object, Array *fields) {
    if (NATIVE(Zone, object)->kind) date_add_zone_fields(fields, NATIVE(Zone, object));
}

static bool restore_fields(Object *object, Array *fields) {
    const Value *kind = date_field_with_tag(fields, "timezone_type", TAG_INT),
                *name = date_field_with_tag(fields, "timezone", TAG_STRING);
    return kind && name && kind->integer >= ZONE_OFFSET && kind->integer <= ZONE_NAMED &&
           !read_zone(name->string, NATIVE(Zone, object));
}

static const Fields zone_fields = {"DateTimeZone", (const char *const[]){"timezone_type", "timezone", NULL}, add_fields,
                                   restore_fields};

Array *php_DateTimeZone____serialize(Object *self) {
    return zone_of(self) ? fields_serialize(&zone_fields, self) : NULL;
}
void php_DateTimeZone____unserialize(Object *self, Array *data) { fields_unserialize(&zone_fields, self, data); }
void php_DateTimeZone____wakeup(Object *self) { fields_wake_up(&zone_fields, self); }

Object *php_DateTimeZone____set_state(UNUSED Class *called, Array *data) {
    return fields_set_state(&zone_fields, CLASS(DateTimeZone), data);
}

static Array *list_properties(Object *object, Purpose purpose) {
    return purpose == PURPOSE_VARIABLES ? ordinary_properties(object, purpose)
                                        : fields_list(&zone_fields, object, purpose);
}

static void clone_zone(Object *copy, Object *original) { *NATIVE(Zone, copy) = *NATIVE(Zone, original); }

static int compare_zones(Value left, Value right) {
    if (left.tag != right.tag || left.object->class->handlers != right.object->class->handlers)
        return ordinary_compare(left, right);
    const Zone *first = NATIVE(Zone, left.object), *second = NATIVE(Zone, right.object);
    if (!first->kind || !second->kind)
        throw_error(CLASS(DateObjectError), "Trying to compare uninitialized DateTimeZone objects");
    else if (first->kind != second->kind)
        throw_error(CLASS(DateException), "Cannot compare two different kinds of DateTimeZone objects");
    return zones_equal(first, second) ? 0 : UNCOMPARABLE;
}

const ObjectHandlers handlers_DateTimeZone = {
    .native_size = NATIVE_SIZE(Zone),
    .clone = clone_zone,
    .properties = list_properties,
    .compare = compare_zones,
};
