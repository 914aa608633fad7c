// codegen/translate/objects.c: `new` and `clone`.
#include "codegen/translate/call.h"
#include "rt/core/classes/link.h"
#include "sema/ir/constants.h"

// A pointer if it has to be worked out.
static Value plain_default(const PropertyDeclaration *property) {
    bool is_typed = type_is_declared(&property->type);
    if (property->default_value.code) return value_pointer(NULL);
    Value value = property->default_value.value;
    if (!value.tag) return is_typed ? (Value){.bits = SLOT_NEVER_SET} : VALUE_NULL;
    return !is_typed || type_has_tag(&property->type, value.tag) ? value : value_pointer(NULL);
}

static bool has_few_plain_defaults(const Class *class) {
    enum { MOST_SLOTS = 12 };
    bool is_plain = !class->declaration->extension && class->slot_count <= MOST_SLOTS;
    for (uint32_t slot = 0; is_plain && slot < class->slot_count; slot++)
        is_plain = plain_default(class->slot_properties[slot]->declaration).tag != TAG_POINTER;
    return is_plain;
}

static Ssa *new_object(Builder *builder, const Class *class, Ssa *const *values) {
    Ssa model = {
        .opcode = SSA_NEW_OBJECT, .bound = facts_of_instance(TYPE_OBJECT, class, RELATION_EXACT), .subject = class};
    return cursor_put(&builder->at, model, values, class->slot_count);
}

static Ssa *exactly(Ssa *object, const Class *class) {
    object->facts = object->bound = facts_of_instance(TYPE_OBJECT, class, RELATION_EXACT);
    return object;
}

// The defaults are operands, so that a constructor that is inlined can overwrite them for free.
static Ssa *allocate(Builder *builder, const Class *class) {
    if (!has_few_plain_defaults(class) || !is_favoured(builder))
        return exactly(PUT_HELPER(builder, object_allocate, address(builder, ADDRESS_CLASS, class)), class);
    Ssa **values = NEW_ARRAY(Ssa *, class->slot_count + 1);
    for (uint32_t slot = 0; slot < class->slot_count; slot++)
        values[slot] = transfer(
            builder, retain(builder, constant(builder, plain_default(class->slot_properties[slot]->declaration))));
    return new_object(builder, class, values);
}

// Generic code serves the collector as it makes the object.
static void guard_no_collection(Builder *builder) {
    if (builder->exits_are_costly) {
        builder->now.polls = true;
        return;
    }
    Ssa model = {.opcode = SSA_IS_INTERRUPTED, .number = UINT32_MAX};
    builder->now.is_no_failure = true;
    guard_exactly(builder, PUT(builder, NOT, cursor_put(&builder->at, model, NO_OPERANDS)));
    builder->now.is_no_failure = false;
}

// For `new static`, where the class is only known to be this one or a subclass.
static Ssa *allocate_called_class(Builder *builder, const Class *ancestor) {
    Ssa *class = PUT(builder, CLASS_OF, *receiver_slot(builder));
    guard_warm(builder, has_flags(builder, class, offsetof(Class, flags), CLASS_INSTANTIABLE, MEMORY_DESCRIPTION));
    guard_no_collection(builder);
    Ssa *object = PUT_HELPER(builder, object_allocate, class);
    object->facts = object->bound = facts_of_instance(TYPE_OBJECT, ancestor, RELATION_INSTANCE);
    return object;
}

static Ssa *allocate_named_class(Builder *builder, const Class *class) {
    guard_class_ready(builder, class, CLASS_INSTANTIABLE);
    guard_no_collection(builder);
    return allocate(builder, class);
}

bool translate_begin_new(Builder *builder) {
    const Class *class = class_for_method(builder, literal_intern(text_of("__construct")));
    if (!class || !class_is_linked(class) || class->handlers != &ordinary_handlers || class->kind != KIND_CLASS)
        return false;
    const Function *constructor = class->magic.construct;
    if (constructor && (function_is_builtin(constructor) || !code_fits_scope(constructor->code, constructor->scope) ||
                        !method_is_visible(constructor, builder->scope)))
        return false;
    if (constructor && !builder->knows_scope && !(constructor->modifiers & MODIFIER_PUBLIC)) return false;
    Ssa **slots = &builder->slots[builder->now.op->result.index];
    slots[1] = (class_operand(builder) ? allocate_named_class : allocate_called_class)(builder, class);
    slots[0] = constructor ? address(builder, ADDRESS_FUNCTION, constructor)
                           : address(builder, ADDRESS_SYMBOL, "no_constructor");
    return true;
}

bool translate_clone(Builder *builder) {
    Ssa *object = operand_value(builder, 0);
    const Class *class = object->facts.class;
    if (!ssa_is(object, TYPE_OBJECT) || object->facts.relation != RELATION_EXACT || !class_is_linked(class) ||
        class->handlers != &ordinary_handlers || class->magic.clone || (class->flags & CLASS_NOT_CLONEABLE))
        return false;
    Ssa *flags = load_unsigned(builder, object, FIELD_OF(Counted, flags), MEMORY_DESCRIPTION);
    guard(builder,
          PUT(builder, EQUAL, PUT(builder, BIT_AND, flags, integer(builder, OBJECT_LAZY)), integer(builder, 0)));
    guard_no_collection(builder);
    return set_result(builder, exactly(PUT_HELPER(builder, object_copy, object), class));
}
