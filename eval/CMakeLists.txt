add_layer(eval)
target_link_libraries(eval PUBLIC sema)
# Without these, LLVM 19 merges the jumps that end the interpreter's handlers into one, which is badly predicted.
target_compile_options(eval PRIVATE -mllvm=-tail-dup-pred-size=1000 -mllvm=-tail-dup-succ-size=1000)

# Executables have a fixed address, and most handlers read `request`.
target_compile_options(eval PRIVATE -fno-pic)

add_executable(tusk-eval command/main.c)
target_link_libraries(tusk-eval PRIVATE server eval)
target_link_options(tusk-eval PRIVATE ${command_link_options})
set_target_properties(tusk-eval PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
