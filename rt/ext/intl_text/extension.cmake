target_link_libraries(${extension_target} PUBLIC utf8proc)
