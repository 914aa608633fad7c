// tools/stubgen/description.c: NAME_stubs.c, with the data that describes each builtin to the runtime.
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/name_index.h"
#include "sema/check/names.h"
#include "tools/stubgen/stubs.h"

typedef struct Describer {
    TextBuffer preamble;  // declarations of what other extensions own, and functions that compute values
    TextBuffer output;
    Map declared;
    uint32_t compute_count;
} Describer;

typedef struct FlagName {
    const char *attribute;
    const char *flag;
} FlagName;

#define WRITE(...) text_append_format(&describer->output, __VA_ARGS__)

static const char *c_name(Text text) { return text_format("NAME(%s)", c_string(text)).bytes; }

// What a description mentions

static void declare_class(Describer *describer, const Stub *class) {
    if (class && map_add(&describer->declared, class->name, NULL))
        text_append_format(&describer->preamble, "extern Class class_%s;\n", class->c_name.bytes);
}

// Declares, rather than includes, so that a change to one extension's stubs does not recompile the others.
static void declare_mentions(Describer *describer, const Stub *stub, const Node *node) {
    if (node_is(node, NODE_NAME)) declare_class(describer, find_stub_class(stub, node));
    if (node_is(node, NODE_CONSTANT)) {
        const Stub *constant = map_get(&stub->library->constants, node->constant.name->text);
        if (constant)
            text_append_format(&describer->preamble, "extern Constant constant_%s;\n", constant->c_name.bytes);
    }
    NODE_FOR_EACH(child, node) declare_mentions(describer, stub, child);
}

// Parts

static void write_value(Describer *describer, const Stub *stub, const Node *expression) {
    StubValue value = evaluate_stub_expression(stub, expression);
    if (value.kind == STUB_UNKNOWN) {
        WRITE(".compute = compute_%s, ", stub->c_name.bytes);
    } else if (value.kind == STUB_COMPUTED) {
        text_append_format(&describer->preamble, "static Value compute_%u(void) { return value_retain(%s); }\n",
                           ++describer->compute_count, value.text.bytes);
        WRITE(".compute = compute_%u, ", describer->compute_count);
    } else {
        WRITE(".value = %s, ", c_static_value(value));
    }
}

static void write_initializer(Describer *describer, const char *field, const Stub *stub, const Node *expression) {
    if (!expression) return;
    WRITE(".%s = {", field);
    write_value(describer, stub, expression);
    WRITE("}, ");
}

static void write_type_class(Describer *describer, const Stub *stub, const Node *name, bool joins_previous) {
    const Stub *class = find_stub_class(stub, name);
    WRITE("{.name = %s%s}, ", c_name(class ? class->name : name->text),
          joins_previous ? ", .joins_previous = true" : "");
}

static void write_type(Describer *describer, const char *field, const Stub *stub, const Node *node) {
    if (!node) return;
    StubType type = read_stub_type(node);
    WRITE(".%s = {.mask = %s", field, c_type_mask(&type));
    if (type.classes.count) {
        uint32_t count = 0;
        WRITE(", .classes = (TypeClass[]){");
        VECTOR_FOR_EACH(member, &type.classes) {
            if ((*member)->kind == NODE_NAME) write_type_class(describer, stub, *member, false);
            NODE_FOR_EACH(part, *member) write_type_class(describer, stub, part, part_index > 0);
            count += (*member)->kind == NODE_NAME ? 1 : (*member)->count;
        }
        WRITE("}, .class_count = %u", count);
    }
    WRITE("}, ");
}

static void write_attribute(Describer *describer, const Stub *stub, const Node *attribute) {
    const Node *arguments = attribute->attribute.arguments;
    WRITE("{.name = %s, ", c_name(unqualified_name(attribute->attribute.name->text)));
    if (node_count(arguments)) WRITE(".argument_count = %u, .arguments = (AttributeArgument[]){", arguments->count);
    NODE_FOR_EACH(argument, arguments) {
        bool is_named = argument->kind == NODE_NAMED_ARGUMENT;
        WRITE("{.name = %s, ", is_named ? c_name(argument->named_argument.name->text) : "NULL");
        write_initializer(describer, "value", stub, is_named ? argument->named_argument.value : argument);
        WRITE("}, ");
    }
    WRITE(node_count(arguments) ? "}}, " : "}, ");
}

