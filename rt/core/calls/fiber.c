#include "rt/core/calls/fiber.h"

#include "rt/core/calls/generator.h"

#include <errno.h>

#include "core_stubs.h"
#include "rt/core/errors/throwable.h"
#include "rt/core/memory/collector.h"
#include "rt/core/memory/heap.h"
#include "rt/core/request/image.h"
#include "rt/core/request/ini.h"
#include "rt/platform/context.h"

enum { STACK_SIZE = 256 << 20, SMALLEST_STACK = 1 << 20, SMALLEST_SETTING = 8 << 10, SPARE_STACK_LIMIT = 16 };
enum { LIKELY_RESIDENT = 16 << 10, FIRST_SHARE = 64 };

typedef struct Fibers {
    Fiber *current;
    Array *mapped;  // every stack's size, by its base
    size_t spare_count;
    Stack spare_stacks[SPARE_STACK_LIMIT];
    // The garbage whose destructors are still to run, and the fiber that is running them.
    Object *const *garbage;
    size_t garbage_count;
    const Fiber *destructing;
} Fibers;

static void unmap_all(void *state) {
    const Array *mapped = ((Fibers *)state)->mapped;
    ARRAY_FOR_EACH(entry, mapped ? mapped : &empty_array)
        stack_unmap(&(Stack){(char *)entry.key.index, (size_t)entry.value.integer});
}

static StateKey fibers_key = {.size = sizeof(Fibers), .reset = unmap_all};

static Fibers *fibers(void) { return request_state(&fibers_key); }

FiberStatus fiber_status(const Fiber *fiber) {
    return fiber->status == FIBER_RUNNING && fiber->abort_count != request.abort_count ? FIBER_ABORTED : fiber->status;
}

Fiber *fiber_current(void) {
    Fiber *fiber = fibers()->current;
    return fiber && fiber_status(fiber) == FIBER_RUNNING ? fiber : NULL;
}

// Where address space is limited, each stack gets less than the one before, so that all of them leave most of it.
static bool map_stack(Stack *stack, size_t size, size_t smallest) {
    Array **mapped = &fibers()->mapped;
    if (!*mapped) *mapped = array_new_hashed(0);
    if (!stack_map(stack, size, smallest, FIRST_SHARE * ((size_t)array_count(*mapped) + 1))) return false;
    array_set(*mapped, key_int((intptr_t)stack->base), value_int((int64_t)stack->size));
    heap_note_outside(LIKELY_RESIDENT);
    return true;
}

// PHP's frames are not on its fibers' stacks, so the setting can only make ours larger.
static bool take_stack(Stack *stack) {
    size_t wanted = (size_t)ini_int(INI_FIBER_STACK_SIZE), size = wanted > STACK_SIZE ? wanted : STACK_SIZE;
    if (ini_string(INI_FIBER_STACK_SIZE) && wanted < SMALLEST_SETTING)
        throw_error(CLASS(Exception), "Fiber stack size is too small, it needs to be at least %d bytes",
                    SMALLEST_SETTING);
    else if (size == STACK_SIZE && fibers()->spare_count)
        *stack = fibers()->spare_stacks[--fibers()->spare_count];
    else if (!map_stack(stack, size, wanted > SMALLEST_STACK ? wanted : SMALLEST_STACK))
        throw_error(CLASS(Exception), "Fiber stack allocate failed: mmap failed: %s (%d)", strerror(errno), errno);
    return !has_thrown();
}

static void give_stack(Stack *stack) {
    if (fibers()->spare_count < SPARE_STACK_LIMIT) {
        fibers()->spare_stacks[fibers()->spare_count++] = *stack;
        return;
    }
    array_remove(fibers()->mapped, key_int((intptr_t)stack->base));
    stack_unmap(stack);
}

static Value take_transfer(Fiber *fiber) {
    Value value = fiber->transfer;
    fiber->transfer = VALUE_NULL;
    return value;
}

static void release_callback(Fiber *fiber) {
    callable_release(&fiber->callable);
    value_replace(&fiber->callback, VALUE_NULL);
}

static void run_callback(Transfer from) {
    static PER_PROCESS Code code = {.function = {.code = &code}, .flags = CODE_BUILTIN | CODE_FILE};
    code.function.name = LITERAL("{fiber}");
    Fiber *fiber = from.data;
    Frame bottom = {.caller = request.frame, .function = &code.function};
    request.frame = fiber->bottom = &bottom;
    fiber->resumer_context = from.context;
    request.error_reporting = ini_string(INI_ERROR_REPORTING) ? ini_int(INI_ERROR_REPORTING) : LEVEL_ALL;

    Value result = function_call_with_array(fiber->callable.function, fiber->callable.receiver, fiber->arguments);
    array_release(fiber->arguments);
    fiber->arguments = NULL;
    release_callback(fiber);
    if (fiber->is_closing && request.exception == &unwind_for_close) object_release(exception_take());
    fiber->transfer = result;
    fiber->status = has_thrown() ? FIBER_THREW : FIBER_RETURNED;
    platform_context_switch(fiber->resumer_context, NULL);
}

