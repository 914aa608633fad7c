add_layer(frontend)
target_link_libraries(frontend PUBLIC base)
