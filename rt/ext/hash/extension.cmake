add_generated_table(digest_constants)
use_libraries(${extension_target} nettle tomcrypt xxhash rhash z)
