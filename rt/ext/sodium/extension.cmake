use_libraries(${extension_target} sodium)
