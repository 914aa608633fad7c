// sema/program/private_keys.h: tells a private key from other data.
#pragma once

#include "base/text.h"

bool is_private_key(Text path, Text contents);
