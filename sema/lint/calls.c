// sema/lint/calls.c: compares a call's arguments with its callee's parameters, where both are certain.
#include "base/memory.h"
#include "rt/core/library/served.h"
#include "rt/core/values/number.h"
#include "sema/check/names.h"
#include "sema/ir/constants.h"
#include "sema/lint/state.h"

// Variables. One that a function writes in a single place has that value wherever it has any.

static void note_write(Map *variables, const Node *target, const Node *value) {
    if (!target) return;
    if (target->kind == NODE_VARIABLE) target = target->variable.name;
    if (target->kind == NODE_STRING)
        map_put(variables, target->text, map_has(variables, target->text) ? NULL : (void *)value);
    else if (target->kind == NODE_DIM)
        note_write(variables, target->dim.base, NULL);
    else if (target->kind == NODE_ARRAY || target->kind == NODE_ARRAY_ITEM || target->kind == NODE_LIST ||
             target->kind == NODE_ARGUMENTS || target->kind == NODE_NAMED_ARGUMENT)
        NODE_FOR_EACH(part, target) note_write(variables, part, NULL);
}

static bool may_take_references(const Survey *survey, const Node *call) {
    if (call->kind == NODE_CALL) {
        const Code *code = survey_function(survey, call->call.callee);
        return !code || (code->flags & CODE_HAS_REFERENCE_PARAMETER);
    }
    if (call->kind != NODE_NEW && call->method_call.name->kind != NODE_STRING) return true;
    const Entity *method = map_get(&survey->methods, call->kind == NODE_NEW ? text_of("__construct")
                                                                            : text_lower(call->method_call.name->text));
    if (!method) return true;
    while (method && method->code && !(method->code->flags & CODE_HAS_REFERENCE_PARAMETER)) method = method->namesake;
    return method != NULL;
}

static const Node *arguments_of(const Node *call) { return node_child(call, call->count - 1); }

// False if variables may be written by computed names.
static bool note_writes(const Survey *survey, Map *variables, const Node *node) {
    if (!node || node->kind == NODE_FUNCTION || node->kind == NODE_CLASS) return true;
    if (node->kind == NODE_INCLUDE && node->operation == OPERATOR_EVAL) return false;
    if (node_calls(node, "extract") || (node->kind == NODE_VARIABLE && node->variable.name->kind != NODE_STRING))
        return false;
    switch (node->kind) {
    case NODE_PARAMETER:
        note_write(variables, node->parameter.name, node->flags & (AST_BY_REFERENCE | AST_SPREAD) ? NULL : node);
        break;
    case NODE_ASSIGN: note_write(variables, node->assign.target, node->assign.value); break;
    case NODE_ASSIGN_REFERENCE: note_write(variables, node->assign.value, NULL); __attribute__((fallthrough));
    case NODE_ASSIGN_OPERATION:
    case NODE_ASSIGN_COALESCE:
    case NODE_INCREMENT:
    case NODE_UNSET:
    case NODE_GLOBAL:
    case NODE_STATIC_VARIABLE: note_write(variables, node_child(node, 0), NULL); break;
    case NODE_CATCH: note_write(variables, node->catch.variable, NULL); break;
    case NODE_CLOSURE: note_write(variables, node->function.uses, NULL); return true;
    case NODE_FOREACH:
        note_write(variables, node->foreach.key, NULL);
        note_write(variables, node->foreach.value, NULL);
        break;
    case NODE_ARRAY_ITEM:
        if (node->flags & AST_BY_REFERENCE) note_write(variables, node->array_item.value, NULL);
        break;
    default:
        if ((node->kind == NODE_NEW || (node_is_call(node) && node->kind != NODE_PIPE)) &&
            may_take_references(survey, node))
            note_write(variables, arguments_of(node), NULL);
    }
    NODE_FOR_EACH(child, node) {
        if (!note_writes(survey, variables, child)) return false;
    }
    return true;
}

Map *survey_variables(const Survey *survey, const Node *scope) {
    Map *variables = NEW(Map);
    if (scope->kind == NODE_BLOCK) {
        if (map_has(&survey->global_variables, text_of("GLOBALS"))) return variables;
        MAP_FOR_EACH(name, &survey->global_variables) map_put(variables, name->key, NULL);
    } else {
        note_write(variables, scope->function.uses, NULL);
    }
    NODE_FOR_EACH(child, scope) {
        if (!note_writes(survey, variables, child)) return NEW(Map);
    }
    return variables;
}

