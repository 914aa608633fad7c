// sema/lower/call.c: a call is a range of temporaries: the callee's two slots, then the arguments. With spread
// arguments, very many, or a name given twice, one array stands in their place.
#include "frontend/print.h"
#include "rt/core/calls/dispatch.h"
#include "rt/core/request/ini.h"
#include "sema/lower/lower.h"

enum { MOST_IN_SLOTS = 256 };

typedef struct CallSite {
    Operand range;
    const Code *builtin;         // if that is certain to be the callee
    const Code *likely_builtin;  // also if a namespace's function could take its place, but not within such a call
    uint32_t line;
    bool is_compact;
    bool is_operation;  // to PHP, which then puts it on the line where its last argument ends
} CallSite;

static Operand callee_of(const CallSite *call) { return part_of(call->range, 0, CALLEE_SLOTS); }

static bool is_named(const Node *argument) { return argument->kind == NODE_NAMED_ARGUMENT; }
static Value name_of(const Node *argument) { return value_string(literal_intern(argument->named_argument.name->text)); }

static bool needs_array(const Node *arguments) {
    Map names = {0};
    if (arguments->count > MOST_IN_SLOTS) return true;
    NODE_FOR_EACH(argument, arguments) {
        if (argument->kind == NODE_SPREAD_ARGUMENT) return true;
        if (is_named(argument) && !map_add(&names, argument->named_argument.name->text, NULL)) return true;
    }
    return false;
}

static bool has_names(const Node *arguments) {
    return arguments->count && is_named(arguments->items[arguments->count - 1]);
}

static void lower_argument(Lowering *lowering, const CallSite *call, Node *node, Value which, Operand target) {
    size_t position = which.tag == TAG_INT ? (size_t)which.integer
                      : call->builtin      ? parameter_position(call->builtin, which.string)
                                           : 0;
    bool may_be_reference = !call->builtin || code_wants_reference(call->builtin, position);
    if (!may_be_reference || node_is_short_circuited(node) || node_is_variable_named(node, "GLOBALS")) {
        move_into(lowering, target, lower_expression(lowering, node));
    } else if (node_is_variable(node)) {
        lower_argument_place(lowering, node, callee_of(call), operand_of_value(lowering, which), target);
    } else if (node_is_call(node) || node->kind == NODE_NEW || gives_reference(node)) {
        Operand value = node_is_call(node)      ? lower_call(lowering, node, CALL_KEEPS_REFERENCE)
                        : gives_reference(node) ? lower_reference(lowering, node, REFERENCE_ASSIGNED)
                                                : lower_expression(lowering, node);
        EMIT(lowering, SEND_RESULT, .result = target,
             WITH(keep(callee_of(call)), operand_owned(lowering, value), operand_of_value(lowering, which)));
    } else {
        move_into(lowering, target, lower_expression(lowering, node));
    }
}

static void lower_arguments_into_array(Lowering *lowering, const CallSite *call, const Node *arguments) {
    Operand whole = keep(call->range);
    EMIT(lowering, ARRAY, .result = part_of(call->range, CALLEE_SLOTS, 1));
    NODE_FOR_EACH(argument, arguments) {
        if (argument->kind == NODE_SPREAD_ARGUMENT) {
            Operand source = lower_expression(lowering, argument->spread_argument.value);
            EMIT(lowering, SPREAD_ARGUMENTS,
                 WITH(whole, source.kind == OPERAND_VARIABLE ? source : to_temporary(lowering, source)));
            continue;
        }
        Value which = is_named(argument) ? name_of(argument) : value_int(argument_index);
        Operand value = operand_reserve(lowering, 1);
        lower_argument(lowering, call, is_named(argument) ? argument->named_argument.value : argument, which, value);
        EMIT(lowering, ADD_ARGUMENT,
             WITH(whole, is_named(argument) ? operand_of_value(lowering, which) : NO_OPERAND, value));
    }
}

// PHP treats some builtins as operators, whose variables are read once the other operands have run. So
// `max($i, --$i)` sees the new value twice.
static bool reads_variables_last(const CallSite *call, const Node *arguments) {
    return call->likely_builtin && arguments->count <= call->likely_builtin->late_argument_count &&
           !has_names(arguments);
}

