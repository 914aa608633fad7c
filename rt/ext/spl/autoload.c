// rt/ext/spl/autoload.c: the list of autoloaders.
#include "rt/core/request/image.h"
#include "rt/ext/api.h"
#include "spl_stubs.h"

// Loaders may be added and removed while the list is being walked, so a removed one stays as an empty link.
typedef struct Loader {
    struct Loader *next;
    Callable callable;
} Loader;

typedef struct Autoloading {
    Loader *first;
    uint32_t walks;
    String *extensions;  // NULL for the default
} Autoloading;

static StateKey autoloading_key = {.size = sizeof(Autoloading)};

static Autoloading *autoloading(void) { return request_state(&autoloading_key); }

static Class *run_loaders(String *name) {
    Class *class = NULL;
    autoloading()->walks++;
    for (Loader *loader = autoloading()->first; loader && !class && !has_thrown(); loader = loader->next) {
        if (!loader->callable.function) continue;
        Callable callable = callable_copy(&loader->callable);
        value_release(callable_call(&callable, ARGUMENTS(value_string(name))));
        callable_release(&callable);
        if (!has_thrown()) class = class_find(name);
    }
    autoloading()->walks--;
    return class;
}

// The link to the loader, or to the end of the list.
static Loader **find_loader(const Callable *callable) {
    Loader **link = &autoloading()->first;
    while (*link && !((*link)->callable.function && callables_equal(&(*link)->callable, callable)))
        link = &(*link)->next;
    return link;
}

static bool is_dispatcher(const Callable *callable) { return callable->function->code == &builtin_spl_autoload_call; }

bool php_spl_autoload_register(const Callable *callback, bool throw, bool prepend) {
    if (!throw) builtin_notice("Argument #2 ($do_throw) has been ignored, spl_autoload_register() will always throw");
    Callable standard = {.function = &builtin_spl_autoload.function};
    if (!callback) callback = &standard;
    if (is_dispatcher(callback)) {
        throw_argument_error(CLASS(ValueError), 1, "must not be the spl_autoload_call() function");
        return false;
    }
    Loader **link = find_loader(callback);
    if (*link) return true;
    if (prepend) link = &autoloading()->first;
    Loader *loader = heap_allocate(sizeof(Loader));
    *loader = (Loader){*link, callable_copy(callback)};
    *link = loader;
    request.autoload = run_loaders;
    return true;
}

bool php_spl_autoload_unregister(const Callable *callback) {
    if (is_dispatcher(callback)) {
        builtin_deprecated("Using spl_autoload_call() as a callback for spl_autoload_unregister() is deprecated, to "
                           "remove all registered autoloaders, call spl_autoload_unregister() for all values returned "
                           "from spl_autoload_functions()");
        autoloading()->walks++;
        for (Loader *loader = autoloading()->first; loader; loader = loader->next) callable_release(&loader->callable);
        autoloading()->walks--;
        return true;
    }
    Loader **link = find_loader(callback), *loader = *link;
    if (!loader) return false;
    Callable removed = loader->callable;
    loader->callable = (Callable){0};
    if (!autoloading()->walks) {
        *link = loader->next;
        heap_free(loader);
    }
    callable_release(&removed);
    return true;
}

Array *php_spl_autoload_functions(void) {
    Array *list = array_new(0);
    for (const Loader *loader = autoloading()->first; loader; loader = loader->next)
        if (loader->callable.function) array_append(list, callable_to_value(&loader->callable));
    return list;
}

void php_spl_autoload_call(String *class) { run_loaders(class); }

static String *default_extensions(void) {
    return autoloading()->extensions ? autoloading()->extensions : LITERAL(".inc,.php");
}

String *php_spl_autoload_extensions(String *file_extensions) {
    if (!file_extensions) return string_retain(default_extensions());
    string_release(autoloading()->extensions);
    autoloading()->extensions = string_retain(file_extensions);
    return string_retain(file_extensions);
}

static void include_if_present(const String *class, const char *extension, size_t length) {
    Buffer name = {0};
    for (size_t i = 0; i < class->length; i++)
        buffer_add_byte(&name, class->bytes[i] == '\\' ? '/' : ascii_lower(class->bytes[i]));
    buffer_add(&name, extension, length);
    String *path = buffer_finish(&name);
    if (unit_exists(path)) value_release(unit_include(path, INCLUDE_ONCE));
    string_release(path);
}

void php_spl_autoload(String *class, String *file_extensions) {
    String *extensions = string_retain(file_extensions ? file_extensions : default_extensions());
    for (const char *next = extensions->bytes; *next && !has_thrown(); next += *next == ',') {
        size_t length = strcspn(next, ",");
        include_if_present(class, next, length);
        if (class_find(class)) break;
        next += length;
    }
    string_release(extensions);
}
