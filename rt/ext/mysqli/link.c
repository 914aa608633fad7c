// rt/ext/mysqli/link.c: the mysqli object, from its options to its closing.
#include "rt/ext/mysqlnd/link.h"
#include "rt/ext/mysqli/mysqli.h"
#include "rt/ext/standard/stream/plain.h"

enum { LEAST_COMMAND_BUFFER = 4096 };

static const PersistentKind persistent_kind = {.rest = my_link_rest, .close = my_link_close, .is_exclusive = true};

MyConnection *mysqli_connection_of(Object *link, MysqliStage needed) {
    MysqliLink *self = NATIVE(MysqliLink, link);
    return mysqli_has_reached(link, self->stage, needed) ? self->connection : NULL;
}

static void close_link(Object *object) {
    MysqliLink *self = NATIVE(MysqliLink, object);
    if (self->stage == STAGE_USABLE) mysqli_state()->link_count--;
    if (self->persistent)
        persistent_give_back(self->persistent);
    else if (self->connection)
        my_connection_close(self->connection);
    my_connection_release(self->connection);
    *self = (MysqliLink){0};
}

const ObjectHandlers handlers_mysqli = {.native_size = NATIVE_SIZE(MysqliLink),
                                        .destroy = close_link,
                                        .holds_outside_memory = true,
                                        MYSQLI_PROPERTY_HANDLERS};

static void create_connection(Object *object) {
    MysqliLink *self = NATIVE(MysqliLink, object);
    if (self->stage == STAGE_CLOSED) *self = (MysqliLink){.stage = STAGE_CREATED, .connection = my_connection_new()};
}

// Old statements must not find themselves on the new connection, where their ids mean others.
static void start_over(Object *object) {
    MysqliLink *self = NATIVE(MysqliLink, object);
    MyConnection *fresh = my_connection_new();
    my_options_swap(&fresh->options, &self->connection->options);
    close_link(object);
    *self = (MysqliLink){.stage = STAGE_CREATED, .connection = fresh};
}

typedef struct Arguments {
    String *host, *user, *password, *database;
    Value port;
    String *socket;
    int64_t flags;
} Arguments;

static const char *text_or_setting(const String *text, Setting setting) {
    return text ? text->bytes : ini_text(setting);
}

static MyTarget choose_target(const Arguments *given) {
    return (MyTarget){
        .host = text_or_setting(given->host && given->host->length ? given->host : NULL, INI_MYSQLI_DEFAULT_HOST),
        .socket =
            text_or_setting(given->socket && given->socket->length ? given->socket : NULL, INI_MYSQLI_DEFAULT_SOCKET),
        .port =
            given->port.tag == TAG_INT && given->port.integer ? given->port.integer : ini_int(INI_MYSQLI_DEFAULT_PORT),
        .user = text_or_setting(given->user, INI_MYSQLI_DEFAULT_USER),
        .password = text_or_setting(given->password, INI_MYSQLI_DEFAULT_PW),
        .database = given->database ? given->database->bytes : "",
    };
}

// It covers the options too, so that a connection without TLS is never given to one who asked for it.
static String *pool_key(const MyTarget *target, const MyOptions *options) {
    Buffer key = {0};
    const char *texts[] = {target->host, target->socket, target->user, target->password, target->database};
    for (size_t i = 0; i < LENGTH_OF(texts); i++) buffer_add(&key, texts[i], strlen(texts[i]) + 1);
    for (size_t i = 0; i < MY_TLS_PARTS; i++) packet_add_text(&key, options->tls[i] ? options->tls[i] : LITERAL(""));
    packet_add_fixed(&key, (uint64_t)target->port, sizeof target->port);
    packet_add_fixed(&key, options->flags, sizeof options->flags);
    return buffer_finish(&key);
}

static bool take_from_pool(MysqliLink *self, const String *key, const MyTarget *target) {
    for (Persistent *entry; (entry = persistent_take(&persistent_kind, key));) {
        MyConnection *connection = my_link_connection(persistent_link(entry));
        my_options_swap(&connection->options, &self->connection->options);
        if (my_restart_session(connection, target)) {
            my_connection_release(self->connection);
            self->connection = my_connection_retain(connection);
            self->persistent = entry;
            return true;
        }
        my_options_swap(&connection->options, &self->connection->options);
        persistent_retire(entry);
        persistent_give_back(entry);
    }
    return false;
}

