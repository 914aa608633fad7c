// rt/ext/intl/bridge.cpp: tusk's only C++. ICU's C API has no time zone as an object, and formats a message only from a
// C argument list without names. To write those again would be to write a part of ICU, so this file passes the calls
// on. It knows nothing of PHP. Each of ICU's C handles is a pointer to the C++ object.
#include "rt/ext/intl/bridge.h"

#include <unicode/datefmt.h>
#include <unicode/gregocal.h>
#include <unicode/messagepattern.h>
#include <unicode/msgfmt.h>
#include <unicode/rbbi.h>
#include <unicode/simpletz.h>
#include <unicode/smpdtfmt.h>

#include <memory>
#include <vector>

using namespace icu;

static const TimeZone &unwrap(const IcuZone *zone) { return *reinterpret_cast<const TimeZone *>(zone); }
static IcuZone *wrap(TimeZone *zone) { return reinterpret_cast<IcuZone *>(zone); }

bool icu_locale_is_well_formed(const char *locale) { return !Locale(locale).isBogus(); }

// Time zones.

IcuZone *icu_zone_open(const UChar *id, int32_t length) { return wrap(TimeZone::createTimeZone({id, length})); }
IcuZone *icu_zone_open_default() { return wrap(TimeZone::createDefault()); }
IcuZone *icu_zone_open_gmt() { return wrap(TimeZone::getGMT()->clone()); }
IcuZone *icu_zone_clone(const IcuZone *zone) { return wrap(unwrap(zone).clone()); }
void icu_zone_close(IcuZone *zone) { delete reinterpret_cast<TimeZone *>(zone); }
bool icu_zone_is_unknown(const IcuZone *zone) { return unwrap(zone) == TimeZone::getUnknown(); }
bool icu_zones_equal(const IcuZone *left, const IcuZone *right) { return unwrap(left) == unwrap(right); }
bool icu_zones_share_rules(const IcuZone *left, const IcuZone *right) {
    return unwrap(left).hasSameRules(unwrap(right));
}
bool icu_zone_uses_daylight_time(const IcuZone *zone) { return unwrap(zone).useDaylightTime(); }
int32_t icu_zone_raw_offset(const IcuZone *zone) { return unwrap(zone).getRawOffset(); }
int32_t icu_zone_daylight_savings(const IcuZone *zone) { return unwrap(zone).getDSTSavings(); }

void icu_zone_offsets(const IcuZone *zone, UDate date, bool is_local, int32_t *raw, int32_t *daylight,
                      UErrorCode *status) {
    unwrap(zone).getOffset(date, is_local, *raw, *daylight, *status);
}

int32_t icu_zone_id(const IcuZone *zone, UChar *target, int32_t capacity, UErrorCode *status) {
    UnicodeString id;
    return unwrap(zone).getID(id).extract(target, capacity, *status);
}

int32_t icu_zone_display_name(const IcuZone *zone, bool is_daylight, int style, const char *locale, UChar *target,
                              int32_t capacity, UErrorCode *status) {
    UnicodeString name;
    unwrap(zone).getDisplayName(is_daylight, TimeZone::EDisplayType(style), Locale::createFromName(locale), name);
    return name.extract(target, capacity, *status);
}

int32_t icu_zone_count_equivalents(const UChar *id, int32_t length) {
    return TimeZone::countEquivalentIDs({id, length});
}

int32_t icu_zone_equivalent(const UChar *id, int32_t length, int32_t index, UChar *target, int32_t capacity,
                            UErrorCode *status) {
    return TimeZone::getEquivalentID({id, length}, index).extract(target, capacity, *status);
}

int32_t icu_zone_region(const UChar *id, int32_t length, char *target, int32_t capacity, UErrorCode *status) {
    return TimeZone::getRegion({id, length}, target, capacity, *status);
}

// Calendars.

UCalendar *icu_calendar_open(const IcuZone *zone, const char *locale, UCalendarType type, UErrorCode *status) {
    Locale place = Locale::createFromName(locale);
    std::unique_ptr<Calendar> calendar(type == UCAL_GREGORIAN ? new GregorianCalendar(unwrap(zone), place, *status)
                                                              : Calendar::createInstance(unwrap(zone), place, *status));
    return U_FAILURE(*status) ? nullptr : reinterpret_cast<UCalendar *>(calendar.release());
}

const IcuZone *icu_calendar_zone(const UCalendar *calendar) {
    return reinterpret_cast<const IcuZone *>(&reinterpret_cast<const Calendar *>(calendar)->getTimeZone());
}

void icu_calendar_set_zone(UCalendar *calendar, const IcuZone *zone) {
    reinterpret_cast<Calendar *>(calendar)->setTimeZone(unwrap(zone));
}

bool icu_calendar_is_gregorian(const UCalendar *calendar) {
    return reinterpret_cast<const Calendar *>(calendar)->getDynamicClassID() == GregorianCalendar::getStaticClassID();
}

