// rt/ext/dom/modern/selector.h: CSS selectors, parsed for one call.
//
// A list's alternatives are complex selectors. Each is a chain of conditions from its last to its first, since it is
// matched from the element outwards. The last condition tried on an element says where the chain goes on.
#pragma once

#include "rt/ext/dom/modern/modern.h"

typedef enum ConditionKind {
    CONDITION_TYPE,  // with no name for any
    CONDITION_ID,
    CONDITION_CLASS,
    CONDITION_ATTRIBUTE,
    CONDITION_STATE,
    CONDITION_POSITION,
    CONDITION_IS,
    CONDITION_NOT,
    CONDITION_HAS,
    CONDITION_ANCHOR,  // the element that the innermost :has() is asked about
} ConditionKind;

typedef enum Combinator {
    SAME_ELEMENT = 0,
    DESCENDANT = ' ',
    CHILD = '>',
    NEXT_SIBLING = '+',
    LATER_SIBLING = '~'
} Combinator;

typedef struct SelectorList SelectorList;

typedef struct Condition {
    ConditionKind kind;
    Combinator combinator;       // how this element is related to the one that `previous` is about
    struct Condition *previous;  // owned, like all that follows
    String *name, *value;
    SelectorList *list;
    bool (*is_in_state)(const xmlNode *element);
    int64_t step, offset;  // An+B
    char comparison;       // what precedes the equals sign, or that sign, or zero if the attribute need only exist
    bool ignores_case, counts_back, counts_type;
} Condition;

struct SelectorList {
    Condition *last;
    SelectorList *next;
};

// NULL after throwing.
SelectorList *selectors_parse(const String *text);
void selectors_free(SelectorList *list);

// For a pseudo-class without arguments, in lower case. NULL if there is no such.
bool (*selector_state_named(const String *name))(const xmlNode *element);
