#include "codegen/llvm/machine.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/TargetMachine.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <sys/mman.h>
#include <unistd.h>

#include "codegen/llvm/debug.h"

static Text take_message(char *message) {
    Text text = text_copy(message, strlen(message));
    LLVMDisposeMessage(message);
    return text;
}

static Text take_buffer(LLVMMemoryBufferRef buffer) {
    Text text = text_copy(LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer));
    LLVMDisposeMemoryBuffer(buffer);
    return text;
}

static Text fail(char *message) {
    fprintf(stderr, "tusk: %s\n", take_message(message).bytes);
    return (Text){0};
}

#define REGISTER_TARGET(name)                                                                              \
    (LLVMInitialize##name##TargetInfo(), LLVMInitialize##name##Target(), LLVMInitialize##name##TargetMC(), \
     LLVMInitialize##name##AsmPrinter())

static void register_target(Text triple) {
    if (text_starts_with(triple, "x86_64")) REGISTER_TARGET(X86);
    if (text_starts_with(triple, "aarch64")) REGISTER_TARGET(AArch64);
    if (text_starts_with(triple, "powerpc64")) REGISTER_TARGET(PowerPC);
    if (text_starts_with(triple, "riscv64")) REGISTER_TARGET(RISCV);
    if (text_starts_with(triple, "s390x")) REGISTER_TARGET(SystemZ);
}

static LLVMTargetMachineRef machine_new(const CodegenOptions *options, bool optimizes) {
    LLVMTargetRef target;
    register_target(text_of(options->triple));
    // LLVM would take "windows" for the vendor, and write ELF. That system loads a program above 4 GB.
    const char *triple =
        options->is_for_windows ? take_message(LLVMNormalizeTargetTriple(options->triple)).bytes : options->triple;
    LLVMRelocMode relocation = options->is_for_windows ? LLVMRelocPIC : LLVMRelocStatic;
    UNUSED bool is_unknown = LLVMGetTargetFromTriple(triple, &target, NULL);
    assert(!is_unknown);
    return LLVMCreateTargetMachine(target, triple, options->cpu, options->features,
                                   optimizes ? LLVMCodeGenLevelDefault : LLVMCodeGenLevelNone, relocation,
                                   LLVMCodeModelDefault);
}

// LLVM's only sign of a processor that it does not know is a warning on standard error.
bool codegen_choose_cpu(CodegenOptions *options) {
    if (strcmp(options->cpu, "native") == 0) {
        options->cpu = take_message(LLVMGetHostCPUName()).bytes;
        options->features = take_message(LLVMGetHostCPUFeatures()).bytes;
        return true;
    }
    int warnings = memfd_create("warnings", 0), errors = dup(STDERR_FILENO);
    dup2(warnings, STDERR_FILENO);
    LLVMDisposeTargetMachine(machine_new(options, false));
    bool is_known = lseek(warnings, 0, SEEK_END) <= 0;
    dup2(errors, STDERR_FILENO);
    close(errors);
    close(warnings);
    return is_known;
}

// Fast versions arrive in SSA form with their types known, so most of LLVM's own pipeline would find nothing to do, and
// take five times as long about it.
#define TIDYING_PASSES "function(simplifycfg,early-cse)"
#define OPTIMIZING_PASSES                                                                                           \
    "function(early-cse<memssa>,instcombine<no-verify-fixpoint>,jump-threading,correlated-propagation,simplifycfg," \
    "loop-mssa(loop-rotate,licm<allowspeculation>,simple-loop-unswitch),loop(indvars),gvn,dse,simplifycfg,"         \
    "div-rem-pairs,adce)"

static void run_passes(Module *module, LLVMTargetMachineRef machine, const char *passes) {
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMPassBuilderOptionsSetLoopVectorization(options, true);
    UNUSED LLVMErrorRef error = LLVMRunPasses(module->llvm, passes, machine, options);
    assert(!error);
    LLVMDisposePassBuilderOptions(options);
}

// The linker learns the processor from each function.
static void name_processor(Module *module) {
    for (Ir function = LLVMGetFirstFunction(module->llvm); function; function = LLVMGetNextFunction(function)) {
        if (LLVMIsDeclaration(function)) continue;
        LLVMAddTargetDependentFunctionAttr(function, "target-cpu", module->options->cpu);
        LLVMAddTargetDependentFunctionAttr(function, "target-features", module->options->features);
        if (strcmp(module->options->cpu, "x86-64") == 0)
            LLVMAddTargetDependentFunctionAttr(function, "tune-cpu", "generic");
    }
}

// Where nothing is optimised, all that this attribute does is to leave out the padding between functions.
static void pack_functions(Module *module) {
    for (Ir function = LLVMGetFirstFunction(module->llvm); function; function = LLVMGetNextFunction(function))
        if (!LLVMIsDeclaration(function)) add_attribute(module, function, "optsize");
}

// The C API writes bitcode with a ThinLTO summary only through the pass that embeds it in the module.
static Text summarized_bitcode(Module *module, LLVMTargetMachineRef machine) {
    run_passes(module, machine, "embed-bitcode<thinlto;emit-summary>");
    size_t length = 0;
    const char *bytes =
        LLVMGetAsString(LLVMGetInitializer(LLVMGetNamedGlobal(module->llvm, "llvm.embedded.object")), &length);
    return text_copy(bytes, length);
}

#ifdef TUSK_SANITIZE
enum { IS_SANITIZED = true };
#else
enum { IS_SANITIZED = false };
#endif

static void add_address_checks(Module *module, LLVMTargetMachineRef machine) {
    for (Ir function = LLVMGetFirstFunction(module->llvm); function; function = LLVMGetNextFunction(function))
        if (!LLVMIsDeclaration(function)) add_attribute(module, function, "sanitize_address");
    run_passes(module, machine, "asan");
}

static Text write_out(Module *module, LLVMTargetMachineRef machine, OutputKind kind) {
    if (kind == OUTPUT_LLVM) return take_message(LLVMPrintModuleToString(module->llvm));
    if (kind == OUTPUT_BITCODE) return summarized_bitcode(module, machine);
    char *message = NULL;
    LLVMMemoryBufferRef buffer;
    if (LLVMTargetMachineEmitToMemoryBuffer(
            machine, module->llvm, kind == OUTPUT_OBJECT ? LLVMObjectFile : LLVMAssemblyFile, &message, &buffer))
        return fail(message);
    return take_buffer(buffer);
}

Text machine_fingerprint(Module *module) {
    debug_finish(module);
    return take_buffer(LLVMWriteBitcodeToMemoryBuffer(module->llvm));
}

Text machine_emit(Module *module, bool optimizes, OutputKind kind) {
    debug_finish(module);
    // Address checks make so many blocks that choosing instructions and registers well would take most of the build.
    LLVMTargetMachineRef machine = machine_new(module->options, optimizes && !IS_SANITIZED);
    LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(machine);
    LLVMSetModuleDataLayout(module->llvm, layout);
    LLVMDisposeTargetData(layout);
    if (optimizes) {
        name_processor(module);
        LLVMVerifyModule(module->llvm, LLVMAbortProcessAction, NULL);
        run_passes(module, machine,
                   kind == OUTPUT_BITCODE ? TIDYING_PASSES ",name-anon-globals" : TIDYING_PASSES "," OPTIMIZING_PASSES);
    }
    if (!optimizes) pack_functions(module);
    if (IS_SANITIZED) add_address_checks(module, machine);
    Text output = write_out(module, machine, kind);
    LLVMDisposeTargetMachine(machine);
    return output;
}
