#include "codegen/image/symbols.h"

#include <inttypes.h>
#include <xxhash.h>

#include "base/memory.h"
#include "codegen/image/blob.h"
#include "sema/ir/constants.h"

struct Symbols {
    const Program *program;
    const CodegenOptions *options;
    SymbolList all;
    Map by_address, by_contents, by_name;
    Map file_numbers, routine_numbers;
    uint32_t file;      // for which it is working
    uint64_t *serials;  // by file: the identity of its next symbol
};

const Program *symbols_program(const Symbols *symbols) { return symbols->program; }
const CodegenOptions *symbols_options(const Symbols *symbols) { return symbols->options; }

void symbols_work_for(Symbols *symbols, const File *file) {
    symbols->file = (uint32_t)(uintptr_t)map_get_pointer(&symbols->file_numbers, file);
}

static Symbol *symbol_new(const Symbols *symbols, uint64_t identity) {
    Symbol *symbol = NEW(Symbol);
    *symbol = (Symbol){.identity = identity, .file = symbols->file};
    return symbol;
}

static Symbol *symbol_at(Symbols *symbols, const void *address, uint64_t identity) {
    Symbol *symbol = symbol_new(symbols, identity);
    map_put_pointer(&symbols->by_address, address, symbol);
    return symbol;
}

// Until this, a symbol is only reserved.
static Address put_to_use(Symbols *symbols, Symbol *symbol, Items items) {
    if (symbol->items.count) return (Address){symbol, 0};
    symbol->items = items;
    VECTOR_PUSH(&symbols->all, symbol);
    return (Address){symbol, 0};
}

// These belong to their own file, whichever is the first to ask for them.
static void reserve(Symbols *symbols, const void *address) {
    if (address) symbol_at(symbols, address, symbols->serials[symbols->file]++);
}

static void reserve_for_file(Symbols *symbols, const File *file, Map *name_counts) {
    reserve(symbols, file);
    reserve(symbols, file->unit);
    VECTOR_FOR_EACH(class, &file->classes) reserve(symbols, (*class)->storage);
    VECTOR_FOR_EACH(routine, &file->routines) {
        reserve(symbols, (*routine)->code);
        if ((*routine)->code->site_count) reserve(symbols, (*routine)->code->function.sites);
        Text name = routine_name(*routine);
        size_t earlier = (size_t)map_get(name_counts, name);
        map_put(name_counts, name, (void *)(earlier + 1));
        if (earlier) map_put_pointer(&symbols->routine_numbers, *routine, (void *)earlier);
    }
}

Symbols *symbols_new(const Program *program, const CodegenOptions *options) {
    Symbols *symbols = NEW(Symbols);
    *symbols = (Symbols){program, options, .serials = NEW_ARRAY(uint64_t, program->files.count)};
    Map name_counts = {0};
    for (uint32_t i = 0; i < program->files.count; i++) {
        const File *file = program->files.items[symbols->file = i];
        map_put_pointer(&symbols->file_numbers, file, (void *)(uintptr_t)i);
        symbols->serials[i] = XXH3_64bits(file->source->path.bytes, file->source->path.length);
        reserve_for_file(symbols, file, &name_counts);
    }
    return symbols;
}

size_t symbols_routine_number(const Symbols *symbols, const Routine *routine) {
    return (size_t)map_get_pointer(&symbols->routine_numbers, routine);
}

// Making symbols.

Address symbol_for(Symbols *symbols, Items items) {
    if (!items.first || !items.count) return (Address){0};
    Symbol *symbol = map_get_pointer(&symbols->by_address, items.first);
    return put_to_use(symbols, symbol ? symbol : symbol_at(symbols, items.first, symbols->serials[symbols->file]++),
                      items);
}

Address symbol_in_class(Symbols *symbols, const Class *class, const String *name, Items items) {
    const Symbol *owner = map_get_pointer(&symbols->by_address, class);
    if (owner && !map_has_pointer(&symbols->by_address, items.first)) {
        uint64_t identity = XXH3_64bits_withSeed(name->bytes, name->length, owner->identity * items.size);
        symbol_at(symbols, items.first, identity)->file = owner->file;
    }
    return symbol_for(symbols, items);
}

Address symbol_for_string(Symbols *symbols, const String *string, Shelf shelf) {
    Symbol *symbol = map_get_pointer(&symbols->by_address, string);
    if (!symbol) symbol = map_get_pointer(&symbols->by_address, string = literal_intern(text_of_string(string)));
    if (!symbol) symbol = symbol_at(symbols, string, XXH3_64bits_withSeed(string->bytes, string->length, TAG_STRING));
    put_to_use(symbols, symbol, (Items){string, 1, offsetof(String, bytes) + string->length + 1, write_string, shelf});
    if (shelf >= symbol->items.shelf) return (Address){symbol, 0};
    symbol->items.shelf = shelf;
    symbol->file = symbols->file;
    return (Address){symbol, 0};
}

