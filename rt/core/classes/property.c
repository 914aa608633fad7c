// rt/core/classes/property.c: reading and writing properties: visibility, types, readonly, hooks and magic methods.
#include "rt/core/classes/property.h"

#include "core_stubs.h"
#include "rt/core/classes/lazy.h"
#include "rt/core/library/callback.h"
#include "rt/core/memory/heap.h"
#include "rt/core/values/convert.h"
#include "rt/core/values/reference.h"

// Within __get for a name, that name is an ordinary property again; likewise for the other three.

typedef struct MagicCall {
    const Object *object;
    const Function *method;
    const String *name;
} MagicCall;

typedef struct MagicCalls {
    MagicCall *calls;
    size_t count, capacity;
} MagicCalls;

static StateKey magic_calls_key = {.size = sizeof(MagicCalls)};

INLINE MagicCall *find_magic_call(const Object *object, const Function *method, const String *name) {
    if (!(object->header.flags & OBJECT_IN_MAGIC)) return NULL;
    MagicCalls *running = request_state(&magic_calls_key);
    for (size_t i = running->count; i-- > 0;) {
        MagicCall *call = &running->calls[i];
        if (call->object == object && call->method == method && string_equals(call->name, name)) return call;
    }
    return NULL;
}

// A magic method that is running on a proxy counts as running on its instance, and the other way round.
static APART bool is_in_magic(const Object *object, const Function *method, const String *name) {
    const MagicCalls *running = request_state(&magic_calls_key);
    const MagicCall *last = &running->calls[running->count - 1];
    bool is_forwarded = lazy_instance(last->object) == object || lazy_instance(object) == last->object;
    return find_magic_call(object, method, name) ||
           (is_forwarded && string_equals_caseless(last->method->name, method->name) &&
            string_equals(last->name, name));
}

INLINE bool can_call_magic(const Object *object, const Function *method, const String *name) {
    const MagicCalls *running = request_state(&magic_calls_key);
    return method && (LIKELY(!running->count) || !is_in_magic(object, method, name));
}

// The result may be a reference.
INLINE Value call_magic(Object *object, Function *method, String *name, const Value *value) {
    MagicCalls *running = request_state(&magic_calls_key);
    if (running->count == running->capacity)
        running->calls =
            heap_resize(running->calls, (running->capacity = 2 * running->capacity + 8) * sizeof(MagicCall));
    running->calls[running->count++] = (MagicCall){object_retain(object), method, string_retain(name)};
    object->header.flags |= OBJECT_IN_MAGIC;
    Value result =
        function_call_inline(method, object, value ? 2 : 1, (Value[]){value_string(name), value ? *value : VALUE_NULL});
    MagicCall *call = find_magic_call(object, method, name);
    for (running->count--; call < running->calls + running->count; call++) call[0] = call[1];
    string_release(name);
    object_release(object);
    return result;
}

static bool call_magic_isset(Object *object, String *name) {
    Value answer = call_magic(object, object->class->magic.isset, name, NULL);
    bool is_set = value_to_bool(answer);
    value_release(answer);
    return is_set;
}

// The object to repeat an access on, in place of a lazy one. Owned; NULL after throwing.
static COLD Object *initialized(Object *object) {
    Object *instance = lazy_initialize(object);
    return instance ? object_retain(instance) : NULL;
}

// Finding a property.

static Property *private_property_of_scope(const Class *class, String *name, const Class *scope) {
    Property *own = scope && scope != class && class_is_subtype(class, scope) ? class_find_property(scope, name) : NULL;
    return own && own->owner == scope && (own->modifiers & MODIFIER_PRIVATE) ? own : NULL;
}

PropertyLookup property_look_up(const Class *class, String *name, const Class *scope, bool is_quiet) {
    Property *property = class_find_property(class, name);
    if (!property) {
        bool is_mangled = name->bytes[0] == '\0' && name->length;
        if (is_mangled && !is_quiet) throw_error(CLASS(Error), "Cannot access property starting with \"\\0\"");
        return (PropertyLookup){.is_hidden = is_mangled};
    }
    Property *shadowed =
        property->modifiers & MODIFIER_SHADOWS_PRIVATE ? private_property_of_scope(class, name, scope) : NULL;
    if (shadowed && (!shadowed->static_value || property->static_value)) property = shadowed;
    if (!property_is_visible(property, scope)) {
        if ((property->modifiers & MODIFIER_PRIVATE) && property->owner != class) return (PropertyLookup){0};
        if (!is_quiet)
            throw_error(CLASS(Error), "Cannot access %s property %s::$%s", visibility_name(property->modifiers),
                        class->name->bytes, name->bytes);
        return (PropertyLookup){.is_hidden = true};
    }
    if (!property->static_value) return (PropertyLookup){property, false};
    if (!is_quiet) raise_notice("Accessing static property %s::$%s as non static", class->name->bytes, name->bytes);
    return (PropertyLookup){0};
}

