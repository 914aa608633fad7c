// rt/core/request/ini_core.c: what Core's own settings accept, and what they set in motion.
#include "rt/core/request/ini_core.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "rt/core/memory/heap.h"
#include "rt/core/memory/stack.h"
#include "rt/core/request/ini.h"
#include "rt/core/request/output.h"
#include "rt/core/values/number.h"
#include "rt/platform/clock.h"
#include "rt/platform/descriptor.h"

enum { SMALLEST_MEMORY_LIMIT = 2 << 20, LONGEST_STRING_IN_TRACE = 1000000, LONGEST_TIME_LIMIT = 999999999 };

static int64_t leading_int(const String *value) { return value ? strtoll(value->bytes, NULL, 10) : 0; }

bool ini_accept_ERROR_REPORTING(String *value, UNUSED IniStage stage) {
    request.error_reporting = value ? (int32_t)leading_int(value) : LEVEL_ALL;
    return true;
}

bool ini_accept_PRECISION(String *value, UNUSED IniStage stage) { return leading_int(value) >= SHORTEST_PRECISION; }

bool ini_accept_SERIALIZE_PRECISION(String *value, IniStage stage) { return ini_accept_PRECISION(value, stage); }

bool ini_accept_ZEND_EXCEPTION_STRING_PARAM_MAX_LEN(String *value, UNUSED IniStage stage) {
    return leading_int(value) >= 0 && leading_int(value) <= LONGEST_STRING_IN_TRACE;
}

bool ini_accept_INCLUDE_PATH(String *value, UNUSED IniStage stage) { return !value || value->length; }

bool ini_accept_ARG_SEPARATOR_OUTPUT(String *value, UNUSED IniStage stage) { return !value || value->length; }

bool ini_accept_DEFAULT_CHARSET(String *value, UNUSED IniStage stage) {
    return !value || strcspn(value->bytes, "\r\n") == value->length;
}

bool ini_accept_DEFAULT_MIMETYPE(String *value, IniStage stage) { return ini_accept_DEFAULT_CHARSET(value, stage); }

bool ini_accept_MEMORY_LIMIT(String *value, IniStage stage) {
    size_t limit = (size_t)ini_parse_quantity_or_warn(INI_MEMORY_LIMIT, value, true);
    size_t ceiling = (size_t)ini_int(INI_MAX_MEMORY_LIMIT);
    if (limit > ceiling) {
        if (limit != SIZE_MAX)
            raise_warning("Failed to set memory_limit to %zu bytes. Setting to max_memory_limit instead "
                          "(currently: %zu bytes)",
                          limit, ceiling);
        ini_change(INI_MEMORY_LIMIT, ini_string(INI_MAX_MEMORY_LIMIT), stage);
        return false;
    }
    size_t usage = heap.used > SMALLEST_MEMORY_LIMIT ? heap.used : SMALLEST_MEMORY_LIMIT;
    if (limit < usage) {
        raise_warning("Failed to set memory limit to %zu bytes (Current memory usage is %zu bytes)", limit, usage);
        return false;
    }
    heap.limit = limit == SIZE_MAX ? 0 : limit;
    stack_fit_memory_limit();
    return true;
}

void ini_start_memory_limit(void) { ini_accept_MEMORY_LIMIT(ini_string(INI_MEMORY_LIMIT), INI_STAGE_STARTUP); }

bool ini_accept_MAX_MEMORY_LIMIT(String *value, IniStage stage) {
    if ((size_t)ini_parse_quantity(value, true, NULL) < (size_t)ini_int(INI_MEMORY_LIMIT))
        ini_change(INI_MEMORY_LIMIT, value, stage);
    return true;
}

// Worded ahead of time, because a signal handler can do little more than write.
static PER_PROCESS char hard_timeout_message[128];

// The timer repeats after `hard_timeout`. That ends shutdown functions too, and a builtin that never returns.
static void note_timeout(void) {
    enum { TIMEOUT_STATUS = 124 };
    if (request.interrupts & INTERRUPT_TIMEOUT) {
        platform_write(STANDARD_ERROR, hard_timeout_message, strlen(hard_timeout_message));
        _Exit(TIMEOUT_STATUS);
    }
    request.interrupts |= INTERRUPT_TIMEOUT;
}

static void stop_timer(UNUSED void *state) { platform_stop_timer(); }

bool ini_accept_MAX_EXECUTION_TIME(String *value, UNUSED IniStage stage) {
    static StateKey timer_key = {.size = 1, .reset = stop_timer};
    request_state(&timer_key);
    int64_t seconds = leading_int(value);
    int64_t grace = ini_int(INI_HARD_TIMEOUT) > 0 ? ini_int(INI_HARD_TIMEOUT) : 0;
    snprintf(hard_timeout_message, sizeof hard_timeout_message,
             "\nFatal error: Maximum execution time of %" PRId64 "+%" PRId64 " seconds exceeded (terminated)\n",
             seconds, grace);
    platform_start_timer(seconds > 0 && seconds <= LONGEST_TIME_LIMIT ? seconds : 0, grace, note_timeout);
    return true;
}

bool ini_accept_ZEND_ASSERTIONS(String *value, IniStage stage) {
    int64_t wanted = ini_parse_quantity_or_warn(INI_ZEND_ASSERTIONS, value, false);
    int64_t present = ini_int(INI_ZEND_ASSERTIONS);
    if (stage == INI_STAGE_STARTUP || wanted == present || (wanted >= 0 && present >= 0)) return true;
    raise_warning("zend.assertions may be completely enabled or disabled only in php.ini");
    return false;
}

bool ini_accept_FIBER_STACK_SIZE(String *value, UNUSED IniStage stage) {
    if (ini_parse_quantity_or_warn(INI_FIBER_STACK_SIZE, value, false) >= 0) return true;
    raise_warning("fiber.stack_size must be a positive number");
    return false;
}

bool ini_accept_REPORT_MEMLEAKS(String *value, UNUSED IniStage stage) {
    if (!ini_parse_bool(value)) builtin_deprecated("Directive 'report_memleaks' is deprecated");
    return true;
}
