// rt/ext/redis/run.c: runs commands, one at a time or gathered in a transaction or a pipeline.
//
// Both queue their commands until exec(). A transaction sends each at once, and a pipeline sends all of them then. In a
// pipeline, MULTI and EXEC are queued too, with no decoder.
#include "rt/ext/redis/cluster.h"

static Value chained(Object *self) { return value_object(object_retain(self)); }

void redis_client_forget_queue(Client *client) {
    array_release(client->queue);
    array_release(client->decoders);
    client->queue = client->decoders = NULL;
    client->is_in_pipeline = client->is_in_multi = false;
}

static void enqueue(Client *client, OWNED Array *words, Decoder *decode) {
    if (!client->queue) client->queue = array_new(0), client->decoders = array_new(0);
    array_append(client->queue, value_array(words));
    array_append(client->decoders, value_pointer((void *)decode));
}

bool redis_check_unsubscribed(const Client *client) {
    if (!client_is_subscribed(client)) return true;
    throw_error(CLASS(RedisException), "A subscribed connection can only unsubscribe or close");
    return false;
}

static bool may_send(Client *client) {
    if (!redis_check_unsubscribed(client)) return false;
    if (!client->is_in_multi || client->is_in_pipeline || client->link.is_in_multi)
        return redis_link_prepare(&client->link);
    throw_error(CLASS(RedisException), "Connection lost and socket is in MULTI/watching mode");
    return false;
}

// NULL after throwing. A transaction that has lost its socket stays open until exec() or discard(), so that the rest of
// its commands do not run by themselves.
static Reply *call(Client *client, Array *words) {
    return may_send(client) ? redis_link_exchange(&client->link, words) : NULL;
}

static Value run_now(Client *client, OWNED Array *words, Decoder *decode) {
    Reply *reply = call(client, words);
    Value result = reply ? redis_decode(client, decode, reply, words) : VALUE_FALSE;
    redis_reply_free(reply);
    array_release(words);
    return result;
}

static bool confirm(Client *client, OWNED Array *words) {
    return run_now(client, words, redis_decoder_named("ok")).tag == TAG_TRUE;
}

Value redis_run(Object *self, Variadic arguments, const char *description) {
    Client *client = redis_client_connected(self);
    Command command = client ? redis_command_build(client, arguments, description) : (Command){0};
    if (!command.words) return VALUE_FALSE;
    if (client->cluster) return redis_cluster_run(self, command);
    if (!client->is_in_pipeline && !client->is_in_multi) return run_now(client, command.words, command.decode);
    if (!client->is_in_pipeline && !confirm(client, array_retain(command.words))) {
        array_release(command.words);
        return VALUE_FALSE;
    }
    enqueue(client, command.words, command.decode);
    return chained(self);
}

Value php_Redis__pipeline(Object *self) {
    Client *client = redis_client_connected(self);
    if (!client) return VALUE_FALSE;
    if (client->is_in_multi && !client->is_in_pipeline)
        fatal_error("Redis::pipeline(): Can't activate pipeline in multi mode!");
    client->is_in_pipeline = true;
    return chained(self);
}

Value php_Redis__multi(Object *self, Value mode) {
    int64_t wanted = mode.tag == TAG_UNDEFINED ? CONSTANT_Redis__MULTI : value_to_int(mode);
    if (wanted == CONSTANT_Redis__PIPELINE) return php_Redis__pipeline(self);
    Client *client = redis_client_connected(self);
    if (!client) return VALUE_FALSE;
    if (wanted != CONSTANT_Redis__MULTI) return builtin_warning("Unknown mode sent to Redis::multi"), VALUE_FALSE;
    if (client->is_in_multi) return chained(self);
    if (client->is_in_pipeline)
        enqueue(client, REDIS_COMMAND(LITERAL("MULTI")), NULL);
    else if (!confirm(client, REDIS_COMMAND(LITERAL("MULTI"))))
        return VALUE_FALSE;
    client->is_in_multi = true;
    return chained(self);
}

