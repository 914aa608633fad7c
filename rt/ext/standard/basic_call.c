// rt/ext/standard/basic_call.c: calling callbacks now, at shutdown and on ticks, and constant().
#include "rt/ext/api.h"
#include "standard_stubs.h"

Value php_call_user_func(const Callable *callback, Variadic args) {
    if (!args.named) return callable_call(callback, args.count, args.values);
    Array *arguments = variadic_to_array(args);
    Value result = php_call_user_func_array(callback, arguments);
    array_release(arguments);
    return result;
}

Value php_call_user_func_array(const Callable *callback, Array *args) {
    return function_call_with_array(callback->function, callback->receiver, args);
}

static void *forwarded_receiver(const Callable *callback) {
    Class *called = current_called_class(), *named = receiver_class(callback->receiver);
    bool forwards = called && named && !receiver_object(callback->receiver) && class_is_subtype(called, named);
    return forwards ? called : callback->receiver;
}

Value php_forward_static_call(const Callable *callback, Variadic args) {
    const Frame *caller = request.frame->caller;
    if (caller && caller->function->scope)
        return function_call(callback->function, forwarded_receiver(callback), args.count, args.values);
    throw_error(CLASS(Error), "Cannot call forward_static_call() when no class scope is active");
    return VALUE_NULL;
}

Value php_forward_static_call_array(const Callable *callback, Array *args) {
    return function_call_with_array(callback->function, forwarded_receiver(callback), args);
}

Value php_constant(String *name) {
    const Value *value = constant_fetch(name, current_scope(), false);
    return value ? value_retain(*value) : VALUE_NULL;
}

typedef struct LaterCall {
    struct LaterCall *next;
    Callable callback;
    Array *arguments;
    bool is_running;
} LaterCall;

typedef struct LaterCalls {
    LaterCall *first, **end;
} LaterCalls;

static void start_calls(void *calls) { ((LaterCalls *)calls)->end = &((LaterCalls *)calls)->first; }

static StateKey shutdown_key = {.size = sizeof(LaterCalls), .start = start_calls};
static StateKey ticks_key = {.size = sizeof(LaterCalls), .start = start_calls};

static void add_call(LaterCalls *calls, const Callable *callback, Variadic arguments) {
    LaterCall *call = *calls->end = heap_allocate(sizeof(LaterCall));
    *call = (LaterCall){.callback = callable_copy(callback), .arguments = variadic_to_array(arguments)};
    calls->end = &call->next;
}

static void run_call(LaterCall *call) {
    call->is_running = true;
    value_release(php_call_user_func_array(&call->callback, call->arguments));
    call->is_running = false;
}

static void run_shutdown_functions(void) {
    for (LaterCall *call = ((LaterCalls *)request_state(&shutdown_key))->first; call; call = call->next) {
        run_call(call);
        if (!exception_handle_uncaught()) return;
    }
}

void php_register_shutdown_function(const Callable *callback, Variadic args) {
    add_call(request_state(&shutdown_key), callback, args);
    request.run_shutdown_functions = run_shutdown_functions;
}

static void run_tick_functions(void) {
    for (LaterCall *call = ((LaterCalls *)request_state(&ticks_key))->first; call; call = call->next)
        if (!call->is_running) run_call(call);
}

bool php_register_tick_function(const Callable *callback, Variadic args) {
    add_call(request_state(&ticks_key), callback, args);
    request.tick = run_tick_functions;
    return true;
}

void php_unregister_tick_function(const Callable *callback) {
    LaterCalls *calls = request_state(&ticks_key);
    LaterCall **link = &calls->first;
    while (*link && !callables_equal(&(*link)->callback, callback)) link = &(*link)->next;
    LaterCall *call = *link;
    if (!call) return;
    if (call->is_running) {
        throw_error(CLASS(Error), "Registered tick function cannot be unregistered while it is being executed");
        return;
    }
    *link = call->next;
    if (!*link) calls->end = link;
    callable_release(&call->callback);
    array_release(call->arguments);
    heap_free(call);
}
