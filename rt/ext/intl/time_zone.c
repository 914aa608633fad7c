// rt/ext/intl/time_zone.c: IntlTimeZone, and the way between ICU's zones and those of the date extension.
#include <stdlib.h>

#include "rt/ext/date/objects.h"
#include "rt/ext/intl/instants.h"

static const char BAD_ID[] = "could not convert time zone id to UTF-16";

static void destroy(Object *object) { icu_zone_close(intl_take_handle(object)); }

static void clone_zone(Object *copy, Object *original) {
    const IcuZone *zone = intl_handle_to_clone(original, "IntlTimeZone");
    if (zone) intl_object(copy)->handle = icu_zone_clone(zone);
}

static int compare(Value left, Value right) {
    if (!value_is_instance(left, CLASS(IntlTimeZone)) || !value_is_instance(right, CLASS(IntlTimeZone)))
        return ordinary_compare(left, right);
    const IcuZone *one = intl_object(left.object)->handle, *other = intl_object(right.object)->handle;
    if (one && other) return !icu_zones_equal(one, other);
    throw_error(CLASS(Exception), "Comparison with at least one unconstructed IntlTimeZone operand");
    return 1;
}

String *intl_zone_id(const IcuZone *zone) {
    UErrorCode status = U_ZERO_ERROR;
    return ICU_TEXT(status, icu_zone_id(zone, target, capacity, &status));
}

Array *intl_describe_zone(const IcuZone *zone) {
    Array *fields = array_new_hashed(4);
    array_set_c(fields, "valid", value_bool(zone));
    if (!zone) return fields;
    UErrorCode status = U_ZERO_ERROR;
    int32_t raw = 0, daylight = 0;
    icu_zone_offsets(zone, ucal_getNow(), false, &raw, &daylight, &status);
    array_set_c(fields, "id", value_string(intl_zone_id(zone)));
    array_set_c(fields, "rawOffset", value_int(raw));
    array_set_c(fields, "currentOffset", value_int(raw + daylight));
    return fields;
}

static Array *properties(Object *object, Purpose purpose) {
    return purpose == PURPOSE_DEBUG ? intl_describe_zone(intl_object(object)->handle)
                                    : ordinary_properties(object, purpose);
}

const ObjectHandlers handlers_IntlTimeZone = {INTL_NATIVE(IntlObject), .destroy = destroy, .clone = clone_zone,
                                              .compare = compare, .properties = properties};
ERROR_METHODS_OF_VALUES(IntlTimeZone)

void php_IntlTimeZone____construct(UNUSED Object *self) {
    throw_error(CLASS(Exception), "An object of this type cannot be created with the new operator");
}

// To and from PHP's zones.

static IcuZone *open_by_id(const char *id) {
    SCOPED_UTF16 units = utf16_from_bytes(id, strlen(id));
    return icu_zone_open(units.units, units.length);
}

// Closes the zone and gives NULL, if it stands for an ID that ICU does not know.
static IcuZone *if_known(IcuZone *zone) {
    if (!icu_zone_is_unknown(zone)) return zone;
    icu_zone_close(zone);
    return NULL;
}

static IcuZone *open_date_zone(Object *self, const Zone *zone) {
    enum { MINUTES_PER_DAY = 24 * 60 };
    int minutes = abs(zone->offset) / 60;
    if (zone->kind == ZONE_OFFSET && minutes >= MINUTES_PER_DAY) {
        intl_fail(self, U_ILLEGAL_ARGUMENT_ERROR, "object has an time zone offset that's too large");
        return NULL;
    }
    String *id = zone->kind == ZONE_OFFSET
                     ? string_format("GMT%c%02d:%02d", zone->offset < 0 ? '-' : '+', minutes / 60, minutes % 60)
                     : string_from_c(zone->name);
    IcuZone *found = if_known(open_by_id(id->bytes));
    if (!found)
        intl_fail(self, U_ILLEGAL_ARGUMENT_ERROR,
                  "time zone id '%s' extracted from ext/date DateTimeZone not recognized", id->bytes);
    string_release(id);
    return found;
}

