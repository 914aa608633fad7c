// driver/train.h: `tusk build --train`, which builds an executable that records, runs it, and builds with its profile.
#pragma once

#include "driver/options.h"

// Gives the options that profile. `build` is called in a child process. False after printing why it could not.
bool train(Options *options, bool (*build)(Options *options));
