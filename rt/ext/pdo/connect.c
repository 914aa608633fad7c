// rt/ext/pdo/connect.c: from a DSN to a driver and a connection.
#include "rt/core/library/offer.h"
#include "rt/core/request/lifecycle.h"
#include "rt/ext/pdo/pdo.h"
#include "rt/ext/standard/stream/wrapper.h"

Array *php_pdo_drivers(void) {
    Array *names = array_new(0);
    FOR_EACH_OFFER(offer, PDO_DRIVER_OFFER) array_append(names, value_from_c(offer->name));
    return names;
}

Array *php_PDO__getAvailableDrivers(UNUSED Class *called) { return php_pdo_drivers(); }

// DSNs.

Array *pdo_parse_source(const char *source) {
    Array *fields = array_new_hashed(0);
    for (const char *equals; (equals = strchr(source, '='));) {
        Buffer value = {0};
        const char *at = equals + 1;
        for (; *at && (*at != ';' || *++at == ';'); at++) buffer_add_byte(&value, *at);
        String *name = string_new(source, (size_t)(equals - source));
        array_set(fields, key_name(name), value_string(buffer_finish(&value)));
        string_release(name);
        source = at + strspn(at, " \t\n\v\f\r");
    }
    return fields;
}

static String *dsn_from_setting(const String *alias) {
    String *name = string_format("pdo.dsn.%s", alias->bytes), *dsn = ini_configured(name);
    if (!dsn)
        throw_argument_error(CLASS(PDOException), 1, "must be a valid data source name");
    else if (!strchr(dsn->bytes, ':'))
        throw_error(CLASS(PDOException), "invalid data source name (via INI: %s)", name->bytes);
    string_release(name);
    return has_thrown() ? NULL : string_retain(dsn);
}

static String *dsn_from_uri(const char *uri) {
    enum { LONGEST_DSN = 511 };
    raise_deprecated(
        "Looking up the DSN from a URI is deprecated due to possible security concerns with DSNs coming from remote "
        "URIs");
    if (has_thrown()) return NULL;
    String *path = string_from_c(uri);
    Stream *stream = stream_open(path, "rb", OPEN_REPORTING_ERRORS, NULL);
    String *dsn = stream ? stream_read_line(stream, LONGEST_DSN) : NULL;
    stream_close(stream);
    string_release(path);
    if (dsn && strchr(dsn->bytes, ':')) return dsn;
    string_release(dsn);
    if (!has_thrown()) throw_argument_error(CLASS(PDOException), 1, "must be a valid data source URI");
    return NULL;
}

// One that starts with a driver's name and a colon, or NULL after throwing.
static String *resolve_dsn(String *given) {
    String *dsn = strchr(given->bytes, ':') ? string_retain(given) : dsn_from_setting(given);
    if (!dsn || strncmp(dsn->bytes, "uri:", strlen("uri:")) != 0) return dsn;
    String *found = dsn_from_uri(dsn->bytes + strlen("uri:"));
    string_release(dsn);
    return found;
}

// Links.

// What a persistent link is known by, or NULL if none is wanted. Lengths keep the parts from running together.
static String *persistent_key(const PdoLogin *login) {
    Value *option = array_find_int(login->options, PDO(ATTR_PERSISTENT));
    Value wish = option ? value_deref(*option) : VALUE_FALSE;
    bool is_named = wish.tag == TAG_STRING && wish.string->length &&
                    !parse_numeric_prefix(wish.string->bytes, wish.string->length).is_whole;
    if (!is_named && !value_to_int(wish)) return NULL;
    const String *parts[] = {login->user, login->password, is_named ? wish.string : NULL};
    Buffer key = {0};
    for (size_t i = 0; i < LENGTH_OF(parts); i++) {
        buffer_add_format(&key, "%zu:", parts[i] ? parts[i]->length : 0);
        if (parts[i]) buffer_add_string(&key, parts[i]);
    }
    buffer_add_c(&key, login->source);
    return buffer_finish(&key);
}

