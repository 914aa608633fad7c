// rt/platform/machine.h: what the machine is, and how much of it is used. Nothing here changes anything.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MACHINE_NAME_SIZE = 256 };

typedef struct MachineNames {
    char system[MACHINE_NAME_SIZE], release[MACHINE_NAME_SIZE], version[MACHINE_NAME_SIZE];
    char host[MACHINE_NAME_SIZE], processor[MACHINE_NAME_SIZE];
} MachineNames;

void platform_machine_names(MachineNames *names);
// Over 1, 5 and 15 minutes.
bool platform_load_averages(double loads[3]);
// The key by which processes share a queue or memory; -1, with errno set, on failure.
int64_t platform_sharing_key(const char *path, char project);

// What a process has used. Systems count different things, so each count has the name that PHP gives it there.
typedef struct Usage {
    struct UsageCount {
        const char *name;  // NULL after the last
        int64_t value;
    } counts[18];
} Usage;

bool platform_usage(bool of_children, Usage *usage);
// For the extension pcntl, which waits for children by itself.
struct rusage;
void platform_translate_usage(const struct rusage *counted, Usage *usage);
