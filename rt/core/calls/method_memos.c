#include "rt/core/calls/method_memos.h"

#include "rt/core/request/request.h"

PER_PROCESS_ZEROED MethodMemo method_memos[METHOD_MEMO_COUNT];
// Those that go with the request.
static PER_PROCESS_ZEROED bool passing_memos[METHOD_MEMO_COUNT];

void method_memos_clear(void) { memset(method_memos, 0, sizeof method_memos); }

static void forget_passing_memos(UNUSED void *state) {
    for (const bool *each = passing_memos, *end = each + METHOD_MEMO_COUNT;
         (each = memchr(each, true, (size_t)(end - each))); each++)
        method_memos[each - passing_memos] = (MethodMemo){0};
    memset(passing_memos, 0, sizeof passing_memos);
}

void method_memo_set(const Class *class, const void *selector, Function *method, const Class *scope) {
    static StateKey key = {.size = 1, .reset = forget_passing_memos};
    MethodMemo *memo = method_memo_for(class, selector);
    *memo = (MethodMemo){class, selector, method};
    if (!undo_is_kept || (class_lasts(class) && class_lasts(scope) && lifetime_is_in_executable(selector))) return;
    request_state(&key);
    passing_memos[memo - method_memos] = true;
}

// A class that is being linked may yet gain the method.
Function *class_find_and_note_method(const Class *class, const String *name) {
    Function *method = class_find_method(class, name);
    if (class->flags & CLASS_LINKED) method_memo_set(class, name->bytes, method, NULL);
    return method;
}
