use_libraries(${extension_target} hiredis lz4 lzf zstd)
