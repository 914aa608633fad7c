// rt/ext/pdo/placeholders.c: rewrites a query's placeholders, to those that the database knows or to their values.
#include "rt/ext/pdo/pdo.h"
#include "rt/ext/pdo/scanner.h"
#include "rt/ext/standard/text.h"

typedef struct Placeholder {
    SqlToken kind;
    size_t start, end;
} Placeholder;

typedef struct Survey {
    Placeholder *items;  // escaped question marks too
    size_t count, capacity;
    size_t name_count, mark_count;
} Survey;

// The query, with no byte inside a character that could be taken for ASCII.
static String *mask_characters(PdoConnection *connection, String *query) {
    if (!connection->driver->character_length) return string_retain(query);
    String *masked = string_allocate(query->length);
    memcpy(masked->bytes, query->bytes, query->length);
    for (size_t at = 0; at < query->length; at++) {
        if (!(query->bytes[at] & 0x80)) continue;
        size_t length =
            connection->driver->character_length(connection, query->bytes + at, query->bytes + query->length);
        for (; length > 1 && at + 1 < query->length; length--) masked->bytes[++at] |= (char)0x80;
    }
    return masked;
}

static void note(Survey *survey, Placeholder placeholder) {
    if (survey->count == survey->capacity) {
        survey->capacity = 2 * survey->capacity + 8;
        survey->items = heap_resize(survey->items, survey->capacity * sizeof(Placeholder));
    }
    survey->items[survey->count++] = placeholder;
    survey->name_count += placeholder.kind == SQL_NAME;
    survey->mark_count += placeholder.kind == SQL_QUESTION_MARK;
}

static void pass_dollar_quoted(Survey *survey, SqlScanner *scanner, const char *text, const char *quote) {
    size_t quote_length = (size_t)(scanner->cursor - quote);
    for (;;) {
        const char *start = scanner->cursor;
        SqlToken token = pdo_scan_dollar_quoted(scanner);
        if (token == SQL_END) return;
        if (token == SQL_DOLLAR_QUOTE) {
            if ((size_t)(scanner->cursor - start) == quote_length && memcmp(start, quote, quote_length) == 0) return;
            scanner->cursor--;  // its last dollar may begin the closing quote
        } else if (token == SQL_ESCAPED_MARK) {
            builtin_deprecated(
                "Escaping question marks inside dollar quoted strings is not required anymore and is deprecated");
            note(survey, (Placeholder){token, (size_t)(start - text), (size_t)(scanner->cursor - text)});
        }
    }
}

static bool refuse(PdoStatement *statement, const char *detail) {
    pdo_raise(statement->connection, &statement->error, "HY093", detail);
    return false;
}

// The items are to be freed in any case.
static bool survey_query(PdoStatement *statement, Survey *survey) {
    PdoConnection *connection = statement->connection;
    String *masked = mask_characters(connection, statement->query);
    const char *text = masked->bytes, *start = text;
    SqlScanner scanner = {text, text + masked->length, .dialect = connection->driver->dialect(connection)};
    for (SqlToken token; (token = pdo_scan(&scanner)) != SQL_END; start = scanner.cursor) {
        bool is_slice = token == SQL_NAME && start > text && byte_is_alphanumeric(start[-1]);  // as in list[1:2]
        if (token == SQL_DOLLAR_QUOTE)
            pass_dollar_quoted(survey, &scanner, text, start);
        else if (token != SQL_TEXT && !is_slice)
            note(survey, (Placeholder){token, (size_t)(start - text), (size_t)(scanner.cursor - text)});
    }
    string_release(masked);
    if (survey->name_count && survey->mark_count) return refuse(statement, "mixed named and positional parameters");
    return !has_thrown();
}

// Adds what stands for a placeholder, which is the query's `index`th.
typedef bool (*Replacer)(PdoStatement *statement, Buffer *sql, String *placeholder, size_t index, void *context);

static bool rewrite(PdoStatement *statement, const Survey *survey, Replacer replace, void *context) {
    String *query = statement->query;
    Buffer sql = {0};
    size_t copied = 0, index = 0;
    for (size_t i = 0; i < survey->count; i++) {
        Placeholder item = survey->items[i];
        buffer_add(&sql, query->bytes + copied, item.start - copied);
        copied = item.end;
        if (item.kind == SQL_ESCAPED_MARK) {
            buffer_add_byte(&sql, '?');
            continue;
        }
        String *placeholder = string_slice(query, item.start, item.end - item.start);
        bool is_replaced = replace(statement, &sql, placeholder, index++, context);
        string_release(placeholder);
        if (is_replaced) continue;
        buffer_discard(&sql);
        return false;
    }
    buffer_add(&sql, query->bytes + copied, query->length - copied);
    string_release(statement->sent_query);
    statement->sent_query = buffer_finish(&sql);
    return true;
}

// The database's own placeholders.

