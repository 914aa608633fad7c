// rt/ext/session/session.c: the life of a session: starting, reading, writing and ending it.
#include "rt/ext/session/session.h"

#include "rt/core/request/lifecycle.h"
#include "rt/ext/web/gateway.h"
#include "rt/platform/random.h"

Session *the_session(void) {
    static StateKey key = {.size = sizeof(Session)};
    return request_state(&key);
}

const SessionStore *session_store_named(const String *name) {
    if (!name) return NULL;
    if (string_is_caseless(name, session_files_store.name)) return &session_files_store;
    if (string_is_caseless(name, session_user_store.name)) return &session_user_store;
    FOR_EACH_OFFER(offer, "session store") {
        if (string_is_caseless(name, offer->name)) return offer->thing;
    }
    return NULL;
}

const SessionStore *session_store(void) { return session_store_named(ini_string(INI_SESSION_SAVE_HANDLER)); }

Array **session_variables(void) {
    Reference *variables = the_session()->variables;
    return variables && variables->value.tag == TAG_ARRAY ? &variables->value.array : NULL;
}

static void replace_string(String **place, OWNED String *text) {
    string_release(*place);
    *place = text;
}

void session_set_id(String *id) { replace_string(&the_session()->id, id); }

// The caller's own count of the id, which a store's callback may replace.
static String *held_id(void) { return the_session()->id ? string_retain(the_session()->id) : string_empty(); }

static void keep_variables(OWNED Reference *variables) {
    Reference *old = the_session()->variables;
    the_session()->variables = variables;
    if (old) value_release(value_reference(old));
}

void session_bind_variables(Value value) {
    Value variables = value_reference(reference_new(value));
    keep_variables(value_retain(variables).reference);
    value_replace(variables_place(global_variables(), LITERAL("_SESSION")), variables);
}

// Messages.

static void raise_with_place(ErrorLevel level, OWNED String *message, const char *verb, Location place) {
    builtin_raise(level, "",
                  place.file
                      ? string_format("%s (%s from %s on line %u)", message->bytes, verb, place.file->bytes, place.line)
                      : string_retain(message));
    string_release(message);
}

void session_raise_with_start(ErrorLevel level, const char *format, ...) {
    static const char automatically[] = " (session started automatically)";
    String *message = FORMAT_REST(format);
    if (!the_session()->start.file && ini_bool(INI_SESSION_AUTO_START))
        message = string_append(message, automatically, strlen(automatically));
    raise_with_place(level, message, "started", the_session()->start);
}

void session_warn_with_output(const char *format, ...) {
    raise_with_place(LEVEL_WARNING, FORMAT_REST(format), "sent", output_start.location);
}

// Ends the session unwritten, and says why unless an exception does. `error` is NULL for a warning.
static bool give_up(Class *error, const char *what) {
    session_close_store();
    the_session()->is_active = false;
    if (has_thrown()) return false;
    String *message = string_format("%s: %s (path: %s)", what, session_store()->name, ini_text(INI_SESSION_SAVE_PATH));
    if (error)
        throw_error(error, "%s", message->bytes);
    else
        builtin_warning("%s", message->bytes);
    string_release(message);
    return false;
}

// The store.

static bool open_store(void) {
    const SessionStore *store = session_store();
    String *path = string_from_c(ini_text(INI_SESSION_SAVE_PATH)), *name = string_from_c(ini_text(INI_SESSION_NAME));
    bool is_open = store->open(path, name);
    the_session()->is_store_open = is_open || store == &session_user_store;  // which is closed in any case
    string_release(path);
    string_release(name);
    return is_open;
}

void session_close_store(void) {
    if (!the_session()->is_store_open) return;
    session_store()->close();
    the_session()->is_store_open = false;
}

static bool ask_store(bool (*operation)(String *id)) {
    String *id = held_id();
    bool answer = operation(id);
    string_release(id);
    return answer;
}

static String *read_store(void) {
    String *id = held_id(), *data = session_store()->read(id);
    string_release(id);
    return data;
}

