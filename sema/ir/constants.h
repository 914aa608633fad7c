// sema/ir/constants.h: values that are known when compiling. They are static: shared, immutable, and in the
// compiler's memory rather than the request's heap.
#pragma once

#include "base/map.h"
#include "frontend/ast.h"
#include "rt/core/values/arithmetic.h"
#include "rt/core/values/array.h"

// Holds literals alive. There is one for a whole program, and one for each unit that is made at run time.
typedef struct LiteralPool {
    Map strings;
    VECTOR(Counted *) items;
} LiteralPool;

// New literals go to this one from now on.
void literal_pool_use(LiteralPool *pool);
// Whether anything counts one of them, since the counts were last reset.
bool literal_pool_is_used(const LiteralPool *pool);
void literal_pool_reset_counts(const LiteralPool *pool);

// Equal bytes give the same String.
String *literal_intern(Text text);
// Every String that was interned, by its text: so all that the program names.
const Map *interned_strings(void);
bool is_interned(const char *text);
static inline Text text_of_string(const String *string) { return (Text){string->bytes, string->length}; }
// Makes an owned value static, with all that it holds.
Value literal_freeze(OWNED Value value);

// What folding may ask about the place where an expression stands. Either function returns undefined if it cannot tell.
typedef struct Folder {
    Value (*fold_in_context)(const Node *node, void *context);  // a magic constant, a class constant or a class name
    void *context;
} Folder;

// The expression's value, if working it out can neither warn nor depend on anything at run time; otherwise undefined.
Value constant_fold(Node *node, const Folder *folder);
Arithmetic arithmetic_of(Operator operation);