static bool is_within_limits(bool is_persistent) {
    int64_t most = ini_int(INI_MYSQLI_MAX_LINKS), most_persistent = ini_int(INI_MYSQLI_MAX_PERSISTENT);
    PersistentCounts pool = persistent_counts(&persistent_kind);
    if (most != -1 && mysqli_state()->link_count >= most)
        builtin_warning("Too many open links (%lld)", (long long)mysqli_state()->link_count);
    else if (is_persistent && most_persistent != -1 && (int64_t)(pool.busy + pool.idle) >= most_persistent)
        builtin_warning("Too many open persistent links (%zu)", pool.busy + pool.idle);
    else
        return true;
    return false;
}

// `self` is not the object's own, which an error handler could change meanwhile.
static bool open_connection(MysqliLink *self, const MyTarget *target, bool is_persistent) {
    String *key = is_persistent ? pool_key(target, &self->connection->options) : NULL;
    bool is_open = key && take_from_pool(self, key, target);
    if (!is_open && is_within_limits(is_persistent)) {
        is_open = my_connect(self->connection, target);
        if (is_open && key)
            self->persistent =
                persistent_add(&persistent_kind, key, my_link_new(sizeof(MyLink), self->connection, true));
    }
    string_release(key);
    return is_open;
}

static void apply_file_settings(MyOptions *options) {
    String *folder = ini_string(INI_MYSQLI_LOCAL_INFILE_DIRECTORY);
    options->allows_local_files = ini_bool(INI_MYSQLI_ALLOW_LOCAL_INFILE);
    if (folder && basedir_allows(folder->bytes)) my_option_set(&options->local_file_folder, folder);
}

// Those given to real_connect() hold for that call alone, and overrule the options.
static uint32_t combine_flags(uint32_t of_options, uint32_t given) {
    if (given & MY_CLIENT_SKIPS_VERIFICATION) of_options &= ~(uint32_t)CLIENT_SSL_VERIFY_SERVER_CERT;
    return of_options | (given & ~(uint32_t)CLIENT_MULTI_STATEMENTS);
}

static bool has_persistent_prefix(const char *host) { return ascii_lower(host[0]) == 'p' && host[1] == ':' && host[2]; }

// PHP's sockets warn on their own of a name that they cannot find.
static void report_failure_to_connect(const MyErrors *errors) {
    MyErrors held = {0};
    my_errors_copy(&held, errors);
    const char *message = my_error_message(&held)->bytes;
    if (!strncmp(message, MY_UNKNOWN_HOST, strlen(MY_UNKNOWN_HOST))) builtin_warning("%s", message);
    mysqli_raise(&held);
    my_errors_clear(&held);
}

// The object is closed while this runs, and has a connection again afterwards, open or not.
static bool connect_link(Object *object, const Arguments *given) {
    MysqliLink *self = NATIVE(MysqliLink, object);
    create_connection(object);
    if (self->stage == STAGE_USABLE) start_over(object);
    MysqliLink fresh = *self;
    *self = (MysqliLink){0};

    bool has_prefix = has_persistent_prefix(choose_target(given).host),
         may_persist = ini_bool(INI_MYSQLI_ALLOW_PERSISTENT);
    if (has_prefix && !may_persist) builtin_warning("Persistent connections are disabled. Downgrading to normal");
    MyTarget target = choose_target(given);
    if (has_persistent_prefix(target.host)) target.host += strlen("p:");
    uint32_t option_flags = fresh.connection->options.flags;
    fresh.connection->options.flags = combine_flags(option_flags, (uint32_t)given->flags);
    bool is_open = open_connection(&fresh, &target, has_prefix && may_persist);
    fresh.connection->options.flags = option_flags;
    if (is_open) apply_file_settings(&fresh.connection->options);

    MysqliState *state = mysqli_state();
    my_errors_clear(&state->connect_errors);
    my_errors_copy(&state->connect_errors, &fresh.connection->errors);
    close_link(object);
    *self = fresh;
    self->stage = is_open ? STAGE_USABLE : STAGE_CREATED;
    state->link_count += is_open;
    if (state->connect_errors.list) report_failure_to_connect(&state->connect_errors);
    return is_open;
}

bool php_mysqli__real_connect(Object *self, String *hostname, String *username, String *password, String *database,
                              Value port, String *socket, int64_t flags) {
    return mysqli_connection_of(self, STAGE_CREATED) &&
           connect_link(self, &(Arguments){hostname, username, password, database, port, socket, flags});
}

bool php_mysqli__connect(Object *self, String *hostname, String *username, String *password, String *database,
                         Value port, String *socket) {
    if (connect_link(self, &(Arguments){hostname, username, password, database, port, socket, 0})) return true;
    close_link(self);
    return false;
}

void php_mysqli____construct(Object *self, String *hostname, String *username, String *password, String *database,
                             Value port, String *socket) {
    if (NATIVE(MysqliLink, self)->stage != STAGE_CLOSED)
        throw_error(CLASS(Error), "Cannot call constructor twice");
    else if (builtin_argument_count())
        php_mysqli__connect(self, hostname, username, password, database, port, socket);
    else
        create_connection(self);
}

