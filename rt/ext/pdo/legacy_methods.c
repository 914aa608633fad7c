// rt/ext/pdo/legacy_methods.c: the methods that a driver lends to every PDO object, such as sqliteCreateFunction().
//
// Each is a second instance of a method of the driver's class, with another name and scope.
#include "rt/ext/pdo/pdo.h"

static void enter(Value *result, Function *function, void *receiver, Value *arguments, size_t count) {
    const Function *modern = function->prototype;
    Object *object = receiver;
    // A call site remembers its method by class, and so may come here with the connection of another driver.
    if (pdo_find_legacy_method(&object, function->name) != function)
        throw_error(CLASS(Error), "Call to undefined method %s::%s()", object->class->name->bytes,
                    function->name->bytes);
    else
        raise_deprecated("Method PDO::%s() is deprecated since 8.5, use %s::%s() instead", function->name->bytes,
                         modern->scope->name->bytes, modern->name->bytes);
    if (!has_thrown()) {
        modern->entry(result, function, receiver, arguments, count);
        return;
    }
    size_t total = (count & ~COUNT_HAS_NAMED) + !!(count & COUNT_HAS_NAMED);
    for (size_t i = 0; i < total; i++) value_release(arguments[i]);
    *result = VALUE_NULL;
}

static Function *instance_of(const PdoDriver *driver, const PdoLegacyMethod *method) {
    static StateKey instances_key = {.size = sizeof(Array *)};
    Array **instances = request_state(&instances_key);
    String *name = string_from_c(method->name);
    Function *function = table_find(*instances, name);
    if (function) {
        string_release(name);
        return function;
    }
    Function *modern =
        table_find_caseless(class_builtin(driver->class)->methods, method->modern_name, strlen(method->modern_name));
    function = heap_allocate(sizeof *function);
    *function = (Function){modern->code, enter, name, CLASS(PDO), MODIFIER_PUBLIC, .prototype = modern};
    table_set(instances, name, function);
    return function;
}

Function *pdo_find_legacy_method(Object **object, String *name) {
    const PdoConnection *connection = *pdo_connection_place(*object);
    const PdoLegacyMethod *method = connection ? connection->driver->legacy_methods : NULL;
    for (; method && method->name; method++)
        if (string_is_caseless(name, method->name)) return instance_of(connection->driver, method);
    return NULL;
}
