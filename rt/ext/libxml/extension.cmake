# Always the archive, so that charsets.c can stand in for the iconv and ICU that it refers to.
find_library(XML2_ARCHIVE libxml2.a REQUIRED)
target_link_libraries(${extension_target} PUBLIC ${XML2_ARCHIVE} lzma z)
include(${extension_folder}/headers.cmake)

# libxml2's headers include ICU's, so another target needs that package too.
find_file(ICU_HEADER unicode/ucnv.h REQUIRED)
set_property(GLOBAL APPEND PROPERTY INDIRECT_HEADERS ${ICU_HEADER})
