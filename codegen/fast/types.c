// codegen/fast/types.c: checks of classes and of declared types.
#include "codegen/fast/state.h"

Ir class_of(Fast *fast, const Datum *object) {
    Module *module = fast->module;
    if (object->facts.kinship == KIN_EXACT) return address_of_class(module, object->facts.class);
    return ir_load(module, module->pointer, pointer_of(fast, object), offsetof(Object, class), ALIAS_DESCRIPTION);
}

bool has_no_subclass(const Class *class) {
    return class->declaration->kind == KIND_ENUM || (class->declaration->flags & CLASS_FINAL) ||
           (!class_is_named_as_ancestor(class) && !plan_hazards().unknown_classes && !class->declaration->extension);
}

static bool is_in_display(const Class *class) {
    return class_is_linked(class) && class->kind != KIND_INTERFACE && class->depth < DISPLAY_DEPTH;
}

// True only for an instance, though not for every one.
static Ir is_quickly_instance(Fast *fast, Ir class, const Class *ancestor) {
    Module *module = fast->module;
    size_t offset = is_in_display(ancestor)
                        ? offsetof(Class, display) + ancestor->depth * sizeof(Class *)
                        : offsetof(Class, known_supertypes) + known_supertype_index(ancestor) * sizeof(Class *);
    if (!has_no_subclass(ancestor)) class = ir_load(module, module->pointer, class, offset, ALIAS_DESCRIPTION);
    return COMPARE(module, EQ, class, address_of_class(module, ancestor));
}

static bool is_known_as(const Datum *object, const Class *class, Kinship kinship) {
    const Class *known = object->facts.class;
    if (!known || !class_is_subtype(known, class)) return false;
    if (kinship == KIN_EXACT) return known == class && object->facts.kinship == KIN_EXACT;
    return kinship == KIN_INSTANCE || !plan_hazards().hooks ||
           (known == class && object->facts.kinship >= KIN_LAID_OUT);
}

Ir has_kinship(Fast *fast, const Datum *object, const Class *class, Kinship kinship) {
    Module *module = fast->module;
    if (is_known_as(object, class, kinship)) return truth(module, true);
    Ir actual = class_of(fast, object), wanted = address_of_class(module, class);
    if (kinship == KIN_EXACT) return COMPARE(module, EQ, actual, wanted);
    Ir is_instance = is_quickly_instance(fast, actual, class);
    if (kinship == KIN_LAID_OUT || has_no_subclass(class)) return is_instance;
    Detour detour = detour_rarely_if(fast, BUILD(module, Not, is_instance), truth(module, true));
    return detour_end(fast, detour, CALL_READER(fast, i1, class_is_subtype_slowly, actual, wanted));
}

void note_kinship(Datum *object, const Class *class, Kinship kinship) {
    Facts *facts = &object->facts;
    if (has_no_subclass(class)) kinship = KIN_EXACT;
    if (facts->class && class_is_subtype(facts->class, class) && (facts->class != class || facts->kinship > kinship))
        return;
    facts->class = class;
    facts->kinship = kinship;
}

static void widen_int(Fast *fast, Datum *datum) {
    Module *module = fast->module;
    uint32_t tags = (datum->tags & ~(uint32_t)TYPE_INT) | TYPE_FLOAT;
    if (tags == TYPE_FLOAT) {
        *datum = datum_of(fast, TAG_FLOAT, real_of(fast, datum));
        return;
    }
    Ir is_int = has_tags(fast, datum, TYPE_INT), bits = bits_of(fast, datum);
    Ir real = BUILD(module, BitCast, BUILD(module, SIToFP, bits, module->f64), module->i64);
    *datum = (Datum){.tags = tags,
                     .tag = BUILD(module, Select, is_int, int32(module, TAG_FLOAT), datum->tag),
                     .payload = BUILD(module, Select, is_int, real, bits),
                     .lender = datum->lender};
}

// Code that converts scalars as a matter of course has the runtime do it, and any other misfit is an error.
bool fit_tags(Fast *fast, Datum *datum, uint32_t tags) {
    bool widens = (tags & TYPE_NUMBER) == TYPE_FLOAT;
    uint32_t accepted = tags | (widens ? TYPE_INT : 0), expected = expected_tags(datum);
    bool converts = !(fast->code->flags & CODE_STRICT_TYPES) &&
                    (expected & TYPE_SCALAR & ~accepted & ~(uint32_t)TYPE_FALSE) && (tags & TYPE_SCALAR) &&
                    !tags_within(TYPE_MIXED, expected);
    if (!tags_within(datum->tags, accepted) && !(converts ? datum_narrow : datum_insist)(fast, datum, accepted))
        return false;
    if (widens && (datum->tags & TYPE_INT)) widen_int(fast, datum);
    return true;
}

static const Class *class_in_type(const TypeClass *member, const Class *scope) {
    RelativeClass relative = relative_class_named(member->name);
    return relative == RELATIVE_SELF ? scope : relative ? NULL : class_named(member->name);
}

