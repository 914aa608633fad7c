# For each extension that includes libxml2's headers.
find_path(XML2_HEADERS libxml/tree.h PATH_SUFFIXES libxml2 REQUIRED)
target_include_directories(${extension_target} SYSTEM PRIVATE ${XML2_HEADERS})
