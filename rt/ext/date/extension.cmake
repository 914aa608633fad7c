find_file(TZDATA_SOURCE tzdata.zi PATHS /usr/share/zoneinfo REQUIRED)
add_generated_table(zone_database ${TZDATA_SOURCE} ${PROJECT_SOURCE_DIR}/tools/zone_abbreviations.txt)

# Programs may give any integer for any field of a date. The sums wrap, as PHP's do.
target_compile_options(${extension_target} PRIVATE -fwrapv)
