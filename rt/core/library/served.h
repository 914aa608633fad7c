// rt/core/library/served.h: the one adaptor of all methods that are marked #[ServedBy].
//
// Such a method's parameters only show in Reflection and bind its overriders, as in extensions that are older than
// PHP 8. Its server takes the arguments as they came, and checks their number and types by itself.
#pragma once

#include "rt/core/library/adaptor.h"

// An argument is undefined if a call by name has skipped it. `description` is the attribute's second argument.
typedef Value MethodServer(Object *self, Variadic arguments, const char *description);

// `deprecated` is NULL, or the subject of the deprecation.
APART UNUSED static void adapt_served(Value *result, Function *function, void *receiver, Value *arguments, size_t count,
                                      MethodServer *serve, const char *description, const char *deprecated) {
    Frame frame;
    builtin_enter(&frame, function, receiver, arguments, count);
    bool has_unknown_names = frame.flags & FRAME_HAS_NAMED;  // for which binding has PHP's error
    Value value =
        (deprecated && !adapt_deprecated(function, deprecated)) || (has_unknown_names && !builtin_bind(&frame))
            ? VALUE_NULL
            : serve(receiver, builtin_variadic(&frame, 0), description);
    adapt_finish(&frame, result, &value);
}
