#include "rt/ext/curl/errand.h"

#include "rt/core/memory/sanitizers.h"
#include "rt/core/memory/stack.h"
#include "rt/ext/openssl/library.h"
#include "rt/platform/name_services.h"

enum { STACK_SIZE = 1 << 20, STACK_SHARE = 64 };

typedef struct Errand {
    struct Errand *next;
    Stack stack;
    void *inside, *outside;  // the contexts at which libcurl and the program go on
    int (*work)(void *subject, void *detail);
    void *subject, *detail;
    int result;
    void (*callback)(void *data);  // what libcurl waits for; NULL once it has returned
    void *data;
    bool is_abandoned;
} Errand;

static PER_REQUEST Errand *unfinished;  // the newest first
static PER_REQUEST Errand *running;     // whose stack is in use, if any
static PER_PROCESS_ZEROED Stack spare;

void errands_prepare(void) {
    static PER_PROCESS_ZEROED bool is_prepared;
    openssl_enter();
    if (is_prepared) return;
    is_prepared = true;
    name_services_prepare();
    curl_global_init(CURL_GLOBAL_DEFAULT);
}

static void go_in(Errand *errand) {
    running = errand;
    sanitizers_note_stack(&errand->stack);
    errand->inside = platform_context_switch(errand->inside, errand).context;
    sanitizers_note_stack(stack_current());
    running = NULL;
}

static void start(Transfer from) {
    Errand *errand = from.data;
    errand->outside = from.context;
    errand->result = errand->work(errand->subject, errand->detail);
    errand->callback = NULL;
    platform_context_switch(errand->outside, NULL);
}

static int retire(OWNED Errand *errand) {
    Errand **link = &unfinished;
    while (*link != errand) link = &(*link)->next;
    *link = errand->next;
    if (spare.base) stack_unmap(&spare);
    spare = errand->stack;
    int result = errand->result;
    heap_free(errand);
    return result;
}

int errand_run(int (*work)(void *subject, void *detail), void *subject, void *detail) {
    errands_prepare();
    request_note_outside();
    if (!spare.base && !stack_map(&spare, STACK_SIZE, STACK_SIZE, STACK_SHARE)) fatal_error("Cannot allocate a stack");
    Errand *errand = heap_allocate(sizeof *errand);
    *errand =
        (Errand){unfinished, spare, context_new(&spare, start), .work = work, .subject = subject, .detail = detail};
    unfinished = errand;
    spare = (Stack){0};
    for (go_in(errand); errand->callback; go_in(errand)) errand->callback(errand->data);
    return retire(errand);
}

bool errand_call_back(void (*callback)(void *data), void *data) {
    Errand *errand = running;
    if (!errand) {
        callback(data);
        return true;
    }
    if (errand->is_abandoned) return false;
    errand->callback = callback;
    errand->data = data;
    errand->outside = platform_context_switch(errand->outside, NULL).context;
    return !errand->is_abandoned;
}

void errands_abandon(const void *subject) {
    for (Errand *errand = unfinished, *next; subject && errand; errand = next) {
        next = errand->next;
        if (errand->subject != subject) continue;
        errand->is_abandoned = true;
        go_in(errand);
        retire(errand);
    }
}
