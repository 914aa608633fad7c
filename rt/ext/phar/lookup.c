// rt/ext/phar/lookup.c: the members that a program reaches by name, among which are files mounted from outside.
#include "rt/ext/phar/registry.h"
#include "rt/ext/standard/stream/plain.h"

bool archive_mount(Archive *archive, String *path, String *outside) {
    SCOPED String *name = phar_name_tidy(path->bytes, NULL);
    if (phar_name_fault(path->bytes, path->length) || name_is_magic(name->bytes) || archive_find(archive, name->bytes))
        return false;
    bool is_packed = phar_is_url(outside->bytes);
    SCOPED String *whole = is_packed ? string_retain(outside) : phar_slashed(disk_absolute_path(outside->bytes));
    const Wrapper *wrapper = is_packed ? &phar_wrapper : &plain_wrapper;
    FileStatus status = {0};
    stack_check();
    if (!whole || !(is_packed || basedir_allows(whole->bytes)) ||
        !wrapper->stat((Target){wrapper, whole, NULL}, 0, &status))
        return false;
    Member *member = archive_add(archive, member_new(name, mode_is_folder(status.mode)));
    member->mounted = string_retain(whole);
    member->permissions = status.mode & MODE_PERMISSIONS;
    member->size = member->stored.size = member->is_folder ? 0 : status.size;
    member->is_checked = true;
    if (member->is_folder) array_set(archive->mounts, key_name(name), value_retain(value_box(&member->box)));
    return true;
}

static Member *find_in_mounted_folder(Archive *archive, const char *name) {
    ARRAY_FOR_EACH(entry, archive->mounts) {
        const Member *folder = (Member *)entry.value.box;
        size_t length = folder->name->length;
        if (strncmp(name, folder->name->bytes, length) != 0 || name[length] != '/') continue;
        SCOPED String *path = string_from_c(name);
        SCOPED String *outside = string_format("%s%s", folder->mounted->bytes, name + length);
        return archive_mount(archive, path, outside) ? archive_find(archive, name) : NULL;
    }
    return NULL;
}

static String *without_slashes(const char *name) {
    size_t start = name_start(name), length = strlen(name + start);
    return string_new(name + start, length - (length && name[start + length - 1] == '/'));
}

static bool is_reachable(const char *name, Wanted wanted, bool sees_magic) {
    const char *fault = phar_name_fault(name, strlen(name));
    if (!sees_magic && name_is_magic(name))
        return phar_fail("phar error: cannot directly access magic \".phar\" directory or files within it");
    if (!*name && wanted != WANT_EITHER) return phar_fail("phar error: invalid path \"%s\" must not be empty", name);
    return !fault || phar_fail("phar error: invalid path \"%s\" contains %s", name, fault);
}

Member *archive_look_up(Archive *archive, const char *path, Wanted wanted, bool sees_magic) {
    phar_forget_problem();
    if (!is_reachable(path, wanted, sees_magic)) return NULL;
    SCOPED String *name = without_slashes(path);
    Member *member = archive_find(archive, name->bytes);
    if (!member) member = find_in_mounted_folder(archive, name->bytes);
    if (!member || wanted == WANT_EITHER || member->is_folder == (wanted == WANT_FOLDER)) return member;
    phar_fail("phar error: path \"%s\" %s directory", name->bytes,
              member->is_folder ? "is a" : "exists and is a not a");
    return NULL;
}

Member *archive_look_up_any(Archive *archive, const char *path) {
    Member *member = archive_look_up(archive, path, WANT_EITHER, true);
    if (member) return (Member *)value_retain(value_box(&member->box)).box;
    SCOPED String *name = without_slashes(path);
    if (*phar_problem() || !archive_has_folder(archive, name->bytes)) return NULL;
    member = member_new(name, true);
    member->is_implied = true;
    return member;
}

Member *archive_claim(Archive *archive, const String *path, bool is_folder, bool sees_magic) {
    if (archive_is_locked(archive))
        return phar_fail("phar error: file \"%s\" in phar \"%s\" cannot be opened for writing, disabled by ini setting",
                         path->bytes, archive->path->bytes),
               NULL;
    if (!path->length || (!is_folder && !path->bytes[name_start(path->bytes)]))
        return phar_fail("phar error: file \"\" in phar \"%s\" must not be empty", archive->path->bytes), NULL;
    Member *member = archive_look_up(archive, path->bytes, is_folder ? WANT_FOLDER : WANT_FILE, sees_magic);
    if (member && (member->readers || member->writers))
        phar_fail(
            "phar error: file \"%s\" in phar \"%s\" cannot be opened for writing, readable file pointers are open",
            path->bytes, archive->path->bytes);
    if (*phar_problem()) return NULL;
    if (member) return member;
    SCOPED String *name = without_slashes(path->bytes);
    member = archive_add(archive, member_new(name, is_folder));
    member->is_checked = true;
    return member;
}
