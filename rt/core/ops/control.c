// rt/core/ops/control.c: operations on the flow of control.
#include "core_stubs.h"
#include "rt/core/calls/generator.h"
#include "rt/core/ops/operations.h"
#include "rt/core/request/ini.h"
#include "rt/core/values/convert.h"
#include "rt/core/values/reference.h"

static COLD void throw_wrong_return(const char *returned) {
    const Frame *frame = request.frame;
    String *name = function_full_name(frame->function);
    String *type =
        type_to_string_for(&frame_code(frame)->return_type, frame->function->scope, receiver_class(frame->receiver));
    throw_error(CLASS(TypeError), "%s(): Return value must be of type %s, %s returned", name->bytes, type->bytes,
                returned);
    string_release(name);
    string_release(type);
}

void op_check_return(Value *value) {
    const Frame *frame = request.frame;
    const Type *type = &frame_code(frame)->return_type;
    if (LIKELY(type_plainly_accepts(type, value))) return;
    bool is_strict = current_is_strict() || (value->tag == TAG_REFERENCE && value->reference->sources);
    value = slot_deref(value);
    if (!type_admit(type, value, frame->function->scope, receiver_class(frame->receiver), is_strict))
        throw_wrong_return(value_name(*value));  // also if the conversion threw, unlike for an argument
}

void op_missing_return(void) {
    const Function *function = request.frame->function;
    if (!(function->code->return_type.mask & TYPE_NEVER)) {
        throw_wrong_return("none");
        return;
    }
    String *name = function_full_name(function);
    throw_error(CLASS(TypeError), "%s(): never-returning %s must not implicitly return", name->bytes,
                function->scope ? "method" : "function");
    string_release(name);
}

static const char *objection_to(Value value, Requirement requirement) {
    switch (requirement) {
    case REQUIRE_ENUM_IF_OBJECT:
        if (value.tag != TAG_OBJECT || value.object->class->kind == KIND_ENUM) return NULL;
        return "Fetching properties on non-enums in constant expressions is not allowed";
    case REQUIRE_NO_OBJECT: return value.tag == TAG_OBJECT ? "Cannot use [] on objects in constant expression" : NULL;
    case REQUIRE_ARRAY: return value.tag == TAG_ARRAY ? NULL : "Only arrays can be unpacked in constant expression";
    case REQUIRE_REAL_CALLEE:
        if (!(((const Function *)value.pointer)->flags & FUNCTION_IS_TRAMPOLINE)) return NULL;
        return "Creating a callable for the magic __callStatic() method is not supported in constant expressions";
    case REQUIRE_SCOPE: return frame_scope() ? NULL : "Cannot use \"self\" when no class scope is active";
    default: return "Cannot use temporary expression in write context";
    }
}

void op_require(const Value *value, size_t requirement) {
    const char *objection = objection_to(value ? *value : VALUE_NULL, (Requirement)requirement);
    if (objection) throw_error(CLASS(Error), "%s", objection);
}

void op_throw(Value *exception) {
    if (value_is_instance(*exception, CLASS(Throwable))) {
        throw_object(exception->object);
        return;
    }
    throw_error(CLASS(Error), exception->tag == TAG_OBJECT ? "Cannot throw objects that do not implement Throwable"
                                                           : "Can only throw objects");
    value_release(*exception);
}

void op_catch(Value *result) { *result = value_object(exception_take()); }

void op_check_caught(const Value *variable, const Value *exception) {
    if (variable->tag == TAG_REFERENCE && variable->reference->sources)
        reference_admit(variable->reference, (Value[]){*exception}, true);
}

void op_poll(void) { request_poll(); }

void op_rethrow(Value *exception) {
    request.exception = exception->object;
    if (UNLIKELY(exception->object == &unwind_for_close) && (request.frame->flags & FRAME_IS_GENERATOR))
        NATIVE(Generator, generator_of_frame(request.frame))->has_run_finally = true;
}

enum { UNSILENCEABLE = LEVELS_FATAL };

void op_begin_silence(Value *result) {
    *result = value_int(request.error_reporting);
    request.error_reporting &= UNSILENCEABLE;
}

// A level that the silenced code set itself is kept.
void op_end_silence(Value *saved) {
    if (!(request.error_reporting & ~UNSILENCEABLE) && (saved->integer & ~UNSILENCEABLE))
        request.error_reporting = saved->integer;
}

bool op_assertions_are_on(void) { return ini_int(INI_ZEND_ASSERTIONS) > 0; }

void op_tick(size_t interval) {
    static StateKey count_key = {.size = sizeof(size_t)};
    size_t *count = request_state(&count_key);
    if (++*count < interval) return;
    *count = 0;
    request.fiber_blocks++;
    if (request.dispatch_signals) request.dispatch_signals();
    if (request.tick) request.tick();
    request.fiber_blocks--;
}
