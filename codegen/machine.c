#include "codegen/machine.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <stdlib.h>

static Text fail(char *message) {
    fprintf(stderr, "tusk: %s\n", message);
    LLVMDisposeMessage(message);
    return (Text){0};
}

static void register_targets(void) {
    LLVMInitializeNativeTarget();
    LLVMInitializeNativeAsmPrinter();
}

static void optimize(Module *module, LLVMTargetMachineRef machine) {
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMPassBuilderOptionsSetLoopVectorization(options, true);
    UNUSED LLVMErrorRef error = LLVMRunPasses(module->llvm, "default<O2>", machine, options);
    assert(!error);
    LLVMDisposePassBuilderOptions(options);
}

static Text write_out(Module *module, LLVMTargetMachineRef machine, OutputKind kind) {
    char *message = NULL;
    if (kind == OUTPUT_LLVM) {
        message = LLVMPrintModuleToString(module->llvm);
        Text listing = text_copy(message, strlen(message));
        LLVMDisposeMessage(message);
        return listing;
    }
    LLVMMemoryBufferRef buffer;
    if (LLVMTargetMachineEmitToMemoryBuffer(
            machine, module->llvm, kind == OUTPUT_OBJECT ? LLVMObjectFile : LLVMAssemblyFile, &message, &buffer))
        return fail(message);
    Text output = text_copy(LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer));
    LLVMDisposeMemoryBuffer(buffer);
    return output;
}

Text machine_emit(Module *module, bool optimizes, OutputKind kind) {
    const CodegenOptions *options = module->options;
    LLVMTargetRef target;
    char *message = NULL;
    register_targets();
    if (LLVMGetTargetFromTriple(options->triple, &target, &message)) return fail(message);
    LLVMTargetMachineRef machine = LLVMCreateTargetMachine(target, options->triple, options->cpu, "",
                                                           optimizes ? LLVMCodeGenLevelDefault : LLVMCodeGenLevelNone,
                                                           LLVMRelocStatic, LLVMCodeModelDefault);
    LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(machine);
    LLVMSetModuleDataLayout(module->llvm, layout);
    LLVMDisposeTargetData(layout);
    if (optimizes) {
        LLVMVerifyModule(module->llvm, LLVMAbortProcessAction, NULL);
        optimize(module, machine);
    }
    Text output = write_out(module, machine, kind);
    LLVMDisposeTargetMachine(machine);
    return output;
}
