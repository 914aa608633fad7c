// sema/lower/function.c: files, functions, closures, hooks and constant expressions, with their signatures.
#include "base/memory.h"
#include "frontend/print.h"
#include "sema/check/file_names.h"
#include "sema/lower/lower.h"

// Types.

typedef VECTOR(TypeClass) TypeClasses;

static uint32_t mask_of_builtin_type(Text name) {
    static const struct {
        const char *name;
        uint32_t mask;
    } types[] = {
        {"int", TYPE_INT},           {"float", TYPE_FLOAT},
        {"string", TYPE_STRING},     {"bool", TYPE_BOOL},
        {"false", TYPE_FALSE},       {"true", TYPE_TRUE},
        {"null", TYPE_NULL},         {"void", TYPE_VOID},
        {"never", TYPE_NEVER},       {"object", TYPE_OBJECT},
        {"mixed", TYPE_MIXED},       {"array", TYPE_ARRAY},
        {"callable", TYPE_CALLABLE}, {"iterable", TYPE_ARRAY | TYPE_SPELT_ITERABLE},
    };
    size_t index = 0;
    while (!text_is(name, types[index].name)) index++;
    return types[index].mask;
}

static String *class_name_in_type(const Surroundings *around, const Node *name) {
    const ClassDeclaration *class = around->class && !around->may_be_rebound ? around->class->declaration : NULL;
    if (class && name->name_kind == NAME_SELF && !(class->flags & CLASS_ANONYMOUS)) return class->name;
    return class && name->name_kind == NAME_PARENT && class->parent.name ? class->parent.name
                                                                         : literal_intern(name->text);
}

static uint32_t add_type(const Surroundings *around, const Node *node, TypeClasses *classes) {
    uint32_t mask = node->flags & AST_NULLABLE ? TYPE_NULL : 0;
    if (node->kind != NODE_NAME) {
        NODE_FOR_EACH(member, node) {
            mask |= add_type(around, member, classes) & ~(uint32_t)TYPE_SPELT_ITERABLE;
            if (node->kind == NODE_INTERSECTION_TYPE && member_index) VECTOR_LAST(classes).joins_previous = true;
        }
    } else if (node->name_kind == NAME_STATIC) {
        mask |= TYPE_STATIC;
    } else if (node->name_kind == NAME_BUILTIN_TYPE) {
        mask |= mask_of_builtin_type(node->text);
        if (mask & TYPE_SPELT_ITERABLE)
            VECTOR_PUSH(classes, (TypeClass){.name = literal_intern(text_of("Traversable"))});
    } else {
        VECTOR_PUSH(classes, (TypeClass){.name = class_name_in_type(around, node)});
    }
    return mask;
}

Type lower_type(const Surroundings *around, const Node *node) {
    TypeClasses classes = {0};
    uint32_t mask = node ? add_type(around, node, &classes) : 0;
    return (Type){mask, (uint32_t)classes.count, classes.items};
}

// Constant expressions, attributes and modifiers.

static Text closure_name(const Surroundings *around, const Node *node);

static String *name_of_constant(const Node *node) {
    if (node->kind == NODE_CONSTANT) return literal_intern(node->constant.name->text);
    if (node->kind == NODE_MAGIC_CONSTANT) return literal_intern(text_of("__CLASS__"));
    if (node->kind != NODE_CLASS_CONSTANT || node->class_constant.class->kind != NODE_NAME ||
        node->class_constant.name->kind != NODE_STRING)
        return NULL;
    return literal_intern(
        text_format("%s::%s", node->class_constant.class->text.bytes, node->class_constant.name->text.bytes));
}

Initializer lower_initializer(Surroundings around, Node *node) {
    if (!node) return (Initializer){0};
    Initializer initializer = {.value = fold_here(&around, node)};
    if (initializer.value.tag && node->kind != NODE_CONSTANT && node->kind != NODE_CLASS_CONSTANT) return initializer;
    initializer.text = literal_intern(ast_print_source(node, NAMES_RESOLVED));
    initializer.constant_name = name_of_constant(node);
    if (initializer.value.tag) return initializer;
    if (node->kind == NODE_CLOSURE)
        initializer.text = literal_intern(text_format("Closure(%s)", closure_name(&around, node).bytes));
    // PHP keeps no line for a lone constant.
    uint32_t flags = CODE_INITIALIZER | (node->kind == NODE_CONSTANT ? CODE_TRACELESS : 0);
    Lowering lowering = lowering_start(around, text_of("{constant expression}"), flags, node);
    EMIT(&lowering, RETURN, WITH(lower_constant_expression(&lowering, node)));
    lowering_finish(&lowering);
    VECTOR_FOR_EACH(op, &lowering.routine->ops) {
        if (op_has(op, MAKES_OBJECT)) lowering.routine->code->flags |= CODE_MAKES_OBJECTS;
    }
    initializer.code = lowering.routine->code;
    return initializer;
}

