// rt/ext/session/session.h: the request's one session, and what the files of this extension share.
//
// Nearly every step may run the program's code, which may end the session or start another. So nothing here keeps a
// borrowed pointer into the Session across a call to a store, a serializer or a warning.
#pragma once

#include "rt/ext/session/store.h"
#include "session_stubs.h"

typedef struct Session {
    bool is_active, is_store_open;
    bool owes_cookie, shows_id;        // the second, in the constant SID
    String *id;                        // may be NULL
    Reference *variables;              // what $_SESSION was bound to; may be NULL
    String *data_read;                 // under session.lazy_write; may be NULL
    Location start;                    // it owns the file
    const SessionStore *parent_store;  // the one that the class SessionHandler stands for; may be NULL
} Session;

// session.c

Session *the_session(void);
// The one that session.save_handler names; NULL if there is none.
const SessionStore *session_store(void);
const SessionStore *session_store_named(const String *name);
// The array in $_SESSION, or NULL.
Array **session_variables(void);
void session_set_id(OWNED String *id);
// Gives $_SESSION a new value, apart from whatever referred to the old one.
void session_bind_variables(OWNED Value value);
// Finds the id in the request, and reads the session.
void session_begin(void);
// Opens the store and reads the session with the present id, or a new one.
bool session_load(void);
// These give false if there was no session.
bool session_finish(bool writes);
bool session_remove(void);
// Forgets the id and the variables, after closing the store.
void session_forget(void);
void session_close_store(void);
// Warns, and says where the session was started, or where the headers were sent.
void session_raise_with_start(ErrorLevel level, const char *format, ...) PRINTF_LIKE(2);
void session_warn_with_output(const char *format, ...) PRINTF_LIKE(1);

// ids.c

bool session_id_is_valid(const String *id);
// NULL after throwing.
String *session_random_id(void);
String *session_new_id(const SessionStore *store);
// An entry of one of the superglobals, borrowed; undefined if there is none.
Value session_input(String *superglobal, String *name);

// settings.c

// False after warning that the subject cannot be changed now.
bool session_may_change(const char *subject);
void session_choose_user_store(void);
int64_t session_cookie_lifetime(void);

// encoding.c

bool session_has_format(const String *name);
// NULL if there is nothing to encode, or it cannot be.
String *session_encode_variables(void);
// On failure, it destroys the session and warns.
bool session_decode_variables(const String *data);

// headers.c

// Sends the cookie if that is owed, defines SID, and has links rewritten.
bool session_announce_id(void);
// Takes it out of SID and the links again.
void session_withdraw_id(void);
// False if it is too late.
bool session_limit_caching(void);

// The stores.

extern const SessionStore session_files_store, session_user_store;
// What follows the depth and mode in a path for files.
const char *session_folder_in(const char *path);
bool session_user_is_running(void);
// False for a user's store that has no such callback, and so takes any id for one that exists.
bool session_can_tell_existence(const SessionStore *store);
// The callback that would write or touch, for a message.
String *session_user_describe_writer(bool touches);
void session_user_forget_round(void);

// upload_progress.c

extern const struct UploadListener session_upload_listener;
