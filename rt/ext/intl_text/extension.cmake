use_libraries(${extension_target} utf8proc)
