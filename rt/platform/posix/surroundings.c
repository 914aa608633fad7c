#include "rt/platform/surroundings.h"

#include <fcntl.h>
#include <stdbool.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

// Copies are kept above the numbers that a program is likely to be given.
enum { STANDARD_STREAM_COUNT = 3, FIRST_COPY = 200 };

static struct {
    bool is_changed[SURROUNDING_COUNT];
    int folder;
    mode_t umask;
    int streams[STANDARD_STREAM_COUNT], stream_flags[STANDARD_STREAM_COUNT];
    struct rlimit limits[RLIM_NLIMITS];
} kept;

static int copy_of(int descriptor) {
    int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, FIRST_COPY);
    return copy >= 0 ? copy : fcntl(descriptor, F_DUPFD_CLOEXEC, STANDARD_STREAM_COUNT);
}

void surroundings_keep(void) {
    for (int stream = 0; kept.folder && stream < STANDARD_STREAM_COUNT; stream++) close(kept.streams[stream]);
    if (kept.folder) close(kept.folder);
    for (int stream = 0; stream < STANDARD_STREAM_COUNT; stream++) {
        kept.streams[stream] = copy_of(stream);
        kept.stream_flags[stream] = fcntl(stream, F_GETFL);
    }
    int folder = open(".", O_PATH | O_CLOEXEC);
    kept.folder = copy_of(folder);
    close(folder);
    umask(kept.umask = umask(S_IRWXG | S_IRWXO));
    for (unsigned resource = 0; resource < RLIM_NLIMITS; resource++) getrlimit(resource, &kept.limits[resource]);
}

void surroundings_note_change(Surrounding changed) { kept.is_changed[changed] = true; }

static void restore_streams(void) {
    for (int stream = 0; stream < STANDARD_STREAM_COUNT; stream++)
        if (dup2(kept.streams[stream], stream) >= 0) fcntl(stream, F_SETFL, kept.stream_flags[stream]);
}

static void restore_limits(void) {
    for (unsigned resource = 0; resource < RLIM_NLIMITS; resource++) setrlimit(resource, &kept.limits[resource]);
}

static bool take_change(Surrounding surrounding) {
    bool is_changed = kept.is_changed[surrounding];
    kept.is_changed[surrounding] = false;
    return is_changed;
}

void surroundings_restore(void) {
    if (take_change(SURROUNDING_LIMITS)) restore_limits();
    if (take_change(SURROUNDING_STANDARD_STREAMS)) restore_streams();
    if (take_change(SURROUNDING_UMASK)) umask(kept.umask);
    if (take_change(SURROUNDING_FOLDER)) (void)!fchdir(kept.folder);
}

char **platform_environment(void) { return environ; }
void platform_set_environment(char **variables) { environ = variables; }

bool platform_working_folder(char path[PATH_MAX]) { return getcwd(path, PATH_MAX) != NULL; }
bool platform_enter_folder(const char *path) { return chdir(path) == 0; }
uint32_t platform_exchange_umask(uint32_t mask) { return umask(mask); }
bool platform_change_root(const char *path) { return chroot(path) == 0; }
