#include "rt/sapi/site/account.h"

#include <errno.h>
#include <stdlib.h>

#include "rt/core/files/state_folder.h"
#include "rt/platform/family.h"
#include "rt/platform/program.h"
#include "rt/sapi/site/server.h"

static PER_PROCESS UserAccount account;

// An image with no /etc/passwd has only numbers.
static bool read_numbers(const char *text) {
    char *end;
    account = (UserAccount){.name = text, .home = "/", .id = (uint32_t)strtoul(text, &end, 10)};
    if (end == text) return false;
    account.group = *end == ':' ? (uint32_t)strtoul(end + 1, &end, 10) : account.id;
    return !*end;
}

bool account_find(void) {
    if (!server.user) return true;
    bool is_numbered = read_numbers(server.user);
    const UserAccount *found = is_numbered ? platform_user_with_id(account.id) : platform_user_named(server.user);
    if (!found && !is_numbered) return server_log("there is no user %s", server.user), false;
    if (found)
        account = (UserAccount){.name = strdup(found->name),
                                .home = strdup(found->home),
                                .id = found->id,
                                .group = strchr(server.user, ':') ? account.group : found->group};
    uint32_t own = platform_effective_identity().user;
    return !own || own == account.id || (server_log("only root can serve as another user"), false);
}

bool account_enter(void) {
    bool changes = server.user && platform_effective_identity().user != account.id;
    if (!platform_settle_member(server.user ? &account : NULL))
        return server_log("cannot become the user %s: %s", server.user, strerror(errno)), false;
    if (!changes) return true;
    setenv("HOME", account.home, true);
    setenv("USER", account.name, true);
    unsetenv("XDG_STATE_HOME");
    state_folder_choose();
    return true;
}
