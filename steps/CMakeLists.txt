add_layer(steps)
target_link_libraries(steps PUBLIC rt)
# Executables have a fixed address, and every step starts by reading `request`.
target_compile_options(steps PRIVATE -fno-pic)