static bool is_operator(const CallSite *call, const Node *arguments) {
    if (call->likely_builtin && (call->likely_builtin->flags & CODE_TRACELESS)) return call->is_operation;
    return reads_variables_last(call, arguments);
}

bool call_is_frameless(const Node *node) {
    if (node->kind != NODE_CALL) return false;
    const Node *name = node->call.callee, *arguments = node->call.arguments;
    if (name->kind != NODE_NAME || name->name_kind == NAME_WITH_FALLBACK) return false;
    if (arguments->kind != NODE_ARGUMENTS || needs_array(arguments)) return false;
    const Code *builtin = builtin_function_find(name->text.bytes, name->text.length);
    return builtin && builtin->late_argument_count &&
           reads_variables_last(&(CallSite){.likely_builtin = builtin}, arguments) &&
           (!(builtin->flags & CODE_VARIADIC) || arguments->count == builtin->late_argument_count);
}

// Whether the builtin can tell an undefined variable here from null: see FRAME_IS_HIDDEN.
static bool sees_undefined(const CallSite *call, uint32_t position) {
    const Code *builtin = call->likely_builtin;
    if (position >= builtin->parameter_count) return false;
    return !(builtin->flags & CODE_TRACELESS) ||
           (call->is_operation && !type_is_declared(&builtin->parameters[position].type));
}

static void lower_variables_last(Lowering *lowering, const CallSite *call, const Node *arguments) {
    for (int wants_variables = 0; wants_variables <= 1; wants_variables++) {
        NODE_FOR_EACH(argument, arguments) {
            if (is_plain_variable(argument) != wants_variables) continue;
            lower_argument(lowering, call, argument, value_int(argument_index),
                           part_of(call->range, CALLEE_SLOTS + argument_index, 1));
            if (wants_variables && sees_undefined(call, argument_index))
                VECTOR_LAST(&lowering->routine->ops).is_operator = true;
        }
    }
}

// count() and get_class() are operations that refuse an undefined variable even if its warning throws.
static bool insists_on_argument(const CallSite *call, const Node *arguments) {
    if (!call->builtin || !(call->builtin->flags & CODE_TRACELESS) || !call->builtin->parameter_count) return false;
    const Type *type = &call->builtin->parameters[0].type;
    return arguments->count == 1 && is_plain_variable(arguments->items[0]) && type_is_declared(type) &&
           !(type->mask & TYPE_STRING);
}

// Gives the list of the names, if there are any.
static Operand lower_arguments_into_slots(Lowering *lowering, const CallSite *call, const Node *arguments) {
    if (reads_variables_last(call, arguments)) {
        bool outer = lowering->is_in_likely_operator;
        lowering->is_in_likely_operator |= !call->builtin;
        lower_variables_last(lowering, call, arguments);
        lowering->is_in_likely_operator = outer;
        return NO_OPERAND;
    }
    Array *names = has_names(arguments) ? array_new(0) : NULL;
    NODE_FOR_EACH(argument, arguments) {
        Operand target = part_of(call->range, CALLEE_SLOTS + argument_index, 1);
        if (!names || !is_named(argument)) {
            lower_argument(lowering, call, argument, value_int(argument_index), target);
            if (insists_on_argument(call, arguments)) VECTOR_LAST(&lowering->routine->ops).is_operator = true;
            continue;
        }
        Operand value = operand_reserve(lowering, 1);
        lower_argument(lowering, call, argument->named_argument.value, name_of(argument), value);
        EMIT(lowering, NAME_ARGUMENT, .result = target,
             WITH(keep(callee_of(call)), value, operand_of_value(lowering, name_of(argument))),
             .detail = argument_index - array_count(names));
        array_append(names, value_retain(name_of(argument)));
    }
    return names ? operand_of_value(lowering, literal_freeze(value_array(names))) : NO_OPERAND;
}

