// rt/core/files/upgrade.h: brings a state folder up to date with this release of the program.
#pragma once

// Copies that the program never changed give way to this release's files. All else is kept. It can be cut short at any
// point, and is then done again. Gives zero, or the errno of a shortage that kept it from finishing.
int upgrade_state_folder(void);
