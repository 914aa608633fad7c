#include "rt/platform/system_log.h"

#include <syslog.h>

void platform_log_open(const char *prefix, int options, int facility) { openlog(prefix, options, facility); }
void platform_log_write(int priority, const char *text, int length) { syslog(priority, "%.*s", length, text); }
void platform_log_close(void) { closelog(); }
