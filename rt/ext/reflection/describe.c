// rt/ext/reflection/describe.c: the text that reflectors give as strings.
#include "rt/core/classes/property.h"
#include "rt/ext/reflection/reflection.h"

enum { STEP = 2, MEMBER_INDENT = 4 };

// Starts a line at an indentation.
static PRINTF_LIKE(3) void put(Buffer *text, int indent, const char *format, ...) {
    String *rest = FORMAT_REST(format);
    buffer_add_repeated(text, ' ', (size_t)indent);
    buffer_add_string(text, rest);
    string_release(rest);
}

static void add_owned(Buffer *text, OWNED String *part) {
    buffer_add_string(text, part);
    string_release(part);
}

static void add_if(Buffer *text, bool condition, const char *word) {
    if (condition) buffer_add_c(text, word);
}

static void add_doc_comment(Buffer *text, const String *comment, int indent) {
    if (comment) put(text, indent, "%s\n", comment->bytes);
}

static void add_type(Buffer *text, const Type *type) {
    if (!type_is_declared(type)) return;
    add_owned(text, type_to_string(type, NULL));
    buffer_add_byte(text, ' ');
}

static void add_value(Buffer *text, Value value) {
    if (value.tag == TAG_OBJECT) {
        const Class *class = value.object->class;
        if (class->kind == KIND_ENUM)
            put(text, 0, "\\%s::%s", class->name->bytes, value.object->slots[0].string->bytes);
        else
            put(text, 0, "object(%s)", class->name->bytes);
        return;
    }
    if (value.tag != TAG_ARRAY) {
        buffer_add_brief_value(text, value, SIZE_MAX);
        return;
    }
    bool shows_keys = !array_is_list(value.array);
    const char *separator = "";
    buffer_add_byte(text, '[');
    ARRAY_FOR_EACH(entry, value.array) {
        buffer_add_c(text, separator);
        if (shows_keys) add_value(text, entry.key.string ? value_string(entry.key.string) : value_int(entry.key.index));
        add_if(text, shows_keys, " => ");
        add_value(text, entry.value);
        separator = ", ";
    }
    buffer_add_byte(text, ']');
}

void reflection_describe_initializer(Buffer *text, const Initializer *initializer) {
    String *constant = initializer->constant_name;
    if (constant && !strstr(constant->bytes, "::"))
        buffer_add_string(text, constant);
    else if (initializer->text)
        buffer_add_string(text, initializer->text);
    else
        add_value(text, initializer->compute ? initializer->compute() : initializer->value);
}

// Functions.

void reflection_describe_parameter(Buffer *text, const Function *function, uint32_t position) {
    const Parameter *parameter = &function->code->parameters[position];
    const Initializer *initializer = &parameter->default_value;
    bool is_optional = position >= function->code->required_count, is_variadic = parameter->flags & PARAMETER_VARIADIC;
    put(text, 0, "Parameter #%u [ <%s> ", position, is_optional ? "optional" : "required");
    add_type(text, &parameter->type);
    put(text, 0, "%s%s$%s", parameter->flags & PARAMETER_BY_REFERENCE ? "&" : "", is_variadic ? "..." : "",
        parameter->name->bytes);
    if (is_optional && !is_variadic && function_is_builtin(function)) {
        put(text, 0, " = %s",
            initializer->text && initializer_exists(initializer) ? initializer->text->bytes : "<default>");
    } else if (is_optional && !is_variadic) {
        buffer_add_c(text, " = ");
        reflection_describe_initializer(text, initializer);
    }
    buffer_add_c(text, " ]");
}

static void add_origin(Buffer *text, const Function *function, const Class *scope) {
    const Code *code = function->code;
    buffer_add_c(text, function_is_builtin(function) ? "<internal" : "<user");
    add_if(text, code->flags & CODE_DEPRECATED, ", deprecated");
    if (code->extension) put(text, 0, ":%s", code->extension);
    if (scope && function->scope && function->scope != scope) {
        put(text, 0, ", inherits %s", function->scope->name->bytes);
    } else if (scope && function->scope && scope->parent) {
        const Function *hidden = class_find_method(scope->parent, function->name);
        if (hidden && !(hidden->modifiers & MODIFIER_PRIVATE))
            put(text, 0, ", overwrites %s", hidden->scope->name->bytes);
    }
    const Function *prototype =
        scope && function->scope ? reflection_prototype_in(scope, function) : function->prototype;
    if (prototype && prototype->scope && !(function->flags & FUNCTION_IS_TRAMPOLINE))
        put(text, 0, ", prototype %s", prototype->scope->name->bytes);
    add_if(text, function->scope && string_is_caseless(function->name, "__construct"), ", ctor");
    buffer_add_c(text, "> ");
}

