#include "rt/core/ops/fast_support.h"

#include <math.h>

#include "core_stubs.h"
#include "rt/core/calls/dispatch.h"
#include "rt/core/calls/method_memos.h"
#include "rt/core/calls/run.h"
#include "rt/core/ops/operations.h"
#include "rt/core/ops/quick.h"
#include "rt/core/values/compare.h"
#include "rt/core/values/convert.h"
#include "rt/core/values/reference.h"

void frame_link(Frame *frame, Function *function, void *receiver, size_t argument_count) {
    if (UNLIKELY((char *)frame < request.stack_limit)) stack_overflow();
    frame->caller = request.frame;
    frame->function = function;
    frame->receiver = receiver;
    frame->argument_count = (uint32_t)argument_count;
    frame->flags = 0;
    request.frame = frame;
}

INLINE const Value *or_undefined(const Value *element) {
    static const Value undefined;
    return element ? element : &undefined;
}

const Value *array_look_up_int(const Array *array, int64_t index) { return or_undefined(array_find_int(array, index)); }
const Value *array_look_up_name(const Array *array, String *name) { return or_undefined(array_find_name(array, name)); }
const Value *array_look_up_string(const Array *array, String *key) {
    return or_undefined(array_find(array, key_string(key)));
}

const Value *array_look_up_noting(const Array *array, String *name, uint32_t *position) {
    const Value *element = array_find_name(array, name);
    if (element) *position = (uint32_t)((const Bucket *)element - array->buckets);
    return or_undefined(element);
}

Value *array_place_noting(Array *array, String *name, uint32_t *position) {
    Value *element = array_place_name(array, name);
    *position = (uint32_t)((const Bucket *)element - array->buckets);
    return element;
}

Value *array_place_string(Array *array, String *key) { return array_place(array, key_string(key)); }
Array *array_for_place(size_t tag, Array *array) { return tag == TAG_ARRAY ? array_unshare(array) : array_new(0); }

Array *array_for_name(size_t tag, Array *array) {
    if (tag == TAG_ARRAY && array != &empty_array) return array_unshare(array);
    if (tag == TAG_ARRAY) array->header.refs--;
    return array_new_hashed(0);
}

static APART void pop_slowly(Array *array, Value *taken) { *taken = array_pop(array); }

void array_pop_into(Array *array, Value *taken) {
    uint32_t last = array->count - 1;
    if (UNLIKELY(array->packed_used != array->count || array->next_index > array->count || array_is_watched(array))) {
        pop_slowly(array, taken);
        return;
    }
    array->next_index = array->packed_used = array->used = array->count = last;
    array->cursor = 0;
    Value value = value_unwrap((Value){.bits = array->values[last].bits, .tag = array->values[last].tag});
    value_move(taken, &value);
}

void array_shift_into(Array *array, Value *taken) { *taken = array_shift(array); }

const Value *array_move_to_end(Array *array) {
    static const Value none = {.tag = TAG_FALSE};
    uint32_t last = array_seek_back(array, array_end(array));
    array_set_cursor(array, last);
    return last == NO_POSITION ? &none : array_slot_at(array, last);
}

bool array_holds_string(const Array *array, const String *wanted) {
    for (uint32_t position = 0; position < array_end(array); position++) {
        const Value *element = past_reference(array_slot_at(array, position));
        if (element->tag == TAG_STRING && quick_strings_equal(element->string, wanted)) return true;
    }
    return false;
}

size_t array_seek_or_end(const Array *array, size_t position) {
    uint32_t found = array_seek(array, (uint32_t)position);
    return found == NO_POSITION ? array->used : found;
}

Reference *reference_to_payload(size_t tag, uint64_t bits) {
    return reference_new((Value){.bits = bits, .tag = tag ? (Tag)tag : TAG_NULL});
}

void payload_release(size_t tag, uint64_t bits) { value_release((Value){.bits = bits, .tag = (Tag)tag}); }

int64_t payload_truth(size_t tag, uint64_t bits) {
    Value value = {.bits = bits, .tag = (Tag)tag};
    return tag == TAG_FLOAT && isnan(value.real) ? TRUTH_OF_NAN : value_to_bool(value);
}

