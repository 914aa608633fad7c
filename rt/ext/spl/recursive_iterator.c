// rt/ext/spl/recursive_iterator.c: RecursiveIteratorIterator, a depth-first walk, and RecursiveTreeIterator.
//
// Any call to PHP code may move the walk, so the top level is looked up afresh after each.
#include <limits.h>

#include "rt/ext/spl/outer_iterator.h"

enum {
    LEAVES_ONLY = CONSTANT_RecursiveIteratorIterator__LEAVES_ONLY,
    SELF_FIRST = CONSTANT_RecursiveIteratorIterator__SELF_FIRST,
    CHILD_FIRST = CONSTANT_RecursiveIteratorIterator__CHILD_FIRST,
    PREFIX_COUNT = CONSTANT_RecursiveTreeIterator__PREFIX_RIGHT + 1,
};

// What a level does next.
typedef enum Phase { PHASE_ADVANCE, PHASE_EXAMINE, PHASE_YIELD_PARENT, PHASE_DESCEND } Phase;

typedef struct Level {
    Object *object;
    Iterator *iterator;
    Value current;  // for spl_remembered_current
    Phase phase;
} Level;

typedef struct Walk {
    Level *levels;
    size_t level_count, capacity;  // no levels until constructed
    int64_t mode, flags, max_depth;
    bool is_under_way;
    String *prefixes[PREFIX_COUNT], *postfix;  // of a tree; NULL for the default
} Walk;

static Level *top(const Walk *walk) { return &walk->levels[walk->level_count - 1]; }

static bool push_level(Walk *walk, Object *object) {
    Iterator *iterator = iterator_new(object, false);
    if (!iterator) return false;
    if (walk->level_count == walk->capacity) {
        walk->capacity = 2 * walk->capacity + 4;
        walk->levels = heap_resize(walk->levels, walk->capacity * sizeof(Level));
    }
    walk->levels[walk->level_count++] = (Level){object_retain(object), iterator, VALUE_UNDEFINED, PHASE_EXAMINE};
    return true;
}

static void release_level(Level level) {
    value_release(level.current);
    iterator_release(level.iterator);
    object_release(level.object);
}

static void pop_levels(Walk *walk, size_t kept) {
    while (walk->level_count > kept) release_level(walk->levels[--walk->level_count]);
}

static Iterator *hold(const Level *level) {
    level->iterator->box.header.refs++;
    return level->iterator;
}

static void move_level(Walk *walk, bool rewinds) {
    Iterator *iterator = hold(top(walk));
    value_replace(&top(walk)->current, VALUE_UNDEFINED);
    (rewinds ? iterator->methods->rewind : iterator->methods->next)(iterator);
    iterator_release(iterator);
}

static bool level_is_valid(const Level *level) {
    Iterator *iterator = hold(level);
    bool is_valid = iterator->methods->valid(iterator);
    iterator_release(iterator);
    return is_valid;
}

static Value ask_level(const Level *level, String *method) {
    Object *object = object_retain(level->object);
    Value answer = function_call(table_find(object->class->methods, method), object, NO_ARGUMENTS);
    object_release(object);
    return answer;
}

static void notify(Object *self, Function *override) {
    if (override) value_release(function_call(override, self, NO_ARGUMENTS));
}

static Value ask(Object *self, Function *override, String *method) {
    return override ? function_call(override, self, NO_ARGUMENTS) : ask_level(top(NATIVE(Walk, self)), method);
}

// These take one step of the walk, and return whether it must go on to find an element.

static bool yield_element(Object *self, Walk *walk, Phase next) {
    notify(self, OVERRIDE_OF(self, "nextelement"));
    top(walk)->phase = next;
    return false;
}

static bool ascend(Object *self, Walk *walk) {
    if (walk->level_count == 1) return false;
    notify(self, OVERRIDE_OF(self, "endchildren"));
    if (!recovers_from_child(walk->flags)) return false;
    if (walk->level_count > 1) pop_levels(walk, walk->level_count - 1);
    return true;
}

static bool examine(Object *self, Walk *walk) {
    if (!level_is_valid(top(walk))) return ascend(self, walk);
    bool has_children = take_truth(ask(self, OVERRIDE_OF(self, "callhaschildren"), LITERAL("haschildren")));
    top(walk)->phase = PHASE_ADVANCE;
    if (!recovers_from_child(walk->flags)) return false;
    bool may_descend = walk->max_depth == -1 || (size_t)walk->max_depth >= walk->level_count;
    if (has_children && may_descend && walk->mode >= LEAVES_ONLY && walk->mode <= CHILD_FIRST) {
        top(walk)->phase = walk->mode == SELF_FIRST ? PHASE_YIELD_PARENT : PHASE_DESCEND;
        return true;
    }
    if (has_children && walk->mode == LEAVES_ONLY) return true;
    yield_element(self, walk, PHASE_ADVANCE);
    recovers_from_child(walk->flags);
    return false;
}