static void add_bound_variables(Buffer *text, const Code *code, int indent) {
    if (!code->static_count) return;
    buffer_add_byte(text, '\n');
    put(text, indent, "- Bound Variables [%u] {\n", code->static_count);
    for (uint32_t i = 0; i < code->static_count; i++)
        put(text, indent + MEMBER_INDENT, "Variable #%u [ $%s ]\n", i, code->statics[i].name->bytes);
    put(text, indent, "}\n");
}

static void add_parameters(Buffer *text, const Function *function, int indent) {
    uint32_t count = code_parameter_total(function->code);
    if (!count && !function_is_builtin(function) && !type_is_declared(&function->code->return_type)) return;
    buffer_add_byte(text, '\n');
    put(text, indent, "- Parameters [%u] {\n", count);
    for (uint32_t i = 0; i < count; i++) {
        buffer_add_repeated(text, ' ', (size_t)indent + STEP);
        reflection_describe_parameter(text, function, i);
        buffer_add_byte(text, '\n');
    }
    put(text, indent, "}\n");
}

void reflection_describe_function(Buffer *text, Function *function, const Class *scope, int indent) {
    const Code *code = function->code;
    bool is_closure = function->flags & FUNCTION_IS_CLOSURE;
    add_doc_comment(text, code->doc_comment, indent);
    put(text, indent, "%s [ ", is_closure ? "Closure" : function->scope ? "Method" : "Function");
    add_origin(text, function, scope);
    add_if(text, function->modifiers & MODIFIER_ABSTRACT, "abstract ");
    add_if(text, function->modifiers & MODIFIER_FINAL, "final ");
    add_if(text, function->modifiers & MODIFIER_STATIC, "static ");
    if (function->scope) put(text, 0, "%s ", visibility_name(function->modifiers));
    put(text, 0, "%s %s%s ] {\n", function->scope ? "method" : "function",
        code->flags & CODE_RETURNS_REFERENCE ? "&" : "", function->name->bytes);
    if (code->file) put(text, indent + STEP, "@@ %s %u - %u\n", code->file->bytes, code->line, code->end_line);
    if (is_closure) add_bound_variables(text, code, indent + STEP);
    add_parameters(text, function, indent + STEP);
    if (type_is_declared(&code->return_type)) {
        put(text, indent + STEP, "- %s [ ", code->flags & CODE_TENTATIVE_RETURN_TYPE ? "Tentative return" : "Return");
        add_type(text, &code->return_type);
        buffer_add_c(text, "]\n");
    }
    put(text, indent, "}\n");
}

// Properties and constants.

static void add_default(Buffer *text, const Property *property) {
    const Initializer *initializer = &property->declaration->default_value;
    buffer_add_c(text, " = ");
    if (initializer->value.tag)
        add_value(text, initializer->value);
    else
        reflection_describe_initializer(text, initializer);
}

static void add_hooks(Buffer *text, const Property *property) {
    buffer_add_c(text, " {");
    for (HookKind kind = 0; kind < HOOK_COUNT; kind++) {
        const Function *hook = property->hooks[kind];
        if (hook)
            put(text, 1, "%s%s;", hook->modifiers & MODIFIER_FINAL ? "final " : "", kind == HOOK_GET ? "get" : "set");
    }
    buffer_add_c(text, " }");
}

