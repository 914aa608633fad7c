# Each C file here is a libFuzzer target, fuzz-NAME.
file(GLOB targets CONFIGURE_DEPENDS *.c)
foreach(source ${targets})
    get_filename_component(name ${source} NAME_WE)
    if(TUSK_SANITIZE)
        add_executable(fuzz-${name} ${source})
        target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer -fuse-ld=lld-19)
        set_target_properties(fuzz-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    else()
        add_library(fuzz-${name} OBJECT ${source}) # so that it keeps compiling
    endif()
    target_link_libraries(fuzz-${name} PRIVATE eval)
endforeach()
