#include "rt/ext/standard/launch.h"

#include <errno.h>
#include <paths.h>
#include <unistd.h>

#include "rt/core/files/child_paths.h"
#include "rt/core/files/disk.h"
#include "rt/ext/api.h"

// A launch in the system's terms.
typedef struct Translated {
    Array *words, *assignments;
    char **arguments, **environment;  // point into those
    String *directory;
} Translated;

static char **c_strings(const Array *strings) {
    char **vector = (char **)heap_allocate(heap_checked_size(array_count(strings), sizeof *vector, sizeof *vector)),
         **next = vector;
    ARRAY_FOR_EACH(entry, strings) *next++ = entry.value.string->bytes;
    *next = NULL;
    return vector;
}

static Array *shell_words(String *command) {
    Array *words = array_new(3);
    array_append(words, value_from_c("sh"));
    array_append(words, value_from_c("-c"));
    array_append(words, value_string(child_paths_in_command(command)));
    return words;
}

static Array *inherited_assignments(void) {
    Array *own = array_new(0);
    for (char **entry = environ; entry && *entry; entry++) array_append(own, value_from_c(*entry));
    Array *translated = child_paths_in_words(own);
    array_release(own);
    return translated;
}

static Translated translate(const Launch *launch) {
    Array *words = launch->command ? shell_words(launch->command) : child_paths_in_words(launch->words);
    Array *assignments = launch->assignments ? child_paths_in_words(launch->assignments) : inherited_assignments();
    return (Translated){words, assignments, c_strings(words), c_strings(assignments),
                        child_working_folder(launch->directory)};
}

static void release(const Translated *translated) {
    heap_free((void *)translated->arguments);
    heap_free((void *)translated->environment);
    array_release(translated->words);
    array_release(translated->assignments);
    string_release(translated->directory);
}

// As in PHP, a directory that was asked for and cannot be entered is ignored.
static bool is_entered(const Launch *launch, const String *directory) {
    return directory && !(launch->directory && string_equals(directory, launch->directory) &&
                          disk_access(directory->bytes, X_OK) != 0);
}

int launch_spawn(const Launch *launch, posix_spawn_file_actions_t *actions, pid_t *id) {
    Translated child = translate(launch);
    int error =
        is_entered(launch, child.directory) ? posix_spawn_file_actions_addchdir_np(actions, child.directory->bytes) : 0;
    if (!error)
        error = posix_spawnp(id, launch->command ? _PATH_BSHELL : child.arguments[0], actions, NULL, child.arguments,
                             child.environment);
    release(&child);
    return error;
}

int launch_in_place_of_this(const Launch *launch) {
    Translated child = translate(launch);
    if (!child.directory || chdir(child.directory->bytes) == 0)
        execve(child.arguments[0], child.arguments, child.environment);
    int error = errno;
    release(&child);
    return error;
}