void reflection_describe_property(Buffer *text, const Property *property, const String *name, int indent) {
    if (!property) {
        put(text, indent, "Property [ <dynamic> public $%s ]\n", name->bytes);
        return;
    }
    uint32_t modifiers = reflection_property_modifiers(property);
    add_doc_comment(text, property->declaration->doc_comment, indent);
    put(text, indent, "Property [ ");
    add_if(text, modifiers & MODIFIER_ABSTRACT, "abstract ");
    add_if(text, modifiers & MODIFIER_FINAL, "final ");
    put(text, 0, "%s ", visibility_name(modifiers));
    add_if(text, modifiers & MODIFIER_PRIVATE_SET, "private(set) ");
    add_if(text, modifiers & MODIFIER_PROTECTED_SET, "protected(set) ");
    add_if(text, modifiers & MODIFIER_STATIC, "static ");
    add_if(text, modifiers & MODIFIER_READONLY, "readonly ");
    add_if(text, modifiers & MODIFIER_VIRTUAL, "virtual ");
    add_type(text, &property->type);
    put(text, 0, "$%s", name->bytes);
    if (reflection_property_has_default(property)) add_default(text, property);
    if (property_has_hooks(property)) add_hooks(text, property);
    buffer_add_c(text, " ]\n");
}

static void add_constant_value(Buffer *text, Value value) {
    buffer_add_c(text, " ] { ");
    if (value.tag == TAG_ARRAY || value.tag == TAG_OBJECT)
        buffer_add_c(text, value.tag == TAG_ARRAY ? "Array" : "Object");
    else if (value.tag == TAG_FLOAT)
        add_owned(text, string_from_float(value.real));
    else
        add_owned(text, value_to_string(value));
    buffer_add_c(text, " }\n");
}

void reflection_describe_class_constant(Buffer *text, ClassConstant *constant, int indent) {
    const ConstantDeclaration *declaration = constant->declaration;
    if (has_thrown() || !class_constant_value(constant)) return;
    add_doc_comment(text, declaration->doc_comment, indent);
    put(text, indent, "Constant [ %s%s ", declaration->modifiers & MODIFIER_FINAL ? "final " : "",
        visibility_name(declaration->modifiers));
    add_type(text, &declaration->type);
    if (!type_is_declared(&declaration->type)) put(text, 0, "%s ", value_type_name(constant->value));
    buffer_add_string(text, declaration->name);
    add_constant_value(text, constant->value);
}

void reflection_describe_constant(Buffer *text, Constant *constant, int indent) {
    Value value = *constant_value(constant);
    bool is_persistent = !constant->file && value.tag != TAG_RESOURCE, is_deprecated = constant_is_deprecated(constant);
    put(text, indent, "Constant [ ");
    if (is_persistent || is_deprecated)
        put(text, 0, "<%s%s%s> ", is_persistent ? "persistent" : "", is_persistent && is_deprecated ? ", " : "",
            is_deprecated ? "deprecated" : "");
    put(text, 0, "%s %s", value_type_name(value), constant->name->bytes);
    add_constant_value(text, value);
}

// Classes.

// The members of one kind, which are counted before their heading is written.
typedef struct Section {
    Buffer body;
    uint32_t count;
} Section;

static Buffer *next_member(Section *section) {
    section->count++;
    return &section->body;
}

static void add_section(Buffer *text, const char *title, Section *section, int indent) {
    buffer_add_byte(text, '\n');
    put(text, indent + STEP, "- %s [%u] {\n", title, section->count);
    add_owned(text, buffer_finish(&section->body));
    put(text, indent + STEP, "}\n");
    section->count = 0;
}

static void describe_case(Buffer *text, ClassConstant *constant, int indent) {
    if (has_thrown() || !class_constant_value(constant)) return;
    add_doc_comment(text, constant->declaration->doc_comment, indent);
    put(text, indent, "Case %s", constant->declaration->name->bytes);
    if (constant->owner->declaration->backing_tag) {
        buffer_add_c(text, " = ");
        add_owned(text, value_to_string(constant->value.object->slots[1]));
    }
    buffer_add_byte(text, '\n');
}

