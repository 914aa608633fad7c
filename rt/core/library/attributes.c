// rt/core/library/attributes.c: the objects of attributes, PHP's own attribute classes and the messages that they ask
// for.
#include "rt/core/library/attributes.h"

#include "core_stubs.h"

Array *attribute_arguments(const Attribute *attribute, Class *scope) {
    Array *arguments = array_new(attribute->argument_count);
    for (uint32_t i = 0; i < attribute->argument_count && !has_thrown(); i++) {
        const AttributeArgument *argument = &attribute->arguments[i];
        Value value = initializer_evaluate(&argument->value, scope);
        array_set(arguments, argument->name ? key_name(argument->name) : key_int(i), value);
    }
    if (!has_thrown()) return arguments;
    array_release(arguments);
    return NULL;
}

static Object *construct(const Attribute *attribute, Class *class, Class *scope) {
    Array *arguments = attribute_arguments(attribute, scope);
    Object *object = arguments ? object_new(class) : NULL;
    Function *constructor = class->magic.construct;
    if (object && constructor && !(constructor->modifiers & MODIFIER_PUBLIC))
        throw_error(CLASS(Error), "Call to %s %s::__construct() from global scope",
                    visibility_name(constructor->modifiers), constructor->scope->name->bytes);
    else if (object && constructor)
        value_release(function_call_with_array(constructor, object, arguments));
    else if (object && array_count(arguments))
        throw_error(CLASS(Error), "Attribute class %s does not have a constructor, cannot pass arguments",
                    class->name->bytes);
    array_release(arguments);
    if (!has_thrown()) return object;
    if (object) object->header.flags |= OBJECT_DESTRUCTED;
    object_release(object);
    return NULL;
}

// The frame stands for the attribute itself: it gives the call its line and its strictness.
Object *attribute_instantiate(const Attribute *attribute, Class *class, Class *scope, String *file) {
    Point point = {.line = attribute->line};
    Code code = {.function = {.code = &code, .name = attribute->name},
                 .flags = CODE_FILE | (attribute->is_strict ? CODE_STRICT_TYPES : 0),
                 .file = file,
                 .point_count = 1,
                 .whole_points = &point};
    Frame frame = {.caller = request.frame, .function = &code.function};
    if (file) request.frame = &frame;
    Object *object = construct(attribute, class, scope);
    request.frame = frame.caller;
    return object;
}

static void add_detail(Buffer *message, const char *joint, Value detail) {
    if (detail.tag != TAG_STRING || !detail.string->length) return;
    buffer_add_c(message, joint);
    buffer_add_string(message, detail.string);
}

// Ends the message with what the attribute of this class says, and raises it.
static void raise_with_details(ErrorLevel level, Buffer *message, const Attributes *attributes, Class *class,
                               Class *scope) {
    const Attribute *attribute = attributes_find(attributes, class->name->bytes);
    bool has_details = attribute && attribute->argument_count;
    Object *details = has_details ? attribute_instantiate(attribute, class, scope, NULL) : NULL;
    if (details && class == &class_Deprecated) add_detail(message, " since ", details->slots[SLOT_Deprecated__since]);
    _Static_assert(SLOT_Deprecated__message == SLOT_NoDiscard__message, "both have their message in one slot");
    if (details) add_detail(message, ", ", details->slots[SLOT_Deprecated__message]);
    object_release(details);
    String *text = buffer_finish(message);
    if (details || !has_details) raise_message(level, current_location(), text);
    string_release(text);
}

void raise_deprecated_use(const char *subject, const Attributes *attributes, Class *scope, bool is_builtin) {
    Buffer message = {0};
    buffer_add_format(&message, "%s is deprecated", subject);
    raise_with_details(is_builtin ? LEVEL_DEPRECATED : LEVEL_USER_DEPRECATED, &message, attributes, CLASS(Deprecated),
                       scope);
}

void raise_discarded_result(const Function *function) {
    Buffer message = {0};
    String *name = function_full_name(function);
    buffer_add_format(&message,
                      "The return value of %s %s() should either be used or intentionally ignored by casting it as "
                      "(void)",
                      function->scope ? "method" : "function", name->bytes);
    string_release(name);
    raise_with_details(function_is_builtin(function) ? LEVEL_WARNING : LEVEL_USER_WARNING, &message,
                       &function->code->attributes, CLASS(NoDiscard), function->scope);
}

static void initialize(Object *self, String *name, Value value) {
    if (!has_thrown()) object_write(self, name, self->class, value_retain(value));
}

void php_Attribute____construct(Object *self, int64_t flags) { initialize(self, LITERAL("flags"), value_int(flags)); }

void php_ReturnTypeWillChange____construct(UNUSED Object *self) {}

void php_AllowDynamicProperties____construct(UNUSED Object *self) {}

void php_SensitiveParameter____construct(UNUSED Object *self) {}

void php_Override____construct(UNUSED Object *self) {}

void php_Deprecated____construct(Object *self, String *message, String *since) {
    initialize(self, LITERAL("message"), value_string_or_null(message));
    initialize(self, LITERAL("since"), value_string_or_null(since));
}

void php_NoDiscard____construct(Object *self, String *message) {
    initialize(self, LITERAL("message"), value_string_or_null(message));
}

static Array *hide_properties(UNUSED Object *object, UNUSED Purpose purpose) { return array_empty(); }

const ObjectHandlers handlers_SensitiveParameterValue = {.properties = hide_properties};

void php_SensitiveParameterValue____construct(Object *self, Value value) { initialize(self, LITERAL("value"), value); }

Value php_SensitiveParameterValue__getValue(Object *self) {
    return object_read(self, LITERAL("value"), self->class, FETCH_READ);
}

Array *php_SensitiveParameterValue____debugInfo(UNUSED Object *self) { return array_empty(); }
