// rt/ext/session/user_store.c: a store of the program's own callbacks, and the class that lets them call a built-in
// one.
#include "rt/ext/session/session.h"
#include "standard_stubs.h"

// In the order of session_set_save_handler()'s parameters.
typedef enum Callback { OPEN, CLOSE, READ, WRITE, DESTROY, COLLECT, CREATE_ID, EXISTS, TOUCH, CALLBACK_COUNT } Callback;

typedef struct User {
    Callable callbacks[CALLBACK_COUNT];
    Class *class;  // if they are an object's methods
    bool is_running, is_parent_open;
    bool has_registered_shutdown, declines_shutdown;
} User;

static User *the_user(void) {
    static StateKey key = {.size = sizeof(User)};
    return request_state(&key);
}

static bool has(Callback which) { return the_user()->callbacks[which].function; }
bool session_user_is_running(void) { return the_user()->is_running; }
bool session_can_tell_existence(const SessionStore *store) { return store != &session_user_store || has(EXISTS); }
void session_user_forget_round(void) { the_user()->is_running = the_user()->is_parent_open = false; }

String *session_user_describe_writer(bool touches) {
    touches &= has(TOUCH);
    if (!the_user()->class) return string_from_c(touches ? "update_timestamp" : "write");
    return string_format("%s::%s", the_user()->class->name->bytes, touches ? "updateTimestamp" : "write");
}

// Undefined if it was not called, or threw.
static Value call(Callback which, size_t count, const Value *arguments) {
    User *user = the_user();
    if (user->is_running) {
        user->is_running = false;
        builtin_warning("Cannot call session save handler in a recursive manner");
        return VALUE_UNDEFINED;
    }
    Callable callback = callable_copy(&user->callbacks[which]);
    user->is_running = true;
    Value result = callable_call(&callback, count, arguments);
    user->is_running = false;
    callable_release(&callback);
    if (!has_thrown()) return result;
    value_release(result);
    return VALUE_UNDEFINED;
}

#define NOT_BOOL "Session callback must have a return value of type bool, %s returned"

// Zero and -1 once stood for success and failure.
static bool succeeded(OWNED Value result) {
    bool is_old_style = result.tag == TAG_INT && (result.integer == 0 || result.integer == -1);
    if (is_old_style)
        builtin_deprecated(NOT_BOOL, value_name(result));
    else if (result.tag != TAG_UNDEFINED && !value_is_bool(result))
        throw_error(CLASS(TypeError), NOT_BOOL, value_name(result));
    value_release(result);
    return result.tag == TAG_TRUE || (is_old_style && result.integer == 0);
}

static bool call_with_two(Callback which, String *first, String *second) {
    return succeeded(call(which, ARGUMENTS(value_string(first), value_string(second))));
}

static bool open_store(String *path, String *session_name) { return call_with_two(OPEN, path, session_name); }
static bool close_store(void) { return succeeded(call(CLOSE, NO_ARGUMENTS)); }
static bool write_session(String *id, String *data) { return call_with_two(WRITE, id, data); }
static bool touch_session(String *id, String *data) { return call_with_two(has(TOUCH) ? TOUCH : WRITE, id, data); }
static bool destroy_session(String *id) { return succeeded(call(DESTROY, ARGUMENTS(value_string(id)))); }
static bool session_exists(String *id) { return !has(EXISTS) || succeeded(call(EXISTS, ARGUMENTS(value_string(id)))); }

static String *string_or_nothing(OWNED Value result) {
    if (result.tag == TAG_STRING) return result.string;
    value_release(result);
    return NULL;
}

static String *read_session(String *id) { return string_or_nothing(call(READ, ARGUMENTS(value_string(id)))); }

static int64_t collect(int64_t lifetime) {
    Value result = call(COLLECT, ARGUMENTS(value_int(lifetime)));
    value_release(result);
    return result.tag == TAG_INT ? result.integer : result.tag == TAG_TRUE ? 1 : -1;
}

static String *create_id(void) {
    if (!has(CREATE_ID)) return session_random_id();
    Value result = call(CREATE_ID, NO_ARGUMENTS);
    bool has_returned = result.tag != TAG_UNDEFINED;
    String *id = string_or_nothing(result);
    bool is_exiting = has_thrown() && exception_is_unwind(request.exception);
    if (!id && !is_exiting)
        throw_error(CLASS(Error), has_returned || has_thrown() ? "Session id must be a string"
                                                               : "No session id returned by function");
    return id;
}

const SessionStore session_user_store = {"user",        open_store,      close_store,    read_session, write_session,
                                         touch_session, destroy_session, session_exists, collect,      create_id};

// Choosing it.

static void at_shutdown(Code *builtin) {
    php_register_shutdown_function(&(Callable){.function = &builtin->function}, (Variadic){0});
}

// As a shutdown function, it puts the writing after all the others, and still before any destructor.
void php_session_register_shutdown(void) {
    if (request.frame->caller || !the_user()->declines_shutdown) at_shutdown(&builtin_session_write_close);
}