Value php_mysqli_connect(String *hostname, String *username, String *password, String *database, Value port,
                         String *socket) {
    Object *link = object_new(CLASS(mysqli));
    if (php_mysqli__connect(link, hostname, username, password, database, port, socket)) return value_object(link);
    object_release(link);
    return VALUE_FALSE;
}

Value php_mysqli_init(void) {
    Object *link = object_new(CLASS(mysqli));
    create_connection(link);
    return value_object(link);
}

Value php_mysqli__init(Object *self) {
    create_connection(self);
    return VALUE_NULL;
}

void php_mysqli__close(Object *self) {
    if (mysqli_connection_of(self, STAGE_CREATED)) close_link(self);
}

Array *php_mysqli_get_links_stats(void) {
    PersistentCounts pool = persistent_counts(&persistent_kind);
    Array *counts = array_new_hashed(3);
    array_set_c(counts, "total", value_int(mysqli_state()->link_count));
    array_set_c(counts, "active_plinks", value_int((int64_t)pool.busy));
    array_set_c(counts, "cached_plinks", value_int((int64_t)pool.idle));
    return counts;
}

void php_mysqli__ssl_set(Object *self, String *key, String *certificate, String *ca_certificate, String *ca_path,
                         String *cipher_algos) {
    MyConnection *connection = mysqli_connection_of(self, STAGE_CREATED);
    String *parts[MY_TLS_PARTS] = {key, certificate, ca_certificate, ca_path, cipher_algos};
    for (size_t i = 0; connection && i < MY_TLS_PARTS; i++) my_option_set(&connection->options.tls[i], parts[i]);
}

static bool set_text_option(MyConnection *connection, int64_t option, String *text) {
    MyOptions *options = &connection->options;
    if (option == MYSQLI(INIT_COMMAND)) my_add_first_command(options, text);
    if (option == MYSQLI(SERVER_PUBLIC_KEY)) my_option_set(&options->public_key_file, text);
    if (option == MYSQLI(OPT_LOAD_DATA_LOCAL_DIR)) my_option_set(&options->local_file_folder, text);
    return option != MYSQLI(SET_CHARSET_NAME) || my_choose_charset(connection, text) ||
           mysqli_report_errors(&connection->errors);
}

static void set_flag(MyOptions *options, uint32_t flag, bool is_on) {
    options->flags = (options->flags & ~flag) | (is_on ? flag : 0);
}

static bool set_number_option(MyOptions *options, int64_t option, int64_t number) {
    switch (option) {
    case MYSQLI(OPT_CONNECT_TIMEOUT): options->connect_timeout = number; return true;
    case MYSQLI(OPT_READ_TIMEOUT): options->read_timeout = number; return true;
    case MYSQLI(OPT_INT_AND_FLOAT_NATIVE): options->has_native_numbers = number; return true;
    case MYSQLI(OPT_SSL_VERIFY_SERVER_CERT): set_flag(options, CLIENT_SSL_VERIFY_SERVER_CERT, number); return true;
    case MYSQLI(OPT_CAN_HANDLE_EXPIRED_PASSWORDS):
        set_flag(options, CLIENT_CAN_HANDLE_EXPIRED_PASSWORDS, number);
        return true;
    case MYSQLI(OPT_LOCAL_INFILE): options->allows_local_files = number; return true;
    // The library sizes its own buffers.
    case MYSQLI(OPT_NET_CMD_BUFFER_SIZE): return number >= LEAST_COMMAND_BUFFER;
    case MYSQLI(OPT_NET_READ_BUFFER_SIZE): return true;
    default: return false;
    }
}

// Option files are accepted and never read, as in PHP.
static bool takes_text(int64_t option) {
    return option == MYSQLI(INIT_COMMAND) || option == MYSQLI(SERVER_PUBLIC_KEY) ||
           option == MYSQLI(SET_CHARSET_NAME) || option == MYSQLI(OPT_LOAD_DATA_LOCAL_DIR) ||
           option == MYSQLI(READ_DEFAULT_FILE) || option == MYSQLI(READ_DEFAULT_GROUP);
}

bool php_mysqli__options(Object *self, int64_t option, Value value) {
    Value converted = takes_text(option) ? value_string(value_to_string(value)) : value_int(value_to_int(value));
    MyConnection *connection = has_thrown() ? NULL : mysqli_connection_of(self, STAGE_CREATED);
    bool is_set = connection &&
                  (converted.tag == TAG_STRING ? set_text_option(connection, option, converted.string)
                                               : set_number_option(&connection->options, option, converted.integer));
    value_release(converted);
    return is_set;
}