static bool open_link(PdoConnection *connection, const PdoLogin *login) {
    const PersistentKind *kind = &connection->driver->link_kind;
    String *key = persistent_key(login);
    connection->is_persistent = key != NULL;
    connection->persistent = key ? persistent_take(kind, key) : NULL;
    if (connection->persistent) {
        connection->link = persistent_link(connection->persistent);
    } else {
        Class *former = warnings_throw_as(CLASS(PDOException));
        connection->link = connection->driver->connect(connection, login);
        warnings_throw_as(former);
        if (key && connection->link) connection->persistent = persistent_add(kind, key, connection->link);
    }
    string_release(key);
    return connection->link != NULL;
}

static void connect_object(Object *object, const PdoDriver *driver, const PdoLogin *login) {
    PdoConnection *connection = pdo_connection_new(driver), *former = *pdo_connection_place(object);
    request_clear_objects_at_end();
    if (!open_link(connection, login)) {
        pdo_throw_failure_to_connect(&connection->error);
        pdo_connection_release(connection);
        return;
    }
    *pdo_connection_place(object) = pdo_connection_retain(connection);
    if (former) pdo_connection_release(former);
    connection->error_mode = pdo_option_int(login->options, PDO(ATTR_ERRMODE), connection->error_mode);
    ARRAY_FOR_EACH(option, login->options)
        if (!option.key.string && !has_thrown()) pdo_set_attribute(connection, option.key.index, option.value, 3);
    pdo_connection_release(connection);
}

// Classes.

static bool belongs_to_a_driver(const Class *class) {
    FOR_EACH_OFFER(offer, PDO_DRIVER_OFFER) {
        if (class_is_subtype(class, class_builtin(((const PdoDriver *)offer->thing)->class))) return true;
    }
    return false;
}

// The driver of a DSN, if `class` may connect with it. Otherwise NULL, after throwing.
static const PdoDriver *find_driver(const String *dsn, Class *class, bool is_constructor) {
    int length = (int)strcspn(dsn->bytes, ":");
    const PdoDriver *driver = offer_find(PDO_DRIVER_OFFER, dsn->bytes, (size_t)length);
    if (!driver) {
        throw_error(CLASS(PDOException), "could not find driver");
        return NULL;
    }
    if (class == CLASS(PDO) || class_is_subtype(class, class_builtin(driver->class))) return driver;
    if (is_constructor && !belongs_to_a_driver(class)) return driver;
    const char *method = is_constructor ? "__construct" : "connect";
    throw_error(
        CLASS(PDOException),
        "%s::%s() cannot be used for connecting to the \"%.*s\" driver, either call %s::%s() or PDO::%s() instead",
        class->name->bytes, method, length, dsn->bytes, driver->class->name->bytes, method, method);
    return NULL;
}

static PdoLogin login_for(const String *dsn, String *user, String *password, const Array *options) {
    return (PdoLogin){strchr(dsn->bytes, ':') + 1, user, password, options ? options : &empty_array};
}

void php_PDO____construct(Object *self, String *given, String *username, String *password, Array *options) {
    String *dsn = resolve_dsn(given);
    const PdoDriver *driver = dsn ? find_driver(dsn, self->class, true) : NULL;
    if (driver) {
        PdoLogin login = login_for(dsn, username, password, options);
        connect_object(self, driver, &login);
    }
    string_release(dsn);
}

Object *php_PDO__connect(Class *called, String *given, String *username, String *password, Array *options) {
    String *dsn = resolve_dsn(given);
    const PdoDriver *driver = dsn ? find_driver(dsn, called, false) : NULL;
    Object *object = driver ? object_new(called == CLASS(PDO) ? class_builtin(driver->class) : called) : NULL;
    if (object) {
        PdoLogin login = login_for(dsn, username, password, options);
        connect_object(object, driver, &login);
    }
    string_release(dsn);
    if (!has_thrown()) return object;
    object_release(object);
    return NULL;
}
