// rt/core/request/ini_core.h: what the core's own settings do.
//
// Other files may not call an `ini_accept_` function: the linker for Windows fetches nothing for a name that it has
// seen as weak.
#pragma once

void ini_start_memory_limit(void);
