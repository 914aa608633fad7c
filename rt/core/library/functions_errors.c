// rt/core/library/functions_errors.c: Core's functions that raise errors and set handlers.
#include "core_stubs.h"
#include "rt/core/errors/state.h"
#include "rt/core/request/ini.h"

int64_t php_error_reporting(Value error_level) {
    int64_t old = request.error_reporting;
    if (error_level.tag == TAG_INT && error_level.integer != old) {
        String *text = string_from_int(error_level.integer);
        ini_set(INI_ERROR_REPORTING, text);
        string_release(text);
    }
    return old;
}

void php_trigger_error(String *message, int64_t error_level) {
    if (error_level == LEVEL_USER_ERROR)
        raise_deprecated("Passing E_USER_ERROR to trigger_error() is deprecated since 8.4, throw an exception or call "
                         "exit with a string message instead");
    else if (error_level != LEVEL_USER_WARNING && error_level != LEVEL_USER_NOTICE &&
             error_level != LEVEL_USER_DEPRECATED)
        throw_argument_error(CLASS(ValueError), 2,
                             "must be one of E_USER_ERROR, E_USER_WARNING, E_USER_NOTICE, or E_USER_DEPRECATED");
    if (!has_thrown()) raise_message((ErrorLevel)error_level, current_location(), message);
}

static Value current_callback(const HandlerStack *stack) {
    return stack->current.callback.tag == TAG_UNDEFINED ? VALUE_NULL : value_retain(stack->current.callback);
}

// Keeps the first argument as the program wrote it, and returns the callback that it replaces.
static Value install(HandlerStack *stack, const Callable *callback, int64_t levels) {
    Value previous = current_callback(stack);
    handlers_push(stack, (Handler){callback ? value_retain(request.frame->arguments[0]) : VALUE_UNDEFINED, levels});
    return previous;
}

Value php_set_error_handler(const Callable *callback, int64_t error_levels) {
    return install(&error_state()->error_handlers, callback, error_levels);
}

void php_restore_error_handler(void) { handlers_pop(&error_state()->error_handlers); }

Value php_get_error_handler(void) { return current_callback(&error_state()->error_handlers); }

Value php_set_exception_handler(const Callable *callback) {
    return install(&error_state()->exception_handlers, callback, 0);
}

void php_restore_exception_handler(void) { handlers_pop(&error_state()->exception_handlers); }

Value php_get_exception_handler(void) { return current_callback(&error_state()->exception_handlers); }