Attributes lower_attributes(Surroundings around, const Node *list) {
    Attributes attributes = {node_count(list), list ? NEW_ARRAY(Attribute, list->count) : NULL};
    NODE_FOR_EACH(node, list) {
        const Node *arguments = node->attribute.arguments;
        Attribute *attribute = &attributes.items[node_index];
        *attribute = (Attribute){literal_intern(node->attribute.name->text), node->line, node_count(arguments),
                                 NEW_ARRAY(AttributeArgument, node_count(arguments)), around.file->is_strict};
        NODE_FOR_EACH(argument, arguments) {
            bool is_named = argument->kind == NODE_NAMED_ARGUMENT;
            attribute->arguments[argument_index] =
                (AttributeArgument){is_named ? literal_intern(argument->named_argument.name->text) : NULL,
                                    lower_initializer(around, is_named ? argument->named_argument.value : argument)};
        }
    }
    return attributes;
}

uint32_t lower_modifiers(uint32_t flags) {
    static const uint32_t pairs[][2] = {
        {AST_PUBLIC, MODIFIER_PUBLIC},
        {AST_PROTECTED, MODIFIER_PROTECTED},
        {AST_PRIVATE, MODIFIER_PRIVATE},
        {AST_STATIC, MODIFIER_STATIC},
        {AST_PUBLIC_SET, MODIFIER_PUBLIC_SET},
        {AST_PROTECTED_SET, MODIFIER_PROTECTED_SET},
        {AST_PRIVATE_SET, MODIFIER_PRIVATE_SET},
        {AST_ABSTRACT, MODIFIER_ABSTRACT},
        {AST_FINAL, MODIFIER_FINAL},
        {AST_READONLY, MODIFIER_READONLY},
    };
    uint32_t modifiers = 0;
    for (size_t i = 0; i < COUNT_OF(pairs); i++) modifiers |= flags & pairs[i][0] ? pairs[i][1] : 0;
    return modifiers;
}

String *lower_doc_comment(const Node *doc) { return doc ? literal_intern(doc->text) : NULL; }

// Signatures.

static Parameter lower_parameter(const Surroundings *around, const Node *node) {
    Parameter parameter = {
        .name = literal_intern(node->parameter.name->text),
        .flags = (node->flags & AST_BY_REFERENCE ? PARAMETER_BY_REFERENCE : 0) |
                 (node->flags & AST_SPREAD ? PARAMETER_VARIADIC : 0) |
                 (node_is_promoted(node) ? PARAMETER_PROMOTED : 0),
        .type = lower_type(around, node->parameter.type),
        .default_value = lower_initializer(*around, node->parameter.default_value),
        .attributes = lower_attributes(*around, node->parameter.attributes),
    };
    Value *value = &parameter.default_value.value;
    if (type_is_declared(&parameter.type) && node_is(node->parameter.default_value, NODE_NULL))
        parameter.type.mask |= TYPE_NULL;
    if (value->tag == TAG_INT && (parameter.type.mask & TYPE_NUMBER) == TYPE_FLOAT)
        *value = value_float((double)value->integer);
    if (attributes_find(&parameter.attributes, "SensitiveParameter")) parameter.flags |= PARAMETER_SENSITIVE;
    return parameter;
}

static void add_parameter(Lowering *lowering, Parameter parameter, uint32_t line) {
    Code *code = lowering->routine->code;
    code->parameters[code->parameter_count] = parameter;
    if (parameter.flags & PARAMETER_BY_REFERENCE) code->flags |= CODE_HAS_REFERENCE_PARAMETER;
    if (parameter.flags & PARAMETER_VARIADIC)
        code->flags |= CODE_VARIADIC;
    else
        code->parameter_count++;
    if (!(parameter.flags & PARAMETER_VARIADIC) && !initializer_exists(&parameter.default_value))
        code->required_count = code->parameter_count;
    operand_of_variable(lowering, text_of_string(parameter.name));
    EMIT(lowering, PARAMETER, .line = line);
}

