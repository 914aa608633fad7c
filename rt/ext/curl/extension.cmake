use_libraries(${extension_target} curl nghttp2 ssl crypto z zstd)
