// rt/core/ops/classes.c: operations on classes and constants, and declarations.
#include "core_stubs.h"
#include "rt/core/classes/declare.h"
#include "rt/core/ops/operations.h"
#include "rt/core/ops/quick.h"
#include "rt/core/request/image.h"
#include "rt/core/values/convert.h"

Class *operand_class(const Value *operand) {
    if (operand->tag == TAG_POINTER) return operand->pointer;
    if (operand->tag == TAG_STRING) return class_require(operand->string);
    if (operand->integer == RELATIVE_STATIC && request.frame->receiver) return receiver_class(request.frame->receiver);
    return class_relative_to((RelativeClass)operand->integer, frame_scope());
}

static Class *class_named_by(Value value, Class *(*look_up)(String *name)) {
    Class *class = value.tag == TAG_OBJECT ? value.object->class : NULL;
    if (value.tag == TAG_STRING)
        class = look_up(value.string);
    else if (!class && !has_thrown())
        throw_error(CLASS(Error), "Class name must be a valid object or a string");
    return class;
}

void op_find_class(Value *result, const Value *source) {
    *result = value_pointer(class_named_by(operand_read(source), class_require));
}

void op_class_name(Value *result, const Value *operand) {
    static const char *const words[] = {"", "self", "parent", "static"};
    *result = VALUE_NULL;
    if (!operand)
        *result = value_string(frame_scope() ? string_retain(frame_scope()->name) : string_empty());
    else if (!frame_scope())
        throw_error(CLASS(Error), "Cannot use \"%s\" in the global scope", words[operand->integer]);
    else if (operand->integer == RELATIVE_PARENT && !frame_scope()->parent)
        throw_error(CLASS(Error), "Cannot use \"parent\" when current class scope has no parent");
    else
        *result = value_string(string_retain(operand_class(operand)->name));
}

void op_class_of(Value *result, const Value *object) {
    Value value = operand_read(object);
    *result = value.tag == TAG_OBJECT ? value_string(string_retain(value.object->class->name)) : VALUE_NULL;
    if (value.tag != TAG_OBJECT) throw_error(CLASS(TypeError), "Cannot use \"::class\" on %s", value_name(value));
}

bool op_instanceof(const Value *operand, const Value *class, Site *site) {
    Value value = operand_read(operand);
    if (value.tag != TAG_OBJECT) return false;
    Class *wanted = site ? site->target : NULL;
    bool is_known = wanted && (wanted->flags & CLASS_LINKED);
    if (is_known && site->key == value.object->class) return site->detail;
    if (!is_known) wanted = class->tag == TAG_STRING ? class_find(class->string) : operand_class(class);
    bool is_instance = wanted && object_is(value.object, wanted);
    if (!site || !wanted) return is_instance;
    bool lasts = class_lasts(value.object->class) && (is_known ? !site->is_saved : name_lasts(wanted, class));
    site_fill(site, value.object->class, wanted, is_instance, lasts);
    return is_instance;
}

// A class that is not loaded has no instances, so nothing is autoloaded.
bool op_instanceof_dynamic(const Value *operand, const Value *class) {
    const Class *wanted = class_named_by(operand_read(class), class_find);
    Value value = operand_read(operand);
    return wanted && value_is_instance(value, wanted);
}

void op_constant(Value *result, const Value *name, const Value *fallback, Site *site) {
    const Value *value = site->target;
    if (UNLIKELY(!value)) {
        Constant *constant = constant_find(name->string);
        if (!constant && fallback) constant = constant_find(fallback->string);
        if (!constant)
            throw_error(CLASS(Error), "Undefined constant \"%s\"", name->string->bytes);
        else
            value = constant_use(constant);
        if (value && !constant_is_deprecated(constant))
            site_fill(site, NULL, value, 0, constant->extension && !constant->compute && !fallback);
    }
    *result = value ? value_retain(*value) : VALUE_NULL;
}

static const Value *fetch_class_constant(Class *class, const Value *operand, String *name, Site *site) {
    static const char *const words[] = {"", "self", "parent", "static"};
    const char *written = class->name->bytes;
    if (frame_code(request.frame)->flags & CODE_INITIALIZER)
        written = operand->tag == TAG_INT      ? words[operand->integer]
                  : operand->tag == TAG_STRING ? operand->string->bytes
                                               : written;
    if (class->declaration->backing_tag && !(frame_code(request.frame)->flags & CODE_INITIALIZER) &&
        !(class->flags & CLASS_BUILTIN) && class_find_constant(class, name) && !enum_index_cases(class))
        return NULL;
    const Value *value = class_constant_fetch_as(class, written, name, frame_scope());
    if (value && site && !attributes_find(&class_find_constant(class, name)->declaration->attributes, "Deprecated"))
        site_fill(site, class, value, 0, name_lasts(class, operand));
    return value;
}

void op_class_constant(Value *result, const Value *operand, const Value *name, Site *site) {
    Class *class = class_by_site(site, operand, CLASS_LINKED);
    *result = VALUE_NULL;
    if (!class) return;
    bool is_known = site && site->key == class && ((const Value *)site->target)->tag;
    const Value *value = is_known ? site->target
                         : site   ? class_constant_if_settled(class, name->string, frame_scope())
                                  : NULL;
    if (value) {
        if (!is_known) site_fill(site, class, value, 0, name_lasts(class, operand));
        *result = value_retain(*value);
        return;
    }
    Value member = operand_read(name);
    if (member.tag != TAG_STRING)
        throw_error(CLASS(TypeError), "Cannot use value of type %s as class constant name",
                    member.tag == TAG_OBJECT ? "object" : value_type_name(member));
    else if (!site && string_is_caseless(member.string, "class"))
        *result = value_string(string_retain(class->name));
    else
        value = fetch_class_constant(class, operand, member.string, site);
    if (value) *result = value_retain(*value);
}

void op_clone(Value *result, const Value *object) {
    Value value = operand_read(object);
    *result =
        value.tag == TAG_OBJECT ? value_object_or_null(object_clone(value.object, frame_scope(), NULL)) : VALUE_NULL;
    if (value.tag != TAG_OBJECT && !has_thrown())
        throw_error(CLASS(TypeError), "clone(): Argument #1 ($object) must be of type object, %s given",
                    value_name(value));
}

void op_include(Value *result, const Value *path, size_t inclusion) {
    String *text = value_to_string(operand_read(path));
    *result = has_thrown()                ? VALUE_NULL
              : inclusion == INCLUDE_EVAL ? unit_evaluate(text)
                                          : unit_include(text, (Inclusion)inclusion);
    string_release(text);
}

void op_declare_function(Code *code) { function_declare(code, (Location){code->file, code->line}); }

void op_declare_class(Value *result, Class *storage) {
    const ClassDeclaration *declaration = storage->declaration;
    Class *class = table_find(request.classes, declaration->key);
    bool was_hoisted = class && class->declaration == declaration && (class->flags & CLASS_AWAITS_STATEMENT);
    if (was_hoisted)
        class->flags &= ~(uint32_t)CLASS_AWAITS_STATEMENT;
    else if (!class || !(declaration->flags & CLASS_ANONYMOUS))
        class = class_declare(storage);
    if (result) *result = value_pointer(class);
}

void op_declare_constant(const Value *name, Value *value, Attributes *attributes) {
    constant_define(name->string, *value, attributes);
}
