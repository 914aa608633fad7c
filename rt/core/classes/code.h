// rt/core/classes/code.h: functions, as the compiler and the stub generator describe them.
//
// A Code is a signature and a body, and is constant. A Function is one instance of it: traits and
// closures give a body several scopes, so the instance holds the scope, the static variables and the site caches.
#pragma once

#include "rt/core/memory/lifetime.h"
#include "rt/core/values/string.h"
#include "rt/core/values/type.h"

// The values that Reflection shows.
enum {
    MODIFIER_PUBLIC = 1 << 0,
    MODIFIER_PROTECTED = 1 << 1,
    MODIFIER_PRIVATE = 1 << 2,
    MODIFIER_STATIC = 1 << 4,
    MODIFIER_FINAL = 1 << 5,
    MODIFIER_ABSTRACT = 1 << 6,
    MODIFIER_READONLY = 1 << 7,
    MODIFIER_VIRTUAL = 1 << 9,
    MODIFIER_PUBLIC_SET = 1 << 10,
    MODIFIER_PROTECTED_SET = 1 << 11,
    MODIFIER_PRIVATE_SET = 1 << 12,
    MODIFIER_PROMOTED = 1 << 13,
    MODIFIER_ENUM_CASE = 1 << 14,
    MODIFIER_SHADOWS_PRIVATE = 1 << 15,  // set by the linker: an ancestor has a private member of this name
    MODIFIER_VISIBILITY = MODIFIER_PUBLIC | MODIFIER_PROTECTED | MODIFIER_PRIVATE,
    MODIFIER_SET_VISIBILITY = MODIFIER_PUBLIC_SET | MODIFIER_PROTECTED_SET | MODIFIER_PRIVATE_SET,
};

// A constant expression: a value if it could be folded, otherwise code to run on use. All zero means none.
typedef struct Initializer {
    Value value;
    Code *code;
    Value (*compute)(void);  // for builtins
    String *text;            // its source, where Reflection shows that and not the value
    String *constant_name;   // if it is just a constant: "FOO", "self::BAR"
} Initializer;

INLINE bool initializer_exists(const Initializer *initializer) {
    return initializer->value.tag != TAG_UNDEFINED || initializer->code || initializer->compute;
}
// Null after throwing.
Value initializer_evaluate(const Initializer *initializer, Class *scope);

typedef struct AttributeArgument {
    String *name;  // NULL if positional
    Initializer value;
} AttributeArgument;

typedef struct Attribute {
    String *name;
    uint32_t line;
    uint32_t argument_count;
    AttributeArgument *arguments;
    bool is_strict;  // written under strict_types
} Attribute;

typedef struct Attributes {
    uint32_t count;
    Attribute *items;
} Attributes;

const Attribute *attributes_find(const Attributes *attributes, const char *name);

enum {
    PARAMETER_BY_REFERENCE = 1 << 0,
    PARAMETER_PREFERS_REFERENCE = 1 << 1,  // with BY_REFERENCE: a builtin that also takes a plain value
    PARAMETER_VARIADIC = 1 << 2,
    PARAMETER_PROMOTED = 1 << 3,
    PARAMETER_SENSITIVE = 1 << 4,
    PARAMETER_UNCHECKED = 1 << 5,       // a builtin's type that only Reflection shows
    PARAMETER_PURE_AS_STRING = 1 << 6,  // CODE_PURE holds only if this is given a string
};

typedef struct Parameter {
    String *name;
    uint32_t flags;
    Type type;
    Initializer default_value;  // a computed one may be remembered in its `value`: see run.c
    Attributes attributes;
} Parameter;

// A variable that outlives a call: first those that a closure captures, then those declared `static`.
typedef struct StaticVariable {
    String *name;
    bool is_by_reference;
    Value initial;  // what Reflection shows before the declaration runs
} StaticVariable;

// What one place in the code remembers from its last run. Each operation gives the fields its own meaning.
//
// What points only to constants is kept from one request to the next. So whoever reads a site checks whatever may
// differ between requests, such as that a class has been declared.
typedef struct Site {
    const void *key;
    void *target;
    uint32_t detail;
    bool is_saved;  // in the undo log
} Site;

// Every write to a site goes through this.
INLINE void site_fill(Site *site, const void *key, const void *target, size_t detail, bool lasts) {
    if (!lasts && !site->is_saved) UNDO_SAVE(*site);
    *site = (Site){key, (void *)target, (uint32_t)detail, site->is_saved || !lasts};
}

// A point is the index of an operation. It gives the line, and what unwinding must do if the operation throws.
typedef struct Point {
    uint32_t line;   // with the POINT_ bits above it
    uint32_t guard;  // one more than the index of the innermost enclosing TryRegion, or zero
    uint32_t live;   // one more than the index of the first temporary that is live after it, or zero
} Point;

