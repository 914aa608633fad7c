// rt/ext/spl/heap.c: SplHeap and SplPriorityQueue, as one binary heap with the greatest priority at its root.
//
// Programs depend on the order in which equal elements come out, so sifting makes the same choices as PHP's.
// It moves by swaps, which leaves every element in the heap exactly once whenever a comparison runs PHP code.
#include "rt/ext/spl/spl.h"

enum {
    EXTRACTS_DATA = CONSTANT_SplPriorityQueue__EXTR_DATA,
    EXTRACTS_PRIORITY = CONSTANT_SplPriorityQueue__EXTR_PRIORITY,
    EXTRACTS_BOTH = CONSTANT_SplPriorityQueue__EXTR_BOTH,
};

typedef struct Item {
    Value priority;
    Value data;  // undefined in an SplHeap, whose elements are their own priorities
} Item;

typedef struct BinaryHeap {
    Item *items;
    size_t count, capacity;
    Function *override;  // compare(), if PHP code defines it
    int64_t flags;       // zero in an SplHeap
    bool is_reversed, is_corrupted, is_changing;
} BinaryHeap;

static BinaryHeap *heap_of(Object *object) { return NATIVE(BinaryHeap, object); }
static bool is_queue(const Object *object) { return object->class->handlers == &handlers_SplPriorityQueue; }

static bool is_below_slowly(Object *self, Value lower, Value upper, bool is_asked_from_above) {
    const BinaryHeap *items = heap_of(self);
    if (has_thrown()) return false;
    Value left = is_asked_from_above ? upper : lower, right = is_asked_from_above ? lower : upper;
    int64_t order = items->override      ? take_int(function_call(items->override, self, ARGUMENTS(left, right)))
                    : items->is_reversed ? values_compare(right, left)
                                         : values_compare(left, right);
    return is_asked_from_above ? order > 0 : order < 0;
}

INLINE bool is_below(Object *self, const Item *lower, const Item *upper, bool is_asked_from_above) {
    const BinaryHeap *items = heap_of(self);
    Value low = lower->priority, high = upper->priority;
    if (low.tag == TAG_INT && high.tag == TAG_INT && !items->override)
        return items->is_reversed ? low.integer > high.integer : low.integer < high.integer;
    return is_below_slowly(self, low, high, is_asked_from_above);
}

INLINE void swap_items(Item *left, Item *right) {
    Item held = *left;
    *left = *right;
    *right = held;
}

static void finish_change(BinaryHeap *items) {
    items->is_changing = false;
    if (has_thrown()) items->is_corrupted = true;
}

static void insert_item(Object *self, Value priority, Value data) {
    BinaryHeap *items = heap_of(self);
    if (items->count == items->capacity) {
        items->capacity = 2 * items->capacity + 8;
        items->items = heap_resize(items->items, items->capacity * sizeof(Item));
    }
    Item *all = items->items;
    size_t index = items->count++;
    all[index] = (Item){value_retain(priority), value_retain(data)};
    items->is_changing = true;
    for (; index > 0 && is_below(self, &all[(index - 1) / 2], &all[index], false); index = (index - 1) / 2)
        swap_items(&all[(index - 1) / 2], &all[index]);
    finish_change(items);
}

static Item take_root(Object *self) {
    BinaryHeap *items = heap_of(self);
    Item *all = items->items, root = all[0];
    size_t count = --items->count;
    all[0] = all[count];  // the copy that stays behind is still compared, as a last child's sibling
    items->is_changing = true;
    for (size_t index = 0, child; index < count / 2; index = child) {
        child = 2 * index + 1;
        child += is_below(self, &all[child], &all[child + 1], true);
        if (!is_below(self, &all[index], &all[child], false) || child == count) break;
        swap_items(&all[index], &all[child]);
    }
    finish_change(items);
    return root;
}

static void release_item(Item item) {
    value_release(item.data);
    value_release(item.priority);
}

static Value item_as(const Item *item, int64_t flags) {
    if (!item->data.tag || flags == EXTRACTS_PRIORITY) return value_retain(item->priority);
    if (flags != EXTRACTS_BOTH) return value_retain(item->data);
    Array *both = array_new_hashed(2);
    array_set(both, key_name(LITERAL("data")), value_retain(item->data));
    array_set(both, key_name(LITERAL("priority")), value_retain(item->priority));
    return value_array(both);
}

