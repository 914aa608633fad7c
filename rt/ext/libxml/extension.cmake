# Always the archive, so that charsets.c can stand in for the iconv and ICU that it refers to.
find_library(XML2_ARCHIVE libxml2.a REQUIRED)
target_link_libraries(${extension_target} PUBLIC ${XML2_ARCHIVE} lzma z)
include(${extension_folder}/headers.cmake)
