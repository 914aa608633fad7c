# The constants differ between architectures, so each is left for the C compiler to find in the target's headers.
set(constants_stub ${extension_folder}/constants.stub.php)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${constants_stub})
file(READ ${constants_stub} constants)
string(REGEX REPLACE "^<\\?php" "#include \"rt/ext/sockets/constants.h\"" constants "${constants}")
string(REGEX REPLACE "const (SOCKET_|)([A-Z0-9_]+) = UNKNOWN;" "Value compute_\\1\\2(void) { return value_int(\\2); }"
       constants "${constants}")
file(CONFIGURE OUTPUT ${extension_build_folder}/constants.c CONTENT "${constants}")
target_sources(${extension_target} PRIVATE ${extension_build_folder}/constants.c)
