// rt/platform/windows/system_log.c: the event log.
#include "rt/platform/system_log.h"

#include "rt/platform/windows/win32.h"

enum { PRIORITY_MASK = 7, PRIORITY_ERROR = 3, PRIORITY_WARNING = 4 };

static const char *source_name;

void platform_log_open(const char *prefix, int options, int facility) {
    (void)options, (void)facility;
    source_name = prefix;
}

void platform_log_write(int priority, const char *text, int length) {
    wchar_t *name = windows_widen(source_name ? source_name : "php", -1);
    wchar_t *entry = windows_widen(text, (int)strnlen(text, (size_t)length));
    HANDLE source = name && entry ? RegisterEventSourceW(NULL, name) : NULL;
    priority &= PRIORITY_MASK;
    WORD type = priority <= PRIORITY_ERROR     ? EVENTLOG_ERROR_TYPE
                : priority == PRIORITY_WARNING ? EVENTLOG_WARNING_TYPE
                                               : EVENTLOG_INFORMATION_TYPE;
    if (source) ReportEventW(source, type, 0, 0, NULL, 1, 0, (const wchar_t **)&entry, NULL);
    if (source) DeregisterEventSource(source);
    free(entry);
    free(name);
}

void platform_log_close(void) { source_name = NULL; }
