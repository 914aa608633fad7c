// driver/powerpc.h: makes Debian's ppc64el libraries fit for lld.
#pragma once

#include "base/file.h"

// Rewrites the archives in the folder that need it. False after printing why it could not.
bool powerpc_adapt_archives(Text folder);