Address symbol_for_bytes(Symbols *symbols, const char *bytes, size_t length) {
    Address address = symbol_for(symbols, (Items){bytes, length, 1, .shelf = SHELF_CONTENTS});
    if (address.symbol) address.symbol->bytes = bytes;
    return address;
}

Address symbol_external(Symbols *symbols, const char *name) {
    Symbol *symbol = map_get(&symbols->by_name, text_of(name));
    if (symbol) return (Address){symbol, 0};
    symbol = symbol_new(symbols, XXH3_64bits(name, strlen(name)));
    symbol->name = name;
    map_put(&symbols->by_name, text_of(name), symbol);
    return put_to_use(symbols, symbol, (Items){.count = 1, .shelf = SHELF_EXTERNAL});
}

Address symbol_of_builtin(Symbols *symbols, const char *prefix, const char *name) {
    char *symbol = (char *)text_format("%s_%s", prefix, name).bytes;
    for (char *separator; (separator = strchr(symbol, '\\'));) *separator = '_';
    return symbol_external(symbols, symbol);
}

Address symbols_recall(const Symbols *symbols, const void *key) {
    return (Address){map_get_pointer(&symbols->by_address, key), 0};
}

Address symbols_remember(Symbols *symbols, const void *key, Address address) {
    map_put_pointer(&symbols->by_address, key, address.symbol);
    return address;
}

const char *symbol_name(Symbols *symbols, Symbol *symbol) {
    for (uint64_t number = symbol->identity; !symbol->name; number++) {
        Text name = text_format("tusk.%" PRIx64, number);
        if (map_add(&symbols->by_name, name, symbol)) symbol->name = name.bytes;
    }
    return symbol->name;
}

// Writing them.

// Returns whether it may be shared.
static bool write_symbol(Symbols *symbols, Symbol *symbol) {
    const Items *items = &symbol->items;
    size_t size = symbol_size(symbol);
    Blob blob = {symbols, items->first, memset(memory_allocate_bytes(size), 0, size),
                 .is_big_endian = symbols->options->is_big_endian};
    for (size_t i = 0; i < items->count; i++) items->write(&blob, (const char *)items->first + i * items->size);
    symbol->bytes = blob.bytes;
    symbol->pointers = blob.pointers.items;
    symbol->pointer_count = (uint32_t)blob.pointers.count;
    return !blob.is_unique;
}

static uint64_t hash_of_contents(const Symbol *symbol) {
    uint64_t hash = XXH3_64bits_withSeed(symbol->bytes, symbol_size(symbol), symbol->items.shelf);
    for (uint32_t i = 0; i < symbol->pointer_count; i++) {
        const Pointer *pointer = &symbol->pointers[i];
        uint64_t parts[] = {hash, pointer->target->identity, pointer->position, pointer->offset};
        hash = XXH3_64bits(parts, sizeof parts);
    }
    return hash;
}

static bool are_equal(const Symbol *one, const Symbol *other) {
    size_t pointers_size = one->pointer_count * sizeof(Pointer);
    return one->items.shelf == other->items.shelf && symbol_size(one) == symbol_size(other) &&
           one->pointer_count == other->pointer_count && memcmp(one->bytes, other->bytes, symbol_size(one)) == 0 &&
           (!pointers_size || memcmp(one->pointers, other->pointers, pointers_size) == 0);
}

Address symbol_shared(Symbols *symbols, Items items) {
    if (!items.first || !items.count) return (Address){0};
    Symbol written = {.items = items, .file = symbols->file};
    bool may_share = write_symbol(symbols, &written);
    written.identity = may_share ? hash_of_contents(&written) : symbols->serials[symbols->file]++;
    Symbol *symbol = map_get_pointer(&symbols->by_contents, (void *)written.identity);
    if (may_share && symbol && are_equal(symbol, &written)) return (Address){symbol, 0};
    *(symbol = NEW(Symbol)) = written;
    if (may_share) map_put_pointer(&symbols->by_contents, (void *)written.identity, symbol);
    VECTOR_PUSH(&symbols->all, symbol);
    return (Address){symbol, 0};
}

SymbolList symbols_finish(Symbols *symbols) {
    symbols->file = 0;
    Items image = {&symbols->program->image, 1, sizeof(Image), write_image, SHELF_READ};
    symbol_for(symbols, image).symbol->name = "tusk_image";
    for (size_t i = 0; i < symbols->all.count; i++) {
        Symbol *symbol = symbols->all.items[i];
        symbols->file = symbol->file;
        if (!symbol->bytes && symbol->items.shelf < SHELF_ZEROS) write_symbol(symbols, symbol);
    }
    return symbols->all;
}
