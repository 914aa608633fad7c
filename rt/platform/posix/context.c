#include "rt/platform/context.h"

// From Boost.Context.
void *make_fcontext(void *stack_top, size_t size, void (*start)(Transfer from));
Transfer jump_fcontext(void *context, void *data);

void *platform_context_new(char *stack, size_t size, void (*start)(Transfer from)) {
    return make_fcontext(stack + size, size, start);
}

// On POWER, Boost.Context keeps only the integer registers. Naming the others makes this function save them.
Transfer platform_context_switch(void *context, void *data) {
    Transfer from = jump_fcontext(context, data);
#ifdef __powerpc64__
    __asm__ volatile("" ::
                         : "f14", "f15", "f16", "f17", "f18", "f19", "f20", "f21", "f22", "f23", "f24", "f25", "f26",
                           "f27", "f28", "f29", "f30", "f31", "v20", "v21", "v22", "v23", "v24", "v25", "v26", "v27",
                           "v28", "v29", "v30", "v31");
#endif
    return from;
}
