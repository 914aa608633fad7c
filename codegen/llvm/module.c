#include "codegen/llvm/module.h"

#include <llvm-c/TargetMachine.h>

#include "base/memory.h"
#include "codegen/llvm/debug.h"

// Spelt as clang spells it in the runtime's bitcode, or the linker warns that the two differ.
static void set_triple(LLVMModuleRef llvm, const CodegenOptions *options) {
    char *host = LLVMGetDefaultTargetTriple(), *normal = LLVMNormalizeTargetTriple(options->triple);
    bool is_host = !options->is_for_windows && strncmp(host, normal, strcspn(normal, "-") + 1) == 0;
    LLVMSetTarget(llvm, is_host ? host : normal);
    LLVMDisposeMessage(host);
    LLVMDisposeMessage(normal);
}

// When the linker compiles bitcode, only this tells it that doubles are passed in their own registers.
static void name_abi(Module *module, const char *abi) {
    static const char key[] = "target-abi";
    LLVMAddModuleFlag(module->llvm, LLVMModuleFlagBehaviorError, key, strlen(key),
                      LLVMMDStringInContext2(module->context, abi, strlen(abi)));
}

Module *module_new(const CodegenOptions *options, Symbols *symbols) {
    Module *module = NEW(Module);
    LLVMContextRef context = LLVMContextCreate();
    *module = (Module){
        .options = options,
        .symbols = symbols,
        .context = context,
        .llvm = LLVMModuleCreateWithNameInContext("tusk", context),
        .builder = LLVMCreateBuilderInContext(context),
        .nothing = LLVMVoidTypeInContext(context),
        .i1 = LLVMInt1TypeInContext(context),
        .i8 = LLVMInt8TypeInContext(context),
        .i16 = LLVMInt16TypeInContext(context),
        .i32 = LLVMInt32TypeInContext(context),
        .i64 = LLVMInt64TypeInContext(context),
        .f64 = LLVMDoubleTypeInContext(context),
        .pointer = LLVMPointerTypeInContext(context, 0),
    };
    set_triple(module->llvm, options);
    if (text_starts_with(text_of(options->triple), "riscv64")) name_abi(module, "lp64d");
    return module;
}

void module_dispose(Module *module) {
    debug_finish(module);
    LLVMDisposeBuilder(module->builder);
    LLVMDisposeModule(module->llvm);
    LLVMContextDispose(module->context);
}

// Executables are static, so every symbol is in the same image and can be addressed directly.
Ir module_global(Module *module, const char *name) {
    Ir global = LLVMGetNamedGlobal(module->llvm, name);
    if (global) return global;
    global = LLVMAddGlobal(module->llvm, module->i8, name);
    LLVMSetVisibility(global, LLVMHiddenVisibility);
    LLVMSetAlignment(global, sizeof(void *));
    return global;
}

static LLVMAttributeRef attribute(const Module *module, const char *name) {
    return LLVMCreateEnumAttribute(module->context, LLVMGetEnumAttributeKindForName(name, strlen(name)), 0);
}

void add_attribute(Module *module, Ir function, const char *name) {
    LLVMAddAttributeAtIndex(function, (unsigned)LLVMAttributeFunctionIndex, attribute(module, name));
}

Ir module_function(Module *module, const char *name, LLVMTypeRef type) {
    Ir function = LLVMGetNamedFunction(module->llvm, name);
    if (function) return function;
    function = LLVMAddFunction(module->llvm, name, type);
    if (LLVMGetIntrinsicID(function)) return function;
    LLVMSetVisibility(function, LLVMHiddenVisibility);
    add_attribute(module, function, "nounwind");
    if (LLVMGetReturnType(type) == module->i1)
        LLVMAddAttributeAtIndex(function, LLVMAttributeReturnIndex, attribute(module, "zeroext"));
    return function;
}

void function_begin(Module *module, Ir function) {
    module->function = function;
    block_enter(module, block_new(module));
    debug_begin_function(module);
}

// Memory.

static LLVMMetadataRef alias_class(Module *module, Text name, LLVMMetadataRef parent) {
    LLVMMetadataRef parts[] = {LLVMMDStringInContext2(module->context, name.bytes, name.length), parent,
                               LLVMValueAsMetadata(int64(module, 0))};
    return LLVMMDNodeInContext2(module->context, parts, parent ? COUNT_OF(parts) : 1);
}

