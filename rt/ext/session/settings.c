// rt/ext/session/settings.c: which values the settings take and when, and the functions that only read and change them.
#include <stdlib.h>

#include "rt/core/errors/state.h"
#include "rt/ext/session/session.h"
#include "rt/ext/standard/stream/plain.h"

bool session_may_change(const char *subject) {
    if (the_session()->is_active)
        session_raise_with_start(LEVEL_WARNING, "Session %s cannot be changed when a session is active", subject);
    else if (output_start.has_happened)
        session_warn_with_output("Session %s cannot be changed after headers have already been sent", subject);
    else
        return true;
    return false;
}

static bool is_timely(IniStage stage) { return stage == INI_STAGE_STARTUP || session_may_change("ini settings"); }
static const char *text_of(const String *value) { return value ? value->bytes : ""; }

#define ACCEPT_ANY(id) \
    bool ini_accept_SESSION_##id(UNUSED String *value, IniStage stage) { return is_timely(stage); }

ACCEPT_ANY(COOKIE_PATH)
ACCEPT_ANY(COOKIE_DOMAIN)
ACCEPT_ANY(COOKIE_SECURE)
ACCEPT_ANY(COOKIE_PARTITIONED)
ACCEPT_ANY(COOKIE_HTTPONLY)
ACCEPT_ANY(COOKIE_SAMESITE)
ACCEPT_ANY(USE_COOKIES)
ACCEPT_ANY(USE_STRICT_MODE)
ACCEPT_ANY(CACHE_LIMITER)
ACCEPT_ANY(LAZY_WRITE)

// Numbers.

static bool accept_number(Setting setting, const String *value, IniStage stage, int64_t least, const char *complaint) {
    if (!is_timely(stage)) return false;
    if (ini_parse_quantity_or_warn(setting, value, false) >= least) return true;
    builtin_warning("%s", complaint);
    return false;
}

bool ini_accept_SESSION_GC_MAXLIFETIME(String *value, IniStage stage) {
    return accept_number(INI_SESSION_GC_MAXLIFETIME, value, stage, INT64_MIN, "");
}

bool ini_accept_SESSION_CACHE_EXPIRE(String *value, IniStage stage) {
    return accept_number(INI_SESSION_CACHE_EXPIRE, value, stage, INT64_MIN, "");
}

bool ini_accept_SESSION_GC_PROBABILITY(String *value, IniStage stage) {
    return accept_number(INI_SESSION_GC_PROBABILITY, value, stage, 0,
                         "session.gc_probability must be greater than or equal to 0");
}

bool ini_accept_SESSION_GC_DIVISOR(String *value, IniStage stage) {
    return accept_number(INI_SESSION_GC_DIVISOR, value, stage, 1, "session.gc_divisor must be greater than 0");
}

bool ini_accept_SESSION_COOKIE_LIFETIME(String *value, IniStage stage) {
    return accept_number(INI_SESSION_COOKIE_LIFETIME, value, stage, 0, "CookieLifetime cannot be negative");
}

// One that would overflow when added to the time is ignored.
int64_t session_cookie_lifetime(void) {
    int64_t seconds = ini_int(INI_SESSION_COOKIE_LIFETIME);
    return seconds < INT64_MAX - INT32_MAX ? seconds : 0;
}

typedef struct Range {
    int least, usual, most;
} Range;

static bool accept_shape_of_id(Setting setting, const String *value, IniStage stage, Range range) {
    if (!is_timely(stage)) return false;
    const char *name = ini_entries[setting].name;
    char *end;
    int64_t number = strtoll(text_of(value), &end, 10);
    if (number != range.usual) builtin_deprecated("%s INI setting is deprecated", name);
    if (!*end && number >= range.least && number <= range.most && number == ini_parse_quantity(value, false, NULL))
        return true;
    builtin_warning("session.configuration \"%s\" must be between %d and %d", name, range.least, range.most);
    return false;
}

bool ini_accept_SESSION_SID_LENGTH(String *value, IniStage stage) {
    return accept_shape_of_id(INI_SESSION_SID_LENGTH, value, stage, (Range){22, 32, 256});
}

bool ini_accept_SESSION_SID_BITS_PER_CHARACTER(String *value, IniStage stage) {
    return accept_shape_of_id(INI_SESSION_SID_BITS_PER_CHARACTER, value, stage, (Range){4, 4, 6});
}

bool ini_accept_SESSION_UPLOAD_PROGRESS_FREQ(String *value, UNUSED IniStage stage) {
    int64_t number = strtoll(text_of(value), NULL, 10);
    if (number < 0)
        builtin_warning("session.upload_progress.freq must be greater than or equal to 0");
    else if (number > 100 && value->bytes[value->length - 1] == '%')
        builtin_warning("session.upload_progress.freq must be less than or equal to 100%%");
    else
        return true;
    return false;
}

