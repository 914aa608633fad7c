#include "rt/ext/phar/registry.h"

#include "rt/core/files/disk.h"
#include "rt/core/files/redirect.h"
#include "rt/core/library/offer.h"
#include "rt/ext/standard/text.h"

const Offer offers_phar[] = {{"wrapper", "phar", &phar_wrapper}, {PACKED_SCRIPT_OFFER, "phar", phar_script_of}, {0}};

typedef struct Registry {
    Array *by_path;   // to boxes
    Array *by_alias;  // to pointers
    uint32_t crowd;   // how many there may be before idle ones are dropped
} Registry;

static void start(void *state) { *(Registry *)state = (Registry){array_new_hashed(0), array_new_hashed(0), 0}; }

static Registry *registry(void) {
    static StateKey key = {.size = sizeof(Registry), .start = start};
    return request_state(&key);
}

// These guard the program, which may therefore only tighten them.
static bool accept_guard(Setting setting, const String *value, IniStage stage) {
    const IniEntry *entry = &ini_entries[setting];
    const String *first = entry->is_changed ? entry->original : entry->value;
    return stage != INI_STAGE_RUNTIME || (value && ini_parse_bool(value)) || !first || !ini_parse_bool(first);
}

bool ini_accept_PHAR_READONLY(String *value, IniStage stage) { return accept_guard(INI_PHAR_READONLY, value, stage); }
bool ini_accept_PHAR_REQUIRE_HASH(String *value, IniStage stage) {
    return accept_guard(INI_PHAR_REQUIRE_HASH, value, stage);
}

static Archive *find_by_path(const char *path, size_t length) {
    const Value *found = array_find_bytes(registry()->by_path, path, length);
    return found ? (Archive *)found->box : NULL;
}

Archive *phar_find_by_alias(String *alias) { return table_find(registry()->by_alias, alias); }

Archive *phar_find(String *name) {
    Archive *archive = find_by_path(name->bytes, name->length);
    if (archive || (archive = phar_find_by_alias(name))) return archive;
    SCOPED String *real = phar_slashed(disk_realpath(name->bytes));
    if (!real) real = phar_slashed(disk_absolute_path(name->bytes));
    return real ? find_by_path(real->bytes, real->length) : NULL;
}

// Each has a file open, so a program that goes through thousands must not keep them all.
static void drop_idle(void) {
    enum { SPARE_ROOM = 64 };
    if (array_count(registry()->by_path) < registry()->crowd + SPARE_ROOM) return;
    ARRAY_FOR_EACH(entry, registry()->by_path) {
        Archive *archive = (Archive *)entry.value.box;
        bool has_mounts = false;
        ARCHIVE_FOR_EACH(member, archive) has_mounts |= member->mounted != NULL;
        if (!archive_is_in_use(archive) && !archive->alias && !archive->is_buffering && !has_mounts)
            phar_unregister(archive);
    }
    registry()->crowd = array_count(registry()->by_path);
}

void phar_register(Archive *archive) {
    drop_idle();
    array_set(registry()->by_path, key_name(archive->path), value_box(&archive->box));
    if (archive->alias) table_set(&registry()->by_alias, archive->alias, archive);
}

void phar_unregister(Archive *archive) {
    if (find_by_path(archive->path->bytes, archive->path->length) != archive) return;
    ARRAY_FOR_EACH(entry, registry()->by_alias) {
        if (entry.value.pointer == archive) array_remove(registry()->by_alias, entry.key);
    }
    SCOPED String *path = string_retain(archive->path);
    array_remove(registry()->by_path, key_name(path));
}

bool phar_free_alias(String *alias) {
    Archive *owner = phar_find_by_alias(alias);
    if (owner && archive_is_in_use(owner)) return false;
    if (owner) phar_unregister(owner);
    return true;
}

void phar_set_alias(Archive *archive, String *alias, bool is_passing) {
    if (archive->alias && phar_find_by_alias(archive->alias) == archive)
        array_remove(registry()->by_alias, key_name(archive->alias));
    if (alias) table_set(&registry()->by_alias, string_retain(alias), archive);
    string_release(archive->alias);
    archive->alias = alias;
    archive->has_passing_alias = is_passing;
}

Archive *archive_hold(Archive *archive) {
    value_retain(value_box(&archive->box));
    return archive;
}

void archive_let_go(Archive *archive) {
    if (archive && counted_holders(&archive->box.header) == 2 && !array_count(archive->members))
        phar_unregister(archive);
    archive_release(archive);
}

