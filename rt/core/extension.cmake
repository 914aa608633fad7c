# Stacks are switched with Boost.Context's fcontext functions, which are plain assembly.
target_link_libraries(${extension_target} PUBLIC boost_context)

# These objects also carry bitcode, which --release optimises together with the program. They are where programs spend
# their time. Each one added here is compiled again in every release link, so the rest stay machine code.
set(hot_files arithmetic array call compare convert dispatch fast_support heap object reference run string type value
              op_calls op_classes op_elements op_iterate op_properties op_values op_variables)
list(TRANSFORM hot_files REPLACE "(.+)" "${extension_folder}/\\1.c")
set(bitcode_flags -flto=thin -ffat-lto-objects)
if(NOT TUSK_SANITIZE) # which would instrument them twice
    set_source_files_properties(${hot_files} PROPERTIES COMPILE_OPTIONS "${bitcode_flags}")
endif()
set_target_properties(${extension_target} PROPERTIES BITCODE_SOURCES "${hot_files}" BITCODE_FLAGS "${bitcode_flags}")
