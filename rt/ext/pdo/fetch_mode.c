// rt/ext/pdo/fetch_mode.c: reads and checks a fetch mode, and the arguments that go with it.
#include "rt/ext/pdo/pdo.h"

enum {
    CLASS_FLAGS = PDO(FETCH_CLASSTYPE) | PDO(FETCH_PROPS_LATE) | PDO(FETCH_SERIALIZE),
    KNOWN_FLAGS = CLASS_FLAGS | PDO(FETCH_GROUP) | PDO(FETCH_UNIQUE),
};

void pdo_fetch_mode_release(PdoFetchMode *mode) {
    PdoFetchMode held = *mode;
    *mode = (PdoFetchMode){.mode = held.mode, .column = -1};
    array_release(held.arguments);
    object_release(held.target);
    callable_release(&held.function);
}

static bool refuse(Class *class, uint32_t position, const char *complaint) {
    throw_argument_error(class, position, "%s", complaint);
    return false;
}

static bool refuse_type(uint32_t position, const char *wanted, Value given) {
    throw_argument_error(CLASS(TypeError), position, "must be of type %s, %s given", wanted, value_name(given));
    return false;
}

static const char *find_fault(int64_t mode, int64_t flags, bool is_for_all) {
    if ((flags & CLASS_FLAGS) && mode != PDO(FETCH_CLASS))
        return "cannot use PDO::FETCH_CLASSTYPE, PDO::FETCH_PROPS_LATE, or PDO::FETCH_SERIALIZE fetch flags with a "
               "fetch "
               "mode other than PDO::FETCH_CLASS";
    if (mode == PDO(FETCH_FUNC) && !is_for_all) return "PDO::FETCH_FUNC can only be used with PDOStatement::fetchAll()";
    if (mode == PDO(FETCH_LAZY) && is_for_all) return "PDO::FETCH_LAZY cannot be used with PDOStatement::fetchAll()";
    if (mode == PDO(FETCH_INTO) && is_for_all) return "PDO::FETCH_INTO cannot be used with PDOStatement::fetchAll()";
    return NULL;
}

bool pdo_check_fetch_mode(const PdoStatement *statement, int64_t mode, uint32_t position, bool is_for_all) {
    int64_t given = mode;
    if (!(mode & ~FETCH_FLAGS)) mode = statement->fetch_mode->mode;
    int64_t flags = mode & FETCH_FLAGS, kind = mode & ~FETCH_FLAGS;
    const char *unknown = "must be a bitmask of PDO::FETCH_* constants";
    if ((given | mode) & FETCH_FLAGS & ~KNOWN_FLAGS) return refuse(CLASS(ValueError), position, unknown);
    const char *fault = find_fault(kind, flags, is_for_all);
    if (fault) return refuse(CLASS(ValueError), position, fault);
    if (!kind || kind > PDO(FETCH_KEY_PAIR)) return refuse(CLASS(ValueError), position, unknown);
    if (flags & PDO(FETCH_SERIALIZE)) builtin_deprecated("The PDO::FETCH_SERIALIZE mode is deprecated");
    return !has_thrown();
}

// The arguments after the mode. `position` is that of each one itself.

static bool read_column(Value value, uint32_t position, PdoFetchMode *result) {
    if (value.tag != TAG_INT) return refuse_type(position, "int", value);
    if (value.integer < 0) return refuse(CLASS(ValueError), position, "must be greater than or equal to 0");
    result->column = value.integer;
    return true;
}

static bool read_class(Value value, uint32_t position, PdoFetchMode *result) {
    if (value.tag != TAG_STRING) return refuse_type(position, "string", value);
    result->class = class_load(value.string);
    return result->class || refuse(CLASS(TypeError), position, "must be a valid class");
}

static bool read_arguments(Value value, uint32_t position, PdoFetchMode *result) {
    if (value.tag == TAG_NULL) return true;
    if (value.tag != TAG_ARRAY) return refuse_type(position, "?array", value);
    if (!array_count(value.array)) return true;
    if (!result->class->magic.construct) {
        throw_argument_error(CLASS(ValueError), position,
                             "must be empty when class provided in argument #%u ($class) does not have a constructor",
                             position - 1);
        return false;
    }
    result->arguments = array_retain(value.array);
    return true;
}

static bool read_function(Value value, PdoFetchMode *result) {
    if (value.tag == TAG_NULL) return refuse(CLASS(TypeError), 2, "must be a callable, null given");
    String *problem = NULL;
    if (callable_resolve(value, &result->function, &problem)) return true;
    if (!has_thrown()) throw_error(CLASS(TypeError), "%s", problem->bytes);
    string_release(problem);
    return false;
}

// For setFetchMode() and query(), where `position` is that of the mode.

