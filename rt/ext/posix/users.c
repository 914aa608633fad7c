// rt/ext/posix/users.c: users and groups.
#include <errno.h>
#include <unistd.h>

#include "rt/ext/posix/posix.h"
#include "rt/platform/name_services.h"
#include "rt/platform/users.h"

int64_t php_posix_getuid(void) { return getuid(); }
int64_t php_posix_geteuid(void) { return geteuid(); }
int64_t php_posix_getgid(void) { return getgid(); }
int64_t php_posix_getegid(void) { return getegid(); }
bool php_posix_setuid(int64_t user_id) { return posix_note(setuid((uid_t)user_id) == 0); }
bool php_posix_seteuid(int64_t user_id) { return posix_note(seteuid((uid_t)user_id) == 0); }
bool php_posix_setgid(int64_t group_id) { return posix_note(setgid((gid_t)group_id) == 0); }
bool php_posix_setegid(int64_t group_id) { return posix_note(setegid((gid_t)group_id) == 0); }

Value php_posix_getgroups(void) {
    int count = getgroups(0, NULL);
    gid_t *ids = heap_allocate(heap_checked_size((size_t)count, sizeof *ids, 1));
    count = getgroups(count, ids);
    Array *groups = posix_note(count >= 0) ? array_new((size_t)count) : NULL;
    for (int i = 0; i < count; i++) array_append(groups, value_int(ids[i]));
    heap_free(ids);
    return value_array_or_false(groups);
}

Value php_posix_getlogin(void) {
    name_services_prepare();
    errno = 0;
    return posix_text(getlogin());
}

bool php_posix_initgroups(String *username, int64_t group_id) {
    return username->length && platform_join_groups(username->bytes, (gid_t)group_id);
}

static Value describe_group(const GroupAccount *group) {
    if (!posix_note(group != NULL)) return VALUE_FALSE;
    Array *fields = array_new_hashed(0), *members = array_new(0);
    for (char *const *member = group->members; *member; member++) array_append(members, value_from_c(*member));
    array_set_c(fields, "name", value_from_c(group->name));
    array_set_c(fields, "passwd", group->password ? value_from_c(group->password) : VALUE_NULL);
    array_set_c(fields, "members", value_array(members));
    array_set_c(fields, "gid", value_int(group->id));
    return value_array(fields);
}

static Value describe_user(const UserAccount *user) {
    if (!posix_note(user != NULL)) return VALUE_FALSE;
    Array *fields = array_new_hashed(0);
    array_set_c(fields, "name", value_from_c(user->name));
    array_set_c(fields, "passwd", value_from_c(user->password));
    array_set_c(fields, "uid", value_int(user->id));
    array_set_c(fields, "gid", value_int(user->group));
    array_set_c(fields, "gecos", value_from_c(user->description));
    array_set_c(fields, "dir", value_from_c(user->home));
    array_set_c(fields, "shell", value_from_c(user->shell));
    return value_array(fields);
}

Value php_posix_getgrnam(String *name) { return describe_group(platform_group_named(name->bytes)); }

Value php_posix_getgrgid(int64_t group_id) { return describe_group(platform_group_with_id((gid_t)group_id)); }

Value php_posix_getpwnam(String *username) { return describe_user(platform_user_named(username->bytes)); }

Value php_posix_getpwuid(int64_t user_id) { return describe_user(platform_user_with_id((uid_t)user_id)); }
