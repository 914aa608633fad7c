// rt/ext/redis/settings.c: the clusters and arrays that are named in the program's settings.
#include "rt/ext/redis/client.h"
#include "standard_stubs.h"

Value redis_entry(const Array *options, const char *name) {
    const Value *entry = array_find_c(options, name);
    return entry ? value_deref(*entry) : VALUE_NULL;
}

Array *redis_parse_query(String *query) {
    Reference *result = reference_new(value_array(array_empty()));
    if (query) php_parse_str(query, result);
    return value_unwrap(value_reference(result)).array;
}

Value redis_configured(const char *group, const char *setting, const String *name) {
    String *whole = string_format("redis.%s.%s", group, setting);
    Array *by_name = redis_parse_query(ini_configured(whole));
    Value value = value_retain(redis_entry(by_name, name->bytes));
    array_release(by_name);
    string_release(whole);
    return value;
}
