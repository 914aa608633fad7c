// codegen/emit/emitter.h: what the files that turn one graph into LLVM's form share.
//
// A value is a tag and a payload, and has only those that its facts leave open: an int is one register, and a bool is
// a condition. The code knows the layouts in rt/core, which are the same on every target.
#pragma once

#include "codegen/generic/generic.h"
#include "codegen/image/data.h"
#include "codegen/ssa/graph.h"

typedef struct Registers {
    Ir tag, payload;  // either may be NULL
    Ir truth;         // in place of both, for a bool
} Registers;

typedef struct Emitter {
    Module *module;
    const Graph *graph;
    const Routine *routine;
    bool is_compact;       // size matters more than speed
    Ir frame;              // the outermost
    Ir area;               // where cell 0 is, or for a body would be
    uint32_t area_size;    // that the exits so far have needed
    Registers *registers;  // by id
    Block *blocks;         // by number
    Block *exits;          // by the id of a guard
    Block leaving, left;   // before and after generic code has been given the frames; NULL until needed
    Ir steps, outcome;     // their phis
    Block handed_back;     // by generic code; NULL if it never is
    Block overflow;
    bool may_have_thrown;  // in the epilogue
} Emitter;

// control.c: gives the function its body.
void emit_graph(Module *module, const Graph *graph, Ir function);

// values.c

LLVMTypeRef payload_type(const Module *module, uint32_t tags);
// Only those that its facts call for, with the payload as the type that they suggest.
Registers registers_of(Emitter *emitter, const Ssa *value);
Ir emit_tag(Emitter *emitter, const Ssa *value);
Ir emit_payload(Emitter *emitter, const Ssa *value, LLVMTypeRef type);
static inline Ir emit_bits(Emitter *emitter, const Ssa *value) {
    return emit_payload(emitter, value, emitter->module->i64);
}
static inline Ir emit_pointer(Emitter *emitter, const Ssa *value) {
    return emit_payload(emitter, value, emitter->module->pointer);
}
Ir emit_truth(Emitter *emitter, const Ssa *value);
Ir emit_has_tags(Emitter *emitter, const Ssa *value, uint32_t tags);
Ir tag_is_among(Module *module, Ir tag, uint32_t possible, uint32_t tags);
Ir convert_payload(Module *module, Ir payload, LLVMTypeRef type);
Alias alias_of(Memory memory);
Registers load_registers(Module *module, Ir address, Alias alias, uint32_t tags, uint32_t expected);
// `old_tags` are those of what it overwrites.
void store_value(Emitter *emitter, const Ssa *value, Ir address, Alias alias, uint32_t old_tags);
Ir emit_cell(Emitter *emitter, uint32_t cell);

// A value that is `usual` unless the condition holds. The code between the two calls computes the other.
typedef struct Detour {
    Ir usual;
    Block from, after;
} Detour;
Detour detour_if(Module *module, Ir condition, Ir usual);
Detour detour_rarely_if(Module *module, Ir condition, Ir usual);
Ir detour_end(Module *module, Detour detour, Ir other);

// A call to a function of the runtime that only reads memory.
#define CALL_READER(module, result, function, ...) \
    mark_as_reader(module, CALL_RUNTIME(module, result, function, __VA_ARGS__))

// Each of these does the instructions of one part of instructions.def.

Registers emit_computation(Emitter *emitter, const Ssa *instruction);   // arithmetic.c
Registers emit_inspection(Emitter *emitter, const Ssa *instruction);    // objects.c: strings and objects
Registers emit_access(Emitter *emitter, const Ssa *instruction);        // memory.c
Ir emit_join(Emitter *emitter, const Ssa *join);                        // join.c
void emit_count(Emitter *emitter, const Ssa *instruction);              // memory.c
Registers emit_call(Emitter *emitter, const Ssa *instruction);          // calls.c
Registers emit_frame_change(Emitter *emitter, const Ssa *instruction);  // calls.c

// exits.c

// Where the guard goes if it fails.
Block emit_exit(Emitter *emitter, const Ssa *guard);
// Frees a value whose count has run out, and leaves if that runs PHP code.
void emit_destroy_or_exit(Emitter *emitter, const Ssa *release, Ir counted);

// signature.c

// A routine's fast function, or the frameless one.
Ir fast_function(Module *module, const Routine *routine, bool is_frameless);
// The position among its parameters of the first register for an ARGUMENT.
unsigned argument_position(const Module *module, const Routine *routine, ArgumentKind kind, uint32_t parameter);
// `inputs` are the function, receiver and count, and then the parameters, each as its declared tags call for.
Registers call_fast_function(Module *module, const Routine *routine, bool is_frameless, const Registers *inputs);
void return_registers(Module *module, Ir tag, Ir bits);
// The Entry that adapts the uniform convention to the fast function's.
void define_entry(Module *module, const Routine *routine);
