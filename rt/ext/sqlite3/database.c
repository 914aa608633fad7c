#include "rt/ext/sqlite3/database.h"

#include <strings.h>

#include "rt/core/request/lifecycle.h"
#include "rt/ext/standard/stream/plain.h"

// Databases.

static void start_library(void) {
    static PER_PROCESS bool is_started;
    if (is_started) return;
    is_started = true;
    sqlite3_config(SQLITE_CONFIG_SINGLETHREAD);  // a mutex would cost time, and stay locked after a fatal error
    sqlite_use_program_files();
}

int sqlite_open(SqliteDatabase *database, const SqliteManners *manners, const char *name, int flags) {
    start_library();
    request_clear_objects_at_end();  // so that no journal is left behind
    request_note_outside();
    database->manners = manners;
    int code = sqlite3_open_v2(name, &database->handle, flags, NULL);
    return code == SQLITE_OK ? sqlite3_set_authorizer(database->handle, sqlite_authorize, database) : code;
}

bool sqlite_is_uri(const char *name) { return strncasecmp(name, "file:", strlen("file:")) == 0; }

String *sqlite_name_for_path(const char *path) {
    if (!*path || strcmp(path, ":memory:") == 0) return string_from_c(path);
    String *absolute = disk_absolute_path(path);
    if (!absolute || basedir_allows(absolute->bytes)) return absolute;
    string_release(absolute);
    return NULL;
}

void sqlite_close_cursors(SqliteDatabase *database) {
    while (database->cursors) sqlite_cursor_close(database->cursors);
}

void sqlite_close(SqliteDatabase *database) {
    sqlite_close_cursors(database);
    sqlite3_close_v2(database->handle);
    database->handle = NULL;
    sqlite_drop_callbacks(database);
}

String *sqlite_escape(const char *text) {
    Buffer escaped = {0};
    for (const char *quote; (quote = strchr(text, '\'')); text = quote + 1) {
        buffer_add(&escaped, text, (size_t)(quote + 1 - text));
        buffer_add_byte(&escaped, '\'');
    }
    buffer_add_c(&escaped, text);
    return buffer_finish(&escaped);
}

// Cursors.

// The SQL ends at a NUL. SQLite copies text whose length it is told, which would make a long script quadratic.
static int open_cursor(SqliteCursor *cursor, SqliteDatabase *database, const char *sql, const char **rest) {
    int code = sqlite3_prepare_v2(database->handle, sql, -1, &cursor->handle, rest);
    if (code != SQLITE_OK) return code;
    *cursor = (SqliteCursor){cursor->handle, database, .next = database->cursors, .place = &database->cursors};
    if (cursor->next) cursor->next->place = &cursor->next;
    database->cursors = cursor;
    return code;
}

int sqlite_cursor_open(SqliteCursor *cursor, SqliteDatabase *database, const String *sql) {
    return open_cursor(cursor, database, sql->bytes, NULL);
}

void sqlite_cursor_close(SqliteCursor *cursor) {
    SqliteCursor closed = *cursor;
    if (!closed.database) return;
    *closed.place = closed.next;
    if (closed.next) closed.next->place = closed.place;
    *cursor = (SqliteCursor){0};
    bool was_discarding = closed.database->is_discarding;
    closed.database->is_discarding = true;
    sqlite3_finalize(closed.handle);
    closed.database->is_discarding = was_discarding;
}

bool sqlite_cursor_is_idle(const SqliteCursor *cursor) {
    if (cursor->is_running) throw_error(CLASS(Error), "Cannot use a statement while it is running");
    return !cursor->is_running;
}

INLINE int run_cursor(SqliteCursor *cursor, int (*call)(sqlite3_stmt *handle)) {
    cursor->is_running = true;
    int code = call(cursor->handle);
    cursor->is_running = false;
    return code;
}

int sqlite_cursor_step(SqliteCursor *cursor) { return run_cursor(cursor, sqlite3_step); }
int sqlite_cursor_reset(SqliteCursor *cursor) { return run_cursor(cursor, sqlite3_reset); }

int sqlite_run(SqliteDatabase *database, const char *sql) {
    SqliteCursor *cursor = heap_allocate_zeroed(sizeof *cursor);  // the stack may be a fiber's, and gone at the end
    int code = SQLITE_OK;
    request_note_outside();
    while (code == SQLITE_OK && *sql && (code = open_cursor(cursor, database, sql, &sql)) == SQLITE_OK) {
        if (cursor->handle) {
            do code = sqlite_cursor_step(cursor);
            while (code == SQLITE_ROW);
        }
        if (code == SQLITE_DONE) code = SQLITE_OK;
        sqlite_cursor_close(cursor);
    }
    heap_free(cursor);
    return code;
}

static const char *skip_words(const char *text, int count) {
    const char *space = " \t\n\f\r";
    for (; count; count--) {
        text += strspn(text, space);
        text += strcspn(text, space);
    }
    return text;
}

// sqlite3_stmt_explain() came only with SQLite 3.43, so the statement is prepared again from other text.
int sqlite_cursor_explain(SqliteCursor *cursor, int mode) {
    static const struct {
        const char *text;
        int word_count;
    } prefixes[LAST_EXPLAIN_MODE + 1] = {{"", 0}, {"EXPLAIN ", 1}, {"EXPLAIN QUERY PLAN ", 3}};
    int present_mode = sqlite3_stmt_isexplain(cursor->handle);
    if (mode == present_mode) return SQLITE_OK;
    if (!cursor->handle || sqlite3_stmt_busy(cursor->handle)) return SQLITE_BUSY;
    const char *plain = skip_words(sqlite3_sql(cursor->handle), prefixes[present_mode].word_count);
    String *sql = string_format("%s%s", prefixes[mode].text, plain + (*plain == ' '));
    sqlite3_stmt *handle;
    cursor->is_running = true;
    int code = sqlite3_prepare_v2(cursor->database->handle, sql->bytes, -1, &handle, NULL);
    cursor->is_running = false;
    string_release(sql);
    if (code != SQLITE_OK) return code;
    sqlite3_finalize(cursor->handle);
    cursor->handle = handle;
    return code;
}

// Values.

static void release_bytes(void *bytes) { string_release((String *)((char *)bytes - offsetof(String, bytes))); }

int sqlite_bind_string(sqlite3_stmt *statement, int number, String *string, bool is_blob) {
    if (is_blob) return sqlite3_bind_blob64(statement, number, string->bytes, string->length, release_bytes);
    return sqlite3_bind_text64(statement, number, string->bytes, string->length, release_bytes, SQLITE_UTF8);
}

Value sqlite_value(sqlite3_value *value) {
    const char *bytes;
    switch (sqlite3_value_type(value)) {
    case SQLITE_NULL: return VALUE_NULL;
    case SQLITE_INTEGER: return value_int(sqlite3_value_int64(value));
    case SQLITE_FLOAT: return value_float(sqlite3_value_double(value));
    case SQLITE_TEXT: bytes = (const char *)sqlite3_value_text(value); break;
    default: bytes = sqlite3_value_blob(value);
    }
    return bytes ? value_from_bytes(bytes, (size_t)sqlite3_value_bytes(value)) : value_string(string_empty());
}
