add_layer(steps)
target_link_libraries(steps PUBLIC rt)
