# Fibers switch stacks with Boost.Context's fcontext functions, which are plain assembly.
find_library(BOOST_CONTEXT_LIBRARY libboost_context.a REQUIRED)
target_link_libraries(${extension_target} PUBLIC ${BOOST_CONTEXT_LIBRARY})
