// rt/core/errors/backtrace.c: reads the frames into the array that debug_backtrace() gives.
#include "core_stubs.h"
#include "rt/core/values/array_bulk.h"

enum { ENTRY_SIZE = 7, USUAL_DEPTH = 8 };

// One that is being described.
typedef struct TraceEntry {
    size_t count;
    String *names[ENTRY_SIZE];
    Value values[ENTRY_SIZE];
} TraceEntry;

INLINE void set(TraceEntry *entry, String *name, OWNED Value value) {
    entry->names[entry->count] = name;
    value_move(&entry->values[entry->count++], &value);
}

INLINE void set_text(TraceEntry *entry, String *name, String *text) {
    set(entry, name, value_string(string_retain(text)));
}

// PHP has no frames for constant expressions and constructs, nor for the builtins that it compiles away.
static bool is_hidden(const Frame *frame) {
    uint32_t flags = frame_code(frame)->flags;
    if (LIKELY(!(flags & (CODE_INITIALIZER | CODE_TRACELESS)))) return frame->flags & FRAME_IS_HIDDEN;
    return (flags & CODE_INITIALIZER) || !frame->function->entry || (frame_marks(frame->caller) & POINT_IS_OPERATOR);
}

static Frame *skip_hidden(Frame *frame) {
    while (frame && is_hidden(frame)) frame = frame->caller;
    return frame;
}

static Value shown_argument(Value argument, const Parameter *parameter) {
    Value value = argument.tag == TAG_UNDEFINED ? VALUE_NULL : value_copy(argument);
    if (LIKELY(!parameter || !(parameter->flags & PARAMETER_SENSITIVE))) return value;
    Object *wrapper = object_allocate(CLASS(SensitiveParameterValue));
    wrapper->slots[SLOT_SensitiveParameterValue__value] = value_unwrap(value);
    return value_object(wrapper);
}

static Value passed_argument(Frame *frame, uint32_t position) {
    const Value *original =
        frame->flags & FRAME_HAS_ORIGINALS ? array_find(frame->result.array, key_int(position)) : NULL;
    return *(original ? original : frame_argument(frame, position));
}

static Surplus surplus_of(const Frame *frame) {
    const Frame *caller = frame->caller;
    bool has_some =
        caller && (caller->flags & FRAME_HOLDS_SURPLUS) && caller->surplus->callee->code == frame_code(frame);
    return has_some ? *caller->surplus : (Surplus){0};
}

static Array *arguments_of(Frame *frame) {
    Surplus surplus = surplus_of(frame);
    const Code *code = frame_code(frame);
    uint32_t count = frame->argument_count;
    if (!(frame->flags & FRAME_HAS_ARGUMENTS) && count > code->parameter_count) count = code->parameter_count;
    if (!count && !surplus.count && !(frame->flags & FRAME_HAS_NAMED)) return array_empty();
    Array *arguments = array_new(count);
    for (uint32_t i = 0; i < count; i++)
        array_append(arguments, shown_argument(passed_argument(frame, i), code_parameter_for(code, i)));
    for (size_t i = 0; i < surplus.count; i++) array_append(arguments, shown_argument(surplus.values[i], NULL));
    if (frame->flags & FRAME_HAS_NAMED) {
        const Parameter *variadic = code_parameter_for(code, code->parameter_count);
        ARRAY_FOR_EACH(entry, frame->arguments[frame->argument_count].array) {
            array_set(arguments, entry.key, shown_argument(entry.value, variadic));
        }
    }
    return arguments;
}

static void describe_call(TraceEntry *entry, Frame *frame, int options) {
    const Function *function = frame->function;
    Object *object = receiver_object(frame->receiver);
    set_text(entry, LITERAL("function"), function->name);
    if (function->scope) {
        set_text(entry, LITERAL("class"), function->scope->name);
        if (object && (options & BACKTRACE_WITH_OBJECTS))
            set(entry, LITERAL("object"), value_object(object_retain(object)));
        set_text(entry, LITERAL("type"), object ? LITERAL("->") : LITERAL("::"));
    }
    if (!(options & BACKTRACE_WITHOUT_ARGUMENTS)) set(entry, LITERAL("args"), value_array(arguments_of(frame)));
}

