// codegen/image/symbols.c: gives each structure a symbol, and defines them all.
//
// A run loads a small part of a large program, and writes the counts of the literals that it uses. So that it touches
// few pages, what belongs to one file lies together, strings lie with the first file that uses them, and what is rarely
// read lies apart.
#include <xxhash.h>

#include "base/memory.h"
#include "codegen/image/blob.h"

enum { ALIGNMENT = sizeof(void *) };

// In the order in which a module has them.
typedef enum Shelf { SHELF_DESCRIPTIONS, SHELF_STRINGS, SHELF_DOC_COMMENTS, SHELF_CONTENTS, SHELF_COUNT } Shelf;

// A symbol is named after its contents, or numbered within the file that it comes from. An edit then renames few.
typedef struct Origin {
    uint32_t hash;
    size_t symbol_count;
    bool is_open;  // it is a file's, whose descriptions are still to be written
    VECTOR(const struct Symbol *) shelves[SHELF_COUNT];
} Origin;

typedef struct Symbol {
    const char *name;
    Origin *origin;  // of what it points to
    const void *items;
    size_t count, item_size;
    Writer write;
    size_t offset;  // unless zero, this is a guest, and `name` is its host's
    Shelf shelf;
} Symbol;

// A symbol costs LLVM and the linker far more than a short string does. So a long run of values is a host: whatever is
// first reached through it is written after it, as a guest, and has no symbol of its own. A linked class
// is host to its members and tables.
enum { SMALLEST_HOST = 16 * 1024 };

typedef struct Host {
    const char *name;
    size_t size;  // with its guests
    VECTOR(const Symbol *) guests;
} Host;

struct Symbols {
    const Program *program;
    Map by_address;
    Map reserved;      // by address: those that other files may be the first to ask for
    Map class_hosts;   // by Class
    Map origins;       // by file
    Origin *defining;  // of the symbol being written
    Origin *filling;   // whose shelves are being written
    Host host;         // that symbol, if it is one
    Map name_counts, routine_numbers;
};

static size_t count_use(Symbols *symbols, Text name) {
    size_t earlier = (size_t)map_get(&symbols->name_counts, name);
    map_put(&symbols->name_counts, name, (void *)(earlier + 1));
    return earlier;
}

static uint32_t unique_hash(Symbols *symbols, const char *bytes, size_t length) {
    uint32_t hash = XXH32(bytes, length, 0);
    while (count_use(symbols, text_format("#%x", hash))) hash++;
    return hash;
}

static Symbol *symbol_from(Origin *origin) {
    Symbol *symbol = NEW(Symbol);
    *symbol = (Symbol){text_format("tusk.%x.%zu", origin->hash, origin->symbol_count++).bytes, .origin = origin};
    return symbol;
}

static Origin *origin_named(Symbols *symbols, const char *bytes, size_t length) {
    Origin *origin = NEW(Origin);
    origin->hash = unique_hash(symbols, bytes, length);
    return origin;
}

static void reserve(Symbols *symbols, Origin *origin, const void *items) {
    if (items) map_put_pointer(&symbols->reserved, items, symbol_from(origin));
}

static void reserve_for_file(Symbols *symbols, const File *file) {
    Origin *origin = origin_named(symbols, file->source->path.bytes, file->source->path.length);
    origin->is_open = true;
    map_put_pointer(&symbols->origins, file, origin);
    reserve(symbols, origin, file->unit);
    VECTOR_FOR_EACH(class, &file->classes) reserve(symbols, origin, (*class)->storage);
    VECTOR_FOR_EACH(routine, &file->routines) {
        reserve(symbols, origin, (*routine)->code);
        reserve(symbols, origin, (*routine)->code->function.sites);
        reserve(symbols, origin, (*routine)->constants.items);
        map_put_pointer(&symbols->routine_numbers, *routine, (void *)count_use(symbols, routine_name(*routine)));
    }
}

