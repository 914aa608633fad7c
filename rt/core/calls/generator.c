// rt/core/calls/generator.c: running generators, and the class Generator.
// While a generator delegates, its frame waits at the `yield from`, and shows in traces as the inner one's caller.
#include "rt/core/calls/generator.h"

#include "core_stubs.h"
#include "rt/core/calls/closure.h"
#include "rt/core/calls/deoptimize.h"
#include "rt/core/calls/run.h"
#include "rt/core/calls/unwind.h"
#include "rt/core/memory/collector.h"
#include "rt/core/memory/heap.h"
#include "rt/core/ops/operations.h"
#include "rt/core/values/reference.h"

static Generator *native(Object *object) { return NATIVE(Generator, object); }
static HeapFrame *block_of(Frame *frame) { return (HeapFrame *)frame - 1; }
Object *generator_of_frame(Frame *frame) { return block_of(frame)->generator; }

static Value held_closure(Function *function) {
    return value_object_or_null(function->flags & FUNCTION_IS_CLOSURE ? closure_of_function(function) : NULL);
}

static Value held_receiver(const Frame *frame) { return value_object_or_null(receiver_object(frame->receiver)); }

Object *generator_new(Frame *frame) {
    const Code *code = frame_code(frame);
    size_t argument_total =
        frame->flags & FRAME_HAS_ARGUMENTS ? frame->argument_count + !!(frame->flags & FRAME_HAS_NAMED) : 0;
    size_t size = sizeof(HeapFrame) + frame_size(code) + argument_total * sizeof(Value);
    Object *object = object_allocate(CLASS(Generator));
    HeapFrame *block = heap_take(size);
    *block = (HeapFrame){object, size};
    Frame *moved = memcpy(block + 1, frame, sizeof(Frame) + code->variable_count * sizeof(Value));
    if (argument_total)
        moved->arguments = memcpy(moved->slots + code->slot_count, frame->arguments, argument_total * sizeof(Value));
    moved->flags |=
        FRAME_IS_GENERATOR | (code->fast && code_fits_scope(code, frame->function->scope) ? FRAME_HAS_FAST_VERSION : 0);
    value_retain(held_closure(moved->function));
    value_retain(held_receiver(moved));
    Generator *generator = native(object);  // which starts as zeros
    generator->frame = moved;
    generator->function = moved->function;
    generator->value.tag = generator->key.tag = TAG_NULL;
    return object;
}

static void free_frame(Generator *generator) {
    Frame *frame = generator->frame;
    Value receiver = held_receiver(frame);
    generator->frame = NULL;
    generator->sent = NULL;
    frame->caller = request.frame;
    frame_leave(frame);
    heap_give(block_of(frame), block_of(frame)->size);
    value_release(receiver);
}

// Paths. Linking one sets each `outer` and each frame's caller, so that a step costs the same at any depth.

static PER_REQUEST uint64_t path_version = 1;

static Object *unfinished_delegate(Object *object) {
    Value delegate = native(object)->delegate;
    return delegate.tag == TAG_OBJECT && native(delegate.object)->frame ? delegate.object : NULL;
}

Object *generator_innermost(Object *object) {
    if (native(object)->path_version == path_version) object = native(object)->innermost;
    while (unfinished_delegate(object)) object = unfinished_delegate(object);
    return object;
}

// Makes the path of `leaf` go on from `object` to its end, which it returns. That end must not be running.
static Object *link_path(Object *leaf, Object *object) {
    for (Object *inner; (inner = unfinished_delegate(object)); object = inner) {
        if (native(inner)->path_version || (native(inner)->outer && native(inner)->outer != object)) path_version++;
        native(inner)->path_version = 0;
        native(inner)->outer = object;
        native(inner)->frame->caller = native(object)->frame;
    }
    native(leaf)->path_version = path_version;
    return native(leaf)->innermost = object;
}

static void drop_delegate(Generator *generator) {
    Value delegate = generator->delegate;
    if (delegate.tag == TAG_OBJECT && native(delegate.object)->frame) path_version++;
    value_replace(&generator->delegate, VALUE_UNDEFINED);
}

// Delegation. Each of these moves the delegate on, and returns whether it has a value to yield.

INLINE void set_current(Generator *generator, OWNED Value key, OWNED Value value) {
    value_replace(&generator->value, value);
    value_replace(&generator->key, key);
}

