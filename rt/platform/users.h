// rt/platform/users.h: the accounts of users and groups.
//
// This links the C library's name services, which are large. What every program needs is in program.h.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Gives the process all the groups of a user, and one more.
bool platform_join_groups(const char *user, uint32_t group);

typedef struct UserAccount {
    const char *name, *password, *description, *home, *shell;
    uint32_t id, group;
} UserAccount;

typedef struct GroupAccount {
    const char *name, *password;  // the latter may be NULL
    char *const *members;         // up to a NULL
    uint32_t id;
} GroupAccount;

// NULL if there is none, with errno zero unless something failed. An account holds until the next look-up.
const UserAccount *platform_user_named(const char *name);
const UserAccount *platform_user_with_id(uint32_t id);
const GroupAccount *platform_group_named(const char *name);
const GroupAccount *platform_group_with_id(uint32_t id);
