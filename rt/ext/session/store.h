// rt/ext/session/store.h: where sessions are kept, which PHP calls a save handler.
//
// Another extension may offer one as a "session store", under the name that session.save_handler gives. A store keeps
// its own state. Its other functions are called only between an `open` that succeeds and `close`. Any may warn or
// throw.
#pragma once

#include "rt/ext/api.h"

typedef struct SessionStore {
    const char *name;
    bool (*open)(String *path, String *session_name);
    bool (*close)(void);
    // Also locks it, until `close`. Empty if there is no such session, and NULL on failure.
    String *(*read)(String *id);
    bool (*write)(String *id, String *data);
    bool (*touch)(String *id, String *data);  // in place of writing what has not changed
    bool (*destroy)(String *id);
    bool (*exists)(String *id);
    int64_t (*collect)(int64_t lifetime);  // gives how many it removed, or -1
    String *(*create_id)(void);            // optional; NULL on failure
} SessionStore;
