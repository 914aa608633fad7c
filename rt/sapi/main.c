// rt/sapi/main.c: the start of a compiled command-line program.
#include "rt/core/request/image.h"

extern const Image tusk_image;

int main(int argument_count, char **arguments) { return image_run(&tusk_image, argument_count, arguments); }

// Code built with -g calls this on entering each function, so that a debugger can step into a call without stepping
// through the runtime.
void debugger_note_entry(void) {}
