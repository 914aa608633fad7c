// rt/ext/standard/serialize_session.c: the open sessions, and objects whose class was missing.
#include "rt/ext/standard/serialize_session.h"
#include "rt/ext/api.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

OpenSessions *serializer_open_sessions(void) {
    static StateKey key = {.size = sizeof(OpenSessions)};
    return request_state(&key);
}

Value call_outside_sessions(Function *method, Object *object, size_t count, const Value *arguments) {
    OpenSessions saved = sessions_suspend();
    Value result = function_call(method, object, count, arguments);
    sessions_resume(saved);
    return result;
}

String *incomplete_class_name(const Object *object) {
    const Value *name = object->dynamic ? array_find_c(object->dynamic, INCOMPLETE_NAME_PROPERTY) : NULL;
    return name && name->tag == TAG_STRING ? name->string : NULL;
}

static void refuse(const Object *object, const char *action, bool throws) {
    const String *name = incomplete_class_name(object);
    String *message = string_format(
        "The script tried to %s on an incomplete object. Please ensure that the class definition \"%s\" of the object "
        "you are trying to operate on was loaded _before_ unserialize() gets called or provide an autoloader to load "
        "the class definition",
        action, name ? name->bytes : "unknown");
    if (throws)
        throw_error(CLASS(Error), "%s", message->bytes);
    else
        builtin_warning("%s", message->bytes);
    string_release(message);
}

static Value read_property(Object *object, UNUSED String *name, UNUSED Class *scope, Fetch fetch) {
    bool modifies = fetch >= FETCH_WRITE;
    refuse(object, modifies ? "modify a property" : "access a property", modifies);
    return VALUE_NULL;
}

static void write_property(Object *object, UNUSED String *name, UNUSED Class *scope, UNUSED Value value) {
    refuse(object, "modify a property", true);
}

static Value *property_place(Object *object, UNUSED String *name, UNUSED Class *scope, UNUSED Fetch fetch) {
    refuse(object, "modify a property", true);
    return NULL;
}

static bool has_property(Object *object, UNUSED String *name, UNUSED Class *scope, UNUSED Presence presence) {
    refuse(object, "access a property", false);
    return false;
}

static void unset_property(Object *object, UNUSED String *name, UNUSED Class *scope) {
    refuse(object, "modify a property", true);
}

static Function *missing_method(Object **object, UNUSED String *name) {
    refuse(*object, "call a method", true);
    return NULL;
}

const ObjectHandlers handlers___PHP_Incomplete_Class = {
    .read_property = read_property,
    .write_property = write_property,
    .property_place = property_place,
    .has_property = has_property,
    .unset_property = unset_property,
    .missing_method = missing_method,
};
