// rt/ext/session/ids.c: making and checking the ids of sessions.
#include "rt/ext/session/session.h"
#include "rt/platform/random.h"

enum { LONGEST_ID = 256 };
static const char alphabet[] = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ,-";

bool session_id_is_valid(const String *id) {
    size_t length = strlen(id->bytes);
    return length && length <= LONGEST_ID && strspn(id->bytes, alphabet) == length;
}

String *session_random_id(void) {
    String *id = string_allocate((size_t)ini_int(INI_SESSION_SID_LENGTH));
    if (!platform_random_bytes(id->bytes, id->length)) {
        string_release(id);
        throw_error(CLASS(Exception), "Cannot gather sufficient random data");
        return NULL;
    }
    unsigned mask = (1U << ini_int(INI_SESSION_SID_BITS_PER_CHARACTER)) - 1;
    for (size_t i = 0; i < id->length; i++) id->bytes[i] = alphabet[(unsigned char)id->bytes[i] & mask];
    return id;
}

String *session_new_id(const SessionStore *store) {
    return store->create_id ? store->create_id() : session_random_id();
}

Value session_input(String *superglobal, String *name) {
    superglobal_prepare(superglobal);
    const Value *found = variables_find(global_variables(), superglobal);
    Value variables = found ? value_deref(*found) : VALUE_NULL;
    found = variables.tag == TAG_ARRAY ? array_find_name(variables.array, name) : NULL;
    return found ? value_deref(*found) : VALUE_UNDEFINED;
}

static String *unused_id(void) {
    enum { MOST_ATTEMPTS = 3 };
    if (!the_session()->is_active || session_user_is_running()) return session_random_id();
    const SessionStore *store = session_store();
    for (int i = 0; i < MOST_ATTEMPTS; i++) {
        String *id = session_new_id(store);
        if (!id || !session_can_tell_existence(store) || !store->exists(id)) return id;
        string_release(id);
    }
    return NULL;
}

Value php_session_create_id(String *prefix) {
    if (prefix->length > LONGEST_ID) {
        throw_argument_error(CLASS(ValueError), 1, "cannot be longer than %d characters", LONGEST_ID);
        return VALUE_NULL;
    }
    if (prefix->length && !session_id_is_valid(prefix)) {
        builtin_warning("Prefix cannot contain special characters. Only the A-Z, a-z, 0-9, \"-\", and \",\" characters "
                        "are allowed");
        return VALUE_FALSE;
    }
    String *id = unused_id(), *whole = id ? string_concat(prefix, id) : NULL;
    if (!id && !has_thrown()) builtin_warning("Failed to create new ID");
    string_release(id);
    return value_string_or_false(whole);
}

Value php_session_id(String *id) {
    if (id && (the_session()->is_active || ini_bool(INI_SESSION_USE_COOKIES)) && !session_may_change("ID"))
        return VALUE_FALSE;
    Value old = value_from_c(the_session()->id ? the_session()->id->bytes : "");
    if (id) session_set_id(string_retain(id));
    return old;
}