// Runs the fiber until it suspends or ends, and gives the value that it suspends with.
static Value switch_to(Fiber *fiber) {
    Fiber *resumer = fiber_current();
    const Stack *stack = stack_current();
    Frame *frame = request.frame;
    int64_t error_reporting = request.error_reporting;
    if (resumer) resumer->top = frame;
    if (fiber->bottom) fiber->bottom->caller = frame;
    fiber->status = FIBER_RUNNING;
    fiber->abort_count = request.abort_count;
    request.has_fibers = true;
    fibers()->current = fiber;
    stack_set_current(&fiber->stack);

    fiber->context = platform_context_switch(fiber->context, fiber).context;

    stack_set_current(stack);
    fibers()->current = resumer;
    request.frame = frame;
    request.error_reporting = error_reporting;
    if (fiber->status == FIBER_SUSPENDED) return take_transfer(fiber);
    give_stack(&fiber->stack);
    return VALUE_NULL;
}

static bool refuse_if(bool is_wrong, const char *message) {
    if (is_wrong) throw_error(CLASS(FiberError), "%s", message);
    return is_wrong;
}

static bool refuse_switch(void) {
    return refuse_if(request.fiber_blocks, "Cannot switch fibers in current execution context");
}

static Value switch_holding(Object *self) {
    Value value = switch_to(NATIVE(Fiber, object_retain(self)));
    object_release(self);
    return value;
}

// A destructor that suspends must not suspend the collector, so within a fiber they run in one of their own. If that
// suspends, it keeps the destructor that did so and a new one takes over.

static void run_destructors(Value *result, Function *function, void *receiver, Value *arguments, size_t count) {
    Frame frame;
    Fibers *state = fibers();
    const Fiber *self = state->destructing = fiber_current();
    builtin_enter(&frame, function, receiver, arguments, count);
    while (state->destructing == self && state->garbage_count && !has_thrown()) {
        state->garbage_count--;
        Object *object = object_retain(*state->garbage++);
        object_run_destructor(object);
        object_release(object);
    }
    *result = VALUE_NULL;
    builtin_leave(&frame);
}

static bool run_destructors_apart(Object *const *objects, size_t count) {
    static PER_PROCESS Code code = {.function = {.code = &code, .entry = run_destructors}, .flags = CODE_BUILTIN};
    if (!fiber_current() || request.fiber_blocks) return false;
    code.function.name = LITERAL("gc_destructor_fiber");
    Fibers *state = fibers();
    state->garbage = objects;
    state->garbage_count = count;
    for (size_t left = count + 1; state->garbage_count && state->garbage_count < left;) {
        left = state->garbage_count;
        Object *pending = exception_take(), *worker = object_new(CLASS(Fiber));
        NATIVE(Fiber, worker)->callable.function = &code.function;
        value_release(php_Fiber__start(worker, (Variadic){0}));
        state->destructing = NULL;
        object_release(worker);
        exception_restore(pending);
    }
    return !state->garbage_count;
}

void php_Fiber____construct(Object *self, const Callable *callback) {
    Fiber *fiber = NATIVE(Fiber, self);
    if (refuse_if(fiber->status != FIBER_NEW || fiber->callable.function, "Cannot call constructor twice")) return;
    fiber->callable = callable_copy(callback);
    fiber->callback = value_retain(request.frame->arguments[0]);
}

Value php_Fiber__start(Object *self, Variadic args) {
    Fiber *fiber = NATIVE(Fiber, self);
    if (refuse_switch() ||
        refuse_if(fiber->status != FIBER_NEW, "Cannot start a fiber that has already been started") ||
        refuse_if(!fiber->callable.function, "Cannot start a fiber that has no callback") || !take_stack(&fiber->stack))
        return VALUE_NULL;
    collector_status()->run_destructors_apart = run_destructors_apart;
    fiber->arguments = variadic_to_array(args);
    fiber->context = context_new(&fiber->stack, run_callback);
    return switch_holding(self);
}

Value php_Fiber__suspend(UNUSED Class *called, Value value) {
    Fiber *fiber = fiber_current();
    if (refuse_if(!fiber, "Cannot suspend outside of a fiber") || !fiber ||
        refuse_if(fiber->is_closing, "Cannot suspend in a force-closed fiber") || refuse_switch())
        return VALUE_NULL;
    int64_t error_reporting = request.error_reporting;
    fiber->transfer = value_retain(value);
    fiber->status = FIBER_SUSPENDED;
    fiber->top = request.frame;
    fiber->bottom->caller = NULL;

    fiber->resumer_context = platform_context_switch(fiber->resumer_context, NULL).context;

    request.frame = fiber->top;
    request.error_reporting = error_reporting;
    return take_transfer(fiber);
}

