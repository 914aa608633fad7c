use_libraries(${extension_target} crypto z bz2)
