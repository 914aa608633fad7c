use_libraries(${extension_target} icui18n icuuc icuitems stdc++ zstd)
# driver/link.c asks for the languages that a program is to have. tusk itself has them all.
target_link_options(${extension_target} INTERFACE -Wl,-u,icu_every_language)

# The C compiler takes the one C++ file too, so the build needs no second toolchain. driver/add-target does the same.
set(bridge ${extension_folder}/bridge.cpp)
target_sources(${extension_target} PRIVATE ${bridge})
set_source_files_properties(${bridge} PROPERTIES LANGUAGE C COMPILE_OPTIONS "-xc++;-std=c++17;-fno-exceptions;-fno-rtti")
