# Run by cpack. The .deb depends on the linker, and on the packages whose static libraries programs are linked with.

if(CPACK_GENERATOR STREQUAL DEB)
    foreach(archive ${CPACK_TUSK_SYSTEM_ARCHIVES})
        file(REAL_PATH ${archive} archive)
        list(APPEND archives ${archive})
    endforeach()
    execute_process(COMMAND dpkg-query --search ${archives} OUTPUT_VARIABLE owners COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX REPLACE ":[^\n]*\n" ";" packages ${owners})
    list(APPEND packages lld-19)
    list(FILTER packages INCLUDE REGEX .)
    list(REMOVE_DUPLICATES packages)
    list(JOIN packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
endif()
