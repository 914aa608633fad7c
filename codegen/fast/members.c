// codegen/fast/members.c: properties and constants.
#include "codegen/fast/state.h"

typedef enum Use { USE_READ, USE_ASSIGN, USE_MODIFY } Use;

typedef struct Member {
    Place place;
    const Property *property;  // NULL if only the site knows it
    Ir type;                   // its address
} Member;

// The class that an operand names, if that needs no search and is the one that was predicted.
Ir class_operand(Fast *fast) {
    Module *module = fast->module;
    Value class = constant_operand(fast, 0);
    const Class *predicted = fast->now.advice->class;
    bool is_method = fast->routine->class && !(fast->code->flags & (CODE_CLOSURE | CODE_FILE));
    if (class.tag == TAG_INT && class.integer == RELATIVE_STATIC &&
        !(predicted && has_no_subclass(predicted) && is_method))
        return is_method ? ir_load(module, module->pointer, pointer_of(fast, fast->self), offsetof(Object, class),
                                   ALIAS_DESCRIPTION)
                         : NULL;
    return class.tag && predicted ? address_of_class(module, predicted) : NULL;
}

// The site has been filled for the class that the first operand means, and this request has declared that. The
// flag alone would not tell, since the compiler may have set it.
bool expect_site_for_class(Fast *fast, uint32_t flag) {
    Module *module = fast->module;
    Value named = constant_operand(fast, 0);
    Ir class = class_operand(fast);
    if (fast->now.op->site == NO_INDEX ||
        (!class && (!named.tag || (named.tag == TAG_INT && named.integer == RELATIVE_STATIC))))
        return false;
    void (*expect)(Fast *, Ir) = class && !LLVMIsConstant(class) ? guard_prefer : expect_warm;
    Ir key = site_field(fast, module->pointer, offsetof(Site, key));
    if (!class) expect(fast, BUILD(module, IsNotNull, key));
    Ir is_ready = has_flags(fast, class ? class : key, offsetof(Class, flags), flag | CLASS_LINKED);
    expect(fast, class ? BUILD(module, And, COMPARE(module, EQ, key, class), is_ready) : is_ready);
    return true;
}

static Place place_of_member(Fast *fast, Ir address, Alias alias, const Property *property) {
    uint32_t tags =
        (property ? tags_of_type(&property->declaration->type) : TYPE_MIXED) | TAGS_UNDEFINED | TAGS_REFERENCE;
    return place_at(fast, address, alias, tags, fast->now.advice->held);
}

static bool find_static(Fast *fast, Use use, Member *member) {
    Module *module = fast->module;
    const Property *property = fast->now.advice->class && class_operand(fast) ? fast->now.advice->property : NULL;
    if ((use != USE_READ && !property) || !expect_site_for_class(fast, CLASS_INITIALIZED)) return false;
    Ir found = site_field(fast, module->pointer, offsetof(Site, target));
    Ir address = ir_load(module, module->pointer, found, offsetof(Property, static_value), ALIAS_DESCRIPTION);
    *member = (Member){place_of_member(fast, address, ALIAS_STATIC, property), property,
                       offset_by(module, found, offsetof(Property, type))};
    return true;
}

// Reaching into an object that only a temporary holds is left to the runtime, which keeps the place alive.
Datum *object_operand(Fast *fast, bool is_optional) {
    const Current *now = &fast->now;
    Operand source = now->op->operands[0];
    if (!source.kind) return this_object(fast);
    Datum *slot = source.kind == OPERAND_TEMPORARY ? slot_at(fast, source.index) : NULL, *object;
    if (slot && (slot->tags & TAGS_INDIRECT) && (op_info[now->op[-1].code].effects & GIVES_PLACE)) {
        slot->expected = 0;
        datum_narrow(fast, slot, TAGS_INDIRECT);
        object = &fast->now.scratch[0];
        *object = datum_dereference(
            fast, datum_load(fast, pointer_of(fast, slot), slot->facts.alias, TAGS_VARIABLE, now->advice->operands[0]));
    } else {
        if (slot && !slot->lender && now->op->code == OP_PLACE_PROPERTY) return NULL;
        object = operand_or_undefined(fast, 0);
    }
    return (is_optional ? datum_narrow : datum_insist)(fast, object, TYPE_OBJECT) ? object : NULL;
}

// No builtin ancestor takes over its properties, and it is in its own display.
static bool has_plain_slots(const Class *class) {
    const ObjectHandlers *handlers = class->handlers;
    return (class->kind == KIND_CLASS || class->kind == KIND_ENUM) && class->depth < DISPLAY_DEPTH &&
           !handlers->read_property && !handlers->write_property && !handlers->has_property;
}

