cmake_minimum_required(VERSION 3.25)

if(NOT DEFINED CMAKE_C_COMPILER AND NOT DEFINED ENV{CC})
    set(CMAKE_C_COMPILER clang-19)
endif()
project(tusk VERSION 0.1.0 LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# Assertions stay on in every build type: they stop the compiler before it can emit wrong code.
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Werror -ffunction-sections -fdata-sections)
add_compile_definitions(_GNU_SOURCE)
option(TUSK_SANITIZE "Build tusk, the programs that it makes and the fuzzers with ASan and UBSan" OFF)
if(TUSK_SANITIZE)
    add_compile_options(-O1 -gline-tables-only -fno-omit-frame-pointer)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
    add_compile_definitions(TUSK_SANITIZE)
    add_link_options(-fsanitize=address,undefined -Wl,--wrap=__asan_handle_no_return)
endif()
# The commands are static, to run on any Linux, unless the sanitizers need them dynamic.
set(command_link_options -fuse-ld=lld-19 -Wl,--gc-sections $<IF:$<BOOL:${TUSK_SANITIZE}>,-no-pie,-static>)
# Includes are written from the root, whether the file is written by hand or generated.
include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})

find_program(RE2C re2c REQUIRED)
find_program(BISON bison REQUIRED)
find_program(PYTHON python3 REQUIRED)

set(host_triple ${CMAKE_LIBRARY_ARCHITECTURE})
set(library_folder ${PROJECT_BINARY_DIR}/lib/tusk)
set(archive_folder ${library_folder}/${host_triple})
include(libraries/libraries.cmake)

# Adds a static library made of the C files in and under the current folder, and any further sources given.
function(add_layer name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
    list(FILTER sources EXCLUDE REGEX "/main\\.c$")
    add_library(${name} STATIC ${sources} ${ARGN})
endfunction()

# Compiles a re2c file into the current build folder and appends the C file to the list `sources_variable`.
function(add_re2c_source sources_variable input)
    get_filename_component(stem ${input} NAME_WE)
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${input}/..)
    set(output ${PROJECT_BINARY_DIR}/${folder}/${stem}.re.c)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
    add_custom_command(
        OUTPUT ${output}
        COMMAND ${RE2C} --no-generation-date --no-version ${ARGN} -o ${output} ${input}
        DEPENDS ${input}
        VERBATIM)
    set(${sources_variable} ${${sources_variable}} ${output} PARENT_SCOPE)
endfunction()

foreach(folder base frontend tools/stubgen rt sema steps codegen eval driver packaging tests/fuzz)
    add_subdirectory(${folder})
endforeach()
if(TUSK_SANITIZE)
    # An instrumented loop cannot be vectorised.
    set_source_files_properties(rt/ext/standard/utf8.c DIRECTORY rt PROPERTIES COMPILE_OPTIONS -Wno-pass-failed)
endif()