Value php_Redis__discard(Object *self) {
    Client *client = redis_client_connected(self);
    if (!client) return VALUE_FALSE;
    bool is_known_to_server = client->is_in_multi && !client->is_in_pipeline && client->link.is_in_multi;
    bool was_open = client->is_in_multi || client->is_in_pipeline;
    redis_client_forget_queue(client);
    return value_bool(is_known_to_server ? confirm(client, REDIS_COMMAND(LITERAL("DISCARD"))) : was_open);
}

// A queue that has been taken from its client, which decoding may put to other uses.
typedef struct Batch {
    Client *client;
    Array *commands, *decoders;
} Batch;

static Batch take_batch(Client *client) {
    Batch batch = {client, array_retain(client->queue ? client->queue : &empty_array),
                   array_retain(client->decoders ? client->decoders : &empty_array)};
    redis_client_forget_queue(client);
    return batch;
}

static Decoder *decoder_at(const Batch *batch, size_t index) {
    return (Decoder *)array_find_int(batch->decoders, (int64_t)index)->pointer;
}

static Value decode_at(const Batch *batch, size_t index, const Reply *reply) {
    return redis_decode(batch->client, decoder_at(batch, index), reply,
                        array_find_int(batch->commands, (int64_t)index)->array);
}

// The reply to EXEC, for the commands from `first` up to `end`. False if the transaction did not run.
static Value decode_transaction(const Batch *batch, size_t first, size_t end, const Reply *reply) {
    if (reply->kind == REPLY_ERROR) redis_decode(batch->client, NULL, reply, NULL);
    if (reply->kind != REPLY_LIST || reply->count != end - first) return VALUE_FALSE;
    Array *results = array_new(reply->count);
    for (size_t i = 0; i < reply->count; i++) array_append(results, decode_at(batch, first + i, reply->items[i]));
    return value_array(results);
}

static Value decode_pipeline(const Batch *batch, Reply *const *replies, size_t count) {
    Array *results = array_new(count);
    for (size_t i = 0; i < count; i++) {
        size_t first = i + 1;
        bool is_plain = decoder_at(batch, i) != NULL;
        while (!is_plain && decoder_at(batch, ++i)) {
        }
        array_append(results,
                     is_plain ? decode_at(batch, i, replies[i]) : decode_transaction(batch, first, i, replies[i]));
    }
    return value_array(results);
}

// All replies are read before any is decoded, since decoding may throw or run the program's code.
static Value run_pipeline(const Batch *batch) {
    size_t count = array_count(batch->commands), received = 0;
    RedisLink *link = &batch->client->link;
    if (count && !(may_send(batch->client) && redis_link_send(link, batch->commands))) return VALUE_FALSE;
    Reply **replies = (Reply **)heap_allocate((count + 1) * sizeof(Reply *));
    while (received < count && (replies[received] = redis_link_receive(link))) received++;
    Value results = received == count ? decode_pipeline(batch, replies, count) : VALUE_FALSE;
    while (received) redis_reply_free(replies[--received]);
    heap_free((void *)replies);
    return results;
}

Value php_Redis__exec(Object *self) {
    Client *client = redis_client_connected(self);
    if (!client || (!client->is_in_multi && !client->is_in_pipeline)) return VALUE_NULL;
    bool is_pipeline = client->is_in_pipeline;
    if (is_pipeline && client->is_in_multi) {
        enqueue(client, REDIS_COMMAND(LITERAL("EXEC")), NULL);
        client->is_in_multi = false;
        return chained(self);
    }
    Array *words = REDIS_COMMAND(LITERAL("EXEC"));
    Reply *reply = is_pipeline ? NULL : call(client, words);
    Batch batch = take_batch(client);
    Value results = is_pipeline ? run_pipeline(&batch)
                    : reply     ? decode_transaction(&batch, 0, array_count(batch.commands), reply)
                                : VALUE_FALSE;
    redis_reply_free(reply);
    array_release(words);
    array_release(batch.commands);
    array_release(batch.decoders);
    return results;
}

// Commands that take several replies.

// NULL after throwing.
static Client *client_not_queueing(Object *self, const char *commands) {
    Client *client = redis_client_connected(self);
    if (!client || (!client->is_in_multi && !client->is_in_pipeline)) return client;
    throw_error(redis_exception_class(self), "Can't call %s commands in multi or pipeline mode!", commands);
    return NULL;
}