// Names.

bool phar_ending_is_valid(const char *ending, size_t length, NameRule rule) {
    enum { LONGEST_ENDING = 49 };
    const char *mark = memmem(ending, length, ".phar", 5);
    bool is_executable = mark && (mark + 5 == ending + length || mark[5] == '.');
    if (length > LONGEST_ENDING || length < 2 || (ending[1] == '.' && rule != NAME_OF_EXECUTABLE)) return false;
    return rule == NAME_OF_EITHER || is_executable == (rule == NAME_OF_EXECUTABLE);
}

static bool could_be_archive(const char *path, size_t length, Existence existence) {
    SCOPED String *given = string_new(path, length);
    SCOPED String *whole = phar_slashed(disk_absolute_path(given->bytes));
    FileStatus status;
    if (!whole) return false;
    if (find_by_path(whole->bytes, whole->length)) return true;
    if (disk_stat(given->bytes, &status) == 0) return !mode_is_folder(status.mode);
    SCOPED String *folder = string_between(whole->bytes, strrchr(whole->bytes, '/') + 1);
    return existence == MAY_EXIST && disk_stat(folder->bytes, &status) == 0 && mode_is_folder(status.mode);
}

size_t phar_path_length(const char *path, NameRule rule, Existence existence) {
    for (const char *end = path; *end && (end = strchrnul(end + 1, '/'));) {
        const Archive *known = find_by_path(path, (size_t)(end - path));
        if (known) return rule == NAME_OF_EITHER || known->is_data == (rule == NAME_OF_DATA) ? (size_t)(end - path) : 0;
    }
    for (const char *dot = path; *dot && (dot = strchr(dot + 1, '.'));) {
        if (dot[-1] == '/') continue;
        const char *end = strchrnul(dot, '/');
        bool is_valid = phar_ending_is_valid(dot, (size_t)(end - dot), rule);
        if (!is_valid && !*end && rule == NAME_OF_DATA) return 0;  // "a.phar.tar" is not saved by its last part
        if (is_valid && could_be_archive(path, (size_t)(end - path), existence)) return (size_t)(end - path);
    }
    return 0;
}

PharUrl phar_url_split(const char *url, NameRule rule, Existence existence) {
    SCOPED String *slashed = PLATFORM_IS_WINDOWS ? phar_slashed(string_format("%s", url)) : NULL;
    if (slashed) url = slashed->bytes;
    const char *path = phar_is_url(url) ? url + strlen(PHAR_SCHEME) : url, *slash = strchr(path, '/');
    size_t length = slash && array_find_bytes(registry()->by_alias, path, (size_t)(slash - path))
                        ? (size_t)(slash - path)
                    : wrapper_scheme_length(path) ? 0
                                                  : phar_path_length(path, rule, existence);
    return length ? (PharUrl){string_new(path, length), phar_name_tidy(path + length, NULL)} : (PharUrl){0};
}

String *phar_url_of(const Archive *archive, const char *name) {
    return string_format(PHAR_SCHEME "%s/%s", archive->path->bytes, name);
}

// Opening.

static bool give_alias(Archive *archive, String *alias) {
    if (!alias || !alias->length || (archive->alias && string_equals(alias, archive->alias))) return true;
    const Archive *owner = phar_find_by_alias(alias);
    if (archive->alias && !archive->has_passing_alias)
        return phar_fail("alias \"%s\" is already used for archive \"%s\" cannot be overloaded with \"%s\"",
                         alias->bytes, archive->path->bytes, archive->path->bytes);
    if (!phar_free_alias(alias))
        return phar_fail("alias \"%s\" is already used for archive \"%s\" cannot be overloaded with \"%s\"",
                         alias->bytes, owner->path->bytes, archive->path->bytes);
    phar_set_alias(archive, alias, !archive->is_new);
    return true;
}

static bool admit_own_alias(const Archive *archive, const String *given) {
    const char *path = archive->path->bytes;
    if (!archive->alias) return true;
    if (archive->form == FORM_PHAR && given && given->length && !string_equals(given, archive->alias))
        return phar_fail("cannot load phar \"%s\" with implicit alias \"%s\" under different alias \"%s\"", path,
                         archive->alias->bytes, given->bytes);
    if (!phar_alias_is_valid(archive->alias)) return phar_fail("Cannot open archive \"%s\", invalid alias", path);
    if (phar_free_alias(archive->alias)) return true;
    if (archive->form == FORM_PHAR)
        return phar_fail("Cannot open archive \"%s\", alias is already in use by existing archive", path);
    return phar_fail(
        archive->form == FORM_TAR
            ? "phar error: Unable to add tar-based phar \"%s\", alias is already in use"
            : "phar error: Unable to add zip-based phar \"%s\" with implicit alias, alias is already in use",
        path);
}

