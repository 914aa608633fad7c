#include "eval/query.h"

#include "core_stubs.h"
#include "standard_stubs.h"

static const Query queries[] = {
    {&builtin_is_null.function, TYPE_NULL, false},     {&builtin_is_bool.function, TYPE_BOOL, false},
    {&builtin_is_int.function, TYPE_INT, false},       {&builtin_is_float.function, TYPE_FLOAT, false},
    {&builtin_is_string.function, TYPE_STRING, false}, {&builtin_is_array.function, TYPE_ARRAY, false},
    {&builtin_is_object.function, TYPE_OBJECT, false}, {&builtin_is_scalar.function, TYPE_SCALAR, false},
    {&builtin_strlen.function, TYPE_STRING, true},     {&builtin_count.function, TYPE_ARRAY, true},
};

const Query *query_for(const Function *function) {
    for (const Query *query = queries; query < queries + LENGTH_OF(queries); query++)
        if (query->function == function) return query;
    return NULL;
}
