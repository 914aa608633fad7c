// rt/core/classes/enum.c: the members that every enum has, and its case objects.
#include <inttypes.h>

#include "core_stubs.h"
#include "rt/core/classes/link.h"
#include "rt/core/values/convert.h"

enum { NAME_SLOT, VALUE_SLOT };

static bool is_case(const ClassConstant *constant) { return constant->declaration->modifiers & MODIFIER_ENUM_CASE; }

Value enum_make_case(const ClassConstant *constant) {
    Class *class = constant->owner;
    Tag backing_tag = class->declaration->backing_tag;
    Value backing = backing_tag ? initializer_evaluate(&constant->declaration->value, class) : VALUE_NULL;
    if (backing_tag && backing.tag != backing_tag && !has_thrown())
        throw_error(CLASS(TypeError), "Enum case type %s does not match enum backing type %s", value_type_name(backing),
                    backing_tag == TAG_INT ? "int" : "string");
    if (has_thrown()) return backing;
    Object *object = object_allocate(class);
    object->slots[NAME_SLOT] = value_string(string_retain(constant->declaration->name));
    if (backing_tag) object->slots[VALUE_SLOT] = backing;
    return value_object(object);
}

Object *enum_case(Class *class, const char *name) {
    return class_constant_value(array_find_c(class->constants, name)->pointer)->object;
}

static Value list_cases(Class *class) {
    Array *cases = array_new(array_count(class->constants));
    ARRAY_FOR_EACH(entry, class->constants) {
        const Value *value =
            is_case(entry.value.pointer) && !has_thrown() ? class_constant_value(entry.value.pointer) : NULL;
        if (value) array_append(cases, value_retain(*value));
    }
    return value_array(cases);
}

static Key key_of_backing(Value backing) {
    return backing.tag == TAG_INT ? key_int(backing.integer) : key_name(backing.string);
}

bool enum_index_cases(Class *class) {
    if (class->cases_by_value) return true;
    Array *cases = list_cases(class).array, *index = array_new(0);
    ARRAY_FOR_EACH(entry, cases) {
        const Value *slots = entry.value.object->slots;
        Value *place = array_place(index, key_of_backing(slots[VALUE_SLOT]));
        if (place->tag == TAG_NULL)
            *place = value_retain(entry.value);
        else if (!has_thrown())
            throw_error(CLASS(Error), "Duplicate value in enum %s for cases %s and %s", class->name->bytes,
                        place->object->slots[NAME_SLOT].string->bytes, slots[NAME_SLOT].string->bytes);
    }
    array_release(cases);
    UNDO_SAVE(class->cases_by_value);
    if (has_thrown())
        array_release(index);
    else
        class->cases_by_value = index;
    return !has_thrown();
}

// The signature says string|int, which holds only for an enum of strings without strict_types.
static bool coerce_backing(Tag tag) {
    const Frame *caller = request.frame->caller;
    bool is_strict = caller && (frame_code(caller)->flags & CODE_STRICT_TYPES);
    return builtin_coerce(request.frame, 0, &(Type){.mask = 1U << tag | (is_strict ? 0 : TYPE_INT)});
}

static Value case_for(Class *class, Value backing, bool must_exist) {
    Value *found = array_find(class->cases_by_value, key_of_backing(backing));
    if (found) return value_retain(*found);
    if (must_exist && backing.tag == TAG_INT)
        throw_error(CLASS(ValueError), "%" PRId64 " is not a valid backing value for enum %s", backing.integer,
                    class->name->bytes);
    else if (must_exist)
        throw_error(CLASS(ValueError), "\"%s\" is not a valid backing value for enum %s", backing.string->bytes,
                    class->name->bytes);
    return VALUE_NULL;
}

static Value find_case(Class *class, const Value *argument, bool must_exist) {
    Tag tag = class->declaration->backing_tag;
    if ((argument->tag != tag && !coerce_backing(tag)) || !enum_index_cases(class)) return VALUE_NULL;
    if (argument->tag == tag) return case_for(class, *argument, must_exist);
    Value text = value_string(string_from_int(argument->integer)), found = case_for(class, text, must_exist);
    value_release(text);
    return found;
}

void enum_method_entry(Value *result, Function *function, void *receiver, Value *arguments, size_t count) {
    Frame frame;
    const Code *code = function->code;
    builtin_enter(&frame, function, receiver, arguments, count);
    if (count != code->parameter_count && !builtin_bind(&frame))
        *result = VALUE_NULL;
    else if (count == 0)
        *result = list_cases(function->scope);
    else
        *result = find_case(function->scope, &arguments[0], !(code->return_type.mask & TYPE_NULL));
    builtin_leave(&frame);
}

static PER_PROCESS Parameter value_parameter = {.name = FILE_SCOPE_LITERAL("value"),
                                                .type.mask = TYPE_INT | TYPE_STRING};

#define ENUM_METHOD(self, text, count, returned)                                              \
    PER_PROCESS Code self = {.function = {&self, enum_method_entry, FILE_SCOPE_LITERAL(text), \
                                          .modifiers = MODIFIER_PUBLIC | MODIFIER_STATIC},    \
                             .flags = CODE_BUILTIN,                                           \
                             .parameter_count = (count),                                      \
                             .required_count = (count),                                       \
                             .parameters = &value_parameter,                                  \
                             .return_type.mask = (returned)}
ENUM_METHOD(builtin_enum_cases, "cases", 0, TYPE_ARRAY);
ENUM_METHOD(builtin_enum_from, "from", 1, TYPE_STATIC);
ENUM_METHOD(builtin_enum_tryFrom, "tryFrom", 1, TYPE_STATIC | TYPE_NULL);

#define ENUM_PROPERTY(text, type_mask) \
    {.name = FILE_SCOPE_LITERAL(text), .modifiers = MODIFIER_PUBLIC | MODIFIER_READONLY, .type.mask = (type_mask)}
enum { NAME_PROPERTY, INT_PROPERTY, STRING_PROPERTY };
const PropertyDeclaration enum_properties[] = {ENUM_PROPERTY("name", TYPE_STRING), ENUM_PROPERTY("value", TYPE_INT),
                                               ENUM_PROPERTY("value", TYPE_STRING)};

static void add_method(Class *class, Code *code) {
    if (class_find_method(class, code->function.name))
        fatal_error_at((Location){class->declaration->file, class->declaration->line}, "Cannot redeclare %s::%s()",
                       class->name->bytes, string_lower(code->function.name)->bytes);
    link_add_method(class, link_instantiate_method(class, code));
}

void link_enum_members(Class *class) {
    Tag backing_tag = class->declaration->backing_tag;
    class->flags |= CLASS_FORBIDS_DYNAMIC_PROPERTIES | CLASS_NOT_CLONEABLE;
    link_add_property(class, &enum_properties[NAME_PROPERTY]);
    add_method(class, &builtin_enum_cases);
    if (!backing_tag) return;
    link_add_property(class, &enum_properties[backing_tag == TAG_INT ? INT_PROPERTY : STRING_PROPERTY]);
    add_method(class, &builtin_enum_from);
    add_method(class, &builtin_enum_tryFrom);
}
