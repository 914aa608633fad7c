use_libraries(${extension_target} z)
