add_re2c_source(generated ${CMAKE_CURRENT_SOURCE_DIR}/lexer.re)
add_custom_command(
    OUTPUT grammar.c
    COMMAND ${BISON} -Wall -Werror -o grammar.c ${CMAKE_CURRENT_SOURCE_DIR}/grammar.y
    DEPENDS grammar.y
    VERBATIM)

add_layer(frontend ${generated} ${CMAKE_CURRENT_BINARY_DIR}/grammar.c)
target_link_libraries(frontend PUBLIC base)