static bool has_type_already(Fast *fast, const Datum *datum, const Type *type, const Class *scope) {
    if ((type->mask & TYPE_STATIC) && datum->payload == fast->self->payload) return true;
    for (uint32_t i = 0; i < type->class_count; i++) {
        const Class *class = class_in_type(&type->classes[i], scope);
        bool is_alone =
            !type->classes[i].joins_previous && (i + 1 == type->class_count || !type->classes[i + 1].joins_previous);
        if (class && is_alone && is_known_as(datum, class, KIN_INSTANCE)) return true;
    }
    return false;
}

void require_classes(Fast *fast, Datum *datum, const Type *type, const Class *scope, Ir address) {
    Module *module = fast->module;
    if (!(datum->tags & TYPE_OBJECT) || !type_is_declared(type) || (type->mask & TYPE_OBJECT) ||
        has_type_already(fast, datum, type, scope))
        return;
    bool is_one_class = type->class_count == 1 && !(type->mask & (TYPE_STATIC | TYPE_CALLABLE));
    const Class *class = is_one_class ? class_in_type(type->classes, scope) : NULL;
    Detour detour = detour_if(fast, has_tags(fast, datum, TYPE_OBJECT), truth(module, true));
    Ir fits;
    if (class) {
        fits = has_kinship(fast, datum, class, KIN_INSTANCE);
    } else {
        Ir owner = scope
                       ? address_of_class(module, scope)
                       : ir_load(module, module->pointer, fast->function, offsetof(Function, scope), ALIAS_DESCRIPTION);
        fits = CALL_READER(fast, i1, object_has_type, pointer_of(fast, datum), address, owner,
                           pointer_of(fast, fast->self));
    }
    guard_require(fast, detour_end(fast, detour, fits));
    if (class) note_kinship(datum, class, KIN_INSTANCE);
}

bool emit_check_return(Fast *fast) {
    const Type *type = &fast->code->return_type;
    Datum *value = slot_at(fast, fast->now.op->operands[0].index);
    if (fast->now.advice->operands[0]) value->expected = fast->now.advice->operands[0];
    if ((fast->code->flags & CODE_RETURNS_REFERENCE) || !fit_tags(fast, value, simple_tags_of(type))) return false;
    require_classes(fast, value, type, fast->scope,
                    offset_by(fast->module, address_of_code(fast->module, fast->code), offsetof(Code, return_type)));
    return true;
}

// The two quick tests settle all but the first time for an interface, and a few clashes of bits.
static Ir is_instance_of_name(Fast *fast, const Datum *object, const Class *wanted) {
    Module *module = fast->module;
    Ir class = class_of(fast, object), site = site_address(module, &fast->view, fast->now.op);
    Ir name = address_of_counted(module, constant_operand(fast, 1));
    if (!wanted) return CALL_READER(fast, i1, class_is_subtype_named, class, name, site);
    Ir bit = ir_load(module, module->i64, address_of_class(module, wanted), offsetof(Class, bit), ALIAS_DESCRIPTION);
    Ir absent = ir_load(module, module->i64, class, offsetof(Class, absent_bits), ALIAS_DESCRIPTION);
    Detour possible = detour_if(fast, BUILD(module, IsNull, BUILD(module, And, bit, absent)), truth(module, false));
    Detour unsure =
        detour_rarely_if(fast, BUILD(module, Not, is_quickly_instance(fast, class, wanted)), truth(module, true));
    return detour_end(fast, possible,
                      detour_end(fast, unsure, CALL_READER(fast, i1, class_is_subtype_named, class, name, site)));
}

bool emit_instanceof(Fast *fast) {
    Module *module = fast->module;
    const Class *wanted = fast->now.advice->class;
    Value class = constant_operand(fast, 1);
    bool is_self = class.tag == TAG_INT && class.integer == RELATIVE_SELF && wanted;
    if (class.tag != TAG_STRING && !is_self) return false;
    Datum *value = operand_datum(fast, 0);
    Detour detour = detour_if(fast, has_tags(fast, value, TYPE_OBJECT), truth(module, false));
    Ir is_instance = is_self || (wanted && is_known_as(value, wanted, KIN_INSTANCE))
                         ? has_kinship(fast, value, wanted, KIN_INSTANCE)
                         : is_instance_of_name(fast, value, wanted);
    set_result(fast, datum_of_truth(fast, detour_end(fast, detour, is_instance)));
    return true;
}

Datum name_of_class(Fast *fast, Ir class) {
    Module *module = fast->module;
    Datum name =
        datum_of(fast, TAG_STRING, ir_load(module, module->pointer, class, offsetof(Class, name), ALIAS_DESCRIPTION));
    name.lender = LENDER_PROGRAM;
    return name;
}

bool emit_class_of(Fast *fast) {
    Datum *object = operand_datum(fast, 0);
    if (!datum_insist(fast, object, TYPE_OBJECT)) return false;
    set_result(fast, name_of_class(fast, class_of(fast, object)));
    return true;
}
