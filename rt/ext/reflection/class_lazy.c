// rt/ext/reflection/class_lazy.c: the methods of ReflectionClass on lazy objects.
#include "rt/core/classes/lazy.h"
#include "rt/ext/reflection/reflection.h"

// The initializer is the argument at `position`, from 0, and the options follow it. False after throwing.
static bool make_plan(LazyPlan *plan, Object *self, uint32_t position, const Callable *initializer, int64_t options) {
    plan->class = reflected_subject(self);
    plan->options = options;
    plan->initializer = initializer;
    plan->callback = request.frame->arguments[position];
    if (options & ~(int64_t)(LAZY_SKIPS_INITIALIZATION_ON_SERIALIZE | LAZY_SKIPS_DESTRUCTOR))
        throw_argument_error(CLASS(ReflectionException), position + 2, "contains invalid flags");
    return !has_thrown();
}

static Object *new_lazy(Object *self, bool is_proxy, const Callable *initializer, int64_t options) {
    LazyPlan plan = {.is_proxy = is_proxy};
    if (make_plan(&plan, self, 0, initializer, options) && (options & LAZY_SKIPS_DESTRUCTOR))
        throw_argument_error(CLASS(ReflectionException), 2, "does not accept ReflectionClass::SKIP_DESTRUCTOR");
    return has_thrown() ? NULL : lazy_new(&plan);
}

static bool is_of_class(Object *self, const Object *object) {
    SUBJECT(Class, class, false);
    if (object_is(object, class)) return true;
    throw_argument_error(CLASS(TypeError), 1, "must be of type %s, %s given", class->name->bytes,
                         object->class->name->bytes);
    return false;
}

static void reset(Object *self, Object *object, bool is_proxy, const Callable *initializer, int64_t options) {
    LazyPlan plan = {.is_proxy = is_proxy};
    if (!is_of_class(self, object) || !make_plan(&plan, self, 1, initializer, options)) return;
    if (lazy_is_pending(object))
        throw_reflection("Object is already lazy");
    else
        lazy_reset(object, &plan);
}

Object *php_ReflectionClass__newLazyGhost(Object *self, const Callable *initializer, int64_t options) {
    return new_lazy(self, false, initializer, options);
}

Object *php_ReflectionClass__newLazyProxy(Object *self, const Callable *factory, int64_t options) {
    return new_lazy(self, true, factory, options);
}

void php_ReflectionClass__resetAsLazyGhost(Object *self, Object *object, const Callable *initializer, int64_t options) {
    reset(self, object, false, initializer, options);
}

void php_ReflectionClass__resetAsLazyProxy(Object *self, Object *object, const Callable *factory, int64_t options) {
    reset(self, object, true, factory, options);
}

Object *php_ReflectionClass__initializeLazyObject(Object *self, Object *object) {
    Object *instance = is_of_class(self, object) ? lazy_initialize(object) : NULL;
    return instance ? object_retain(instance) : NULL;
}

bool php_ReflectionClass__isUninitializedLazyObject(Object *self, Object *object) {
    return is_of_class(self, object) && lazy_is_pending(object);
}

Object *php_ReflectionClass__markLazyObjectAsInitialized(Object *self, Object *object) {
    if (!is_of_class(self, object)) return NULL;
    if (lazy_is_pending(object)) lazy_mark_initialized(object);
    return object_retain(lazy_instance(object) ? lazy_instance(object) : object);
}

Value php_ReflectionClass__getLazyInitializer(Object *self, Object *object) {
    return is_of_class(self, object) && lazy_is_pending(object) ? value_retain(lazy_callback(object)) : VALUE_NULL;
}