static void write_attributes(Describer *describer, const Stub *stub, const Node *attributes) {
    uint32_t count = 0;
    NODE_FOR_EACH(attribute, attributes) {
        if (is_generator_attribute(attribute)) continue;
        if (!count++) WRITE(".attributes = {.items = (Attribute[]){");
        write_attribute(describer, stub, attribute);
    }
    if (count) WRITE("}, .count = %u}, ", count);
}

static void write_flag(Describer *describer, bool is_set, const char *flag) {
    if (is_set) WRITE(" | %s", flag);
}

static void write_attribute_flags(Describer *describer, const Node *attributes, const FlagName *names, size_t count) {
    for (size_t i = 0; i < count; i++)
        write_flag(describer, find_stub_attribute(attributes, names[i].attribute), names[i].flag);
}

static void write_modifiers(Describer *describer, uint32_t flags) {
    WRITE(".modifiers = MODIFIER_%s", flags & AST_PRIVATE ? "PRIVATE" : flags & AST_PROTECTED ? "PROTECTED" : "PUBLIC");
    write_flag(describer, flags & AST_STATIC, "MODIFIER_STATIC");
    write_flag(describer, flags & AST_FINAL, "MODIFIER_FINAL");
    write_flag(describer, flags & AST_ABSTRACT, "MODIFIER_ABSTRACT");
    write_flag(describer, flags & AST_READONLY, "MODIFIER_READONLY");
    write_flag(describer, flags & AST_PROTECTED_SET, "MODIFIER_PROTECTED_SET");
    write_flag(describer, flags & AST_PRIVATE_SET, "MODIFIER_PRIVATE_SET | MODIFIER_FINAL");
}

// Functions

static void write_default(Describer *describer, const Stub *function, const Node *expression) {
    if (!expression || is_unknown(expression)) return;
    Text text = source_text_of(function->defaults_source, expression->span);
    WRITE(".default_value = {.text = %s, ", c_name(text));
    if (expression->kind == NODE_CONSTANT || expression->kind == NODE_CLASS_CONSTANT)
        WRITE(".constant_name = %s, ", c_name(text_of(text.bytes + (text.bytes[0] == '\\'))));
    write_value(describer, function, expression);
    WRITE("}, ");
}

static void write_parameter(Describer *describer, const Stub *function, const Node *parameter) {
    static const FlagName flags[] = {{"PreferReference", "PARAMETER_PREFERS_REFERENCE"},
                                     {"PureAsString", "PARAMETER_PURE_AS_STRING"},
                                     {"SensitiveParameter", "PARAMETER_SENSITIVE"},
                                     {"Unchecked", "PARAMETER_UNCHECKED"}};
    WRITE("        {.name = %s, .flags = 0", c_name(parameter->parameter.name->text));
    write_flag(describer, parameter->flags & AST_BY_REFERENCE, "PARAMETER_BY_REFERENCE");
    write_flag(describer, parameter->flags & AST_SPREAD, "PARAMETER_VARIADIC");
    write_attribute_flags(describer, parameter->parameter.attributes, flags, COUNT_OF(flags));
    WRITE(", ");
    write_type(describer, "type", function, parameter->parameter.type);
    write_default(describer, function, parameter->parameter.default_value);
    write_attributes(describer, function, parameter->parameter.attributes);
    WRITE("},\n");
}

static bool is_marked_here_or_on_class(const Stub *function, const char *attribute) {
    return find_stub_attribute(function->attributes, attribute) ||
           (function->class && find_stub_attribute(function->class->attributes, attribute));
}

