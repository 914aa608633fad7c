// codegen/translate/members.c: properties, of instances and static.
#include "codegen/translate/call.h"
#include "codegen/translate/operation.h"
#include "rt/core/classes/link.h"

typedef enum Use { USE_READ, USE_ASSIGN, USE_MODIFY } Use;

typedef struct Member {
    Place place;
    const Property *property;  // NULL if only the site knows it
    Ssa *description;          // its address
} Member;

static Place place_of_member(Builder *builder, Ssa *base, int64_t offset, Memory memory, const Property *property) {
    Facts facts = property ? facts_of_type(&property->declaration->type, property->owner) : facts_of_tags(TYPE_MIXED);
    facts.tags |= TAGS_UNDEFINED | TAGS_REFERENCE;
    return place_at(builder, base, offset, memory, facts, builder->now.advice->held);
}

static bool may_use(const Builder *builder, const Property *property, Use use) {
    if (!builder->knows_scope || !property_is_visible(property, builder->scope)) return false;
    return use == USE_READ ||
           (property->owner->kind != KIND_ENUM && property_is_writable_from(property, builder->scope) &&
            !(use == USE_MODIFY && (property->declaration->modifiers & MODIFIER_READONLY)));
}

// Static properties.

static Member static_member(Builder *builder, Ssa *description, const Property *property) {
    Ssa *value = load_pointer(builder, description, offsetof(Property, static_value), MEMORY_NONE);
    return (Member){place_of_member(builder, value, 0, MEMORY_STATIC, property), property, description};
}

static bool find_static(Builder *builder, Use use, Member *member) {
    const Class *class = class_operand(builder);
    Value name = constant_operand(builder, 1);
    const Property *property =
        class && class_is_linked(class) && name.tag == TAG_STRING ? class_find_property(class, name.string) : NULL;
    if (property && property->static_value && class->kind != KIND_TRAIT && may_use(builder, property, use)) {
        guard_class_ready(builder, class, CLASS_INITIALIZED);
        *member = static_member(builder, address(builder, ADDRESS_PROPERTY, property), property);
        return true;
    }
    // A subclass that declares it again must give it the same type.
    property =
        constant_operand(builder, 0).tag == TAG_INT && builder->knows_scope ? builder->now.advice->property : NULL;
    if ((use != USE_READ && !property) || !guard_site_for_class(builder, CLASS_INITIALIZED)) return false;
    *member =
        static_member(builder, guard_not_null(builder, site_pointer(builder, offsetof(Site, target)), guard), property);
    return true;
}

// Properties of instances.

// Reaching into an object that only a temporary holds is left to the runtime, which keeps the place alive.
Ssa *object_operand(Builder *builder, bool may_be_other) {
    const Current *now = &builder->now;
    Operand source = now->op->operands[0];
    if (!source.kind) return this_object(builder);
    Ssa *slot = source.kind == OPERAND_TEMPORARY ? builder->slots[source.index] : NULL, *object;
    if (slot && ssa_may_be(slot, TAGS_INDIRECT) && op_has(&now->op[-1], GIVES_PLACE)) {
        Place place = place_of_indirect(builder, guard_tags(builder, slot, TAGS_INDIRECT, guard_or_slow_path),
                                        now->advice->operands[0]);
        object = cursor_put(&builder->at, (Ssa){.opcode = SSA_DEREFERENCE, .expected = now->advice->operands[0]},
                            SSA_LIST(place.held));
    } else if (slot && now->op->code == OP_PLACE_PROPERTY && !ssa_has(ssa_root(slot), IS_LASTING)) {
        return NULL;
    } else {
        object = operand_or_undefined(builder, 0);
    }
    return (may_be_other ? narrow : assume)(builder, &object, TYPE_OBJECT) ? object : NULL;
}

// No builtin ancestor takes over its properties, and it is in its own display.
static bool has_plain_slots(const Class *class) {
    const ObjectHandlers *handlers = class->handlers;
    return (class->kind == KIND_CLASS || class->kind == KIND_ENUM) && class->depth < DISPLAY_DEPTH &&
           !handlers->read_property && !handlers->write_property && !handlers->has_property;
}

static bool is_in_hook_of(const Builder *builder, const Property *property) {
    return (builder->code->flags & CODE_HOOK) && hook_is_for(&builder->code->function, property);
}

// Whether the operation means the property's slot, rather than a hook.
static bool means_slot(const Builder *builder, const Property *property) {
    return !property_has_hooks(property) || (!builder->now.op->operands[0].kind && is_in_hook_of(builder, property));
}