static bool descend(Object *self, Walk *walk) {
    Value children = ask(self, OVERRIDE_OF(self, "callgetchildren"), LITERAL("getchildren"));
    if (has_thrown()) {
        if (recovers_from_child(walk->flags)) top(walk)->phase = PHASE_ADVANCE;
        return true;
    }
    if (value_is_instance(children, CLASS(RecursiveIterator))) {
        top(walk)->phase = walk->mode == CHILD_FIRST ? PHASE_YIELD_PARENT : PHASE_ADVANCE;
        if (push_level(walk, children.object)) move_level(walk, true);
    } else {
        throw_error(CLASS(UnexpectedValueException),
                    "Objects returned by RecursiveIterator::getChildren() must implement RecursiveIterator");
    }
    value_release(children);
    if (has_thrown()) return false;
    notify(self, OVERRIDE_OF(self, "beginchildren"));
    return recovers_from_child(walk->flags);
}

static bool take_step(Object *self, Walk *walk) {
    switch (top(walk)->phase) {
    case PHASE_ADVANCE: move_level(walk, false); return recovers_from_child(walk->flags) && examine(self, walk);
    case PHASE_EXAMINE: return examine(self, walk);
    case PHASE_YIELD_PARENT: return yield_element(self, walk, walk->mode == SELF_FIRST ? PHASE_DESCEND : PHASE_ADVANCE);
    default: return descend(self, walk);
    }
}

// NULL after throwing.
static Walk *walk_of(Object *self) {
    Walk *walk = NATIVE(Walk, self);
    if (LIKELY(walk->level_count)) return walk;
    throw_error(CLASS(Error), "The %s instance wasn't initialized properly", self->class->name->bytes);
    return NULL;
}

void php_RecursiveIteratorIterator__next(Object *self) {
    Walk *walk = walk_of(self);
    while (!has_thrown() && take_step(self, walk)) continue;
}

void php_RecursiveIteratorIterator__rewind(Object *self) {
    Walk *walk = walk_of(self);
    if (!walk) return;
    while (walk->level_count > 1) {
        pop_levels(walk, walk->level_count - 1);
        notify(self, OVERRIDE_OF(self, "endchildren"));
    }
    top(walk)->phase = PHASE_EXAMINE;
    move_level(walk, true);
    if (!walk->is_under_way) notify(self, OVERRIDE_OF(self, "beginiteration"));
    walk->is_under_way = true;
    php_RecursiveIteratorIterator__next(self);
}

bool php_RecursiveIteratorIterator__valid(Object *self) {
    Walk *walk = walk_of(self);
    if (!walk) return false;
    for (size_t depth = walk->level_count; depth-- > 0;)
        if (depth < walk->level_count && level_is_valid(&walk->levels[depth])) return true;
    if (walk->is_under_way) notify(self, OVERRIDE_OF(self, "enditeration"));
    walk->is_under_way = false;
    return false;
}

Value php_RecursiveIteratorIterator__key(Object *self) {
    const Walk *walk = walk_of(self);
    if (!walk) return VALUE_NULL;
    Iterator *iterator = hold(top(walk));
    Value key = iterator->methods->key(iterator);
    iterator_release(iterator);
    return key;
}

Value php_RecursiveIteratorIterator__current(Object *self) {
    const Walk *walk = walk_of(self);
    if (!walk) return VALUE_NULL;
    Iterator *iterator = hold(top(walk));
    Value memo = value_retain(top(walk)->current), current = spl_remembered_current(iterator, &memo);
    if (top(walk)->iterator == iterator)
        value_replace(&top(walk)->current, memo);
    else
        value_release(memo);
    iterator_release(iterator);
    return current;
}

// The iterator itself or what it makes, if it is an aggregate. NULL after throwing.
static Object *root_iterator(Value source) {
    if (source.tag != TAG_OBJECT) {
        throw_argument_error(CLASS(TypeError), 1, "must be of type object, %s given", value_name(source));
        return NULL;
    }
    bool is_aggregate = object_is(source.object, CLASS(IteratorAggregate));
    return is_aggregate ? spl_iterator_of_aggregate(source.object, source.object->class) : object_retain(source.object);
}

