// rt/core/memory/lifetime.h: how what lies outside the heap gets back to its first state after a request.
//
// Every variable of the runtime that is not constant says whose it is, which tools/check-statics enforces. Descriptions
// of code and classes are the process's, so whoever writes what a request has learnt into one calls undo_save first.
// A process that serves only one request keeps no record of anything.
#pragma once

#include "rt/core/values/value.h"

// All of these lie together, and are copied back.
#define PER_REQUEST __attribute__((section("tusk_request")))
// It may not point into the request's heap, and what it holds may not show in what a program does.
#define PER_PROCESS SECTION_NUMBERED(".data.tusk_process.", __COUNTER__)
#define PER_PROCESS_ZEROED SECTION_NUMBERED(".bss.tusk_process.", __COUNTER__)  // takes no room in the file
// A section of its own lets the linker leave out a variable that is not used.
#define SECTION_NUMBERED(prefix, number) SECTION_SPELT(prefix, number)
#define SECTION_SPELT(prefix, number) __attribute__((section(prefix #number)))

// Takes the present state for the first. Call it once, before any request.
void lifetime_keep_first_state(void);
// `heap_size` is how much the request left in its heap, which bounds the counts that it left on literals.
void lifetime_restore_first_state(size_t heap_size);

// Whether the process has been through a request already.
extern bool lifetime_has_reset;

bool lifetime_is_in_executable(const void *address);

typedef struct StaticSpan {
    char *start, *end;
} StaticSpan;

// Where the compiled program's descriptions and literals lie. Empty if there are none.
StaticSpan lifetime_image_data(void);

extern bool undo_is_kept;
void undo_append(void *address, size_t size);
// Has the bytes put back as they are now. It ignores an address in the heap or on a stack.
INLINE void undo_save(void *address, size_t size) {
    if (undo_is_kept) undo_append(address, size);
}
#define UNDO_SAVE(place) undo_save((void *)&(place), sizeof(__typeof__(place)))
// The same for an address on the lasting heap.
void undo_save_lasting(void *address, size_t size);
// Extends undo_save from the executable's data to the addresses that pass a test. They must stay valid until the reset.
void undo_also_cover(bool (*covers)(const void *address));

// Makes a literal of a string that was built on the lasting heap, so that programs may hold it.
String *lifetime_make_literal(String *string);
