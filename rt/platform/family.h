// rt/platform/family.h: a server's processes, which are forked from one supervisor. Failures set errno.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "rt/platform/child.h"
#include "rt/platform/users.h"

// How many cores the process may keep busy, by its affinity and its control group's quota.
int platform_usable_cores(void);
// To the most that is allowed.
void platform_raise_descriptor_limit(void);

typedef enum Notice { NOTICE_NONE, NOTICE_STOP, NOTICE_UPGRADE, NOTICE_CHILD_ENDED } Notice;

// For a process that has started others, and will now run little: lets go of the code and constants that it has read.
void platform_forget_code(void);

// From now on, the signals that stand for those wait to be asked for, even across platform_become.
void platform_hold_notices(void);
// The time is negative for no limit.
Notice platform_await_notice(int milliseconds);

// Gives zero in the child, and -1 on failure. The child takes signals as usual, but not those meant for the parent's
// group, such as that of Ctrl-C.
ChildId platform_fork_member(void);
// In such a child: takes on an account, unless that is NULL, and from then on is killed if the parent ends.
bool platform_settle_member(const UserAccount *user);
// Any child that has ended, or zero.
ChildId platform_reap_member(ChildState *state);
void platform_kill_member(ChildId child);

// Whether a program that this process becomes keeps the descriptor.
bool platform_set_inherited(int descriptor, bool is_inherited);
// A pipe with room for a whole page of a web site.
bool platform_open_wide_pipe(int ends[2]);
// Sends two descriptors over what platform_open_duplex made. Receiving never waits, and at the end sets errno to zero.
bool platform_send_descriptors(int socket, const int pair[2]);
bool platform_receive_descriptors(int socket, int pair[2]);
