// rt/core/errors/errors.h: warnings, exceptions and fatal errors.
//
// There is no unwinder. A thrown exception is pending in the request; C code returns as soon as has_thrown(), after
// releasing what it owns. Any warning may run an error handler, and so may throw and change any PHP value.
// A fatal error does not return: it jumps to the end of the request.
#pragma once

#include "rt/core/request/request.h"
#include "rt/core/values/buffer.h"

typedef enum ErrorLevel {
    LEVEL_ERROR = 1,
    LEVEL_WARNING = 2,
    LEVEL_PARSE = 4,
    LEVEL_NOTICE = 8,
    LEVEL_CORE_ERROR = 16,
    LEVEL_CORE_WARNING = 32,
    LEVEL_COMPILE_ERROR = 64,
    LEVEL_COMPILE_WARNING = 128,
    LEVEL_USER_ERROR = 256,
    LEVEL_USER_WARNING = 512,
    LEVEL_USER_NOTICE = 1024,
    LEVEL_RECOVERABLE_ERROR = 4096,
    LEVEL_DEPRECATED = 8192,
    LEVEL_USER_DEPRECATED = 16384,
    LEVEL_ALL = 30719,
    LEVELS_FATAL =
        LEVEL_ERROR | LEVEL_PARSE | LEVEL_CORE_ERROR | LEVEL_COMPILE_ERROR | LEVEL_USER_ERROR | LEVEL_RECOVERABLE_ERROR,
} ErrorLevel;

typedef struct Location {
    String *file;  // borrowed; NULL when no PHP code is running
    uint32_t line;
} Location;

Location current_location(void);

// Reports at a place. Does not return if the level is fatal and no handler takes it.
COLD void raise_at(ErrorLevel level, Location location, const char *format, ...) PRINTF_LIKE(3);
COLD void raise_message(ErrorLevel level, Location location, String *message);
COLD void raise_warning(const char *format, ...) PRINTF_LIKE(1);
COLD void raise_notice(const char *format, ...) PRINTF_LIKE(1);
COLD void raise_deprecated(const char *format, ...) PRINTF_LIKE(1);
COLD _Noreturn void fatal_error(const char *format, ...) PRINTF_LIKE(1);
COLD _Noreturn void fatal_error_at(Location location, const char *format, ...) PRINTF_LIKE(2);

// With the running builtin's name in front: "strpos(): ...", or with a detail, "fopen(a.txt): ...".
COLD void builtin_warning(const char *format, ...) PRINTF_LIKE(1);
COLD void builtin_notice(const char *format, ...) PRINTF_LIKE(1);
COLD void builtin_deprecated(const char *format, ...) PRINTF_LIKE(1);
COLD void builtin_warning_about(const char *detail, const char *format, ...) PRINTF_LIKE(2);
COLD void builtin_raise(ErrorLevel level, const char *detail, OWNED String *text);
// While a class is set, warnings become exceptions of it, as in some constructors. Returns the previous one.
Class *warnings_throw_as(Class *class);

// "Function f() is deprecated since 8.1, ..." from a #[Deprecated] among the attributes. `subject` is "Function f()".
COLD void raise_deprecated_use(const char *subject, const Attributes *attributes, Class *scope, bool is_builtin);
// The warning for dropping the result of a #[NoDiscard] function.
COLD void raise_discarded_result(const Function *function);

INLINE bool has_thrown(void) { return UNLIKELY(request.exception != NULL); }

// Each of these makes an exception that is already pending the new one's `previous`.
COLD void throw_object(OWNED Object *exception);
COLD void throw_error(Class *class, const char *format, ...) PRINTF_LIKE(2);
COLD void throw_with_code(Class *class, int64_t code, const char *format, ...) PRINTF_LIKE(3);
// "strpos(): Argument #3 ($offset) " and the rest, for the running builtin. `position` counts from 1.
COLD void throw_argument_error(Class *class, uint32_t position, const char *format, ...) PRINTF_LIKE(3);
// The pending exception, which the caller now owns, or NULL.
Object *exception_take(void);

// An exception with the current file, line and trace, not yet thrown.
Object *throwable_new(Class *class, String *message, int64_t code);
void throwable_set_location(Object *throwable, Location location);
// Adds `previous` at the end of the chain, unless that would make a cycle.
void throwable_chain(Object *throwable, OWNED Object *previous);

// Gives the pending exception, if there is one, to the exception handler, or else reports it as a fatal error and
// returns. False if it was an exit or was not handled.
bool exception_handle_uncaught(void);
// Reports "Uncaught ..." at a level, and returns.
void exception_report(OWNED Object *exception, ErrorLevel level);

// Two pending "exceptions" that are not Throwable and that no `catch` sees. That of exit() skips `finally` blocks too;
// that which closes a suspended generator or fiber runs them. They are static objects, with no id.
extern Object unwind_for_exit, unwind_for_close;
INLINE bool exception_is_unwind(const Object *exception) {
    return exception == &unwind_for_exit || exception == &unwind_for_close;
}

enum { BACKTRACE_WITH_OBJECTS = 1, BACKTRACE_WITHOUT_ARGUMENTS = 2 };
// As debug_backtrace(), with `frame` as the innermost entry. A `limit` of zero means none.
Array *backtrace_capture(Frame *frame, int options, size_t limit);
// A value as traces abbreviate it, with strings cut after `longest_string` bytes.
void buffer_add_brief_value(Buffer *buffer, Value value, size_t longest_string);
String *backtrace_to_string(Array *trace, bool ends_with_main);
