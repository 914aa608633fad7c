find_program(LLVM_CONFIG llvm-config-19 REQUIRED)

function(ask_llvm_config variable)
    execute_process(COMMAND ${LLVM_CONFIG} --link-static ${ARGN} OUTPUT_VARIABLE answer COMMAND_ERROR_IS_FATAL ANY)
    separate_arguments(answer UNIX_COMMAND "${answer}")
    set(${variable} ${answer} PARENT_SCOPE)
endfunction()

# Linked statically: loading libLLVM.so would take longer than compiling a small program does.
ask_llvm_config(llvm_include_folder --includedir)
ask_llvm_config(llvm_libraries --libfiles x86codegen aarch64codegen powerpccodegen riscvcodegen systemzcodegen passes)

add_layer(codegen)
target_include_directories(codegen SYSTEM PUBLIC ${llvm_include_folder})
target_link_libraries(codegen PUBLIC sema ${llvm_libraries} stdc++ xxhash z zstd)