static bool step_array(Generator *generator) {
    ArrayEntry entry = {.next_position = generator->delegate_position};
    if (!array_step(generator->delegate.array, &entry)) return false;
    generator->delegate_position = entry.next_position;
    set_current(generator, key_to_value(entry.key), value_retain(entry.value));
    return true;
}

static APART bool step_iterator(Generator *generator) {
    Iterator *iterator = (Iterator *)generator->delegate.box;
    if (generator->delegate_position++) iterator->methods->next(iterator);
    if (has_thrown() || !iterator->methods->valid(iterator) || has_thrown()) return false;
    Value value = value_unwrap(iterator->methods->current(iterator));
    set_current(generator, has_thrown() ? VALUE_NULL : iterator->methods->key(iterator), value);
    return !has_thrown();
}

static APART bool take_result(Generator *generator) {
    const Generator *finished = native(generator->delegate.object);
    if (finished->returned.tag)
        value_replace(generator->sent, value_copy(finished->returned));
    else if (!has_thrown())
        throw_error(CLASS(ClosedGeneratorException), "Generator yielded from aborted, no return value available");
    return false;
}

static bool step_delegate(Generator *generator) {
    Tag tag = generator->delegate.tag;
    bool has_value = tag == TAG_OBJECT
                         ? take_result(generator)
                         : !has_thrown() && (tag == TAG_ARRAY ? step_array(generator) : step_iterator(generator));
    if (!has_value) drop_delegate(generator);
    return has_value;
}

// Running. A pending exception is thrown at the yield.

// Returns whether the generator is suspended again: at a value, or having begun to delegate to a generator.
INLINE bool run_until_yield(Generator *generator, Frame *frame) {
    for (;;) {
        if (UNLIKELY(generator->delegate.tag) && step_delegate(generator)) return true;
        if (generator->sent && !has_thrown()) frame->point++;
        generator->has_started = true;
        generator->sent = NULL;
        if (frame_run(frame, has_thrown()) == OUTCOME_FINISHED) return false;
        if (LIKELY(!generator->delegate.tag) || generator->delegate.tag == TAG_OBJECT) return true;
    }
}

INLINE bool run(Generator *generator, Frame *resumer) {
    request.frame = generator->frame;
    generator->is_running = true;
    bool is_suspended = run_until_yield(generator, generator->frame);
    generator->is_running = false;
    request.frame = resumer;
    return is_suspended;
}

static void finish(Object *object) {
    Generator *generator = native(object);
    if (!has_thrown()) value_move(&generator->returned, &generator->frame->result);
    object->header.flags |= OBJECT_DESTRUCTED;  // it has no `finally` left to run
    free_frame(generator);
}

static bool refuses_resumption(Object *innermost) {
    if (native(innermost)->is_running) throw_error(CLASS(Error), "Cannot resume an already running generator");
    return native(innermost)->is_running;
}

// Goes back along the path from a generator that has just ended. Its destructors must not resume what comes next.
static Object *return_to_outer(Object *leaf, Object *ended) {
    Object *outer = native(ended)->outer;
    native(leaf)->innermost = outer;
    native(leaf)->path_version = 0;
    uint64_t version = path_version;
    Frame *resumer = request.frame;
    native(outer)->is_running = true;
    request.frame = native(outer)->frame;
    finish(ended);
    request.frame = resumer;
    native(outer)->is_running = false;
    native(leaf)->path_version = version;
    return outer;
}

// Follows a `yield from` that `object` has just begun. Returns what is to run next, or NULL if there is a value.
static Object *enter_delegate(Object *leaf, Object *object) {
    native(object)->repeats_value = object != leaf;
    if (refuses_resumption(generator_innermost(native(object)->delegate.object))) {
        drop_delegate(native(object));
        return object;
    }
    Object *innermost = link_path(leaf, native(leaf)->path_version == path_version ? object : leaf);
    return native(innermost)->has_started && native(innermost)->delegate.tag != TAG_OBJECT ? NULL : innermost;
}

static void run_path(Object *leaf, Object *object, Frame *resumer) {
    while (object) {
        native(leaf)->drives_path = true;
        bool is_suspended = run(native(object), resumer);
        native(leaf)->drives_path = false;
        if (is_suspended) {
            object = native(object)->delegate.tag == TAG_OBJECT ? enter_delegate(leaf, object) : NULL;
        } else if (object != leaf) {
            object = return_to_outer(leaf, object);
        } else {
            finish(leaf);
            return;
        }
    }
}

