// rt/ext/filter/filter.c: choosing filters, and applying them to values, arrays and a program's input.
#include "rt/ext/filter/filter.h"

#include "rt/core/request/host.h"
#include "rt/ext/standard/input.h"

static Value call_back(String *text, const Criteria *criteria) {
    Callable callback;
    if (!criteria->options.tag || !callable_resolve(criteria->options, &callback, NULL)) {
        throw_error(CLASS(TypeError), "%s(): Option must be a valid callback", request.frame->function->name->bytes);
        return VALUE_NULL;
    }
    Value result = callable_call(&callback, ARGUMENTS(value_string(text)));
    callable_release(&callback);
    return result;
}

typedef struct NamedRule {
    const char *name;
    int64_t id;
    Rule *apply;
} NamedRule;

#define RULE(name, id, function) {name, CONSTANT_FILTER_##id, function}
static const NamedRule rules[] = {
    RULE("int", VALIDATE_INT, validate_int),
    RULE("boolean", VALIDATE_BOOL, validate_bool),
    RULE("bool", VALIDATE_BOOL, validate_bool),
    RULE("float", VALIDATE_FLOAT, validate_float),
    RULE("validate_regexp", VALIDATE_REGEXP, validate_regexp),
    RULE("validate_domain", VALIDATE_DOMAIN, validate_domain),
    RULE("validate_url", VALIDATE_URL, validate_url),
    RULE("validate_email", VALIDATE_EMAIL, validate_email),
    RULE("validate_ip", VALIDATE_IP, validate_ip),
    RULE("validate_mac", VALIDATE_MAC, validate_mac),
    RULE("string", SANITIZE_STRING, sanitize_string),
    RULE("stripped", SANITIZE_STRING, sanitize_string),
    RULE("encoded", SANITIZE_ENCODED, sanitize_encoded),
    RULE("special_chars", SANITIZE_SPECIAL_CHARS, sanitize_special_chars),
    RULE("full_special_chars", SANITIZE_FULL_SPECIAL_CHARS, sanitize_full_special_chars),
    RULE("unsafe_raw", UNSAFE_RAW, sanitize_raw),
    RULE("email", SANITIZE_EMAIL, sanitize_email),
    RULE("url", SANITIZE_URL, sanitize_url),
    RULE("number_int", SANITIZE_NUMBER_INT, sanitize_int),
    RULE("number_float", SANITIZE_NUMBER_FLOAT, sanitize_float),
    RULE("add_slashes", SANITIZE_ADD_SLASHES, sanitize_slashes),
    RULE("callback", CALLBACK, call_back),
};

static const NamedRule *rule_with_id(int64_t id) {
    for (size_t i = 0; i < LENGTH_OF(rules); i++)
        if (rules[i].id == id) return &rules[i];
    return rule_with_id(CONSTANT_FILTER_DEFAULT);
}

// PHP accepts any number in the ranges that its filters lie in.
static bool check_id(int64_t id) {
    bool is_known = (id >= CONSTANT_FILTER_VALIDATE_INT - 1 && id <= CONSTANT_FILTER_VALIDATE_DOMAIN) ||
                    (id >= CONSTANT_FILTER_SANITIZE_STRING - 1 && id <= CONSTANT_FILTER_SANITIZE_ADD_SLASHES) ||
                    id == CONSTANT_FILTER_CALLBACK;
    if (!is_known) builtin_warning("Unknown filter with ID %lld", (long long)id);
    return is_known;
}

Array *php_filter_list(void) {
    Array *names = array_new(LENGTH_OF(rules));
    for (size_t i = 0; i < LENGTH_OF(rules); i++)
        if (strcmp(rules[i].name, "bool") != 0) array_append(names, value_from_c(rules[i].name));
    return names;
}

Value php_filter_id(String *name) {
    for (size_t i = 0; i < LENGTH_OF(rules); i++)
        if (string_is(name, rules[i].name)) return value_int(rules[i].id);
    return VALUE_FALSE;
}

static Value member_of(Value array, const char *name) {
    const Value *found = array.tag == TAG_ARRAY ? array_find_c(array.array, name) : NULL;
    return found ? value_deref(*found) : VALUE_UNDEFINED;
}

Value criteria_option(const Criteria *criteria, const char *name) { return member_of(criteria->options, name); }

