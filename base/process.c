#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"

pid_t process_fork(void) {
    signal(SIGCHLD, SIG_DFL);  // if it was inherited as ignored, a child's status would be lost
    pid_t child = fork();
    if (child == 0) prctl(PR_SET_PDEATHSIG, SIGTERM);
    return child;
}

static bool cannot_run(const char *name, const char *cause) {
    fprintf(stderr, "tusk: cannot run %s: %s\n", name, cause);
    return false;
}

bool process_run(const char *program, const char *const *words, int output) {
    pid_t child = process_fork();
    if (child == 0) {
        signal(SIGXFSZ, SIG_DFL);  // the linker does not check its writes
        dup2(output, STDOUT_FILENO);
        execvp(program, (char *const *)words);
        _exit(!cannot_run(words[0], strerror(errno)));
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0) return cannot_run(words[0], strerror(errno));
    return WIFSIGNALED(status) ? cannot_run(words[0], strsignal(WTERMSIG(status))) : status == 0;
}

Text process_output(const char *const *words) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return (Text){0};
    pid_t child = process_fork();
    if (child == 0) {
        dup2(ends[1], STDOUT_FILENO);
        dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
        _exit(execvp(words[0], (char *const *)words));
    }
    close(ends[1]);
    Text output = file_read_descriptor(ends[0], SIZE_MAX);
    close(ends[0]);
    int status = 0;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0 ? output : (Text){0};
}

static Text crash_subject;

void crash_note(Text subject) { crash_subject = subject; }

static void say(const char *words) { write(STDERR_FILENO, words, strlen(words)); }

static void report_crash(int number) {
    say("tusk: internal error: ");
    say(sigdescr_np(number));
    if (crash_subject.bytes) {
        say(" while compiling ");
        say(crash_subject.bytes);
    }
    say("\nThis is a bug in tusk. Please report it, with that code if you can.\n");
    raise(number);
}

void crash_start_reporting(void) {
    static const int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT};
    static char stack[64 << 10];
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    struct sigaction action = {.sa_handler = report_crash, .sa_flags = (int)(SA_RESETHAND | SA_ONSTACK)};
    for (size_t i = 0; i < COUNT_OF(signals); i++) sigaction(signals[i], &action, NULL);
}
