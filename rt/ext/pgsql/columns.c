// rt/ext/pgsql/columns.c: describing a table's columns, and checking values against their types.
#include "rt/ext/pcre/pattern.h"
#include "rt/ext/pgsql/tables.h"
#include "rt/platform/address.h"

// Describing.

enum { NAME, NUMBER, TYPE, LENGTH, IS_REQUIRED, HAS_DEFAULT, DIMENSIONS, KIND, COMMENT };

static PGresult *query_columns(PGconn *server, const char *schema, const char *table) {
    return PQexecParams(
        server,
        "SELECT attname, attnum, typname, attlen, attnotnull, atthasdef, attndims, typtype, col_description(attrelid, "
        "attnum) "
        "FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid JOIN pg_class ON pg_class.oid = attrelid "
        "JOIN pg_namespace ON pg_namespace.oid = relnamespace WHERE nspname = $1 AND relname = $2 AND attnum > 0 ORDER "
        "BY attnum",
        2, NULL, (const char *[]){schema, table}, NULL, NULL, 0);
}

static Value number_at(const PGresult *rows, int row, int field) {
    const char *text = PQgetvalue(rows, row, field);
    return parse_numeric_prefix(text, strlen(text)).number;
}

static Array *describe_column(const PGresult *rows, int row, bool in_full) {
    Array *column = array_new_hashed(11);
    char kind = *PQgetvalue(rows, row, KIND);
    array_set_c(column, "num", number_at(rows, row, NUMBER));
    array_set_c(column, "type", value_from_c(PQgetvalue(rows, row, TYPE)));
    array_set_c(column, "len", number_at(rows, row, LENGTH));
    array_set_c(column, "not null", value_bool(*PQgetvalue(rows, row, IS_REQUIRED) == 't'));
    array_set_c(column, "has default", value_bool(*PQgetvalue(rows, row, HAS_DEFAULT) == 't'));
    array_set_c(column, "array dims", number_at(rows, row, DIMENSIONS));
    array_set_c(column, "is enum", value_bool(kind == 'e'));
    if (!in_full) return column;
    array_set_c(column, "is base", value_bool(kind == 'b'));
    array_set_c(column, "is composite", value_bool(kind == 'c'));
    array_set_c(column, "is pseudo", value_bool(kind == 'p'));
    array_set_c(column, "description", value_from_c(PQgetvalue(rows, row, COMMENT)));
    return column;
}

Array *table_describe(Link *link, const String *table, bool in_full) {
    const char *start = table->bytes + strspn(table->bytes, "."), *dot = strchr(start, '.');
    if (!*start) {
        throw_argument_error(CLASS(ValueError), 2, "must be specified (%s)", table->bytes);
        return NULL;
    }
    String *schema = dot ? string_new(start, (size_t)(dot - start)) : string_from_c("public");
    PGresult *rows = query_columns(link->server, schema->bytes, dot ? dot + 1 : start);
    string_release(schema);
    Array *columns = PQntuples(rows) ? array_new_hashed((size_t)PQntuples(rows)) : NULL;
    for (int row = 0; columns && row < PQntuples(rows); row++)
        array_set_c(columns, PQgetvalue(rows, row, NAME), value_array(describe_column(rows, row, in_full)));
    PQclear(rows);
    if (!columns) builtin_warning("Table '%s' doesn't exists", table->bytes);
    return columns;
}

// Converting. Each of these gives the SQL for a value that is neither null nor empty, or undefined if it does not fit.

typedef struct Column {
    const Link *link;
    const char *name, *type;
    const struct Conversion *conversion;
} Column;

typedef struct Conversion {
    const char *types;  // each between spaces
    Value (*convert)(const Column *column, Value value);
    const char *wanted;  // for errors; NULL for real numbers
    const char *shape;   // a pattern that text must match; may be NULL
} Conversion;

static Value in_quotes(OWNED String *escaped) {
    Value literal = escaped ? value_string(string_format("'%s'", escaped->bytes)) : VALUE_UNDEFINED;
    string_release(escaped);
    return literal;
}

static Value quoted(const Column *column, const String *text) {
    String *escaped = postgres_escape_text(column->link->server, text);
    if (!escaped) builtin_notice("String value escaping failed for PostgreSQL '%s' (%s)", column->type, column->name);
    return in_quotes(escaped);
}

