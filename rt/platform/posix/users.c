#include "rt/platform/users.h"

#include <ctype.h>
#include <errno.h>
#include <grp.h>
#include <inttypes.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "rt/platform/name_services.h"

enum { ID_TEXT_SIZE = sizeof "4294967295" };

// getent gives the user's name, and then the groups from every source.
bool platform_join_groups(const char *user, uint32_t group) {
    name_services_prepare();
    const char *entry = name_services_ask("group", "initgroups", user);
    if (!*entry) return initgroups(user, group) == 0;
    entry += strnlen(entry, strlen(user));
    gid_t *ids = calloc(strlen(entry) + 1, sizeof *ids);
    if (!ids) return false;
    size_t count = 0;
    ids[count++] = group;
    for (char word[ID_TEXT_SIZE]; name_services_next_word(&entry, word, sizeof word);) {
        gid_t id = (gid_t)strtoul(word, NULL, 10);
        if (id != group && isdigit((unsigned char)word[0])) ids[count++] = id;
    }
    bool is_done = setgroups(count, ids) == 0;
    free(ids);
    return is_done;
}

// Looking up.

static void prepare_look_up(void) {
    name_services_prepare();
    errno = 0;
}

static void *read_user(FILE *text) { return fgetpwent(text); }
static void *read_group(FILE *text) { return fgetgrent(text); }

static void *other_account(const char *database, const char *key, void *(*read)(FILE *text)) {
    int error = errno;
    const char *entry = name_services_ask(database, database, key);
    FILE *text = *entry ? fmemopen((char *)entry, strlen(entry), "r") : NULL;
    void *account = text ? read(text) : NULL;
    if (text) fclose(text);
    errno = error;
    return account;
}

// getent would take a number for an id.
static void *other_account_named(const char *database, const char *name, void *(*read)(FILE *text)) {
    char *end;
    (void)strtoul(name, &end, 10);
    return *end ? other_account(database, name, read) : NULL;
}

static void *other_account_with_id(const char *database, uint32_t id, void *(*read)(FILE *text)) {
    char key[ID_TEXT_SIZE];
    snprintf(key, sizeof key, "%" PRIu32, id);
    return other_account(database, key, read);
}

static const UserAccount *user_account(const struct passwd *user) {
    static UserAccount account;
    if (!user) return NULL;
    account = (UserAccount){user->pw_name,  user->pw_passwd, user->pw_gecos, user->pw_dir,
                            user->pw_shell, user->pw_uid,    user->pw_gid};
    return &account;
}

static const GroupAccount *group_account(const struct group *group) {
    static GroupAccount account;
    if (!group) return NULL;
    account = (GroupAccount){group->gr_name, group->gr_passwd, group->gr_mem, group->gr_gid};
    return &account;
}

const UserAccount *platform_user_named(const char *name) {
    prepare_look_up();
    const struct passwd *user = getpwnam(name);
    return user_account(user ? user : other_account_named("passwd", name, read_user));
}

const UserAccount *platform_user_with_id(uint32_t id) {
    prepare_look_up();
    const struct passwd *user = getpwuid(id);
    return user_account(user ? user : other_account_with_id("passwd", id, read_user));
}

const GroupAccount *platform_group_named(const char *name) {
    prepare_look_up();
    const struct group *group = getgrnam(name);
    return group_account(group ? group : other_account_named("group", name, read_group));
}

const GroupAccount *platform_group_with_id(uint32_t id) {
    prepare_look_up();
    const struct group *group = getgrgid(id);
    return group_account(group ? group : other_account_with_id("group", id, read_group));
}