// Ids outside cookies.

static bool accept_deprecated(IniStage stage, bool is_deprecated, const char *what) {
    if (!is_timely(stage)) return false;
    if (is_deprecated) builtin_deprecated("%s INI setting is deprecated", what);
    return true;
}

bool ini_accept_SESSION_USE_ONLY_COOKIES(String *value, IniStage stage) {
    return accept_deprecated(stage, !ini_parse_bool(value), "Disabling session.use_only_cookies");
}

bool ini_accept_SESSION_USE_TRANS_SID(String *value, IniStage stage) {
    return accept_deprecated(stage, ini_parse_bool(value), "Enabling session.use_trans_sid");
}

bool ini_accept_SESSION_REFERER_CHECK(String *value, IniStage stage) {
    return accept_deprecated(stage, *text_of(value), "Usage of session.referer_check");
}

// Names.

bool ini_accept_SESSION_NAME(String *value, IniStage stage) {
    if (!is_timely(stage)) return false;
    NumericPrefix prefix = value ? parse_numeric_prefix(value->bytes, value->length) : (NumericPrefix){0};
    bool is_numeric = prefix.number.tag != TAG_UNDEFINED && prefix.is_whole;
    if (value && value->length && !is_numeric && strcspn(value->bytes, "=,;.[ \t\r\n\v\f") == value->length)
        return true;
    builtin_warning(
        "session.name \"%s\" must not be numeric, empty, contain null bytes or any of the following characters "
        "\"=,;.[ \\t\\r\\n\\013\\014\"",
        text_of(value));
    return false;
}

bool ini_accept_SESSION_SAVE_PATH(String *value, IniStage stage) {
    if (stage == INI_STAGE_STARTUP || !value) return true;
    if (!is_timely(stage) || string_has_nul(value)) return false;
    const char *folder = session_folder_in(value->bytes);
    return !*folder || basedir_allows(folder);
}

bool ini_accept_SESSION_SERIALIZE_HANDLER(String *value, IniStage stage) {
    if (!is_timely(stage)) return false;
    if (stage == INI_STAGE_STARTUP || session_has_format(value)) return true;
    builtin_warning("Serialization handler \"%s\" cannot be found", text_of(value));
    return false;
}

static PER_REQUEST bool is_choosing_user_store;

#define NOT_BY_SETTING "Session save handler \"user\" cannot be set by ini_set()"

// At start-up PHP calls it fatal, and yet goes on.
static void refuse_user_store(IniStage stage) {
    if (stage != INI_STAGE_STARTUP) {
        builtin_warning(NOT_BY_SETTING);
        return;
    }
    error_report(LEVEL_ERROR, (Location){0}, LITERAL("PHP Startup: " NOT_BY_SETTING), NULL);
    request.exit_status = 0;
}

bool ini_accept_SESSION_SAVE_HANDLER(String *value, IniStage stage) {
    if (!is_timely(stage)) return false;
    const SessionStore *store = session_store_named(value);
    if (!store && stage != INI_STAGE_STARTUP) {
        builtin_warning("Session save handler \"%s\" cannot be found", text_of(value));
        return false;
    }
    if (store == &session_user_store && !is_choosing_user_store) {
        refuse_user_store(stage);
        return false;
    }
    if (stage != INI_STAGE_STARTUP && session_store() != &session_user_store)
        the_session()->parent_store = session_store();
    return true;
}

void session_choose_user_store(void) {
    is_choosing_user_store = true;
    ini_change(INI_SESSION_SAVE_HANDLER, LITERAL("user"), INI_STAGE_RUNTIME);
    is_choosing_user_store = false;
}

// Functions.

static Value exchange(Setting setting, String *value, const char *subject) {
    if (value && !session_may_change(subject)) return VALUE_FALSE;
    Value old = value_from_c(ini_text(setting));
    if (value) ini_set(setting, value);
    return old;
}

Value php_session_name(String *name) { return exchange(INI_SESSION_NAME, name, "name"); }
Value php_session_save_path(String *path) { return exchange(INI_SESSION_SAVE_PATH, path, "save path"); }
Value php_session_cache_limiter(String *value) { return exchange(INI_SESSION_CACHE_LIMITER, value, "cache limiter"); }

Value php_session_module_name(String *module) {
    if (module && !session_may_change("save handler module")) return VALUE_FALSE;
    const SessionStore *old = session_store();
    if (module && string_is_caseless(module, session_user_store.name)) {
        throw_argument_error(CLASS(ValueError), 1, "cannot be \"user\"");
    } else if (module && !session_store_named(module)) {
        builtin_warning("Session handler module \"%s\" cannot be found", module->bytes);
    } else {
        if (module) ini_set(INI_SESSION_SAVE_HANDLER, module);
        return value_from_c(old ? old->name : "");
    }
    return VALUE_FALSE;
}