static Archive *load(const String *path, String *alias) {
    SCOPED String *real = phar_slashed(disk_realpath(path->bytes));
    Archive *archive = real ? archive_load(real) : NULL;
    if (!archive) return NULL;
    if (!admit_own_alias(archive, alias)) {
        archive_release(archive);
        return NULL;
    }
    phar_register(archive);
    return archive->alias || give_alias(archive, alias) ? archive : NULL;
}

static bool may_run(const Archive *archive) {
    return !archive->is_data || archive->is_new || !ini_bool(INI_PHAR_READONLY) ||
           phar_fail("'%s' is not a phar archive. Use PharData::__construct() for a standard zip or tar archive",
                     archive->path->bytes);
}

Archive *phar_open(String *path, String *alias) {
    phar_forget_problem();
    Archive *archive = phar_find(path);
    if (archive)
        return (!strstr(path->bytes, ".phar") || may_run(archive)) && give_alias(archive, alias) ? archive : NULL;
    archive = load(path, alias);
    if (!archive && !*phar_problem()) phar_fail("unable to open phar for reading \"%s\"", path->bytes);
    return archive;
}

static ArchiveForm form_named_by(const String *path, bool is_data) {
    const char *slash = strrchr(path->bytes, '/'), *ending = strchrnul(slash ? slash : path->bytes, '.');
    return strstr(ending, ".zip") ? FORM_ZIP : strstr(ending, ".tar") || is_data ? FORM_TAR : FORM_PHAR;
}

static Archive *create(String *path, String *alias, bool is_data) {
    if (ini_bool(INI_PHAR_READONLY) && !is_data)
        return phar_fail("creating archive \"%s\" disabled by the php.ini setting phar.readonly", path->bytes), NULL;
    SCOPED String *whole = phar_slashed(disk_absolute_path(path->bytes));
    if (!whole) return phar_fail("creating archive \"%s\" failed", path->bytes), NULL;
    Archive *archive = archive_new(whole, form_named_by(path, is_data));
    archive->is_new = true;
    archive->is_data = archive->shows_no_alias = is_data;
    phar_register(archive);
    if (is_data || give_alias(archive, alias)) return archive;
    phar_unregister(archive);
    return NULL;
}

static bool has_named_form(const Archive *archive, const String *path) {
    ArchiveForm named = form_named_by(path, false);
    if (archive->form != FORM_PHAR || named == FORM_PHAR) return true;
    return phar_fail(named == FORM_TAR ? "phar tar error: \"%s\" already exists as a regular phar and must be deleted "
                                         "from disk prior to creating as a tar-based phar"
                                       : "phar zip error: phar \"%s\" already exists as a regular phar and must be "
                                         "deleted from disk prior to creating as a zip-based phar",
                     path->bytes);
}

Archive *phar_open_or_create(String *path, String *alias, bool is_data) {
    if (wrapper_scheme_length(path->bytes))
        return phar_fail("Cannot create a phar archive from a URL like \"%s\". Phar objects can only be created from "
                         "local files",
                         path->bytes),
               NULL;
    if (!phar_find_by_alias(path) && phar_path_length(path->bytes, is_data ? NAME_OF_DATA : NAME_OF_EXECUTABLE,
                                                      MAY_EXIST) != path->length + !path->length)
        return phar_fail(
                   "Cannot create phar '%s', file extension (or combination) not recognised or the directory does "
                   "not exist",
                   path->bytes),
               NULL;
    phar_forget_problem();
    Archive *archive = phar_find(path);
    if (archive && !((is_data || may_run(archive)) && give_alias(archive, alias))) return NULL;
    if (!archive && (archive = load(path, alias)) && !has_named_form(archive, path)) return NULL;
    if (archive || *phar_problem()) return archive;
    // A file that cannot be read must not be taken for one that is not there, and be replaced.
    if (disk_access(path->bytes, MAY_REACH) == 0)
        return phar_fail("unable to open phar for reading \"%s\"", path->bytes), NULL;
    return create(path, alias, is_data);
}
