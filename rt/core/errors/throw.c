// rt/core/errors/throw.c: throwing, and what becomes of an exception that nothing catches.
#include "core_stubs.h"
#include "rt/core/errors/state.h"
#include "rt/core/errors/throwable.h"
#include "rt/core/values/convert.h"

PER_REQUEST Object unwind_for_exit = {.header = STATIC_HEADER(TAG_OBJECT), .class = &class_stdClass};
PER_REQUEST Object unwind_for_close = {.header = STATIC_HEADER(TAG_OBJECT), .class = &class_stdClass};

Object *exception_take(void) {
    Object *exception = request.exception;
    request.exception = NULL;
    return exception;
}

void exception_restore(Object *taken) {
    if (taken && has_thrown())
        throwable_chain(request.exception, taken);
    else if (taken)
        request.exception = taken;
}

static PER_REQUEST size_t id_for_exit;  // PHP's exit() throws an object, which has an id until all is unwound

void throw_object(Object *exception) {
    if (!exception) return;  // making it has thrown already
    if (request.exception == &unwind_for_exit) {
        object_release(exception);
        return;
    }
    if (exception == &unwind_for_exit && !id_for_exit) id_for_exit = object_id_reserve();
    Object *previous = exception_take();
    if (previous) throwable_chain(exception, previous);
    request.exception = exception;
}

static void throw_message(Class *class, int64_t code, OWNED String *message) {
    throw_object(throwable_new(class, message, code));
    string_release(message);
}

void throw_error(Class *class, const char *format, ...) { throw_message(class, 0, FORMAT_REST(format)); }

void throw_with_code(Class *class, int64_t code, const char *format, ...) {
    throw_message(class, code, FORMAT_REST(format));
}

void throw_argument_error(Class *class, uint32_t position, const char *format, ...) {
    if (has_thrown()) return;
    const Code *code = frame_code(request.frame);
    String *name = function_full_name(request.frame->function), *rest = FORMAT_REST(format);
    if (position && position <= code->parameter_count)
        throw_error(class, "%s(): Argument #%u ($%s) %s", name->bytes, position,
                    code->parameters[position - 1].name->bytes, rest->bytes);
    else
        throw_error(class, "%s(): Argument #%u %s", name->bytes, position, rest->bytes);
    string_release(name);
    string_release(rest);
}

static void report_at_origin(Object *exception, ErrorLevel level, OWNED String *message, OWNED Array *trace) {
    String *file = throwable_text(exception, SLOT_Exception__file);
    Location location = {file->length ? file : NULL, (uint32_t)throwable_line(exception)};
    error_report(level, location, message, trace);
    string_release(file);
    string_release(message);
}

void exception_report(Object *exception, ErrorLevel level) {
    if (exception == &unwind_for_exit && id_for_exit) {
        object_id_free(id_for_exit);
        id_for_exit = 0;
    }
    if (exception_is_unwind(exception)) return;
    if (exception->class == &class_ParseError || exception->class == &class_CompileError) {
        level = exception->class == &class_ParseError ? LEVEL_PARSE : LEVEL_COMPILE_ERROR;
        report_at_origin(exception, level, throwable_text(exception, SLOT_Exception__message), NULL);
    } else {
        static const char ending[] = "\n  thrown";
        String *text = value_to_string(value_object(exception));
        if (has_thrown())
            exception_handle_uncaught();
        else
            report_at_origin(exception, level,
                             string_append(string_concat(LITERAL("Uncaught "), text), ending, strlen(ending)), NULL);
        string_release(text);
    }
    object_release(exception);
}

bool exception_handle_uncaught(void) {
    HandlerStack *handlers = has_thrown() ? &error_state()->exception_handlers : NULL;
    bool is_handled = true;
    while (has_thrown()) {
        Object *exception = exception_take();
        Value callback = handlers->current.callback;
        if (exception_is_unwind(exception) || callback.tag == TAG_UNDEFINED) {
            exception_report(exception, LEVEL_ERROR);
            is_handled = false;
            continue;
        }
        handlers_push(handlers, (Handler){0});
        value_release(callback_call(callback, ARGUMENTS(value_object(exception))));
        if (!has_thrown() && handlers->current.callback.tag == TAG_UNDEFINED) handlers_pop(handlers);
        object_release(exception);
    }
    return is_handled;
}
