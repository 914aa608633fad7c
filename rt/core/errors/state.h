// rt/core/errors/state.h: the handlers that a program has set and the last error, for the builtins that show them.
#pragma once

#include "rt/core/errors/errors.h"

typedef struct Handler {
    Value callback;  // owned; undefined if there is none. As in PHP, it is resolved each time it is called
    int64_t levels;
} Handler;

typedef struct HandlerStack {
    Handler current;
    Handler *saved;
    size_t saved_count;
} HandlerStack;

typedef struct ReportedError {
    ErrorLevel level;
    String *message;  // NULL if there is none
    String *file;
    uint32_t line;
    Array *trace;  // of a fatal error, or NULL
} ReportedError;

typedef struct ErrorState {
    HandlerStack error_handlers, exception_handlers;
    ReportedError last;
    bool is_configuring;  // a setting is being given its first value
    Class *warning_class;
    void (*intercept)(void);  // takes the place of any report, and does not return
} ErrorState;

ErrorState *error_state(void);
void handlers_push(HandlerStack *stack, OWNED Handler handler);
void handlers_pop(HandlerStack *stack);
// Calls a callback that has not been resolved, or throws "Invalid callback".
Value callback_call(Value callback, size_t count, const Value *arguments);

// Records, logs and displays an error, past any handler. Returns even if it is fatal. `trace` may be NULL.
void error_report(ErrorLevel level, Location location, String *message, OWNED Array *trace);
void error_forget_last(void);
// Writes a line to where the `error_log` setting says.
void error_log_line(const String *message);
// Writes a line to standard error.
void error_log_to_console(const String *message);
// As html_errors wants it.
String *error_text_as_html(const String *text);
