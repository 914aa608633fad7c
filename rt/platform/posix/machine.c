#include "rt/platform/machine.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ipc.h>
#include <sys/resource.h>
#include <sys/utsname.h>

void platform_machine_names(MachineNames *names) {
    struct utsname found;
    _Static_assert(sizeof found.sysname <= MACHINE_NAME_SIZE, "each name fits");
    uname(&found);
    memcpy(names->system, found.sysname, sizeof found.sysname);
    memcpy(names->release, found.release, sizeof found.release);
    memcpy(names->version, found.version, sizeof found.version);
    memcpy(names->host, found.nodename, sizeof found.nodename);
    memcpy(names->processor, found.machine, sizeof found.machine);
}

bool platform_load_averages(double loads[3]) { return getloadavg(loads, 3) >= 0; }

int64_t platform_sharing_key(const char *path, char project) { return ftok(path, project); }

void platform_translate_usage(const struct rusage *counted, Usage *usage) {
#define COUNT(name) {#name, counted->name}
    *usage = (Usage){{COUNT(ru_oublock), COUNT(ru_inblock), COUNT(ru_msgsnd), COUNT(ru_msgrcv), COUNT(ru_maxrss),
                      COUNT(ru_ixrss), COUNT(ru_idrss), COUNT(ru_minflt), COUNT(ru_majflt), COUNT(ru_nsignals),
                      COUNT(ru_nvcsw), COUNT(ru_nivcsw), COUNT(ru_nswap), COUNT(ru_utime.tv_usec),
                      COUNT(ru_utime.tv_sec), COUNT(ru_stime.tv_usec), COUNT(ru_stime.tv_sec)}};
#undef COUNT
}

bool platform_usage(bool of_children, Usage *usage) {
    struct rusage counted;
    if (getrusage(of_children ? RUSAGE_CHILDREN : RUSAGE_SELF, &counted) != 0) return false;
    platform_translate_usage(&counted, usage);
    return true;
}
