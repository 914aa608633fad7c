// rt/core/request/ini.c: the table of settings, and changing them.
#include "rt/core/request/ini.h"

#include "rt/core/errors/errors.h"

#define TEXT FILE_SCOPE_LITERAL
#define NO_VALUE NULL

PER_REQUEST IniEntry ini_entries[INI_COUNT] = {
#define SETTING(id, text, owner, initial, who) \
    {.value = (initial), .access = INI_ACCESS_##who, .name = (text), .extension = (owner)},
#include "rt/core/request/ini.def"
#undef SETTING
};

// Weak, so that a setting does not bring its extension into the program.
#define SETTING(id, name, extension, initial, access) \
    __attribute__((weak)) bool ini_accept_##id(String *value, IniStage stage);
#include "rt/core/request/ini.def"
#undef SETTING

static bool (*const acceptors[INI_COUNT])(String *value, IniStage stage) = {
#define SETTING(id, name, extension, initial, access) ini_accept_##id,
#include "rt/core/request/ini.def"
#undef SETTING
};

void ini_parse_entry(IniEntry *entry) {
    entry->integer = ini_parse_quantity(entry->value, false, NULL);
    entry->truth = ini_parse_bool(entry->value);
    entry->is_parsed = true;
}

Setting ini_find(const char *name, size_t length) {
    static const uint8_t lengths[INI_COUNT] = {
#define SETTING(id, text, extension, initial, access) sizeof(text) - 1,
#include "rt/core/request/ini.def"
#undef SETTING
    };
    const uint8_t *end = lengths + INI_COUNT;
    for (const uint8_t *at = lengths; length <= UINT8_MAX && (at = memchr(at, (int)length, (size_t)(end - at))); at++) {
        const char *candidate = ini_entries[at - lengths].name;
        if (candidate[0] == name[0] && memcmp(candidate, name, length) == 0) return (Setting)(at - lengths);
    }
    return INI_COUNT;
}

bool ini_change(Setting setting, String *value, IniStage stage) {
    IniEntry *entry = &ini_entries[setting];
    if (acceptors[setting] && !acceptors[setting](value, stage)) return false;
    if (stage == INI_STAGE_RUNTIME && !entry->is_changed) {
        entry->original = entry->value;
        entry->is_changed = true;
    }
    request_note_outside();
    String *old = entry->value;
    entry->value = value ? string_retain(value) : NULL;
    entry->is_parsed = false;
    if (entry->original != old) string_release(old);
    return true;
}

bool ini_set(Setting setting, String *value) {
    return (ini_entries[setting].access & INI_ACCESS_USER) && ini_change(setting, value, INI_STAGE_RUNTIME);
}

void ini_restore(Setting setting) {
    IniEntry *entry = &ini_entries[setting];
    if (!entry->is_changed || !ini_change(setting, entry->original, INI_STAGE_RESTORE)) return;
    entry->is_changed = false;
    entry->original = NULL;
}

int64_t ini_parse_quantity_or_warn(Setting setting, const String *value, bool is_unsigned) {
    String *problem = NULL;
    int64_t quantity = ini_parse_quantity(value, is_unsigned, &problem);
    if (problem) raise_warning("Invalid \"%s\" setting. %s", ini_entries[setting].name, problem->bytes);
    string_release(problem);
    return quantity;
}
