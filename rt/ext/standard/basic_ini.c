// rt/ext/standard/basic_ini.c: the functions that read and change settings.
#include <stdlib.h>

#include "rt/ext/api.h"
#include "standard_stubs.h"

static Value shared(String *text, Value otherwise) { return text ? value_string(string_retain(text)) : otherwise; }

static Value current_value(Setting setting) {
    if (setting == INI_COUNT) return VALUE_FALSE;
    return value_string(ini_string(setting) ? string_retain(ini_string(setting)) : string_empty());
}

// The old value, or false if the change is refused.
static Value exchange(Setting setting, OWNED String *value) {
    Value old = current_value(setting);
    if (setting != INI_COUNT && !ini_set(setting, value)) value_replace(&old, VALUE_FALSE);
    string_release(value);
    return old;
}

Value php_ini_get(String *option) { return current_value(ini_find(option->bytes, option->length)); }

Value php_ini_set(String *option, Value value) {
    if (value.tag <= TAG_STRING) return exchange(ini_find(option->bytes, option->length), value_to_string(value));
    throw_argument_error(CLASS(TypeError), 2, "must be of type string|int|float|bool|null");
    return VALUE_NULL;
}

void php_ini_restore(String *option) {
    Setting setting = ini_find(option->bytes, option->length);
    if (setting != INI_COUNT) ini_restore(setting);
}

static Value details_of(const IniEntry *entry) {
    Array *details = array_new_hashed(3);
    array_set_c(details, "global_value", shared(entry->is_changed ? entry->original : entry->value, VALUE_NULL));
    array_set_c(details, "local_value", shared(entry->value, VALUE_NULL));
    array_set_c(details, "access", value_int(entry->access));
    return value_array(details);
}

static int compare_names(const void *left, const void *right) {
    const char *first = (*(const IniEntry *const *)left)->name, *second = (*(const IniEntry *const *)right)->name;
    return bytes_compare_caseless(first, strlen(first), second, strlen(second));
}

Value php_ini_get_all(String *extension, bool details) {
    const Extension *wanted = extension ? extension_find(extension) : NULL;
    if (extension && !wanted) {
        builtin_warning("Extension \"%s\" cannot be found", extension->bytes);
        return VALUE_FALSE;
    }
    const IniEntry *sorted[INI_COUNT];
    for (Setting setting = 0; setting < INI_COUNT; setting++) sorted[setting] = &ini_entries[setting];
    qsort(sorted, INI_COUNT, sizeof(const IniEntry *), compare_names);
    Array *all = array_new_hashed(0);
    for (size_t i = 0; i < INI_COUNT; i++) {
        const IniEntry *entry = sorted[i];
        if (!wanted || strcmp(wanted->name, "Core") == 0 || strcmp(entry->extension, wanted->name) == 0)
            array_set_c(all, entry->name, details ? details_of(entry) : shared(entry->value, VALUE_NULL));
    }
    return value_array(all);
}

int64_t php_ini_parse_quantity(String *shorthand) {
    String *problem = NULL;
    int64_t quantity = ini_parse_quantity(shorthand, false, &problem);
    if (problem) raise_warning("%s", problem->bytes);
    string_release(problem);
    return quantity;
}

Value php_set_include_path(String *include_path) { return exchange(INI_INCLUDE_PATH, string_retain(include_path)); }

Value php_get_include_path(void) { return shared(ini_string(INI_INCLUDE_PATH), VALUE_FALSE); }

Value php_get_cfg_var(String *option) { return shared(ini_configured(option), VALUE_FALSE); }

bool php_set_time_limit(int64_t seconds) {
    Value old = exchange(INI_MAX_EXECUTION_TIME, string_from_int(seconds));
    value_release(old);
    return old.tag != TAG_FALSE;
}

int64_t php_ignore_user_abort(Value enable) {
    bool old = ini_bool(INI_IGNORE_USER_ABORT);
    if (enable.tag != TAG_NULL) ini_set(INI_IGNORE_USER_ABORT, enable.tag == TAG_TRUE ? LITERAL("1") : LITERAL("0"));
    return old;
}

Value php_php_ini_loaded_file(void) { return ini_file() ? value_string(string_retain(ini_file())) : VALUE_FALSE; }

Value php_php_ini_scanned_files(void) { return VALUE_FALSE; }
