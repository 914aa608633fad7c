use_libraries(${extension_target} edit tinfo)