static Value *find_dynamic(const Object *object, String *name) {
    return object->dynamic ? array_find_name(object->dynamic, name) : NULL;
}

const Property *property_at(const Object *object, const Value *place) {
    object = lazy_follow((Object *)object);
    bool is_slot = place >= object->slots && place < object->slots + object->class->slot_count;
    return is_slot ? object->class->slot_properties[place - object->slots] : NULL;
}

bool hook_is_for(const Function *hook, const Property *property) {
    return hook->name->length == property->name->length + strlen("$::get") &&
           !memcmp(hook->name->bytes + 1, property->name->bytes, property->name->length);
}

// Inside one of its own hooks, a property means its backing value.
static bool is_in_own_hook(const Object *object, const Property *property) {
    const Frame *frame = request.frame;
    if (!frame || !(frame_code(frame)->flags & CODE_HOOK)) return false;
    const Object *self = receiver_object(frame->receiver);
    if (self != object && (!self || lazy_instance(self) != object)) return false;
    return hook_is_for(frame->function, property);
}

static Function *active_hook(const Object *object, const Property *property, HookKind kind) {
    return property && property->hooks[kind] && !is_in_own_hook(object, property) ? property->hooks[kind] : NULL;
}

INLINE Value call_hook(Object *object, Function *hook, size_t count, const Value *arguments) {
    Value result = function_call_inline(hook, object_retain(object), count, arguments);
    object_release(object);
    return result;
}

static COLD void throw_about(const char *before, const Class *class, const String *name, const char *after) {
    throw_error(CLASS(Error), "%s %s::$%s%s", before, class->name->bytes, name->bytes, after);
}

static COLD void throw_no_backing_value(const Object *object, const Property *property, bool is_read) {
    if (is_in_own_hook(object, property))
        throw_about(is_read ? "Must not read from virtual property" : "Must not write to virtual property",
                    object->class, property->name, "");
    else
        throw_about("Property", object->class, property->name, is_read ? " is write-only" : " is read-only");
}

static COLD void throw_uninitialized(const Property *property) {
    throw_about("Typed property", property->owner, property->name, " must not be accessed before initialization");
}

bool property_is_writable_from(const Property *property, const Class *scope) {
    if (!(property->modifiers & (MODIFIER_PRIVATE_SET | MODIFIER_PROTECTED_SET)) || property->owner == scope)
        return true;
    return (property->modifiers & MODIFIER_PROTECTED_SET) &&
           member_is_visible(MODIFIER_PROTECTED, property->prototype->owner, scope);
}

void throw_not_writable(const Property *property, const Class *scope, const char *verb) {
    const char *visibility = property->modifiers & MODIFIER_PRIVATE_SET ? "private(set)"
                             : property->modifiers & MODIFIER_READONLY  ? "protected(set) readonly"
                                                                        : "protected(set)";
    if (scope && scope == current_scope() && current_called_class()) scope = current_called_class();  // as PHP names it
    throw_error(CLASS(Error), "Cannot %s %s property %s::$%s from %s%s", verb, visibility, property->owner->name->bytes,
                property->name->bytes, scope ? "scope " : "global scope", scope ? scope->name->bytes : "");
}

static bool is_restricted(const Property *property, const Class *scope) {
    return (property->modifiers & MODIFIER_READONLY) || !property_is_writable_from(property, scope);
}

// Types.

bool property_admit(const Property *property, Value *value, bool is_strict) {
    if (!type_is_declared(&property->type) || type_admit(&property->type, value, property->owner, NULL, is_strict))
        return true;
    if (has_thrown()) return false;
    String *type = type_to_string(&property->type, NULL);
    throw_error(CLASS(TypeError), "Cannot assign %s to property %s::$%s of type %s", value_name(*value),
                property->owner->name->bytes, property->name->bytes, type->bytes);
    string_release(type);
    return false;
}

