// codegen/translate/types.c: checks of classes and of declared types.
#include "codegen/translate/operation.h"

// Classes.

Ssa *is_instance(Builder *builder, Ssa *value, const Class *class, Relation relation) {
    Ssa model = {
        .opcode = SSA_IS_INSTANCE, .kind = class_has_no_subclass(class) ? RELATION_EXACT : relation, .subject = class};
    return cursor_put(&builder->at, model, SSA_LIST(value));
}

Ssa *guard_class(Builder *builder, Ssa *object, const Class *class, Relation relation, Guard *how) {
    if (facts_imply_class(object->facts, class, relation)) return object;
    Ssa *condition = is_instance(builder, object, class, relation);
    how(builder, condition);
    return refine(builder, object, facts_of_instance(TYPE_OBJECT, class, relation), condition);
}

// Whether its name can mean no other class.
static bool owns_its_name(const Class *class) {
    return class && class_is_linked(class) && !class->declaration->extension && !plan_hazards().unknown_classes;
}

bool translate_instanceof(Builder *builder) {
    Value named = constant_operand(builder, 1);
    bool is_self = named.tag == TAG_INT && named.integer == RELATIVE_SELF && builder->scope;
    if (named.tag != TAG_STRING && !is_self) return false;
    const Class *class = is_self ? builder->scope : class_named(named.string);
    Ssa *value = operand_value(builder, 0);
    if (is_self || owns_its_name(class))
        return set_result(builder, is_instance(builder, value, class, RELATION_INSTANCE));
    return set_result(builder, cursor_put(&builder->at, (Ssa){.opcode = SSA_IS_INSTANCE_BY_NAME, .subject = class},
                                          SSA_LIST(value, constant(builder, named), operation_site(builder))));
}

Ssa *class_name(Builder *builder, Ssa *class) {
    const Class *known = ssa_address(class, ADDRESS_CLASS);
    if (known && !(known->declaration->flags & CLASS_ANONYMOUS) && !known->declaration->extension)
        return constant(builder, value_string(known->declaration->name));
    Ssa *name = retag(builder, load_pointer(builder, class, offsetof(Class, name), MEMORY_NONE), TAG_STRING);
    name->traits |= IS_LASTING;
    return name;
}

bool translate_class_of(Builder *builder) {
    Ssa *object = operand_value(builder, 0);
    return assume(builder, &object, TYPE_OBJECT) &&
           set_borrowed_result(builder, class_name(builder, PUT(builder, CLASS_OF, object)));
}

// Declared types.

uint32_t simple_tags_of(const Type *type) {
    if (!type_is_declared(type)) return TYPE_MIXED;
    bool takes_objects = type->class_count || (type->mask & (TYPE_STATIC | TYPE_CALLABLE));
    return (type->mask & TYPE_MIXED) | (takes_objects ? TYPE_OBJECT : 0);
}

static const Class *class_in_type(const TypeClass *member, const Class *scope) {
    RelativeClass relative = relative_class_named(member->name);
    return relative == RELATIVE_SELF ? scope : relative ? NULL : class_named(member->name);
}

// The one class that its objects are instances of, if that is predicted.
static const Class *only_class(const Type *type, const Class *scope) {
    bool has_one = type->class_count == 1 && !(type->mask & (TYPE_OBJECT | TYPE_STATIC | TYPE_CALLABLE));
    return has_one ? class_in_type(type->classes, scope) : NULL;
}

Facts facts_of_type(const Type *type, const Class *scope) {
    const Class *class = only_class(type, scope);
    bool is_certain = class && (class == scope || owns_its_name(class));
    return is_certain ? facts_of_instance(tags_of_type(type), class, RELATION_INSTANCE)
                      : facts_of_tags(tags_of_type(type));
}

static Ssa *int_to_float(Builder *builder, Ssa *scalar) {
    if (ssa_is(scalar, TYPE_NUMBER)) return PUT(builder, TO_FLOAT, scalar);
    Ssa *is_int = has_tags(builder, scalar, TYPE_INT), *is_other = PUT(builder, NOT, is_int);
    Fork fork = fork_if(builder, is_int, EVEN);
    fork_else(builder, &fork, PUT(builder, TO_FLOAT, PUT(builder, BITS_OF, scalar)));
    return fork_end(builder, &fork, cursor_refine(&builder->at, scalar, facts_of_tags(TAGS_ALL & ~TYPE_INT), is_other));
}

// Code that converts scalars as a matter of course has the runtime do it, and any other misfit is an error.
bool fit_tags(Builder *builder, Ssa **value, uint32_t tags) {
    bool widens = (tags & TYPE_NUMBER) == TYPE_FLOAT && !(tags & TAGS_COUNTED);
    uint32_t accepted = tags | (widens ? TYPE_INT : 0), expected = expected_tags(*value);
    uint32_t misfits = expected & TYPE_SCALAR & ~accepted & ~(uint32_t)TYPE_FALSE;
    bool may_convert = !(builder->code->flags & CODE_STRICT_TYPES) || (misfits == TYPE_INT && (tags & TYPE_FLOAT));
    bool converts = may_convert && misfits && (tags & TYPE_SCALAR) && !tags_within(TYPE_MIXED, expected);
    if (!ssa_is(*value, accepted) && !(converts ? narrow : assume)(builder, value, accepted)) return false;
    if (widens && ssa_may_be(*value, TYPE_INT)) *value = int_to_float(builder, *value);
    return true;
}

