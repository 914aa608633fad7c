// rt/platform/system.h: which system this is, for the few places where PHP itself behaves differently on Windows.
//
// The headers of this folder are the same on every system. posix/ and windows/ each implement them.
#pragma once

#include <stdbool.h>

#ifdef _WIN32
#define PLATFORM_IS_WINDOWS true
#define PLATFORM_LINE_END "\r\n"
#else
#define PLATFORM_IS_WINDOWS false
#define PLATFORM_LINE_END "\n"
#endif
