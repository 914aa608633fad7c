// rt/core/request/disabled_functions.c: the setting disable_functions.
//
// Looking a disabled builtin up by name finds nothing. Fast versions were bound to theirs when the program was built,
// so for them its entry is replaced until the request ends.
#include "core_stubs.h"
#include "rt/core/library/builtin.h"
#include "rt/core/library/system.h"
#include "rt/core/memory/heap.h"
#include "rt/core/request/image.h"
#include "rt/core/request/ini.h"

static const char *const indispensable_functions[] = {"exit", "die"};

static bool is_listed(const char *list, const char *name) {
    for (size_t length; *(list += strspn(list, ", ")); list += length)
        if ((length = strcspn(list, ", ")) == strlen(name) && !memcmp(list, name, length)) return true;
    return false;
}

static bool list_disables(const char *list, const String *name) {
    for (size_t i = 0; i < LENGTH_OF(indispensable_functions); i++)
        if (string_is(name, indispensable_functions[i])) return false;
    return is_listed(list, name->bytes);
}

bool function_is_disabled(const String *name) {
    const char *list = ini_text(INI_DISABLE_FUNCTIONS);
    return (*list && list_disables(list, name)) || (UNLIKELY(system_is_windows) && system_lacks_function(name));
}

static void refusing_entry(Value *result, Function *function, void *receiver, Value *arguments, size_t count) {
    Frame frame;
    builtin_enter(&frame, function, receiver, arguments, count);
    builtin_leave(&frame);
    throw_error(CLASS(Error), "Call to undefined function %s()", function->name->bytes);
    *result = VALUE_NULL;
}

typedef struct Replaced {
    Function *function;
    Entry entry;
    struct Replaced *next;
} Replaced;

static void restore_entries(void *state) {
    for (Replaced **list = state, *first; (first = *list); heap_free(first)) {
        first->function->entry = first->entry;
        *list = first->next;
    }
}

static StateKey replaced_key = {.size = sizeof(Replaced *), .finish = restore_entries};

static void replace_entries(Replaced **list, const Extension *extension, const char *names) {
    for (uint32_t i = 0; i < extension->function_count; i++) {
        Function *function = &extension->functions[i]->function;
        if (!list_disables(names, function->name)) continue;
        Replaced *replaced = heap_allocate(sizeof(Replaced));
        *replaced = (Replaced){function, function->entry, *list};
        *list = replaced;
        function->entry = refusing_entry;
    }
}

bool ini_accept_DISABLE_FUNCTIONS(String *value, UNUSED IniStage stage) {
    const char *names = value ? value->bytes : "";
    for (size_t i = 0; i < LENGTH_OF(indispensable_functions); i++)
        if (is_listed(names, indispensable_functions[i]))
            raise_warning("Cannot disable function %s()", indispensable_functions[i]);
    Replaced **list = request_state(&replaced_key);
    restore_entries(list);
    for (uint32_t i = 0; i < request.image->extension_count; i++)
        replace_entries(list, request.image->extensions[i], names);
    return true;
}
