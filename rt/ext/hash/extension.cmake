target_link_libraries(${extension_target} PUBLIC nettle tomcrypt xxhash murmurhash mhash z)
