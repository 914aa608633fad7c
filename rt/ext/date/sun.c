// rt/ext/date/sun.c: sunrise, sunset and twilight, from the sun's mean orbit as Paul Schlyter's method has it.
#include <math.h>

#include "rt/ext/date/objects.h"

#define RADIANS (M_PI / 180)
enum { J2000_TIMESTAMP = 946728000 };

static double sine(double degrees) { return sin(degrees * RADIANS); }
static double cosine(double degrees) { return cos(degrees * RADIANS); }
static double angle_of(double y, double x) { return atan2(y, x) / RADIANS; }
static double around_zero(double degrees) { return degrees - 360 * floor(degrees / 360 + 0.5); }

typedef struct SolarDay {
    int64_t midnight;  // in UTC
    double transit;    // hours after that
    double latitude, declination, radius;
} SolarDay;

static SolarDay solar_day(int64_t timestamp, double latitude, double longitude) {
    Civil date = moment_civil(&(Moment){timestamp, 0, *date_default_zone()});
    int64_t midnight = civil_day_number(&date) * SECONDS_PER_DAY;
    double day = (double)(midnight - J2000_TIMESTAMP) / SECONDS_PER_DAY + 2 - longitude / 360;

    double anomaly = 356.0470 + 0.9856002585 * day, perihelion = 282.9404 + 4.70935E-5 * day;
    double eccentricity = 0.016709 - 1.151E-9 * day, obliquity = 23.4393 - 3.563E-7 * day;
    double eccentric = anomaly + eccentricity / RADIANS * sine(anomaly) * (1 + eccentricity * cosine(anomaly));
    double x = cosine(eccentric) - eccentricity, y = sqrt(1 - eccentricity * eccentricity) * sine(eccentric);
    double ecliptic = angle_of(y, x) + perihelion;

    double ascension = angle_of(sine(ecliptic) * cosine(obliquity), cosine(ecliptic));
    double sidereal = anomaly + perihelion + longitude;
    return (SolarDay){midnight, 12 - around_zero(sidereal - ascension) / 15, latitude,
                      asin(sine(ecliptic) * sine(obliquity)) / RADIANS, 0.2666 / hypot(x, y)};
}

// The hour at which the sun passes an altitude, or a bool that says whether it stays above it all day.
static Value crossing(const SolarDay *day, double altitude, bool is_rising) {
    double ratio = (sine(altitude) - sine(day->latitude) * sine(day->declination)) /
                   (cosine(day->latitude) * cosine(day->declination));
    if (!(fabs(ratio) < 1)) return value_bool(ratio <= -1);
    return value_float(day->transit + (is_rising ? -1 : 1) * acos(ratio) / RADIANS / 15);
}

static Value as_timestamp(const SolarDay *day, Value hour) {
    return hour.tag == TAG_FLOAT ? value_int(float_to_int(hour.real * SECONDS_PER_HOUR + (double)day->midnight)) : hour;
}

Array *php_date_sun_info(int64_t timestamp, double latitude, double longitude) {
    static const char *const names[][2] = {
        {"sunrise", "sunset"},
        {"civil_twilight_begin", "civil_twilight_end"},
        {"nautical_twilight_begin", "nautical_twilight_end"},
        {"astronomical_twilight_begin", "astronomical_twilight_end"},
    };
    if (!isfinite(latitude) || !isfinite(longitude)) {
        throw_argument_error(CLASS(ValueError), isfinite(latitude) ? 3 : 2, "must be finite");
        return NULL;
    }
    SolarDay day = solar_day(timestamp, latitude, longitude);
    Array *info = array_new_hashed(9);
    for (int i = 0; i < (int)LENGTH_OF(names); i++) {
        double altitude = i ? -6.0 * i : -35.0 / 60 - day.radius;
        array_set_c(info, names[i][0], as_timestamp(&day, crossing(&day, altitude, true)));
        array_set_c(info, names[i][1], as_timestamp(&day, crossing(&day, altitude, false)));
        if (i == 0) array_set_c(info, "transit", as_timestamp(&day, value_float(day.transit)));
    }
    return info;
}

static double given_or_setting(Value argument, Setting setting) {
    return argument.tag == TAG_NULL ? parse_float(ini_text(setting), NULL) : argument.real;
}

static Value sun_event(bool is_rising, int64_t timestamp, int64_t format, Value latitude, Value longitude, Value zenith,
                       Value utc_offset) {
    if (format < CONSTANT_SUNFUNCS_RET_TIMESTAMP || format > CONSTANT_SUNFUNCS_RET_DOUBLE) {
        throw_argument_error(CLASS(ValueError), 2,
                             "must be one of SUNFUNCS_RET_TIMESTAMP, SUNFUNCS_RET_STRING, or SUNFUNCS_RET_DOUBLE");
        return VALUE_NULL;
    }
    SolarDay day = solar_day(timestamp, given_or_setting(latitude, INI_DATE_DEFAULT_LATITUDE),
                             given_or_setting(longitude, INI_DATE_DEFAULT_LONGITUDE));
    double altitude = 90 - given_or_setting(zenith, is_rising ? INI_DATE_SUNRISE_ZENITH : INI_DATE_SUNSET_ZENITH);
    Value event = crossing(&day, altitude - day.radius, is_rising);
    if (event.tag != TAG_FLOAT) return VALUE_FALSE;
    if (format == CONSTANT_SUNFUNCS_RET_TIMESTAMP) return as_timestamp(&day, event);
    double zone_hours = (double)zone_span_at(date_default_zone(), 0).phase.offset / SECONDS_PER_HOUR;
    double hour = event.real + (utc_offset.tag == TAG_NULL ? zone_hours : utc_offset.real);
    if (hour < 0 || hour > 24) hour -= floor(hour / 24) * 24;
    if (!(hour >= 0 && hour <= 24)) return VALUE_FALSE;
    if (format == CONSTANT_SUNFUNCS_RET_DOUBLE) return value_float(hour);
    return value_string(string_format("%02d:%02d", (int)hour, (int)(60 * (hour - floor(hour)))));
}

Value php_date_sunrise(int64_t timestamp, int64_t format, Value latitude, Value longitude, Value zenith, Value offset) {
    return sun_event(true, timestamp, format, latitude, longitude, zenith, offset);
}

Value php_date_sunset(int64_t timestamp, int64_t format, Value latitude, Value longitude, Value zenith, Value offset) {
    return sun_event(false, timestamp, format, latitude, longitude, zenith, offset);
}
