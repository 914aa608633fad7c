// codegen/image/blob.h: writes a structure of the compiler's as data for the target, whatever its byte order.
//
// Each kind of structure has a writer, which names its fields in order. What a writer skips is zero. A pointer gives
// its target a symbol, and that is written in its turn.
#pragma once

#include "base/byte_order.h"
#include "codegen/image/symbols.h"

static inline size_t blob_position(const Blob *blob, const void *field) {
    return (size_t)((const char *)field - blob->base);
}

static inline void blob_put_number(Blob *blob, const void *field, size_t size, uint64_t value) {
    store_number(blob->bytes + blob_position(blob, field), value, size, blob->is_big_endian);
}

static inline void blob_put_pointer(Blob *blob, const void *field, Address address) {
    if (!address.symbol) return;
    Pointer pointer = {address.symbol, (uint32_t)blob_position(blob, field), (uint32_t)address.offset};
    VECTOR_PUSH(&blob->pointers, pointer);
}

#define ITEMS_OF(pointer, count, writer, shelf) \
    ((Items){(const void *)(pointer), count, sizeof(__typeof__(*(pointer))), writer, SHELF_##shelf})

#define NUMBER(field) blob_put_number(blob, &(field), sizeof(field), (uint64_t)(field))
#define POINTER(field, address) blob_put_pointer(blob, (const void *)&(field), address)
#define EXTERNAL(field, name) POINTER(field, symbol_external(blob->symbols, name))
#define ITEMS(field, count, writer, shelf) \
    POINTER(field, symbol_for(blob->symbols, ITEMS_OF(field, count, writer, shelf)))
#define SHARED(field, count, writer, shelf) \
    POINTER(field, symbol_shared(blob->symbols, ITEMS_OF(field, count, writer, shelf)))
#define STRING(field, shelf) POINTER(field, locate_string(blob->symbols, field, SHELF_##shelf))
#define CODE(field) POINTER(field, locate_code(blob->symbols, field))
#define CLASS_POINTER(field) POINTER(field, locate_class(blob->symbols, field))
// Defines `write_NAME`, in whose body `self` is the structure.
#define WRITER(name, Structure)                             \
    static void write_##name(Blob *blob, const void *item); \
    SHARED_WRITER(name, Structure)
#define SHARED_WRITER(name, Structure)                                                     \
    static void write_##name##_fields(Blob *blob, Structure const *self);                  \
    void write_##name(Blob *blob, const void *item) { write_##name##_fields(blob, item); } \
    static void write_##name##_fields(Blob *blob, Structure const *self)

// Where each kind of structure is in the executable. NULL gives a null address.
Address locate_string(Symbols *symbols, const String *string, Shelf shelf);
Address locate_counted(Symbols *symbols, Value constant);
Address locate_constant(Symbols *symbols, const Routine *routine, uint32_t index);
Address locate_constants(Symbols *symbols, const File *file);  // once no more will be asked for
Address locate_attributes(Symbols *symbols, const Attributes *attributes);
Address locate_sites(Symbols *symbols, const Function *function);
Address locate_code(Symbols *symbols, const Code *code);
Address locate_function(Symbols *symbols, const Function *function);
Address locate_property(Symbols *symbols, const Property *property);
Address locate_class_constant(Symbols *symbols, const ClassConstant *constant);
Address locate_class(Symbols *symbols, const Class *class);

// The writers that the files of this folder share.
void write_word(Blob *blob, const void *item);
void write_string(Blob *blob, const void *item);
void write_value(Blob *blob, const void *item);
void write_type(Blob *blob, const void *item);
void write_initializer(Blob *blob, const void *item);
void write_attributes(Blob *blob, const void *item);
void write_function(Blob *blob, const void *item);
void write_code_pointer(Blob *blob, const void *item);
void write_class_pointer(Blob *blob, const void *item);
void write_image(Blob *blob, const void *item);
// The same for the parts of a hashed array that differ between a value and a table.
void write_array_with(Blob *blob, const Array *array, Writer write_block);
void write_chains(Blob *blob, const Array *array);
void write_bucket_key(Blob *blob, const Bucket *bucket);
