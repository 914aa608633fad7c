// rt/ext/standard/environment.c: getenv() and putenv().
//
// A request that changes the environment gets a list of its own, since the C library would keep every value for good.
#include <stdlib.h>

#include "rt/core/request/host.h"
#include "rt/ext/api.h"
#include "rt/platform/surroundings.h"
#include "rt/platform/system.h"
#include "standard_stubs.h"

typedef struct Environment {
    char **original, **list;
    size_t count;
    Array *assignments;  // by name: what holds the text of those that the request has made
} Environment;

static void copy_list(void *state) {
    Environment *own = state;
    own->original = platform_environment();
    while (own->original[own->count]) own->count++;
    size_t size = (own->count + 1) * sizeof(char *);
    own->list = (char **)memcpy(heap_allocate(size), (void *)own->original, size);
    own->assignments = array_new_hashed(0);
}

static void restore_list(void *state) { platform_set_environment(((Environment *)state)->original); }

Value php_getenv(String *name, bool local_only) {
    if (!name) return value_array(environment_variables());
    const char *value = request.host->web && !local_only ? request.host->web->variable(name->bytes) : NULL;
    if (!value) value = getenv(name->bytes);
    return value ? value_from_c(value) : VALUE_FALSE;
}

// A NULL assignment removes the variable.
static void replace_variable(Environment *own, const String *name, char *assignment) {
    size_t kept = 0;
    own->list = (char **)heap_resize((void *)own->list, (own->count + 2) * sizeof(char *));
    for (size_t i = 0; i < own->count; i++) {
        bool is_same = (PLATFORM_IS_WINDOWS ? strncasecmp : strncmp)(own->list[i], name->bytes, name->length) == 0 &&
                       own->list[i][name->length] == '=';
        if (!is_same || assignment) own->list[kept++] = is_same ? assignment : own->list[i];
        if (is_same) assignment = NULL;
    }
    if (assignment) own->list[kept++] = assignment;
    own->list[own->count = kept] = NULL;
    platform_set_environment(own->list);
}

bool php_putenv(String *assignment) {
    static StateKey key = {.size = sizeof(Environment), .start = copy_list, .reset = restore_list};
    size_t length = strcspn(assignment->bytes, "=");
    if (!length) {
        throw_argument_error(CLASS(ValueError), 1, "must have a valid syntax");
        return false;
    }
    Environment *own = request_state(&key);
    String *name = string_slice(assignment, 0, length);
    replace_variable(own, name, assignment->bytes[length] ? assignment->bytes : NULL);
    if (assignment->bytes[length])
        array_set(own->assignments, key_name(name), value_string(string_retain(assignment)));
    else
        array_remove(own->assignments, key_name(name));
    string_release(name);
    return true;
}
