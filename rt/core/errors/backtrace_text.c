// rt/core/errors/backtrace_text.c: prints a trace. Reflection and unserialize() can put anything into one.
#include <inttypes.h>
#include <math.h>

#include "rt/core/request/ini.h"
#include "rt/core/request/output.h"
#include "rt/core/values/number.h"
#include "rt/core/values/resource.h"

static void add_brief_float(Buffer *buffer, double real) {
    size_t start = buffer->length;
    buffer_add_float(buffer, real, (int)ini_int(INI_PRECISION));
    if (isfinite(real) && !memchr(buffer->storage->bytes + start, '.', buffer->length - start))
        buffer_add_c(buffer, ".0");
}

void buffer_add_brief_value(Buffer *buffer, Value value, size_t longest_string) {
    switch (value.tag) {
    case TAG_FALSE: buffer_add_c(buffer, "false"); break;
    case TAG_TRUE: buffer_add_c(buffer, "true"); break;
    case TAG_INT: buffer_add_int(buffer, value.integer); break;
    case TAG_FLOAT: add_brief_float(buffer, value.real); break;
    case TAG_ARRAY: buffer_add_c(buffer, "Array"); break;
    case TAG_RESOURCE: buffer_add_format(buffer, "Resource id #%" PRId64, value.resource->id); break;
    case TAG_STRING: {
        bool is_cut = value.string->length > longest_string;
        buffer_add_byte(buffer, '\'');
        buffer_add_escaped(buffer, value.string->bytes, is_cut ? longest_string : value.string->length);
        buffer_add_c(buffer, is_cut ? "...'" : "'");
        break;
    }
    case TAG_OBJECT:
        if (value.object->class->kind == KIND_ENUM)
            buffer_add_format(buffer, "%s::%s", value.object->class->name->bytes, value.object->slots[0].string->bytes);
        else
            buffer_add_format(buffer, "Object(%s)", value.object->class->name->bytes);
        break;
    default: buffer_add_c(buffer, "NULL");
    }
}

static Value field(const Array *entry, const char *name) {
    Value *found = array_find_c(entry, name);
    return found ? value_deref(*found) : VALUE_UNDEFINED;
}

static void add_place(Buffer *text, const Array *entry) {
    Value file = field(entry, "file"), line = field(entry, "line");
    if (file.tag == TAG_UNDEFINED) {
        buffer_add_c(text, "[internal function]: ");
    } else if (file.tag != TAG_STRING) {
        raise_warning("File name is not a string");
        buffer_add_c(text, "[unknown file]: ");
    } else {
        if (line.tag != TAG_UNDEFINED && line.tag != TAG_INT) raise_warning("Line is not an int");
        buffer_add_format(text, "%s(%" PRId64 "): ", file.string->bytes, line.tag == TAG_INT ? line.integer : 0);
    }
}

static void add_name(Buffer *text, const Array *entry, const char *key) {
    Value name = field(entry, key);
    if (name.tag == TAG_UNDEFINED) return;
    if (name.tag != TAG_STRING) raise_warning("Value for %s is not a string", key);
    buffer_add_c(text, name.tag == TAG_STRING ? name.string->bytes : "[unknown]");
}

static void add_arguments(Buffer *text, Value arguments) {
    if (arguments.tag != TAG_ARRAY) {
        if (arguments.tag != TAG_UNDEFINED) raise_warning("args element is not an array");
        return;
    }
    const char *separator = "";
    ARRAY_FOR_EACH(argument, arguments.array) {
        buffer_add_c(text, separator);
        if (argument.key.string) buffer_add_format(text, "%s: ", argument.key.string->bytes);
        buffer_add_brief_value(text, argument.value, (size_t)ini_int(INI_ZEND_EXCEPTION_STRING_PARAM_MAX_LEN));
        separator = ", ";
    }
}

String *backtrace_to_string(Array *trace, bool ends_with_main) {
    Buffer text = {0};
    uint32_t number = 0;
    ARRAY_FOR_EACH(entry, trace) {
        if (entry.value.tag != TAG_ARRAY) {
            raise_warning("Expected array for frame %" PRId64, entry.key.index);
            continue;
        }
        Array *fields = array_retain(entry.value.array);
        buffer_add_format(&text, "#%u ", number++);
        add_place(&text, fields);
        add_name(&text, fields, "class");
        add_name(&text, fields, "type");
        add_name(&text, fields, "function");
        buffer_add_byte(&text, '(');
        add_arguments(&text, field(fields, "args"));
        buffer_add_c(&text, ")\n");
        array_release(fields);
    }
    if (ends_with_main) buffer_add_format(&text, "#%u {main}", number);
    return buffer_finish(&text);
}