// What an expression may be.

typedef struct Shape {
    uint32_t mask;
    const ClassDeclaration *class;  // if it is an object, it is of this class or, unless `is_exact`, of a subclass
    bool is_exact;
    const Node *literal;
} Shape;

enum { DEPTH_LIMIT = 8 };
static const Shape anything = {.mask = TYPE_MIXED};

static Shape shape_of(const Place *place, const Node *node, int depth);

static Shape shape_of_type(const Place *place, const Type *type) {
    if (!type_is_declared(type) || (type->mask & ~(uint32_t)TYPE_MIXED)) return anything;
    bool has_one_class = type->class_count == 1 && !(type->mask & TYPE_OBJECT);
    return (Shape){type->mask | (type->class_count ? TYPE_OBJECT : 0),
                   .class =
                       has_one_class ? survey_class_named(place->survey, text_of_string(type->classes[0].name)) : NULL};
}

// The count of parameters if there is none of that name.
static size_t position_of(const Code *code, Text name) {
    size_t position = 0;
    while (position < code->parameter_count && !text_equal(text_of_string(code->parameters[position].name), name))
        position++;
    return position;
}

// A parameter that accepts several types is usually tested before it is used, so one that fits is enough.
static Shape shape_of_variable(const Place *place, const Node *variable, int depth) {
    if (node_is_variable_named(variable, "this")) return (Shape){TYPE_OBJECT, .class = place->class};
    const Node *name = variable->variable.name,
               *value = name->kind == NODE_STRING ? map_get(place->variables, name->text) : NULL;
    if (!value || value->span.start > variable->span.start) return anything;
    if (value->kind != NODE_PARAMETER) return shape_of(place, value, depth);
    return place->code ? shape_of_type(place, &place->code->parameters[position_of(place->code, name->text)].type)
                       : anything;
}

static bool is_overridden(const Survey *survey, const ClassDeclaration *class, const Code *method) {
    if (method->function.modifiers & (MODIFIER_FINAL | MODIFIER_PRIVATE)) return false;
    for (const Entity *other = map_get(&survey->methods, text_lower(text_of_string(method->function.name))); other;
         other = other->namesake) {
        if (other->code == method) continue;
        if (!other->owner->class || other->owner->class->kind == KIND_TRAIT) return true;
        Ancestry ancestry = survey_ancestry(survey, other->owner->class);
        if (ancestry_has(&ancestry, text_of_string(class->name))) return true;
    }
    return method->function.modifiers & MODIFIER_ABSTRACT;
}

static Shape receiver_of(const Place *place, const Node *call, int depth) {
    if (call->kind != NODE_NEW && call->kind != NODE_STATIC_CALL)
        return shape_of(place, call->method_call.object, depth);
    return (Shape){TYPE_OBJECT, survey_class(place, node_child(call, 0)), .is_exact = true};
}

static Text method_name_of(const Node *call) {
    if (call->kind == NODE_NEW) return text_of("__construct");
    return call->method_call.name->kind == NODE_STRING ? call->method_call.name->text : (Text){0};
}

static bool has_magic_call(const Ancestry *ancestry) {
    return ancestry_may_implement(ancestry, text_of("__call")) ||
           ancestry_may_implement(ancestry, text_of("__callStatic"));
}

// NULL unless it is certain.
static const Code *callee_of(const Place *place, const Node *call, int depth) {
    if (call->kind == NODE_CALL) return survey_function(place->survey, call->call.callee);
    Shape receiver = receiver_of(place, call, depth);
    if (!receiver.class || !method_name_of(call).bytes) return NULL;
    Ancestry ancestry = survey_ancestry(place->survey, receiver.class);
    const Code *method = ancestry.is_partial ? NULL : ancestry_method(&ancestry, method_name_of(call));
    if (!method || (!(method->function.modifiers & MODIFIER_PUBLIC) && has_magic_call(&ancestry))) return NULL;
    return receiver.is_exact || !is_overridden(place->survey, receiver.class, method) ? method : NULL;
}