static bool require_intact(const BinaryHeap *items) {
    if (items->is_corrupted)
        throw_error(CLASS(RuntimeException), "Heap is corrupted, heap properties are no longer ensured.");
    return !items->is_corrupted;
}

static bool require_changeable(const BinaryHeap *items) {
    if (!require_intact(items)) return false;
    if (items->is_changing)
        throw_error(CLASS(RuntimeException), "Heap cannot be changed when it is already being modified.");
    return !items->is_changing;
}

static void loop_rewind(UNUSED Iterator *loop) {}
static bool loop_valid(Iterator *loop) { return php_SplHeap__valid(loop->subject.object); }
static Value loop_key(Iterator *loop) { return value_int(php_SplHeap__key(loop->subject.object)); }
static void loop_next(Iterator *loop) { php_SplHeap__next(loop->subject.object); }

static Value loop_current(Iterator *loop) {
    return require_intact(heap_of(loop->subject.object)) ? php_SplHeap__current(loop->subject.object) : VALUE_NULL;
}

static Iterator *iterate_heap(Object *object, bool by_reference) {
    static const IteratorMethods methods = {loop_rewind, loop_valid, loop_current, loop_key, loop_next, NULL};
    if (spl_overrides_iteration(object) || !spl_require_iteration_by_value(by_reference)) return NULL;
    return iterator_allocate(sizeof(Iterator), &methods, value_object(object_retain(object)));
}

static void create_heap(Object *object) {
    *heap_of(object) = (BinaryHeap){
        .override = OVERRIDE_OF(object, "compare"),
        .flags = is_queue(object) ? EXTRACTS_DATA : 0,
        .is_reversed = object_is(object, CLASS(SplMinHeap)),
    };
}

static void destroy_heap(Object *object) {
    BinaryHeap old = *heap_of(object);
    *heap_of(object) = (BinaryHeap){.is_changing = true};
    for (size_t i = 0; i < old.count; i++) release_item(old.items[i]);
    heap_free(old.items);
}

static void clone_heap(Object *copy, Object *original) {
    const BinaryHeap *source = heap_of(original);
    BinaryHeap *items = heap_of(copy);
    *items = *source;
    items->is_changing = false;
    items->items = source->capacity ? heap_allocate(source->capacity * sizeof(Item)) : NULL;
    for (size_t i = 0; i < source->count; i++)
        items->items[i] = (Item){value_retain(source->items[i].priority), value_retain(source->items[i].data)};
}

static void visit_heap(Object *object, Visitor *visitor) {
    const BinaryHeap *items = heap_of(object);
    for (size_t i = 0; i < items->count; i++) {
        visit_value(visitor, items->items[i].priority);
        visit_value(visitor, items->items[i].data);
    }
}

static int64_t count_heap(Object *object) {
    Function *override = OVERRIDE_OF(object, "count");
    return override ? take_int(function_call(override, object, NO_ARGUMENTS)) : php_SplHeap__count(object);
}

#define HEAP_HANDLERS                                                                                            \
    .native_size = NATIVE_SIZE(BinaryHeap), .create = create_heap, .destroy = destroy_heap, .clone = clone_heap, \
    .visit = visit_heap, .count = count_heap, .iterate = iterate_heap

const ObjectHandlers handlers_SplHeap = {HEAP_HANDLERS};
const ObjectHandlers handlers_SplPriorityQueue = {HEAP_HANDLERS};

void php_SplHeap__insert(Object *self, Value value) {
    if (require_changeable(heap_of(self))) insert_item(self, value, VALUE_UNDEFINED);
}

void php_SplPriorityQueue__insert(Object *self, Value value, Value priority) {
    if (require_changeable(heap_of(self))) insert_item(self, priority, value);
}

static bool require_items(const BinaryHeap *items, const char *action) {
    if (!items->count) throw_error(CLASS(RuntimeException), "Can't %s an empty heap", action);
    return items->count;
}

Value php_SplHeap__extract(Object *self) {
    const BinaryHeap *items = heap_of(self);
    if (!require_changeable(items) || !require_items(items, "extract from")) return VALUE_NULL;
    Item root = take_root(self);
    Value value = item_as(&root, items->flags);
    release_item(root);
    return value;
}

Value php_SplHeap__current(Object *self) {
    const BinaryHeap *items = heap_of(self);
    return items->count ? item_as(items->items, items->flags) : VALUE_NULL;
}

Value php_SplHeap__top(Object *self) {
    const BinaryHeap *items = heap_of(self);
    return require_intact(items) && require_items(items, "peek at") ? php_SplHeap__current(self) : VALUE_NULL;
}

