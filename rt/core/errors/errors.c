// rt/core/errors/errors.c: raises warnings and fatal errors, and passes them to the program's handler.
#include "rt/core/errors/errors.h"

#include "core_stubs.h"
#include "rt/core/calls/deoptimize.h"
#include "rt/core/errors/state.h"
#include "rt/core/memory/heap.h"
#include "rt/core/request/ini.h"
#include "rt/core/request/output.h"

enum {
    LEVELS_WARNING = LEVEL_WARNING | LEVEL_CORE_WARNING | LEVEL_COMPILE_WARNING | LEVEL_USER_WARNING,
    LEVELS_UNHANDLED =
        LEVEL_ERROR | LEVEL_PARSE | LEVEL_CORE_ERROR | LEVEL_CORE_WARNING | LEVEL_COMPILE_ERROR | LEVEL_COMPILE_WARNING,
};

static StateKey errors_key = {.size = sizeof(ErrorState)};

ErrorState *error_state(void) { return request_state(&errors_key); }

void handlers_push(HandlerStack *stack, Handler handler) {
    stack->saved = heap_resize(stack->saved, (stack->saved_count + 1) * sizeof(Handler));
    stack->saved[stack->saved_count++] = stack->current;
    stack->current = handler;
}

void handlers_pop(HandlerStack *stack) {
    Value old = stack->current.callback;
    stack->current = stack->saved_count ? stack->saved[--stack->saved_count] : (Handler){0};
    value_release(old);
}

Value callback_call(Value callback, size_t count, const Value *arguments) {
    Callable callable;
    String *problem = NULL;
    if (has_thrown()) return VALUE_NULL;
    if (callable_resolve(callback, &callable, &problem)) {
        Value result = callable_call(&callable, count, arguments);
        callable_release(&callable);
        return result;
    }
    String *name = callable_name(callback);
    if (!has_thrown()) throw_error(CLASS(Error), "Invalid callback %s, %s", name->bytes, problem->bytes);
    string_release(name);
    string_release(problem);
    return VALUE_NULL;
}

Location current_location(void) {
    for (const Frame *frame = request.frame; frame; frame = frame->caller) {
        // Only a class's constant expressions are blamed on their own line.
        uint32_t flags = frame_code(frame)->flags;
        bool is_hidden =
            (flags & CODE_INITIALIZER) && (!frame->function->scope || (flags & CODE_TRACELESS)) && frame->caller;
        if (!frame_is_builtin(frame) && !is_hidden) return (Location){frame_code(frame)->file, frame_line(frame)};
    }
    return (Location){0};
}

// Whether the handler dealt with it. While it runs, errors are reported as if there were none.
static bool pass_to_handler(ErrorLevel level, Location location, String *message) {
    Handler *handler = &error_state()->error_handlers.current;
    Value callback = handler->callback;
    if (callback.tag == TAG_UNDEFINED || !(handler->levels & level) || (level & LEVELS_UNHANDLED)) return false;
    handler->callback = VALUE_UNDEFINED;
    Value file = value_string(location.file ? location.file : LITERAL("Unknown"));
    Value result =
        callback_call(callback, ARGUMENTS(value_int(level), value_string(message), file, value_int(location.line)));
    value_release(result);
    if (handler->callback.tag == TAG_UNDEFINED)
        handler->callback = callback;
    else
        value_release(callback);
    return result.tag != TAG_FALSE;
}

// A full stack holds tens of millions of frames, which would take minutes and gigabytes to list.
enum { DEEPEST_OVERFLOW_TRACE = 1000 };

static _Noreturn void end_with_error(ErrorLevel level, Location location, String *message) {
    heap_abandon_lasting();
    frames_complete();
    if (error_state()->intercept) error_state()->intercept();
    // The heap lifts its limit to report that the limit was reached.
    bool is_out_of_memory = !heap.limit && ini_int(INI_MEMORY_LIMIT) > 0;
    int options = ini_bool(INI_ZEND_EXCEPTION_IGNORE_ARGS) ? BACKTRACE_WITHOUT_ARGUMENTS : 0;
    if (has_thrown()) exception_report(exception_take(), LEVEL_WARNING);
    if (is_out_of_memory) output_discard_all();
    size_t depth = request.stack_limit ? 0 : DEEPEST_OVERFLOW_TRACE;
    Array *trace = ini_bool(INI_FATAL_ERROR_BACKTRACES) ? backtrace_capture(request.frame, options, depth) : NULL;
    error_report(level, location, message, trace);
    if (is_out_of_memory) heap.limit = heap.used + (size_t)ini_int(INI_MEMORY_LIMIT);
    error_state()->warning_class = NULL;
    request_abort_destructors();
}

