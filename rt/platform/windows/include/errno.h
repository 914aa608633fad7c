// <errno.h>, with what the runtime uses of glibc's.
#pragma once

#include_next <errno.h>

#define EDQUOT ENOSPC
