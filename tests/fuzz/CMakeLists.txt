# Each C file here but harness.c is a libFuzzer target, fuzz-NAME. The library is linked as a plain archive, so that a
# target can have a main() of its own.
execute_process(COMMAND ${CMAKE_C_COMPILER} -print-file-name=libclang_rt.fuzzer-${CMAKE_SYSTEM_PROCESSOR}.a
                OUTPUT_VARIABLE fuzzer_library OUTPUT_STRIP_TRAILING_WHITESPACE)
add_library(fuzz_harness STATIC harness.c)
target_link_libraries(fuzz_harness PUBLIC server eval)

file(GLOB targets CONFIGURE_DEPENDS *.c)
list(FILTER targets EXCLUDE REGEX "/harness\\.c$")
foreach(source ${targets})
    get_filename_component(name ${source} NAME_WE)
    if(TUSK_SANITIZE)
        add_executable(fuzz-${name} ${source})
        target_link_options(fuzz-${name} PRIVATE ${command_link_options})
        target_link_libraries(fuzz-${name} PRIVATE ${fuzzer_library} stdc++)
        set_target_properties(fuzz-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    else()
        add_library(fuzz-${name} OBJECT ${source}) # so that it keeps compiling
    endif()
    target_link_libraries(fuzz-${name} PRIVATE fuzz_harness)
endforeach()

if(NOT TUSK_SANITIZE)
    return()
endif()

target_sources(fuzz-pack PRIVATE ${PROJECT_SOURCE_DIR}/driver/pack.c ${PROJECT_SOURCE_DIR}/codegen/cache.c)
target_link_libraries(fuzz-pack PRIVATE xxhash zstd)
target_link_options(fuzz-pack PRIVATE LINKER:--wrap=folder_create,--wrap=file_write)
foreach(name make_folder remove_file remove_folder rename rename_to_new flush)
    target_link_options(fuzz-state PRIVATE LINKER:--wrap=platform_${name})
endforeach()

# libFuzzer is guided only by the code that is compiled to report to it.
foreach(target frontend sema server fuzz-pack
        ext_date ext_json ext_pdo ext_phar ext_session ext_standard ext_uri ext_web)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
endforeach()
set(state_sources copy_out.c path.c state_folder.c taken.c upgrade.c)
list(TRANSFORM state_sources PREPEND ${PROJECT_SOURCE_DIR}/rt/core/files/)
set_source_files_properties(${state_sources} TARGET_DIRECTORY ext_core
                            PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