void raise_message(ErrorLevel level, Location location, String *message) {
    if (error_state()->intercept) error_state()->intercept();
    Class *class = error_state()->warning_class;
    if (class && (level & LEVELS_WARNING)) {
        if (!has_thrown()) throw_object(throwable_new(class, message, 0));
    } else if (class || !pass_to_handler(level, location, message)) {
        if (level & LEVELS_FATAL) end_with_error(level, location, message);
        error_report(level, location, message, NULL);
    }
}

static void raise_owned(ErrorLevel level, Location location, OWNED String *message) {
    raise_message(level, location, message);
    string_release(message);
}

void raise_at(ErrorLevel level, Location location, const char *format, ...) {
    raise_owned(level, location, FORMAT_REST(format));
}

void raise_warning(const char *format, ...) { raise_owned(LEVEL_WARNING, current_location(), FORMAT_REST(format)); }

void raise_notice(const char *format, ...) { raise_owned(LEVEL_NOTICE, current_location(), FORMAT_REST(format)); }

void raise_deprecated(const char *format, ...) {
    raise_owned(LEVEL_DEPRECATED, current_location(), FORMAT_REST(format));
}

void fatal_error(const char *format, ...) { end_with_error(LEVEL_ERROR, current_location(), FORMAT_REST(format)); }

void fatal_error_at(Location location, const char *format, ...) {
    end_with_error(LEVEL_COMPILE_ERROR, location, FORMAT_REST(format));
}

static void add_for_display(Buffer *message, OWNED String *text) {
    String *shown = ini_bool(INI_HTML_ERRORS) ? error_text_as_html(text) : string_retain(text);
    buffer_add_string(message, shown);
    string_release(shown);
    string_release(text);
}

// The manual's pages are "function.str-replace" and "datetime.construct".
static void add_manual_link(Buffer *message, const Function *function) {
    const char *name = function->name->bytes;
    String *page =
        string_format("%s.%s", function->scope ? function->scope->name->bytes : "function", name + strspn(name, "_"));
    for (size_t i = 0; i < page->length; i++)
        page->bytes[i] = page->bytes[i] == '_' ? '-' : ascii_lower(page->bytes[i]);
    const char *extension = ini_text(INI_DOCREF_EXT);
    buffer_add_format(message, " [<a href='%s%s%s'>%s%s</a>]", ini_text(INI_DOCREF_ROOT), page->bytes, extension,
                      page->bytes, extension);
    string_release(page);
}

void builtin_raise(ErrorLevel level, const char *detail, String *text) {
    Buffer message = {0};
    String *name = request.frame ? function_full_name(request.frame->function) : NULL;
    add_for_display(&message, name ? string_format("%s(%s)", string_is(name, "{main}") ? "main" : name->bytes, detail)
                                   : string_from_c(request.included_files ? "PHP Request Shutdown" : "PHP Startup"));
    if (name && ini_bool(INI_HTML_ERRORS) && *ini_text(INI_DOCREF_ROOT))
        add_manual_link(&message, request.frame->function);
    buffer_add_c(&message, ": ");
    add_for_display(&message, text);
    string_release(name);
    raise_owned(level, current_location(), buffer_finish(&message));
}

void builtin_warning(const char *format, ...) { builtin_raise(LEVEL_WARNING, "", FORMAT_REST(format)); }

void builtin_notice(const char *format, ...) { builtin_raise(LEVEL_NOTICE, "", FORMAT_REST(format)); }

void builtin_deprecated(const char *format, ...) { builtin_raise(LEVEL_DEPRECATED, "", FORMAT_REST(format)); }

void builtin_warning_about(const char *detail, const char *format, ...) {
    builtin_raise(LEVEL_WARNING, detail, FORMAT_REST(format));
}

Class *warnings_throw_as(Class *class) {
    Class *previous = error_state()->warning_class;
    error_state()->warning_class = class;
    return previous;
}
