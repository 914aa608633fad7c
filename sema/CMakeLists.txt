add_layer(sema)
target_link_libraries(sema PUBLIC frontend rt zstd)
