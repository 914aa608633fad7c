// rt/core/classes/object.h: objects, and the handlers through which builtin classes depart from the ordinary.
//
// Declared properties sit at fixed slots. A builtin class's native data lies just before the Object, zeroed at first.
#pragma once

#include "rt/core/classes/class.h"
#include "rt/core/values/arithmetic.h"

struct Object {
    Counted header;
    Class *class;
    uint32_t id;
    Array *dynamic;  // undeclared properties, keyed by key_name; NULL if it never had any; may be shared
    Value slots[];
};

enum {
    OBJECT_DESTRUCTED = COUNTED_FIRST_FREE_FLAG,    // its destructor has run, or must not
    OBJECT_CLEARED = COUNTED_FIRST_FREE_FLAG << 1,  // what it held has been released
    OBJECT_WEAKLY_HELD = COUNTED_FIRST_FREE_FLAG << 2,
    OBJECT_LAZY = COUNTED_FIRST_FREE_FLAG << 3,  // not initialized yet, or a proxy
    OBJECT_PROXY = COUNTED_FIRST_FREE_FLAG << 4,
    OBJECT_FIRST_WALK_FLAG = 1 << 13,                // this and those above it mark an object that is being printed
    OBJECT_IN_MAGIC = COUNTED_FIRST_FREE_FLAG << 5,  // __get or one of its kin is running on it
};

// Why a slot is undefined, in its payload. Zero means that it was unset, which lets __get serve it.
enum { SLOT_NEVER_SET = 1 << 0, SLOT_LAZY = 1 << 1 };

typedef enum Fetch {
    FETCH_READ,
    FETCH_QUIET,   // for isset and ??
    FETCH_WRITE,   // on the way to a write
    FETCH_UPDATE,  // on the way to a write that reads first
    FETCH_UNSET,   // on the way to an unset
} Fetch;

typedef enum Presence { PRESENCE_NOT_NULL, PRESENCE_TRUTHY, PRESENCE_EXISTS } Presence;
bool value_has_presence(Value value, Presence presence);
typedef enum Purpose {
    PURPOSE_VARIABLES,
    PURPOSE_DEBUG,
    PURPOSE_CAST,
    PURPOSE_SERIALIZE,
    PURPOSE_EXPORT,
    PURPOSE_JSON
} Purpose;

// Any function may be NULL, for the ordinary behaviour. The `ordinary_` functions let a handler fall back on it.
struct ObjectHandlers {
    size_t native_size;  // NATIVE_SIZE(the struct)
    void (*create)(Object *object);
    void (*destruct)(Object *object);                 // in place of __destruct: may run PHP code
    void (*destroy)(Object *object);                  // releases the native data; runs exactly once
    void (*clone)(Object *copy, Object *original);    // copies the native data into a created object
    void (*visit)(Object *object, Visitor *visitor);  // reports each count that the native data owns

    // When fetching for a write, the result may be a reference.
    Value (*read_property)(Object *object, String *name, Class *scope, Fetch fetch);
    void (*write_property)(Object *object, String *name, Class *scope, Value value);
    // Where the property is stored, or NULL to have it read and written through the two above.
    // A class with `read_property` and without this has no such places.
    Value *(*property_place)(Object *object, String *name, Class *scope, Fetch fetch);
    bool (*has_property)(Object *object, String *name, Class *scope, Presence presence);
    void (*unset_property)(Object *object, String *name, Class *scope);
    Array *(*properties)(Object *object, Purpose purpose);

    // The key is undefined in `$object[] = ...`. When fetching for a write, the result may be a reference or indirect.
    Value (*read_element)(Object *object, Value key, Fetch fetch);
    void (*write_element)(Object *object, Value key, Value value);
    bool (*has_element)(Object *object, Value key, Presence presence);
    void (*unset_element)(Object *object, Value key);

    int64_t (*count)(Object *object);
    int (*compare)(Value left, Value right);
    // To TYPE_BOOL, TYPE_INT, TYPE_FLOAT, TYPE_NUMBER or TYPE_STRING. False for the ordinary behaviour.
    bool (*cast)(Object *object, uint32_t type, Value *result);
    bool (*operate)(Arithmetic operation, Value left, Value right, Value *result);  // false if it does not apply
    // NULL without throwing to go through the Iterator or IteratorAggregate methods, as when a subclass overrides them.
    Iterator *(*iterate)(Object *object, bool by_reference);
    // A method that the class lacks: may replace the borrowed *object with the one to call it on.
    Function *(*missing_method)(Object **object, String *name);
    // Its native data is one Array: a list with no references, whose elements `$object[$index]` reads and writes as
    // they are. Fast versions do that inline, for the builtin class itself.
    bool wraps_list;
    bool holds_outside_memory;  // so `destroy` must run even when the heap is dropped whole
    const char *refuses_new;    // the message of the Error that `new` throws
};

// A subclass has the same handlers, but may override the methods that they stand for.
INLINE bool class_wraps_list(const Class *class) {
    return class->declaration->extension && class->handlers->wraps_list;
}

