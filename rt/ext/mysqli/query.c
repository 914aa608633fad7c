// rt/ext/mysqli/query.c: queries, one or many at a time, and waiting for those that were sent ahead.
#include <errno.h>

#include "rt/ext/mysqli/mysqli.h"
#include "rt/platform/descriptor.h"

enum { MICROSECONDS_PER_SECOND = 1000000, NANOSECONDS_PER_MICROSECOND = 1000 };

// Only multi_query() may run several statements, so that an injected one is refused elsewhere.
static bool allow_many_statements(Object *link, bool allows) {
    MysqliLink *self = NATIVE(MysqliLink, link);
    if (self->allows_many_statements == allows) return true;
    const char option[2] = {allows ? MYSQL_OPTION_MULTI_STATEMENTS_ON : MYSQL_OPTION_MULTI_STATEMENTS_OFF};
    if (!my_command(self->connection, COM_SET_OPTION, option, sizeof option)) return false;
    self->allows_many_statements = allows;
    return true;
}

// The connection, held, since a response that asks for a file may run code that closes the object. NULL on failure.
static MyConnection *send_query(Object *link, const String *query, bool allows_many) {
    MyConnection *connection = mysqli_connection_of(link, STAGE_USABLE);
    if (!connection) return NULL;
    if (allow_many_statements(link, allows_many) && my_send_query(connection, query->bytes, query->length))
        return my_connection_retain(connection);
    mysqli_report_errors(&connection->errors);
    return NULL;
}

static bool reap(MyConnection *connection) {
    return my_reap_query(connection) || mysqli_report_errors(&connection->errors);
}

static Value claim_result(MyConnection *connection, bool is_stored, const String *query) {
    MyResult *result = my_result_claim(connection, is_stored);
    if (!result) return value_bool(mysqli_report_errors(&connection->errors));
    uint32_t status = connection->outcome.server_status;
    Value object = mysqli_result_value(result);
    mysqli_report_index_use(status, query);
    return object;
}

static Value reap_result(OWNED MyConnection *connection, bool is_stored, const String *query) {
    Value result = value_bool(reap(connection));
    if (result.tag == TAG_TRUE && connection->column_count)
        result = claim_result(connection, is_stored, query);
    else if (result.tag == TAG_TRUE)
        mysqli_report_index_use(connection->outcome.server_status, query);
    my_connection_release(connection);
    return result;
}

Value php_mysqli__query(Object *self, String *query, int64_t result_mode) {
    if (!mysqli_require_text(query, 1)) return VALUE_NULL;
    int64_t mode = result_mode & ~MYSQLI(ASYNC);
    if (mode != MYSQLI(USE_RESULT) && mode != MYSQLI(STORE_RESULT)) {
        throw_argument_error(
            CLASS(ValueError), mysqli_position(2),
            "must be either MYSQLI_USE_RESULT or MYSQLI_STORE_RESULT with MYSQLI_ASYNC as an optional bitmask");
        return VALUE_NULL;
    }
    MyConnection *connection = send_query(self, query, false);
    if (!connection) return VALUE_FALSE;
    if (mode == result_mode) return reap_result(connection, mode == MYSQLI(STORE_RESULT), query);
    NATIVE(MysqliLink, self)->streams_async_result = mode == MYSQLI(USE_RESULT);
    my_connection_release(connection);
    return VALUE_TRUE;
}

Value php_mysqli__reap_async_query(Object *self) {
    MyConnection *connection = mysqli_connection_of(self, STAGE_USABLE);
    if (!connection) return VALUE_NULL;
    if (connection->state != MY_AWAITING_RESPONSE) {
        builtin_warning("Connection not opened, clear or has been closed");
        return VALUE_FALSE;
    }
    return reap_result(my_connection_retain(connection), !NATIVE(MysqliLink, self)->streams_async_result, NULL);
}

static bool run_query(Object *link, const String *query, bool allows_many) {
    MyConnection *connection = send_query(link, query, allows_many);
    bool is_run = connection && reap(connection);
    if (is_run && !allows_many && !connection->column_count)
        mysqli_report_index_use(connection->outcome.server_status, query);
    my_connection_release(connection);
    return is_run;
}

bool php_mysqli__real_query(Object *self, String *query) { return run_query(self, query, false); }

bool php_mysqli__multi_query(Object *self, String *query) { return run_query(self, query, true); }

bool php_mysqli__more_results(Object *self) {
    MyConnection *connection = mysqli_connection_of(self, STAGE_USABLE);
    return connection && my_has_more_results(connection);
}

bool php_mysqli__next_result(Object *self) {
    MyConnection *connection = mysqli_connection_of(self, STAGE_USABLE);
    if (!connection) return false;
    bool has_moved = my_next_result(my_connection_retain(connection)) || mysqli_report_errors(&connection->errors);
    my_connection_release(connection);
    return has_moved;
}

Value php_mysqli__store_result(Object *self, UNUSED int64_t mode) {
    if (builtin_argument_count() == mysqli_position(1))
        builtin_deprecated("Passing the $mode parameter is deprecated since 8.4, as it has been ignored since 8.1");
    MyConnection *connection = has_thrown() ? NULL : mysqli_connection_of(self, STAGE_USABLE);
    return connection ? claim_result(connection, true, NULL) : VALUE_NULL;
}