// An exception in encoding leaves what was stored before.
static bool write_store(bool may_touch, bool *touches) {
    String *data = session_encode_variables(), *id = held_id();
    const String *before = the_session()->data_read;
    *touches = may_touch && data && before && string_equals(data, before);
    bool is_written = !has_thrown() && the_session()->is_store_open &&
                      (*touches ? session_store()->touch : session_store()->write)(id, data ? data : LITERAL(""));
    string_release(data);
    string_release(id);
    return is_written;
}

static void collect_by_chance(void) {
    int64_t chances = ini_int(INI_SESSION_GC_PROBABILITY), total = ini_int(INI_SESSION_GC_DIVISOR);
    uint64_t draw = 0;
    if (chances > 0 && total > 0 && platform_random_bytes(&draw, sizeof draw) && draw % total < (uint64_t)chances)
        session_store()->collect(ini_int(INI_SESSION_GC_MAXLIFETIME));
}

// Ending.

static void report_unwritten(bool touches) {
    const char *path = ini_text(INI_SESSION_SAVE_PATH);
    if (session_store() != &session_user_store) {
        builtin_warning("Failed to write session data (%s). Please verify that the current setting of "
                        "session.save_path is correct (%s)",
                        session_store()->name, path);
        return;
    }
    String *writer = session_user_describe_writer(touches);
    builtin_warning(
        "Failed to write session data using user defined save handler. (session.save_path: %s, handler: %s)", path,
        writer->bytes);
    string_release(writer);
}

bool session_finish(bool writes) {
    if (!the_session()->is_active) return false;
    bool touches;
    if (writes && session_variables() && !write_store(true, &touches) && !has_thrown()) report_unwritten(touches);
    session_close_store();
    the_session()->is_active = false;
    return true;
}

void session_forget(void) {
    Session *session = the_session();
    keep_variables(NULL);
    session_close_store();
    session_set_id(NULL);
    replace_string(&session->data_read, NULL);
    replace_string(&session->start.file, NULL);
    session->is_active = false;
    session_user_forget_round();
}

bool session_remove(void) {
    if (!the_session()->is_active) return builtin_warning("Trying to destroy uninitialized session"), false;
    bool is_removed = !the_session()->id || ask_store(session_store()->destroy);
    if (!is_removed && !has_thrown()) builtin_warning("Session object destruction failed");
    session_forget();
    return is_removed;
}

static void end_request(void) {
    session_finish(true);
    session_forget();
}

// Starting.

static bool renew_id(void) {
    session_set_id(session_new_id(session_store()));
    the_session()->owes_cookie |= ini_bool(INI_SESSION_USE_COOKIES);
    return the_session()->id && !has_thrown();
}

static void note_start(void) {
    Location here = current_location(), *start = &the_session()->start;
    replace_string(&start->file, here.file ? string_retain(here.file) : NULL);
    start->line = here.line;
}

bool session_load(void) {
    Session *session = the_session();
    request_after_output(end_request);
    session->is_active = true;
    if (!open_store()) return give_up(NULL, "Failed to initialize storage module");
    bool needs_id = !session->id || !session->id->bytes[0] ||
                    (ini_bool(INI_SESSION_USE_STRICT_MODE) && !ask_store(session_store()->exists));
    if (needs_id && !renew_id()) return give_up(CLASS(Error), "Failed to create session ID");
    if (!session_announce_id()) return session_finish(false), false;
    session_bind_variables(value_array(array_new(0)));
    String *data = read_store();
    if (!data) return give_up(NULL, "Failed to read session data");
    collect_by_chance();  // afterwards, so that this session is not among the old ones
    replace_string(&session->data_read, ini_bool(INI_SESSION_LAZY_WRITE) ? string_retain(data) : NULL);
    if (session_decode_variables(data)) note_start();
    string_release(data);
    return true;
}

// Whether the request has the variable there.
static bool take_id_from(String *superglobal) {
    Value id = session_input(superglobal, ini_string(INI_SESSION_NAME));
    if (id.tag == TAG_UNDEFINED) return false;
    session_set_id(id.tag == TAG_STRING ? string_retain(id.string) : NULL);
    the_session()->owes_cookie = false;
    return true;
}

