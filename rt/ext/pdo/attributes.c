// rt/ext/pdo/attributes.c: the attributes of a connection. Those that PDO does not keep are the driver's.
#include "rt/core/library/offer.h"
#include "rt/ext/pdo/pdo.h"

int64_t pdo_option_int(const Array *options, int64_t attribute, int64_t otherwise) {
    Value *option = array_find_int(options, attribute);
    return option ? value_to_int(*option) : otherwise;
}

String *pdo_option_string(const Array *options, int64_t attribute) {
    Value *option = array_find_int(options, attribute);
    return option ? value_to_string(*option) : NULL;
}

static bool refuse_type(const char *wanted, Value value) {
    throw_error(CLASS(TypeError), "Attribute value must be of type %s for selected attribute, %s given", wanted,
                value_name(value));
    return false;
}

bool pdo_attribute_int(Value value, int64_t *integer) {
    Value number = value;
    if (value.tag == TAG_STRING) {
        NumericPrefix prefix = parse_numeric_prefix(value.string->bytes, value.string->length);
        if (prefix.is_whole) number = prefix.number;
    }
    if (number.tag != TAG_INT && !value_is_bool(number)) return refuse_type("int", value);
    *integer = value_to_int(number);
    return true;
}

bool pdo_attribute_bool(Value value, bool *truth) {
    if (value.tag != TAG_INT && !value_is_bool(value)) return refuse_type("bool", value);
    *truth = value_to_bool(value);
    return true;
}

static PRINTF_LIKE(3) bool refuse(Class *class, uint32_t position, const char *format, ...) {
    String *message = FORMAT_REST(format);
    if (position)
        throw_argument_error(class, position, "%s", message->bytes);
    else
        throw_error(class, "%s", message->bytes);
    string_release(message);
    return false;
}

#define STATEMENT_CLASS "PDO::ATTR_STATEMENT_CLASS "

bool pdo_read_statement_class(Value value, uint32_t position, Class **class, Array **arguments) {
    if (value.tag != TAG_ARRAY)
        return refuse(CLASS(TypeError), position, STATEMENT_CLASS "value must be of type array, %s given",
                      value_name(value));
    Value *first = array_find_int(value.array, 0);
    if (!first)
        return refuse(CLASS(ValueError), position,
                      STATEMENT_CLASS "value must be an array with the format array(classname, constructor_args)");
    Value name = value_deref(*first);
    *class = name.tag == TAG_STRING ? class_load(name.string) : NULL;
    if (!*class) return refuse(CLASS(TypeError), position, STATEMENT_CLASS "class must be a valid class");
    if (!class_is_subtype(*class, CLASS(PDOStatement)))
        return refuse(CLASS(TypeError), position, STATEMENT_CLASS "class must be derived from PDOStatement");
    if ((*class)->magic.construct && ((*class)->magic.construct->modifiers & MODIFIER_PUBLIC))
        return refuse(CLASS(TypeError), position, "User-supplied statement class cannot have a public constructor");
    Value *second = array_find_int(value.array, 1);
    if (second && value_deref(*second).tag != TAG_ARRAY)  // PHP names the pair's type
        return refuse(CLASS(TypeError), position,
                      STATEMENT_CLASS "constructor_args must be of type ?array, array given");
    *arguments = second ? value_deref(*second).array : NULL;
    return true;
}

static bool set_statement_class(PdoConnection *connection, Value value, uint32_t position) {
    if (connection->is_persistent) {
        pdo_raise(connection, &connection->error, "HY000",
                  STATEMENT_CLASS "cannot be used with persistent PDO instances");
        pdo_report(connection, &connection->error);
        return false;
    }
    Class *class = NULL;
    Array *arguments = NULL, *former = connection->statement_arguments;
    if (!pdo_read_statement_class(value, position, &class, &arguments)) return false;
    connection->statement_class = class;
    connection->statement_arguments = arguments ? array_retain(arguments) : NULL;
    array_release(former);
    return true;
}

static bool set_fetch_mode(PdoConnection *connection, Value value, uint32_t position) {
    int64_t mode;
    if (value.tag == TAG_ARRAY) {
        Value *first = array_find_int(value.array, 0);
        if (first && first->tag == TAG_INT && (first->integer == PDO(FETCH_INTO) || first->integer == PDO(FETCH_CLASS)))
            return refuse(CLASS(ValueError), position,
                          "PDO::FETCH_INTO and PDO::FETCH_CLASS cannot be set as the default fetch mode");
        mode = value_to_int(value);
    } else if (!pdo_attribute_int(value, &mode)) {
        return false;
    }
    if (mode == PDO(FETCH_DEFAULT))
        return refuse(CLASS(ValueError), position, "Fetch mode must be a bitmask of PDO::FETCH_* constants");
    connection->fetch_mode = mode;
    return true;
}

