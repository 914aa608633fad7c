// rt/ext/spl/linked_list.c: SplDoublyLinkedList, SplQueue and SplStack.
//
// The list holds one count on each node and a cursor another. A node that is removed from the middle while a cursor is
// on it keeps counts on its neighbours, so that the cursor can still move on.
#include "rt/ext/spl/spl.h"

enum {
    DELETES = CONSTANT_SplDoublyLinkedList__IT_MODE_DELETE,
    GOES_BACKWARD = CONSTANT_SplDoublyLinkedList__IT_MODE_LIFO,
    HAS_FIXED_DIRECTION = 4,
};

typedef enum End { FRONT, BACK } End;

typedef struct Node {
    Value value;  // undefined once removed
    struct Node *towards[2];
    size_t refs;
} Node;

typedef struct Cursor {
    Node *node;
    int64_t index;
} Cursor;

typedef struct List {
    Node *ends[2];
    int64_t count, flags;
    Cursor cursor;
} List;

static List *list_of(Object *object) { return NATIVE(List, object); }

static Node *node_retain(Node *node) {
    if (node) node->refs++;
    return node;
}

static void node_release(Node *node) {
    if (!node || --node->refs) return;
    node_release(node->towards[FRONT]);
    node_release(node->towards[BACK]);
    heap_give(node, sizeof(Node));
}

static Node **link_from(List *list, Node *neighbour, End direction) {
    return neighbour ? &neighbour->towards[direction] : &list->ends[!direction];
}

static void insert_between(List *list, Node *before, Node *after, Value value) {
    Node *node = heap_take(sizeof(Node));
    *node = (Node){value_retain(value), {before, after}, 1};
    *link_from(list, before, BACK) = *link_from(list, after, FRONT) = node;
    list->count++;
}

static Value take_node(List *list, Node *node, bool keeps_neighbours) {
    *link_from(list, node->towards[FRONT], BACK) = node->towards[BACK];
    *link_from(list, node->towards[BACK], FRONT) = node->towards[FRONT];
    list->count--;
    for (int end = FRONT; end <= BACK; end++)
        node->towards[end] = keeps_neighbours ? node_retain(node->towards[end]) : NULL;
    Value value = node->value;
    node->value = VALUE_UNDEFINED;
    node_release(node);
    return value;
}

static Value take_end(List *list, End end) {
    return list->ends[end] ? take_node(list, list->ends[end], false) : VALUE_UNDEFINED;
}

static Array *list_to_array(const List *list) {
    Array *array = array_new((size_t)list->count);
    for (const Node *node = list->ends[FRONT]; node; node = node->towards[BACK])
        array_append(array, value_retain(node->value));
    return array;
}

static void cursor_set(Cursor *cursor, Node *node) {
    Node *old = cursor->node;
    cursor->node = node_retain(node);
    node_release(old);
}

static void cursor_rewind(Cursor *cursor, const List *list, int64_t flags) {
    cursor_set(cursor, list->ends[flags & GOES_BACKWARD ? BACK : FRONT]);
    cursor->index = flags & GOES_BACKWARD ? list->count - 1 : 0;
}

static void cursor_advance(Cursor *cursor, List *list, int64_t flags) {
    if (!cursor->node) return;
    End direction = flags & GOES_BACKWARD ? FRONT : BACK;
    cursor_set(cursor, cursor->node->towards[direction]);
    cursor->index += direction == FRONT ? -1 : !(flags & DELETES);
    if (flags & DELETES) value_release(take_end(list, !direction));
}

static Value cursor_value(const Cursor *cursor) {
    return cursor->node ? copy_or_null(cursor->node->value) : VALUE_NULL;
}

// Each `foreach` has a cursor of its own.
typedef struct Loop {
    Iterator base;
    Cursor cursor;
    int64_t flags;
} Loop;

static void loop_rewind(Iterator *base) {
    Loop *loop = (Loop *)base;
    cursor_rewind(&loop->cursor, list_of(base->subject.object), loop->flags);
}

static void loop_next(Iterator *base) {
    Loop *loop = (Loop *)base;
    cursor_advance(&loop->cursor, list_of(base->subject.object), loop->flags);
}