// The property that the operation finds in the class, if it can use its slot.
static const Property *plain_property(const Builder *builder, const Class *class, Use use) {
    if (!class || !class_is_linked(class)) return NULL;
    const Property *property =
        property_look_up(class, constant_operand(builder, 1).string, builder->scope, true).property;
    bool is_plain =
        property && property->slot != NO_SLOT && means_slot(builder, property) && has_plain_slots(property->owner);
    return is_plain && may_use(builder, property, use) ? property : NULL;
}

static bool find_by_site(Builder *builder, Ssa *object, Member *member) {
    if (object->facts.relation == RELATION_EXACT && builder->knows_scope) return false;
    Ssa *is_known = PUT(builder, EQUAL, site_pointer(builder, offsetof(Site, key)), PUT(builder, CLASS_OF, object));
    guard_or_slow_path(builder, is_known);
    Ssa *slot = load_unsigned(builder, operation_site(builder), FIELD_OF(Site, detail), MEMORY_SITE);
    Ssa *base = item_address(builder, object, PUT(builder, DEPEND, slot, is_known), sizeof(Value));
    *member = (Member){.place = place_of_member(builder, base, offsetof(Object, slots), MEMORY_PROPERTIES, NULL)};
    return true;
}

static bool find_property(Builder *builder, Use use, bool is_quiet, Member *member) {
    const Advice *advice = builder->now.advice;
    Ssa *object = builder->now.op->site == NO_INDEX ? NULL : object_operand(builder, is_quiet);
    if (!object) return false;
    const Property *certain = plain_property(builder, object->facts.class, use);
    const Property *property =
        certain ? certain : plain_property(builder, advice->property ? advice->property->owner : NULL, use);
    if (!property)
        return (use == USE_READ || (use == USE_MODIFY && is_favoured(builder))) &&
               find_by_site(builder, object, member);
    // No subclass can put a hook on a private property, and none matters within a hook.
    Relation relation = (property->declaration->modifiers & MODIFIER_PRIVATE) || property_has_hooks(property)
                            ? RELATION_INSTANCE
                            : RELATION_SAME_LAYOUT;
    if (!certain || object->facts.relation != RELATION_EXACT)
        object = guard_class(builder, object, property->owner, relation,
                             certain || advice->is_class_evident ? guard : guard_or_slow_path);
    int64_t offset = (int64_t)(offsetof(Object, slots) + property->slot * sizeof(Value));
    *member = (Member){place_of_member(builder, object, offset, memory_of_property(property->slot), property), property,
                       address(builder, ADDRESS_PROPERTY, property)};
    return true;
}

// Hooks.

static bool expects_hook(const Builder *builder, HookKind kind) {
    const Property *property = builder->now.advice->property;
    return property && property->hooks[kind] && op_subject(builder->now.op) == SUBJECT_PROPERTY &&
           !is_in_hook_of(builder, property);
}

// The value is NULL for a read.
static bool call_hook(Builder *builder, Ssa *value) {
    const Advice *advice = builder->now.advice;
    const Class *class = advice->class ? advice->class : advice->property->owner;
    if (!builder->knows_scope || !class_is_linked(class) || class->handlers != &ordinary_handlers) return false;
    const Property *property =
        property_look_up(class, constant_operand(builder, 1).string, builder->scope, true).property;
    const Function *hook = property ? property->hooks[value ? HOOK_SET : HOOK_GET] : NULL;
    if (!hook || (hook->modifiers & MODIFIER_ABSTRACT) || !code_fits_scope(hook->code, hook->scope) ||
        (value && (builder->now.op->result.kind || !property_is_writable_from(property, builder->scope))))
        return false;
    Ssa *object = object_operand(builder, builder->now.op->detail == FETCH_QUIET);
    return object && call_implied(builder, guard_class(builder, object, class, RELATION_EXACT, guard_or_slow_path),
                                  hook, &value, value != NULL);
}

// The operations.

static bool find_member(Builder *builder, Use use, bool is_quiet, Member *member) {
    return op_subject(builder->now.op) == SUBJECT_STATIC ? find_static(builder, use, member)
                                                         : find_property(builder, use, is_quiet, member);
}

