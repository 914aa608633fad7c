use_libraries(${extension_target} magic lzma bz2 z)

find_file(MAGIC_DATABASE magic.mgc PATHS /usr/lib/file REQUIRED)
add_generated_table(magic_database ${MAGIC_DATABASE})
