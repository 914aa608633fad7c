// rt/ext/redis/link.h: a connection to a Redis server, which is made again when it is found closed.
//
// A *command* is a list of strings, its words. Whatever fails here throws a RedisException and drops the socket, so a
// reply never goes to the wrong command. A link holds memory of hiredis, so its owner must clear it in any event.
#pragma once

#include "rt/core/request/persistent.h"
#include "rt/ext/api.h"

typedef enum ReplyKind {
    REPLY_NIL,
    REPLY_NIL_LIST,
    REPLY_INTEGER,
    REPLY_TEXT,
    REPLY_STATUS,
    REPLY_ERROR,
    REPLY_LIST,
} ReplyKind;

typedef struct Reply {
    ReplyKind kind;
    int64_t integer;
    String *text;  // empty where the kind has none
    struct Reply **items;
    size_t count, capacity;
} Reply;

// reply.c

// One whose replies are those above.
struct redisReader *redis_reader_new(void);
// NULL is allowed.
void redis_reply_free(OWNED Reply *reply);

// link.c

typedef struct RedisAddress {
    String *host;  // a name, "tls://name" or the path of a socket; NULL if there is none yet
    int64_t port;
    double timeout, read_timeout;  // zero for default_socket_timeout, and negative for none
    Array *tls_options;            // may be NULL
    Array *login;                  // the command AUTH; may be NULL
    int64_t database;
    bool is_replica;  // of a cluster, which answers reads only if it is told READONLY
    bool persists;
    String *persistent_id;  // may be NULL
} RedisAddress;

// How long to wait before each attempt to connect again.
typedef struct Backoff {
    int64_t algorithm, base, cap;  // a BACKOFF_ALGORITHM_ constant, and milliseconds
    int64_t most_retries;
} Backoff;

#define BACKOFF_AT_FIRST(interval) ((Backoff){.base = (interval), .cap = (interval), .most_retries = 10})
enum { REDIS_USUAL_PORT = 6379 };

typedef struct RedisLink {
    RedisAddress address;  // it owns the parts
    Backoff backoff;
    bool keeps_alive;
    Value socket;  // a stream; undefined while there is none
    struct redisReader *reader;
    Persistent *entry;  // NULL unless the socket is the pool's
    size_t owed_count;  // of replies
    bool has_failed;    // for good
    // What the server remembers of this socket.
    bool is_in_multi, is_watching, has_selected, is_unfit_for_pool;
} RedisLink;

// Connects, logs in and selects the database.
bool redis_link_open(RedisLink *link);
// Applies `read_timeout` and `keeps_alive` after a change.
void redis_link_tune(RedisLink *link);
// Closes the socket. The next command opens another.
void redis_link_drop(RedisLink *link);
// Zeroes it. A persistent socket that is as good as new goes back to the pool.
void redis_link_clear(RedisLink *link);
// For when the pool may have taken back its sockets already, at the very end of a request.
void redis_link_abandon(RedisLink *link);

// Makes sure of a live socket that owes nothing.
bool redis_link_prepare(RedisLink *link);
// Sends a list of commands on the present socket.
bool redis_link_send(RedisLink *link, const Array *commands);
bool redis_link_send_one(RedisLink *link, Array *command);
// These give NULL after throwing.
Reply *redis_link_receive(RedisLink *link);
Reply *redis_link_exchange(RedisLink *link, Array *command);

// The command AUTH for a password, [user, password] or ['user' => ..., 'pass' => ...]; NULL if there is no password.
Array *redis_login_from(Value credentials);
#define REDIS_COMMAND(...) redis_command_of((String *[]){__VA_ARGS__, NULL})
Array *redis_command_of(String *const *words);
INLINE String *redis_word(const Array *command, size_t index) {
    const Value *word = array_find_int(command, (int64_t)index);
    return word ? word->string : LITERAL("");
}
