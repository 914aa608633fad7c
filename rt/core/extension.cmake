# Fibers switch stacks with Boost.Context's fcontext functions, which are plain assembly.
target_link_libraries(${extension_target} PUBLIC boost_context)

# These objects also carry bitcode, which --release optimises together with the program. The other extensions are left
# as machine code: they would take several times as long to link, and programs spend little time entering them.
target_compile_options(${extension_target} PRIVATE -flto=thin -ffat-lto-objects)