static void install(OWNED Callable callbacks[CALLBACK_COUNT], Class *class, bool writes_at_shutdown) {
    User *user = the_user();
    User old = *user;
    memcpy(user->callbacks, callbacks, sizeof user->callbacks);
    user->class = class;
    user->declines_shutdown = !writes_at_shutdown;
    if (writes_at_shutdown && !user->has_registered_shutdown) at_shutdown(&builtin_session_register_shutdown);
    user->has_registered_shutdown |= writes_at_shutdown;
    session_choose_user_store();
    for (Callback which = 0; which < CALLBACK_COUNT; which++) callable_release(&old.callbacks[which]);
}

// The last three count even where the class does not implement their interfaces.
static bool set_object(Value handler) {
    static const char *const names[] = {"open", "close",      "read",       "write",          "destroy",
                                        "gc",   "create_sid", "validateid", "updatetimestamp"};
    if (!value_is_instance(handler, CLASS(SessionHandlerInterface))) {
        throw_argument_error(CLASS(TypeError), 1, "must be of type SessionHandlerInterface, %s given",
                             value_name(handler));
        return false;
    }
    bool has_choice = builtin_argument_count() > 1;
    if ((has_choice && !builtin_coerce(request.frame, 1, &(Type){.mask = TYPE_BOOL})) ||
        !session_may_change("save handler"))
        return false;
    Callable callbacks[CALLBACK_COUNT] = {0};
    for (Callback which = 0; which < CALLBACK_COUNT; which++) {
        Function *method = table_find_caseless(handler.object->class->methods, names[which], strlen(names[which]));
        if (method) callbacks[which] = (Callable){method, handler.object, value_retain(handler)};
    }
    install(callbacks, handler.object->class, !has_choice || value_to_bool(request.frame->arguments[1]));
    return true;
}

static bool set_callbacks(void) {
    uint32_t count = builtin_argument_count();
    raise_deprecated("session_set_save_handler(): Providing individual callbacks instead of an object implementing "
                     "SessionHandlerInterface is deprecated");
    if (count < CREATE_ID && !has_thrown())
        throw_error(CLASS(ArgumentCountError), "session_set_save_handler() expects at least %d arguments, %u given",
                    CREATE_ID, count);
    Callable callbacks[CALLBACK_COUNT] = {0};
    for (Callback which = 0; which < count && !has_thrown(); which++)
        if (which < CREATE_ID || request.frame->arguments[which].tag != TAG_NULL)
            builtin_callable(request.frame, which, &callbacks[which]);
    if (!has_thrown() && session_may_change("save handler")) return install(callbacks, NULL, false), true;
    for (Callback which = 0; which < CALLBACK_COUNT; which++) callable_release(&callbacks[which]);
    return false;
}

bool php_session_set_save_handler(Value open, UNUSED Value close, UNUSED Value read, UNUSED Value write,
                                  UNUSED Value destroy, UNUSED Value gc, UNUSED const Callable *create_sid,
                                  UNUSED const Callable *validate_sid, UNUSED const Callable *update_timestamp) {
    return builtin_argument_count() <= 2 ? set_object(open) : set_callbacks();
}

// SessionHandler.

// NULL after throwing or warning.
static const SessionStore *parent(bool must_be_open) {
    if (!the_session()->is_active)
        throw_error(CLASS(Error), "Session is not active");
    else if (!the_session()->parent_store)
        throw_error(CLASS(Error), "Cannot call default session handler");
    else if (must_be_open && !the_user()->is_parent_open)
        builtin_warning("Parent session handler is not open");
    else
        return the_session()->parent_store;
    return NULL;
}

bool php_SessionHandler__open(UNUSED Object *self, String *path, String *name) {
    const SessionStore *store = parent(false);
    return store && (the_user()->is_parent_open = store->open(path, name));
}

bool php_SessionHandler__close(UNUSED Object *self) {
    const SessionStore *store = parent(true);
    the_user()->is_parent_open = false;
    return store && store->close();
}

Value php_SessionHandler__read(UNUSED Object *self, String *id) {
    const SessionStore *store = parent(true);
    return value_string_or_false(store ? store->read(id) : NULL);
}

bool php_SessionHandler__write(UNUSED Object *self, String *id, String *data) {
    const SessionStore *store = parent(true);
    return store && store->write(id, data);
}

bool php_SessionHandler__destroy(UNUSED Object *self, String *id) {
    const SessionStore *store = parent(true);
    return store && store->destroy(id);
}

Value php_SessionHandler__gc(UNUSED Object *self, int64_t max_lifetime) {
    const SessionStore *store = parent(true);
    int64_t count = store ? store->collect(max_lifetime) : -1;
    return count < 0 ? VALUE_FALSE : value_int(count);
}

String *php_SessionHandler__create_sid(UNUSED Object *self) {
    const SessionStore *store = parent(false);
    return store ? session_new_id(store) : NULL;
}