static bool matches(String *text, const char *shape) {
    String *source = string_format("~^(?:%s)$~iD", shape);
    Pattern *pattern = pattern_compile(source);
    bool is_match = pattern && pattern_matches(pattern, text);
    if (pattern) pattern_release(pattern);
    string_release(source);
    return is_match;
}

static Value refuse(const Column *column) {
    const char *function = request.frame->function->name->bytes;
    if (column->conversion->wanted)
        throw_error(CLASS(TypeError), "%s(): Field \"%s\" must be of type %s, %s given", function, column->name,
                    column->conversion->wanted, column->type);
    else  // PHP has the field and the type the wrong way round
        throw_error(CLASS(TypeError), "%s(): Field \"%s\" must be of type %s|int|null, %s given", function,
                    strcmp(column->type, "money") == 0 ? "money" : "float", column->name, column->type);
    return VALUE_UNDEFINED;
}

static Value convert_bool(const Column *column, Value value) {
    if (value.tag < TAG_FLOAT) return value_from_c(value_to_bool(value) ? "'t'" : "'f'");
    bool is_text = value.tag == TAG_STRING;
    if (is_text && matches(value.string, "1|t(?-i:rue)?|y(?-i:es)?")) return value_from_c("'t'");
    if (is_text && matches(value.string, "0|f(?-i:alse)?|n(?-i:o)?")) return value_from_c("'f'");
    return refuse(column);
}

static Value convert_integer(const Column *column, Value value) {
    if (value_is_number(value)) return value_int(value_to_int(value));
    return value.tag == TAG_STRING && matches(value.string, "[-+]?\\d+") ? value_retain(value) : refuse(column);
}

static Value convert_real(const Column *column, Value value) {
    if (value_is_number(value)) return value;
    if (value.tag == TAG_STRING && matches(value.string, "[-+]?\\d*\\.?\\d+(e[-+]?\\d+)?")) return value_retain(value);
    if (value.tag == TAG_STRING && matches(value.string, "[-+]?inf(inity)?")) return quoted(column, value.string);
    return refuse(column);
}

static Value convert_text(const Column *column, Value value) {
    if (value_is_bool(value)) return refuse(column);
    return value.tag == TAG_STRING ? quoted(column, value.string) : value_string(value_to_string(value));
}

static Value convert_bytes(const Column *column, Value value) {
    return value.tag == TAG_STRING ? in_quotes(postgres_escape_bytes(column->link->server, value.string))
                                   : convert_text(column, value);
}

static Value convert_shaped(const Column *column, Value value) {
    return value.tag == TAG_STRING && matches(value.string, column->conversion->shape) ? quoted(column, value.string)
                                                                                       : refuse(column);
}

static Value convert_moment(const Column *column, Value value) {
    return value.tag == TAG_STRING && string_is_caseless(value.string, "now()") ? value_from_c("NOW()")
                                                                                : convert_shaped(column, value);
}

static Value convert_network(const Column *column, Value value) {
    if (value.tag != TAG_STRING) {
        throw_error(CLASS(TypeError), "%s(): Field \"%s\" must be of type string|null, given %s",
                    request.frame->function->name->bytes, column->name, value_name(value));
        return VALUE_UNDEFINED;
    }
    String *host = string_new(value.string->bytes, strcspn(value.string->bytes, "/"));
    char packed[IPV6_SIZE];
    bool is_address =
        platform_parse_ip(FAMILY_IPV4, host->bytes, packed) || platform_parse_ip(FAMILY_IPV6, host->bytes, packed);
    string_release(host);
    if (is_address && matches(value.string, "[^/]+(/\\d{1,3})?")) return quoted(column, value.string);
    throw_error(CLASS(ValueError), "%s(): Field \"%s\" must be a valid IPv4 or IPv6 address string, \"%s\" given",
                request.frame->function->name->bytes, column->name, value.string->bytes);
    return VALUE_UNDEFINED;
}

#define DAY "\\d{4}[-/]\\d\\d?[-/]\\d\\d?"
#define CLOCK "\\d\\d?:\\d\\d?(:\\d\\d?(\\.\\d+)?)?"
#define ZONE "[ \\t]*([-+]\\d{1,4}(:\\d\\d)?|[\\w/+-]+)"
#define AMOUNT "[-+]?[ \\t]*\\d+(\\.\\d*)?[ \\t]*[a-z]+[ \\t]*"

