// rt/ext/date/zone_default.c: the default zone, which is the one last set by function or else by INI setting.
#include "date_stubs.h"
#include "rt/core/errors/local_zone.h"
#include "rt/ext/api.h"
#include "rt/ext/date/zone.h"

static StateKey default_key = {.size = sizeof(Zone)};

bool ini_accept_DATE_TIMEZONE(String *value, IniStage stage) {
    if (value && zone_index(value->bytes, value->length) < 0) {
        const char *kept = ini_text(INI_DATE_TIMEZONE);
        if (stage == INI_STAGE_STARTUP)
            raise_warning("PHP Startup: Invalid date.timezone value '%s', using '%s' instead", value->bytes, kept);
        else
            builtin_warning("Invalid date.timezone value '%s', using '%s' instead", value->bytes, kept);
        return false;
    }
    *(Zone *)request_state(&default_key) = (Zone){0};
    return true;
}

const Zone *date_default_zone(void) {
    Zone *zone = request_state(&default_key);
    if (LIKELY(zone->kind)) return zone;
    const char *name = ini_text(INI_DATE_TIMEZONE);
    if (!zone_find(name, strlen(name), zone)) *zone = date_utc_zone;
    return zone;
}

ZoneOffset default_zone_offset(int64_t timestamp) {
    const Zone *zone = date_default_zone();
    ZonePhase phase = zone_span_at(zone, timestamp).phase;
    return (ZoneOffset){zone->name, phase.offset, phase.is_dst};
}

bool php_date_default_timezone_set(String *name) {
    if (zone_find(name->bytes, strlen(name->bytes), request_state(&default_key))) return true;
    builtin_notice("Timezone ID '%s' is invalid", name->bytes);
    return false;
}

String *php_date_default_timezone_get(void) { return string_from_c(date_default_zone()->name); }