static void advance_path(Object *leaf) {
    Generator *generator = native(leaf);
    if (refuses_resumption(generator_innermost(leaf))) return;
    bool stays = generator->repeats_value && !has_thrown();
    generator->repeats_value = false;
    if (stays) return;
    generator->frame->caller = request.frame;
    run_path(leaf, link_path(leaf, generator->path_version == path_version ? generator->innermost : leaf),
             request.frame);
}

static APART void go_on_after(Object *object, bool is_suspended, Frame *resumer) {
    if (!is_suspended)
        finish(object);
    else if (native(object)->delegate.tag == TAG_OBJECT)
        run_path(object, enter_delegate(object, object), resumer);
}

static APART void advance_with_care(Object *object) {
    Generator *generator = native(object);
    Frame *resumer = request.frame;
    generator->is_at_first_yield = false;
    if (!generator->frame) return;
    stack_check();
    if (UNLIKELY(generator->outer)) {  // the paths that lead through it are about to change
        path_version++;
        if (!native(generator_innermost(object))->is_running) generator->outer = NULL;
    }
    object->header.refs++;
    if (generator->is_running || generator->delegate.tag == TAG_OBJECT) {
        advance_path(object);
    } else {
        generator->frame->caller = resumer;
        go_on_after(object, run(generator, resumer), resumer);
    }
    object_release(object);
}

// The usual cases.

INLINE bool is_freed_by_release(Value value) { return value_is_counted(value) && !counted_has_spare(value.counted); }

// An array that is being drained needs no frame, so long as no destructor can run.
INLINE bool step_array_quickly(Generator *generator) {
    return generator->delegate.tag == TAG_ARRAY && !generator->is_running && generator->key.tag <= TAG_STRING &&
           !is_freed_by_release(generator->value) && step_array(generator);
}

// The end of its path, if that is known without a walk; otherwise itself.
INLINE Generator *known_innermost(Generator *generator) {
    bool is_known = generator->delegate.tag == TAG_OBJECT && generator->path_version == path_version;
    return is_known ? native(generator->innermost) : generator;
}

INLINE void advance(Object *object) {
    Generator *generator = native(object);
    if (UNLIKELY(!generator->sent || generator->is_running || generator->outer || has_thrown())) {
        advance_with_care(object);
        return;
    }
    generator->is_at_first_yield = false;
    if (UNLIKELY(generator->delegate.tag)) {
        if (generator->repeats_value || !step_array_quickly(known_innermost(generator))) advance_with_care(object);
        return;
    }
    Frame *frame = generator->frame, *resumer = request.frame;
    stack_check();
    object->header.refs++;
    generator->sent = NULL;
    generator->is_running = true;
    frame->point++;
    frame->caller = resumer;
    request.frame = frame;
    bool is_suspended = frame_run(frame, has_thrown()) != OUTCOME_FINISHED;
    generator->is_running = false;
    request.frame = resumer;
    if (UNLIKELY(!is_suspended || generator->delegate.tag)) {
        bool must_drain = is_suspended && generator->delegate.tag != TAG_OBJECT;
        go_on_after(object, must_drain ? run(generator, resumer) : is_suspended, resumer);
    }
    object_release(object);
}

static void generator_advance(Object *object) { advance(object); }

static const Generator *current_of_delegate(Object *object);

// The generator whose value and key are the current ones. If another has run its delegate to the end, this may resume
// it.
INLINE const Generator *generator_current(Object *object) {
    const Generator *innermost = known_innermost(native(object));
    return LIKELY(innermost->delegate.tag != TAG_OBJECT) ? innermost : current_of_delegate(object);
}

const Value *generator_step(Object *object, bool is_first) {
    if (LIKELY(!is_first)) advance(object);
    return native(object)->frame && !has_thrown() ? &generator_current(object)->value : NULL;
}

static const Generator *current_of_delegate(Object *object) {
    Generator *innermost = native(generator_innermost(object));
    if (innermost->delegate.tag != TAG_OBJECT || innermost->is_running) return innermost;
    const Generator *finished = native(innermost->delegate.object);
    if (finished->returned.tag) {
        value_replace(&innermost->value, value_copy(finished->value));
        return innermost;
    }
    generator_advance(object);
    return generator_current(object);
}