static void host_members(Symbols *symbols, const Class *class) {
    Symbol *symbol = map_get_pointer(&symbols->reserved, class);
    *symbol = (Symbol){symbol->name, symbol->origin, class, 1, sizeof *class, write_class, .offset = 0};
    VECTOR_PUSH(&symbol->origin->shelves[SHELF_DESCRIPTIONS], symbol);
    map_put_pointer(&symbols->by_address, class, symbol);
    Host *host = NEW(Host);
    *host = (Host){symbol->name, .size = sizeof *class};
    map_put_pointer(&symbols->class_hosts, class, host);
    class_gather_members(symbols, class);
}

const Program *symbols_program(const Symbols *symbols) { return symbols->program; }

void symbols_reserve_contents(Symbols *symbols, const String *path, const void *items) {
    Symbol *symbol = symbol_from(origin_named(symbols, path->bytes, path->length));
    symbol->shelf = SHELF_CONTENTS;
    map_put_pointer(&symbols->reserved, items, symbol);
}

Symbols *symbols_new(const Program *program) {
    Symbols *symbols = NEW(Symbols);
    symbols->program = program;
    VECTOR_FOR_EACH(file, &program->files) reserve_for_file(symbols, *file);
    VECTOR_FOR_EACH(file, &program->files) {
        VECTOR_FOR_EACH(class, &(*file)->classes) {
            if ((*class)->storage->flags & CLASS_PRELINKED) host_members(symbols, (*class)->storage);
        }
    }
    return symbols;
}

static Symbol *symbol_for_string(Symbols *symbols, const String *string) {
    Symbol *symbol = symbol_from(origin_named(symbols, string->bytes, string->length));
    symbol->shelf = strncmp(string->bytes, "/**", strlen("/**")) == 0 ? SHELF_DOC_COMMENTS : SHELF_STRINGS;
    return symbol;
}

static Symbol *symbol_for(const Module *module, const void *items, Writer write) {
    Symbols *symbols = module->symbols;
    Origin *user = symbols->filling ? symbols->filling : map_get_pointer(&symbols->origins, module->routine->file);
    Symbol *symbol =
        write == write_string ? symbol_for_string(symbols, items) : map_get_pointer(&symbols->reserved, items);
    if (!symbol) symbol = symbol_from(symbols->defining ? symbols->defining : user);
    VECTOR_PUSH(&(symbol->origin->is_open ? symbol->origin : user)->shelves[symbol->shelf], symbol);
    return symbol;
}

