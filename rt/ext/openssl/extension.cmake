find_path(MOZILLA_ROOTS_FOLDER ISRG_Root_X1.crt PATHS /usr/share/ca-certificates/mozilla NO_DEFAULT_PATH REQUIRED)
add_generated_table(built_in_roots ${MOZILLA_ROOTS_FOLDER})
use_libraries(${extension_target} ssl crypto)
