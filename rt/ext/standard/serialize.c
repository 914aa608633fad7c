// rt/ext/standard/serialize.c: values to PHP's serialization format.
#include "rt/ext/standard/serialize.h"
#include "rt/core/request/ini.h"
#include "rt/ext/api.h"
#include "rt/ext/standard/serialize_session.h"
#include "rt/ext/standard/text.h"
#include "rt/ext/standard/walk.h"
#include "standard_stubs.h"

enum { WRITTEN_AS_NULL = -1 };

struct Serializer {
    uint32_t users;
    int64_t count;
    Array *numbers;  // by the address of an object or reference
    Array *kept;     // those objects and references, so that no address is used twice
};

Serializer *serializer_begin(void) {
    Serializer **open = &serializer_open_sessions()->serializer;
    if (!*open) *open = heap_allocate_zeroed(sizeof **open);
    (*open)->users++;
    return *open;
}

void serializer_end(Serializer *serializer) {
    if (--serializer->users) return;
    if (serializer_open_sessions()->serializer == serializer) serializer_open_sessions()->serializer = NULL;
    array_release(serializer->numbers);
    array_release(serializer->kept);
    heap_free(serializer);
}

static Value *number_of(Serializer *serializer, const Counted *identity) {
    if (!serializer->numbers) {
        serializer->numbers = array_new_hashed(0);
        serializer->kept = array_new(0);
    }
    return array_place_int(serializer->numbers, (int64_t)((uintptr_t)identity / HEAP_GRAIN));
}

// Gives the value its number. If it has one already, returns that; otherwise zero.
static int64_t take_number(Serializer *serializer, Value value) {
    serializer->count++;
    bool is_reference = value.tag == TAG_REFERENCE;
    if (!is_reference && value.tag != TAG_OBJECT) return 0;
    if (value_deref(value).tag == TAG_OBJECT) value = value_deref(value);
    Value *number = number_of(serializer, value.counted);
    if (number->tag == TAG_INT) {
        serializer->count -= is_reference && number->integer != WRITTEN_AS_NULL;
        return number->integer;
    }
    *number = value_int(serializer->count);
    array_append(serializer->kept, value_retain(value));
    return 0;
}

static void add_tagged_int(Buffer *text, char tag, int64_t integer, char ending) {
    buffer_add(text, (char[]){tag, ':'}, 2);
    buffer_add_int(text, integer);
    buffer_add_byte(text, ending);
}

static void add_tagged_string(Buffer *text, char tag, const String *string, char ending) {
    add_tagged_int(text, tag, (int64_t)string->length, ':');
    buffer_add_byte(text, '"');
    buffer_add_string(text, string);
    buffer_add(text, (char[]){'"', ending}, 2);
}

static void add_element(Serializer *serializer, Buffer *text, Value element) {
    // Objects and shared references are written once, so only a lone reference can lead round in a circle.
    bool is_lone_reference = element.tag == TAG_REFERENCE && counted_holders(element.counted) == 1;
    if (is_lone_reference) element = element.reference->value;
    if (element.tag != TAG_ARRAY || !is_lone_reference) {
        stack_check();
        serializer_add(serializer, text, element);
    } else if (walk_enter(element.counted, WALK_ARRAY)) {
        serializer_add(serializer, text, element);
        walk_leave(element.counted, WALK_ARRAY);
    } else {
        serializer->count++;
        buffer_add_c(text, "N;");
    }
}

static void add_entries(Serializer *serializer, Buffer *text, const Array *entries) {
    buffer_add_int(text, array_count(entries));
    buffer_add_c(text, ":{");
    ARRAY_FOR_EACH(entry, entries) {
        if (entry.key.string)
            add_tagged_string(text, 's', entry.key.string, ';');
        else
            add_tagged_int(text, 'i', entry.key.index, ';');
        add_element(serializer, text, *entry.slot);
    }
    buffer_add_byte(text, '}');
}

// Adds the property if it is stored under `key`, or is declared so and has no value yet.
static bool pick_property(Array *picked, const Object *object, const Array *all, OWNED String *key,
                          const String *name) {
    const Value *value = array_find(all, key_name(key));
    bool is_known = value;
    if (value && array_find(picked, key_name(key)))
        builtin_warning("\"%s\" is returned from __sleep() multiple times", name->bytes);
    else if (value)
        array_set(picked, key_name(key), value_copy_element(*value));
    for (uint32_t slot = 0; !is_known && slot < object->class->slot_count; slot++) {
        const Property *property = object->class->slot_properties[slot];
        is_known = property && type_is_declared(&property->type) && string_equals(property->mangled_name, key);
    }
    string_release(key);
    return is_known;
}

static String *mangle(const String *owner, const String *name) {
    Buffer key = {0};
    buffer_add_byte(&key, '\0');
    buffer_add(&key, owner->bytes, owner->length + 1);
    buffer_add_string(&key, name);
    return buffer_finish(&key);
}

static void warn_about_sleep(const Object *object) {
    builtin_warning("%s::__sleep() should return an array only containing the names of instance-variables to serialize",
                    object->class->name->bytes);
}

