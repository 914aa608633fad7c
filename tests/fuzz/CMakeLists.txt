# Each C file here is a libFuzzer target, fuzz-NAME. The library is linked as a plain archive, so that script.c can
# have a main() of its own.
execute_process(COMMAND ${CMAKE_C_COMPILER} -print-file-name=libclang_rt.fuzzer-${CMAKE_SYSTEM_PROCESSOR}.a
                OUTPUT_VARIABLE fuzzer_library OUTPUT_STRIP_TRAILING_WHITESPACE)
file(GLOB targets CONFIGURE_DEPENDS *.c)
foreach(source ${targets})
    get_filename_component(name ${source} NAME_WE)
    if(TUSK_SANITIZE)
        add_executable(fuzz-${name} ${source})
        target_link_options(fuzz-${name} PRIVATE -fuse-ld=lld-19)
        target_link_libraries(fuzz-${name} PRIVATE ${fuzzer_library} stdc++)
        set_target_properties(fuzz-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    else()
        add_library(fuzz-${name} OBJECT ${source}) # so that it keeps compiling
    endif()
    target_link_libraries(fuzz-${name} PRIVATE sapi eval)
endforeach()
