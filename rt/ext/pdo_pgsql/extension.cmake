use_libraries(${extension_target} pq pgcommon pgport ssl crypto)
