// driver/site.h: what is particular to a web site: its root, its entry and its name, and `tusk serve`.
#pragma once

#include "driver/options.h"

// Follows `options->web`, and chooses the entry unless that was given. False after printing why it cannot.
bool site_add(Options *options);
// The console commands of a site's project, which have no extension to be known by.
void site_add_commands(Options *options, Text project);
// For its executable.
Text site_name(const ProgramOptions *options);

int command_serve(Options *options);