static Symbol *guest_of(Host *host, size_t size) {
    Symbol *guest = NEW(Symbol);
    *guest = (Symbol){host->name, .offset = (host->size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT};
    host->size = guest->offset + size;
    VECTOR_PUSH(&host->guests, guest);
    return guest;
}

void symbols_add_to_class(Symbols *symbols, const Class *class, const void *items, size_t count, size_t item_size,
                          Writer write) {
    if (!items || !count || map_has_pointer(&symbols->by_address, items)) return;
    Symbol *guest = guest_of(map_get_pointer(&symbols->class_hosts, class), count * item_size);
    *guest = (Symbol){guest->name, NULL, items, count, item_size, write, .offset = guest->offset};
    map_put_pointer(&symbols->by_address, items, guest);
}

Ir address_within(Module *module, Ir start, size_t offset) {
    return offset ? LLVMConstGEP2(module->i8, start, (Ir[]){int64(module, offset)}, 1) : start;
}

Ir address_of(Module *module, const void *items, size_t count, size_t item_size, Writer write) {
    if (!items || !count) return null_pointer(module);
    Host *host = &module->symbols->host;
    Symbol *symbol = map_get_pointer(&module->symbols->by_address, items);
    if (!symbol) {
        symbol = host->name ? guest_of(host, count * item_size) : symbol_for(module, items, write);
        *symbol = (Symbol){symbol->name, symbol->origin, items, count, item_size, write, symbol->offset, symbol->shelf};
        map_put_pointer(&module->symbols->by_address, items, symbol);
    }
    return address_within(module, module_global(module, symbol->name), symbol->offset);
}

Ir builtin_symbol(Module *module, const char *prefix, const char *name) {
    char *symbol = (char *)text_format("%s_%s", prefix, name).bytes;
    for (char *separator; (separator = strchr(symbol, '\\'));) *separator = '_';
    return module_global(module, symbol);
}

const char *version_name(const Module *module, const Routine *routine, Version version) {
    static const char *const words[] = {"generic", "fast", "entry"};
    size_t number = (size_t)map_get_pointer(&module->symbols->routine_numbers, routine);
    return text_format(number ? "%s [%s %zu]" : "%s [%s]", routine_name(routine).bytes, words[version], number).bytes;
}

LLVMTypeRef body_type(const Module *module) {
    return LLVMFunctionType(module->i64, (LLVMTypeRef[]){module->pointer}, 1, false);
}

LLVMTypeRef entry_type(const Module *module) {
    LLVMTypeRef parameters[] = {module->pointer, module->pointer, module->pointer, module->pointer, module->i64};
    return LLVMFunctionType(module->nothing, parameters, COUNT_OF(parameters), false);
}

static void write_symbol(Blob *blob, const Symbol *symbol) {
    size_t end = symbol->offset + symbol->count * symbol->item_size;
    blob->base = symbol->items;
    blob->start = symbol->offset;
    for (size_t i = 0; i < symbol->count; i++) symbol->write(blob, (const char *)symbol->items + i * symbol->item_size);
    if (blob->size < end) blob_pad_to(blob, end);
}

static void write_with_guests(Blob *blob, const Symbol *symbol) {
    Symbols *symbols = blob->module->symbols;
    size_t size = symbol->count * symbol->item_size;
    bool is_host = size >= SMALLEST_HOST && (symbol->write == write_value || symbol->write == write_buckets);
    symbols->defining = symbol->origin;
    symbols->host = (Host){is_host ? symbol->name : NULL, .size = size};
    const Host *host = symbol->write == write_class ? map_get_pointer(&symbols->class_hosts, symbol->items) : NULL;
    if (!host) host = &symbols->host;
    write_symbol(blob, symbol);
    for (size_t i = 0; i < host->guests.count; i++) write_symbol(blob, host->guests.items[i]);
}

// A global's type is fixed when it is made, and replacing the declaration would rebuild every constant that uses it.
// So the definition is a second global, whose prefix tells LLVM to give it the same symbol.
static void define(Module *module, const Symbol *symbol) {
    Blob blob = {.module = module};
    write_with_guests(&blob, symbol);
    blob_finish(&blob);
    Ir contents = LLVMConstStructInContext(module->context, blob.pieces.items, (unsigned)blob.pieces.count, true);
    Ir defined = LLVMAddGlobal(module->llvm, LLVMTypeOf(contents), text_format("\1%s", symbol->name).bytes);
    LLVMSetInitializer(defined, contents);
    LLVMSetGlobalConstant(defined, symbol->shelf == SHELF_CONTENTS);
    if (!LLVMIsNull(contents) && symbol->shelf != SHELF_CONTENTS) LLVMSetSection(defined, IMAGE_SECTION);
    LLVMSetAlignment(defined, ALIGNMENT);
    LLVMSetVisibility(defined, LLVMHiddenVisibility);
}

// Writing a description may add more to its shelf. Contents are spread out, so that an edit writes few of them again.
static void define_shelf(Module *const *modules, size_t position, Origin *origin, Shelf shelf) {
    Symbols *symbols = modules[0]->symbols;
    symbols->filling = origin;
    for (size_t i = 0; i < origin->shelves[shelf].count; i++) {
        const Symbol *symbol = origin->shelves[shelf].items[i];
        if (shelf == SHELF_CONTENTS) position = symbol->origin->hash % symbols->program->files.count;
        define(modules[position], symbol);
    }
    origin->is_open = false;
}

void data_define_all(Module *const *modules) {
    Symbols *symbols = modules[0]->symbols;
    const Program *program = symbols->program;
    Origin *root = origin_named(symbols, "", 0);
    Symbol image = {"tusk_image", root, &program->image, 1, sizeof(Image), write_image, .offset = 0};
    VECTOR_PUSH(&root->shelves[SHELF_DESCRIPTIONS], &image);
    for (Shelf shelf = 0; shelf < SHELF_COUNT; shelf++) {
        define_shelf(modules, 0, root, shelf);
        for (size_t i = 0; i < program->files.count; i++)
            define_shelf(modules, i, map_get_pointer(&symbols->origins, program->files.items[i]), shelf);
    }
}
