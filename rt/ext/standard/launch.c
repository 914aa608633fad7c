#include "rt/ext/standard/launch.h"

#include "rt/core/files/child_paths.h"
#include "rt/core/files/disk.h"
#include "rt/ext/api.h"
#include "rt/platform/child.h"
#include "rt/platform/surroundings.h"

// A launch in the system's terms.
typedef struct Translated {
    Array *words, *assignments;
    char **arguments, **environment;  // point into those
    String *directory, *command;
} Translated;

static char **c_strings(const Array *strings) {
    char **vector = (char **)heap_allocate(heap_checked_size(array_count(strings), sizeof *vector, sizeof *vector)),
         **next = vector;
    ARRAY_FOR_EACH(entry, strings) *next++ = entry.value.string->bytes;
    *next = NULL;
    return vector;
}

static Array *inherited_assignments(void) {
    Array *own = array_new(0);
    for (char **entry = platform_environment(); entry && *entry; entry++) array_append(own, value_from_c(*entry));
    Array *translated = child_paths_in_words(own);
    array_release(own);
    return translated;
}

static Translated translate(const Launch *launch) {
    String *command = launch->command ? child_paths_in_command(launch->command) : NULL;
    Array *words = launch->command ? array_empty() : child_paths_in_words(launch->words);
    Array *assignments = launch->assignments ? child_paths_in_words(launch->assignments) : inherited_assignments();
    return (Translated){
        words, assignments, c_strings(words), c_strings(assignments), child_working_folder(launch->directory), command};
}

static void release(const Translated *translated) {
    heap_free((void *)translated->arguments);
    heap_free((void *)translated->environment);
    array_release(translated->words);
    array_release(translated->assignments);
    string_release(translated->directory);
    string_release(translated->command);
}

// As in PHP, a directory that was asked for and cannot be entered is ignored.
static bool is_entered(const Launch *launch, const String *directory) {
    return directory && !(launch->directory && string_equals(directory, launch->directory) &&
                          disk_access(directory->bytes, MAY_EXECUTE) != 0);
}

int launch_spawn(const Launch *launch, const Redirection *redirections, size_t count, ChildId *id) {
    Translated child = translate(launch);
    ChildPlan plan = {.command = child.command ? child.command->bytes : NULL,
                      .words = child.arguments,
                      .environment = child.environment,
                      .folder = is_entered(launch, child.directory) ? child.directory->bytes : NULL,
                      .redirections = redirections,
                      .redirection_count = count,
                      .bypasses_shell = launch->bypasses_shell};
    int error = platform_start_child(&plan, id);
    release(&child);
    return error;
}

int launch_in_place_of_this(const Launch *launch) {
    Translated child = translate(launch);
    int error = platform_become(&(ChildPlan){.words = child.arguments,
                                             .environment = child.environment,
                                             .folder = child.directory ? child.directory->bytes : NULL});
    release(&child);
    return error;
}