static bool has_type_already(const Ssa *value, TypeCheck check) {
    const Type *type = check.type;
    if ((type->mask & TYPE_STATIC) &&
        (ssa_root(value) == ssa_root(check.receiver) ||
         (check.receiver->facts.relation == RELATION_EXACT &&
          facts_imply_class(value->facts, check.receiver->facts.class, RELATION_INSTANCE))))
        return true;
    for (uint32_t i = 0; i < type->class_count; i++) {
        const Class *class = class_in_type(&type->classes[i], check.scope);
        bool is_alone =
            !type->classes[i].joins_previous && (i + 1 == type->class_count || !type->classes[i + 1].joins_previous);
        if (class && is_alone && facts_imply_class(value->facts, class, RELATION_INSTANCE)) return true;
    }
    return false;
}

// The commonest objects of `static` and `callable` are tested for first.
static Ssa *has_type_by_runtime(Builder *builder, Ssa *object, TypeCheck check) {
    Ssa *is_usual = boolean(builder, false);
    if (check.type->mask & TYPE_CALLABLE)
        is_usual = is_instance(builder, object, class_named(LITERAL("Closure")), RELATION_EXACT);
    if ((check.type->mask & TYPE_STATIC) && ssa_is(check.receiver, TYPE_OBJECT))
        is_usual = PUT(builder, EQUAL, PUT(builder, CLASS_OF, object), PUT(builder, CLASS_OF, check.receiver));
    Fork fork = fork_if(builder, PUT(builder, NOT, is_usual), RARELY);
    Ssa *scope = check.scope ? address(builder, ADDRESS_CLASS, check.scope)
                             : load_pointer(builder, check.function, offsetof(Function, scope), MEMORY_NONE);
    return fork_end_or(builder, &fork,
                       PUT_HELPER(builder, object_has_type, object, check.address, scope, check.receiver),
                       boolean(builder, true));
}

Ssa *guard_classes(Builder *builder, Ssa *value, TypeCheck check) {
    const Type *type = check.type;
    if (!ssa_may_be(value, TYPE_OBJECT) || !type_is_declared(type) || (type->mask & TYPE_OBJECT) ||
        has_type_already(value, check))
        return value;
    const Class *class = only_class(type, check.scope);
    Ssa *is_object = has_tags(builder, value, TYPE_OBJECT);
    if (class) {
        Ssa *fits =
            PUT(builder, OR, PUT(builder, NOT, is_object), is_instance(builder, value, class, RELATION_INSTANCE));
        guard(builder, fits);
        return refine(builder, value, facts_of_instance(TAGS_ALL, class, RELATION_INSTANCE), fits);
    }
    Fork fork = fork_if(builder, is_object, EVEN);
    guard(builder, has_type_by_runtime(
                       builder, cursor_refine(&builder->at, value, facts_of_tags(TYPE_OBJECT), is_object), check));
    fork_end_or(builder, &fork, NULL, NULL);
    return value;
}

Ssa *guard_argument(Builder *builder, Ssa *argument, const Code *code, uint32_t position, TypeCheck check) {
    check.type = &code->parameters[position].type;
    if (!type_is_declared(check.type)) return argument;
    Ssa *parameters = load_pointer(builder, address(builder, ADDRESS_FUNCTION, &code->function),
                                   offsetof(Code, parameters), MEMORY_NONE);
    check.address =
        offset_address(builder, parameters, (int64_t)(position * sizeof(Parameter) + offsetof(Parameter, type)));
    if (ssa_tags(argument) != TAGS_REFERENCE) return guard_classes(builder, argument, check);
    Ssa *referent =
        load_value(builder, argument, offsetof(Reference, value), MEMORY_REFERENCE, facts_of_tags(TYPE_MIXED), 0);
    guard_classes(builder, guard_tags(builder, referent, simple_tags_of(check.type), guard), check);
    return argument;
}

bool translate_check_return(Builder *builder) {
    const Type *type = &builder->code->return_type;
    uint32_t slot = builder->now.op->operands[0].index;
    Ssa *value = builder->slots[slot];
    if (builder->now.advice->operands[0] && value->block) value->expected = builder->now.advice->operands[0];
    if ((builder->code->flags & CODE_RETURNS_REFERENCE) || !fit_tags(builder, &value, simple_tags_of(type)))
        return false;
    Ssa *described = offset_address(builder, address(builder, ADDRESS_FUNCTION, &builder->code->function),
                                    offsetof(Code, return_type));
    builder->slots[slot] = guard_classes(
        builder, value, (TypeCheck){type, builder->scope, described, builder->function, *receiver_slot(builder)});
    return true;
}