static Shape shape_of_result(const Place *place, const Node *call, int depth) {
    if (arguments_of(call)->kind == NODE_CALLABLE_PLACEHOLDER) return (Shape){.mask = TYPE_OBJECT};
    const Code *code = callee_of(place, call, depth);
    return code && !(code->flags & CODE_TENTATIVE_RETURN_TYPE) ? shape_of_type(place, &code->return_type) : anything;
}

static Shape shape_of(const Place *place, const Node *node, int depth) {
    if (++depth > DEPTH_LIMIT) return anything;
    switch (node->kind) {
    case NODE_NULL: return (Shape){.mask = TYPE_NULL};
    case NODE_TRUE: return (Shape){.mask = TYPE_TRUE};
    case NODE_FALSE: return (Shape){.mask = TYPE_FALSE};
    case NODE_INTEGER: return (Shape){.mask = TYPE_INT};
    case NODE_FLOAT: return (Shape){.mask = TYPE_FLOAT};
    case NODE_STRING: return (Shape){TYPE_STRING, .literal = node};
    case NODE_INTERPOLATION: return (Shape){.mask = TYPE_STRING};
    case NODE_BINARY: return node->operation == OPERATOR_CONCAT ? (Shape){.mask = TYPE_STRING} : anything;
    case NODE_ARRAY: return (Shape){.mask = TYPE_ARRAY};
    case NODE_CLOSURE:
    case NODE_ARROW_FUNCTION:
        return (Shape){TYPE_OBJECT, survey_class_named(place->survey, text_of("Closure")), .is_exact = true};
    case NODE_NEW: return receiver_of(place, node, depth);
    case NODE_VARIABLE: return shape_of_variable(place, node, depth);
    case NODE_CALL:
    case NODE_METHOD_CALL:
    case NODE_STATIC_CALL: return shape_of_result(place, node, depth);
    default: return anything;
    }
}

// Arguments.

static bool object_may_fit(const Place *place, Shape shape, const Type *type) {
    bool takes_text = (type->mask & TYPE_STRING) && !place->is_strict;
    if (!shape.class || !shape.is_exact) return type->class_count || takes_text || (type->mask & TYPE_CALLABLE);
    Ancestry ancestry = survey_ancestry(place->survey, shape.class);
    bool is_stringable = ancestry_may_implement(&ancestry, text_of("__toString"));
    for (uint32_t i = 0; i < type->class_count; i++) {
        Text name = text_of_string(type->classes[i].name);
        if (ancestry.is_partial || ancestry_has(&ancestry, name) || !survey_class_named(place->survey, name) ||
            (is_stringable && text_is_caseless(name, "Stringable")))
            return true;
    }
    return (takes_text && is_stringable) || (type->mask & TYPE_CALLABLE);
}

static bool may_fit(const Place *place, Shape shape, const Type *type, bool is_builtin_callee) {
    uint32_t accepted = type->mask | (type->mask & TYPE_FLOAT ? TYPE_INT : 0) |
                        (type->mask & TYPE_CALLABLE ? TYPE_STRING | TYPE_ARRAY : 0);
    if (!type_is_declared(type) || (shape.mask & accepted)) return true;
    if ((shape.mask & TYPE_OBJECT) && object_may_fit(place, shape, type)) return true;
    if (place->is_strict || !(type->mask & (TYPE_NUMBER | TYPE_STRING | TYPE_TRUE))) return false;
    if (shape.literal && !(type->mask & TYPE_TRUE))
        return parse_numeric_prefix(shape.literal->text.bytes, shape.literal->text.length).number.tag;
    return shape.mask & (TYPE_SCALAR | (is_builtin_callee ? TYPE_NULL : 0));
}

static void check_type(const Place *place, const Node *argument, const Code *code, Text name, size_t position) {
    const Parameter *parameter = code_parameter_for(code, position);
    if (!parameter || (parameter->flags & (PARAMETER_BY_REFERENCE | PARAMETER_UNCHECKED))) return;
    Shape shape = shape_of(place, argument, 0);
    if (may_fit(place, shape, &parameter->type, code->flags & CODE_BUILTIN)) return;
    const String *given = shape.class && shape.mask == TYPE_OBJECT ? shape.class->name
                                                                   : type_to_string(&(Type){.mask = shape.mask}, NULL);
    survey_report(place, GRAVITY_ERROR, "argument-type", argument,
                  "%s(): Argument #%zu ($%s) must be of type %s, %s given", name.bytes, position + 1,
                  parameter->name->bytes, type_to_string(&parameter->type, NULL)->bytes, given->bytes);
}