static void write_code_flags(Describer *describer, const Stub *function) {
    static const FlagName flags[] = {{"Pure", "CODE_PURE"},
                                     {"UsesCallerFrame", "CODE_USES_CALLER_FRAME"},
                                     {"CollectsNamed", "CODE_COLLECTS_NAMED"},
                                     {"OpensUrl", "CODE_OPENS_URL"},
                                     {"ServedBy", "CODE_SERVED"},
                                     {"Traceless", "CODE_TRACELESS"},
                                     {"Deprecated", "CODE_DEPRECATED"},
                                     {"NoDiscard", "CODE_NO_DISCARD"}};
    const Node *node = function->node;
    uint32_t parameter_flags = 0;
    NODE_FOR_EACH(parameter, node->function.parameters) parameter_flags |= parameter->flags;
    WRITE("    .flags = CODE_BUILTIN");
    write_flag(describer, parameter_flags & AST_SPREAD, "CODE_VARIADIC");
    write_flag(describer, parameter_flags & AST_BY_REFERENCE, "CODE_HAS_REFERENCE_PARAMETER");
    write_flag(describer, node->flags & AST_BY_REFERENCE, "CODE_RETURNS_REFERENCE");
    write_flag(describer, is_marked_here_or_on_class(function, "LooksUpNames"), "CODE_LOOKS_UP_NAMES");
    write_flag(describer, node->function.return_type && is_marked_here_or_on_class(function, "Tentative"),
               "CODE_TENTATIVE_RETURN_TYPE");
    write_attribute_flags(describer, function->attributes, flags, COUNT_OF(flags));
    WRITE(",\n");
}

static void describe_function(Describer *describer, const Stub *function) {
    const Node *node = function->node;
    const char *name = function->c_name.bytes;
    const Stub *implementation = implementation_of(function);
    if (implementation->extension != function->extension) {
        declare_class(describer, implementation->class);
        write_prototype(&describer->output, implementation);
    }
    if (!is_abstract(function)) write_adaptor(&describer->output, function);
    if (find_stub_attribute(function->attributes, "Pure")) write_pure_adaptor(&describer->output, function);

    WRITE("Code builtin_%s = {\n", name);
    WRITE("    .function = {.code = &builtin_%s, .name = %s, ", name, c_name(function->own_name));
    if (!is_abstract(function)) WRITE(".entry = entry_%s, ", name);
    if (function->class) write_modifiers(describer, node->flags | (is_abstract(function) ? AST_ABSTRACT : 0));
    WRITE("},\n");
    write_code_flags(describer, function);
    if (find_stub_attribute(function->attributes, "Pure"))
        WRITE("    .pure_argument_count = %u,\n", count_pure_parameters(function));
    const Node *reads_late = find_stub_attribute(function->attributes, "ReadsLate");
    if (reads_late)
        WRITE("    .late_argument_count = %u,\n",
              (uint32_t)evaluate_stub_expression(function, reads_late->attribute.arguments->items[0]).integer);
    if (node->function.parameters->count) {
        WRITE("    .parameter_count = %u, .required_count = %u, .parameters = (Parameter[]){\n",
              count_fixed_parameters(function), count_required_parameters(function));
        NODE_FOR_EACH(parameter, node->function.parameters) write_parameter(describer, function, parameter);
        WRITE("    },\n");
    }
    WRITE("    ");
    write_type(describer, "return_type", function, node->function.return_type);
    write_attributes(describer, function, function->attributes);
    WRITE(".extension = %s,\n};\n\n", c_string(function->extension->title));
}

// Classes

static void write_class_constant(Describer *describer, const Stub *constant) {
    bool is_case = constant->node->kind == NODE_ENUM_CASE;
    WRITE("{.name = %s, ", c_name(constant->own_name));
    write_modifiers(describer, is_case ? 0 : constant->group->flags);
    WRITE(is_case ? " | MODIFIER_ENUM_CASE, " : ", ");
    write_type(describer, "type", constant, is_case ? NULL : constant->group->group.type);
    write_initializer(describer, "value", constant,
                      is_case ? constant->node->enum_case.value : constant->node->declarator.value);
    write_attributes(describer, constant, constant->attributes);
    WRITE("}");
}

static void write_property(Describer *describer, const Stub *property) {
    uint32_t flags = property->group->flags | (property->class->node->flags & AST_READONLY);
    if ((flags & AST_READONLY) && !(flags & (AST_SET_VISIBILITY | AST_PROTECTED | AST_PRIVATE)))
        flags |= AST_PROTECTED_SET;
    WRITE("{.name = %s, ", c_name(property->own_name));
    write_modifiers(describer, flags);
    write_flag(describer, find_stub_attribute(property->attributes, "Virtual"), "MODIFIER_VIRTUAL");
    WRITE(", ");
    write_type(describer, "type", property, property->group->group.type);
    write_initializer(describer, "default_value", property, property->node->declarator.value);
    write_attributes(describer, property, property->attributes);
    WRITE("}");
}