Reference *property_make_reference(const Property *property, Value *slot) {
    if (slot->tag != TAG_REFERENCE && type_is_declared(&property->type))
        reference_add_source(slot_make_reference(slot), property);
    return slot_make_reference(slot);
}

bool property_store(const Property *property, Value *slot, Value value, Value *stored) {
    bool fits = !property || property_admit(property, &value, current_is_strict());
    if (fits && slot->tag == TAG_REFERENCE) fits = reference_admit(slot->reference, &value, current_is_strict());
    if (!fits) {
        value_release(value);
        return false;
    }
    if (stored) *stored = value_retain(value);
    value_replace(slot_deref(slot), value);
    return true;
}

// Reading.

static bool is_for_writing(Fetch fetch) { return fetch >= FETCH_WRITE; }

static Value read_through_hook(Object *object, const Property *property, Function *hook, Fetch fetch) {
    const Class *class = object->class;
    Value value = call_hook(object, hook, NO_ARGUMENTS);
    if (is_for_writing(fetch) && value.tag != TAG_REFERENCE && value.tag != TAG_OBJECT && !has_thrown())
        throw_error(CLASS(Error), "Indirect modification of %s::$%s is not allowed", class->name->bytes,
                    property->name->bytes);
    return value;
}

static Value read_through_magic(Object *object, String *name, const Property *property, Fetch fetch) {
    const Class *class = object->class;
    Value value = call_magic(object, class->magic.get, name, NULL);
    if (has_thrown()) return value;
    if (is_for_writing(fetch) && value.tag != TAG_REFERENCE && value.tag != TAG_OBJECT)
        raise_notice("Indirect modification of overloaded property %s::$%s has no effect", class->name->bytes,
                     name->bytes);
    if (!property || !type_is_declared(&property->type)) return value;
    bool is_strict = class->magic.get->code->flags & CODE_STRICT_TYPES;
    if (!type_admit(&property->type, slot_deref(&value), property->owner, NULL, is_strict) && !has_thrown()) {
        String *type = type_to_string(&property->type, NULL);
        throw_error(
            CLASS(TypeError),
            "Value of type %s returned from %s::__get() must be compatible with unset property %s::$%s of type %s",
            value_name(value), class->name->bytes, property->owner->name->bytes, name->bytes, type->bytes);
        string_release(type);
    }
    return value;
}

// An object in a property that may not be written can still be changed itself.
static Value read_restricted(const Property *property, Value value, const Class *scope) {
    if (value.tag == TAG_OBJECT) return value_retain(value);
    if (property->modifiers & MODIFIER_READONLY)
        throw_about("Cannot indirectly modify readonly property", property->owner, property->name, "");
    else
        throw_not_writable(property, scope, "indirectly modify");
    return VALUE_NULL;
}

static Value read_stored(Object *object, String *name, Class *scope, PropertyLookup found, Fetch fetch);

static Value read_missing(Object *object, String *name, Class *scope, PropertyLookup found, Fetch fetch) {
    const MagicMethods *magic = &object->class->magic;
    bool skips_magic = found.property && (object->slots[found.property->slot].bits & SLOT_NEVER_SET);
    if (!skips_magic && fetch == FETCH_QUIET && can_call_magic(object, magic->isset, name) &&
        !call_magic_isset(object, name))
        return VALUE_NULL;
    if (!skips_magic && can_call_magic(object, magic->get, name))
        return read_through_magic(object, name, found.property, fetch);
    if (!found.is_hidden && lazy_intercepts(object, found.property ? &object->slots[found.property->slot] : NULL)) {
        Object *instance = initialized(object);
        Value value = instance ? read_stored(instance, name, scope, found, fetch) : VALUE_NULL;
        object_release(instance);
        return value;
    }
    if (fetch == FETCH_QUIET || has_thrown()) return VALUE_NULL;
    if (found.is_hidden)
        property_look_up(object->class, name, scope, false);
    else if (found.property && type_is_declared(&found.property->type))
        throw_uninitialized(found.property);
    else
        raise_warning("Undefined property: %s::$%s", object->class->name->bytes, name->bytes);
    return VALUE_NULL;
}

