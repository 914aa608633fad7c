// rt/core/request/lifecycle.h: the life of a process, and of each request in it.
#pragma once

#include "rt/core/request/host.h"
#include "rt/core/request/image.h"

// Call it first, and once. The host reports what goes wrong before the first request.
void process_start(const Image *image, const Host *host);
// Runs a request from start-up to the end of shutdown, and returns its exit status.
int request_run(const Host *host);

// For a process that will run more than one. Call it once, before the first.
void process_expect_many_requests(void);
// Makes the process as it was then, at a cost that follows what the request touched.
void request_reset(void);
// Has the objects that hold outside memory destroyed even at the end of the process's last request. It is for those
// whose end shows outside, as when a database is left whole or a server is told goodbye.
void request_clear_objects_at_end(void);

// For the session, which has one function to run at each of these moments: once the settings are applied, and when all
// output is out but streams are still open.
void request_before_script(void (*run)(void));
void request_after_output(void (*run)(void));
