// codegen/image/values.c: the writers of literals, and the tables of constants that operations read.
#include <math.h>

#include "base/memory.h"
#include "codegen/image/blob.h"
#include "codegen/image/data.h"
#include "steps/step.h"

SHARED_WRITER(word, uint32_t) { NUMBER(*self); }

static void write_header(Blob *blob, const Counted *header, uint16_t flags) {
    blob_put_number(blob, &header->refs, sizeof header->refs, STATIC_REFS);
    NUMBER(header->tag);
    blob_put_number(blob, &header->flags, sizeof header->flags, flags | COUNTED_STATIC);
}

SHARED_WRITER(string, String) {
    write_header(blob, &self->header, self->header.flags | STRING_LASTS);
    NUMBER(self->length);
    NUMBER(self->hash);
    memcpy(blob->bytes + blob_position(blob, self->bytes), self->bytes, self->length);
}

Address locate_string(Symbols *symbols, const String *string, Shelf shelf) {
    if (!string) return (Address){0};
    if (string->length > 1) return symbol_for_string(symbols, string, shelf);
    if (string->length == 0) return symbol_external(symbols, "empty_string");
    size_t offset = (unsigned char)string->bytes[0] * sizeof(ShortString);
    return address_within(symbol_external(symbols, "one_byte_strings"), offset);
}

// An array that holds NAN is identical to itself and to no other.
SHARED_WRITER(value, Value) {
    if (value_is_counted(*self))
        POINTER(self->pointer, locate_counted(blob->symbols, *self));
    else if (value_is_number(*self) || !self->tag)
        NUMBER(self->bits);
    NUMBER(self->tag);
    blob->is_unique |= self->tag == TAG_FLOAT && isnan(self->real);
}

// Arrays.

void write_bucket_key(Blob *blob, const Bucket *bucket) {
    if (bucket->hash & STRING_HASH_BIT)
        STRING(bucket->string, READ);
    else
        NUMBER(bucket->index);
    NUMBER(bucket->hash);
    NUMBER(bucket->next);
}

static size_t chains_size(const Array *array) { return ((size_t)array->mask + 1) * sizeof(uint32_t); }

// Only the array knows its block's shape, so the writer of a block is given the array, and starts with this.
void write_chains(Blob *blob, const Array *array) {
    blob->base = (const char *)array->buckets - chains_size(array);
    for (const uint32_t *chain = (const uint32_t *)blob->base; chain < (const uint32_t *)array->buckets; chain++)
        NUMBER(*chain);
}

WRITER(block, Array) {
    write_chains(blob, self);
    for (uint32_t i = 0; i < self->used; i++) {
        write_value(blob, &self->buckets[i].value);
        write_bucket_key(blob, &self->buckets[i]);
    }
}

void write_array_with(Blob *blob, const Array *array, Writer write_its_block) {
    write_header(blob, &array->header, array->header.flags & ARRAY_HASHED);
    NUMBER(array->packed_used);
    NUMBER(array->count);
    if (array_is_hashed(array)) {
        Items block = {array, 1, chains_size(array) + array->used * sizeof(Bucket), write_its_block, SHELF_READ};
        POINTER(array->buckets, address_within(symbol_shared(blob->symbols, block), chains_size(array)));
    } else {
        SHARED(array->values, array->used, write_value, READ);
    }
    NUMBER(array->used);
    NUMBER(array->capacity);
    NUMBER(array->mask);
    NUMBER(array->next_index);
}

WRITER(array, Array) { write_array_with(blob, self, write_block); }

Address locate_counted(Symbols *symbols, Value constant) {
    if (constant.tag == TAG_STRING) return locate_string(symbols, constant.string, SHELF_WRITTEN);
    const Array *array = constant.array;
    if (!array_count(array)) return symbol_external(symbols, "empty_array");
    Address known = symbols_recall(symbols, array);
    if (known.symbol) return known;
    return symbols_remember(symbols, array, symbol_shared(symbols, ITEMS_OF(array, 1, write_array, WRITTEN)));
}

// Constants. Each file has one table, with each value once. Its order depends on nothing but the file.
// A common value is there only if a step needs it, and comes after those that fast versions point to.

typedef struct ConstantTable {
    VECTOR(Value) values;
    Map by_tag[TAG_ARRAY + 1];  // by payload, to one more than a position
} ConstantTable;

static bool is_common(Value value) {
    return value.tag < TAG_INT || (value.tag == TAG_INT && value.bits < SMALL_INT_COUNT);
}

static size_t position_in(ConstantTable *table, Value value) {
    Map *map = &table->by_tag[value.tag];
    if (value.tag < TAG_INT) value.bits = 0;
    size_t number = (size_t)map_get_pointer(map, value.pointer);
    if (number) return number - 1;
    VECTOR_PUSH(&table->values, value);
    map_put_pointer(map, value.pointer, (void *)table->values.count);
    return table->values.count - 1;
}

// Names and keys are as a rule only looked at.
static bool may_count_operands(const Op *op) {
    return op->site == NO_INDEX && op_info[op->code].result != RESULT_TRUTH && op->code != OP_READ_ELEMENT;
}

static void add_constants_of(Symbols *symbols, ConstantTable *table, const Routine *routine) {
    VECTOR_FOR_EACH(op, &routine->ops) {
        for (size_t i = 0; op->is_reachable && i < OPERAND_LIMIT; i++) {
            Value value = operand_constant(routine, op->operands[i]);
            if (!is_common(value)) position_in(table, value);
            if (value.tag == TAG_STRING)
                locate_string(symbols, value.string, may_count_operands(op) ? SHELF_WRITTEN : SHELF_READ);
        }
    }
}

WRITER(table, ConstantTable) {
    blob->base = (const char *)self->values.items;
    VECTOR_FOR_EACH(value, &self->values) {
        if (value->tag != TAG_STRING) {
            write_value(blob, value);
            continue;
        }
        STRING(value->string, READ);
        NUMBER(value->tag);
    }
}

static Address locate_in_table(Symbols *symbols, const File *file, Value value) {
    Address address = symbol_for(symbols, (Items){file, 1, 0, write_table, SHELF_READ});
    Items *items = &address.symbol->items;
    if (items->first == file) {
        items->first = NEW(ConstantTable);
        symbols_work_for(symbols, file);
        VECTOR_FOR_EACH(each, &file->routines) add_constants_of(symbols, (ConstantTable *)items->first, *each);
    }
    ConstantTable *table = (ConstantTable *)items->first;
    address.offset = position_in(table, value) * sizeof(Value);
    items->size = table->values.count * sizeof(Value);
    return address;
}

Address locate_constant(Symbols *symbols, const Routine *routine, uint32_t index) {
    Value value = routine->constants.items[index];
    if (!is_common(value)) return locate_in_table(symbols, routine->file, value);
    return address_within(symbol_external(symbols, "common_values"),
                          (value.tag == TAG_INT ? FIRST_SMALL_INT + value.bits : value.tag) * sizeof(Value));
}

size_t constant_number(Symbols *symbols, const Routine *routine, uint32_t index) {
    return locate_in_table(symbols, routine->file, routine->constants.items[index]).offset / sizeof(Value);
}

Address locate_constants(Symbols *symbols, const File *file) {
    Address table = symbols_recall(symbols, file);
    return table.symbol->items.count ? table : (Address){0};
}
