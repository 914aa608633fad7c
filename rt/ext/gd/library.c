// rt/ext/gd/library.c: libgd's memory and complaints.
//
// This defines all that libgd's gdhelpers.o does, so that the linker never takes that member.
#include "rt/ext/gd/library.h"

#include <gd_errors.h>
#include <stdlib.h>

#include "rt/platform/memory.h"

enum { MOST_COMPLAINTS = 4, LONGEST_COMPLAINT = 256 };

typedef struct Complaint {
    bool is_notice;
    char text[LONGEST_COMPLAINT];
} Complaint;

typedef struct Complaints {
    Complaint list[MOST_COMPLAINTS];
    int count;
    bool lacked_memory;
} Complaints;

static PER_PROCESS_ZEROED Complaints waiting;
static PER_REQUEST size_t held;  // bytes that libgd has

static void note_complaint(int priority, const char *format, va_list arguments) {
    if (waiting.count == MOST_COMPLAINTS) return;
    Complaint *complaint = &waiting.list[waiting.count++];
    complaint->is_notice = priority >= GD_NOTICE;
    vsnprintf(complaint->text, sizeof complaint->text, format, arguments);
}

void library_enter(void) {
    gdSetErrorMethod(note_complaint);
    waiting.count = 0;
    waiting.lacked_memory = false;
}

bool library_report(void) {
    if (!waiting.count && !waiting.lacked_memory) return true;
    Complaints taken = waiting;
    library_enter();
    if (taken.lacked_memory && !has_thrown())
        builtin_warning("The image needs more than the allowed memory size of %zu bytes", heap.limit);
    for (int i = 0; i < taken.count && !has_thrown(); i++)
        (taken.list[i].is_notice ? builtin_notice : builtin_warning)("%s", taken.list[i].text);
    return !taken.lacked_memory;
}

static bool may_take(size_t size) {
    size_t used = heap.used + held;
    bool fits = !heap.limit || (used <= heap.limit && size <= heap.limit - used);
    waiting.lacked_memory |= !fits;
    return fits;
}

static void *counted(void *block) {
    held += platform_block_size(block);
    return block;
}

static void uncount(size_t size) { held -= size < held ? size : held; }

void *gdMalloc(size_t size) { return may_take(size) ? counted(malloc(size)) : NULL; }

void *gdCalloc(size_t count, size_t size) {
    size_t total;
    return !__builtin_mul_overflow(count, size, &total) && may_take(total) ? counted(calloc(count, size)) : NULL;
}

void *gdRealloc(void *block, size_t size) {
    size_t old_size = platform_block_size(block);
    void *moved = size <= old_size || may_take(size - old_size) ? realloc(block, size ? size : 1) : NULL;
    if (moved) uncount(old_size);
    return counted(moved);
}

void *gdReallocEx(void *block, size_t size) {
    void *moved = gdRealloc(block, size);
    if (!moved) gdFree(block);
    return moved;
}

void gdFree(void *m) {
    uncount(platform_block_size(m));
    free(m);
}

char *gd_strtok_r(char *text, const char *separators, char **state) { return strtok_r(text, separators, state); }

// libgd calls fontconfig only when asked to, which tusk never does. With these the library need not be linked.
static _Noreturn void no_fontconfig(void) { abort(); }
#define NEVER_CALLED(name) void name(void) __attribute__((alias("no_fontconfig")))
NEVER_CALLED(FcConfigSubstitute);
NEVER_CALLED(FcDefaultSubstitute);
NEVER_CALLED(FcFontMatch);
NEVER_CALLED(FcNameParse);
NEVER_CALLED(FcPatternBuild);
NEVER_CALLED(FcPatternDestroy);
NEVER_CALLED(FcPatternGetString);
