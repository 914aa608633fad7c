find_library(GC_LIBRARY libgc.a REQUIRED)

add_layer(base)
target_link_libraries(base PUBLIC ${GC_LIBRARY})