static Value read_stored(Object *object, String *name, Class *scope, PropertyLookup found, Fetch fetch) {
    const Property *property = found.property;
    Value *place = property ? &object->slots[property->slot] : found.is_hidden ? NULL : find_dynamic(object, name);
    if (property && is_for_writing(fetch) && !lazy_intercepts(object, place)) {
        if (is_restricted(property, scope) && (place->tag || fetch != FETCH_UNSET))
            return read_restricted(property, *place, scope);
        if (is_restricted(property, scope)) return VALUE_NULL;
        if (active_hook(object, property, HOOK_SET) && place->tag && place->tag != TAG_OBJECT) {
            throw_error(CLASS(Error), "Indirect modification of %s::$%s is not allowed", object->class->name->bytes,
                        name->bytes);
            return VALUE_NULL;
        }
    }
    if (place && place->tag) return value_copy(*place);
    Value value = read_missing(object_retain(object), name, scope, found, fetch);
    object_release(object);
    return value;
}

Value property_read_found(Object *object, String *name, Class *scope, PropertyLookup found, Fetch fetch) {
    const Property *property = found.property;
    if (!property && !object->dynamic && fetch == FETCH_READ && can_call_magic(object, object->class->magic.get, name))
        return call_magic(object, object->class->magic.get, name, NULL);
    Function *hook = active_hook(object, property, HOOK_GET);
    if (hook) return read_through_hook(object, property, hook, fetch);
    if (property && property->slot == NO_SLOT) {
        throw_no_backing_value(object, property, true);
        return VALUE_NULL;
    }
    return read_stored(object, name, scope, found, fetch);
}

Value ordinary_read_property(Object *object, String *name, Class *scope, Fetch fetch) {
    PropertyLookup found =
        property_look_up(object->class, name, scope, fetch == FETCH_QUIET || object->class->magic.get);
    return found.is_hidden && has_thrown() ? VALUE_NULL : property_read_found(object, name, scope, found, fetch);
}

bool ordinary_has_property(Object *object, String *name, Class *scope, Presence presence) {
    const MagicMethods *magic = &object->class->magic;
    PropertyLookup found = property_look_up(object->class, name, scope, true);
    const Property *property = found.property;
    Value value = VALUE_NULL;
    if (property &&
        (property->slot == NO_SLOT || (presence != PRESENCE_EXISTS && active_hook(object, property, HOOK_GET)))) {
        if (presence == PRESENCE_EXISTS) return true;
        value = ordinary_read_property(object, name, scope, FETCH_READ);
    } else {
        Value *place = property ? &object->slots[property->slot] : found.is_hidden ? NULL : find_dynamic(object, name);
        if (place && place->tag) return value_has_presence(*place, presence);
        if (!found.is_hidden && lazy_intercepts(object, place) &&
            (place || presence == PRESENCE_EXISTS || !can_call_magic(object, magic->isset, name))) {
            Object *instance = initialized(object);
            bool is_present = instance && ordinary_has_property(instance, name, scope, presence);
            object_release(instance);
            return is_present;
        }
        if ((place && (place->bits & SLOT_NEVER_SET)) || presence == PRESENCE_EXISTS ||
            !can_call_magic(object, magic->isset, name))
            return false;
        bool is_set = call_magic_isset(object_retain(object), name);
        if (is_set && presence == PRESENCE_NOT_NULL)
            value = VALUE_TRUE;
        else if (is_set && can_call_magic(object, magic->get, name))
            value = call_magic(object, magic->get, name, NULL);
        object_release(object);
    }
    bool is_present = value_has_presence(value, presence);
    value_release(value);
    return is_present;
}

// Writing.

static Value *create_dynamic(Object *object, String *name) {
    const Class *class = object->class;
    if (class->flags & (CLASS_FORBIDS_DYNAMIC_PROPERTIES | CLASS_READONLY)) {
        throw_about("Cannot create dynamic property", class, name, "");
        return NULL;
    }
    if (!(class->flags & CLASS_ALLOWS_DYNAMIC_PROPERTIES)) {
        enum { HELD_BY_ACCESS_AND_HERE = 2 };
        uint32_t holders = counted_holders(&object_retain(object)->header);
        raise_deprecated("Creation of dynamic property %s::$%s is deprecated", class->name->bytes, name->bytes);
        bool is_abandoned =
            counted_holders(&object->header) < holders && counted_holders(&object->header) <= HELD_BY_ACCESS_AND_HERE;
        object_release(object);
        if (is_abandoned && !has_thrown()) throw_about("Cannot create dynamic property", class, name, "");
        if (has_thrown()) return NULL;
    }
    return array_place_name(object_dynamic_properties(object), name);
}

