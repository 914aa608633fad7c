#include "rt/core/memory/sanitizers.h"

#ifdef TUSK_SANITIZE
#include <sanitizer/asan_interface.h>
#include <sanitizer/lsan_interface.h>
#include <stdlib.h>

#include "rt/core/memory/collector.h"
#include "rt/core/request/request.h"
#include "rt/core/values/reference.h"

void sanitizers_note_stack(const Stack *stack) {
    static PER_PROCESS Stack system;
    Stack left;
    void *unused;
    if (!stack) stack = &system;
    __sanitizer_start_switch_fiber(&unused, stack->base, stack->size);
    __sanitizer_finish_switch_fiber(NULL, (const void **)&left.base, &left.size);
    if (!system.base) system = left;
}

void sanitizers_leave_frames(const char *top) {
    const char *here = __builtin_frame_address(0);
    __asan_unpoison_memory_region(here, (size_t)(top - here));
}

bool collects_always(void) { return getenv("TUSK_COLLECT_ALWAYS") != NULL; }

// The lists of all objects and references would lead to the leaked ones too. A fatal error abandons whole frames,
// and a reset needs those lists.
void check_for_leaks(void) {
    if (request.abort_count || undo_is_kept) return;
    request.skips_destructors = true;
    // As in PHP, one whose destructor let go of it at shutdown is not freed there.
    for (uint32_t id = 1; id < object_id_limit(); id++)
        if (object_with_id(id) && !object_with_id(id)->header.refs) object_destroy(object_with_id(id));
    collect_everything();
    for (uint32_t id = 1; id < object_id_limit(); id++) request.objects[id] = 1;
    references_unlist();
    __lsan_do_leak_check();
}
#else
void sanitizers_note_stack(UNUSED const Stack *stack) {}
void sanitizers_leave_frames(UNUSED const char *top) {}
bool collects_always(void) { return false; }
void check_for_leaks(void) {}
#endif
