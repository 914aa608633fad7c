// codegen/image/symbols.h: the program's data, as pieces of bytes with pointers between them.
//
// Asking for the address of a structure of the compiler's makes its symbol. symbols_finish then writes all that were
// asked for, and all that those point to. The collector owns everything.
#pragma once

#include "codegen/codegen.h"

// A run uses a small part of a large program, and each worker of a server has its own copy of a page that it writes.
// So data lies by how it is used, and within that by the file that first needs it.
typedef enum Shelf {
    SHELF_WRITTEN,   // by a request, if only in a count
    SHELF_READ,      // by calls and look-ups
    SHELF_SELDOM,    // read by Reflection and by error messages, and seldom if ever written
    SHELF_CONSTANT,  // this and the next hold no pointers, and cannot be written
    SHELF_CONTENTS,  // of files
    SHELF_ZEROS,
    SHELF_EXTERNAL,  // it is in the runtime or the machine code, and here has only a name
} Shelf;

typedef struct Symbols Symbols;
typedef struct Symbol Symbol;
typedef struct Blob Blob;

typedef struct Address {
    Symbol *symbol;  // NULL in a null pointer
    size_t offset;
} Address;

typedef struct Pointer {
    Symbol *target;
    uint32_t position, offset;  // in the symbol that holds it, and in the target
} Pointer;

typedef void (*Writer)(Blob *blob, const void *item);

// Structures of one kind, in the compiler's memory.
typedef struct Items {
    const void *first;
    size_t count, size;
    Writer write;
    Shelf shelf;
} Items;

struct Symbol {
    const char *name;   // NULL until something outside the data needs one
    uint64_t identity;  // from its contents, or its place in its file, so that an edit renames few
    Items items;
    const char *bytes;  // once it is written
    Pointer *pointers;  // in the order of their positions
    uint32_t pointer_count;
    uint32_t file;  // its number in the program
    size_t place;   // for whoever writes the object file
};

typedef VECTOR(Symbol *) SymbolList;

// A symbol that is being written.
struct Blob {
    Symbols *symbols;
    const char *base;  // of the structure in the compiler's memory
    char *bytes;
    VECTOR(Pointer) pointers;
    bool is_big_endian;
    bool is_unique;  // set by a writer whose structure must not be shared
};

static inline size_t symbol_size(const Symbol *symbol) { return symbol->items.count * symbol->items.size; }
static inline Address address_within(Address start, size_t offset) {
    return (Address){start.symbol, start.offset + offset};
}

Symbols *symbols_new(const Program *program, const CodegenOptions *options);
const Program *symbols_program(const Symbols *symbols);
const CodegenOptions *symbols_options(const Symbols *symbols);
// What is asked for from now on lies with this file.
void symbols_work_for(Symbols *symbols, const File *file);

// The same items always give the same symbol.
Address symbol_for(Symbols *symbols, Items items);
// The same for a member, which gets its identity from its class and its name.
Address symbol_in_class(Symbols *symbols, const Class *class, const String *name, Items items);
// For items whose address means nothing. They are written at once, and equal ones have one symbol.
Address symbol_shared(Symbols *symbols, Items items);
// It lies on the lowest shelf that is asked for.
Address symbol_for_string(Symbols *symbols, const String *string, Shelf shelf);
Address symbol_for_bytes(Symbols *symbols, const char *bytes, size_t length);
Address symbol_external(Symbols *symbols, const char *name);
// What the stub generator has named PREFIX_NAME.
Address symbol_of_builtin(Symbols *symbols, const char *prefix, const char *name);

// For what a caller works out once for each key: a null address until it has been remembered.
Address symbols_recall(const Symbols *symbols, const void *key);
Address symbols_remember(Symbols *symbols, const void *key, Address address);

const char *symbol_name(Symbols *symbols, Symbol *symbol);
// Tells apart the routines of one name.
size_t symbols_routine_number(const Symbols *symbols, const Routine *routine);

// Writes the image and all that is still unwritten, and gives every symbol.
SymbolList symbols_finish(Symbols *symbols);