static Ir alias_tag(Module *module, Alias alias) {
    while (module->alias_tags.count <= alias) {
        LLVMMetadataRef class = alias_class(module, text_format("class %zu", module->alias_tags.count),
                                            alias_class(module, text_of("any"), NULL));
        LLVMMetadataRef parts[] = {class, class, LLVMValueAsMetadata(int64(module, 0))};
        VECTOR_PUSH(
            &module->alias_tags,
            LLVMMetadataAsValue(module->context, LLVMMDNodeInContext2(module->context, parts, COUNT_OF(parts))));
    }
    return module->alias_tags.items[alias];
}

static void set_metadata(const Module *module, Ir instruction, const char *kind, Ir node) {
    LLVMSetMetadata(instruction, LLVMGetMDKindIDInContext(module->context, kind, (unsigned)strlen(kind)), node);
}

static Ir in_class(Module *module, Ir access, LLVMTypeRef type, Alias alias) {
    LLVMSetAlignment(access,
                     LLVMGetTypeKind(type) == LLVMIntegerTypeKind ? LLVMGetIntTypeWidth(type) / 8 : sizeof(void *));
    if (alias != ALIAS_ANY) set_metadata(module, access, "tbaa", alias_tag(module, alias));
    return access;
}

Ir offset_by(Module *module, Ir pointer, size_t bytes) {
    return bytes ? BUILD(module, GEP2, module->i8, pointer, (Ir[]){int64(module, bytes)}, 1) : pointer;
}

Ir element_at(Module *module, Ir base, Ir index, size_t size) {
    return BUILD(module, InBoundsGEP2, LLVMArrayType2(module->i8, size), base, &index, 1);
}

Ir ir_load(Module *module, LLVMTypeRef type, Ir pointer, size_t offset, Alias alias) {
    return in_class(module, BUILD(module, Load2, type, offset_by(module, pointer, offset)), type, alias);
}

void ir_store(Module *module, Ir value, Ir pointer, size_t offset, Alias alias) {
    in_class(module, LLVMBuildStore(module->builder, value, offset_by(module, pointer, offset)), LLVMTypeOf(value),
             alias);
}

Ir load_request(Module *module, LLVMTypeRef type, size_t offset) {
    return ir_load(module, type, module_global(module, "request"), offset, ALIAS_REQUEST);
}
void store_request(Module *module, Ir value, size_t offset) {
    ir_store(module, value, module_global(module, "request"), offset, ALIAS_REQUEST);
}

Ir ir_below(Module *module, Ir loaded, uint64_t limit) {
    LLVMMetadataRef bounds[] = {LLVMValueAsMetadata(LLVMConstNull(LLVMTypeOf(loaded))),
                                LLVMValueAsMetadata(LLVMConstInt(LLVMTypeOf(loaded), limit, false))};
    set_metadata(module, loaded, "range",
                 LLVMMetadataAsValue(module->context, LLVMMDNodeInContext2(module->context, bounds, COUNT_OF(bounds))));
    return loaded;
}

// Calls.

Ir private_variable(Module *module, LLVMTypeRef type) {
    Ir global = LLVMAddGlobal(module->llvm, type, "");
    LLVMSetInitializer(global, LLVMConstNull(type));
    LLVMSetLinkage(global, LLVMInternalLinkage);
    LLVMSetExternallyInitialized(global, true);  // it is written by calls that are marked as only reading
    return global;
}

Ir private_constant(Module *module, Ir contents) {
    Ir global = LLVMAddGlobal(module->llvm, LLVMTypeOf(contents), "");
    LLVMSetInitializer(global, contents);
    LLVMSetGlobalConstant(global, true);
    LLVMSetLinkage(global, LLVMPrivateLinkage);
    LLVMSetUnnamedAddress(global, LLVMGlobalUnnamedAddr);
    return global;
}

Ir constant_bytes(Module *module, const char *bytes, size_t length) {
    return private_constant(module, LLVMConstStringInContext2(module->context, bytes, length, true));
}

Ir shared_bytes(Module *module, Text bytes) {
    Ir global = map_get(&module->shared_bytes, bytes);
    if (global) return global;
    global = constant_bytes(module, bytes.bytes, bytes.length);
    LLVMSetAlignment(global, 1);
    map_put(&module->shared_bytes, bytes, global);
    return global;
}

void add_call_attribute(Module *module, Ir call, const char *name) {
    LLVMAddCallSiteAttribute(call, (unsigned)LLVMAttributeFunctionIndex, attribute(module, name));
}

