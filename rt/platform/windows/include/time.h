// <time.h>, with what the runtime uses of glibc's.
#pragma once

#include_next <time.h>

#define timegm _mkgmtime
#define gmtime_r(moment, parts) (gmtime_s(parts, moment) ? NULL : (parts))
#define localtime_r(moment, parts) (localtime_s(parts, moment) ? NULL : (parts))