bool icu_calendar_is_leap_year(const UCalendar *gregorian, int32_t year) {
    return reinterpret_cast<const GregorianCalendar *>(gregorian)->isLeapYear(year);
}

// Break iterators.

bool icu_breaks_equal(const UBreakIterator *left, const UBreakIterator *right) {
    return *reinterpret_cast<const BreakIterator *>(left) == *reinterpret_cast<const BreakIterator *>(right);
}

int32_t icu_breaks_rules(const UBreakIterator *breaks, UChar *target, int32_t capacity, UErrorCode *status) {
    return reinterpret_cast<const RuleBasedBreakIterator *>(breaks)->getRules().extract(target, capacity, *status);
}

// Messages.

// The parts of a placeholder are its start, its name, and for a simple one its type and perhaps a style.
static ArgumentKind kind_of_placeholder(const MessagePattern &pattern, int32_t start) {
    UMessagePatternArgType form = pattern.getPart(start).getArgType();
    if (form == UMSGPAT_ARG_TYPE_NONE || form == UMSGPAT_ARG_TYPE_SELECT) return ARGUMENT_TEXT;
    if (form != UMSGPAT_ARG_TYPE_SIMPLE) return ARGUMENT_REAL;
    auto is = [&](int32_t index, const char16_t *word) {
        return pattern.getSubstring(pattern.getPart(index)).trim().caseCompare(word, U_FOLD_CASE_DEFAULT) == 0;
    };
    if (is(start + 2, u"date") || is(start + 2, u"time")) return ARGUMENT_DATE;
    return is(start + 2, u"number") && is(start + 3, u"integer") ? ARGUMENT_INTEGER : ARGUMENT_REAL;
}

void icu_message_placeholders(const UChar *text, int32_t length, ArgumentVisitor visit, void *context,
                              UErrorCode *status) {
    MessagePattern pattern({text, length}, nullptr, *status);
    for (int32_t i = 0; U_SUCCESS(*status) && i < pattern.countParts(); i++) {
        if (pattern.getPartType(i) != UMSGPAT_PART_TYPE_ARG_START) continue;
        MessageArgument argument = {};
        argument.kind = kind_of_placeholder(pattern, i);
        argument.name = const_cast<UChar *>(text) + pattern.getPart(i + 1).getIndex();
        argument.name_length = pattern.getPart(i + 1).getLength();
        visit(&argument, context);
    }
}

void icu_message_set_zone(UMessageFormat *format, const IcuZone *zone) {
    int32_t count = 0;
    const Format **parts = reinterpret_cast<MessageFormat *>(format)->getFormats(count);
    for (int32_t i = 0; i < count; i++)
        if (parts[i] && parts[i]->getDynamicClassID() == SimpleDateFormat::getStaticClassID())
            static_cast<DateFormat *>(const_cast<Format *>(parts[i]))->setTimeZone(unwrap(zone));
}

static Formattable value_of(const MessageArgument &argument) {
    switch (argument.kind) {
    case ARGUMENT_TEXT: return UnicodeString(argument.text, argument.text_length);
    case ARGUMENT_REAL: return argument.real;
    case ARGUMENT_INTEGER: return argument.integer;
    default: return {argument.real, Formattable::kIsDate};
    }
}

int32_t icu_message_format(const UMessageFormat *format, const MessageArgument *arguments, int32_t count, UChar *target,
                           int32_t capacity, UErrorCode *status) {
    std::vector<UnicodeString> names;
    std::vector<Formattable> values;
    for (int32_t i = 0; i < count; i++) {
        names.emplace_back(arguments[i].name, arguments[i].name_length);
        values.push_back(value_of(arguments[i]));
    }
    UnicodeString text;
    reinterpret_cast<const MessageFormat *>(format)->format(names.data(), values.data(), count, text, *status);
    return text.extract(target, capacity, *status);
}

static MessageArgument argument_of(const Formattable &value) {
    MessageArgument argument = {};
    UErrorCode ignored = U_ZERO_ERROR;  // each getter is used only for its own type
    if (value.getType() == Formattable::kString) {
        argument.text = const_cast<UChar *>(value.getString().getBuffer());
        argument.text_length = value.getString().length();
    } else if (value.getType() == Formattable::kDate) {
        argument.kind = ARGUMENT_DATE;
        argument.real = value.getDate();
    } else if (value.getType() == Formattable::kDouble) {
        argument.kind = ARGUMENT_REAL;
        argument.real = value.getDouble();
    } else {
        argument.kind = ARGUMENT_INTEGER;
        argument.integer = value.getInt64(ignored);
    }
    return argument;
}

void icu_message_parse(const UMessageFormat *format, const UChar *text, int32_t length, ArgumentVisitor visit,
                       void *context, UErrorCode *status) {
    int32_t count = 0;
    std::unique_ptr<Formattable[]> values(
        reinterpret_cast<const MessageFormat *>(format)->parse(UnicodeString(text, length), count, *status));
    for (int32_t i = 0; U_SUCCESS(*status) && i < count; i++) {
        MessageArgument argument = argument_of(values[i]);
        visit(&argument, context);
    }
}
