// rt/core/errors/throwable.c: the classes Exception, Error and ErrorException.
#include "rt/core/errors/throwable.h"

#include <inttypes.h>

#include "core_stubs.h"
#include "rt/core/request/ini.h"
#include "rt/core/values/convert.h"
#include "rt/core/values/reference.h"

_Static_assert(SLOT_Exception__previous == SLOT_Error__previous, "Exception and Error have one layout");

static Class *base_class(const Object *throwable) {
    Class *class = throwable->class;
    while (class->parent) class = class->parent;
    return class;
}

// Whether a subclass may have taken the property over, by a hook or by unsetting it.
static bool is_intercepted(const Object *throwable, uint32_t slot) {
    return UNLIKELY(throwable->slots[slot].tag == TAG_UNDEFINED || (throwable->class->flags & CLASS_HAS_HOOKS));
}

static Value read_slot(Object *throwable, uint32_t slot, Fetch fetch) {
    if (!is_intercepted(throwable, slot)) return value_copy(throwable->slots[slot]);
    return object_read(throwable, throwable->class->slot_properties[slot]->name, base_class(throwable), fetch);
}

static void write_slot(Object *throwable, uint32_t slot, OWNED Value value) {
    if (is_intercepted(throwable, slot))
        object_write(throwable, throwable->class->slot_properties[slot]->name, base_class(throwable), value);
    else
        slot_assign(&throwable->slots[slot], value);
}

String *throwable_text(Object *throwable, uint32_t slot) {
    Value value = read_slot(throwable, slot, FETCH_READ);
    String *text = value_to_string(value);
    value_release(value);
    return text;
}

static int64_t read_int(Object *throwable, uint32_t slot, Fetch fetch) {
    Value value = read_slot(throwable, slot, fetch);
    int64_t integer = value_to_int(value);
    value_release(value);
    return integer;
}

int64_t throwable_line(Object *throwable) { return read_int(throwable, SLOT_Exception__line, FETCH_QUIET); }

// ArrayObject can put any object there, whatever the property's type.
static Object *previous_of(const Object *throwable) {
    Value previous = value_deref(throwable->slots[SLOT_Exception__previous]);
    return value_is_instance(previous, CLASS(Throwable)) ? previous.object : NULL;
}

void throwable_set_location(Object *throwable, Location location) {
    String *file = location.file ? location.file : LITERAL("[no active file]");
    slot_assign(&throwable->slots[SLOT_Exception__file], value_string(string_retain(file)));
    slot_assign(&throwable->slots[SLOT_Exception__line], value_int(location.line));
}

static void record_origin(Object *throwable) {
    int options = ini_bool(INI_ZEND_EXCEPTION_IGNORE_ARGS) ? BACKTRACE_WITHOUT_ARGUMENTS : 0;
    throwable_set_location(throwable, current_location());
    value_replace(&throwable->slots[SLOT_Exception__trace], value_array(backtrace_capture(request.frame, options, 0)));
}

const ObjectHandlers handlers_Exception = {.create = record_origin};
const ObjectHandlers handlers_Error = {.create = record_origin};

Object *throwable_new(Class *class, String *message, int64_t code) {
    Object *pending = exception_take(), *throwable = object_new(class);
    if (throwable && message) write_slot(throwable, SLOT_Exception__message, value_string(string_retain(message)));
    if (throwable && code) write_slot(throwable, SLOT_Exception__code, value_int(code));
    if (pending && has_thrown())
        throwable_chain(request.exception, pending);
    else if (pending)
        request.exception = pending;
    return throwable;
}

// Sets or clears COUNTED_VISITING along a chain, which may be a cycle.
static void mark_chain(Object *link, bool is_marked) {
    for (; link && !(link->header.flags & COUNTED_VISITING) == is_marked; link = previous_of(link))
        link->header.flags ^= COUNTED_VISITING;
}

// The last of the chain from `throwable`, or NULL if that chain is a cycle or meets the one from `other`.
static Object *free_end_of_chain(Object *throwable, Object *other) {
    Object *end = throwable;
    size_t steps = 0;
    mark_chain(other, true);
    while (!(end->header.flags & COUNTED_VISITING) && previous_of(end) && steps++ < object_id_limit())
        end = previous_of(end);
    bool is_free = !(end->header.flags & COUNTED_VISITING) && !previous_of(end);
    mark_chain(other, false);
    return is_free ? end : NULL;
}

void throwable_chain(Object *throwable, Object *previous) {
    if (!previous) return;
    bool is_chainable = !exception_is_unwind(throwable) && !exception_is_unwind(previous);
    Object *end = is_chainable ? free_end_of_chain(throwable, previous) : NULL;
    if (end)
        slot_assign(&end->slots[SLOT_Exception__previous], value_object(previous));
    else
        object_release(previous);
}