static Generator *started(Object *object) {
    Generator *generator = native(object);
    if (!generator->has_started && generator->frame) {
        generator_advance(object);
        generator->is_at_first_yield = true;
    }
    if (UNLIKELY(generator->delegate.tag == TAG_OBJECT)) current_of_delegate(object);
    return generator;
}

bool op_yield(Value *result, Value *value, Value *key) {
    Generator *generator = native(generator_of_frame(request.frame));
    Value new_key = key ? *key : value_int(generator->next_key);
    if (new_key.tag == TAG_INT && new_key.integer >= generator->next_key)
        generator->next_key = (int64_t)((uint64_t)new_key.integer + 1);
    set_current(generator, new_key, *value);
    result->tag = TAG_NULL;
    if (UNLIKELY(generator->is_closing))
        throw_error(CLASS(Error), "Cannot yield from finally in a force-closed generator");
    generator->sent = result;
    return !has_thrown();
}

static Value delegate_for(Object *self, Value source, Value *result) {
    if (source.tag == TAG_ARRAY) return value_retain(source);
    if (!value_is_instance(source, CLASS(Traversable))) {
        throw_error(CLASS(Error), "Can use \"yield from\" only with arrays and Traversables");
    } else if (source.object->class != &class_Generator) {
        Iterator *iterator = iterator_new(source.object, false);
        if (iterator) iterator->methods->rewind(iterator);
        if (!has_thrown()) return value_box(&iterator->box);
        iterator_release(iterator);
    } else if (native(source.object)->returned.tag) {
        *result = value_copy(native(source.object)->returned);
    } else if (!native(source.object)->frame) {
        throw_error(CLASS(Error),
                    "Generator passed to yield from was aborted without proper return and is unable to continue");
    } else if (generator_innermost(source.object) == self) {
        throw_error(CLASS(Error), "Impossible to yield from the Generator being currently run");
    } else {
        return value_retain(source);
    }
    return VALUE_UNDEFINED;
}

bool op_yield_from(Value *result, Value *source) {
    Object *self = generator_of_frame(request.frame);
    Generator *generator = native(self);
    *result = VALUE_NULL;
    if (generator->is_closing)
        throw_error(CLASS(Error), "Cannot use \"yield from\" in a force-closed generator");
    else
        generator->delegate = delegate_for(self, *source, result);
    generator->delegate_position = 0;
    generator->sent = result;
    value_release(*source);
    return generator->delegate.tag && !has_thrown();
}

// Handlers.

static void discard_frame(Generator *generator) {
    drop_delegate(generator);
    if (!generator->frame || generator->is_running) return;
    if (generator->has_started) frame_release_temporaries(generator->frame);
    free_frame(generator);
}

static void close_generator(Object *object) {
    Generator *generator = native(object);
    // One that is held by nothing else is on no path.
    if (native(counted_holders(&object->header) > 1 ? generator_innermost(object) : object)->is_running) return;
    drop_delegate(generator);
    if (generator->frame && generator->has_started && frame_has_pending_finally(generator->frame) && !has_thrown()) {
        frames_complete();
        generator->is_closing = true;
        request.exception = object_retain(&unwind_for_close);
        generator_advance(object);
        if (request.exception == &unwind_for_close) object_release(exception_take());
    }
    discard_frame(generator);
}

static void destroy_generator(Object *object) {
    Generator *generator = native(object);
    discard_frame(generator);
    set_current(generator, VALUE_NULL, VALUE_NULL);
    value_replace(&generator->returned, VALUE_UNDEFINED);
    if (generator->function) value_release(held_closure(generator->function));
}

static void visit_generator(Object *object, Visitor *visitor) {
    Generator *generator = native(object);
    const Frame *frame = generator->frame;
    if (generator_is_under_way(generator) || !generator->function) return;
    const Value held[] = {generator->value, generator->key, generator->returned, generator->delegate,
                          held_closure(generator->function)};
    for (size_t i = 0; i < LENGTH_OF(held); i++) visit_value(visitor, held[i]);
    if (!frame) return;
    const Code *code = frame_code(frame);

    visit_value(visitor, held_receiver(frame));
    for (uint32_t slot = 0; slot < code->variable_count; slot++) visit_value(visitor, frame->slots[slot]);
    for (uint32_t i = code->parameter_count; i < frame->argument_count; i++) visit_value(visitor, frame->arguments[i]);
    if (frame->flags & FRAME_HAS_VARIABLES) visit_value(visitor, value_array(frame->variables));
    for (uint32_t list = generator->has_started ? code_point(code, frame->point).live : 0; list;
         list = code->live[list - 1].next)
        visit_value(visitor, frame->slots[code->live[list - 1].slot]);
}

