# The rest of sema stands on the runtime, which stands on this tool, so the tool compiles names.c for itself.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(stubgen ${sources} ${PROJECT_SOURCE_DIR}/sema/check/names.c)
target_link_libraries(stubgen PRIVATE frontend)