void php_Exception____clone(UNUSED Object *self) {
    throw_error(CLASS(Exception), "Cannot clone object using __clone()");
}

void php_Exception____construct(Object *self, String *message, int64_t code, Object *previous) {
    if (builtin_argument_count()) write_slot(self, SLOT_Exception__message, value_string(string_retain(message)));
    if (code && !has_thrown()) write_slot(self, SLOT_Exception__code, value_int(code));
    if (previous && !has_thrown()) write_slot(self, SLOT_Exception__previous, value_object(object_retain(previous)));
}

void php_ErrorException____construct(Object *self, String *message, int64_t code, int64_t severity, String *filename,
                                     Value line, Object *previous) {
    php_Exception____construct(self, message, code, previous);
    if (!has_thrown()) write_slot(self, SLOT_ErrorException__severity, value_int(severity));
    if (filename && !has_thrown()) write_slot(self, SLOT_Exception__file, value_string(string_retain(filename)));
    if ((filename || line.tag == TAG_INT) && !has_thrown())
        write_slot(self, SLOT_Exception__line, line.tag == TAG_INT ? line : value_int(0));
}

static void unset_unless(Object *self, uint32_t slot, Tag tag) {
    Tag actual = value_deref(self->slots[slot]).tag;
    if (actual > TAG_NULL && actual != tag)
        object_unset(self, self->class->slot_properties[slot]->name, base_class(self));
}

void php_Exception____wakeup(Object *self) {
    unset_unless(self, SLOT_Exception__message, TAG_STRING);
    unset_unless(self, SLOT_Exception__code, TAG_INT);
}

String *php_Exception__getMessage(Object *self) { return throwable_text(self, SLOT_Exception__message); }

Value php_Exception__getCode(Object *self) { return read_slot(self, SLOT_Exception__code, FETCH_READ); }

String *php_Exception__getFile(Object *self) { return throwable_text(self, SLOT_Exception__file); }

int64_t php_Exception__getLine(Object *self) { return read_int(self, SLOT_Exception__line, FETCH_READ); }

int64_t php_ErrorException__getSeverity(Object *self) {
    return read_int(self, SLOT_ErrorException__severity, FETCH_READ);
}

Array *php_Exception__getTrace(Object *self) {
    Value trace = read_slot(self, SLOT_Exception__trace, FETCH_READ);
    if (trace.tag == TAG_ARRAY) return trace.array;
    value_release(trace);
    return array_empty();
}

Object *php_Exception__getPrevious(Object *self) {
    Value previous = value_deref(self->slots[SLOT_Exception__previous]);
    return previous.tag == TAG_OBJECT ? object_retain(previous.object) : NULL;
}

String *php_Exception__getTraceAsString(Object *self) {
    Array *trace = php_Exception__getTrace(self);
    String *text = backtrace_to_string(trace, true);
    array_release(trace);
    return text;
}

static String *describe(Object *throwable) {
    String *message = throwable_text(throwable, SLOT_Exception__message);
    String *file = throwable_text(throwable, SLOT_Exception__file);
    int64_t line = php_Exception__getLine(throwable);
    Value trace = method_call(throwable, "getTraceAsString", NO_ARGUMENTS);
    bool is_about_call = throwable->class == &class_TypeError || throwable->class == &class_ArgumentCountError;
    Buffer text = {0};
    buffer_add_string(&text, throwable->class->name);
    if (message->length) buffer_add_c(&text, ": ");
    buffer_add_string(&text, message);
    if (is_about_call && strstr(message->bytes, ", called in ")) buffer_add_c(&text, " and defined");
    buffer_add_format(&text, " in %s:%" PRId64 "\nStack trace:\n", file->bytes, line);
    buffer_add_string(&text, trace.tag == TAG_STRING ? trace.string : LITERAL("#0 {main}\n"));
    value_release(trace);
    string_release(file);
    string_release(message);
    return buffer_finish(&text);
}

String *php_Exception____toString(Object *self) {
    Array *chain = array_new_hashed(0), *descriptions = array_new(0);
    for (Object *link = self; link && !array_find_int(chain, link->id); link = previous_of(link)) {
        array_set(chain, key_int(link->id), value_object(object_retain(link)));
        array_append(descriptions, value_string(describe(link)));
    }
    Buffer text = {0};
    for (uint32_t i = array_count(descriptions); i-- > 0;) {
        buffer_add_string(&text, array_find_int(descriptions, i)->string);
        if (i) buffer_add_c(&text, "\n\nNext ");
    }
    array_release(descriptions);
    array_release(chain);
    String *result = buffer_finish(&text);
    slot_assign(&self->slots[SLOT_Exception__string], value_string(string_retain(result)));
    return result;
}
