// rt/ext/spl/serializable.c: the text formats of the serialize() and unserialize() methods that Serializable asks for.
//
// Each is a spelling of what the class's __serialize() returns.
#include "rt/ext/spl/array_store.h"
#include "rt/ext/standard/serialize.h"

typedef struct Writer {
    Serializer *serializer;
    Buffer text;
    Array *fields;
} Writer;

static Writer writer_start(OWNED Array *fields) { return (Writer){serializer_begin(), {0}, fields}; }
static Value field(const Writer *writer, int64_t index) { return *array_find_int(writer->fields, index); }

static void write_value(Writer *writer, const char *before, Value value, const char *after) {
    buffer_add_c(&writer->text, before);
    serializer_add(writer->serializer, &writer->text, value);
    buffer_add_c(&writer->text, after);
}

static String *writer_finish(Writer *writer) {
    serializer_end(writer->serializer);
    array_release(writer->fields);
    return buffer_finish(&writer->text);
}

typedef struct Reader {
    Unserializer *unserializer;
    const String *text;
    const char *cursor;
    Array *held;  // owns what has been read
} Reader;

static bool skip_text(Reader *reader, const char *expected) {
    for (; *expected; expected++, reader->cursor++)
        if (*reader->cursor != *expected) return false;
    return true;
}

// A value whose tag is in `mask`. Borrowed.
static bool read_value(Reader *reader, uint32_t mask, Value *value) {
    if (!unserializer_read(reader->unserializer, &reader->cursor, reader->text->bytes + reader->text->length, value))
        return false;
    array_append(reader->held, *value);
    return mask & 1U << value->tag;
}

static bool next_is_one_of(const Reader *reader, const char *bytes) {
    return *reader->cursor && strchr(bytes, *reader->cursor);
}

static bool read_members(Reader *reader, Object *self) {
    Value members;
    if (!skip_text(reader, "m:") || !read_value(reader, TYPE_ARRAY, &members)) return false;
    spl_load_members(self, members.array);
    return true;
}

static void read_text(Object *self, const String *text, bool (*read)(Reader *reader, Object *self)) {
    if (text->length == 0) return;
    Reader reader = {unserializer_begin(), text, text->bytes, array_new(0)};
    bool is_read = read(&reader, self);
    unserializer_end(reader.unserializer);
    array_release(reader.held);
    if (!is_read)
        throw_error(CLASS(UnexpectedValueException), "Error at offset %td of %zu bytes", reader.cursor - text->bytes,
                    text->length);
}

String *php_ArrayObject__serialize(Object *self) {
    Writer writer = writer_start(php_ArrayObject____serialize(self));
    write_value(&writer, "x:", field(&writer, 0), "");
    if (field(&writer, 1).tag != TAG_NULL) write_value(&writer, "", field(&writer, 1), ";");
    write_value(&writer, "m:", field(&writer, 2), "");
    return writer_finish(&writer);
}

static bool read_store(Reader *reader, Object *self) {
    Value flags, backing = VALUE_NULL;
    if (!skip_text(reader, "x:") || !read_value(reader, TYPE_INT, &flags)) return false;
    bool has_backing = !(flags.integer & STORE_IS_SELF);
    if (has_backing && !(next_is_one_of(reader, "aOCr") && read_value(reader, TYPE_ARRAY | TYPE_OBJECT, &backing)))
        return false;
    if (!store_restore(self, flags.integer, backing)) return true;
    return (!has_backing || skip_text(reader, ";")) && read_members(reader, self);
}

void php_ArrayObject__unserialize(Object *self, String *data) {
    if (store_elements_for_change(self).array) read_text(self, data, read_store);
}

String *php_SplDoublyLinkedList__serialize(Object *self) {
    Writer writer = writer_start(php_SplDoublyLinkedList____serialize(self));
    write_value(&writer, "", field(&writer, 0), "");
    const Array *elements = field(&writer, 1).array;
    ARRAY_FOR_EACH(entry, elements) write_value(&writer, ":", entry.value, "");
    return writer_finish(&writer);
}

static bool read_list(Reader *reader, Object *self) {
    while (php_SplDoublyLinkedList__count(self)) value_release(php_SplDoublyLinkedList__pop(self));
    Value flags, element;
    if (!read_value(reader, TYPE_INT, &flags)) return false;
    Array *fields = spl_list_taking(ARGUMENTS(flags, value_array(array_empty()), value_array(array_empty())));
    php_SplDoublyLinkedList____unserialize(self, fields);
    array_release(fields);
    while (skip_text(reader, ":")) {
        if (!read_value(reader, TYPE_MIXED, &element)) return false;
        php_SplDoublyLinkedList__push(self, element);
    }
    return *reader->cursor == '\0';
}

void php_SplDoublyLinkedList__unserialize(Object *self, String *data) { read_text(self, data, read_list); }

String *php_SplObjectStorage__serialize(Object *self) {
    Writer writer = writer_start(php_SplObjectStorage____serialize(self));
    const Array *pairs = field(&writer, 0).array;
    write_value(&writer, "x:", value_int(array_count(pairs) / 2), "");
    ARRAY_FOR_EACH(entry, pairs) write_value(&writer, "", entry.value, entry.key.index % 2 ? ";" : ",");
    write_value(&writer, "m:", field(&writer, 1), "");
    return writer_finish(&writer);
}

static bool read_storage(Reader *reader, Object *self) {
    Value count;
    if (!skip_text(reader, "x:") || !read_value(reader, TYPE_INT, &count) || count.integer < 0) return false;
    reader->cursor--;  // the semicolon that ends the count also introduces what follows
    while (count.integer--) {
        Value object, info = VALUE_NULL;
        if (!skip_text(reader, ";") || !next_is_one_of(reader, "OCr") || !read_value(reader, TYPE_MIXED, &object))
            return false;
        if ((skip_text(reader, ",") && !read_value(reader, TYPE_MIXED, &info)) || object.tag != TAG_OBJECT)
            return false;
        php_SplObjectStorage__attach(self, object.object, info);
    }
    return skip_text(reader, ";") && read_members(reader, self);
}

void php_SplObjectStorage__unserialize(Object *self, String *data) { read_text(self, data, read_storage); }