bool payloads_identical(size_t tag, uint64_t left, uint64_t right) {
    Value first = {.bits = left}, second = {.bits = right};
    if (tag == TAG_STRING) return string_equals(first.string, second.string);
    return tag <= TAG_TRUE || (tag == TAG_FLOAT ? first.real == second.real : left == right);
}

bool strings_identical(const String *left, const String *right) { return quick_strings_equal(left, right); }

int64_t strings_order(const String *left, const String *right) {
    int order = strings_compare_loosely(left, right);
    return (order > 0) - (order < 0);
}

String *string_part(String *string, int64_t offset, int64_t length) {
    int64_t whole = (int64_t)string->length;
    int64_t start = offset > whole    ? whole
                    : offset >= 0     ? offset
                    : offset < -whole ? 0
                                      : whole + offset,
            rest = whole - start;
    return string_slice(string, (size_t)start,
                        (size_t)(length > rest    ? rest
                                 : length >= 0    ? length
                                 : length < -rest ? 0
                                                  : rest + length));
}

String *string_extend(String *string, String *tail) {
    if (LIKELY(string->length && string != tail)) return string_append(string, tail->bytes, tail->length);
    String *joined = string->length ? string_concat(string, tail) : string_retain(tail);
    string_release(string);
    return joined;
}

String *string_extend_by_int(String *string, int64_t tail) {
    return strings_join_onto(string, (Value[]){value_int(tail)}, 1);
}

bool constant_confirm(String *name, String *fallback, Site *site, size_t tag, uint64_t bits) {
    const Value *value = site->target;
    Constant *constant = value ? NULL : constant_find(name);
    if (!value && !constant && fallback) constant = constant_find(fallback);
    if (constant && !constant_is_deprecated(constant)) value = constant_value(constant);
    bool is_confirmed = value && value->tag == tag && value->bits == bits;
    if (value) site_fill(site, NULL, value, (size_t)is_confirmed, false);
    return is_confirmed;
}

bool result_is_unwanted(const Counted *result, const Frame *frame) {
    return counted_holders(result) <= 2 && call_is_discarded(request.frame == frame ? frame->caller : request.frame);
}

// Whether anything else is callable can depend on the frame.
bool object_has_type(Object *object, const Type *type, Class *scope, void *receiver) {
    if (type->mask & TYPE_CALLABLE) return object->class == &class_Closure || object->class->magic.invoke;
    return type_accepts(type, value_object(object), scope, receiver_class(receiver));
}

// Until the class is found, the site's detail is one more than the number of classes when it was last looked for.
bool class_is_subtype_named(const Class *class, String *name, Site *site) {
    if (UNLIKELY(!site->target || !(((Class *)site->target)->flags & CLASS_LINKED))) {
        size_t generation = (request.classes ? array_count(request.classes) : 0) + 1;
        if (site->target || site->detail != generation) site_fill(site, NULL, class_find(name), generation, false);
    }
    return site->target && class_is_subtype(class, site->target);
}

bool class_inherits(const Class *class, const Function *method) {
    return class_recall_method(class, method->name) == method;
}

bool takes_by_value(const Function *function, size_t position) {
    return !code_wants_reference(function->code, position);
}

static APART Function *fill_memo(const Class *class, const void *selector, String *name, const Function *caller) {
    Function *method = method_look_up(class, name, caller->scope);
    if (!method || (method->modifiers & (MODIFIER_STATIC | MODIFIER_ABSTRACT)) ||
        !method_is_visible(method, caller->scope))
        return NULL;
    bool is_for_all = (method->modifiers & (MODIFIER_PUBLIC | MODIFIER_SHADOWS_PRIVATE)) == MODIFIER_PUBLIC;
    if (is_for_all || selector != name)
        method_memo_set(class, selector, method, selector == name ? NULL : caller->scope);
    return method;
}

Function *method_by_memo(const Class *class, const void *selector, String *name, const Function *caller) {
    const MethodMemo *memo = method_memo_for(class, selector);
    return LIKELY(method_memo_is_for(memo, class, selector)) ? memo->method : fill_memo(class, selector, name, caller);
}

bool guard_must_fail(void) {
    static PER_REQUEST uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return (state >> 16) % 7 == 0;
}