Value php_mysqli__use_result(Object *self) {
    MyConnection *connection = mysqli_connection_of(self, STAGE_USABLE);
    return connection ? claim_result(connection, false, NULL) : VALUE_NULL;
}

Value php_mysqli__prepare(Object *self, String *query) {
    MyConnection *connection = mysqli_connection_of(self, STAGE_USABLE);
    Object *statement = connection ? mysqli_statement_prepared(connection, query) : NULL;
    return statement ? value_object(statement) : VALUE_FALSE;
}

Value php_mysqli__execute_query(Object *self, String *query, Array *params) {
    Value statement = php_mysqli__prepare(self, query);
    return statement.tag == TAG_OBJECT ? mysqli_statement_run_once(statement.object, params) : statement;
}

// mysqli_poll(). Each list is a reference to an array of mysqli objects, or to null.

static Array *links_in(const Reference *list) {
    return list->value.tag == TAG_ARRAY ? list->value.array : &empty_array;
}

static bool check_links(const Reference *list, uint32_t position) {
    if (list->value.tag != TAG_ARRAY && list->value.tag != TAG_NULL) {
        throw_argument_error(CLASS(TypeError), position, "must be of type ?array, %s given", value_name(list->value));
        return false;
    }
    ARRAY_FOR_EACH(entry, links_in(list)) {
        if (!value_is_instance(entry.value, CLASS(mysqli))) {
            throw_argument_error(CLASS(TypeError), position, "must be an instance of mysqli, %s given",
                                 value_name(entry.value));
            return false;
        }
        if (!mysqli_connection_of(entry.value.object, STAGE_USABLE)) return false;
    }
    return true;
}

// Adds a watch for each link, which is never ready if nothing is expected of it. Gives how many may become ready.
static size_t add_watches(Watch *watches, const Array *links, Readiness wanted) {
    size_t busy_count = 0;
    ARRAY_FOR_EACH(entry, links) {
        const MyConnection *connection = NATIVE(MysqliLink, entry.value.object)->connection;
        bool is_busy = connection->state > MY_READY;
        *watches++ = (Watch){.descriptor = is_busy ? mysql_get_socket(connection->handle) : -1, .wanted = wanted};
        busy_count += is_busy;
    }
    return busy_count;
}

static bool is_ready(Watch watch) { return watch.is_ready; }
static bool is_idle(Watch watch) { return watch.descriptor < 0; }

static Array *select_links(const Array *links, const Watch *watches, bool (*passes)(Watch)) {
    Array *selected = array_new(0);
    ARRAY_FOR_EACH(entry, links)
        if (passes(*watches++)) array_append(selected, value_retain(entry.value));
    return selected;
}

static void replace_list(Reference *list, OWNED Array *links) {
    if (list->value.tag == TAG_ARRAY)
        reference_assign(list, value_array(links));
    else
        array_release(links);
}

static Value poll_links(Reference *read, Reference *error, Reference *reject, struct timespec limit) {
    size_t read_count = array_count(links_in(read)), count = read_count + array_count(links_in(error));
    Watch *watches = heap_allocate((count + 1) * sizeof *watches);
    bool has_any = add_watches(watches, links_in(read), READY_TO_READ) || count > read_count;
    add_watches(watches + read_count, links_in(error), READY_WITH_URGENT_DATA);
    int failure = !has_any || platform_await_any(watches, count, &limit) ? 0 : errno;
    Array *ready = select_links(links_in(read), watches, is_ready),
          *idle = select_links(links_in(read), watches, is_idle);
    Array *failed = select_links(links_in(error), watches + read_count, is_ready);
    int64_t ready_count = array_count(ready) + array_count(failed);
    heap_free(watches);
    replace_list(reject, idle);
    replace_list(read, ready);
    replace_list(error, failed);
    if (failure) builtin_warning("Unable to select [%d]: %s", failure, strerror(failure));
    if (!has_any) builtin_warning("%s", count ? "All arrays passed are clear" : "No stream arrays were passed");
    return failure || !has_any ? VALUE_FALSE : value_int(ready_count);
}

Value php_mysqli_poll(Reference *read, Reference *error, Reference *reject, int64_t seconds, int64_t microseconds) {
    if (seconds < 0 || microseconds < 0) {
        throw_argument_error(CLASS(ValueError), seconds < 0 ? 4 : 5, "must be greater than or equal to 0");
        return VALUE_NULL;
    }
    if (!check_links(read, 1) || !check_links(error, 2)) return VALUE_NULL;
    if (read->value.tag == TAG_NULL && error->value.tag == TAG_NULL) {
        throw_error(CLASS(ValueError), "No stream arrays were passed");
        return VALUE_NULL;
    }
    struct timespec limit = {.tv_sec =
                                 (seconds < INT32_MAX ? seconds : INT32_MAX) + microseconds / MICROSECONDS_PER_SECOND,
                             .tv_nsec = microseconds % MICROSECONDS_PER_SECOND * NANOSECONDS_PER_MICROSECOND};
    return poll_links(read, error, reject, limit);
}

Value php_mysqli__poll(UNUSED Class *called, Reference *read, Reference *error, Reference *reject, int64_t seconds,
                       int64_t microseconds) {
    return php_mysqli_poll(read, error, reject, seconds, microseconds);
}