static bool add_mark(PdoStatement *statement, Buffer *sql, String *placeholder, UNUSED size_t index,
                     UNUSED void *context) {
    array_append(statement->placeholder_names, value_string(string_retain(placeholder)));
    buffer_add_byte(sql, '?');
    return true;
}

// The context is a table from the names seen so far to their numbers.
static bool add_number(PdoStatement *statement, Buffer *sql, String *placeholder, UNUSED size_t index, void *context) {
    Value *number = array_place_name(context, placeholder);
    if (number->tag == TAG_NULL || string_is(placeholder, "?")) {
        array_append(statement->placeholder_names, value_string(string_retain(placeholder)));
        *number = value_int(array_count(statement->placeholder_names));
    }
    buffer_add_byte(sql, '$');
    buffer_add_int(sql, number->integer);
    return true;
}

bool pdo_use_placeholders(PdoStatement *statement, PdoPlaceholders placeholders) {
    statement->placeholders = placeholders;
    array_release(statement->placeholder_names);
    statement->placeholder_names = NULL;
    string_release(statement->sent_query);
    statement->sent_query = string_retain(statement->query);
    if (placeholders == PLACEHOLDERS_AS_WRITTEN || placeholders == PLACEHOLDERS_EMULATED) return true;

    Survey survey = {0};
    bool is_sound = survey_query(statement, &survey), is_numbered = placeholders == PLACEHOLDERS_NUMBERED;
    if (is_sound && (is_numbered ? survey.count : survey.name_count)) {
        Array *numbers = array_new_hashed(0);
        statement->placeholder_names = array_new(survey.count);
        rewrite(statement, &survey, is_numbered ? add_number : add_mark, numbers);
        array_release(numbers);
    }
    heap_free(survey.items);
    if (!is_sound) pdo_copy_error(&statement->connection->error, &statement->error);
    return is_sound;
}

// Emulation.

static bool add_quoted(PdoStatement *statement, Buffer *sql, const PdoBinding *parameter) {
    PdoConnection *connection = statement->connection;
    String *text = pdo_binding_text(statement, parameter);
    if (!text) return false;
    String *quoted = connection->driver->quote(connection, text, parameter->type);
    string_release(text);
    if (!quoted) {
        pdo_copy_error(&statement->error, &connection->error);
        return pdo_statement_report(statement);
    }
    buffer_add_string(sql, quoted);
    string_release(quoted);
    return true;
}

static bool add_literal(PdoStatement *statement, Buffer *sql, const PdoBinding *parameter) {
    const PdoDriver *driver = statement->connection->driver;
    switch (pdo_binding_type(parameter)) {
    case PDO(PARAM_NULL): buffer_add_c(sql, "NULL"); return true;
    case PDO(PARAM_BOOL): {
        bool truth = value_to_bool(parameter->value);
        const char *literal = truth ? driver->true_literal : driver->false_literal;
        buffer_add_c(sql, literal ? literal : truth ? "1" : "0");
        return true;
    }
    case PDO(PARAM_INT): {
        int64_t integer = value_to_int(parameter->value);
        // In `1-?`, a second minus would begin a comment.
        if (integer < 0 && sql->length && sql->storage->bytes[sql->length - 1] == '-') buffer_add_byte(sql, ' ');
        buffer_add_int(sql, integer);
        return !has_thrown();
    }
    default: return add_quoted(statement, sql, parameter);
    }
}

// The context is the parameters, or NULL if nothing was ever bound.
static bool add_value(PdoStatement *statement, Buffer *sql, String *placeholder, size_t index, void *context) {
    if (!context) {
        buffer_add_string(sql, placeholder);
        return true;
    }
    Value *found = array_find(context, string_is(placeholder, "?") ? key_int((int64_t)index) : key_name(placeholder));
    return found ? add_literal(statement, sql, pdo_binding_of(*found)) : refuse(statement, "parameter was not defined");
}

// There may be fewer parameters than placeholders only where a name is used again.
static bool counts_agree(const Survey *survey, const String *query, const Array *parameters) {
    if (array_count(parameters) == survey->name_count + survey->mark_count) return true;
    if (array_count(parameters) > survey->name_count) return false;
    for (size_t i = 0; i < survey->count; i++) {
        Placeholder item = survey->items[i];
        if (item.kind != SQL_ESCAPED_MARK &&
            !array_find_bytes(parameters, query->bytes + item.start, item.end - item.start))
            return false;
    }
    return true;
}

bool pdo_emulate(PdoStatement *statement) {
    Survey survey = {0};
    bool is_done = survey_query(statement, &survey);
    Array *parameters = statement->parameters ? array_retain(statement->parameters) : NULL;
    if (is_done && parameters && !counts_agree(&survey, statement->query, parameters))
        is_done = refuse(statement, "number of bound variables does not match number of tokens");
    if (is_done && survey.count) is_done = rewrite(statement, &survey, add_value, parameters);
    array_release(parameters);
    heap_free(survey.items);
    return is_done;
}
