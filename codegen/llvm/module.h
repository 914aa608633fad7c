// codegen/llvm/module.h: a small vocabulary over one LLVM module.
//
// Runtime functions that generated code calls take only pointers, doubles and 64-bit integers, and return one of those
// or a bool, because targets disagree about narrower and wider things.
#pragma once

#include <llvm-c/Core.h>

#include "codegen/codegen.h"

typedef LLVMValueRef Ir;
typedef LLVMBasicBlockRef Block;
typedef struct Symbols Symbols;

// Memory in different classes never overlaps, but for the first. Those from ALIAS_FRAME on are the bits of a Memory.
typedef uint32_t Alias;
enum { ALIAS_ANY, ALIAS_CONSTANT, ALIAS_FRAME, ALIAS_REQUEST };

typedef struct Module {
    const CodegenOptions *options;
    Symbols *symbols;
    LLVMContextRef context;
    LLVMModuleRef llvm;
    LLVMBuilderRef builder;
    LLVMTypeRef nothing, i1, i8, i16, i32, i64, f64, pointer;
    Ir function;             // being built
    const Routine *routine;  // that it is a version of
    struct DebugInfo *debug;
    VECTOR(Ir) alias_tags;
    Map shared_bytes;
} Module;

Module *module_new(const CodegenOptions *options, Symbols *symbols);
void module_dispose(Module *module);

Ir module_global(Module *module, const char *name);
Ir module_function(Module *module, const char *name, LLVMTypeRef type);
void add_attribute(Module *module, Ir function, const char *name);
// Starts a function's body, in a new entry block.
void function_begin(Module *module, Ir function);

static inline Ir int64(const Module *module, uint64_t value) { return LLVMConstInt(module->i64, value, false); }
static inline Ir int32(const Module *module, uint32_t value) { return LLVMConstInt(module->i32, value, false); }
static inline Ir truth(const Module *module, bool value) { return LLVMConstInt(module->i1, value, false); }
static inline Ir null_pointer(const Module *module) { return LLVMConstPointerNull(module->pointer); }

// BUILD(module, Add, left, right) is LLVMBuildAdd, with no name.
#define BUILD(module, instruction, ...) LLVMBuild##instruction((module)->builder, __VA_ARGS__, "")
#define COMPARE(module, predicate, left, right) BUILD(module, ICmp, LLVMInt##predicate, left, right)

Ir offset_by(Module *module, Ir pointer, size_t bytes);
Ir element_at(Module *module, Ir base, Ir index, size_t size);
Ir ir_load(Module *module, LLVMTypeRef type, Ir pointer, size_t offset, Alias alias);
void ir_store(Module *module, Ir value, Ir pointer, size_t offset, Alias alias);
// A field of `request`.
Ir load_request(Module *module, LLVMTypeRef type, size_t offset);
void store_request(Module *module, Ir value, size_t offset);

// Promises that what a load gives is less than the limit, and returns it.
Ir ir_below(Module *module, Ir loaded, uint64_t limit);
// Promises that a call only reads memory, and comes back. Returns the call.
Ir mark_as_reader(Module *module, Ir call);
// The same, but it may write where its pointer arguments point.
void mark_as_writing_arguments(Module *module, Ir call);
void add_call_attribute(Module *module, Ir call, const char *name);
// Zero at first.
Ir private_variable(Module *module, LLVMTypeRef type);
// The address of contents that LLVM can see.
Ir private_constant(Module *module, Ir contents);
Ir constant_bytes(Module *module, const char *bytes, size_t length);
// One copy for the module, with no terminator.
Ir shared_bytes(Module *module, Text bytes);
Ir call_pointer(Module *module, LLVMTypeRef result, Ir callee, Ir *arguments, size_t count);
Ir call_named(Module *module, LLVMTypeRef result, const char *name, Ir *arguments, size_t count);
#define IR_LIST(...) (Ir[]){__VA_ARGS__}, sizeof((Ir[]){__VA_ARGS__}) / sizeof(Ir)
// Naming the function checks that it exists.
#define CALL_RUNTIME(module, result, function, ...) \
    ((void)sizeof(&(function)), call_named(module, (module)->result, #function, IR_LIST(__VA_ARGS__)))

Block block_new(Module *module);
void block_enter(Module *module, Block block);
Block block_current(const Module *module);
void ir_jump(Module *module, Block target);
void ir_branch(Module *module, Ir condition, Block if_true, Block if_false);
// Of a conditional branch going to its first block.
void set_likelihood(Module *module, Ir branch, double likelihood);
// Goes to `target` if the condition holds, and otherwise on in a new block.
void leave_if(Module *module, Ir condition, Block target);
void leave_rarely_if(Module *module, Ir condition, Block target);
// Code between these two runs only if the condition holds.
Block begin_if(Module *module, Ir condition);
Block begin_rarely_if(Module *module, Ir condition);
void end_if(Module *module, Block after);
