use_libraries(${extension_target} gmp)