static Lowering start_function(Surroundings around, Text name, uint32_t flags, const Node *node) {
    flags |= (node->flags & AST_BY_REFERENCE ? CODE_RETURNS_REFERENCE : 0) |
             (node->flags & AST_GENERATOR ? CODE_GENERATOR : 0);
    around.function_name = name;
    Lowering lowering = lowering_start(around, name, flags, node);
    Code *code = lowering.routine->code;
    code->function.modifiers = lower_modifiers(node->flags) | (node->flags & AST_VISIBILITY ? 0 : MODIFIER_PUBLIC);
    code->doc_comment = lower_doc_comment(node->function.doc);
    code->return_type = lower_type(&around, node->function.return_type);
    code->attributes = lower_attributes(around, node->function.attributes);
    if (attributes_find(&code->attributes, "Deprecated")) code->flags |= CODE_DEPRECATED;
    if (attributes_find(&code->attributes, "NoDiscard")) code->flags |= CODE_NO_DISCARD;
    code->parameters = NEW_ARRAY(Parameter, node_count(node->function.parameters) + 1);
    NODE_FOR_EACH(parameter, node->function.parameters)
        add_parameter(&lowering, lower_parameter(&around, parameter), parameter->line);
    for (uint32_t i = 0; i < code->required_count; i++) code->parameters[i].default_value = (Initializer){0};
    return lowering;
}

static void assign_promoted(Lowering *lowering, const Node *parameters) {
    NODE_FOR_EACH(parameter, parameters) {
        if (!node_is_promoted(parameter)) continue;
        lowering->line = parameter->line;
        Operand source = operand_of_variable(lowering, parameter->parameter.name->text),
                name = text_constant(lowering, parameter->parameter.name->text);
        if (parameter->flags & AST_BY_REFERENCE)
            operand_discard(lowering, EMIT(lowering, BIND_PROPERTY,
                                           WITH(NO_OPERAND, name, EMIT(lowering, MAKE_REFERENCE, WITH(source)))));
        else
            operand_discard(lowering,
                            EMIT(lowering, ASSIGN_PROPERTY, WITH(NO_OPERAND, name, operand_owned(lowering, source))));
    }
}

static Code *finish_function(Lowering *lowering, Node *body) {
    Code *code = lowering->routine->code;
    bool is_expression = body && body->kind != NODE_BLOCK;
    if (is_expression && !(code->return_type.mask & TYPE_NEVER))
        lower_return(lowering, body);
    else if (is_expression)
        lower_effect(lowering, body);
    else
        lower_statement(lowering, body);
    lowering->line = code->end_line;
    if (type_is_declared(&code->return_type) && !(code->return_type.mask & TYPE_VOID) &&
        !(code->flags & CODE_GENERATOR))
        EMIT(lowering, MISSING_RETURN);
    else
        lower_return(lowering, NULL);
    lowering_finish(lowering);
    return code;
}

Code *lower_function(Surroundings around, Node *node) {
    around.is_method = node->kind == NODE_METHOD;
    around.is_closure = false;
    around.property_name = (Text){0};
    if (!around.is_method) around = (Surroundings){.file = around.file};
    Lowering lowering = start_function(around, node->function.name->text, 0, node);
    Code *code = lowering.routine->code;
    if (around.is_method && !node->function.return_type && text_is_caseless(node->function.name->text, "__toString"))
        code->return_type.mask = TYPE_STRING;
    if (node->function.body) assign_promoted(&lowering, node->function.parameters);
    return finish_function(&lowering, node->function.body);
}

Code *lower_hook(Surroundings around, Node *node, const PropertyDeclaration *property, uint32_t type_line) {
    bool is_get = text_is_caseless(node->function.name->text, "get");
    Node *body = node->function.body;
    around.is_method = true;
    Lowering lowering =
        start_function(around, text_format("$%s::%s", property->name->bytes, is_get ? "get" : "set"), CODE_HOOK, node);
    Code *code = lowering.routine->code;
    code->function.modifiers = (property->modifiers & MODIFIER_VISIBILITY) |
                               (node->flags & AST_FINAL ? MODIFIER_FINAL : 0) | (body ? 0 : MODIFIER_ABSTRACT);
    code->return_type = is_get ? property->type : (Type){.mask = TYPE_VOID};
    if (!is_get && !code->parameter_count)
        add_parameter(&lowering, (Parameter){.name = literal_intern(text_of("value")), .type = property->type},
                      type_line);
    if (is_get || !body || body->kind == NODE_BLOCK) return finish_function(&lowering, body);
    Operand name = operand_of_value(&lowering, value_string(property->name));
    operand_discard(&lowering,
                    EMIT(&lowering, ASSIGN_PROPERTY,
                         WITH(NO_OPERAND, name, operand_owned(&lowering, lower_expression(&lowering, body)))));
    return finish_function(&lowering, NULL);
}