static bool loop_valid(Iterator *loop) { return ((Loop *)loop)->cursor.node; }
static Value loop_current(Iterator *loop) { return cursor_value(&((Loop *)loop)->cursor); }
static Value loop_key(Iterator *loop) { return value_int(((Loop *)loop)->cursor.index); }
static void loop_end(Iterator *loop) { cursor_set(&((Loop *)loop)->cursor, NULL); }

static Iterator *iterate_list(Object *object, bool by_reference) {
    static const IteratorMethods methods = {loop_rewind, loop_valid, loop_current, loop_key, loop_next, loop_end};
    if (spl_overrides_iteration(object) || !spl_require_iteration_by_value(by_reference)) return NULL;
    Loop *loop = iterator_allocate(sizeof(Loop), &methods, value_object(object_retain(object)));
    const List *list = list_of(object);
    loop->cursor = (Cursor){node_retain(list->cursor.node), list->cursor.index};
    loop->flags = list->flags;
    return &loop->base;
}

static void create_list(Object *object) {
    if (object_is(object, CLASS(SplQueue))) list_of(object)->flags = HAS_FIXED_DIRECTION;
    if (object_is(object, CLASS(SplStack))) list_of(object)->flags = HAS_FIXED_DIRECTION | GOES_BACKWARD;
}

static void destroy_list(Object *object) {
    List *list = list_of(object);
    while (list->count) value_release(take_end(list, BACK));
    cursor_set(&list->cursor, NULL);
}

static void clone_list(Object *copy, Object *original) {
    for (const Node *node = list_of(original)->ends[FRONT]; node; node = node->towards[BACK])
        php_SplDoublyLinkedList__push(copy, node->value);
    list_of(copy)->flags = list_of(original)->flags;
    cursor_set(&list_of(copy)->cursor, list_of(copy)->ends[FRONT]);
}

static void visit_list(Object *object, Visitor *visitor) {
    for (const Node *node = list_of(object)->ends[FRONT]; node; node = node->towards[BACK])
        visit_value(visitor, node->value);
}

static int64_t count_list(Object *object) {
    Function *override = OVERRIDE_OF(object, "count");
    return override ? take_int(function_call(override, object, NO_ARGUMENTS)) : list_of(object)->count;
}

const ObjectHandlers handlers_SplDoublyLinkedList = {
    .native_size = NATIVE_SIZE(List),
    .create = create_list,
    .destroy = destroy_list,
    .clone = clone_list,
    .visit = visit_list,
    .count = count_list,
    .iterate = iterate_list,
};

void php_SplDoublyLinkedList__push(Object *self, Value value) {
    insert_between(list_of(self), list_of(self)->ends[BACK], NULL, value);
}

void php_SplDoublyLinkedList__unshift(Object *self, Value value) {
    insert_between(list_of(self), NULL, list_of(self)->ends[FRONT], value);
}

static bool require_elements(Object *self, const char *action) {
    if (!list_of(self)->count) throw_error(CLASS(RuntimeException), "Can't %s an empty datastructure", action);
    return list_of(self)->count;
}

Value php_SplDoublyLinkedList__pop(Object *self) {
    return require_elements(self, "pop from") ? take_end(list_of(self), BACK) : VALUE_NULL;
}

Value php_SplDoublyLinkedList__shift(Object *self) {
    return require_elements(self, "shift from") ? take_end(list_of(self), FRONT) : VALUE_NULL;
}

Value php_SplDoublyLinkedList__top(Object *self) {
    return require_elements(self, "peek at") ? value_retain(list_of(self)->ends[BACK]->value) : VALUE_NULL;
}

Value php_SplDoublyLinkedList__bottom(Object *self) {
    return require_elements(self, "peek at") ? value_retain(list_of(self)->ends[FRONT]->value) : VALUE_NULL;
}

int64_t php_SplDoublyLinkedList__count(Object *self) { return list_of(self)->count; }
bool php_SplDoublyLinkedList__isEmpty(Object *self) { return count_list(self) == 0; }
int64_t php_SplDoublyLinkedList__getIteratorMode(Object *self) { return list_of(self)->flags; }

int64_t php_SplDoublyLinkedList__setIteratorMode(Object *self, int64_t mode) {
    List *list = list_of(self);
    if ((list->flags & HAS_FIXED_DIRECTION) && ((list->flags ^ mode) & GOES_BACKWARD))
        throw_error(CLASS(RuntimeException), "Iterators' LIFO/FIFO modes for SplStack/SplQueue objects are frozen");
    else
        list->flags = (list->flags & HAS_FIXED_DIRECTION) | (mode & (DELETES | GOES_BACKWARD));
    return list->flags;
}

