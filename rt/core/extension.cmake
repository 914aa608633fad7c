# Fibers switch stacks with Boost.Context's fcontext functions, which are plain assembly.
target_link_libraries(${extension_target} PUBLIC boost_context)
