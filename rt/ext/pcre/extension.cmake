target_link_libraries(${extension_target} PUBLIC pcre2-8)
