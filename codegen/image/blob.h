// codegen/image/blob.h: writes a structure of the compiler's as data for the target, whatever its byte order.
//
// Each kind of structure has a writer, which names its fields in order. What a writer skips is zero. A pointer gives
// its target a symbol, and that is written in its turn.
#pragma once

#include "codegen/image/data.h"

typedef struct Blob {
    Module *module;
    const char *base;  // of the structure in the compiler's memory
    size_t start;      // of the structure in the blob
    size_t size;       // written so far
    VECTOR(Ir) pieces;
    TextBuffer bytes;  // that follow the pieces; LLVM keeps a run of them far more cheaply than a constant a field
} Blob;

typedef void (*Writer)(Blob *blob, const void *item);

// Symbols.

Ir address_of(Module *module, const void *items, size_t count, size_t item_size, Writer write);
Ir address_within(Module *module, Ir start, size_t offset);
// What the stub generator has named PREFIX_NAME.
Ir builtin_symbol(Module *module, const char *prefix, const char *name);
// Says that these items are the contents of a shipped file, which are never written to.
void symbols_reserve_contents(Symbols *symbols, const String *path, const void *items);
// Puts the items after a class, under its symbol. Call it before anything has asked for their address.
void symbols_add_to_class(Symbols *symbols, const Class *class, const void *items, size_t count, size_t item_size,
                          Writer write);
const Program *symbols_program(const Symbols *symbols);

// Fields.

void blob_finish(Blob *blob);
void blob_pad_to(Blob *blob, size_t offset);
void blob_skip_to(Blob *blob, const void *field);
void blob_put(Blob *blob, const void *field, size_t size, Ir piece);
void blob_put_number(Blob *blob, const void *field, size_t size, uint64_t value);
void blob_put_bytes(Blob *blob, const char *bytes, size_t length);

#define NUMBER(field) blob_put_number(blob, &(field), sizeof(field), (uint64_t)(field))
#define POINTER(field, address) blob_put(blob, (const void *)&(field), sizeof(void *), address)
#define ITEMS(field, count, writer) \
    POINTER(field, address_of(blob->module, (const void *)(field), count, sizeof(__typeof__(*(field))), writer))
#define STRING(field) \
    POINTER(field, (field) ? address_of_counted(blob->module, value_string(field)) : null_pointer(blob->module))
#define CODE(field) POINTER(field, address_of_code(blob->module, field))
#define CLASS_POINTER(field) POINTER(field, address_of_class(blob->module, field))
// Defines `write_NAME`, in whose body `self` is the structure.
#define WRITER(name, Structure)                             \
    static void write_##name(Blob *blob, const void *item); \
    SHARED_WRITER(name, Structure)
#define SHARED_WRITER(name, Structure)                                                     \
    static void write_##name##_fields(Blob *blob, Structure const *self);                  \
    void write_##name(Blob *blob, const void *item) { write_##name##_fields(blob, item); } \
    static void write_##name##_fields(Blob *blob, Structure const *self)

// The writers that the files of this folder share.
void write_nothing(Blob *blob, const void *item);
void write_string(Blob *blob, const void *item);
void write_value(Blob *blob, const void *item);
void write_buckets(Blob *blob, const void *item);
void write_type(Blob *blob, const void *item);
void write_initializer(Blob *blob, const void *item);
void write_attributes(Blob *blob, const void *item);
void write_function(Blob *blob, const void *item);
void write_code_pointer(Blob *blob, const void *item);
void write_class(Blob *blob, const void *item);
void write_class_pointer(Blob *blob, const void *item);
void write_image(Blob *blob, const void *item);
// The same for the parts of a hashed array that differ between a value and a table.
void write_array_with(Blob *blob, const Array *array, Writer write_block);
void write_chains(Blob *blob, const Array *array);
void write_bucket_key(Blob *blob, const Bucket *bucket);
size_t hashed_block_size(const Array *array);
// Only the array knows its block's shape, so the address of its `buckets` field stands for the block.
static inline const Array *array_of_block(const void *item) {
    return (const Array *)((const char *)item - offsetof(Array, buckets));
}
// Adds the members of a linked class to its symbol.
void class_gather_members(Symbols *symbols, const Class *class);