// For an attribute whose constants run from zero to `last`.
static bool set_choice(int64_t *choice, int64_t last, Value value, uint32_t position, const char *complaint) {
    int64_t chosen;
    if (!pdo_attribute_int(value, &chosen)) return false;
    if (chosen < 0 || chosen > last) return refuse(CLASS(ValueError), position, "%s", complaint);
    *choice = chosen;
    return true;
}

bool pdo_set_attribute(PdoConnection *connection, int64_t attribute, Value value, uint32_t position) {
    switch (attribute) {
    case PDO(ATTR_ERRMODE):
        return set_choice(&connection->error_mode, PDO(ERRMODE_EXCEPTION), value, position,
                          "Error mode must be one of the PDO::ERRMODE_* constants");
    case PDO(ATTR_CASE):
        return set_choice(&connection->name_case, PDO(CASE_LOWER), value, position,
                          "Case folding mode must be one of the PDO::CASE_* constants");
    case PDO(ATTR_ORACLE_NULLS): return pdo_attribute_int(value, &connection->null_conversion);
    case PDO(ATTR_DEFAULT_FETCH_MODE): return set_fetch_mode(connection, value, position);
    case PDO(ATTR_STATEMENT_CLASS): return set_statement_class(connection, value, position);
    case PDO(ATTR_STRINGIFY_FETCHES):
        if (!pdo_attribute_bool(value, &connection->stringifies)) return false;
        connection->driver->set_attribute(connection, attribute, value);
        return true;
    default:
        pdo_clear_error(&connection->error);
        if (connection->driver->set_attribute(connection, attribute, value)) return true;
        pdo_report(connection, &connection->error);
        return false;
    }
}

bool php_PDO__setAttribute(Object *self, int64_t attribute, Value value) {
    PdoConnection *connection = pdo_connection_of(self);
    if (!connection) return false;
    pdo_clear_error(&connection->error);
    bool is_set = pdo_set_attribute(pdo_connection_retain(connection), attribute, value, 2);
    pdo_connection_release(connection);
    return is_set;
}

static Value driver_name(const PdoDriver *driver) {
    const Offer *offer = NULL;
    do offer = offer_next(PDO_DRIVER_OFFER, offer);
    while (offer->thing != driver);
    return value_from_c(offer->name);
}

static Value statement_class(const PdoConnection *connection) {
    Array *pair = array_new(2);
    array_append(pair, value_string(string_retain(connection->statement_class->name)));
    if (connection->statement_arguments) array_append(pair, value_array(array_retain(connection->statement_arguments)));
    return value_array(pair);
}

static Value ask_driver(PdoConnection *connection, int64_t attribute) {
    Value value = connection->driver->get_attribute(connection, attribute);
    if (value.tag != TAG_UNDEFINED) return value;
    if (pdo_has_failed(&connection->error))
        pdo_report(connection, &connection->error);
    else if (!has_thrown())
        pdo_raise(connection, &connection->error, "IM001", "driver does not support that attribute");
    return VALUE_FALSE;
}

Value php_PDO__getAttribute(Object *self, int64_t attribute) {
    PdoConnection *connection = pdo_connection_of(self);
    if (!connection) return VALUE_NULL;
    pdo_clear_error(&connection->error);
    switch (attribute) {
    case PDO(ATTR_PERSISTENT): return value_bool(connection->is_persistent);
    case PDO(ATTR_CASE): return value_int(connection->name_case);
    case PDO(ATTR_ERRMODE): return value_int(connection->error_mode);
    case PDO(ATTR_ORACLE_NULLS): return value_int(connection->null_conversion);
    case PDO(ATTR_DRIVER_NAME): return driver_name(connection->driver);
    case PDO(ATTR_STATEMENT_CLASS): return statement_class(connection);
    case PDO(ATTR_DEFAULT_FETCH_MODE): return value_int(connection->fetch_mode);
    case PDO(ATTR_STRINGIFY_FETCHES): return value_bool(connection->stringifies);
    default: return ask_driver(connection, attribute);
    }
}
