add_generated_table(digest_constants)
# RHash's shared library does not export what snefru.h declares.
find_library(RHASH_ARCHIVE librhash.a REQUIRED)
target_link_libraries(${extension_target} PUBLIC nettle tomcrypt xxhash ${RHASH_ARCHIVE} z)