IcuZone *intl_open_zone_of_date(Object *self, Object *date) {
    const Moment *moment = moment_of(date);
    return moment ? open_date_zone(self, &moment->zone) : NULL;
}

static IcuZone *open_named(const String *id) {
    SCOPED_UTF16 units = utf16_of(id);
    IcuZone *zone = units.units ? if_known(icu_zone_open(units.units, units.length)) : NULL;
    if (!units.units)
        intl_throw("Time zone identifier given is not a valid UTF-8 string");
    else if (!zone)
        intl_throw("No such time zone: \"%s\"", id->bytes);
    return zone;
}

IcuZone *intl_open_zone(Object *self, Value zone) {
    if (value_is_instance(zone, CLASS(IntlTimeZone))) {
        if (intl_object(zone.object)->handle) return icu_zone_clone(intl_object(zone.object)->handle);
        intl_throw("passed IntlTimeZone is not properly constructed");
        return NULL;
    }
    if (value_is_instance(zone, CLASS(DateTimeZone))) {
        const Zone *given = zone_of(zone.object);
        return given ? open_date_zone(self, given) : NULL;
    }
    String *id = zone.tag <= TAG_NULL ? string_from_c(date_default_zone()->name) : value_to_string(zone);
    IcuZone *found = has_thrown() ? NULL : open_named(id);
    string_release(id);
    return found;
}

Object *intl_zone_object(const IcuZone *zone) { return intl_wrap(CLASS(IntlTimeZone), icu_zone_clone(zone)); }

Object *intl_zone_to_date_zone(const IcuZone *zone) {
    String *id = intl_zone_id(zone);
    Zone fixed = zone_of_offset(icu_zone_raw_offset(zone) / MILLISECONDS_PER_SECOND);
    Object *result = strncmp(id->bytes, "GMT", 3) == 0
                         ? zone_object_new(&fixed)
                         : object_construct(CLASS(DateTimeZone), ARGUMENTS(value_string(id)));
    string_release(id);
    if (!result) throw_error(CLASS(IntlException), "DateTimeZone constructor threw exception");
    return result;
}

// Factories.

static Object *adopt(IcuZone *zone) {
    if (zone) intl_clear(NULL);
    return zone ? intl_wrap(CLASS(IntlTimeZone), zone) : NULL;
}

Object *php_IntlTimeZone__createDefault(UNUSED Class *called) { return adopt(icu_zone_open_default()); }
Object *php_IntlTimeZone__getGMT(UNUSED Class *called) { return adopt(icu_zone_open_gmt()); }
Object *php_IntlTimeZone__getUnknown(UNUSED Class *called) { return adopt(open_by_id(UCAL_UNKNOWN_ZONE_ID)); }
Object *php_IntlTimeZone__fromDateTimeZone(UNUSED Class *called, Object *zone) {
    return adopt(intl_open_zone(NULL, value_object(zone)));
}

Object *php_IntlTimeZone__createTimeZone(UNUSED Class *called, String *id) {
    SCOPED_UTF16 units = utf16_of(id);
    return intl_accepts(NULL, units, BAD_ID) ? adopt(icu_zone_open(units.units, units.length)) : NULL;
}

static Value list_zones(USystemTimeZoneType type, const String *region, Value offset, uint32_t offset_position,
                        const char *message) {
    if (offset.tag == TAG_INT && !intl_is_int32(offset.integer, offset_position)) return VALUE_NULL;
    int32_t raw = offset.tag == TAG_INT ? (int32_t)offset.integer : 0;
    UErrorCode status = U_ZERO_ERROR;
    UEnumeration *ids = ucal_openTimeZoneIDEnumeration(type, region ? region->bytes : NULL,
                                                       offset.tag == TAG_INT ? &raw : NULL, &status);
    return intl_iterator_new(ids, status, message);
}