// Until a typed property is first set, there is no magic to ask about it.
static Ssa *is_never_set_or_has(Builder *builder, Ssa *held, uint32_t tags) {
    Ssa *is_never_set = PUT(builder, EQUAL, PUT(builder, BITS_OF, held), integer(builder, SLOT_NEVER_SET));
    return PUT(builder, OR, has_tags(builder, held, tags),
               PUT(builder, AND, has_tags(builder, held, TAGS_UNDEFINED), is_never_set));
}

// Then `isset($this->cache[$key])` is hardly asking about the property.
static bool starts_as_array(const Property *property) {
    return property && property->declaration->default_value.value.tag == TAG_ARRAY;
}

bool translate_read_member(Builder *builder) {
    bool is_quiet = builder->now.op->detail == FETCH_QUIET;
    Member member;
    if (expects_hook(builder, HOOK_GET)) return builder->now.op->detail < FETCH_WRITE && call_hook(builder, NULL);
    if (!find_member(builder, USE_READ, is_quiet, &member)) return false;
    is_quiet &= !starts_as_array(member.property) || (builder->now.advice->held & TYPE_NULL);
    if (is_quiet) guard(builder, is_never_set_or_has(builder, member.place.held, TAGS_ALL & ~TAGS_UNDEFINED));
    return set_borrowed_result(builder, place_read(builder, member.place, is_quiet));
}

bool translate_has_property(Builder *builder) {
    Member member;
    if (!find_member(builder, USE_READ, true, &member)) return false;
    guard(builder, is_never_set_or_has(builder, member.place.held, TAGS_ALL & ~TAGS_UNDEFINED));
    return place_answer_presence(builder, member.place);
}

bool translate_place_member(Builder *builder) {
    Member member;
    if (!find_member(builder, USE_MODIFY, false, &member)) return false;
    // Only the first time does a property have to be made a reference.
    if (builder->now.op->detail & PLACE_FOR_REFERENCE) {
        guard_tags(builder, member.place.held, TAGS_REFERENCE, guard_or_slow_path);
        return place_give(builder, member.place);
    }
    bool is_typed = !member.property || type_is_declared(&member.property->declaration->type);
    Guard *how = is_typed && ssa_may_be(member.place.held, TYPE_NULL) ? guard_or_slow_path : guard;
    guard_tags(builder, member.place.held, TAGS_COUNTED | (is_typed ? 0 : TYPE_NULL), how);
    return place_give(builder, member.place);
}

bool translate_assign_member(Builder *builder) {
    Ssa *value = taken_operand(builder, 2);
    Member member;
    if (expects_hook(builder, HOOK_SET)) return call_hook(builder, value);
    if (!find_member(builder, USE_ASSIGN, false, &member)) return false;
    const PropertyDeclaration *declaration = member.property->declaration;
    Place *place = &member.place;
    if (!fit_tags(builder, &value, simple_tags_of(&declaration->type))) return false;
    Ssa *type = offset_address(builder, member.description, offsetof(Property, type));
    value = guard_classes(
        builder, value,
        (TypeCheck){&declaration->type, member.property->owner, type, builder->function, null_address(builder)});
    uint32_t tags = declaration->modifiers & MODIFIER_READONLY ? 0 : TYPE_MIXED;
    Ssa *is_writable = is_never_set_or_has(builder, place->held, tags);
    (place->held->expected & TAGS_REFERENCE ? guard_or_slow_path : guard)(builder, is_writable);
    place->held = refine_tags(builder, place->held, tags | TAGS_UNDEFINED, is_writable);
    return place_assign(builder, place, 2, value);
}

// Whatever its type is, a property that holds an int or a string may hold another.
static bool update_within_type(Builder *builder, Place place) {
    uint32_t tags = (builder->now.op->detail & DETAIL_KIND) == ARITHMETIC_CONCAT ? TYPE_STRING : TYPE_INT;
    if (!(expected_tags(place.held) & tags)) return false;
    place.held = guard_tags(builder, place.held, tags, guard_or_slow_path);
    return (tags == TYPE_STRING || !builder->now.op->operands[2].kind ||
            builder->now.advice->operands[2] == TYPE_INT) &&
           (builder->now.op->detail & DETAIL_KIND) != ARITHMETIC_DIVIDE && place_update(builder, &place, 2, tags);
}

bool translate_update_member(Builder *builder) {
    Member member;
    if (!find_member(builder, USE_MODIFY, false, &member)) return false;
    if (!member.property) return update_within_type(builder, member.place);
    place_open(builder, &member.place);
    return place_update(builder, &member.place, 2, simple_tags_of(&member.property->declaration->type));
}
