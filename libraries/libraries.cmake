# Makes the libraries that have a recipe here, before anything looks for them.

file(GLOB recipes CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.toml ${CMAKE_CURRENT_LIST_DIR}/*.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${recipes})
set(library_headers ${PROJECT_BINARY_DIR}/libraries/include)
execute_process(
    COMMAND ${PYTHON} -B ${CMAKE_CURRENT_LIST_DIR}/build --target ${host_triple} --archives ${archive_folder}
            --headers ${library_headers}
    COMMAND_ERROR_IS_FATAL ANY)
include_directories(SYSTEM ${library_headers})

# Links a target with static archives: each is the one that a recipe made, or else Debian's.
function(use_libraries target)
    foreach(name ${ARGN})
        unset(archive)
        find_library(archive lib${name}.a HINTS ${archive_folder} ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES} NO_CACHE REQUIRED)
        target_link_libraries(${target} PUBLIC ${archive})
    endforeach()
endfunction()

# Another target needs the packages that the recipes are built on, or that they copy.
foreach(name argon2 bz2 crypto icudata magic nghttp2 ssl xml2 z zstd)
    unset(archive)
    find_library(archive lib${name}.a NO_CACHE REQUIRED)
    set_property(GLOBAL APPEND PROPERTY INDIRECT_SYSTEM_FILES ${archive})
endforeach()
