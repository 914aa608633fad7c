// rt/ext/session/functions.c: the functions that start, end and look at the session.
#include "rt/ext/session/session.h"

static void clear_variables(void) {
    if (session_variables()) value_replace(&the_session()->variables->value, value_array(array_empty()));
}

static bool read_switch(const String *name, Value value) {
    if (value.tag != TAG_STRING) return value_to_bool(value);
    NumericPrefix prefix = parse_numeric_prefix(value.string->bytes, value.string->length);
    if (prefix.number.tag == TAG_INT && prefix.is_whole) return prefix.number.integer;
    throw_error(CLASS(TypeError),
                "session_start(): Option \"%s\" value must be of type compatible with int, \"%s\" given", name->bytes,
                value.string->bytes);
    return false;
}

static void set_option(String *name, Value value) {
    String *whole = string_concat(LITERAL("session."), name), *text = value_to_string(value);
    Setting setting = ini_find(whole->bytes, whole->length);
    if (setting == INI_COUNT || !ini_set(setting, text)) builtin_warning("Setting option \"%s\" failed", name->bytes);
    string_release(whole);
    string_release(text);
}

// Gives whether the session is only to be read.
static bool apply_options(const Array *options) {
    bool only_reads = false;
    ARRAY_FOR_EACH(entry, options) {
        String *name = entry.key.string;
        Value value = entry.value;
        if (!name)
            throw_argument_error(CLASS(ValueError), 1, "must be of type array with keys as string");
        else if (value.tag != TAG_STRING && value.tag != TAG_INT && !value_is_bool(value))
            throw_error(CLASS(TypeError), "session_start(): Option \"%s\" must be of type string|int|bool, %s given",
                        name->bytes, value_name(value));
        else if (string_is(name, "read_and_close"))
            only_reads = read_switch(name, value);
        else
            set_option(name, value);
        if (has_thrown()) break;
    }
    return only_reads;
}

bool php_session_start(Array *options) {
    if (the_session()->is_active) {
        session_raise_with_start(LEVEL_NOTICE, "Ignoring session_start() because a session is already active");
        return true;
    }
    if (ini_bool(INI_SESSION_USE_COOKIES) && output_start.has_happened)
        return session_warn_with_output("Session cannot be started after headers have already been sent"), false;
    bool only_reads = apply_options(options);
    if (has_thrown()) return false;
    session_begin();
    if (!the_session()->is_active) return clear_variables(), false;
    if (only_reads) session_finish(false);
    return true;
}

int64_t php_session_status(void) {
    if (the_session()->is_active) return CONSTANT_PHP_SESSION_ACTIVE;
    bool is_usable = session_store() && session_has_format(ini_string(INI_SESSION_SERIALIZE_HANDLER));
    return is_usable ? CONSTANT_PHP_SESSION_NONE : CONSTANT_PHP_SESSION_DISABLED;
}

bool php_session_write_close(void) { return session_finish(true); }
bool php_session_abort(void) { return session_finish(false); }
bool php_session_destroy(void) { return session_remove(); }

bool php_session_reset(void) {
    if (!the_session()->is_active) return false;
    session_load();
    return true;
}

bool php_session_unset(void) {
    if (!the_session()->is_active) return false;
    clear_variables();
    return true;
}

Value php_session_encode(void) {
    if (!session_variables()) return builtin_warning("Cannot encode non-existent session"), VALUE_FALSE;
    return value_string_or_false(session_encode_variables());
}

bool php_session_decode(String *data) {
    if (the_session()->is_active) return session_decode_variables(data);
    builtin_warning("Session data cannot be decoded when there is no active session");
    return false;
}

Value php_session_gc(void) {
    if (!the_session()->is_active)
        return builtin_warning("Session cannot be garbage collected when there is no active session"), VALUE_FALSE;
    int64_t count = the_session()->is_store_open ? session_store()->collect(ini_int(INI_SESSION_GC_MAXLIFETIME)) : -1;
    return count < 0 ? VALUE_FALSE : value_int(count);
}