// What traces and warnings need to know of an operation.
enum {
    POINT_LINE = (1 << 26) - 1,
    POINT_DISCARDS = 1 << 26,     // a call whose result is not used
    POINT_IS_OPERATOR = 1 << 27,  // a direct call of a builtin that PHP compiles to an operation, or its argument
    POINT_IS_ASSIGNED = 1 << 28,  // the copy of a variable that is to be assigned: see read_assigned()
    POINT_INCLUSION_SHIFT = 29,   // an Inclusion
};

// The compiler packs the points of a function where all of them fit. From the lowest bit up, one then has its line
// counted from the function's, its guard, its list, and the POINT_ bits where a Point has them.
typedef uint32_t PackedPoint;
enum { PACKED_GUARD_SHIFT = 12, PACKED_LIVE_SHIFT = 16 };

INLINE Point point_unpack(PackedPoint packed, uint32_t first_line) {
    return (Point){(packed & ~(uint32_t)POINT_LINE) + first_line + packed % (1U << PACKED_GUARD_SHIFT),
                   packed % (1U << PACKED_LIVE_SHIFT) >> PACKED_GUARD_SHIFT,
                   (packed & POINT_LINE) >> PACKED_LIVE_SHIFT};
}

// A call is a range of slots: its function, what holds the receiver, and then its arguments.
enum { FUNCTION_SLOT, HOLDER_SLOT, CALLEE_SLOTS };

typedef enum LiveKind { LIVE_VALUE, LIVE_SILENCE, LIVE_UNCONSTRUCTED } LiveKind;

typedef struct LiveTemporary {
    uint32_t slot;
    uint16_t kind;        // a LiveKind
    uint16_t call_slots;  // if it is the first slot of a call that is begun, the number of that call's slots
    uint32_t next;        // as Point.live
} LiveTemporary;

typedef enum RegionKind {
    REGION_CATCH,       // `target` takes the exception
    REGION_FINALLY,     // the same, but also when a generator or fiber is destroyed
    REGION_IN_FINALLY,  // a finally block: `target` is the slot of its pending exception, and the next slot is its
                        // route
} RegionKind;

enum { ROUTE_RETHROW = 0 };

typedef struct TryRegion {
    RegionKind kind;
    uint32_t target;
    uint32_t exception_slot;  // the temporary in which `target` puts the exception
    uint32_t outer;           // as Point.guard
} TryRegion;

// The uniform way to call. It takes over `count` arguments, of which those skipped by name are undefined. With
// COUNT_HAS_NAMED set in `count`, an array of further named ones follows them. Arguments for by-reference parameters
// are references and no others are. It always writes *result, which is a reference if the function returns one.
typedef void (*Entry)(Value *result, Function *function, void *receiver, Value *arguments, size_t count);
#define COUNT_HAS_NAMED ((size_t)1 << 31)

typedef enum Outcome {
    OUTCOME_FINISHED,   // returned, or an exception is pending
    OUTCOME_SUSPENDED,  // yielded
    OUTCOME_SWITCHED,   // the function's other version is to go on from the frame's point
} Outcome;

// Runs a frame from its point. Returns an Outcome.
typedef size_t (*Body)(Frame *frame);

enum {
    FUNCTION_IS_CLOSURE = 1 << 0,     // embedded in a Closure object
    FUNCTION_IS_BOUND = 1 << 1,       // runs on `bound`, whatever the call's receiver
    FUNCTION_IS_TRAMPOLINE = 1 << 2,  // stands for a name that __call or __callStatic serves
    FUNCTION_IS_DECLARED = 1 << 3,
    FUNCTION_IS_FROM_CALLABLE = 1 << 4,  // a closure made from a named function or method
    FUNCTION_WAS_SHADOWED = 1 << 5,      // a builtin whose name some namespace has used, in any request so far
    FUNCTION_WAS_DECLARED = 1 << 6,      // in any request so far, so no builtin has its name
};

struct Function {
    Code *code;
    Entry entry;
    String *name;  // differs from the code's under a trait alias
    Class *scope;
    uint32_t modifiers;
    uint32_t flags;
    Site *sites;
    Value *statics;       // NULL until first needed; each is undefined until its declaration runs
    Function *prototype;  // the topmost method that this one overrides or implements
    void *bound;          // a receiver
};

