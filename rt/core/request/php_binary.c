#include "rt/core/request/php_binary.h"

#include <errno.h>
#include <inttypes.h>

#include "core_stubs.h"
#include "rt/core/files/disk.h"
#include "rt/core/files/path.h"
#include "rt/core/files/state_folder.h"
#include "rt/core/request/image.h"
#include "rt/platform/file.h"
#include "rt/platform/program.h"

#define ODD_SEPARATOR PATH_SLASH "." PATH_SLASH "." PATH_SLASH "." PATH_SLASH

// Each executable that shares the folder has a link of its own: STATE/bin/HASH/php.
enum { LINK_DEPTH = 3 };

static bool make_link(char path[PATH_MAX], const char *executable) {
    char folder[PATH_MAX];
    const char *state = state_folder_make();
    return state && path_format(folder, "%s/bin/%016" PRIx64, state, shipped_hash(executable, strlen(executable))) &&
           folders_create(folder, MODE_PRIVATE_FOLDER) && path_format(path, "%s/php", folder) &&
           (platform_make_link(executable, path) || errno == EEXIST);
}

Value compute_PHP_BINARY(void) {
    static PER_PROCESS_ZEROED char path[PATH_MAX];
    const char *executable = platform_executable_path(), *slash = strrchr(executable, '/');
    if (request.image->php_binary) return value_from_c(request.image->php_binary);
    if (!slash || platform_is_privileged()) return value_string(string_empty());
    if (PLATFORM_IS_WINDOWS || !make_link(path, executable))  // where a link needs a privilege
        path_format(path, "%.*s" ODD_SEPARATOR "%s", (int)(slash - executable), executable, slash + 1);
    path_to_native(path, path);
    disk_keep_unresolved(path);  // tools resolve it, and would then start the main program
    return value_from_c(path);
}

static bool is_link_called_php(const char *path) {
    FileStatus status;
    const char *slash = strrchr(path, '/');
    return strcmp(slash ? slash + 1 : path, "php") == 0 && platform_link_status(path, &status) &&
           mode_is_link(status.mode);
}

static void adopt_state_folder(const char *link) {
    char folder[PATH_MAX];
    if (!path_format(folder, "%s", link)) return;
    for (int depth = 0; depth < LINK_DEPTH; depth++) {
        if (!strchr(folder, '/')) return;
        path_drop_last(folder);
    }
    if (strncmp(link + strlen(folder), "/bin/", strlen("/bin/")) == 0) state_folder_adopt(folder);
}

// A search of PATH shows only in the invoked path, and a script's #! line only in the first argument.
bool php_binary_was_invoked(const char *first_argument) {
    const char *names[] = {platform_invoked_path(), first_argument};
    for (size_t i = 0; i < LENGTH_OF(names); i++) {
        if (!names[i]) continue;
        if (strstr(names[i], ODD_SEPARATOR)) return true;
        if (!is_link_called_php(names[i])) continue;
        if (!platform_is_privileged()) adopt_state_folder(names[i]);
        return true;
    }
    return false;
}
