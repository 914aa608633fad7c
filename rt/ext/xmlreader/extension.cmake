include(${extension_folder}/../libxml/headers.cmake)