static void start_walk(Walk *walk, OWNED Object *root, int64_t mode, int64_t flags) {
    if (!root) return;
    if (!object_is(root, CLASS(RecursiveIterator))) {
        throw_error(CLASS(InvalidArgumentException),
                    "An instance of RecursiveIterator or IteratorAggregate creating it is required");
    } else if (push_level(walk, root)) {
        Level old_root = walk->levels[0];
        walk->levels[0] = *top(walk);
        *top(walk) = old_root;
        pop_levels(walk, 1);
        walk->mode = mode;
        walk->flags = flags;
        walk->max_depth = -1;
        walk->is_under_way = false;
    }
    object_release(root);
}

void php_RecursiveIteratorIterator____construct(Object *self, Value iterator, int64_t mode, int64_t flags) {
    start_walk(NATIVE(Walk, self), root_iterator(iterator), mode, flags);
}

int64_t php_RecursiveIteratorIterator__getDepth(Object *self) {
    return walk_of(self) ? (int64_t)NATIVE(Walk, self)->level_count - 1 : 0;
}

Object *php_RecursiveIteratorIterator__getSubIterator(Object *self, Value level) {
    const Walk *walk = walk_of(self);
    if (!walk) return NULL;
    uint64_t depth = level.tag == TAG_NULL ? walk->level_count - 1 : level.bits;
    return depth < walk->level_count ? object_retain(walk->levels[depth].object) : NULL;
}

Object *php_RecursiveIteratorIterator__getInnerIterator(Object *self) {
    return php_RecursiveIteratorIterator__getSubIterator(self, VALUE_NULL);
}

void php_RecursiveIteratorIterator__beginIteration(UNUSED Object *self) {}

bool php_RecursiveIteratorIterator__callHasChildren(Object *self) {
    return NATIVE(Walk, self)->level_count && take_truth(ask(self, NULL, LITERAL("haschildren")));
}

Object *php_RecursiveIteratorIterator__callGetChildren(Object *self) {
    Value children = walk_of(self) ? ask(self, NULL, LITERAL("getchildren")) : VALUE_NULL;
    if (children.tag == TAG_OBJECT) return children.object;
    value_release(children);
    return NULL;
}

void php_RecursiveIteratorIterator__setMaxDepth(Object *self, int64_t depth) {
    if (depth < -1)
        throw_argument_error(CLASS(ValueError), 1, "must be greater than or equal to -1");
    else if (walk_of(self))
        NATIVE(Walk, self)->max_depth = depth > INT_MAX ? INT_MAX : depth;
}

Value php_RecursiveIteratorIterator__getMaxDepth(Object *self) {
    const Walk *walk = walk_of(self);
    return walk && walk->max_depth != -1 ? value_int(walk->max_depth) : VALUE_FALSE;
}

// Handlers.

static void loop_rewind(Iterator *loop) { php_RecursiveIteratorIterator__rewind(loop->subject.object); }
static bool loop_valid(Iterator *loop) { return php_RecursiveIteratorIterator__valid(loop->subject.object); }
static Value loop_current(Iterator *loop) { return php_RecursiveIteratorIterator__current(loop->subject.object); }
static Value loop_key(Iterator *loop) { return php_RecursiveIteratorIterator__key(loop->subject.object); }
static void loop_next(Iterator *loop) { php_RecursiveIteratorIterator__next(loop->subject.object); }
static void loop_end(Iterator *loop) { pop_levels(NATIVE(Walk, loop->subject.object), 1); }

static Iterator *iterate_walk(Object *object, bool by_reference) {
    static const IteratorMethods methods = {loop_rewind, loop_valid, loop_current, loop_key, loop_next, loop_end};
    if (spl_overrides_iteration(object) || object_is(object, CLASS(RecursiveTreeIterator))) return NULL;
    if (spl_require_iteration_by_value(by_reference) && !NATIVE(Walk, object)->level_count)
        throw_error(CLASS(Error), "Object is not initialized");
    return has_thrown() ? NULL : iterator_allocate(sizeof(Iterator), &methods, value_object(object_retain(object)));
}

static void destroy_walk(Object *object) {
    Walk *walk = NATIVE(Walk, object);
    pop_levels(walk, 0);
    heap_free(walk->levels);
    for (size_t i = 0; i < PREFIX_COUNT; i++) string_release(walk->prefixes[i]);
    string_release(walk->postfix);
}

static void visit_walk(Object *object, Visitor *visitor) {
    const Walk *walk = NATIVE(Walk, object);
    for (size_t i = 0; i < walk->level_count; i++) {
        visit_value(visitor, value_object(walk->levels[i].object));
        visit_value(visitor, value_box(&walk->levels[i].iterator->box));
        visit_value(visitor, walk->levels[i].current);
    }
}

