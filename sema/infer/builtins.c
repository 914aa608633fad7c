// sema/infer/builtins.c: what builtins are expected to return, where that says more than their declared type.
#include "base/memory.h"
#include "sema/infer/inference.h"
#include "sema/ir/constants.h"

typedef enum Origin {
    FROM_FIRST,     // its first argument
    FROM_ELEMENTS,  // the elements of the arrays that it is given
    FROM_KEYS,
    FROM_ARGUMENTS,  // its arguments, or the elements of the only one
    FROM_LAST,
    FROM_CALLBACK,  // what its first argument returns
    FROM_NOWHERE,   // a string
} Origin;

typedef enum Wrapping { AS_IT_IS, OR_MISSING, AS_NUMBER, AS_POWER, IN_LIST, IN_ARRAY } Wrapping;

static const struct Rule {
    const char *name;
    Origin source;
    Wrapping wrapping;
} rules[] = {
    {"abs", FROM_FIRST, AS_NUMBER},
    {"array_diff", FROM_FIRST, AS_IT_IS},
    {"array_diff_key", FROM_FIRST, AS_IT_IS},
    {"array_fill", FROM_LAST, IN_LIST},
    {"array_fill_keys", FROM_LAST, IN_ARRAY},
    {"array_filter", FROM_FIRST, AS_IT_IS},
    {"array_first", FROM_ELEMENTS, OR_MISSING},
    {"array_intersect", FROM_FIRST, AS_IT_IS},
    {"array_intersect_key", FROM_FIRST, AS_IT_IS},
    {"array_keys", FROM_KEYS, IN_LIST},
    {"array_last", FROM_ELEMENTS, OR_MISSING},
    {"array_map", FROM_CALLBACK, IN_ARRAY},
    {"array_merge", FROM_ELEMENTS, IN_ARRAY},
    {"array_pop", FROM_ELEMENTS, OR_MISSING},
    {"array_replace", FROM_ELEMENTS, IN_ARRAY},
    {"array_reverse", FROM_FIRST, AS_IT_IS},
    {"array_shift", FROM_ELEMENTS, OR_MISSING},
    {"array_slice", FROM_FIRST, AS_IT_IS},
    {"array_sum", FROM_ELEMENTS, AS_NUMBER},
    {"array_unique", FROM_FIRST, AS_IT_IS},
    {"array_values", FROM_ELEMENTS, IN_LIST},
    {"explode", FROM_NOWHERE, IN_LIST},
    {"max", FROM_ARGUMENTS, AS_IT_IS},
    {"min", FROM_ARGUMENTS, AS_IT_IS},
    {"pow", FROM_ARGUMENTS, AS_POWER},
    {"range", FROM_ARGUMENTS, IN_LIST},
    {"str_split", FROM_NOWHERE, IN_LIST},
    {"str_replace", FROM_LAST, AS_IT_IS},
};

static const struct Rule *rule_for(const Code *builtin) {
    static Map by_code;
    for (size_t i = by_code.count ? COUNT_OF(rules) : 0; i < COUNT_OF(rules); i++)
        map_put_pointer(&by_code, builtin_function_find(rules[i].name, strlen(rules[i].name)), (void *)&rules[i]);
    return map_get_pointer(&by_code, builtin);
}

static const Guess *callback_result(const Step *step, const Guess *callback) {
    Subject *callee =
        callback && callback->closure && callback->tags == TYPE_OBJECT ? subject_of(callback->closure) : NULL;
    if (!callee || (callback->closure->flags & CODE_GENERATOR)) return callback ? guess_anything() : NULL;
    return cell_read(step, &callee->returned);
}

static const Guess *gather(const Step *step, Origin source, const Guess **arguments, size_t count) {
    const Guess *gathered = NULL;
    switch (source) {
    case FROM_FIRST: return without_references(arguments[0]);
    case FROM_LAST: return without_references(arguments[count < 3 ? count - 1 : 2]);
    case FROM_KEYS: return arguments[0] ? guess_of_tags(arguments[0]->key_tags) : NULL;
    case FROM_CALLBACK: return callback_result(step, arguments[0]);
    case FROM_NOWHERE: return guess_of_tags(TYPE_STRING);
    default: break;
    }
    for (size_t i = 0; i < count; i++)
        gathered =
            guess_join(gathered, source == FROM_ELEMENTS || count == 1 ? guess_element(arguments[i]) : arguments[i]);
    return gathered;
}

const Guess *infer_builtin_result(const Step *step, const Code *builtin, const Guess **arguments, size_t count) {
    const struct Rule *rule = count ? rule_for(builtin) : NULL;
    uint32_t declared = builtin->flags & CODE_TENTATIVE_RETURN_TYPE ? TYPE_MIXED : tags_of_type(&builtin->return_type);
    if (!rule) return guess_of_type(&builtin->return_type, step_producing(step, 0).advice->class);
    const Guess *source = gather(step, rule->source, arguments, count);
    uint32_t tags = guess_tags(source) & TYPE_MIXED;
    switch (rule->wrapping) {
    case IN_LIST: return guess_of_array(TYPE_INT, source);
    case IN_ARRAY: return guess_of_array(TYPE_INT | TYPE_STRING, source);
    case AS_NUMBER:
        return guess_of_tags(tags & ~(uint32_t)(TYPE_NUMBER | TYPE_NULL) ? TYPE_NUMBER : tags & TYPE_NUMBER);
    case AS_POWER: return guess_of_tags(guess_tags(arguments[0]) == TYPE_FLOAT ? TYPE_FLOAT : tags ? TYPE_NUMBER : 0);
    case OR_MISSING: return guess_join(or_anything(without_references(source)), guess_of_tags(TYPE_NULL));
    default:
        return tags & ~declared ? guess_join(guess_with_tags(source, tags & declared),
                                             guess_of_tags(declared & ~(uint32_t)TYPE_ARRAY))
                                : without_references(source);
    }
}