// Closures.

static void find_captures(const Node *node, Map *names) {
    if (!node || node->kind == NODE_CLASS) return;
    if (is_plain_variable(node)) {
        map_put(names, node->variable.name->text, NULL);
    } else if (node->kind == NODE_CLOSURE) {
        NODE_FOR_EACH(use, node->function.uses) map_put(names, use->text, NULL);
    } else if (node->kind == NODE_ARROW_FUNCTION) {
        find_captures(node->function.body, names);
    } else {
        NODE_FOR_EACH(child, node) find_captures(child, names);
    }
}

static Text closure_name(const Surroundings *around, const Node *node) {
    const char *outer = around->function_name.bytes;
    if (!outer)
        return text_format("{closure:%s:%u}", file_name_shown(around->file->file->source->path).bytes, node->line);
    if (around->is_closure) return text_format("{closure:%s:%u}", outer, node->line);
    return text_format("{closure:%s%s%s():%u}", around->is_method ? around->class->declaration->name->bytes : "",
                       around->is_method ? "::" : "", outer, node->line);
}

static void add_capture(Lowering *inner, Text name, bool is_by_reference) {
    EMIT(inner, BIND_CAPTURE, WITH(operand_of_variable(inner, name)), .detail = inner->routine->code->capture_count++);
    VECTOR_PUSH(&inner->statics, (StaticVariable){literal_intern(name), is_by_reference, VALUE_NULL});
}

Operand lower_closure(Lowering *lowering, Node *node) {
    Surroundings around = {
        .file = lowering->around.file, .class = lowering->around.class, .is_closure = true, .may_be_rebound = true};
    Lowering inner = start_function(around, closure_name(&lowering->around, node), CODE_CLOSURE, node);
    Map implicit = {0};
    if (node->kind == NODE_ARROW_FUNCTION) find_captures(node->function.body, &implicit);
    MAP_FOR_EACH(entry, &implicit) {
        if (!map_has(&inner.variables, entry->key)) add_capture(&inner, entry->key, false);
    }
    NODE_FOR_EACH(use, node->function.uses) add_capture(&inner, use->text, use->flags & AST_BY_REFERENCE);
    Code *code = finish_function(&inner, node->function.body);
    lowering->routine->code->flags |= code->flags & CODE_USES_THIS;

    Operand captures = operand_reserve(lowering, code->capture_count);
    for (uint32_t i = 0; i < code->capture_count; i++) {
        OpCode copy = code->statics[i].is_by_reference    ? OP_MAKE_REFERENCE
                      : node->kind == NODE_ARROW_FUNCTION ? OP_COPY_QUIETLY
                                                          : OP_COPY;
        uint32_t line = node->function.uses ? node->function.uses->items[i]->line : node->line;
        emit_op(lowering,
                (Op){copy, part_of(captures, i, 1),
                     WITH(operand_of_variable(lowering, text_of_string(code->statics[i].name))), .line = line});
    }
    lowering->line = node->span.end_line;
    return EMIT(lowering, CLOSURE, WITH(captures), .description = code);
}

void lower_file(File *file, Value result) {
    FileState *state = NEW(FileState);
    state->file = file;
    Lowering lowering =
        lowering_start((Surroundings){.file = state, .may_be_rebound = true}, text_of("{main}"), CODE_FILE, file->tree);
    lower_top_statement(&lowering, file->tree);
    EMIT(&lowering, RETURN, WITH(operand_of_value(&lowering, result)), .line = file->tree->span.end_line);
    lowering_finish(&lowering);
    Unit *unit = file->unit;
    unit->top_level = lowering.routine->code;
    const Op *first = lowering.routine->ops.items;
    if (lowering.routine->ops.count == 2 && first->code == OP_DECLARE_CLASS && !state->hoisted_functions.count &&
        result.tag == TAG_INT)
        unit->only_class = first->description;
    unit->functions = state->hoisted_functions.items;
    unit->function_count = (uint32_t)state->hoisted_functions.count;
    unit->classes = state->hoisted_classes.items;
    unit->class_count = (uint32_t)state->hoisted_classes.count;
}
