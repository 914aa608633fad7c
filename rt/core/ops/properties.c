// rt/core/ops/properties.c: operations on properties, of instances and static.
//
// A site remembers a declared property only if the operation may use its slot directly whenever that is defined.
// Where a hook or a magic method steps in, it remembers just what the look-up found, under a key that is no class.
#include "core_stubs.h"
#include "rt/core/classes/lazy.h"
#include "rt/core/classes/property.h"
#include "rt/core/ops/operations.h"
#include "rt/core/ops/quick.h"
#include "rt/core/values/convert.h"
#include "rt/core/values/reference.h"

typedef enum Use { USE_READ, USE_INITIALIZE, USE_MODIFY } Use;

static COLD Value missing_this(void) {
    throw_error(CLASS(Error), "Using $this when not in object context");
    return VALUE_NULL;
}

INLINE Value subject_of(const Value *operand) {
    if (operand) return value_deref(*operand_place((Value *)operand));
    Object *self = receiver_object(request.frame->receiver);
    return LIKELY(self) ? value_object(self) : missing_this();
}

INLINE const void *intercepted_key(const Class *class) { return &class->declaration; }

// An object that is lazy, or an exception that is pending, takes the long way.
INLINE bool is_known_to_be_intercepted(Value subject, const Site *site) {
    return site && subject.tag == TAG_OBJECT && site->key == intercepted_key(subject.object->class) &&
           !object_is_lazy(subject.object) && !has_thrown();
}

INLINE PropertyLookup remembered_lookup(const Site *site) { return (PropertyLookup){site->target, site->detail}; }

// Without a magic method, a look-up that finds nothing may have something to report.
static void note_interception(Site *site, const Class *class, PropertyLookup found, Use use) {
    bool has_magic = use == USE_READ ? class->magic.get : class->magic.set;
    if (use != USE_MODIFY && (found.property || has_magic))
        site_fill(site, intercepted_key(class), found.property, found.is_hidden, members_last(class));
}

static bool fill_site(Site *site, const Class *class, String *name, Use use) {
    const ObjectHandlers *handlers = class->handlers;
    bool has_handler = handlers->read_property || handlers->write_property || handlers->has_property;
    if (has_handler && (use != USE_READ || handlers->read_property || handlers->has_property)) return false;
    // A site that sees several classes mostly finds one property that they inherit.
    bool is_inherited =
        site->target && site->detail < class->slot_count && class->slot_properties[site->detail] == site->target;
    PropertyLookup found =
        is_inherited ? (PropertyLookup){site->target, false} : property_look_up(class, name, frame_scope(), true);
    Property *property = found.property;
    if (!property || property_has_hooks(property) || property->slot == NO_SLOT) {
        note_interception(site, class, found, use);
        return false;
    }
    if (use != USE_READ && !property_is_writable_from(property, frame_scope())) return false;
    if (use == USE_MODIFY && (property->modifiers & MODIFIER_READONLY)) return false;
    site_fill(site, class, property, property->slot, members_last(class));
    return true;
}

INLINE Value *remembered_slot(Value subject, const Value *name, Site *site, Use use) {
    if (subject.tag != TAG_OBJECT || !site) return NULL;
    const Class *class = subject.object->class;
    bool is_known = LIKELY(site->key == class) ||
                    (site->key != intercepted_key(class) && fill_site(site, class, name->string, use));
    return is_known ? &subject.object->slots[site->detail] : NULL;
}

// The object and the name, owned, for an access that may run PHP code. `object` is NULL if there is none to use.
typedef struct Access {
    Object *object;
    String *name;
    bool was_lazy;
} Access;

// It goes on though an exception is pending, as PHP does with one that was thrown for an undefined variable.
static Access force_access(Value subject, const Value *name, const char *verb) {
    const Object *earlier = request.exception;
    value_retain(subject);
    String *text = value_to_string(operand_read(name));
    if (subject.tag != TAG_OBJECT && verb && request.exception == earlier)
        throw_error(CLASS(Error), "Attempt to %s property \"%s\" on %s", verb, text->bytes, value_name(subject));
    if (subject.tag == TAG_OBJECT && request.exception == earlier)
        return (Access){subject.object, text, object_is_lazy(subject.object) && lazy_is_pending(subject.object)};
    value_release(subject);
    return (Access){.name = text};
}