void php_SplHeap__next(Object *self) {
    if (require_changeable(heap_of(self)) && heap_of(self)->count) release_item(take_root(self));
}

int64_t php_SplHeap__count(Object *self) { return (int64_t)heap_of(self)->count; }
bool php_SplHeap__isEmpty(Object *self) { return heap_of(self)->count == 0; }
void php_SplHeap__rewind(UNUSED Object *self) {}
int64_t php_SplHeap__key(Object *self) { return php_SplHeap__count(self) - 1; }
bool php_SplHeap__valid(Object *self) { return heap_of(self)->count; }
void php_SplHeap__recoverFromCorruption(Object *self) { heap_of(self)->is_corrupted = false; }
bool php_SplHeap__isCorrupted(Object *self) { return heap_of(self)->is_corrupted; }
int64_t php_SplMinHeap__compare(UNUSED Object *self, Value left, Value right) { return values_compare(right, left); }
int64_t php_SplMaxHeap__compare(UNUSED Object *self, Value left, Value right) { return values_compare(left, right); }
int64_t php_SplPriorityQueue__getExtractFlags(Object *self) { return heap_of(self)->flags; }

int64_t php_SplPriorityQueue__setExtractFlags(Object *self, int64_t flags) {
    if (flags & EXTRACTS_BOTH) return heap_of(self)->flags = flags & EXTRACTS_BOTH;
    throw_error(CLASS(RuntimeException), "Must specify at least one extract flag");
    return 0;
}

static Value items_as_list(const BinaryHeap *items) {
    Array *list = array_new(items->count);
    for (size_t i = 0; i < items->count; i++) array_append(list, item_as(&items->items[i], EXTRACTS_BOTH));
    return value_array(list);
}

Array *php_SplHeap____debugInfo(Object *self) {
    const Class *owner = is_queue(self) ? &class_SplPriorityQueue : &class_SplHeap;
    Array *members = spl_members_of(self);
    spl_add_private_member(members, owner, "flags", value_int(heap_of(self)->flags));
    spl_add_private_member(members, owner, "isCorrupted", value_bool(heap_of(self)->is_corrupted));
    spl_add_private_member(members, owner, "heap", items_as_list(heap_of(self)));
    return members;
}

Array *php_SplHeap____serialize(Object *self) {
    const BinaryHeap *items = heap_of(self);
    if (require_intact(items) && items->is_changing)
        throw_error(CLASS(RuntimeException), "Cannot serialize heap while it is being modified.");
    if (has_thrown()) return NULL;
    Array *state = array_new_hashed(2);
    array_set_c(state, "flags", value_int(items->flags));
    array_set_c(state, "heap_elements", items_as_list(items));
    return spl_list_taking(ARGUMENTS(value_array(spl_members_of(self)), value_array(state)));
}

static bool restore_item(Object *self, Value element) {
    if (!is_queue(self)) {
        insert_item(self, element, VALUE_UNDEFINED);
        return true;
    }
    if (element.tag != TAG_ARRAY || array_count(element.array) != 2) return false;
    const Value *data = array_find_c(element.array, "data"), *priority = array_find_c(element.array, "priority");
    if (data && priority) insert_item(self, value_deref(*priority), value_deref(*data));
    return data && priority;
}

static bool restore_state(Object *self, const Array *state) {
    const Value *flags = array_find_c(state, "flags"), *elements = array_find_c(state, "heap_elements");
    if (!flags || flags->tag != TAG_INT || !elements || elements->tag != TAG_ARRAY) return false;
    if (is_queue(self) ? !(flags->integer & EXTRACTS_BOTH) : flags->integer != 0) return false;
    heap_of(self)->flags = flags->integer & EXTRACTS_BOTH;
    ARRAY_FOR_EACH(entry, elements->array) {
        if (!restore_item(self, entry.value) || has_thrown()) return false;
    }
    return true;
}

void php_SplHeap____unserialize(Object *self, Array *data) {
    if (!require_changeable(heap_of(self))) return;
    Value fields[2];
    if (array_count(data) == 2 && spl_read_fields(data, 2, (Tag[]){TAG_ARRAY, TAG_ARRAY}, fields)) {
        spl_load_members(self, fields[0].array);
        if (!has_thrown() && restore_state(self, fields[1].array)) return;
    }
    throw_error(CLASS(Exception), "Invalid serialization data for %s object", self->class->name->bytes);
}
