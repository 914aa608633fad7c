#include "rt/platform/context.h"

#include "rt/platform/windows/win32.h"

// From Boost.Context, which also switches the bounds of the stack that the system keeps for the thread.
void *make_fcontext(void *stack_top, size_t size, void (*start)(Transfer from));
Transfer jump_fcontext(void *context, void *data);

// What lies at the top of a new stack.
typedef struct Beginning {
    void (*start)(Transfer from);
    char *stack;
} Beginning;

// Boost.Context says that all of the stack is committed. The system's code would believe that, and step over the guard.
static void begin(Transfer from) {
    NT_TIB *thread = (NT_TIB *)NtCurrentTeb();
    const Beginning *beginning = thread->StackBase;
    MEMORY_BASIC_INFORMATION region = {.BaseAddress = beginning->stack};
    do VirtualQuery((char *)region.BaseAddress + region.RegionSize, &region, sizeof region);
    while (region.State != MEM_COMMIT || region.Protect != PAGE_READWRITE);
    thread->StackLimit = region.BaseAddress;
    beginning->start(from);
}

void *platform_context_new(char *stack, size_t size, void (*start)(Transfer from)) {
    Beginning *beginning = (Beginning *)(stack + size) - 1;
    *beginning = (Beginning){start, stack};
    return make_fcontext(beginning, size - sizeof *beginning, begin);
}

Transfer platform_context_switch(void *context, void *data) { return jump_fcontext(context, data); }
