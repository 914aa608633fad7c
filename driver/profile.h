// driver/profile.h: profiles, as the command meets them.
#pragma once

#include "driver/options.h"

// False after saying why it cannot be used.
bool use_profile(Options *options, const char *path);
int command_profile(const Options *options);
