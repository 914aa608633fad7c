use_libraries(${extension_target} exslt xslt xml2)
include(${extension_folder}/../libxml/headers.cmake)
