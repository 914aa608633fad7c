// rt/ext/reflection/execution.c: ReflectionGenerator and ReflectionFiber, which look at code that is under way.
#include "rt/core/calls/fiber.h"
#include "rt/core/calls/generator.h"
#include "rt/ext/reflection/reflection.h"

void php_ReflectionGenerator____construct(Object *self, Object *generator) {
    reflector_set(self, (Reflected){generator, .holder = value_object(generator)}, NULL, NULL);
}

// NULL after throwing.
static Frame *generator_frame(Object *self) {
    SUBJECT(Object, generator, NULL);
    Frame *frame = NATIVE(Generator, generator)->frame;
    if (!frame) throw_reflection("Cannot fetch information from a closed Generator");
    return frame;
}

int64_t php_ReflectionGenerator__getExecutingLine(Object *self) {
    const Frame *frame = generator_frame(self);
    if (!frame) return 0;
    return NATIVE(Generator, reflected(self)->subject)->has_started ? frame_line(frame) : frame_code(frame)->line;
}

String *php_ReflectionGenerator__getExecutingFile(Object *self) {
    return generator_frame(self) ? string_retain(frame_code(generator_frame(self))->file) : NULL;
}

// Links the frames of the generators that this one delegates to, for as long as it takes to trace them.
static Array *trace_delegates(Object *generator, Frame *caller, int options) {
    const Generator *state = NATIVE(Generator, generator);
    Frame *frame = state->frame, *real_caller = frame->caller;
    stack_check();
    frame->caller = caller;
    Array *trace = generator_innermost(generator) == generator
                       ? backtrace_capture(frame, options, 0)
                       : trace_delegates(state->delegate.object, frame, options);
    frame->caller = real_caller;
    return trace;
}

Array *php_ReflectionGenerator__getTrace(Object *self, int64_t options) {
    if (!generator_frame(self)) return NULL;
    return trace_delegates(reflected(self)->subject, NULL, (int)options);
}

Object *php_ReflectionGenerator__getFunction(Object *self) {
    SUBJECT(Object, generator, NULL);
    Function *function = NATIVE(Generator, generator)->function;
    if (!(function->flags & FUNCTION_IS_CLOSURE)) return reflect_function_or_method(function, VALUE_UNDEFINED);
    return reflect_function(function, value_object(closure_of_function(function)));
}

Object *php_ReflectionGenerator__getThis(Object *self) {
    Object *object = generator_frame(self) ? receiver_object(generator_frame(self)->receiver) : NULL;
    return object ? object_retain(object) : NULL;
}

Object *php_ReflectionGenerator__getExecutingGenerator(Object *self) {
    return generator_frame(self) ? object_retain(generator_innermost(reflected(self)->subject)) : NULL;
}

bool php_ReflectionGenerator__isClosed(Object *self) {
    SUBJECT(Object, generator, false);
    return !NATIVE(Generator, generator)->frame;
}

void php_ReflectionFiber____construct(Object *self, Object *fiber) {
    reflector_set(self, (Reflected){NATIVE(Fiber, fiber), .holder = value_object(fiber)}, NULL, NULL);
}

Object *php_ReflectionFiber__getFiber(Object *self) {
    SUBJECT(Fiber, fiber, NULL);
    return object_retain(OBJECT_OF_NATIVE(fiber));
}

// NULL after throwing.
static Frame *fiber_top(Object *self) {
    SUBJECT(Fiber, fiber, NULL);
    if (fiber == fiber_current()) return request.frame;
    if (fiber_status(fiber) == FIBER_RUNNING || fiber_status(fiber) == FIBER_SUSPENDED) return fiber->top;
    throw_error(CLASS(Error), "Cannot fetch information from a fiber that has not been started or is terminated");
    return NULL;
}

static const Frame *fiber_user_frame(Object *self) {
    const Frame *frame = fiber_top(self);
    while (frame && frame_is_builtin(frame)) frame = frame->caller;
    return frame;
}

String *php_ReflectionFiber__getExecutingFile(Object *self) {
    const Frame *frame = fiber_user_frame(self);
    return frame ? string_retain(frame_code(frame)->file) : NULL;
}

Value php_ReflectionFiber__getExecutingLine(Object *self) {
    const Frame *frame = fiber_user_frame(self);
    return frame ? value_int(frame_line(frame)) : VALUE_NULL;
}

Value php_ReflectionFiber__getCallable(Object *self) {
    SUBJECT(Fiber, fiber, VALUE_NULL);
    if (fiber_status(fiber) < FIBER_RETURNED) return value_retain(fiber->callback);
    throw_error(CLASS(Error), "Cannot fetch the callable from a fiber that has terminated");
    return VALUE_NULL;
}

Array *php_ReflectionFiber__getTrace(Object *self, int64_t options) {
    Frame *top = fiber_top(self);
    if (!top) return NULL;
    Frame *bottom = ((Fiber *)reflected(self)->subject)->bottom, *resumer = bottom->caller;
    bottom->caller = NULL;
    Array *trace = backtrace_capture(top, (int)options, 0);
    bottom->caller = resumer;
    return trace;
}
