// driver/linker.cpp: lld has no C interface.
extern "C" {
#include "driver/linker.h"
}

#include <cstring>

#include <lld/Common/Driver.h>
#include <llvm/Passes/PassPlugin.h>

LLD_HAS_DRIVER(coff)
LLD_HAS_DRIVER(elf)

int linker_main(int count, char **arguments) {
    const bool exits_early = true, discards_output = false;
    auto link = strcmp(arguments[0], WINDOWS_LINKER_NAME) == 0 ? lld::coff::link : lld::elf::link;
    return !link({arguments, arguments + count}, llvm::outs(), llvm::errs(), exits_early, discards_output);
}

// Debian's lld registers every back end of LLVM, and the optimiser Polly. These stand in for those that tusk leaves
// out.

#define LEAVE_OUT(name)                                   \
    extern "C" void LLVMInitialize##name##TargetInfo() {} \
    extern "C" void LLVMInitialize##name##Target() {}     \
    extern "C" void LLVMInitialize##name##TargetMC() {}   \
    extern "C" void LLVMInitialize##name##AsmPrinter() {} \
    extern "C" void LLVMInitialize##name##AsmParser() {}

LEAVE_OUT(AMDGPU)
LEAVE_OUT(ARM)
LEAVE_OUT(AVR)
LEAVE_OUT(BPF)
LEAVE_OUT(Hexagon)
LEAVE_OUT(Lanai)
LEAVE_OUT(LoongArch)
LEAVE_OUT(M68k)
LEAVE_OUT(MSP430)
LEAVE_OUT(Mips)
LEAVE_OUT(NVPTX)
LEAVE_OUT(Sparc)
LEAVE_OUT(VE)
LEAVE_OUT(WebAssembly)
LEAVE_OUT(XCore)
LEAVE_OUT(Xtensa)

llvm::PassPluginLibraryInfo getPollyPluginInfo() {
    return {LLVM_PLUGIN_API_VERSION, "Polly", "", [](llvm::PassBuilder &) {}};
}