static Access begin_access(Value subject, const Value *name, const char *verb) {
    return has_thrown() ? (Access){0} : force_access(subject, name, verb);
}

// Unlike a plain write, an update warns if the object's variable is undefined.
static Access begin_update(const Value *operand, Value subject, const Value *name, const char *verb) {
    if (subject.tag) return begin_access(subject, name, verb);
    read_undefined(operand);
    return force_access(subject, name, verb);
}

static void end_access(Access access) {
    if (UNLIKELY(access.was_lazy) && counted_holders(&access.object->header) == 1)
        throw_error(CLASS(Error), "Lazy object was released during initialization");
    string_release(access.name);
    object_release(access.object);
}

static Value read_slowly(const Value *operand, Value subject, const Value *name, Fetch fetch) {
    if (!subject.tag && fetch == FETCH_READ) read_undefined(operand);

    const char *type = subject.tag == TAG_OBJECT ? "" : value_name(subject);
    Access access = begin_access(subject, name, NULL);
    Value value = access.object ? object_read(access.object, access.name, frame_scope(), fetch) : VALUE_NULL;
    if (!access.object && fetch == FETCH_READ && !has_thrown())
        raise_warning("Attempt to read property \"%s\" on %s", access.name->bytes, type);
    end_access(access);
    return value;
}

// Decoded JSON is made of these, and they have no declared properties, handlers or magic to consider.
INLINE bool is_bare_object(Value subject, const Value *name) {
    return subject.tag == TAG_OBJECT && subject.object->class == &class_stdClass && name->tag == TAG_STRING &&
           !object_is_lazy(subject.object) && name->string->bytes[0] &&
           !(frame_code(request.frame)->flags & CODE_INITIALIZER);
}

INLINE const Value *dynamic_property(const Object *object, const Value *name) {
    return object->dynamic ? array_find_name(object->dynamic, name->string) : NULL;
}

// NULL unless nothing but the place that holds the property matters.
INLINE const Value *stored_property(Value subject, const Value *name, Site *site) {
    if (is_bare_object(subject, name)) return dynamic_property(subject.object, name);
    Site computed = {0};
    bool is_computed = !site && name->tag == TAG_STRING && !(frame_code(request.frame)->flags & CODE_INITIALIZER);
    return remembered_slot(subject, name, is_computed ? &computed : site, USE_READ);
}

static APART void read_unremembered(Value *result, const Value *object, const Value *name, size_t fetch, Site *site) {
    Value subject = subject_of(object);
    if (is_known_to_be_intercepted(subject, site) && fetch < FETCH_WRITE) {
        *result = value_unwrap(property_read_found(object_retain(subject.object), name->string, frame_scope(),
                                                   remembered_lookup(site), (Fetch)fetch));
        object_release(subject.object);
        return;
    }
    const Value *slot = stored_property(subject, name, site);
    *result = LIKELY(slot && slot->tag) ? value_copy(*slot) : read_slowly(object, subject, name, (Fetch)fetch);
}

void op_read_property(Value *result, const Value *object, const Value *name, size_t fetch, Site *site) {
    if (!quick_read_property(request.frame, result, object, site)) read_unremembered(result, object, name, fetch, site);
}

bool op_has_property(const Value *object, const Value *name, size_t presence, Site *site) {
    Value subject = subject_of(object);
    const Value *slot = stored_property(subject, name, site);
    if (slot && slot->tag) return value_has_presence(*slot, (Presence)presence);
    if (subject.tag != TAG_OBJECT || is_bare_object(subject, name)) return false;
    Access access = begin_access(subject, name, NULL);
    bool is_present = access.object && object_has(access.object, access.name, frame_scope(), (Presence)presence);
    end_access(access);
    return is_present;
}