static void write_code_address(Describer *describer, const Stub *stub) { WRITE("&builtin_%s", stub->c_name.bytes); }
static void write_class_address(Describer *describer, const Stub *stub) { WRITE("&class_%s", stub->c_name.bytes); }
static void write_constant_address(Describer *describer, const Stub *stub) {
    WRITE("&constant_%s", stub->c_name.bytes);
}

static void write_class_name(Describer *describer, const Stub *class) {
    WRITE("{%s, &class_%s}", c_name(class->name), class->c_name.bytes);
}

// Writes the field `plural`, an array of `type`, and its length, `singular`_count.
static void write_list(Describer *describer, const char *singular, const char *plural, const char *type,
                       StubVector stubs, void (*write_item)(Describer *, const Stub *)) {
    if (!stubs.count) return;
    WRITE("    .%s_count = %zu, .%s = (%s[]){\n", singular, stubs.count, plural, type);
    VECTOR_FOR_EACH(stub, &stubs) {
        WRITE("        ");
        write_item(describer, *stub);
        WRITE(",\n");
    }
    WRITE("    },\n");
}

static void write_class_flags(Describer *describer, const Stub *class) {
    static const FlagName flags[] = {{"AllowDynamicProperties", "CLASS_ALLOWS_DYNAMIC_PROPERTIES"},
                                     {"StrictProperties", "CLASS_FORBIDS_DYNAMIC_PROPERTIES"},
                                     {"NotSerializable", "CLASS_NOT_SERIALIZABLE"},
                                     {"NotCloneable", "CLASS_NOT_CLONEABLE"}};
    WRITE("    .flags = CLASS_BUILTIN");
    write_flag(describer, class->node->flags & AST_ABSTRACT, "CLASS_ABSTRACT");
    write_flag(describer, class->node->flags & AST_FINAL, "CLASS_FINAL");
    write_flag(describer, class->node->flags & AST_READONLY, "CLASS_READONLY");
    write_attribute_flags(describer, class->attributes, flags, COUNT_OF(flags));
    WRITE(",\n");
}

static void write_ancestors(Describer *describer, const Stub *class) {
    if (class->node->class.parent) {
        WRITE("    .parent = ");
        write_class_name(describer, require_stub_class(class, class->node->class.parent));
        WRITE(",\n");
    }
    StubVector interfaces = {0};
    NODE_FOR_EACH(name, class->node->class.interfaces)
        VECTOR_PUSH(&interfaces, (Stub *)require_stub_class(class, name));
    write_list(describer, "interface", "interfaces", "ClassName", interfaces, write_class_name);
}

static void describe_class(Describer *describer, const Stub *class) {
    const Node *node = class->node;
    const char *name = class->c_name.bytes;
    const char *kind = node->flags & AST_INTERFACE ? "INTERFACE" : node->flags & AST_ENUM ? "ENUM" : "CLASS";
    VECTOR_FOR_EACH(method, &class->methods) describe_function(describer, *method);

    if (class->properties.count) WRITE("Property properties_%s[%zu];\n", name, class->properties.count);
    if (class->constants.count) WRITE("ClassConstant constants_%s[%zu];\n", name, class->constants.count);
    WRITE("static const ClassDeclaration declaration_%s = {\n", name);
    if (class->properties.count) WRITE("    .property_storage = properties_%s,\n", name);
    if (class->constants.count) WRITE("    .constant_storage = constants_%s,\n", name);
    WRITE("    .name = %s, .kind = KIND_%s,\n", c_name(class->name), kind);
    write_class_flags(describer, class);
    write_ancestors(describer, class);
    write_list(describer, "constant", "constants", "ConstantDeclaration", class->constants, write_class_constant);
    write_list(describer, "property", "properties", "PropertyDeclaration", class->properties, write_property);
    write_list(describer, "method", "methods", "Code *", class->methods, write_code_address);
    WRITE("    ");
    if (node->class.backing_type)
        WRITE(".backing_tag = %s, ", text_is(node->class.backing_type->text, "int") ? "TAG_INT" : "TAG_STRING");
    if (find_stub_attribute(class->attributes, "Handlers")) WRITE(".handlers = &handlers_%s, ", name);
    write_attributes(describer, class, class->attributes);
    WRITE(".extension = %s,\n};\n", c_string(class->extension->title));
    WRITE(
        "Class class_%s = {.header = STATIC_HEADER(TAG_POINTER), .class = &class_%s, .declaration = &declaration_%s,\n"
        "    .name = %s, .kind = KIND_%s};\n\n",
        name, name, name, c_name(class->name), kind);
}

