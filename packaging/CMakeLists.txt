# What is installed beside the command and its runtime, and the packages that `cpack` makes of it all.

install(FILES tusk.1 DESTINATION share/man/man1)
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME tusk)
install(FILES tusk-gdb.py DESTINATION share/tusk)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION share/doc/tusk)
file(CREATE_LINK ../../../lib/tusk/${host_triple}/licences ${CMAKE_CURRENT_BINARY_DIR}/licences SYMBOLIC)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/licences DESTINATION share/doc/tusk)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The tusk maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "ahead-of-time compiler for PHP 8.5")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Turns unmodified PHP programs and Composer projects into standalone executables.")
set(CPACK_PACKAGE_FILE_NAME tusk-${PROJECT_VERSION}-${CMAKE_LIBRARY_ARCHITECTURE})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(for_adding_targets "binutils, bison, clang-19, cmake, dpkg-dev, flex, lld-19, llvm-19, make, ninja-build, node-llhttp, python3, tcl")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "gdb, qemu-user, ${for_adding_targets}")
include(CPack)