// Two bits for each of LLVM's three kinds of memory, of which the first is what arguments point to.
enum { READS_EVERYWHERE = 0x15, WRITES_ARGUMENTS = 0x2 };

static void limit_effects(Module *module, Ir call, uint64_t effects) {
    unsigned memory = LLVMGetEnumAttributeKindForName("memory", strlen("memory"));
    LLVMAddCallSiteAttribute(call, (unsigned)LLVMAttributeFunctionIndex,
                             LLVMCreateEnumAttribute(module->context, memory, effects));
    add_call_attribute(module, call, "willreturn");
}

Ir mark_as_reader(Module *module, Ir call) {
    limit_effects(module, call, READS_EVERYWHERE);
    return call;
}

void mark_as_writing_arguments(Module *module, Ir call) {
    limit_effects(module, call, READS_EVERYWHERE | WRITES_ARGUMENTS);
}

static LLVMTypeRef signature(LLVMTypeRef result, Ir *arguments, size_t count) {
    LLVMTypeRef types[count + 1];
    for (size_t i = 0; i < count; i++) types[i] = LLVMTypeOf(arguments[i]);
    return LLVMFunctionType(result, types, (unsigned)count, false);
}

Ir call_pointer(Module *module, LLVMTypeRef result, Ir callee, Ir *arguments, size_t count) {
    return BUILD(module, Call2, signature(result, arguments, count), callee, arguments, (unsigned)count);
}

Ir call_named(Module *module, LLVMTypeRef result, const char *name, Ir *arguments, size_t count) {
    return call_pointer(module, result, module_function(module, name, signature(result, arguments, count)), arguments,
                        count);
}

// Control.

Block block_new(Module *module) { return LLVMAppendBasicBlockInContext(module->context, module->function, ""); }
Block block_current(const Module *module) { return LLVMGetInsertBlock(module->builder); }

// Unoptimised code is laid out in the order of its blocks.
void block_enter(Module *module, Block block) {
    Block previous = block_current(module);
    if (previous && LLVMGetBasicBlockParent(previous) == module->function && !LLVMGetFirstInstruction(block) &&
        previous != block)
        LLVMMoveBasicBlockAfter(block, previous);
    LLVMPositionBuilderAtEnd(module->builder, block);
}

void ir_jump(Module *module, Block target) { LLVMBuildBr(module->builder, target); }
void ir_branch(Module *module, Ir condition, Block if_true, Block if_false) {
    LLVMBuildCondBr(module->builder, condition, if_true, if_false);
}

void set_likelihood(Module *module, Ir branch, double likelihood) {
    enum { SCALE = 2000 };
    uint32_t weight = (uint32_t)(likelihood * SCALE);
    LLVMMetadataRef parts[] = {LLVMMDStringInContext2(module->context, "branch_weights", strlen("branch_weights")),
                               LLVMValueAsMetadata(int32(module, weight + 1)),
                               LLVMValueAsMetadata(int32(module, SCALE - weight + 1))};
    Ir weights = LLVMMetadataAsValue(module->context, LLVMMDNodeInContext2(module->context, parts, COUNT_OF(parts)));
    set_metadata(module, branch, "prof", weights);
}

static void branch_rarely(Module *module, Ir condition, Block rare, Block usual) {
    set_likelihood(module, LLVMBuildCondBr(module->builder, condition, rare, usual), 0);
}

static void leave(Module *module, Ir condition, Block target, void (*build)(Module *, Ir, Block, Block)) {
    if (condition == truth(module, false)) return;
    Block next = block_new(module);
    build(module, condition, target, next);
    block_enter(module, next);
}

void leave_if(Module *module, Ir condition, Block target) { leave(module, condition, target, ir_branch); }
void leave_rarely_if(Module *module, Ir condition, Block target) { leave(module, condition, target, branch_rarely); }

static Block begin(Module *module, Ir condition, void (*build)(Module *, Ir, Block, Block)) {
    Block body = block_new(module), after = block_new(module);
    build(module, condition, body, after);
    block_enter(module, body);
    return after;
}

Block begin_if(Module *module, Ir condition) { return begin(module, condition, ir_branch); }
Block begin_rarely_if(Module *module, Ir condition) { return begin(module, condition, branch_rarely); }

void end_if(Module *module, Block after) {
    ir_jump(module, after);
    block_enter(module, after);
}
