// rt/ext/standard/basic_time.c: clocks and sleeping.
#include <inttypes.h>
#include <time.h>

#include "rt/core/errors/local_zone.h"
#include "rt/ext/api.h"
#include "rt/ext/standard/current_locale.h"
#include "rt/platform/clock.h"
#include "standard_stubs.h"

enum { MICROSECONDS = 1000000, NANOSECONDS = 1000000000 };

Value php_microtime(bool as_float) {
    if (as_float) return value_float(seconds_since_epoch());
    struct timespec now = platform_now();
    return value_string(string_format("0.%06" PRId64 "00 %" PRId64, (int64_t)now.tv_nsec / 1000, (int64_t)now.tv_sec));
}

Value php_gettimeofday(bool as_float) {
    if (as_float) return value_float(seconds_since_epoch());
    struct timespec now = platform_now();
    ZoneOffset zone = local_zone_at(now.tv_sec);
    Array *fields = array_new_hashed(4);
    array_set_c(fields, "sec", value_int(now.tv_sec));
    array_set_c(fields, "usec", value_int(now.tv_nsec / 1000));
    array_set_c(fields, "minuteswest", value_int(-zone.seconds_east / 60));
    array_set_c(fields, "dsttime", value_int(zone.is_summer_time));
    return value_array(fields);
}

Value php_hrtime(bool as_number) {
    struct timespec now = platform_steady_time();
    if (as_number) return value_int((int64_t)now.tv_sec * NANOSECONDS + now.tv_nsec);
    Array *pair = array_new(2);
    array_append(pair, value_int(now.tv_sec));
    array_append(pair, value_int(now.tv_nsec));
    return value_array(pair);
}

static bool is_not_negative(int64_t argument, uint32_t position) {
    if (argument < 0) throw_argument_error(CLASS(ValueError), position, "must be greater than or equal to 0");
    return argument >= 0;
}

int64_t php_sleep(int64_t seconds) {
    struct timespec duration = {.tv_sec = seconds};
    return !is_not_negative(seconds, 1) || platform_sleep(&duration) ? 0 : duration.tv_sec;
}

void php_usleep(int64_t microseconds) {
    if (is_not_negative(microseconds, 1))
        platform_sleep(&(struct timespec){microseconds / MICROSECONDS, microseconds % MICROSECONDS * 1000});
}

Value php_time_nanosleep(int64_t seconds, int64_t nanoseconds) {
    if (!is_not_negative(seconds, 1) || !is_not_negative(nanoseconds, 2)) return VALUE_NULL;
    if (nanoseconds >= NANOSECONDS) {
        throw_error(CLASS(ValueError), "Nanoseconds was not in the range 0 to 999 999 999 or seconds was negative");
        return VALUE_NULL;
    }
    struct timespec duration = {seconds, nanoseconds};
    if (platform_sleep(&duration)) return VALUE_TRUE;
    Array *left = array_new_hashed(2);
    array_set_c(left, "seconds", value_int(duration.tv_sec));
    array_set_c(left, "nanoseconds", value_int(duration.tv_nsec));
    return value_array(left);
}

bool php_time_sleep_until(double timestamp) {
    uint64_t latest = UINT64_MAX / NANOSECONDS;
    if (!(timestamp >= 0 && timestamp <= (double)latest)) {
        throw_argument_error(CLASS(ValueError), 1, "must be between 0 and %" PRIu64, latest);
        return false;
    }
    if (timestamp <= seconds_since_epoch()) {
        builtin_warning("Argument #1 ($timestamp) must be greater than or equal to the current time");
        return false;
    }
    struct timespec target = {.tv_sec = (time_t)timestamp};
    target.tv_nsec = (long)((timestamp - (double)target.tv_sec) * NANOSECONDS);
    platform_sleep_until(target);
    return true;
}

Value php_strptime(String *timestamp, String *format) {
    struct tm parts = {0};
    const char *rest = strptime_l(timestamp->bytes, format->bytes, &parts, locale_handle());
    if (!rest) return VALUE_FALSE;
    Array *fields = array_new_hashed(0);
#define ADD(name) array_set_c(fields, #name, value_int(parts.name))
    ADD(tm_sec), ADD(tm_min), ADD(tm_hour), ADD(tm_mday), ADD(tm_mon), ADD(tm_year), ADD(tm_wday), ADD(tm_yday);
#undef ADD
    array_set_c(fields, "unparsed", value_from_c(rest));
    return value_array(fields);
}
