find_path(UNICODE_FOLDER SpecialCasing.txt PATHS /usr/share/unicode REQUIRED)
add_generated_table(unicode_properties ${UNICODE_FOLDER})
add_generated_table(code_tables ${PROJECT_SOURCE_DIR}/tools/charmap_amendments.txt)
add_generated_table(common_characters ${PROJECT_SOURCE_DIR}/tools/common_characters.txt)