static bool is_switch(Setting setting) {
    return setting == INI_SESSION_COOKIE_SECURE || setting == INI_SESSION_COOKIE_PARTITIONED ||
           setting == INI_SESSION_COOKIE_HTTPONLY;
}

static bool set_from(Setting setting, Value value) {
    String *text = is_switch(setting) ? string_from_int(value_to_bool(value)) : value_to_string(value);
    bool is_set = !has_thrown() && ini_set(setting, text);
    string_release(text);
    return is_set;
}

Value php_session_cache_expire(Value value) {
    Value old = value_int(ini_int(INI_SESSION_CACHE_EXPIRE));
    if (value.tag == TAG_NULL) return old;
    if (!session_may_change("cache expiration")) return the_session()->is_active ? old : VALUE_FALSE;
    set_from(INI_SESSION_CACHE_EXPIRE, value);
    return old;
}

// The cookie.

static const Setting cookie_settings[] = {
    INI_SESSION_COOKIE_LIFETIME,    INI_SESSION_COOKIE_PATH,     INI_SESSION_COOKIE_DOMAIN,  INI_SESSION_COOKIE_SECURE,
    INI_SESSION_COOKIE_PARTITIONED, INI_SESSION_COOKIE_HTTPONLY, INI_SESSION_COOKIE_SAMESITE};
enum { COOKIE_SETTING_COUNT = LENGTH_OF(cookie_settings) };

static const char *option_name(Setting setting) { return ini_entries[setting].name + strlen("session.cookie_"); }

Array *php_session_get_cookie_params(void) {
    Array *options = array_new_hashed(COOKIE_SETTING_COUNT);
    for (size_t i = 0; i < COOKIE_SETTING_COUNT; i++) {
        Setting setting = cookie_settings[i];
        array_set_c(options, option_name(setting),
                    setting == INI_SESSION_COOKIE_LIFETIME ? value_int(session_cookie_lifetime())
                    : is_switch(setting)                   ? value_bool(ini_bool(setting))
                                                           : value_from_c(ini_text(setting)));
    }
    return options;
}

// Fills in those that the array has, which stay its own.
static void read_cookie_options(const Array *options, Value values[COOKIE_SETTING_COUNT]) {
    bool has_any = false;
    ARRAY_FOR_EACH(entry, options) {
        size_t i = 0;
        while (entry.key.string && i < COOKIE_SETTING_COUNT &&
               !string_is_caseless(entry.key.string, option_name(cookie_settings[i])))
            i++;
        if (!entry.key.string)
            builtin_warning("Argument #1 ($lifetime_or_options) cannot contain numeric keys");
        else if (i == COOKIE_SETTING_COUNT)
            builtin_warning("Argument #1 ($lifetime_or_options) contains an unrecognized key \"%s\"",
                            entry.key.string->bytes);
        else
            values[i] = *entry.slot, has_any = true;
    }
    if (!has_any) throw_argument_error(CLASS(ValueError), 1, "must contain at least 1 valid key");
}

static Value unless_null(Value value) { return value.tag == TAG_NULL ? VALUE_UNDEFINED : value; }

bool php_session_set_cookie_params(Value lifetime_or_options, String *path, String *domain, Value secure,
                                   Value httponly) {
    if (!ini_bool(INI_SESSION_USE_COOKIES))
        return builtin_warning("Session cookies cannot be used when session.use_cookies is disabled"), false;
    if (!session_may_change("cookie parameters")) return false;
    bool has_options = lifetime_or_options.tag == TAG_ARRAY;
    Value rest[] = {value_string_or_null(path), value_string_or_null(domain), secure, httponly};
    for (uint32_t i = 0; has_options && i < LENGTH_OF(rest); i++) {
        if (rest[i].tag == TAG_NULL) continue;
        throw_argument_error(CLASS(ValueError), i + 2,
                             "must be null when argument #1 ($lifetime_or_options) is an array");
        return false;
    }
    Value values[COOKIE_SETTING_COUNT] = {has_options ? VALUE_UNDEFINED : lifetime_or_options,
                                          unless_null(rest[0]),
                                          unless_null(rest[1]),
                                          unless_null(secure),
                                          VALUE_UNDEFINED,
                                          unless_null(httponly)};
    if (has_options) read_cookie_options(lifetime_or_options.array, values);
    for (size_t i = 0; i < COOKIE_SETTING_COUNT; i++)
        if (values[i].tag != TAG_UNDEFINED && !set_from(cookie_settings[i], value_deref(values[i]))) return false;
    return true;
}