// Checks what the next step would make of a typed property's place.
static Value prepare_place(const Property *property, Value *place, size_t detail) {
    if (!property || !type_is_declared(&property->type) || (place->tag > TAG_TRUE && !(detail & PLACE_FOR_REFERENCE)))
        return value_indirect(place);
    const char *class_name = property->owner->name->bytes, *name = property->name->bytes;
    if (detail & PLACE_FOR_REFERENCE) {
        if (place->tag || (property->type.mask & TYPE_NULL))
            property_make_reference(property, place);
        else
            throw_error(CLASS(Error), "Cannot access uninitialized non-nullable property %s::$%s by reference",
                        class_name, name);
    } else if ((detail & PLACE_FOR_ELEMENT) && (detail & DETAIL_KIND) != FETCH_UNSET && place->tag <= TAG_FALSE &&
               !(property->type.mask & TYPE_ARRAY)) {
        String *type = type_to_string(&property->type, NULL);
        throw_error(CLASS(TypeError), "Cannot auto-initialize an array inside property %s::$%s of type %s", class_name,
                    name, type->bytes);
        string_release(type);
    }
    return has_thrown() ? VALUE_NULL : value_indirect(place);
}

void op_place_property(Value *result, Value *object, const Value *name, size_t detail, Site *site) {
    Value subject = subject_of(object);
    Value *slot = remembered_slot(subject, name, site, USE_MODIFY);
    if (LIKELY(slot && slot->tag)) {
        *result = prepare_place(site->target, slot, detail);
        return;
    }
    Fetch fetch = detail & DETAIL_KIND;
    const char *verb = fetch == FETCH_UNSET ? NULL : "modify";
    Access access =
        fetch == FETCH_WRITE ? begin_access(subject, name, verb) : begin_update(object, subject, name, verb);
    Value *place = access.object ? object_place(access.object, access.name, frame_scope(), fetch) : NULL;
    if (place)
        *result = prepare_place(property_at(access.object, place), place, detail);
    else
        *result =
            access.object && !has_thrown() ? object_read(access.object, access.name, frame_scope(), fetch) : VALUE_NULL;
    string_release(access.name);
    if (access.object) op_release_container(&subject, result);
}

static void assign_through(Value *result, Access access, OWNED Value value) {
    if (result) *result = VALUE_NULL;
    if (access.object)
        object_assign(access.object, access.name, frame_scope(), value, result);
    else
        value_release(value);
    end_access(access);
}

// The access for a write whose value is that of an undefined variable, which it reads.
static COLD Access access_for_undefined(Value subject, const Value *name, Value *value) {
    if (has_thrown()) return (Access){0};
    value_retain(subject);
    read_assigned(value);
    Access access = force_access(subject, name, "assign");
    value_release(subject);
    return access;
}

static APART void assign_slowly(Value *result, Value *object, const Value *name, Value *value, Site *site) {
    Value subject = subject_of(object), stored = {.bits = value->bits, .tag = value->tag};
    if (UNLIKELY(!stored.tag)) {
        Access access = access_for_undefined(subject, name, &stored);
        assign_through(result, access, stored);
        return;
    }
    Value *place = !result && is_bare_object(subject, name) && !has_thrown()
                       ? array_place_name(object_dynamic_properties(subject.object), name->string)
                       : NULL;
    if (place && place->tag != TAG_REFERENCE) {
        value_replace(place, stored);
        return;
    }
    if (is_known_to_be_intercepted(subject, site) && !result) {
        property_assign_found(object_retain(subject.object), name->string, frame_scope(), remembered_lookup(site),
                              stored, NULL);
        value_release(stored);
        object_release(subject.object);
        return;
    }
    Value *slot = remembered_slot(subject, name, site, USE_INITIALIZE);
    const Property *property = slot ? site->target : NULL;
    if (LIKELY(slot && is_directly_writable(slot, property)) &&
        (type_plainly_accepts(&property->type, &stored) ||
         type_accepts(&property->type, stored, property->owner, NULL))) {
        if (result) *result = value_retain(stored);
        value_replace(slot, stored);
        return;
    }
    assign_through(result, begin_access(subject, name, "assign"), stored);
}

void op_assign_property(Value *result, Value *object, const Value *name, Value *value, Site *site) {
    if (result || !quick_assign_property(request.frame, object, value, site))
        assign_slowly(result, object, name, value, site);
}