static bool can_resume(Object *self) {
    return !refuse_switch() &&
           !refuse_if(NATIVE(Fiber, self)->status != FIBER_SUSPENDED, "Cannot resume a fiber that is not suspended");
}

Value php_Fiber__resume(Object *self, Value value) {
    if (!can_resume(self)) return VALUE_NULL;
    NATIVE(Fiber, self)->transfer = value_retain(value);
    return switch_holding(self);
}

Value php_Fiber__throw(Object *self, Object *exception) {
    if (!can_resume(self)) return VALUE_NULL;
    throw_object(object_retain(exception));
    return switch_holding(self);
}

bool php_Fiber__isStarted(Object *self) { return NATIVE(Fiber, self)->status != FIBER_NEW; }

bool php_Fiber__isSuspended(Object *self) { return NATIVE(Fiber, self)->status == FIBER_SUSPENDED; }

bool php_Fiber__isRunning(Object *self) { return fiber_status(NATIVE(Fiber, self)) == FIBER_RUNNING; }

bool php_Fiber__isTerminated(Object *self) { return fiber_status(NATIVE(Fiber, self)) >= FIBER_RETURNED; }

Value php_Fiber__getReturn(Object *self) {
    static const char *const reasons[] = {
        [FIBER_NEW] = "has not been started",          [FIBER_RUNNING] = "has not returned",
        [FIBER_SUSPENDED] = "has not returned",        [FIBER_THREW] = "threw an exception",
        [FIBER_ABORTED] = "exited with a fatal error",
    };
    FiberStatus status = fiber_status(NATIVE(Fiber, self));
    if (status == FIBER_RETURNED) return value_retain(NATIVE(Fiber, self)->transfer);
    throw_error(CLASS(FiberError), "Cannot get fiber return value: The fiber %s", reasons[status]);
    return VALUE_NULL;
}

Object *php_Fiber__getCurrent(UNUSED Class *called) {
    Fiber *fiber = fiber_current();
    return fiber ? object_retain(OBJECT_OF_NATIVE(fiber)) : NULL;
}

void php_FiberError____construct(Object *self) {
    throw_error(CLASS(Error), "The \"%s\" class is reserved for internal use and cannot be manually instantiated",
                self->class->name->bytes);
}

static void close_fiber(Object *object) {
    Fiber *fiber = NATIVE(Fiber, object);
    if (fiber->status != FIBER_SUSPENDED) return;
    fiber->is_closing = true;
    size_t id = object_id_reserve();  // what PHP throws is an object too
    throw_object(object_retain(&unwind_for_close));
    switch_to(fiber);
    object_id_free(id);
}

// A fiber that is still suspended here was denied its destructor. Its stack stays, for much may point into it.
static void destroy_fiber(Object *object) {
    Fiber *fiber = NATIVE(Fiber, object);
    release_callback(fiber);
    value_replace(&fiber->transfer, VALUE_NULL);
}

static void visit_frame(Frame *frame, Visitor *visitor) {
    const Code *code = frame_code(frame);
    uint32_t in_slots = frame_is_builtin(frame) ? 0 : code->parameter_count;
    if (code->flags & CODE_FILE) return;
    if ((frame->flags & FRAME_IS_GENERATOR) && !generator_is_under_way(NATIVE(Generator, generator_of_frame(frame))))
        return;
    uint32_t count = request.image->hides_variables ? 0 : code->variable_count;
    for (uint32_t slot = 0; slot < count; slot++) visit_value(visitor, frame->slots[slot]);
    if (frame->flags & FRAME_HAS_VARIABLES) visit_value(visitor, value_array(frame->variables));
    if (frame->flags & FRAME_HAS_ARGUMENTS)
        for (uint32_t i = in_slots; i < frame->argument_count; i++) visit_value(visitor, frame->arguments[i]);
}

static void visit_fiber(Object *object, Visitor *visitor) {
    const Fiber *fiber = NATIVE(Fiber, object);
    // Unless its destructor is still to come, freeing a suspended fiber would not release what its frames hold.
    bool shows_frames = fiber->status == FIBER_SUSPENDED && !(object->header.flags & OBJECT_DESTRUCTED);
    visit_value(visitor, fiber->callable.holder);
    visit_value(visitor, fiber->callback);
    visit_value(visitor, fiber->transfer);
    if (!shows_frames) return;
    if (fiber->arguments) visit_value(visitor, value_array(fiber->arguments));
    for (Frame *frame = fiber->top; frame; frame = frame->caller) visit_frame(frame, visitor);
}

const ObjectHandlers handlers_Fiber = {
    .native_size = NATIVE_SIZE(Fiber), .destruct = close_fiber, .destroy = destroy_fiber, .visit = visit_fiber};