PRINTF_LIKE(2) static Value fail(const Criteria *criteria, const char *format, ...) {
    if (HAS_FLAG(criteria, THROW_ON_FAILURE) && !has_thrown()) {
        String *reason = FORMAT_REST(format);
        throw_error(CLASS(Filter_FilterFailedException), "filter validation failed: %s", reason->bytes);
        string_release(reason);
    }
    return HAS_FLAG(criteria, NULL_ON_FAILURE) ? VALUE_NULL : VALUE_FALSE;
}

static Value filter_scalar(Value value, const NamedRule *rule, const Criteria *criteria) {
    Value result;
    if (value.tag == TAG_OBJECT && !value.object->class->magic.to_string) {
        result = fail(criteria, "object of type %s has no __toString() method", value_type_name(value));
    } else {
        String *text = value_to_string(value);
        result = rule->apply(text, criteria);
        if (!result.tag) result = fail(criteria, "filter %s not satisfied by '%s'", rule->name, text->bytes);
        string_release(text);
    }
    bool has_failed = result.tag == (HAS_FLAG(criteria, NULL_ON_FAILURE) ? TAG_NULL : TAG_FALSE);
    return has_failed && criteria_option(criteria, "default").tag ? value_retain(criteria_option(criteria, "default"))
                                                                  : result;
}

static Value filter_deeply(Value value, const NamedRule *rule, const Criteria *criteria) {
    if (value.tag != TAG_ARRAY) return filter_scalar(value, rule, criteria);
    if (value_retain(value).counted->flags & COUNTED_VISITING) return value;
    stack_check();
    value.counted->flags |= COUNTED_VISITING;
    Array *result = array_duplicate(value.array);
    ARRAY_FOR_EACH(entry, result) {
        if (!has_thrown()) value_replace(slot_deref(entry.slot), filter_deeply(entry.value, rule, criteria));
    }
    value.counted->flags &= ~COUNTED_VISITING;
    value_release(value);
    return value_array(result);
}

static int64_t with_shape(int64_t flags) {
    return flags & (CONSTANT_FILTER_REQUIRE_ARRAY | CONSTANT_FILTER_FORCE_ARRAY)
               ? flags
               : flags | CONSTANT_FILTER_REQUIRE_SCALAR;
}

static bool check_flags(int64_t flags, uint32_t position) {
    if (flags & CONSTANT_FILTER_NULL_ON_FAILURE && flags & CONSTANT_FILTER_THROW_ON_FAILURE)
        throw_argument_error(CLASS(ValueError), position,
                             "cannot use both FILTER_NULL_ON_FAILURE and FILTER_THROW_ON_FAILURE");
    return !has_thrown();
}

static Value flags_of(Value request_options) {
    return request_options.tag == TAG_ARRAY ? member_of(request_options, "flags") : request_options;
}

// `arguments` is the flags, or an array that may hold "filter", "flags" and "options".
static Value filter_value(Value value, int64_t id, Value arguments, uint32_t position) {
    Value own_id = member_of(arguments, "filter"), flags = flags_of(arguments),
          options = member_of(arguments, "options");
    if (own_id.tag) id = value_to_int(own_id);
    bool is_callback = id == CONSTANT_FILTER_CALLBACK && options.tag;
    Criteria criteria = {is_callback && !flags.tag ? 0 : with_shape(value_to_int(flags)), options};
    if (!check_flags(criteria.flags, position)) return VALUE_NULL;
    if (value.tag == TAG_ARRAY && HAS_FLAG(&criteria, REQUIRE_SCALAR))
        return fail(&criteria, "not a scalar value (got an array)");
    if (value.tag != TAG_ARRAY && HAS_FLAG(&criteria, REQUIRE_ARRAY))
        return fail(&criteria, "not an array (got %s)", value_type_name(value));
    Value result = filter_deeply(value, rule_with_id(id), &criteria);
    if (value.tag == TAG_ARRAY || !HAS_FLAG(&criteria, FORCE_ARRAY)) return result;
    Array *list = array_new(1);
    array_append(list, result);
    return value_array(list);
}

Value php_filter_var(Value value, int64_t id, Value arguments) {
    return check_id(id) ? filter_value(value, id, arguments, 3) : VALUE_FALSE;
}

