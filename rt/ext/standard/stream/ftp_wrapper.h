// rt/ext/standard/stream/ftp_wrapper.h: openssl offers it, so that only a program that may open a URL carries it.
#pragma once

#include "rt/ext/standard/stream/wrapper.h"

extern const Wrapper ftp_wrapper;