enum {
    CODE_BUILTIN = 1 << 0,
    CODE_VARIADIC = 1 << 1,
    CODE_RETURNS_REFERENCE = 1 << 2,
    CODE_GENERATOR = 1 << 3,
    CODE_STRICT_TYPES = 1 << 4,
    CODE_CLOSURE = 1 << 5,
    CODE_USES_THIS = 1 << 6,
    CODE_FILE = 1 << 7,         // the top level of a file or of eval
    CODE_INITIALIZER = 1 << 8,  // a constant expression; absent from traces
    CODE_HOOK = 1 << 9,         // named "$property::get" or "$property::set"
    CODE_DEPRECATED = 1 << 10,
    CODE_NO_DISCARD = 1 << 11,
    CODE_TENTATIVE_RETURN_TYPE = 1 << 12,
    CODE_HAS_REFERENCE_PARAMETER = 1 << 13,
    CODE_MAKES_OBJECTS = 1 << 19,  // a constant expression that has `new` or a closure
    CODE_HAS_PACKED_POINTS = 1 << 22,
    // What stubs say of builtins.
    CODE_PURE = 1 << 14,  // given arguments of its types, it neither warns, throws, calls back nor has state
    CODE_USES_CALLER_FRAME = 1 << 15,  // reads or writes its caller's variables; cannot be called dynamically
    CODE_LOOKS_UP_NAMES = 1 << 16,     // finds functions, classes or constants by a name known only at run time
    CODE_COLLECTS_NAMED = 1 << 17,     // its variadic parameter accepts unknown named arguments
    CODE_TRACELESS = 1 << 18,          // PHP compiles a direct call away, unless a namespace could shadow it
    CODE_OPENS_URL = 1 << 20,          // its first argument may name a wrapper or a transport
    CODE_SERVED = 1 << 21,             // it checks its own arguments: see served.h
};

// What a call reads comes first, to keep it within two cache lines.
struct Code {
    Function function;  // the first instance; its `name` and `modifiers` are the declaration's
    uint32_t flags;
    uint32_t parameter_count;  // not counting a variadic one, which follows the others
    uint32_t required_count;
    uint32_t variable_count, slot_count;  // slots are parameters, other variables, then temporaries
    uint16_t pure_argument_count;         // with CODE_PURE: the most for which that holds
    uint16_t late_argument_count;         // a direct call with at most this many reads its plain variables last
    Parameter *parameters;
    Body generic;
    Body fast;  // for generators and files, whose fast version runs on a ready frame; otherwise NULL
    Type return_type;
    Attributes attributes;
    const char *extension;  // for a builtin

    // The rest describes PHP code.
    String *file;
    String *doc_comment;
    uint32_t line, end_line;
    String **variable_names;
    uint32_t capture_count, static_count;  // static_count includes the captures
    StaticVariable *statics;
    uint32_t site_count, point_count, live_count, region_count;
    union {  // read through code_point()
        Point *whole_points;
        const PackedPoint *packed_points;
    };
    LiveTemporary *live;
    TryRegion *regions;
    Class *lexical_scope;             // the scope that the first instance's sites and the fast version assume
    struct ScopedSites *other_sites;  // a cache of sites for closures in other scopes
    const void *operations;           // what eval/ runs, if the code was not compiled
};

INLINE bool function_is_builtin(const Function *function) { return function->code->flags & CODE_BUILTIN; }
INLINE uint32_t code_parameter_total(const Code *code) {
    return code->parameter_count + !!(code->flags & CODE_VARIADIC);
}

INLINE Point code_point(const Code *code, uint32_t index) {
    return code->flags & CODE_HAS_PACKED_POINTS ? point_unpack(code->packed_points[index], code->line)
                                                : code->whole_points[index];
}

// The parameter that receives the argument at `position` (from 0), or NULL for a surplus one.
INLINE const Parameter *code_parameter_for(const Code *code, size_t position) {
    if (position < code->parameter_count) return &code->parameters[position];
    return code->flags & CODE_VARIADIC ? &code->parameters[code->parameter_count] : NULL;
}

INLINE bool code_wants_reference(const Code *code, size_t position) {
    if (LIKELY(!(code->flags & CODE_HAS_REFERENCE_PARAMETER))) return false;
    const Parameter *parameter = code_parameter_for(code, position);
    return parameter && (parameter->flags & PARAMETER_BY_REFERENCE);
}

// "name" or "Class::name".
String *function_full_name(const Function *function);
// Made when first asked for, and undefined then.
Value *function_statics(Function *function);
// For an instance that is at its end, and does not share them.
void function_release_statics(Function *function);
// Whether the code's fast version is right for an instance in this scope.
bool code_fits_scope(const Code *code, const Class *scope);
// Those that its instances in another scope share.
Site *code_sites_for(Code *code, const Class *scope);
// Frees the sites of its instances in other scopes, of which there must be none left.
void code_forget_scopes(Code *code);
// Code that was made at run time is freed when nothing uses it. To count its name, as a closure does, is to use it.
INLINE void code_retain(const Code *code) { string_retain(code->function.name); }
// The Entry of PHP code that has no fast version.
void generic_entry(Value *result, Function *function, void *receiver, Value *arguments, size_t count);

// An instance for closures, files and constant expressions.
INLINE Function code_instantiate(Code *code, Class *scope) {
    const Function *first = &code->function;
    bool is_foreign = UNLIKELY(scope != code->lexical_scope) && !(code->flags & CODE_BUILTIN);
    return (Function){.code = code,
                      .entry = is_foreign && !code_fits_scope(code, scope) ? generic_entry : first->entry,
                      .name = first->name,
                      .scope = scope,
                      .modifiers = first->modifiers & ~(uint32_t)MODIFIER_SHADOWS_PRIVATE,
                      .sites = is_foreign && code->site_count ? code_sites_for(code, scope) : first->sites};
}