Value php_filter_var_array(Array *values, Value definition, bool adds_missing) {
    if (definition.tag == TAG_INT)
        return check_id(definition.integer)
                   ? filter_value(value_array(values), definition.integer, value_int(CONSTANT_FILTER_REQUIRE_ARRAY), 2)
                   : VALUE_FALSE;
    Array *result = array_new_hashed(array_count(definition.array));
    ARRAY_FOR_EACH(entry, definition.array) {
        if (!entry.key.string)
            throw_argument_error(CLASS(TypeError), 2, "must contain only string keys");
        else if (!entry.key.string->length)
            throw_argument_error(CLASS(ValueError), 2, "cannot contain empty keys");
        if (has_thrown()) break;
        const Value *found = array_find(values, entry.key);
        bool has_details = entry.value.tag == TAG_ARRAY;
        if (found)
            array_set(result, entry.key,
                      filter_value(value_deref(*found),
                                   has_details ? CONSTANT_FILTER_DEFAULT : value_to_int(entry.value),
                                   has_details ? entry.value : value_int(0), 2));
        else if (adds_missing)
            array_set(result, entry.key, VALUE_NULL);
    }
    return value_array(result);
}

// The variables as they were at the start, whatever the program has since assigned. On a command line there are only
// those of the environment and the script's name. NULL if there are none.
static Array *input_of(int64_t type) {
    if (type == CONSTANT_INPUT_ENV) return environment_variables();
    if (type == CONSTANT_INPUT_SERVER) {
        Array *server = array_new_hashed(8);
        request.host->add_variables(server);
        return server;
    }
    if (type < CONSTANT_INPUT_POST || type > CONSTANT_INPUT_COOKIE)
        throw_argument_error(CLASS(ValueError), 1, "must be an INPUT_* constant");
    Array *input = has_thrown() || !request.host->web ? NULL : request.host->web->input((WebInput)type);
    if (input && array_count(input)) return input;
    array_release(input);
    return NULL;
}

bool php_filter_has_var(int64_t type, String *name) {
    Array *input = input_of(type);
    bool is_there = input && array_find_name(input, name);
    array_release(input);
    return is_there;
}

// Since null is the result of a failure under FILTER_NULL_ON_FAILURE, absence is then false.
static Value absent(int64_t flags) { return flags & CONSTANT_FILTER_NULL_ON_FAILURE ? VALUE_FALSE : VALUE_NULL; }

Value php_filter_input(int64_t type, String *name, int64_t id, Value arguments) {
    if (!check_id(id)) return VALUE_FALSE;
    Array *input = input_of(type);
    const Value *found = input ? array_find_name(input, name) : NULL;
    Value result = found ? filter_value(*found, id, arguments, 4)
                         : value_retain(member_of(member_of(arguments, "options"), "default"));
    array_release(input);
    if (result.tag) return result;
    int64_t flags = value_to_int(flags_of(arguments));
    if (check_flags(flags, 4) && flags & CONSTANT_FILTER_THROW_ON_FAILURE)
        throw_error(CLASS(Filter_FilterFailedException), "input value '%s' not found", name->bytes);
    return absent(flags);
}

Value php_filter_input_array(int64_t type, Value definition, bool adds_missing) {
    if (definition.tag == TAG_INT && !check_id(definition.integer)) return VALUE_FALSE;
    Array *input = input_of(type);
    Value result =
        input ? php_filter_var_array(input, definition, adds_missing) : absent(value_to_int(flags_of(definition)));
    array_release(input);
    return result;
}

bool ini_accept_FILTER_DEFAULT(String *value, UNUSED IniStage stage) {
    Value id = value ? php_filter_id(value) : VALUE_FALSE;
    if (id.tag == TAG_INT && id.integer != CONSTANT_FILTER_DEFAULT)
        raise_deprecated("The filter.default ini setting is deprecated");
    return true;
}

static Array *apply_default(Array *variables) {
    Value id = php_filter_id(ini_string(INI_FILTER_DEFAULT));
    if (id.tag != TAG_INT || id.integer == CONSTANT_FILTER_DEFAULT) return array_retain(variables);
    const String *flags = ini_string(INI_FILTER_DEFAULT_FLAGS);
    Criteria criteria = {flags ? ini_int(INI_FILTER_DEFAULT_FLAGS) : CONSTANT_FILTER_FLAG_NO_ENCODE_QUOTES,
                         VALUE_UNDEFINED};
    return filter_deeply(value_array(variables), rule_with_id(id.integer), &criteria).array;
}

const Offer offers_filter[] = {{"input filter", "default", &(const InputFilter){apply_default}}, {0}};