static String *const inclusion_names[] = {
    [INCLUDE_EVAL] = FILE_SCOPE_LITERAL("eval"),         [INCLUDE] = FILE_SCOPE_LITERAL("include"),
    [INCLUDE_ONCE] = FILE_SCOPE_LITERAL("include_once"), [REQUIRE] = FILE_SCOPE_LITERAL("require"),
    [REQUIRE_ONCE] = FILE_SCOPE_LITERAL("require_once"),
};

static void describe_inclusion(TraceEntry *entry, const Frame *frame, bool is_innermost) {
    if (frame->inclusion != INCLUDE_EVAL && !is_innermost) {
        Array *arguments = array_new(1);
        array_append(arguments, value_string(string_retain(frame_code(frame)->file)));
        set(entry, LITERAL("args"), value_array(arguments));
    }
    set_text(entry, LITERAL("function"), inclusion_names[frame->inclusion]);
}

// For something that `caller` started.
INLINE void start_entry(TraceEntry *entry, const Frame *caller) {
    entry->count = 0;
    if (caller && caller->function->scope == &class_Closure && string_is(caller->function->name, "__invoke"))
        caller = caller->caller;
    if (caller && !frame_is_builtin(caller)) {
        set_text(entry, LITERAL("file"), frame_code(caller)->file);
        set(entry, LITERAL("line"), value_int(frame_line(caller)));
    }
}

INLINE void add_entry(Array *trace, const TraceEntry *entry) {
    array_append(trace, value_array(array_of_names(entry->names, entry->values, entry->count)));
}

static void add_construct(Array *trace, const Frame *caller, String *name) {
    TraceEntry entry;
    start_entry(&entry, caller);
    set_text(&entry, LITERAL("function"), name);
    add_entry(trace, &entry);
}

static void add_frame(Array *trace, Frame *frame, const Frame *caller, int options) {
    bool is_file = frame_code(frame)->flags & CODE_FILE;
    if (is_file && (frame->inclusion == INCLUDE_NONE || !caller || frame_is_builtin(caller))) return;
    TraceEntry entry;
    start_entry(&entry, caller);
    if (is_file)
        describe_inclusion(&entry, frame, !array_count(trace));
    else
        describe_call(&entry, frame, options);
    add_entry(trace, &entry);
}

// An error in a class's constant expression is blamed on its line, so the trace must tell which line needed the value.
static void add_constant_expression(Array *trace, Frame *frame) {
    const Frame *user = skip_hidden(frame);
    while (user && frame_is_builtin(user)) user = skip_hidden(user->caller);
    if (!user || !frame->function->scope || (frame_code(frame)->flags & CODE_TRACELESS)) return;
    if (frame_line(user) != frame_line(frame) || !string_equals(frame_code(user)->file, frame_code(frame)->file))
        add_construct(trace, user, LITERAL("[constant expression]"));
}

Array *backtrace_capture(Frame *frame, int options, size_t limit) {
    Array *trace = array_new(USUAL_DEPTH);
    if (frame && (frame_code(frame)->flags & CODE_INITIALIZER)) add_constant_expression(trace, frame);
    for (frame = skip_hidden(frame); frame && (!limit || array_count(trace) < limit);) {
        Frame *caller = skip_hidden(frame->caller);
        add_frame(trace, frame, caller, options);
        // A handler, autoloader or stream wrapper that runs while a file is being loaded.
        Inclusion loading = frame_marks(caller) >> POINT_INCLUSION_SHIFT;
        if (loading && !(frame_code(frame)->flags & CODE_FILE) && (!limit || array_count(trace) < limit))
            add_construct(trace, caller, inclusion_names[loading]);
        frame = caller;
    }
    return trace;
}
