#include "rt/ext/sodium/library.h"

void nacl_start(void) {
    static PER_PROCESS bool is_started;
    if (!is_started && sodium_init() < 0) fatal_error("sodium_init()");
    is_started = true;
}

String *nacl_output(size_t size) {
    nacl_start();
    return string_allocate(size);
}

String *nacl_random(size_t size) {
    String *output = nacl_output(size);
    randombytes_buf(output->bytes, size);
    return output;
}

void *nacl_fail(const char *message) {
    throw_error(CLASS(SodiumException), "%s", message);
    return NULL;
}

void *nacl_refuse(uint32_t position, const char *message) {
    throw_argument_error(CLASS(SodiumException), position, "%s", message);
    return NULL;
}

bool nacl_has_size(const String *argument, uint32_t position, NamedSize size) {
    if (argument->length == size.bytes) return true;
    throw_argument_error(CLASS(SodiumException), position, "must be SODIUM_CRYPTO_%s bytes long", size.name);
    return false;
}

Value nacl_result_or_false(String *output, int status) {
    if (status == 0) return value_string(output);
    sodium_memzero(output->bytes, output->length);
    string_release(output);
    return VALUE_FALSE;
}

String *nacl_result(String *output, int status) {
    return nacl_result_or_false(output, status).tag == TAG_STRING ? output : nacl_fail("internal error");
}

Array *nacl_pair(String *first, String *second) {
    Array *pair = array_new(2);
    array_append(pair, value_string(first));
    array_append(pair, value_string(second));
    return pair;
}

String *nacl_writable(Reference *variable) {
    if (variable->value.tag != TAG_STRING) return NULL;
    String *string = variable->value.string;
    if (string->header.refs > 1) {
        String *copy = string_allocate(string->length);
        memcpy(copy->bytes, string->bytes, string->length);
        value_replace(&variable->value, value_string(string = copy));
    }
    string->hash = 0;
    string->header.flags &= ~STRING_VALID_UTF8;
    return string;
}

String *nacl_state(Reference *variable, size_t size) {
    String *state = nacl_writable(variable);
    if (!state) return nacl_refuse(1, "must be a reference to a state");
    nacl_start();
    return state->length == size ? state : nacl_fail("incorrect state length");
}

// The callers' arguments are likely to be the same secrets, so they go too.
void conceal_sodium(Object *exception) {
    if (exception_is_unwind(exception)) return;
    Value *trace = slot_deref(&exception->slots[SLOT_Exception__trace]);
    if (trace->tag != TAG_ARRAY) return;
    Array *frames = array_separate(&trace->array);
    ARRAY_FOR_EACH(frame, frames)
        if (frame.slot->tag == TAG_ARRAY && array_find_c(frame.value.array, "args"))
            array_set_c(array_separate(&frame.slot->array), "args", value_array(array_empty()));
}

Value compute_SODIUM_LIBRARY_VERSION(void) { return value_from_c(sodium_version_string()); }
Value compute_SODIUM_LIBRARY_MAJOR_VERSION(void) { return value_int(sodium_library_version_major()); }
Value compute_SODIUM_LIBRARY_MINOR_VERSION(void) { return value_int(sodium_library_version_minor()); }
