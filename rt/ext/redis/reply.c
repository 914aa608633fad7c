// rt/ext/redis/reply.c: has hiredis build its replies in the request's heap, where memory_limit bounds them.
#include <hiredis/read.h>

#include "rt/ext/redis/link.h"

// A list grows as its items come, whatever number the server has announced.
static Reply *add_reply(const redisReadTask *task, ReplyKind kind, OWNED String *text) {
    Reply *reply = heap_allocate(sizeof *reply), *list = task->parent ? task->parent->obj : NULL;
    *reply = (Reply){kind, .text = text};
    if (!list) return reply;
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 4;
        list->items = (Reply **)heap_resize((void *)list->items, list->capacity * sizeof(Reply *));
    }
    return list->items[list->count++] = reply;
}

static void *add_text(const redisReadTask *task, char *bytes, size_t length) {
    ReplyKind kind = task->type == REDIS_REPLY_ERROR    ? REPLY_ERROR
                     : task->type == REDIS_REPLY_STATUS ? REPLY_STATUS
                                                        : REPLY_TEXT;
    return add_reply(task, kind, string_new(bytes, length));
}

// Debian 12 has hiredis 0.14, and the ports 1.2. That also reads the kinds of RESP3, which is never asked for.
#ifdef REDIS_REPLY_DOUBLE
typedef size_t ItemCount;
static void *refuse_double(UNUSED const redisReadTask *task, UNUSED double number, UNUSED char *text,
                           UNUSED size_t size) {
    return NULL;
}
static void *refuse_bool(UNUSED const redisReadTask *task, UNUSED int truth) { return NULL; }
#define REFUSALS .createDouble = refuse_double, .createBool = refuse_bool
#else
typedef int ItemCount;
#define REFUSALS
#endif

static void *add_list(const redisReadTask *task, UNUSED ItemCount count) {
    return add_reply(task, REPLY_LIST, string_empty());
}

static void *add_integer(const redisReadTask *task, long long integer) {
    Reply *reply = add_reply(task, REPLY_INTEGER, string_empty());
    reply->integer = integer;
    return reply;
}

static void *add_nil(const redisReadTask *task) {
    return add_reply(task, task->type == REDIS_REPLY_ARRAY ? REPLY_NIL_LIST : REPLY_NIL, string_empty());
}

void redis_reply_free(Reply *reply) {
    if (!reply) return;
    for (size_t i = 0; i < reply->count; i++) redis_reply_free(reply->items[i]);
    heap_free((void *)reply->items);
    string_release(reply->text);
    heap_free(reply);
}

static void free_reply(void *reply) { redis_reply_free(reply); }

redisReader *redis_reader_new(void) {
    static const redisReplyObjectFunctions functions = {.createString = add_text,
                                                        .createArray = add_list,
                                                        .createInteger = add_integer,
                                                        .createNil = add_nil,
                                                        .freeObject = free_reply,
                                                        REFUSALS};
    redisReader *reader = redisReaderCreateWithFunctions((redisReplyObjectFunctions *)&functions);
    if (!reader) fatal_error("Out of memory");
    return reader;
}
