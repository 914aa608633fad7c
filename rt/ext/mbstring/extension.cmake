find_path(UNICODE_FOLDER SpecialCasing.txt PATHS /usr/share/unicode REQUIRED)
add_generated_table(unicode_properties ${UNICODE_FOLDER})
