use_libraries(${extension_target} sqlite3)