// Gives the call's range.
static Operand begin_with_room(Lowering *lowering, uint32_t argument_count, Op op) {
    Operand range = operand_reserve(lowering, CALLEE_SLOTS + argument_count);
    op.result = part_of(range, 0, CALLEE_SLOTS);
    op.call_slots = (uint16_t)range.count;
    emit_op(lowering, op);
    return range;
}

static void begin(Lowering *lowering, CallSite *call, const Node *arguments, Op op) {
    uint32_t count = arguments->kind == NODE_CALLABLE_PLACEHOLDER ? arguments == lowering->pipe_end
                     : needs_array(arguments)                     ? 1
                                                                  : arguments->count;
    call->range = begin_with_room(lowering, count, op);
}

static Operand finish(Lowering *lowering, const CallSite *call, const Node *arguments, size_t flags) {
    if (arguments == lowering->pipe_end) {
        move_into(lowering, part_of(call->range, CALLEE_SLOTS, 1), lowering->piped);
        return EMIT(lowering, CALL, WITH(call->range), .detail = flags, .line = call->line);
    }
    if (arguments->kind == NODE_CALLABLE_PLACEHOLDER) {
        limit_constant_expression(lowering, part_of(call->range, 0, 1), REQUIRE_REAL_CALLEE);
        return EMIT(lowering, CALLABLE, WITH(call->range));
    }
    if (needs_array(arguments)) {
        lower_arguments_into_array(lowering, call, arguments);
        return EMIT(lowering, CALL_WITH_ARRAY, WITH(call->range), .detail = flags, .line = call->line);
    }
    Operand names = lower_arguments_into_slots(lowering, call, arguments);
    if (names.kind)
        return EMIT(lowering, CALL_WITH_NAMES, WITH(call->range, names), .detail = flags, .line = call->line);
    return EMIT(lowering, CALL, WITH(call->range), .detail = flags,
                .line = call->is_operation ? lowering->line : call->line, .is_operator = is_operator(call, arguments),
                .is_compact = call->is_compact);
}

// PHP compiles call_user_func() and call_user_func_array() to the call itself, which shows in traces and strictness.
static Operand lower_callback_call(Lowering *lowering, const Node *arguments, bool takes_array, size_t flags) {
    uint32_t line = lowering->line;
    Operand callback = lower_expression(lowering, arguments->items[0]);
    Operand range =
        begin_with_room(lowering, arguments->count - 1, (Op){OP_BEGIN_CALLBACK, WITH(callback), .detail = takes_array});
    if (takes_array) {
        EMIT(lowering, ARRAY, .result = part_of(range, CALLEE_SLOTS, 1));
        EMIT(lowering, SEND_ARRAY, WITH(keep(range), lower_expression(lowering, arguments->items[1])));
        return EMIT(lowering, CALL_WITH_ARRAY, WITH(range), .detail = flags, .line = line);
    }
    for (uint32_t i = 1; i < arguments->count; i++)
        move_into(lowering, part_of(range, CALLEE_SLOTS + i - 1, 1), lower_expression(lowering, arguments->items[i]));
    return EMIT(lowering, CALL, WITH(range), .detail = flags | CALL_AS_CALLBACK, .line = line);
}

// No operand, and nothing emitted, unless this is a builtin that is not called at all.
static Operand lower_without_call(Lowering *lowering, Text name, const Node *arguments, size_t flags) {
    if (arguments->kind != NODE_ARGUMENTS || needs_array(arguments) || has_names(arguments)) return NO_OPERAND;
    if (text_is_caseless(name, "sprintf")) return lower_simple_format(lowering, arguments);
    if (text_is_caseless(name, "call_user_func") && arguments->count > 0)
        return lower_callback_call(lowering, arguments, false, flags);
    if (text_is_caseless(name, "call_user_func_array") && arguments->count == 2)
        return lower_callback_call(lowering, arguments, true, flags);
    return NO_OPERAND;
}

static bool are_literal_names(const Node *arguments) {
    if (arguments->kind != NODE_ARGUMENTS || needs_array(arguments)) return false;
    NODE_FOR_EACH(argument, arguments) {
        if (argument->kind != NODE_STRING) return false;
    }
    return true;
}

