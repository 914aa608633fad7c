add_layer(base)
use_libraries(base gc)
