// rt/ext/mysqlnd/charset.c: a connection's character set, and escaping text for it.
#include "rt/ext/mysqlnd/connection.h"

static const MARIADB_CHARSET_INFO *find_charset(const String *name) {
    // For "auto" the library would set the process's locale.
    bool is_name = !string_has_nul(name) && !string_is_caseless(name, "auto");
    return is_name ? mariadb_get_charset_by_name(name->bytes) : NULL;
}

bool my_choose_charset(MyConnection *connection, const String *name) {
    const MARIADB_CHARSET_INFO *charset = find_charset(name);
    if (!charset) return my_errors_add_known(&connection->errors, CR_CANT_READ_CHARSET);
    connection->options.charset = charset;
    return true;
}

static bool switch_to(MyConnection *connection, const MARIADB_CHARSET_INFO *charset, OWNED String *sql) {
    bool is_set = my_query(connection, sql->bytes, sql->length);
    string_release(sql);
    if (is_set) connection->charset = connection->handle->charset = charset;
    return is_set;
}

bool my_set_charset(MyConnection *connection, const String *name) {
    const MARIADB_CHARSET_INFO *charset = find_charset(name);
    if (charset) return switch_to(connection, charset, string_format("SET NAMES %s", charset->csname));
    my_errors_add(&connection->errors, CR_CANT_READ_CHARSET, "HY000", "Invalid character set was provided");
    return false;
}

bool my_settle_charset(MyConnection *connection, const MARIADB_CHARSET_INFO *charset) {
    // A server may default to a character set that no client can use.
    if (charset->nr == connection->handle->charset->nr || charset->char_minlen > 1) return true;
    return switch_to(connection, charset, string_format("SET NAMES %s COLLATE %s", charset->csname, charset->name));
}

// Whether a byte that looks like a backslash may be the end of a character.
static bool may_hide_backslash(const MARIADB_CHARSET_INFO *charset) {
    return charset->char_maxlen > 1 && charset->mb_valid && strncmp(charset->csname, "utf8", strlen("utf8")) != 0;
}

// That in which the server reads statements, which a SET NAMES of the program's own may have changed.
static const MARIADB_CHARSET_INFO *charset_in_force(const MyConnection *connection) {
    return connection->handle ? connection->handle->charset : connection->charset;
}

size_t my_character_length(const MyConnection *connection, const char *start, const char *end) {
    const MARIADB_CHARSET_INFO *charset = charset_in_force(connection);
    size_t length = (unsigned char)*start > INT8_MAX && may_hide_backslash(charset) ? charset->mb_valid(start, end) : 0;
    return length ? length : 1;
}

static bool starts_character(const MARIADB_CHARSET_INFO *charset, unsigned char byte) {
    // For GB18030 the library needs two bytes to tell a length, and says zero for the first.
    return charset->mb_charlen(byte) != 1;
}

static const char backslash_escapes[UINT8_MAX + 1] = {
    [0] = '0', ['\n'] = 'n', ['\r'] = 'r', ['\032'] = 'Z', ['\\'] = '\\', ['\''] = '\'', ['"'] = '"'};

void my_add_escaped(Buffer *buffer, const MyConnection *connection, const String *text) {
    const MARIADB_CHARSET_INFO *charset = charset_in_force(connection);
    bool has_backslashes = !(connection->outcome.server_status & SERVER_STATUS_NO_BACKSLASH_ESCAPES);
    bool is_wide = has_backslashes && may_hide_backslash(charset);
    char *start = buffer_reserve(buffer, heap_checked_size(text->length, 2, 0)), *out = start;
    for (const char *at = text->bytes, *end = at + text->length; at < end;) {
        unsigned char byte = (unsigned char)*at;
        if (is_wide && byte > INT8_MAX) {
            size_t length = charset->mb_valid(at, end);
            // A first byte with no valid rest must not swallow the backslash of the next escape.
            if (!length && starts_character(charset, byte)) *out++ = '\\';
            for (const char *next = at + (length ? length : 1); at < next;) *out++ = *at++;
        } else if (has_backslashes && backslash_escapes[byte]) {
            *out++ = '\\';
            *out++ = backslash_escapes[byte];
            at++;
        } else {
            if (byte == '\'') *out++ = '\'';
            *out++ = *at++;
        }
    }
    buffer->length += (size_t)(out - start);
}