static void add_constants(Buffer *text, const Class *class, int indent) {
    Section cases = {0}, constants = {0};
    ARRAY_FOR_EACH(entry, class->constants) {
        ClassConstant *constant = entry.value.pointer;
        if (constant->declaration->modifiers & MODIFIER_ENUM_CASE)
            describe_case(next_member(&cases), constant, indent + MEMBER_INDENT);
        else
            reflection_describe_class_constant(next_member(&constants), constant, indent + MEMBER_INDENT);
    }
    if (cases.count) add_section(text, "Enum cases", &cases, indent);
    add_section(text, "Constants", &constants, indent);
}

static void add_properties(Buffer *text, const Class *class, uint32_t static_modifier, int indent) {
    Section section = {0};
    ARRAY_FOR_EACH(entry, class->properties) {
        const Property *property = reflection_find_property(class, entry.key.string);
        if (property && (property->modifiers & MODIFIER_STATIC) == static_modifier)
            reflection_describe_property(next_member(&section), property, property->name, indent + MEMBER_INDENT);
    }
    add_section(text, static_modifier ? "Static properties" : "Properties", &section, indent);
}

static void add_dynamic_properties(Buffer *text, Object *object, int indent) {
    Section section = {0};
    Array *present = object_properties(object, PURPOSE_CAST);
    ARRAY_FOR_EACH(entry, present) {
        String *name = entry.key.string;
        if (name && name->bytes[0] && !class_find_property(object->class, name))
            reflection_describe_property(next_member(&section), NULL, name, indent + MEMBER_INDENT);
    }
    array_release(present);
    add_section(text, "Dynamic properties", &section, indent);
}

static void add_methods(Buffer *text, const Class *class, uint32_t static_modifier, int indent) {
    Section section = {0};
    ARRAY_FOR_EACH(entry, class->methods) {
        Function *method = entry.value.pointer;
        if ((method->modifiers & MODIFIER_STATIC) != static_modifier) continue;
        if ((method->modifiers & MODIFIER_PRIVATE) && method->scope != class) continue;
        add_if(&section.body, section.count, "\n");
        reflection_describe_function(next_member(&section), method, class, indent + MEMBER_INDENT);
    }
    add_section(text, static_modifier ? "Static methods" : "Methods", &section, indent);
}

static void add_class_heading(Buffer *text, const Class *class) {
    const ClassDeclaration *declaration = class->declaration;
    if (declaration->extension)
        put(text, 0, "<internal:%s> ", declaration->extension);
    else
        buffer_add_c(text, "<user> ");
    add_if(text, (class->kind != KIND_INTERFACE && class_is_iterable(class)) || (class->flags & CLASS_HAS_HOOKS),
           "<iterateable> ");
    if (class->kind == KIND_CLASS) {
        add_if(text, class->flags & CLASS_ABSTRACT, "abstract ");
        add_if(text, class->flags & CLASS_FINAL, "final ");
        add_if(text, class->flags & CLASS_READONLY, "readonly ");
    }
    put(text, 0, "%s ", class_kind_name(class, false));
    buffer_add_string(text, class->name);
    if (class->parent) put(text, 0, " extends %s", class->parent->name->bytes);
    if (declaration->backing_tag) buffer_add_c(text, declaration->backing_tag == TAG_INT ? ": int" : ": string");
    for (uint32_t i = 0; i < class->interface_count; i++)
        put(text, 0, "%s %s",
            i                               ? ","
            : class->kind == KIND_INTERFACE ? " extends"
                                            : " implements",
            class->interfaces[i]->name->bytes);
}

void reflection_describe_class(Buffer *text, Class *class, Object *object, int indent) {
    const ClassDeclaration *declaration = class->declaration;
    add_doc_comment(text, declaration->doc_comment, indent);
    put(text, indent, "%s [ ", object ? "Object of class" : class_kind_name(class, true));
    add_class_heading(text, class);
    buffer_add_c(text, " ] {\n");
    if (declaration->file)
        put(text, indent + STEP, "@@ %s %u-%u\n", declaration->file->bytes, declaration->line, declaration->end_line);
    add_constants(text, class, indent);
    add_properties(text, class, MODIFIER_STATIC, indent);
    add_methods(text, class, MODIFIER_STATIC, indent);
    add_properties(text, class, 0, indent);
    if (object) add_dynamic_properties(text, object, indent);
    add_methods(text, class, 0, indent);
    put(text, indent, "}\n");
}
