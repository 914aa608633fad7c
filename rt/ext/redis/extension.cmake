use_libraries(${extension_target} hiredis)
