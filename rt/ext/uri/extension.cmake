# International domain names take a little of ICU, whose data intl's archive knows how to unpack.
set_property(TARGET ${extension_target} PROPERTY BORROWED_ARCHIVES ext_intl)
use_libraries(${extension_target} icuuc icuitems stdc++ zstd)