static void update_overloaded(Value *result, Access access, const Value *right, size_t detail) {
    Value value = object_read(access.object, access.name, frame_scope(), FETCH_READ);
    bool is_read = !has_thrown();
    if (is_read) update_place(result, &value, NULL, right, detail);
    if (!is_read || (has_thrown() && right))  // as in PHP, a failed ++ or -- still writes
        value_release(value);
    else
        object_write(access.object, access.name, frame_scope(), value);
}

static void update_through(Value *result, Access access, const Value *right, size_t detail) {
    Value *place = access.object ? object_place(access.object, access.name, frame_scope(), FETCH_UPDATE) : NULL;
    const Property *property = place ? property_at(access.object, place) : NULL;
    Array *pinned = place && !property && access.object->dynamic ? array_retain(access.object->dynamic) : NULL;
    if (place)
        update_place(result, place, property, right, detail);
    else if (access.object && !has_thrown())
        update_overloaded(result, access, right, detail);
    array_release(pinned);
    end_access(access);
}

void op_update_property(Value *result, Value *object, const Value *name, const Value *right, size_t detail,
                        Site *site) {
    Value subject = subject_of(object);
    Value *place = remembered_slot(subject, name, site, USE_MODIFY);
    bool is_ready = !right || right->tag;
    if (LIKELY(place && place->tag && is_ready)) {
        if (!result && quick_arithmetic(place, place, right, detail & DETAIL_KIND)) return;
        object_retain(subject.object);
        update_place(result, place, site->target, right, detail);
        object_release(subject.object);
        return;
    }
    if (result) *result = VALUE_NULL;
    if (!is_ready) {
        Value operand = *right;
        Access access = access_for_undefined(subject, name, &operand);
        update_through(result, access, &operand, detail);
        value_release(operand);
        return;
    }
    update_through(result, begin_update(object, subject, name, right ? "assign" : "increment/decrement"), right,
                   detail);
}

// A value that other typed properties hold cannot be coerced for this one.
static bool admit_reference(const Property *property, Reference *reference) {
    if (!reference->sources) return property_admit(property, &reference->value, current_is_strict());
    Value coerced = value_retain(reference->value);
    if (property_admit(property, &coerced, current_is_strict()) && coerced.tag != reference->value.tag) {
        const Property *holder = reference->sources->properties[0];
        String *held_type = type_to_string(&holder->type, NULL), *type = type_to_string(&property->type, NULL);
        throw_error(CLASS(TypeError),
                    "Reference with value of type %s held by property %s::$%s of type %s is not compatible with "
                    "property %s::$%s of type %s",
                    value_name(reference->value), holder->owner->name->bytes, holder->name->bytes, held_type->bytes,
                    property->owner->name->bytes, property->name->bytes, type->bytes);
        string_release(held_type);
        string_release(type);
    }
    value_release(coerced);
    return !has_thrown();
}

static void bind_place(Value *result, const Property *property, Value *place, Value reference) {
    bool is_typed = property && type_is_declared(&property->type);
    if (reference.tag != TAG_REFERENCE) {
        property_store(property, place, value_retain(reference), result);
        return;
    }
    if (is_typed && !admit_reference(property, reference.reference)) return;
    if (is_typed && place->tag == TAG_REFERENCE) reference_remove_source(place->reference, property);
    if (is_typed) reference_add_source(reference.reference, property);
    value_replace(place, value_retain(reference));
    if (result) *result = value_copy(reference);
}

static bool has_get_hook(Access access) {
    const Property *property = property_look_up(access.object->class, access.name, frame_scope(), true).property;
    return property && property->hooks[HOOK_GET];
}

// As in PHP, it is read for writing first, and what a hook throws then becomes the previous exception.
static void refuse_binding(Access access) {
    value_release(object_read(access.object, access.name, frame_scope(), FETCH_WRITE));
    if (!has_thrown() || has_get_hook(access))
        throw_error(CLASS(Error), "Cannot assign by reference to overloaded object");
}

void op_bind_property(Value *result, Value *object, const Value *name, Value *reference) {
    if (result) *result = VALUE_NULL;
    Access access = begin_access(subject_of(object), name, "modify");
    Value *place = access.object ? object_place(access.object, access.name, frame_scope(), FETCH_WRITE) : NULL;
    if (place)
        bind_place(result, property_at(access.object, place), place, *reference);
    else if (!has_thrown())
        refuse_binding(access);
    end_access(access);
    value_release(*reference);
}