static const Conversion *conversion_for(const char *type) {
    static const Conversion text = {"", convert_text, "string|null", NULL};
    static const Conversion conversions[] = {
        {" bool ", convert_bool, "string|null|int|bool", NULL},
        {" oid int2 int4 int8 ", convert_integer, "int|null", NULL},
        {" numeric money float4 float8 ", convert_real, NULL, NULL},
        {" bytea ", convert_bytes, "string|null", NULL},
        {" cidr inet ", convert_network, "string|null", NULL},
        {" timestamp timestamptz ", convert_moment, "string|null", DAY "(([ \\t]+|T)" CLOCK "(" ZONE ")?)?"},
        {" date ", convert_shaped, "string|null", DAY},
        {" time timetz ", convert_shaped, "string|null", CLOCK "(" ZONE ")?"},
        {" interval ", convert_shaped, "string|null",
         "(@?[ \\t]+)?(" AMOUNT ")+([-+]?[ \\t]*(\\d+[ \\t]+)*[\\d:]+)?([ \\t]+ago)?"},
        {" macaddr ", convert_shaped, "string|null", "([\\da-f]{2}[-:]){5}[\\da-f]{2}"},
    };
    String *word = string_format(" %s ", type);
    const Conversion *found = &text;
    for (size_t i = 0; i < LENGTH_OF(conversions); i++)
        if (strstr(conversions[i].types, word->bytes)) found = &conversions[i];
    string_release(word);
    return found;
}

static Value convert_value(const Column *column, Value value, int64_t flags) {
    const Conversion *conversion = column->conversion;
    bool is_empty = value.tag == TAG_STRING && !value.string->length;
    if (is_empty && conversion->convert == convert_text && !(flags & CONSTANT_PGSQL_CONV_FORCE_NULL))
        return value_from_c("''");
    if (is_empty || value.tag == TAG_NULL) return value_from_c("NULL");
    return conversion->convert(column, value);
}

bool key_is_column(Key key) {
    if (!key.string) throw_error(CLASS(ValueError), "Array of values must be an associative array with string keys");
    return key.string;
}

static bool says(const Array *column, const char *fact) { return array_find_c(column, fact)->tag == TAG_TRUE; }

static bool add_converted(Array *converted, const Link *link, const Array *columns, ArrayEntry entry, int64_t flags) {
    if (!key_is_column(entry.key)) return false;
    String *name = entry.key.string;
    const Value *column = array_find_name(columns, name);
    if (!column) {
        builtin_notice("Invalid field name (%s) in values", name->bytes);
        return false;
    }
    if (entry.value.tag > TAG_STRING) {
        throw_error(CLASS(TypeError), "Values must be of type string|int|float|bool|null, %s given",
                    value_type_name(entry.value));
        return false;
    }
    const char *type = array_find_c(column->array, "type")->string->bytes;
    const Column target = {link, name->bytes, type, conversion_for(type)};
    Value sql = convert_value(&target, entry.value, flags);
    bool is_null = sql.tag == TAG_STRING && string_is(sql.string, "NULL");
    bool takes_default = is_null && !(flags & CONSTANT_PGSQL_CONV_IGNORE_DEFAULT) && says(column->array, "has default");
    bool is_lacking =
        is_null && !takes_default && !(flags & CONSTANT_PGSQL_CONV_IGNORE_NOT_NULL) && says(column->array, "not null");
    if (is_lacking) builtin_notice("Detected NULL for 'NOT NULL' field '%s'", name->bytes);
    if (is_lacking) refuse(&target);
    String *key =
        sql.tag && !takes_default && !is_lacking ? postgres_quote_name(link->server, name->bytes, name->length) : NULL;
    if (key) array_set(converted, key_name(key), value_retain(sql));
    string_release(key);
    value_release(sql);
    return key || takes_default;
}

Array *table_convert(Link *link, const String *table, const Array *values, int64_t flags) {
    Array *columns = table_describe(link, table, false);
    if (!columns) return NULL;
    Array *converted = array_new_hashed(array_count(values));
    ARRAY_FOR_EACH(entry, values) {
        if (add_converted(converted, link, columns, entry, flags)) continue;
        array_release(converted);
        converted = NULL;
        break;
    }
    array_release(columns);
    return converted;
}