// Moves the cursor, and gives the items that it passed.
static Value scan_once(const Command *command, Reference *cursor) {
    Reply *reply = command->client->cluster ? redis_cluster_call(command) : call(command->client, command->words);
    Value items = VALUE_FALSE;
    if (reply && reply->kind == REPLY_ERROR) redis_decode(command->client, NULL, reply, NULL);
    if (reply && reply->count == 2 &&
        reference_assign(cursor, value_int(value_to_int(value_string(reply->items[0]->text)))))
        items = redis_decode(command->client, command->decode, reply->items[1], command->words);
    redis_reply_free(reply);
    return items;
}

static bool is_at_end(const Reference *cursor) { return cursor->value.tag == TAG_INT && !cursor->value.integer; }

Value redis_scan(Object *self, Variadic arguments, const char *description) {
    Client *client = client_not_queueing(self, "SCAN");
    size_t position = strstr(description, " key ") != NULL;
    for (Command command; client && (command = redis_command_build(client, arguments, description)).words;) {
        Reference *cursor = slot_make_reference(&arguments.values[position]);
        Value items = is_at_end(cursor) ? VALUE_FALSE : scan_once(&command, cursor);
        array_release(command.words);
        if (!client->retries_scans || items.tag != TAG_ARRAY || array_count(items.array) || is_at_end(cursor))
            return items;
        value_release(items);
    }
    return VALUE_FALSE;
}

// A push is its kind, perhaps a pattern, a channel, and then a message or the number of subscriptions that are left.
// Gives whether more will come.
static bool take_push(Object *self, const Reply *push, const Callable *callback) {
    enum { SHORTEST = 3, LONGEST = 4 };
    if (push->kind == REPLY_ERROR) redis_decode(client_of(self), NULL, push, NULL);
    if (push->count < SHORTEST || push->count > LONGEST) return false;
    const Reply *last = push->items[push->count - 1];
    if (last->kind == REPLY_INTEGER) return last->integer > 0;
    Value arguments[LONGEST] = {value_object(self)};
    for (size_t i = 1; i < push->count; i++) arguments[i] = value_string(push->items[i]->text);
    value_release(callable_call(callback, push->count, arguments));
    return !has_thrown() && client_is_subscribed(client_of(self));
}

static RedisLink *link_for(const Command *command) {
    if (command->client->cluster) return redis_cluster_link(command);
    return may_send(command->client) ? &command->client->link : NULL;
}

Value redis_subscribe(Object *self, Variadic arguments, const char *description) {
    Client *client = client_not_queueing(self, "SUBSCRIBE");
    Command command = client ? redis_command_build(client, arguments, description) : (Command){0};
    Callable callback = {0};
    RedisLink *link = command.words && builtin_callable(request.frame, 1, &callback) ? link_for(&command) : NULL;
    bool is_subscribed = link && redis_link_send_one(link, command.words);
    if (is_subscribed) client->subscription = request.abort_count + 1, client->listener = link;
    for (bool goes_on = is_subscribed; goes_on;) {
        Reply *push = redis_link_receive(link);
        link->owed_count = 1;  // so that the socket is not used again after a fatal error
        goes_on = push && take_push(self, push, &callback);
        redis_reply_free(push);
    }
    if (is_subscribed && client_is_subscribed(client)) {
        client->subscription = 0;
        redis_link_drop(link);
    }
    callable_release(&callback);
    array_release(command.words);
    return value_bool(is_subscribed);
}

// The answers go to the loop above.
Value redis_unsubscribe(Object *self, Variadic arguments, const char *description) {
    Client *client = redis_client_connected(self);
    Command command = client ? redis_command_build(client, arguments, description) : (Command){0};
    if (!command.words) return VALUE_FALSE;
    bool is_sent = client_is_subscribed(client) && redis_link_send_one(client->listener, command.words);
    Array *channels = array_new_hashed(0);
    for (size_t i = 1; i < array_count(command.words); i++)
        array_set(channels, key_string(redis_word(command.words, i)), value_bool(is_sent));
    array_release(command.words);
    return value_array(channels);
}
