// rt/core/request/persistent.h: the pool of connections that outlast a request.
//
// A *link* is whatever a client library calls its connection. It belongs to the process, so it comes from malloc, and
// once it rests it points to nothing in the request's heap. The pool closes it: when it is found dead, when it has been
// retired and nobody uses it, or after the process's last request. A forked child may go on using the links that it has
// taken, but never takes, rests or closes one that its parent opened.
#pragma once

#include "rt/core/values/string.h"

typedef struct PersistentKind {
    bool (*is_alive)(void *link);  // optional: asked before a link is taken again
    // Optional: runs when its last user gives it back, or else at the end of the request. It rolls back what is open,
    // and drops the program's callbacks.
    void (*rest)(void *link);
    void (*close)(void *link);
    bool is_exclusive;  // a link that is in use is not given to a second user, as in mysqli
} PersistentKind;

typedef struct Persistent Persistent;

// A live link with this key, which now has one more user; or NULL.
Persistent *persistent_take(const PersistentKind *kind, const String *key);
// Takes over a new link, which has one user. The key is copied.
Persistent *persistent_add(const PersistentKind *kind, const String *key, OWNED void *link);
void *persistent_link(const Persistent *entry);
// The caller may not use the entry again. The end of the request does this for every user that is left.
void persistent_give_back(Persistent *entry);
// It will not be taken again, and is closed once it has been given back.
void persistent_retire(Persistent *entry);

typedef struct PersistentCounts {
    size_t busy, idle;
} PersistentCounts;

PersistentCounts persistent_counts(const PersistentKind *kind);