static bool write_slot(Object *object, const Property *property, const Class *scope, Value value, Value *stored) {
    Value *slot = &object->slots[property->slot];
    bool is_readonly = property->modifiers & MODIFIER_READONLY;
    if (is_readonly && slot->tag && !object_may_rewrite(object, property->slot))
        throw_about("Cannot modify readonly property", property->owner, property->name, "");
    else if (!property_is_writable_from(property, scope))
        throw_not_writable(property, scope, "modify");
    else if (lazy_intercepts(object, slot)) {
        Object *instance = initialized(object);
        bool is_stored = instance && write_slot(instance, property, scope, value_retain(value), stored);
        object_release(instance);
        value_release(value);
        return is_stored;
    } else {
        bool is_stored = property_store(property, &object_retain(object)->slots[property->slot], value, stored);
        if (is_stored && is_readonly) object_note_rewritten(object, property->slot);
        object_release(object);
        return is_stored;
    }
    value_release(value);
    return false;
}

bool property_write_raw(Object *object, const Property *property, Value value) {
    return write_slot(object, property, property->owner, value, NULL);
}

static void ordinary_assign(Object *object, String *name, Class *scope, Value value, Value *stored);

void property_assign_found(Object *object, String *name, Class *scope, PropertyLookup found, Value value,
                           Value *stored) {
    Function *magic_set = object->class->magic.set;
    const Property *property = found.property;
    Function *hook = active_hook(object, property, HOOK_SET);
    if (hook && !property_is_writable_from(property, scope)) {
        throw_not_writable(property, scope, "modify");
    } else if (hook) {
        value_release(call_hook(object, hook, ARGUMENTS(value)));
    } else if (property && property->slot == NO_SLOT) {
        throw_no_backing_value(object, property, false);
    } else if (property && (object->slots[property->slot].tag || object->slots[property->slot].bits ||
                            !can_call_magic(object, magic_set, name))) {
        write_slot(object, property, scope, value_retain(value), stored);
    } else if (!found.is_hidden && !property && find_dynamic(object, name)) {
        property_store(NULL, array_find_name(object_dynamic_properties(object), name), value_retain(value), stored);
    } else if (can_call_magic(object, magic_set, name)) {
        value_release(call_magic(object, magic_set, name, &value));
    } else if (found.is_hidden) {
        property_look_up(object->class, name, scope, false);
    } else if (object_is_lazy(object)) {
        Object *instance = initialized(object);
        if (instance) ordinary_assign(instance, name, scope, value, stored);
        object_release(instance);
    } else {
        Value *place = create_dynamic(object, name);
        if (place) value_replace(place, value_retain(value));
    }
}

static void ordinary_assign(Object *object, String *name, Class *scope, Value value, Value *stored) {
    PropertyLookup found = property_look_up(object->class, name, scope, object->class->magic.set);
    if (!found.is_hidden || !has_thrown()) property_assign_found(object, name, scope, found, value, stored);
}

void ordinary_write_property(Object *object, String *name, Class *scope, Value value) {
    ordinary_assign(object, name, scope, value, NULL);
}

static Value *declared_place(Object *object, const Property *property, const Class *scope, Fetch fetch) {
    if (property->slot == NO_SLOT || (property_has_hooks(property) && !is_in_own_hook(object, property))) return NULL;
    Value *slot = &object->slots[property->slot];
    if (lazy_intercepts(object, slot))
        return (object = lazy_initialize(object)) ? declared_place(object, property, scope, fetch) : NULL;
    bool is_typed = type_is_declared(&property->type);
    if (!slot->tag && !(slot->bits & SLOT_NEVER_SET) &&
        can_call_magic(object, object->class->magic.get, property->name))
        return NULL;
    if (!slot->tag && fetch == FETCH_UPDATE) {
        if (is_typed)
            throw_uninitialized(property);
        else
            raise_warning("Undefined property: %s::$%s", object->class->name->bytes, property->name->bytes);
        if (has_thrown()) return NULL;
    }
    if (is_restricted(property, scope)) return NULL;
    if (!slot->tag && !is_typed && fetch != FETCH_UNSET) *slot = VALUE_NULL;
    return slot;
}