Value php_IntlTimeZone__createEnumeration(UNUSED Class *called, Value filter) {
    return list_zones(UCAL_ZONE_TYPE_ANY, filter.tag == TAG_STRING ? filter.string : NULL, filter, 1,
                      "error obtaining enumeration");
}

Value php_IntlTimeZone__createTimeZoneIDEnumeration(UNUSED Class *called, int64_t type, String *region, Value offset) {
    if (type >= UCAL_ZONE_TYPE_ANY && type <= UCAL_ZONE_TYPE_CANONICAL_LOCATION)
        return list_zones((USystemTimeZoneType)type, region, offset, 3, "error obtaining time zone id enumeration");
    throw_argument_error(CLASS(ValueError), 1,
                         "must be one of IntlTimeZone::TYPE_ANY, IntlTimeZone::TYPE_CANONICAL, or "
                         "IntlTimeZone::TYPE_CANONICAL_LOCATION");
    return VALUE_NULL;
}

// Questions about an ID.

Value php_IntlTimeZone__countEquivalentIDs(UNUSED Class *called, String *id) {
    intl_clear(NULL);
    SCOPED_UTF16 units = utf16_of(id);
    if (!intl_accepts(NULL, units, BAD_ID)) return VALUE_FALSE;
    return value_int(icu_zone_count_equivalents(units.units, units.length));
}

Value php_IntlTimeZone__getEquivalentID(UNUSED Class *called, String *id, int64_t index) {
    SCOPED_UTF16 units = utf16_of(id);
    if (!intl_is_int32(index, 2) || !intl_accepts(NULL, units, BAD_ID)) return VALUE_FALSE;
    UErrorCode status = U_ZERO_ERROR;
    String *text =
        ICU_TEXT(status, icu_zone_equivalent(units.units, units.length, (int32_t)index, target, capacity, &status));
    return intl_result(NULL, text, &status, "could not convert resulting time zone id to UTF-16");
}

Value php_IntlTimeZone__getCanonicalID(UNUSED Class *called, String *id, Reference *is_system_id) {
    SCOPED_UTF16 units = utf16_of(id);
    if (!intl_accepts(NULL, units, BAD_ID)) return VALUE_FALSE;
    UErrorCode status = U_ZERO_ERROR;
    UBool is_system = false;
    String *text =
        ICU_TEXT(status, ucal_getCanonicalTimeZoneID(units.units, units.length, target, capacity, &is_system, &status));
    if (text) reference_assign(is_system_id, value_bool(is_system));
    return intl_result(NULL, text, &status, "error obtaining canonical ID");
}

Value php_IntlTimeZone__getRegion(UNUSED Class *called, String *id) {
    SCOPED_UTF16 units = utf16_of(id);
    if (!intl_accepts(NULL, units, BAD_ID)) return VALUE_FALSE;
    UErrorCode status = U_ZERO_ERROR;
    String *text = ICU_BYTES(status, icu_zone_region(units.units, units.length, target, capacity, &status));
    return intl_result(NULL, text, &status, "error obtaining region");
}

// ICU gives an empty text for an ID that has no counterpart.
static Value counterpart(OWNED String *id, UErrorCode status, const char *message) {
    if (!id || id->length) return intl_result(NULL, id, &status, message);
    string_release(id);
    return value_bool(intl_fail(NULL, U_ILLEGAL_ARGUMENT_ERROR, "%s", message));
}

Value php_IntlTimeZone__getWindowsID(UNUSED Class *called, String *id) {
    SCOPED_UTF16 units = utf16_of(id);
    if (!intl_accepts(NULL, units, BAD_ID)) return VALUE_FALSE;
    UErrorCode status = U_ZERO_ERROR;
    String *text = ICU_TEXT(status, ucal_getWindowsTimeZoneID(units.units, units.length, target, capacity, &status));
    return counterpart(text, status, "unknown system timezone");
}