// Indexes count in the direction of iteration. NULL after throwing.
static Node *node_at(const List *list, int64_t index) {
    if (index < 0 || index >= list->count) {
        throw_argument_error(CLASS(OutOfRangeException), 1, "is out of range");
        return NULL;
    }
    End start = list->flags & GOES_BACKWARD ? BACK : FRONT;
    if (index > list->count / 2) {
        start = !start;
        index = list->count - 1 - index;
    }
    Node *node = list->ends[start];
    while (index--) node = node->towards[!start];
    return node;
}

static Node *node_for_argument(Object *self) {
    Value index;
    return spl_coerce_first_argument(TYPE_INT, "int", &index) ? node_at(list_of(self), index.integer) : NULL;
}

void php_SplDoublyLinkedList__add(Object *self, int64_t index, Value value) {
    List *list = list_of(self);
    Node *after = index == list->count ? NULL : node_at(list, index);
    if (!has_thrown()) insert_between(list, after ? after->towards[FRONT] : list->ends[BACK], after, value);
}

bool php_SplDoublyLinkedList__offsetExists(Object *self, Value index) {
    return spl_coerce_first_argument(TYPE_INT, "int", &index) && index.integer >= 0 &&
           index.integer < list_of(self)->count;
}

Value php_SplDoublyLinkedList__offsetGet(Object *self, UNUSED Value index) {
    const Node *node = node_for_argument(self);
    return node ? value_retain(node->value) : VALUE_NULL;
}

void php_SplDoublyLinkedList__offsetSet(Object *self, Value index, Value value) {
    if (!spl_coerce_first_argument(TYPE_INT | TYPE_NULL, "?int", &index)) return;
    if (index.tag == TAG_NULL) {
        php_SplDoublyLinkedList__push(self, value);
        return;
    }
    Node *node = node_at(list_of(self), index.integer);
    if (node) value_replace(&node->value, value_retain(value));
}

void php_SplDoublyLinkedList__offsetUnset(Object *self, UNUSED Value index) {
    List *list = list_of(self);
    Node *node = node_for_argument(self);
    if (!node) return;
    if (list->cursor.node == node) cursor_set(&list->cursor, NULL);
    value_release(take_node(list, node, true));
}

void php_SplDoublyLinkedList__rewind(Object *self) {
    cursor_rewind(&list_of(self)->cursor, list_of(self), list_of(self)->flags);
}

void php_SplDoublyLinkedList__next(Object *self) {
    cursor_advance(&list_of(self)->cursor, list_of(self), list_of(self)->flags);
}

void php_SplDoublyLinkedList__prev(Object *self) {
    cursor_advance(&list_of(self)->cursor, list_of(self), list_of(self)->flags ^ GOES_BACKWARD);
}

Value php_SplDoublyLinkedList__current(Object *self) { return cursor_value(&list_of(self)->cursor); }
int64_t php_SplDoublyLinkedList__key(Object *self) { return list_of(self)->cursor.index; }
bool php_SplDoublyLinkedList__valid(Object *self) { return list_of(self)->cursor.node; }

Array *php_SplDoublyLinkedList____debugInfo(Object *self) {
    Array *members = spl_members_of(self);
    spl_add_private_member(members, &class_SplDoublyLinkedList, "flags", value_int(list_of(self)->flags));
    spl_add_private_member(members, &class_SplDoublyLinkedList, "dllist", value_array(list_to_array(list_of(self))));
    return members;
}

Array *php_SplDoublyLinkedList____serialize(Object *self) {
    const List *list = list_of(self);
    return spl_list_taking(
        ARGUMENTS(value_int(list->flags), value_array(list_to_array(list)), value_array(spl_members_of(self))));
}

void php_SplDoublyLinkedList____unserialize(Object *self, Array *data) {
    Value fields[3];
    if (!spl_read_fields(data, 3, (Tag[]){TAG_INT, TAG_ARRAY, TAG_ARRAY}, fields)) {
        spl_throw_ill_typed_data();
        return;
    }
    list_of(self)->flags = (int)fields[0].integer;
    ARRAY_FOR_EACH(entry, fields[1].array) php_SplDoublyLinkedList__push(self, entry.value);
    spl_load_members(self, fields[2].array);
}
