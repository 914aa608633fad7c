add_layer(eval)
target_link_libraries(eval PUBLIC sema)

add_executable(tusk-eval command/main.c)
target_link_libraries(tusk-eval PRIVATE server eval)
target_link_options(tusk-eval PRIVATE -fuse-ld=lld-19 -no-pie -Wl,--gc-sections)
set_target_properties(tusk-eval PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
