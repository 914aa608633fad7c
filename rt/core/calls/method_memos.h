// rt/core/calls/method_memos.h: what calls have found for a class, in one table that all of them share.
//
// A memo's selector is the site of a call, or the name of a method that any caller may use, or the bytes of a name for
// what the class's own table has under it. A memo outlasts the request if all that it points to does.
#pragma once

#include "rt/core/classes/class.h"

typedef struct MethodMemo {
    const Class *class;
    const void *selector;
    Function *method;
} MethodMemo;

enum { METHOD_MEMO_COUNT = 4096, METHOD_MEMO_SHIFT = 4, METHOD_MEMO_SPREAD = 62 };
extern MethodMemo method_memos[METHOD_MEMO_COUNT];

// Fast versions work this out for themselves.
INLINE MethodMemo *method_memo_for(const Class *class, const void *selector) {
    uintptr_t sum = (uintptr_t)class + (uintptr_t)selector * METHOD_MEMO_SPREAD;
    return &method_memos[(sum >> METHOD_MEMO_SHIFT) % METHOD_MEMO_COUNT];
}
INLINE bool method_memo_is_for(const MethodMemo *memo, const Class *class, const void *selector) {
    return memo->class == class && memo->selector == selector;
}

// The scope is that of the call, if it matters.
void method_memo_set(const Class *class, const void *selector, Function *method, const Class *scope);
// For when code is freed, whose addresses may be used again.
void method_memos_clear(void);

Function *class_find_and_note_method(const Class *class, const String *name);
// As class_find_method, but a name that is a literal is hashed only once, whether or not the class has it.
INLINE Function *class_recall_method(const Class *class, const String *name) {
    if (!(name->header.flags & COUNTED_STATIC)) return class_find_method(class, name);
    const MethodMemo *memo = method_memo_for(class, name->bytes);
    return LIKELY(method_memo_is_for(memo, class, name->bytes)) ? memo->method
                                                                : class_find_and_note_method(class, name);
}