static Operand lower_named_call(Lowering *lowering, const Node *node, size_t flags) {
    const Node *name = node->call.callee, *arguments = node->call.arguments;
    bool has_fallback = name->name_kind == NAME_WITH_FALLBACK;
    Text global_name = has_fallback ? name->written : name->text;
    const Code *builtin = builtin_function_find(global_name.bytes, global_name.length);
    bool is_compact = text_is_caseless(global_name, "compact") && are_literal_names(arguments);
    lowering->routine->has_compact |= is_compact;
    if (builtin && (builtin->flags & CODE_USES_CALLER_FRAME) && !is_compact) {
        lowering->routine->uses_arguments = true;
        lowering->routine->uses_variables_by_name |= !text_starts_with(text_lower(global_name), "func_");
    }
    Operand result =
        builtin && !has_fallback ? lower_without_call(lowering, global_name, arguments, flags) : NO_OPERAND;
    if (result.kind) return result;
    CallSite call = {.builtin = has_fallback ? NULL : builtin,
                     .likely_builtin = has_fallback && lowering->is_in_likely_operator ? NULL : builtin,
                     .line = name->line,
                     .is_compact = is_compact,
                     .is_operation = is_compiled_to_operation(node)};
    Operand fallback = has_fallback ? text_constant(lowering, global_name) : NO_OPERAND;
    begin(lowering, &call, arguments, (Op){OP_BEGIN_FUNCTION, WITH(text_constant(lowering, name->text), fallback)});
    return finish(lowering, &call, arguments, flags);
}

static bool is_assertion(const Node *node) {
    const Node *name = node->call.callee;
    return text_is_caseless(name->name_kind == NAME_WITH_FALLBACK ? name->written : name->text, "assert") &&
           node->call.arguments->kind == NODE_ARGUMENTS;
}

static void describe_assertion(Node *arguments) {
    Node *description = node_new_string(text_format("assert(%s)", ast_print_source(arguments, NAMES_AS_WRITTEN).bytes),
                                        arguments->span);
    if (arguments->items[0]->kind == NODE_NAMED_ARGUMENT) {
        Node *named = node_new(NODE_NAMED_ARGUMENT, arguments->span);
        named->named_argument.name = node_new_string(text_of("description"), arguments->span);
        named->named_argument.value = description;
        description = named;
    }
    node_append(arguments, description);
}

static Operand lower_assertion(Lowering *lowering, Node *node) {
    if (ini_int(INI_ZEND_ASSERTIONS) < 0) return operand_of_value(lowering, VALUE_TRUE);
    Node *arguments = node->call.arguments;
    if (arguments->count == 1 && arguments->items[0]->kind != NODE_SPREAD_ARGUMENT) describe_assertion(arguments);
    Label skipped = label_new(lowering), end = label_new(lowering);
    Operand result = operand_reserve(lowering, 1);
    branch_on(lowering, EMIT(lowering, ASSERTIONS_ARE_ON), false, skipped);
    move_into(lowering, result, lower_named_call(lowering, node, 0));
    emit_jump(lowering, end);
    label_place(lowering, skipped);
    move_into(lowering, result, operand_of_value(lowering, VALUE_TRUE));
    label_place(lowering, end);
    return result;
}

static Operand lower_function_call(Lowering *lowering, Node *node, size_t flags) {
    Node *callee = node->call.callee;
    if (callee->kind == NODE_NAME)
        return is_assertion(node) ? lower_assertion(lowering, node) : lower_named_call(lowering, node, flags);
    CallSite call = {.line = node->line};
    begin(lowering, &call, node->call.arguments, (Op){OP_BEGIN_DYNAMIC, WITH(lower_expression(lowering, callee))});
    return finish(lowering, &call, node->call.arguments, flags);
}