// The extension

static void describe_constant(Describer *describer, const Stub *constant) {
    WRITE("Constant constant_%s = {.name = %s, ", constant->c_name.bytes, c_name(constant->name));
    write_value(describer, constant, constant->node->declarator.value);
    write_attributes(describer, constant, constant->attributes);
    WRITE(".extension = %s};\n", c_string(constant->extension->title));
}

static int compare_names(const void *left, const void *right) {
    return strcmp((*(Stub *const *)left)->name.bytes, (*(Stub *const *)right)->name.bytes);
}

static int compare_names_caseless(const void *left, const void *right) {
    return strcasecmp((*(Stub *const *)left)->name.bytes, (*(Stub *const *)right)->name.bytes);
}

static StubVector sorted(const StubVector *stubs, int (*compare)(const void *, const void *)) {
    StubVector copy = {0};
    VECTOR_FOR_EACH(stub, stubs) VECTOR_PUSH(&copy, *stub);
    VECTOR_SORT(&copy, compare);
    return copy;
}

static void describe_all(Describer *describer, const StubVector *stubs, void (*describe)(Describer *, const Stub *)) {
    VECTOR_FOR_EACH(stub, stubs) {
        declare_mentions(describer, *stub, (*stub)->node);
        describe(describer, *stub);
    }
}

static void write_indexed_list(Describer *describer, const char *singular, const char *plural, const char *type,
                               StubVector stubs, void (*write_item)(Describer *, const Stub *)) {
    if (!stubs.count) return;
    write_list(describer, singular, plural, type, stubs, write_item);
    uint32_t size = name_index_size(stubs.count), *slots = NEW_ARRAY(uint32_t, size);
    for (size_t i = 0; i < stubs.count; i++)
        name_index_add(slots, size, name_hash(stubs.items[i]->name.bytes, stubs.items[i]->name.length), i);
    WRITE("    .%s_index = {%u, (const uint32_t[]){", singular, size - 1);
    for (uint32_t i = 0; i < size; i++) WRITE("%u,", slots[i]);
    WRITE("}},\n");
}

Text generate_descriptions(const StubExtension *extension) {
    Describer *describer = NEW(Describer);
    text_append_format(
        &describer->preamble,
        "#include \"%s_stubs.h\"\n#include \"rt/core/library/adaptor.h\"\n\n#define NAME FILE_SCOPE_LITERAL\n\n",
        extension->folder.bytes);
    describe_all(describer, &extension->constants, describe_constant);
    describe_all(describer, &extension->functions, describe_function);
    describe_all(describer, &extension->classes, describe_class);

    WRITE("const Extension extension_%s = {\n    .name = %s,\n", extension->folder.bytes, c_string(extension->title));
    write_indexed_list(describer, "function", "functions", "Code *const",
                       sorted(&extension->functions, compare_names_caseless), write_code_address);
    write_indexed_list(describer, "class", "classes", "Class *const",
                       sorted(&extension->classes, compare_names_caseless), write_class_address);
    write_indexed_list(describer, "constant", "constants", "Constant *const",
                       sorted(&extension->constants, compare_names), write_constant_address);
    if (extension->has_offers) WRITE("    .offers = offers_%s,\n", extension->folder.bytes);
    WRITE("};\n");
    text_append_char(&describer->preamble, '\n');
    return text_concat(text_finish(&describer->preamble), text_finish(&describer->output));
}
