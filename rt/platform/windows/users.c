// rt/platform/windows/users.c: the only account that is known is the process's own, which has the number zero.
#include "rt/platform/users.h"

#include "rt/platform/windows/win32.h"

static const UserAccount *own_account(void) {
    enum { LONGEST_NAME = 256 };
    static char name[3 * LONGEST_NAME + 1];
    static const UserAccount account = {name, "", "", "", "", 0, 0};
    wchar_t wide[LONGEST_NAME + 1];
    errno = 0;
    return GetUserNameW(wide, &(DWORD){COUNT_OF(wide)}) && windows_narrow_into(wide, name, sizeof name) ? &account
                                                                                                        : NULL;
}

const UserAccount *platform_user_named(const char *name) {
    const UserAccount *own = own_account();
    return own && strcasecmp(own->name, name) == 0 ? own : NULL;
}

const UserAccount *platform_user_with_id(uint32_t id) {
    const UserAccount *own = own_account();
    return id ? NULL : own;
}

const GroupAccount *platform_group_named(const char *name) {
    (void)name;
    errno = 0;
    return NULL;
}
