use_libraries(${extension_target} pcre2-8)