static bool is_usable(const Fast *fast, const Property *property, Use use) {
    if (!property || property->slot == NO_SLOT || property_has_hooks(property) || !has_plain_slots(property->owner))
        return false;
    if (fast->routine->class && !fast->scope) return false;  // a trait's private property may hide it
    if (use != USE_READ && property->owner->kind == KIND_ENUM) return false;
    return use == USE_READ || (property_is_writable_from(property, fast->scope) &&
                               !(use == USE_MODIFY && (property->declaration->modifiers & MODIFIER_READONLY)));
}

static bool find_by_site(Fast *fast, const Datum *object, Member *member) {
    Module *module = fast->module;
    guard_prefer(fast,
                 COMPARE(module, EQ, site_field(fast, module->pointer, offsetof(Site, key)), class_of(fast, object)));
    Ir slots = offset_by(module, pointer_of(fast, object), offsetof(Object, slots));
    Ir slot = BUILD(module, ZExt, site_field(fast, module->i32, offsetof(Site, detail)), module->i64);
    Ir address = element_at(module, slots, slot, sizeof(Value));
    *member = (Member){.place = place_of_member(fast, address, ALIAS_PROPERTY, NULL)};
    return true;
}

static bool find_property(Fast *fast, Use use, bool is_quiet, Member *member) {
    Module *module = fast->module;
    const Advice *advice = fast->now.advice;
    const Property *property = advice->property;
    if (fast->now.op->site == NO_INDEX || (use != USE_READ && !is_usable(fast, property, use))) return false;
    Datum *object = object_operand(fast, is_quiet);
    if (!object) return false;
    if (!is_usable(fast, property, use)) return find_by_site(fast, object, member);
    // No subclass can put a hook on a private property.
    Kinship kinship = property->declaration->modifiers & MODIFIER_PRIVATE ? KIN_INSTANCE : KIN_LAID_OUT;
    (advice->is_class_evident ? guard_require : guard_prefer)(fast,
                                                              has_kinship(fast, object, property->owner, kinship));
    note_kinship(object, property->owner, kinship);
    Ir address = offset_by(module, pointer_of(fast, object), offsetof(Object, slots) + property->slot * sizeof(Value));
    *member = (Member){place_of_member(fast, address, alias_of_property(property->slot), property), property, NULL};
    if (use == USE_ASSIGN)
        member->type = offset_by(module, address_of_property(module, property), offsetof(Property, type));
    return true;
}

static bool find_member(Fast *fast, Use use, bool is_quiet, Member *member) {
    bool is_static = op_subject(fast->now.op) == SUBJECT_STATIC;
    if (!(is_static ? find_static(fast, use, member) : find_property(fast, use, is_quiet, member))) return false;
    if (use != USE_READ) own_loans(fast, LENDER_HEAP);
    return true;
}

// Until a typed property is first set, there is no magic to ask about it.
static Ir is_never_set(Fast *fast, const Datum *held) {
    return COMPARE(fast->module, EQ, bits_of(fast, held), int64(fast->module, SLOT_NEVER_SET));
}

static void require_answerable(Fast *fast, const Datum *held) {
    guard_require(fast, BUILD(fast->module, Select, has_tags(fast, held, TAGS_UNDEFINED), is_never_set(fast, held),
                              truth(fast->module, true)));
}

bool emit_read_member(Fast *fast) {
    bool is_quiet = fast->now.op->detail == FETCH_QUIET;
    Member member;
    if (!find_member(fast, USE_READ, is_quiet, &member)) return false;
    if (is_quiet) require_answerable(fast, &member.place.held);
    set_result(fast, place_read(fast, member.place, is_quiet));
    return true;
}

bool emit_has_property(Fast *fast) {
    Member member;
    if (!find_member(fast, USE_READ, true, &member)) return false;
    require_answerable(fast, &member.place.held);
    return answer_presence(fast, member.place);
}

bool emit_place_member(Fast *fast) {
    Member member;
    if ((fast->now.op->detail & PLACE_FOR_REFERENCE) || !find_member(fast, USE_MODIFY, false, &member)) return false;
    const Datum *held = &member.place.held;
    bool is_typed = type_is_declared(&member.property->declaration->type);
    uint32_t tags = TAGS_COUNTED | (is_typed ? 0 : TYPE_NULL);
    (is_typed && (held->tags & TYPE_NULL) ? guard_prefer : guard_require)(fast, has_tags(fast, held, tags));
    Datum indirect = datum_of(fast, TAG_INDIRECT, member.place.address);
    indirect.facts.alias = member.place.alias;
    set_result(fast, indirect);
    return true;
}

