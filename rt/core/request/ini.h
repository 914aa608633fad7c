// rt/core/request/ini.h: the INI settings, all of which are listed in ini.def.
//
// A setting is text, or has no value. Reading one is a load or two, and start-up does no work for those not changed.
//
// To validate a setting or react to it, define `bool ini_accept_ID(String *value, IniStage stage)` in any file. It is
// called before the change, if that file is linked, and refuses the change by returning false. `value` may be NULL.
#pragma once

#include "rt/core/values/string.h"

typedef enum Setting {
#define SETTING(id, name, extension, initial, access) INI_##id,
#include "rt/core/request/ini.def"
#undef SETTING
    INI_COUNT,
} Setting;

// Who may change a setting: the bits that ini_get_all() shows.
typedef enum IniAccess {
    INI_ACCESS_USER = 1,
    INI_ACCESS_DIRECTORY = 2,
    INI_ACCESS_SYSTEM = 4,
    INI_ACCESS_STARTUP = INI_ACCESS_DIRECTORY | INI_ACCESS_SYSTEM,
    INI_ACCESS_ALL = INI_ACCESS_USER | INI_ACCESS_STARTUP,
} IniAccess;

typedef enum IniStage { INI_STAGE_STARTUP, INI_STAGE_RUNTIME, INI_STAGE_RESTORE } IniStage;

#define SETTING(id, name, extension, initial, access) bool ini_accept_##id(String *value, IniStage stage);
#include "rt/core/request/ini.def"
#undef SETTING

typedef struct IniEntry {
    String *value;
    int64_t integer;  // this and `truth` hold once `is_parsed`
    bool truth, is_parsed;
    bool is_changed;  // since start-up; `original` is then what it was
    IniAccess access;
    String *original;
    const char *name, *extension;
} IniEntry;

extern IniEntry ini_entries[INI_COUNT];

void ini_parse_entry(IniEntry *entry);
INLINE const IniEntry *ini_parsed(Setting setting) {
    if (UNLIKELY(!ini_entries[setting].is_parsed)) ini_parse_entry(&ini_entries[setting]);
    return &ini_entries[setting];
}

// Borrowed; NULL if the setting has no value.
INLINE String *ini_string(Setting setting) { return ini_entries[setting].value; }
// The same as C text, and "" if it has no value.
INLINE const char *ini_text(Setting setting) { return ini_string(setting) ? ini_string(setting)->bytes : ""; }
// Understands the suffixes K, M and G.
INLINE int64_t ini_int(Setting setting) { return ini_parsed(setting)->integer; }
INLINE bool ini_bool(Setting setting) { return ini_parsed(setting)->truth; }

// INI_COUNT if there is no such setting.
Setting ini_find(const char *name, size_t length);
// Changes a setting, whatever its access. False if the value, which may be NULL, is refused.
bool ini_change(Setting setting, String *value, IniStage stage);
// As ini_set(): also false if programs may not change the setting.
bool ini_set(Setting setting, String *value);
// Goes back to the value at start-up.
void ini_restore(Setting setting);

// Applies "name=value" as `php -d` does: quotes, On and Off, and expressions such as E_ALL & ~E_NOTICE.
void ini_apply(const char *assignment, size_t length);
// The same for a value that has been read already.
void ini_configure(String *name, String *value);
// The php.ini that settings came from, which only PHP_BINARY's -c reads. Borrowed; NULL if there is none.
String *ini_file(void);
void ini_note_file(OWNED String *path);
// As get_cfg_var(): what ini_apply was given for `name`, be it a setting or not. Borrowed; NULL if nothing.
String *ini_configured(String *name);

bool ini_parse_bool(const String *value);
// As ini_parse_quantity(). If the text is malformed and `problem` is not NULL, *problem is PHP's description.
int64_t ini_parse_quantity(const String *value, bool is_unsigned, String **problem);
// The same for a new value of a setting, with PHP's warning.
int64_t ini_parse_quantity_or_warn(Setting setting, const String *value, bool is_unsigned);
