use_libraries(${extension_target} zip bz2 z crypto)