Value php_IntlTimeZone__getIDForWindowsID(UNUSED Class *called, String *id, String *region) {
    SCOPED_UTF16 units = utf16_of(id);
    if (!intl_accepts(NULL, units, BAD_ID)) return VALUE_FALSE;
    UErrorCode status = U_ZERO_ERROR;
    String *text =
        ICU_TEXT(status, ucal_getTimeZoneIDForWindowsID(units.units, units.length, region ? region->bytes : NULL,
                                                        target, capacity, &status));
    return counterpart(text, status, "unknown windows timezone");
}

Value php_IntlTimeZone__getTZDataVersion(UNUSED Class *called) {
    UErrorCode status = U_ZERO_ERROR;
    return intl_name_result(NULL, ucal_getTZDataVersion(&status), &status, "error obtaining time zone data version");
}

// Questions about a zone.

static const IcuZone *zone_in(Object *self) { return intl_begin(self, "IntlTimeZone"); }

Value php_IntlTimeZone__getID(Object *self) {
    const IcuZone *zone = zone_in(self);
    return value_string_or_false(zone ? intl_zone_id(zone) : NULL);
}

int64_t php_IntlTimeZone__getRawOffset(Object *self) {
    const IcuZone *zone = zone_in(self);
    return zone ? icu_zone_raw_offset(zone) : 0;
}

int64_t php_IntlTimeZone__getDSTSavings(Object *self) {
    const IcuZone *zone = zone_in(self);
    return zone ? icu_zone_daylight_savings(zone) : 0;
}

bool php_IntlTimeZone__useDaylightTime(Object *self) {
    const IcuZone *zone = zone_in(self);
    return zone && icu_zone_uses_daylight_time(zone);
}

bool php_IntlTimeZone__getOffset(Object *self, double instant, bool is_local, Reference *raw_offset,
                                 Reference *daylight_offset) {
    const IcuZone *zone = zone_in(self);
    if (!zone) return false;
    UErrorCode status = U_ZERO_ERROR;
    int32_t raw = 0, daylight = 0;
    icu_zone_offsets(zone, instant, is_local, &raw, &daylight, &status);
    return intl_check(self, status, "error obtaining offset") && reference_assign(raw_offset, value_int(raw)) &&
           reference_assign(daylight_offset, value_int(daylight));
}

bool php_IntlTimeZone__hasSameRules(Object *self, Object *other) {
    const IcuZone *zone = zone_in(self), *second = intl_object(other)->handle;
    if (zone && !second) return intl_fail(self, U_ILLEGAL_ARGUMENT_ERROR, "The second IntlTimeZone is unconstructed");
    return zone && icu_zones_share_rules(zone, second);
}

Value php_IntlTimeZone__getDisplayName(Object *self, bool is_daylight, int64_t style, String *locale) {
    const IcuZone *zone = zone_in(self);
    if (!zone) return VALUE_NULL;
    if (style < CONSTANT_IntlTimeZone__DISPLAY_SHORT || style > CONSTANT_IntlTimeZone__DISPLAY_GENERIC_LOCATION)
        return value_bool(intl_fail(NULL, U_ILLEGAL_ARGUMENT_ERROR, "wrong display type"));
    const char *reader = locale ? locale->bytes : intl_default_locale();
    UErrorCode status = U_ZERO_ERROR;
    String *name =
        ICU_TEXT(status, icu_zone_display_name(zone, is_daylight, (int)style, reader, target, capacity, &status));
    return intl_result(self, name, &status, "could not convert resulting time zone id to UTF-16");
}

Value php_IntlTimeZone__toDateTimeZone(Object *self) {
    const IcuZone *zone = zone_in(self);
    return value_object_or_null(zone ? intl_zone_to_date_zone(zone) : NULL);
}