static Operand lower_method_call(Lowering *lowering, Node *node, size_t flags) {
    bool is_this = node_is_variable_named(node->method_call.object, "this");
    if (is_this) lowering->routine->code->flags |= CODE_USES_THIS;
    Operand object = is_this ? NO_OPERAND : lower_link(lowering, node->method_call.object, FETCH_READ);
    if (node->kind == NODE_NULLSAFE_METHOD_CALL)
        object = skip_chain_if_null(lowering, is_this ? EMIT(lowering, THIS) : object);
    CallSite call = {.line = node->method_call.name->line};
    begin(lowering, &call, node->method_call.arguments,
          (Op){OP_BEGIN_METHOD, WITH(object, lower_expression(lowering, node->method_call.name))});
    return finish(lowering, &call, node->method_call.arguments, flags);
}

static Operand lower_static_call(Lowering *lowering, Node *node, size_t flags) {
    Node *name = node->static_call.name;
    CallSite call = {.line = name->line};
    if (is_parent_hook_call(node)) {
        Operand property = text_constant(lowering, node->static_call.class->static_property.name->text);
        begin(lowering, &call, node->static_call.arguments,
              (Op){OP_BEGIN_PARENT_HOOK, WITH(property),
                   .detail = text_is_caseless(name->text, "get") ? HOOK_GET : HOOK_SET});
    } else {
        Operand class = lower_class_operand(lowering, node->static_call.class);
        begin(lowering, &call, node->static_call.arguments,
              (Op){OP_BEGIN_STATIC, WITH(class, lower_expression(lowering, name))});
    }
    return finish(lowering, &call, node->static_call.arguments, flags);
}

static Operand lower_new(Lowering *lowering, Node *node) {
    Node *class = node->new.class,
         *arguments = node->new.arguments ? node->new.arguments : node_new(NODE_ARGUMENTS, node->span);
    bool is_named = class->kind == NODE_NAME || class->kind == NODE_CLASS;
    Operand operand = is_named ? lower_class_operand(lowering, class)
                               : EMIT(lowering, FIND_CLASS, WITH(lower_expression(lowering, class)));
    CallSite call = {.line = node->line};
    begin(lowering, &call, arguments, (Op){OP_BEGIN_NEW, WITH(operand), .line = node->line});
    return finish(lowering, &call, arguments, CALL_CONSTRUCTS);
}

// `$argument |> $callee`, and backticks.
static Operand call_with_one(Lowering *lowering, Operand argument, Op begin_op, size_t flags) {
    Operand range = begin_with_room(lowering, 1, begin_op);
    move_into(lowering, part_of(range, CALLEE_SLOTS, 1), argument);
    return EMIT(lowering, CALL, WITH(range), .detail = flags);
}

// `$argument |> f(...)` calls f without making a closure of it.
static Operand lower_pipe(Lowering *lowering, Node *node, size_t flags) {
    Node *callee = node->binary.right;
    Operand argument = operand_owned(lowering, lower_expression(lowering, node->binary.left)),
            outer_argument = lowering->piped;
    const Node *end = node_is_call(callee) ? node_child(callee, callee->count - 1) : NULL,
               *outer_end = lowering->pipe_end;
    if (!node_is(end, NODE_CALLABLE_PLACEHOLDER))
        return call_with_one(lowering, argument, (Op){OP_BEGIN_DYNAMIC, WITH(lower_expression(lowering, callee))},
                             flags);
    lowering->pipe_end = end;
    lowering->piped = argument;
    Operand result = lower_call(lowering, callee, flags);
    lowering->pipe_end = outer_end;
    lowering->piped = outer_argument;
    return result;
}

Operand lower_call(Lowering *lowering, Node *node, size_t flags) {
    lowering->line = node->line;
    switch (node->kind) {
    case NODE_CALL: return lower_function_call(lowering, node, flags);
    case NODE_STATIC_CALL: return lower_static_call(lowering, node, flags);
    case NODE_NEW: return lower_new(lowering, node);
    case NODE_PIPE: return lower_pipe(lowering, node, flags);
    case NODE_SHELL_EXEC: {
        Operand command = lower_expression(lowering, node->unary.operand);
        return call_with_one(lowering, command,
                             (Op){OP_BEGIN_FUNCTION, WITH(text_constant(lowering, text_of("shell_exec")))}, flags);
    }
    default: return lower_method_call(lowering, node, flags);
    }
}