static void generator_rewind(Object *object) {
    if (!started(object)->is_at_first_yield)
        throw_error(CLASS(Exception), "Cannot rewind a generator that was already run");
}

static bool generator_allows_foreach(Object *object, bool by_reference) {
    const Generator *generator = native(object);
    if (!generator->frame && !(generator->is_at_first_yield && generator->returned.tag))
        throw_error(CLASS(Exception), "Cannot traverse an already closed generator");
    else if (by_reference && generator->frame && !(frame_code(generator->frame)->flags & CODE_RETURNS_REFERENCE))
        throw_error(CLASS(Exception),
                    "You can only iterate a generator by-reference if it declared that it yields by-reference");
    return !has_thrown();
}

static void iterator_rewind(Iterator *iterator) { generator_rewind(iterator->subject.object); }
static bool iterator_valid(Iterator *iterator) { return php_Generator__valid(iterator->subject.object); }
static Value iterator_current(Iterator *iterator) { return php_Generator__current(iterator->subject.object); }
static Value iterator_key(Iterator *iterator) { return php_Generator__key(iterator->subject.object); }
static void iterator_next(Iterator *iterator) { php_Generator__next(iterator->subject.object); }

static Value iterator_reference(Iterator *iterator) {
    return value_retain(value_reference(slot_make_reference(&started(iterator->subject.object)->value)));
}

const IteratorMethods generator_iterator_methods = {iterator_rewind, iterator_valid, iterator_current,
                                                    iterator_key,    iterator_next,  NULL};

static Iterator *iterate_generator(Object *object, bool by_reference) {
    static const IteratorMethods referring = {iterator_rewind, iterator_valid, iterator_reference,
                                              iterator_key,    iterator_next,  NULL};
    if (!generator_allows_foreach(object, by_reference)) return NULL;
    return iterator_allocate(sizeof(Iterator), by_reference ? &referring : &generator_iterator_methods,
                             value_object(object_retain(object)));
}

const ObjectHandlers handlers_Generator = {
    .native_size = NATIVE_SIZE(Generator),
    .destruct = close_generator,
    .destroy = destroy_generator,
    .visit = visit_generator,
    .iterate = iterate_generator,
    .refuses_new = "The \"Generator\" class is reserved for internal use and cannot be manually instantiated",
};

// Methods.

void php_Generator__rewind(Object *self) { generator_rewind(self); }
bool php_Generator__valid(Object *self) { return started(self)->frame != NULL; }
Value php_Generator__current(Object *self) {
    return started(self)->frame ? value_copy(generator_current(self)->value) : VALUE_NULL;
}
Value php_Generator__key(Object *self) {
    return started(self)->frame ? value_copy(generator_current(self)->key) : VALUE_NULL;
}

void php_Generator__next(Object *self) {
    if (started(self)->frame) generator_advance(self);
}

Value php_Generator__send(Object *self, Value value) {
    if (!started(self)->frame) return VALUE_NULL;
    Generator *waiting = native(generator_innermost(self));
    if (waiting->sent && !waiting->delegate.tag && !waiting->is_running) *waiting->sent = value_retain(value);
    generator_advance(self);
    return php_Generator__current(self);
}

Value php_Generator__throw(Object *self, Object *exception) {
    started(self);
    throw_object(object_retain(exception));
    generator_advance(self);
    return php_Generator__current(self);
}

Value php_Generator__getReturn(Object *self) {
    if (started(self)->returned.tag) return value_copy(native(self)->returned);
    if (!has_thrown()) throw_error(CLASS(Exception), "Cannot get return value of a generator that hasn't returned");
    return VALUE_NULL;
}

Array *php_Generator____debugInfo(Object *self) {
    Array *info = array_new(0);
    array_set_c(info, "function", value_string(function_exact_name(native(self)->function)));
    return info;
}