#define NATIVE_SIZE(Native) ((sizeof(Native) + 15) & ~(size_t)15)
#define NATIVE(Native, object) ((Native *)((char *)(object) - NATIVE_SIZE(Native)))
#define OBJECT_OF_NATIVE(native) ((Object *)((char *)(native) + NATIVE_SIZE(*(native))))

INLINE Object *object_retain(Object *object) {
    object->header.refs++;
    return object;
}

// NULL is allowed.
INLINE void object_release(OWNED Object *object) {
    if (object) counted_release(&object->header);
}

// The quick part of type_accepts: false may only mean that it takes longer to tell.
INLINE bool type_plainly_accepts(const Type *type, const Value *value) {
    if (type_has_tag(type, value->tag)) return true;
    if (!type->class_count) return !type->mask && value->tag;
    const Class *wanted = type->classes->resolved, *class = value->tag == TAG_OBJECT ? value->object->class : NULL;
    return class && wanted && type->class_count == 1 &&
           (class == wanted || class->display[wanted->depth % DISPLAY_DEPTH] == wanted ||
            class->known_supertypes[known_supertype_index(wanted)] == wanted);
}

INLINE bool object_is(const Object *object, const Class *class) { return class_is_subtype(object->class, class); }
INLINE bool value_is_instance(Value value, const Class *class) {
    return value.tag == TAG_OBJECT && object_is(value.object, class);
}

// An owned object with default properties, unconstructed. NULL after throwing, as for an abstract class.
Object *object_new(Class *class);
// The same for a class that is known to be initialized, and whatever its kind.
Object *object_allocate(Class *class);
// For compiled code, which fills in the slots of this CLASS_PLAIN class itself. `size` is that of the whole object.
Object *object_allocate_bare(Class *class, size_t size);
// For a builtin class with no properties, whose native part the caller fills in.
Object *object_allocate_native(Class *class, size_t native_size);
// As `new`, whatever the constructor's visibility. NULL after throwing.
Object *object_construct(Class *class, size_t count, const Value *arguments);
// The copy that `clone` makes before it calls __clone.
Object *object_copy(Object *original);
// As `clone` written in `scope`, then setting `changes`, which may be NULL. NULL after throwing.
Object *object_clone(Object *object, Class *scope, Array *changes);

// Whether `clone` is still at work on the object and has not yet let this readonly slot be written again.
bool object_may_rewrite(const Object *object, uint32_t slot);
void object_note_rewritten(const Object *object, uint32_t slot);

// The steps of freeing, apart for the collector and for shutdown. The first two do nothing the second time.
void object_run_destructor(Object *object);
void object_clear(Object *object);
void object_destroy(Object *object);
// Whether freeing it takes no more than releasing its slots, which object_destroy_simple() does.
INLINE bool object_is_simple(const Object *object) {
    return (object->class->flags & CLASS_PLAIN) && !object->class->magic.destruct && !object->header.flags &&
           !object->dynamic;
}
void object_destroy_simple(Object *object);
// An id that no object has, for what is an object in PHP and so shows in the numbering of the others.
size_t object_id_reserve(void);
void object_id_free(size_t id);

// Properties, as code in `scope` reaches them: with visibility, types, hooks and magic methods.
Value object_read(Object *object, String *name, Class *scope, Fetch fetch);
void object_write(Object *object, String *name, Class *scope, OWNED Value value);
bool object_has(Object *object, String *name, Class *scope, Presence presence);
void object_unset(Object *object, String *name, Class *scope);
// The property table for a purpose: mangled names to values, some of them references. Calls __debugInfo and get hooks
// where PHP does. Uninitialized properties are left out.
Array *object_properties(Object *object, Purpose purpose);
// What get_object_vars() gives in `scope`.
Array *object_visible_properties(Object *object, Class *scope);
// The dynamic properties, created and unshared.
Array *object_dynamic_properties(Object *object);

Value ordinary_read_property(Object *object, String *name, Class *scope, Fetch fetch);
void ordinary_write_property(Object *object, String *name, Class *scope, Value value);
Value *ordinary_property_place(Object *object, String *name, Class *scope, Fetch fetch);
bool ordinary_has_property(Object *object, String *name, Class *scope, Presence presence);
void ordinary_unset_property(Object *object, String *name, Class *scope);
Array *ordinary_properties(Object *object, Purpose purpose);
// These call the methods of ArrayAccess.
Value ordinary_read_element(Object *object, Value key, Fetch fetch);
void ordinary_write_element(Object *object, Value key, Value value);
bool ordinary_has_element(Object *object, Value key, Presence presence);
void ordinary_unset_element(Object *object, Value key);

// Coerces *value to the property's type, or throws PHP's TypeError and returns false.
bool property_admit(const Property *property, Value *value, bool is_strict);
// Makes `slot`, where the property is stored, a reference that keeps the property's type. Borrowed.
Reference *property_make_reference(const Property *property, Value *slot);
// Writes the backing value as `=` would from the property's own class, past any hook. False after throwing.
bool property_write_raw(Object *object, const Property *property, OWNED Value value);

typedef struct UnmangledName {
    const char *class_name;  // NULL if public, "*" if protected
    const char *name;
    size_t length;
} UnmangledName;

// The parts point into `mangled`.
UnmangledName property_name_unmangle(const String *mangled);
