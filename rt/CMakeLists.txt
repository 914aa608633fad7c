# An extension is rt/core or a folder in rt/ext. Each becomes the library ext_NAME, from the .c and .re files in and
# under its folder and the code generated from its stubs. If the folder has an extension.cmake, that runs afterwards with
# `extension_target`, `extension_folder` and `extension_build_folder` set, to add libraries and generated tables.

set(stubs_folder ${CMAKE_CURRENT_BINARY_DIR}/stubs)
file(MAKE_DIRECTORY ${stubs_folder})

file(GLOB extension_stubs CONFIGURE_DEPENDS ext/*/*.stub.php)
list(TRANSFORM extension_stubs REPLACE "/[^/]*$" "" OUTPUT_VARIABLE extension_folders)
list(REMOVE_DUPLICATES extension_folders)
list(PREPEND extension_folders ${CMAKE_CURRENT_SOURCE_DIR}/core)

# What all code that includes the runtime's headers is compiled with.
add_library(rt_options INTERFACE)
# Executables have a fixed address, so `request` and `heap` need not be reached through a register.
target_compile_options(rt_options INTERFACE -ffp-contract=off -fno-strict-aliasing -fno-pic)
target_include_directories(rt_options INTERFACE ${stubs_folder})
add_dependencies(rt_options stubs)

# The whole runtime. Extensions refer to each other, so the linker takes them as a group.
add_library(rt INTERFACE)

file(GLOB platform_sources CONFIGURE_DEPENDS platform/*.c platform/posix/*.c)
add_library(platform STATIC ${platform_sources})
# Stacks are switched with Boost.Context's fcontext functions, which are plain assembly.
use_libraries(platform boost_context)
target_link_libraries(platform PUBLIC resolv)

file(GLOB host_sources CONFIGURE_DEPENDS sapi/cli/*.c)
add_library(sapi STATIC ${host_sources})
target_link_libraries(sapi PUBLIC rt)

file(GLOB server_sources CONFIGURE_DEPENDS sapi/site/*.c sapi/front/*.c sapi/http/*.c)
add_library(server STATIC ${server_sources})
target_link_libraries(server PUBLIC sapi)
use_libraries(server llhttp nghttp2 ssl crypto)

# For an extension.cmake: runs tools/NAME.py on the inputs given, and compiles the C file that it writes.
function(add_generated_table name)
    set(script ${PROJECT_SOURCE_DIR}/tools/${name}.py)
    set(output ${extension_build_folder}/${name}_table.c)
    add_custom_command(OUTPUT ${output} COMMAND ${PYTHON} ${script} ${ARGN} ${output} DEPENDS ${script} ${ARGN} VERBATIM)
    target_sources(${extension_target} PRIVATE ${output})
    foreach(input ${ARGN})
        cmake_path(IS_PREFIX PROJECT_SOURCE_DIR ${input} is_own)
        if(NOT is_own)
            set_property(GLOBAL APPEND PROPERTY TABLE_ORIGINS ${extension_target}=${input}) # for its licence
        endif()
    endforeach()
endfunction()

function(add_extension extension_folder)
    get_filename_component(name ${extension_folder} NAME)
    set(extension_target ext_${name})
    file(RELATIVE_PATH relative_folder ${PROJECT_SOURCE_DIR} ${extension_folder})
    set(extension_build_folder ${PROJECT_BINARY_DIR}/${relative_folder})
    file(MAKE_DIRECTORY ${extension_build_folder})

    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${extension_folder}/*.c)
    file(GLOB_RECURSE scanners CONFIGURE_DEPENDS ${extension_folder}/*.re)
    foreach(scanner ${scanners})
        add_re2c_source(sources ${scanner})
    endforeach()
    add_library(${extension_target} STATIC ${sources} ${stubs_folder}/${name}_stubs.c)
    target_link_libraries(${extension_target} PUBLIC rt_options m)

    file(GLOB settings CONFIGURE_DEPENDS ${extension_folder}/extension.cmake)
    if(settings)
        include(${settings})
    endif()
endfunction()

foreach(folder ${extension_folders})
    get_filename_component(name ${folder} NAME)
    file(GLOB_RECURSE stubs CONFIGURE_DEPENDS ${folder}/*.stub.php)
    list(APPEND all_stubs ${stubs})
    list(APPEND stubgen_arguments --extension ${name} ${stubs})
    list(APPEND generated ${stubs_folder}/${name}_stubs.h ${stubs_folder}/${name}_stubs.c)
    list(APPEND extension_targets ext_${name})
    add_extension(${folder})
endforeach()

# One run reads every stub, and rewrites only the files that change.
add_custom_command(
    OUTPUT ${generated} ${stubs_folder}/extensions.c
    COMMAND stubgen ${stubs_folder} ${stubgen_arguments}
    DEPENDS stubgen ${all_stubs}
    COMMENT "Generating code from the stubs"
    VERBATIM)
add_custom_target(stubs DEPENDS ${generated} ${stubs_folder}/extensions.c)

add_library(extension_list STATIC ${stubs_folder}/extensions.c)
target_link_libraries(extension_list PUBLIC rt_options)
target_link_libraries(rt INTERFACE "$<LINK_GROUP:RESCAN,extension_list,${extension_targets}>")