Value *ordinary_property_place(Object *object, String *name, Class *scope, Fetch fetch) {
    PropertyLookup found = property_look_up(object->class, name, scope, object->class->magic.get);
    if (found.property) return declared_place(object, found.property, scope, fetch);
    if (found.is_hidden) return NULL;
    if (find_dynamic(object, name)) return array_find_name(object_dynamic_properties(object), name);
    if (can_call_magic(object, object->class->magic.get, name)) return NULL;
    if (object_is_lazy(object))
        return (object = lazy_initialize(object)) ? ordinary_property_place(object, name, scope, fetch) : NULL;
    if (!create_dynamic(object, name)) return NULL;
    if (fetch == FETCH_UPDATE) raise_warning("Undefined property: %s::$%s", object->class->name->bytes, name->bytes);
    return array_place_name(object_dynamic_properties(object), name);
}

static COLD void unset_on_instance(Object *object, String *name, Class *scope) {
    Object *instance = initialized(object);
    if (instance) ordinary_unset_property(instance, name, scope);
    object_release(instance);
}

// False if the slot was already unset, which leaves the matter to __unset.
static bool unset_declared(Object *object, const Property *property, Class *scope) {
    if (property_has_hooks(property) && (property->slot == NO_SLOT || !is_in_own_hook(object, property))) {
        throw_about("Cannot unset hooked property", object->class, property->name, "");
        return true;
    }
    Value *slot = &object->slots[property->slot];
    if (!slot->tag && !slot->bits && can_call_magic(object, object->class->magic.unset, property->name)) return false;
    if (slot->tag && (property->modifiers & MODIFIER_READONLY) && !object_may_rewrite(object, property->slot)) {
        throw_about("Cannot unset readonly property", property->owner, property->name, "");
    } else if (!property_is_writable_from(property, scope)) {
        throw_not_writable(property, scope, "unset");
    } else if (lazy_intercepts(object, slot)) {
        unset_on_instance(object, property->name, scope);
    } else {
        if (slot->tag == TAG_REFERENCE && type_is_declared(&property->type))
            reference_remove_source(slot->reference, property);
        value_replace(slot, VALUE_UNDEFINED);
    }
    return true;
}

void ordinary_unset_property(Object *object, String *name, Class *scope) {
    Function *magic_unset = object->class->magic.unset;
    PropertyLookup found = property_look_up(object->class, name, scope, magic_unset);
    if ((found.is_hidden && has_thrown()) || (found.property && unset_declared(object, found.property, scope))) return;
    if (!found.property && !found.is_hidden && find_dynamic(object, name))
        array_remove(object_dynamic_properties(object), key_name(name));
    else if (can_call_magic(object, magic_unset, name))
        value_release(call_magic(object, magic_unset, name, NULL));
    else if (found.is_hidden)
        property_look_up(object->class, name, scope, false);
    else if (object_is_lazy(object))
        unset_on_instance(object, name, scope);
}

// Through the class's handlers.

Value object_read(Object *object, String *name, Class *scope, Fetch fetch) {
    const ObjectHandlers *handlers = object->class->handlers;
    Value value =
        (handlers->read_property ? handlers->read_property : ordinary_read_property)(object, name, scope, fetch);
    return is_for_writing(fetch) ? value : value_unwrap(value);
}

void object_assign(Object *object, String *name, Class *scope, Value value, Value *stored) {
    const ObjectHandlers *handlers = object->class->handlers;
    if (stored) *stored = VALUE_UNDEFINED;
    if (handlers->write_property)
        handlers->write_property(object, name, scope, value);
    else
        ordinary_assign(object, name, scope, value, stored);
    if (stored && !stored->tag)
        *stored = value;
    else
        value_release(value);
}

void object_write(Object *object, String *name, Class *scope, Value value) {
    object_assign(object, name, scope, value, NULL);
}

Value *object_place(Object *object, String *name, Class *scope, Fetch fetch) {
    const ObjectHandlers *handlers = object->class->handlers;
    if (handlers->property_place) return handlers->property_place(object, name, scope, fetch);
    return handlers->read_property ? NULL : ordinary_property_place(object, name, scope, fetch);
}

bool object_has(Object *object, String *name, Class *scope, Presence presence) {
    const ObjectHandlers *handlers = object->class->handlers;
    return (handlers->has_property ? handlers->has_property : ordinary_has_property)(object, name, scope, presence);
}

void object_unset(Object *object, String *name, Class *scope) {
    const ObjectHandlers *handlers = object->class->handlers;
    (handlers->unset_property ? handlers->unset_property : ordinary_unset_property)(object, name, scope);
}
