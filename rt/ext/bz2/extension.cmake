use_libraries(${extension_target} bz2)