static void check_count(const Place *place, const Node *call, const Code *code, Text name, size_t required_given) {
    if (code->flags & CODE_SERVED) return;
    uint32_t given = node_count(arguments_of(call));
    bool is_builtin_callee = code->flags & CODE_BUILTIN, is_too_few = required_given < code->required_count;
    bool takes_any_more = (code->flags & CODE_VARIADIC) || (!is_builtin_callee && routine_of(code)->uses_arguments);
    if (!is_too_few && (given <= code->parameter_count || takes_any_more)) return;
    uint32_t wanted = is_too_few ? code->required_count : code->parameter_count;
    const char *bound = code->required_count == code->parameter_count && !takes_any_more ? "exactly"
                        : is_too_few                                                     ? "at least"
                                                                                         : "at most";
    survey_report(place, is_too_few || is_builtin_callee ? GRAVITY_ERROR : GRAVITY_WARNING, "argument-count", call,
                  "%s() expects %s %u argument%s, %zu given", name.bytes, bound, wanted, wanted == 1 ? "" : "s",
                  is_too_few ? required_given : given);
}

static void check_arguments(const Place *place, const Node *call, const Code *code, Text name) {
    size_t required_given = 0;
    NODE_FOR_EACH(argument, arguments_of(call)) {
        if (argument->kind == NODE_SPREAD_ARGUMENT) return;
        bool is_named = argument->kind == NODE_NAMED_ARGUMENT;
        size_t position = is_named ? position_of(code, argument->named_argument.name->text) : argument_index;
        if (is_named && !code_parameter_for(code, position)) {
            survey_report(place, GRAVITY_ERROR, "argument-name", argument, "Unknown named parameter $%s for %s()",
                          argument->named_argument.name->text.bytes, name.bytes);
            return;
        }
        required_given += position < code->required_count;
        check_type(place, is_named ? argument->named_argument.value : argument, code, name, position);
    }
    check_count(place, call, code, name, required_given);
}

// Builtin classes may answer to methods that they do not declare.
static void check_receiver(const Place *place, const Node *call, const ClassDeclaration *class) {
    static const char *const kinds[] = {"abstract class", "interface", "trait", "enum"};
    if (call->kind == NODE_NEW) {
        if (class->kind != KIND_CLASS || (class->flags & CLASS_ABSTRACT))
            survey_report(place, GRAVITY_ERROR, "not-instantiable", call, "Cannot instantiate %s %s",
                          kinds[class->kind], class->name->bytes);
        return;
    }
    Ancestry ancestry = survey_ancestry(place->survey, class);
    Text name = method_name_of(call);
    if (!name.bytes || ancestry_may_implement(&ancestry, name) || has_magic_call(&ancestry) ||
        ancestry_has(&ancestry, text_of("OuterIterator")) || text_is_caseless(name, "__invoke") ||
        map_has(place->tested, text_lower(text_of_string(class->name))))
        return;
    survey_report(place, GRAVITY_ERROR, "undefined-method", call->method_call.name, "Call to undefined method %s::%s()",
                  class->name->bytes, name.bytes);
}

void survey_call(const Place *place, const Node *call) {
    const Code *code = callee_of(place, call, 0);
    Text name = code ? text_of_string(code->function.name) : (Text){0};
    if (call->kind != NODE_CALL) {
        Shape receiver = receiver_of(place, call, 0);
        if (receiver.class && receiver.is_exact) check_receiver(place, call, receiver.class);
        if (code) name = text_format("%s::%s", receiver.class->name->bytes, name.bytes);
        if (code)
            survey_use(place, map_get_pointer(&place->survey->by_origin, code), REACH_DIRECT, NULL);
        else if (method_name_of(call).bytes)
            VECTOR_PUSH(&place->entity->called_names, text_lower(method_name_of(call)));
    }
    if (code && call->kind == NODE_CALL) survey_address(place, call, code);
    if (code && !node_is(arguments_of(call), NODE_CALLABLE_PLACEHOLDER)) check_arguments(place, call, code, name);
}
