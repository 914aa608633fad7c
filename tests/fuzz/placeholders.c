// tests/fuzz/placeholders.c: takes any bytes as SQL, whose placeholders PDO rewrites in each way and for each dialect.
#include "rt/ext/pdo/pdo.h"
#include "tests/fuzz/harness.h"

static PdoDialect dialect;

static PdoDialect give_dialect(UNUSED PdoConnection *connection) { return dialect; }

// Some characters have two bytes, as in GBK, and some claim more than there are.
static size_t character_length(UNUSED PdoConnection *connection, const char *start, UNUSED const char *end) {
    return 1 + (*start & 3);
}

static String *quote(UNUSED PdoConnection *connection, String *text, UNUSED int64_t type) {
    return string_format("'%s'", text->bytes);
}

// A value for each of those that were found.
static void emulate(PdoStatement *statement) {
    Array *values = array_new_hashed(0);
    ARRAY_FOR_EACH(entry, statement->placeholder_names ? statement->placeholder_names : &empty_array)
        array_set(values, string_is(entry.value.string, "?") ? entry.key : key_name(entry.value.string), value_int(-1));
    pdo_use_placeholders(statement, PLACEHOLDERS_EMULATED);
    bool is_done = pdo_bind_all(statement, values) && pdo_emulate(statement);
    assert(is_done);
    array_release(values);
}

static void rewrite(String *query) {
    static const PdoDriver driver = {.quote = quote, .dialect = give_dialect, .character_length = character_length};
    PdoConnection connection = {&driver, .error_mode = PDO(ERRMODE_SILENT)};
    PdoStatement statement = {&connection, .query = query};
    if (pdo_use_placeholders(&statement, PLACEHOLDERS_POSITIONAL)) {
        assert(statement.sent_query->length <= query->length);
        pdo_use_placeholders(&statement, PLACEHOLDERS_NUMBERED);
        emulate(&statement);
    }
    string_release(statement.sent_query);
    array_release(statement.placeholder_names);
    array_release(statement.parameters);
}

int LLVMFuzzerTestOneInput(const char *bytes, size_t length) {
    String *query = string_new(bytes, length);
    for (dialect = DIALECT_MYSQL; dialect <= DIALECT_PGSQL_BACKSLASHES; dialect++) rewrite(query);
    string_release(query);
    return 0;
}

int main(int count, char **arguments) { return fuzz_in_request(count, arguments, NULL); }
