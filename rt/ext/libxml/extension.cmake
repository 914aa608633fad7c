use_libraries(${extension_target} xml2 lzma z)
include(${extension_folder}/headers.cmake)

# libxml2's headers include ICU's, so another target needs that package too.
find_file(ICU_HEADER unicode/ucnv.h REQUIRED)
set_property(GLOBAL APPEND PROPERTY INDIRECT_SYSTEM_FILES ${ICU_HEADER})