void op_unset_property(Value *object, const Value *name) {
    Value subject = subject_of(object);
    if (!subject.tag) read_undefined(object);
    if (subject.tag != TAG_OBJECT) return;
    Access access = begin_access(subject, name, NULL);
    if (access.object) object_unset(access.object, access.name, frame_scope());
    end_access(access);
}

// Static properties.

static const Property *find_static(const Value *class_operand, const Value *name, Fetch fetch, const char *verb,
                                   Site *site) {
    Class *class = has_thrown() ? NULL : class_by_site(site, class_operand, CLASS_LINKED);
    const Property *known =
        class && site && site->key == class && (class->flags & CLASS_INITIALIZED) ? site->target : NULL;
    if (LIKELY(known && known->static_value->tag)) return known;
    String *text = class ? value_to_string(operand_read(name)) : NULL;
    const Property *property =
        has_thrown() ? NULL : class_static_property(class, text, frame_scope(), fetch == FETCH_QUIET);
    string_release(text);
    if (!property) return NULL;
    if (!property->static_value->tag && (fetch == FETCH_READ || fetch == FETCH_UPDATE)) {
        throw_error(CLASS(Error), "Typed static property %s::$%s must not be accessed before initialization",
                    property->owner->name->bytes, property->name->bytes);
    } else if (verb && !property_is_writable_from(property, frame_scope())) {
        if (*verb == 'i' &&
            (property->static_value->tag == TAG_OBJECT || (fetch == FETCH_UNSET && !property->static_value->tag)))
            return property;
        throw_not_writable(property, frame_scope(), verb);
    } else if (site && class->kind != KIND_TRAIT && property->static_value->tag) {
        site_fill(site, class, property, 0, name_lasts(class, class_operand));
    }
    return has_thrown() ? NULL : property;
}

void op_read_static(Value *result, const Value *class, const Value *name, size_t fetch, Site *site) {
    const Property *property = find_static(class, name, (Fetch)fetch, NULL, site);
    *result = property && property->static_value->tag ? value_copy(*property->static_value) : VALUE_NULL;
}

void op_place_static(Value *result, const Value *class, const Value *name, size_t detail, Site *site) {
    const Property *property = find_static(class, name, detail & DETAIL_KIND, "indirectly modify", site);
    if (!property)
        *result = VALUE_NULL;
    else if (!property_is_writable_from(property, frame_scope()))
        *result = property->static_value->tag ? value_copy(*property->static_value) : VALUE_NULL;
    else
        *result = prepare_place(property, property->static_value, detail);
}

void op_assign_static(Value *result, const Value *class, const Value *name, Value *value, Site *site) {
    const Property *property = find_static(class, name, FETCH_WRITE, "modify", site);
    if (result) *result = VALUE_NULL;
    if (property && !value->tag) read_assigned(value);
    if (property)
        property_store(property, property->static_value, *value, result);
    else
        value_release(*value);
}

void op_update_static(Value *result, const Value *class, const Value *name, const Value *right, size_t detail,
                      Site *site) {
    const Property *property = find_static(class, name, FETCH_UPDATE, "indirectly modify", site);
    if (property)
        update_place(result, property->static_value, property, right, detail);
    else if (result)
        *result = VALUE_NULL;
}

void op_bind_static_property(Value *result, const Value *class, const Value *name, Value *reference) {
    const Property *property = find_static(class, name, FETCH_WRITE, "indirectly modify", NULL);
    if (result) *result = VALUE_NULL;
    if (property && !property_is_writable_from(property, frame_scope()))
        throw_not_writable(property, frame_scope(), "indirectly modify");
    else if (property)
        bind_place(result, property, property->static_value, *reference);
    value_release(*reference);
}

void op_unset_static(const Value *class_operand, const Value *name) {
    const Class *class = operand_class(class_operand);
    String *text = class ? value_to_string(operand_read(name)) : NULL;
    if (text && !has_thrown())
        throw_error(CLASS(Error), "Attempt to unset static property %s::$%s", class->name->bytes, text->bytes);
    string_release(text);
}