static void find_id(Session *session) {
    if (ini_bool(INI_SESSION_USE_COOKIES) && take_id_from(LITERAL("_COOKIE"))) session->shows_id = false;
    if (ini_bool(INI_SESSION_USE_ONLY_COOKIES)) return;
    if (!session->id) take_id_from(LITERAL("_GET"));
    if (!session->id) take_id_from(LITERAL("_POST"));
    Value referrer = session_input(LITERAL("_SERVER"), LITERAL("HTTP_REFERER"));
    if (referrer.tag == TAG_STRING && referrer.string->length &&
        !strstr(referrer.string->bytes, ini_text(INI_SESSION_REFERER_CHECK)))
        session_set_id(NULL);
}

static bool is_configured(void) {
    if (!session_store())
        builtin_warning("Cannot find session save handler \"%s\" - session startup failed",
                        ini_text(INI_SESSION_SAVE_HANDLER));
    else if (!session_has_format(ini_string(INI_SESSION_SERIALIZE_HANDLER)))
        builtin_warning("Cannot find session serialization handler \"%s\" - session startup failed",
                        ini_text(INI_SESSION_SERIALIZE_HANDLER));
    else
        return true;
    return false;
}

void session_begin(void) {
    Session *session = the_session();
    if (session->is_active || !is_configured()) return;
    session->shows_id = !ini_bool(INI_SESSION_USE_ONLY_COOKIES);
    session->owes_cookie = true;
    if (!session->id) find_id(session);
    if (session->id && strpbrk(session->id->bytes, "\r\n\t <>'\"\\")) session_set_id(NULL);  // it may be put in a page
    if (session_load() && session_limit_caching()) return;
    session_finish(false);
    session_set_id(NULL);
}

// A new id.

static bool leave_old_id(bool removes) {
    bool touches;
    if (removes ? !ask_store(session_store()->destroy) : !write_store(false, &touches))
        return give_up(NULL, removes ? "Session object destruction failed. ID" : "Session write failed. ID");
    session_close_store();
    replace_string(&the_session()->data_read, NULL);
    session_set_id(NULL);
    return true;
}

static bool enter_new_id(void) {
    enum { MOST_COLLISIONS = 3 };
    if (!open_store()) return give_up(CLASS(Error), "Failed to open session");
    if (!renew_id()) return give_up(CLASS(Error), "Failed to create new session ID");
    bool checks = ini_bool(INI_SESSION_USE_STRICT_MODE) && session_can_tell_existence(session_store());
    for (int i = 0; checks && i < MOST_COLLISIONS && ask_store(session_store()->exists); i++)
        if (!renew_id()) return give_up(CLASS(Error), "Failed to create session ID by collision");
    String *data = read_store();
    if (!data) return give_up(CLASS(Error), "Failed to create(read) session ID");
    string_release(data);
    return session_announce_id();
}

bool php_session_regenerate_id(bool delete_old_session) {
    if (!the_session()->is_active)
        session_raise_with_start(LEVEL_WARNING, "Session ID cannot be regenerated when there is no active session");
    else if (output_start.has_happened)
        session_warn_with_output("Session ID cannot be regenerated after headers have already been sent");
    else
        return leave_old_id(delete_old_session) && enter_new_id();
    return false;
}

// Taking part in requests.

static void start_if_automatic(void) {
    if (ini_bool(INI_SESSION_AUTO_START)) session_begin();
}

bool ini_accept_SESSION_AUTO_START(UNUSED String *value, UNUSED IniStage stage) {
    if (!request.host->web) request_before_script(start_if_automatic);
    return true;
}

// The next round may be another user's.
static void end_round(void) {
    end_request();
    exception_handle_uncaught();
    variables_unset(global_variables(), LITERAL("_SESSION"));
    session_withdraw_id();
}

static const RequestListener listener = {.start = start_if_automatic, .end_round = end_round};

const Offer offers_session[] = {
    {"request listener", "session", &listener}, {"upload listener", "session", &session_upload_listener}, {0}};
