use_libraries(${extension_target} gumbo)
include(${extension_folder}/../libxml/headers.cmake)
