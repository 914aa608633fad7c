target_link_libraries(${extension_target} PUBLIC platform)
use_libraries(${extension_target} zstd xxhash)

# These objects also carry bitcode, which --release optimises together with the program. They are where programs spend
# their time. Each one added here is compiled again in every release link, so the rest stay machine code.
set(hot_files memory/heap values/arithmetic values/array values/compare values/convert values/reference values/string
              values/type values/value classes/object calls/call calls/closure calls/dispatch calls/run ops/calls
              ops/classes ops/elements ops/fast_support ops/iterate ops/properties ops/values ops/variables)
list(TRANSFORM hot_files REPLACE "(.+)" "${extension_folder}/\\1.c")
set(bitcode_flags -flto=thin -ffat-lto-objects)
if(NOT TUSK_SANITIZE) # which would instrument them twice
    set_source_files_properties(${hot_files} PROPERTIES COMPILE_OPTIONS "${bitcode_flags}")
endif()
set_target_properties(${extension_target} PROPERTIES BITCODE_SOURCES "${hot_files}" BITCODE_FLAGS "${bitcode_flags}")
