#include "driver/scratch.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char folder[PATH_MAX];
static pid_t owner;

// Uses only calls that are safe in a signal handler.
void scratch_remove(void) {
    if (owner != getpid()) return;
    _Alignas(struct dirent64) char entries[4096];
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    for (ssize_t size; (size = getdents64(descriptor, entries, sizeof entries)) > 0;)
        for (ssize_t offset = 0; offset < size; offset += ((struct dirent64 *)(entries + offset))->d_reclen)
            unlinkat(descriptor, ((struct dirent64 *)(entries + offset))->d_name, 0);
    close(descriptor);
    rmdir(folder);
    owner = 0;
}

static void remove_and_die(int number) {
    scratch_remove();
    raise(number);
}

const char *scratch_create(const char *parent) {
    static const int fatal_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGABRT, SIGXFSZ};
    snprintf(folder, sizeof folder, "%s/.tusk-XXXXXX", parent);
    if (!mkdtemp(folder)) {
        fprintf(stderr, "tusk: cannot write in %s: %s\n", parent, strerror(errno));
        return NULL;
    }
    owner = getpid();
    atexit(scratch_remove);
    for (size_t i = 0; i < sizeof fatal_signals / sizeof *fatal_signals; i++) {
        struct sigaction previous;
        sigaction(fatal_signals[i], NULL, &previous);
        if (previous.sa_handler != SIG_IGN)
            sigaction(fatal_signals[i],
                      &(struct sigaction){.sa_handler = remove_and_die, .sa_flags = (int)SA_RESETHAND}, NULL);
    }
    return folder;
}
