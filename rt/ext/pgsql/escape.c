// rt/ext/pgsql/escape.c: putting text and bytes into SQL.
#include "rt/ext/pgsql/link.h"

// These two work without any connection too.
static String *escape(Value last, String *(*how)(PGconn *server, const String *text), const char *complaint) {
    const String *text = string_argument(last.tag != TAG_UNDEFINED);
    HELD Link *link = !text ? NULL : last.tag ? link_if_given(2) : link_default();
    if (!text || has_thrown()) return NULL;
    String *escaped = how(link ? link->server : NULL, text);
    if (!escaped) throw_argument_error(CLASS(ValueError), builtin_argument_count(), "%s", complaint);
    return escaped;
}

String *php_pg_escape_string(UNUSED Value connection, Value string) {
    return escape(string, postgres_escape_text, "Escaping string failed");
}
String *php_pg_escape_bytea(UNUSED Value connection, Value string) {
    return escape(string, postgres_escape_bytes, "Escape failure");
}

String *php_pg_unescape_bytea(String *string) {
    String *bytes = postgres_unescape_bytes(string->bytes);
    if (!bytes) throw_error(CLASS(Error), "Out of memory");
    return bytes;
}

static Value quote(Value last, bool is_name) {
    const String *text = string_argument(last.tag != TAG_UNDEFINED);
    HELD Link *link = link_if_given(2);
    if (!link) return VALUE_NULL;
    String *quoted = is_name ? postgres_quote_name(link->server, text->bytes, text->length)
                             : postgres_quote_literal(link->server, text);
    if (!quoted) builtin_warning("Failed to escape");
    return value_string_or_false(quoted);
}

Value php_pg_escape_literal(UNUSED Value connection, Value string) { return quote(string, false); }
Value php_pg_escape_identifier(UNUSED Value connection, Value string) { return quote(string, true); }
