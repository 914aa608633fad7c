// rt/ext/standard/system_log.c: syslog().

#include "rt/platform/system_log.h"
#include "rt/ext/api.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

// The prefix is in use until the log is closed.
static void close_log(UNUSED void *state) { platform_log_close(); }
static StateKey prefix_key = {.size = sizeof(String *), .reset = close_log};

void php_openlog(String *prefix, int64_t flags, int64_t facility) {
    String **kept = request_state(&prefix_key), *old = *kept;
    *kept = string_retain(prefix);
    platform_log_open(prefix->bytes, (int)flags, (int)facility);
    string_release(old);
}

void php_closelog(void) {
    String **kept = request_state(&prefix_key);
    platform_log_close();
    string_release(*kept);
    *kept = NULL;
}

static bool is_shown_as_is(unsigned char byte, const char *filter) {
    if (byte >= 0x80) return strcmp(filter, "ascii") != 0;
    return !byte_is_control(byte) || (byte && byte < ' ' && strcmp(filter, "all") == 0);
}

// Each line is an entry of its own.
static void log_filtered(int priority, const String *message, const char *filter) {
    Buffer line = {0};
    for (size_t i = 0; i <= message->length; i++) {
        unsigned char byte = (unsigned char)message->bytes[i];
        if (byte == '\n' || i == message->length) {
            platform_log_write(priority, buffer_bytes(&line), (int)line.length);
            line.length = 0;
        } else if (is_shown_as_is(byte, filter)) {
            buffer_add_byte(&line, (char)byte);
        } else {
            buffer_add_format(&line, "\\x%02x", byte);
        }
    }
    buffer_discard(&line);
}

void php_syslog(int64_t priority, String *message) {
    if (!*(String **)request_state(&prefix_key)) php_openlog(ini_string(INI_SYSLOG_IDENT), 0, CONSTANT_LOG_USER);
    if (strcmp(ini_text(INI_SYSLOG_FILTER), "raw") == 0)
        platform_log_write((int)priority, message->bytes, (int)message->length);
    else
        log_filtered((int)priority, message, ini_text(INI_SYSLOG_FILTER));
}
