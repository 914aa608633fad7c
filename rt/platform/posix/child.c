#include "rt/platform/child.h"

#include <errno.h>
#include <paths.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

int platform_start_child(const ChildPlan *plan, ChildId *child) {
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    for (size_t i = 0; i < plan->redirection_count && !error; i++)
        error = posix_spawn_file_actions_adddup2(&actions, plan->redirections[i].source, plan->redirections[i].target);
    if (!error && plan->folder) error = posix_spawn_file_actions_addchdir_np(&actions, plan->folder);
    char *shell_words[] = {"sh", "-c", (char *)plan->command, NULL};
    pid_t id = 0;
    if (!error)
        error = posix_spawnp(&id, plan->command ? _PATH_BSHELL : plan->words[0], &actions, NULL,
                             plan->command ? shell_words : plan->words, plan->environment);
    posix_spawn_file_actions_destroy(&actions);
    *child = id;
    return error;
}

int platform_become(const ChildPlan *plan) {
    if (!plan->folder || chdir(plan->folder) == 0) execve(plan->words[0], plan->words, plan->environment);
    return errno;
}

ChildId platform_start_failed_child(void) {
    enum { CANNOT_EXECUTE = 127 };
    pid_t id = fork();
    if (!id) _exit(CANNOT_EXECUTE);
    return id;
}

size_t platform_longest_command(void) { return (size_t)sysconf(_SC_ARG_MAX); }

static ChildState state_of(ChildId child, int options) {
    int status;
    pid_t id = TEMP_FAILURE_RETRY(waitpid((pid_t)child, &status, options));
    if (id <= 0) return (ChildState){id ? CHILD_UNKNOWN : CHILD_RUNNING, -1, 0};
    if (WIFEXITED(status)) return (ChildState){CHILD_EXITED, WEXITSTATUS(status), 0};
    if (WIFSTOPPED(status)) return (ChildState){CHILD_STOPPED, status, WSTOPSIG(status)};
    return (ChildState){CHILD_KILLED, status, WTERMSIG(status)};
}

ChildState platform_await_child(ChildId child) { return state_of(child, 0); }
ChildState platform_check_child(ChildId child) { return state_of(child, WNOHANG | WUNTRACED); }
bool platform_signal_child(ChildId child, int signal) { return kill((pid_t)child, signal) == 0; }