bool emit_assign_member(Fast *fast) {
    Module *module = fast->module;
    Datum *value = taken_operand(fast, 2);
    Member member;
    if (!find_member(fast, USE_ASSIGN, false, &member)) return false;
    const PropertyDeclaration *declaration = member.property->declaration;
    Datum *held = &member.place.held;
    if (!fit_tags(fast, value, simple_tags_of(&declaration->type))) return false;
    require_classes(fast, value, &declaration->type, member.property->owner, member.type);
    uint32_t tags = declaration->modifiers & MODIFIER_READONLY ? 0 : held->tags & TYPE_MIXED;
    Ir is_writable = BUILD(module, Select, has_tags(fast, held, TAGS_UNDEFINED), is_never_set(fast, held),
                           has_tags(fast, held, tags));
    (held->expected & TAGS_REFERENCE ? guard_prefer : guard_require)(fast, is_writable);
    held->tags = tags | TAGS_UNDEFINED;
    place_assign(fast, &member.place, value);
    return true;
}

bool emit_update_member(Fast *fast) {
    Member member;
    if (!find_member(fast, USE_MODIFY, false, &member)) return false;
    place_open(fast, &member.place);
    return place_update(fast, &member.place, 2, simple_tags_of(&member.property->declaration->type));
}

// Constants last as long as the program.

static Datum load_constant(Fast *fast, Ir address) {
    // That of a class is evaluated anew in each request.
    if (fast->now.op->code == OP_CLASS_CONSTANT)
        expect_warm(fast, BUILD(fast->module, IsNotNull,
                                ir_load(fast->module, fast->module->i32, address, offsetof(Value, tag), ALIAS_STATIC)));
    Datum value = datum_load(fast, address, ALIAS_STATIC, TYPE_MIXED, fast->now.advice->result);
    value.lender = LENDER_PROGRAM;
    datum_insist(fast, &value, TYPE_MIXED);
    return value;
}

// A constant never changes, so one that is expected to be a certain number is looked at only once.
static Datum confirm_constant(Fast *fast, Ir name, Ir fallback, Value expected) {
    Module *module = fast->module;
    Ir site = site_address(module, &fast->view, fast->now.op);
    Ir is_confirmed = ir_load(module, module->i32, site, offsetof(Site, detail), ALIAS_SITE);
    Detour detour = detour_rarely_if(fast, BUILD(module, IsNull, is_confirmed), truth(module, true));
    Datum value = datum_load(fast, CALL_READER(fast, pointer, constant_look_up, name, fallback, site), ALIAS_STATIC,
                             TYPE_MIXED | TAGS_UNDEFINED, 0);
    Ir is_same = BUILD(module, And, has_tags(fast, &value, 1U << expected.tag),
                       COMPARE(module, EQ, bits_of(fast, &value), int64(module, expected.bits)));
    ir_store(module, BUILD(module, ZExt, is_same, module->i32), site, offsetof(Site, detail), ALIAS_SITE);
    guard_require(fast, detour_end(fast, detour, is_same));
    return datum_of_constant(fast, expected);
}

bool emit_constant(Fast *fast) {
    Module *module = fast->module;
    Value expected = fast->now.advice->constant, second_name = constant_operand(fast, 1);
    Ir name = address_of_counted(module, constant_operand(fast, 0));
    Ir fallback = second_name.tag ? address_of_counted(module, second_name) : null_pointer(module);
    if (value_is_number(expected)) {
        set_result(fast, confirm_constant(fast, name, fallback, expected));
        return true;
    }
    Ir address = site_field(fast, module->pointer, offsetof(Site, target));
    expect_warm(fast, BUILD(module, IsNotNull, address));
    set_result(fast, load_constant(fast, address));
    return true;
}

static const ConstantDeclaration *own_constant(const Class *class, Value name) {
    const ClassDeclaration *declaration = class->declaration;
    for (uint32_t i = 0; name.tag == TAG_STRING && i < declaration->constant_count; i++)
        if (string_equals(declaration->constants[i].name, name.string)) return &declaration->constants[i];
    return NULL;
}

bool emit_class_constant(Fast *fast) {
    const Class *class = fast->now.advice->class;
    Ir address = class_operand(fast);
    const ConstantDeclaration *constant =
        address && LLVMIsConstant(address) ? own_constant(class, constant_operand(fast, 1)) : NULL;
    bool is_case = constant && (constant->modifiers & MODIFIER_ENUM_CASE);
    Value value = constant && !is_case && !constant->value.code ? constant->value.value : VALUE_UNDEFINED;
    if (value.tag && type_is_declared(&constant->type) && !type_has_tag(&constant->type, value.tag))
        value = VALUE_UNDEFINED;
    bool is_certain =
        value.tag && class == fast->scope && !constant->attributes.count && constant_operand(fast, 0).tag == TAG_INT;
    if (!is_certain && !expect_site_for_class(fast, CLASS_LINKED)) return false;
    Datum result = value.tag && !class->declaration->extension
                       ? datum_of_constant(fast, value)
                       : load_constant(fast, site_field(fast, fast->module->pointer, offsetof(Site, target)));
    if (is_case) note_kinship(&result, class, KIN_EXACT);
    set_result(fast, result);
    return true;
}