static bool expect_details(Variadic details, size_t least, size_t most, uint32_t position) {
    if (details.count >= least && details.count <= most) return true;
    const char *bound = least == most ? "exactly" : details.count < least ? "at least" : "at most";
    String *name = function_full_name(request.frame->function);
    throw_error(CLASS(ArgumentCountError), "%s() expects %s %zu arguments for the fetch mode provided, %zu given",
                name->bytes, bound, position + (details.count < least ? least : most), position + details.count);
    string_release(name);
    return false;
}

static bool read_details(Variadic details, uint32_t position, PdoFetchMode *result) {
    switch (result->mode & ~FETCH_FLAGS) {
    case PDO(FETCH_COLUMN):
        return expect_details(details, 1, 1, position) && read_column(details.values[0], position + 1, result);
    case PDO(FETCH_CLASS):
        if (result->mode & PDO(FETCH_CLASSTYPE)) return expect_details(details, 0, 0, position);
        return expect_details(details, 1, 2, position) && read_class(details.values[0], position + 1, result) &&
               (details.count == 1 || read_arguments(details.values[1], position + 2, result));
    case PDO(FETCH_INTO):
        if (!expect_details(details, 1, 1, position)) return false;
        if (details.values[0].tag != TAG_OBJECT) return refuse_type(position + 1, "object", details.values[0]);
        result->target = object_retain(details.values[0].object);
        return true;
    default: return expect_details(details, 0, 0, position);
    }
}

bool pdo_set_fetch_mode(PdoStatement *statement, int64_t mode, uint32_t position, Variadic details) {
    PdoFetchMode former = *statement->fetch_mode, chosen = {.mode = mode, .column = -1};
    *statement->fetch_mode = (PdoFetchMode){.mode = statement->connection->fetch_mode, .column = -1};
    bool is_sound = pdo_check_fetch_mode(statement, mode, position, false) && read_details(details, position, &chosen);
    if (is_sound && mode != PDO(FETCH_DEFAULT)) {
        PdoFetchMode replaced = *statement->fetch_mode;  // an autoloader may have set one meanwhile
        *statement->fetch_mode = chosen;
        chosen = replaced;
    }
    pdo_fetch_mode_release(&chosen);
    pdo_fetch_mode_release(&former);
    return is_sound;
}

void php_PDOStatement__setFetchMode(Object *self, int64_t mode, Variadic args) {
    PdoStatement *statement = pdo_statement_of(self);
    if (!statement) return;
    if (statement->is_fetching)
        throw_error(CLASS(Error), "Cannot change default fetch mode while fetching");
    else if (pdo_set_fetch_mode(statement, mode, 1, args))
        pdo_clear_error(&statement->error);
}

// For fetchAll() and fetchObject().

static bool refuse_count(const char *expectation, Variadic details) {
    throw_error(CLASS(ArgumentCountError), "PDOStatement::fetchAll() expects %s, %zu given", expectation,
                details.count + 1);
    return false;
}

static bool read_class_for_all(Variadic details, PdoFetchMode *result) {
    result->class = CLASS(stdClass);
    if (details.count && details.values[0].tag != TAG_NULL && !read_class(details.values[0], 2, result)) return false;
    return details.count < 2 || read_arguments(details.values[1], 3, result);
}

bool pdo_read_mode_for_all(const PdoStatement *statement, int64_t mode, Variadic details, PdoFetchMode *result) {
    *result = (PdoFetchMode){.mode = mode, .column = -1};
    if (details.count > 2) return refuse_count("at most 3 arguments", details);
    if (details.count == 2 && details.values[1].tag != TAG_ARRAY && details.values[1].tag != TAG_NULL)
        return refuse_type(3, "?array", details.values[1]);
    if (!pdo_check_fetch_mode(statement, mode, 1, true)) return false;
    switch (mode & ~FETCH_FLAGS) {
    case PDO(FETCH_CLASS): return read_class_for_all(details, result);
    case PDO(FETCH_FUNC):
        if (details.count != 1) return refuse_count("exactly 2 argument for PDO::FETCH_FUNC", details);
        return read_function(details.values[0], result);
    case PDO(FETCH_COLUMN):
        if (details.count > 1) return refuse_count("at most 2 argument for the fetch mode provided", details);
        return !details.count || read_column(details.values[0], 2, result);
    default:
        if (details.count) return refuse_count("exactly 1 argument for the fetch mode provided", details);
        if (mode & ~FETCH_FLAGS) return true;
        *result = *statement->fetch_mode;
        result->mode |= mode;
        result->target = NULL;
        if (result->arguments) array_retain(result->arguments);
        return true;
    }
}

bool pdo_read_mode_for_object(String *class_name, Array *arguments, PdoFetchMode *result) {
    *result = (PdoFetchMode){.mode = PDO(FETCH_CLASS), .class = class_name ? class_load(class_name) : CLASS(stdClass)};
    if (result->class) return read_arguments(value_array(arguments), 2, result);
    if (!has_thrown())
        throw_argument_error(CLASS(TypeError), 1, "must be a valid class name, %s given", class_name->bytes);
    return false;
}