static Function *method_of_level(Object **object, String *name) {
    const Walk *walk = NATIVE(Walk, *object);
    return walk->level_count ? spl_forward_method(object, top(walk)->object, name) : NULL;
}

const ObjectHandlers handlers_RecursiveIteratorIterator = {
    .native_size = NATIVE_SIZE(Walk),
    .destroy = destroy_walk,
    .visit = visit_walk,
    .iterate = iterate_walk,
    .missing_method = method_of_level,
};

// RecursiveTreeIterator.

void php_RecursiveTreeIterator____construct(Object *self, Value iterator, int64_t flags, int64_t caching_flags,
                                            int64_t mode) {
    Object *root = root_iterator(iterator);
    if (!root) return;
    Object *ahead =
        object_construct(CLASS(RecursiveCachingIterator), ARGUMENTS(value_object(root), value_int(caching_flags)));
    object_release(root);
    start_walk(NATIVE(Walk, self), ahead, mode, flags);
}

static void add_prefix_part(Buffer *line, const Walk *walk, size_t part) {
    static const char *const defaults[PREFIX_COUNT] = {"", "| ", "  ", "|-", "\\-", ""};
    if (walk->prefixes[part])
        buffer_add_string(line, walk->prefixes[part]);
    else
        buffer_add_c(line, defaults[part]);
}

static void add_prefix(Buffer *line, const Walk *walk) {
    add_prefix_part(line, walk, CONSTANT_RecursiveTreeIterator__PREFIX_LEFT);
    for (size_t depth = 0; depth < walk->level_count; depth++) {
        size_t part = depth + 1 < walk->level_count ? CONSTANT_RecursiveTreeIterator__PREFIX_MID_HAS_NEXT
                                                    : CONSTANT_RecursiveTreeIterator__PREFIX_END_HAS_NEXT;
        bool has_next = METHOD_OF(walk->levels[depth].object, "hasnext") &&
                        take_truth(ask_level(&walk->levels[depth], LITERAL("hasnext")));
        add_prefix_part(line, walk, has_next ? part : part + 1);
    }
    add_prefix_part(line, walk, CONSTANT_RecursiveTreeIterator__PREFIX_RIGHT);
}

static Value decorated(const Walk *walk, OWNED String *text) {
    Buffer line = {0};
    add_prefix(&line, walk);
    buffer_add_string(&line, text);
    if (walk->postfix) buffer_add_string(&line, walk->postfix);
    string_release(text);
    return value_string(buffer_finish(&line));
}

Value php_RecursiveTreeIterator__key(Object *self) {
    const Walk *walk = NATIVE(Walk, self);
    Value key = php_RecursiveIteratorIterator__key(self);
    if (has_thrown() || (walk->flags & CONSTANT_RecursiveTreeIterator__BYPASS_KEY)) return key;
    String *text = value_to_string(key);
    value_release(key);
    return decorated(walk, text);
}

String *php_RecursiveTreeIterator__getEntry(Object *self) {
    Value current = php_RecursiveIteratorIterator__current(self);
    String *text = current.tag == TAG_ARRAY ? string_from_c("Array") : value_to_string(current);
    value_release(current);
    return text;
}

Value php_RecursiveTreeIterator__current(Object *self) {
    const Walk *walk = NATIVE(Walk, self);
    if (walk->flags & CONSTANT_RecursiveTreeIterator__BYPASS_CURRENT)
        return php_RecursiveIteratorIterator__current(self);
    return decorated(walk, php_RecursiveTreeIterator__getEntry(self));
}

String *php_RecursiveTreeIterator__getPrefix(Object *self) {
    Buffer prefix = {0};
    if (walk_of(self)) add_prefix(&prefix, NATIVE(Walk, self));
    return buffer_finish(&prefix);
}

String *php_RecursiveTreeIterator__getPostfix(Object *self) {
    const Walk *walk = walk_of(self);
    return walk && walk->postfix ? string_retain(walk->postfix) : string_empty();
}

static void replace_string(String **holder, String *text) {
    string_release(*holder);
    *holder = string_retain(text);
}

void php_RecursiveTreeIterator__setPostfix(Object *self, String *postfix) {
    if (walk_of(self)) replace_string(&NATIVE(Walk, self)->postfix, postfix);
}

void php_RecursiveTreeIterator__setPrefixPart(Object *self, int64_t part, String *value) {
    if (part < 0 || part >= PREFIX_COUNT)
        throw_argument_error(CLASS(ValueError), 1, "must be a RecursiveTreeIterator::PREFIX_* constant");
    else if (walk_of(self))
        replace_string(&NATIVE(Walk, self)->prefixes[part], value);
}
