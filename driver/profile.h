// driver/profile.h: profiles, as the command meets them.
#pragma once

#include "driver/options.h"

// NULL after saying why it cannot be used.
struct Profile *load_profile(const char *path);
int command_profile(const Options *options);
