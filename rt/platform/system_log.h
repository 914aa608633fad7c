// rt/platform/system_log.h: the machine's log. Options, facilities and priorities are PHP's LOG_ constants.
#pragma once

// The prefix is not copied, and is in use until the log is closed or opened again.
void platform_log_open(const char *prefix, int options, int facility);
// One entry, of at most `length` bytes.
void platform_log_write(int priority, const char *text, int length);
void platform_log_close(void);