static Array *pick_properties(Object *object, const Array *names) {
    Array *all = object_properties(object, PURPOSE_SERIALIZE), *picked = array_new_hashed(array_count(names));
    ARRAY_FOR_EACH(entry, names) {
        String *name = entry.value.tag == TAG_STRING ? string_retain(entry.value.string) : NULL;
        if (!name) {
            warn_about_sleep(object);
            name = value_to_string(*entry.slot);
        }
        if (!has_thrown() && !pick_property(picked, object, all, string_retain(name), name) &&
            !pick_property(picked, object, all, mangle(object->class->name, name), name) &&
            !pick_property(picked, object, all, mangle(LITERAL("*"), name), name))
            builtin_warning("\"%s\" returned as member variable from __sleep() but does not exist", name->bytes);
        string_release(name);
    }
    array_release(all);
    return picked;
}

// What is to be written for an object; NULL if it is to be written as null.
static Array *data_of(Object *object) {
    Class *class = object->class;
    if (class->magic.serialize) {
        Value data = call_outside_sessions(class->magic.serialize, object, NO_ARGUMENTS);
        if (data.tag == TAG_ARRAY) return data.array;
        value_release(data);
        if (!has_thrown()) throw_error(CLASS(TypeError), "%s::__serialize() must return an array", class->name->bytes);
        return NULL;
    }
    Function *sleep = table_find(class->methods, LITERAL("__sleep"));
    if (!sleep) return object_properties(object, PURPOSE_SERIALIZE);
    Value names = call_outside_sessions(sleep, object, NO_ARGUMENTS);
    Array *data = names.tag == TAG_ARRAY ? pick_properties(object, names.array) : NULL;
    value_release(names);
    if (!data && !has_thrown()) warn_about_sleep(object);
    return data;
}

static void add_custom(Serializer *serializer, Buffer *text, Object *object) {
    Value data = method_call(object, "serialize", NO_ARGUMENTS);
    if (data.tag == TAG_STRING) {
        add_tagged_string(text, 'C', object->class->name, ':');
        buffer_add_format(text, "%zu:{", data.string->length);
        buffer_add_string(text, data.string);
        buffer_add_byte(text, '}');
    } else if (data.tag == TAG_NULL) {
        *number_of(serializer, &object->header) = value_int(WRITTEN_AS_NULL);
        buffer_add_c(text, "N;");
    } else {
        throw_error(CLASS(Exception), "%s::serialize() must return a string or NULL", object->class->name->bytes);
    }
    value_release(data);
}

static void add_ordinary(Serializer *serializer, Buffer *text, Object *object) {
    Array *data = data_of(object);
    if (!data) {
        buffer_add_c(text, "N;");
        return;
    }
    String *name = object->class == &class___PHP_Incomplete_Class ? incomplete_class_name(object) : NULL;
    add_tagged_string(text, 'O', name ? name : object->class->name, ':');
    if (name) array_remove(array_separate(&data), key_name(LITERAL(INCOMPLETE_NAME_PROPERTY)));
    add_entries(serializer, text, data);
    array_release(data);
}

static void add_object(Serializer *serializer, Buffer *text, Object *object) {
    const Class *class = object->class;
    if (class->kind == KIND_ENUM) {
        String *name = string_format("%s:%s", class->name->bytes, object->slots[0].string->bytes);
        add_tagged_string(text, 'E', name, ';');
        string_release(name);
    } else if (class->flags & (CLASS_NOT_SERIALIZABLE | CLASS_ANONYMOUS)) {
        throw_error(CLASS(Exception), "Serialization of '%s' is not allowed", class->name->bytes);
    } else if (!class->magic.serialize && object_is(object, CLASS(Serializable))) {
        add_custom(serializer, text, object);
    } else {
        add_ordinary(serializer, text, object);
    }
}

void serializer_add(Serializer *serializer, Buffer *text, Value value) {
    if (has_thrown()) return;
    stack_check();
    int64_t number = take_number(serializer, value);
    if (number > 0) {
        add_tagged_int(text, value.tag == TAG_REFERENCE ? 'R' : 'r', number, ';');
        return;
    }
    value = number == WRITTEN_AS_NULL ? VALUE_NULL : value_copy(value);
    switch (value.tag) {
    case TAG_FALSE:
    case TAG_TRUE: add_tagged_int(text, 'b', value.tag == TAG_TRUE, ';'); break;
    case TAG_INT: add_tagged_int(text, 'i', value.integer, ';'); break;
    case TAG_RESOURCE: add_tagged_int(text, 'i', 0, ';'); break;
    case TAG_STRING: add_tagged_string(text, 's', value.string, ';'); break;
    case TAG_OBJECT: add_object(serializer, text, value.object); break;
    case TAG_FLOAT:
        buffer_add_c(text, "d:");
        buffer_add_float(text, value.real, (int)ini_int(INI_SERIALIZE_PRECISION));
        buffer_add_byte(text, ';');
        break;
    case TAG_ARRAY:
        buffer_add_c(text, "a:");
        add_entries(serializer, text, value.array);
        break;
    default: buffer_add_c(text, "N;");
    }
    value_release(value);
}

String *php_serialize(Value value) {
    Buffer text = {0};
    Serializer *serializer = serializer_begin();
    serializer_add(serializer, &text, value);
    serializer_end(serializer);
    return buffer_finish(&text);
}
