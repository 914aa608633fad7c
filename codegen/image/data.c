// codegen/image/data.c: each structure has a writer, which names its fields in order. What a writer skips is zero.
#include "codegen/image/data.h"

#include <xxhash.h>

#include "base/memory.h"
#include "sema/infer/plan.h"
#include "sema/ir/constants.h"

enum { ALIGNMENT = sizeof(void *) };

typedef struct Blob {
    Module *module;
    const char *base;  // of the structure in the compiler's memory
    size_t start;      // of the structure in the blob
    size_t size;       // written so far
    VECTOR(Ir) pieces;
    TextBuffer bytes;  // that follow the pieces; LLVM keeps a run of them far more cheaply than a constant a field
} Blob;

typedef void (*Writer)(Blob *blob, const void *item);

// A symbol is named after its contents, or numbered within the file that it comes from. An edit then renames few.
typedef struct Origin {
    uint32_t hash;
    size_t symbol_count;
} Origin;

typedef struct Symbol {
    const char *name;
    uint32_t placement;  // decides its module
    Origin *origin;      // of what it points to
    const void *items;
    size_t count, item_size;
    Writer write;
    size_t offset;  // unless zero, this is a guest, and `name` is its host's
} Symbol;

// A symbol costs LLVM and the linker far more than a short string does. So a long run of values is a host: whatever is
// first reached through it is written after it, as a guest, and has no symbol of its own.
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
    Map origins;       // by file
    Origin *defining;  // of the symbol being written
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
    *symbol = (Symbol){text_format("tusk.%x.%zu", origin->hash, origin->symbol_count++).bytes, origin->hash,
                       .origin = origin};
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

Symbols *symbols_new(const Program *program) {
    Symbols *symbols = NEW(Symbols);
    symbols->program = program;
    VECTOR_FOR_EACH(file, &program->files) reserve_for_file(symbols, *file);
    return symbols;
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

static void write_string(Blob *blob, const void *item);

static Symbol *symbol_for(const Module *module, const void *items, Writer write) {
    Symbols *symbols = module->symbols;
    const String *string = write == write_string ? items : NULL;
    if (string) return symbol_from(origin_named(symbols, string->bytes, string->length));
    Symbol *reserved = map_get_pointer(&symbols->reserved, items);
    if (reserved) return reserved;
    return symbol_from(symbols->defining ? symbols->defining
                                         : map_get_pointer(&symbols->origins, module->routine->file));
}

static Symbol *guest_of(Host *host, size_t size) {
    Symbol *guest = NEW(Symbol);
    *guest = (Symbol){host->name, .offset = (host->size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT};
    host->size = guest->offset + size;
    VECTOR_PUSH(&host->guests, guest);
    return guest;
}

static Ir address_within(Module *module, Ir start, size_t offset) {
    return offset ? LLVMConstGEP2(module->i8, start, (Ir[]){int64(module, offset)}, 1) : start;
}

static Ir address_of(Module *module, const void *items, size_t count, size_t item_size, Writer write) {
    if (!items || !count) return null_pointer(module);
    Host *host = &module->symbols->host;
    Symbol *symbol = map_get_pointer(&module->symbols->by_address, items);
    if (!symbol) {
        symbol = host->name ? guest_of(host, count * item_size) : symbol_for(module, items, write);
        *symbol =
            (Symbol){symbol->name, symbol->placement, symbol->origin, items, count, item_size, write, symbol->offset};
        map_put_pointer(&module->symbols->by_address, items, symbol);
    }
    return address_within(module, module_global(module, symbol->name), symbol->offset);
}

static Ir builtin_symbol(Module *module, const char *prefix, const char *name) {
    char *symbol = (char *)text_format("%s_%s", prefix, name).bytes;
    for (char *separator; (separator = strchr(symbol, '\\'));) *separator = '_';
    return module_global(module, symbol);
}

// Fields.

static void end_bytes(Blob *blob) {
    if (!blob->bytes.length) return;
    VECTOR_PUSH(&blob->pieces,
                LLVMConstStringInContext2(blob->module->context, blob->bytes.bytes, blob->bytes.length, true));
    blob->bytes.length = 0;
}

static void add_piece(Blob *blob, Ir piece, size_t size) {
    end_bytes(blob);
    VECTOR_PUSH(&blob->pieces, piece);
    blob->size += size;
}

static void add_bytes(Blob *blob, const char *bytes, size_t length) {
    text_append_bytes(&blob->bytes, bytes, length);
    blob->size += length;
}

static void pad_to(Blob *blob, size_t offset) {
    static const char zeros[64];
    assert(offset >= blob->size);
    size_t gap = offset - blob->size;
    if (gap > sizeof zeros)
        add_piece(blob, LLVMConstNull(LLVMArrayType2(blob->module->i8, gap)), gap);
    else if (gap)
        add_bytes(blob, zeros, gap);
}

static void skip_to(Blob *blob, const void *field) {
    pad_to(blob, blob->start + (size_t)((const char *)field - blob->base));
}

static void put(Blob *blob, const void *field, size_t size, Ir piece) {
    if (LLVMIsNull(piece)) return;
    skip_to(blob, field);
    add_piece(blob, piece, size);
}

static void put_number(Blob *blob, const void *field, size_t size, uint64_t value) {
    char bytes[sizeof value];
    if (!value) return;
    for (size_t i = 0; i < size; i++)
        bytes[blob->module->options->is_big_endian ? size - 1 - i : i] = (char)(value >> (8 * i));
    skip_to(blob, field);
    add_bytes(blob, bytes, size);
}

static void put_bytes(Blob *blob, const char *bytes, size_t length) {
    if (!length) return;
    skip_to(blob, bytes);
    add_bytes(blob, bytes, length);
}

#define NUMBER(field) put_number(blob, &(field), sizeof(field), (uint64_t)(field))
#define POINTER(field, address) put(blob, (const void *)&(field), sizeof(void *), address)
#define ITEMS(field, count, writer) \
    POINTER(field, address_of(blob->module, (const void *)(field), count, sizeof(__typeof__(*(field))), writer))
#define STRING(field) \
    POINTER(field, (field) ? address_of_counted(blob->module, value_string(field)) : null_pointer(blob->module))
#define CODE(field) POINTER(field, address_of_code(blob->module, field))
#define CLASS_POINTER(field) POINTER(field, address_of_class(blob->module, field))
#define C_TEXT(field) ITEMS(field, 1, write_c_text)
// Defines `write_NAME`, in whose body `self` is the structure.
#define WRITER(name, Structure)                                                                   \
    static void write_##name##_fields(Blob *blob, Structure const *self);                         \
    static void write_##name(Blob *blob, const void *item) { write_##name##_fields(blob, item); } \
    static void write_##name##_fields(Blob *blob, Structure const *self)

// Values.

static void write_nothing(UNUSED Blob *blob, UNUSED const void *item) {}

WRITER(c_text, char) {
    put_bytes(blob, self, strlen(self));
    skip_to(blob, self + strlen(self) + 1);
}

static void write_header(Blob *blob, const Counted *header) {
    put_number(blob, &header->refs, sizeof header->refs, STATIC_REFS);
    NUMBER(header->tag);
    NUMBER(header->flags);
}

WRITER(string, String) {
    write_header(blob, &self->header);
    NUMBER(self->length);
    NUMBER(self->hash);
    put_bytes(blob, self->bytes, self->length);
}

WRITER(value, Value) {
    if (value_is_counted(*self))
        POINTER(self->pointer, address_of_counted(blob->module, *self));
    else if (value_is_number(*self))
        NUMBER(self->bits);
    NUMBER(self->tag);
}

WRITER(bucket, Bucket) {
    write_value(blob, &self->value);
    if (self->hash & STRING_HASH_BIT)
        STRING(self->string);
    else
        NUMBER(self->index);
    NUMBER(self->hash);
    NUMBER(self->next);
}

// A hashed array's block is written with the array, since only that knows its shape.
typedef struct HashedBlock {
    const Array *array;
} HashedBlock;

static size_t chains_size(const Array *array) { return ((size_t)array->mask + 1) * sizeof(uint32_t); }

WRITER(hashed_block, HashedBlock) {
    const Array *array = self->array;
    blob->base = (const char *)array->buckets - chains_size(array);
    for (const uint32_t *chain = (const uint32_t *)blob->base; chain < (const uint32_t *)array->buckets; chain++)
        NUMBER(*chain);
    for (uint32_t i = 0; i < array->used; i++) write_bucket(blob, &array->buckets[i]);
}

static Ir address_of_buckets(Module *module, const Array *array) {
    HashedBlock *block = NEW(HashedBlock);
    block->array = array;
    Ir start = address_of(module, block, 1, chains_size(array) + array->used * sizeof(Bucket), write_hashed_block);
    return address_within(module, start, chains_size(array));
}

WRITER(array, Array) {
    write_header(blob, &self->header);
    NUMBER(self->packed_used);
    NUMBER(self->count);
    if (array_is_hashed(self))
        POINTER(self->buckets, address_of_buckets(blob->module, self));
    else
        ITEMS(self->values, self->used, write_value);
    NUMBER(self->used);
    NUMBER(self->capacity);
    NUMBER(self->mask);
    NUMBER(self->next_index);
}

Ir address_of_counted(Module *module, Value constant) {
    if (constant.tag == TAG_ARRAY)
        return array_count(constant.array) ? address_of(module, constant.array, 1, sizeof(Array), write_array)
                                           : module_global(module, "empty_array");
    const String *string = intern(text_of_string(constant.string));
    if (string->length == 0) return module_global(module, "empty_string");
    if (string->length > 1)
        return address_of(module, string, 1, offsetof(String, bytes) + string->length + 1, write_string);
    size_t offset = (unsigned char)string->bytes[0] * sizeof(ShortString);
    return address_within(module, module_global(module, "one_byte_strings"), offset);
}

Ir address_of_constants(Module *module, const Routine *routine) {
    return address_of(module, routine->constants.items, routine->constants.count, sizeof(Value), write_value);
}

// Functions.

WRITER(type_class, TypeClass) {
    STRING(self->name);
    NUMBER(self->joins_previous);
}

WRITER(type, Type) {
    NUMBER(self->mask);
    NUMBER(self->class_count);
    ITEMS(self->classes, self->class_count, write_type_class);
}

WRITER(initializer, Initializer) {
    write_value(blob, &self->value);
    CODE(self->code);
    STRING(self->text);
    STRING(self->constant_name);
}

WRITER(attribute_argument, AttributeArgument) {
    STRING(self->name);
    write_initializer(blob, &self->value);
}

WRITER(attribute, Attribute) {
    STRING(self->name);
    NUMBER(self->line);
    NUMBER(self->argument_count);
    ITEMS(self->arguments, self->argument_count, write_attribute_argument);
    NUMBER(self->is_strict);
}

WRITER(attributes, Attributes) {
    NUMBER(self->count);
    ITEMS(self->items, self->count, write_attribute);
}

Ir address_of_attributes(Module *module, const Attributes *attributes) {
    return address_of(module, attributes, 1, sizeof *attributes, write_attributes);
}

WRITER(parameter, Parameter) {
    STRING(self->name);
    NUMBER(self->flags);
    write_type(blob, &self->type);
    write_initializer(blob, &self->default_value);
    write_attributes(blob, &self->attributes);
}

WRITER(static_variable, StaticVariable) {
    STRING(self->name);
    NUMBER(self->is_by_reference);
    write_value(blob, &self->initial);
}

WRITER(string_pointer, String *) { STRING(*self); }
WRITER(code_pointer, Code *) { CODE(*self); }
WRITER(class_pointer, Class *) { CLASS_POINTER(*self); }

// For structures made only of 32-bit fields.
static void put_words(Blob *blob, const void *field, size_t count) {
    const uint32_t *words = *(const uint32_t *const *)field;
    Ir *items = NEW_ARRAY(Ir, count);
    for (size_t i = 0; i < count; i++) items[i] = int32(blob->module, words[i]);
    if (!count) return;
    put(blob, field, sizeof(void *), private_constant(blob->module, LLVMConstArray2(blob->module->i32, items, count)));
}

#define WORDS(field, count) put_words(blob, (const void *)&(field), (count) * sizeof(*(field)) / sizeof(uint32_t))

Ir address_of_sites(Module *module, const Code *code) {
    return address_of(module, code->function.sites, code->site_count, sizeof(Site), write_nothing);
}

static Ir address_of_version(Module *module, const Code *code, Version version) {
    return module_function(module, version_name(module, routine_of(code), version),
                           version == VERSION_ENTRY ? entry_type(module) : body_type(module));
}

WRITER(code, Code) {
    Module *module = blob->module;
    FastForm form = fast_form(routine_of(self));
    CODE(self->function.code);
    POINTER(self->function.entry, form == FAST_FUNCTION ? address_of_version(module, self, VERSION_ENTRY)
                                                        : module_function(module, "generic_entry", entry_type(module)));
    STRING(self->function.name);
    NUMBER(self->function.modifiers);
    POINTER(self->function.sites, address_of_sites(module, self));
    NUMBER(self->flags);
    NUMBER(self->parameter_count);
    NUMBER(self->required_count);
    NUMBER(self->variable_count);
    NUMBER(self->slot_count);
    ITEMS(self->parameters, code_parameter_total(self), write_parameter);
    POINTER(self->generic, address_of_version(module, self, VERSION_GENERIC));
    if (form == FAST_BODY) POINTER(self->fast, address_of_version(module, self, VERSION_FAST));
    write_type(blob, &self->return_type);
    write_attributes(blob, &self->attributes);
    STRING(self->file);
    STRING(self->doc_comment);
    NUMBER(self->line);
    NUMBER(self->end_line);
    ITEMS(self->variable_names, self->variable_count, write_string_pointer);
    NUMBER(self->capture_count);
    NUMBER(self->static_count);
    ITEMS(self->statics, self->static_count, write_static_variable);
    NUMBER(self->site_count);
    NUMBER(self->point_count);
    NUMBER(self->live_count);
    NUMBER(self->region_count);
    WORDS(self->points, self->point_count);
    WORDS(self->live, self->live_count);
    WORDS(self->regions, self->region_count);
    CLASS_POINTER(self->lexical_scope);
}

Ir address_of_code(Module *module, const Code *code) {
    if (code && (code->flags & CODE_BUILTIN)) return builtin_symbol(module, "builtin", code->function.name->bytes);
    return address_of(module, code, 1, sizeof *code, write_code);
}

// Classes.

WRITER(property, PropertyDeclaration) {
    STRING(self->name);
    NUMBER(self->modifiers);
    NUMBER(self->line);
    write_type(blob, &self->type);
    write_initializer(blob, &self->default_value);
    for (HookKind kind = 0; kind < HOOK_COUNT; kind++) CODE(self->hooks[kind]);
    write_attributes(blob, &self->attributes);
    STRING(self->doc_comment);
}

WRITER(constant, ConstantDeclaration) {
    STRING(self->name);
    NUMBER(self->modifiers);
    NUMBER(self->line);
    write_type(blob, &self->type);
    write_initializer(blob, &self->value);
    write_attributes(blob, &self->attributes);
    STRING(self->doc_comment);
}

WRITER(trait_rule, TraitRule) {
    STRING(self->trait);
    STRING(self->method);
    STRING(self->excluded);
    STRING(self->alias);
    NUMBER(self->modifiers);
}

WRITER(class_name, ClassName) {
    STRING(self->name);
    CLASS_POINTER(self->expected);
}

WRITER(declaration, ClassDeclaration) {
    STRING(self->name);
    NUMBER(self->kind);
    NUMBER(self->flags);
    write_class_name(blob, &self->parent);
    NUMBER(self->interface_count);
    NUMBER(self->trait_count);
    NUMBER(self->rule_count);
    NUMBER(self->constant_count);
    NUMBER(self->property_count);
    NUMBER(self->method_count);
    ITEMS(self->interfaces, self->interface_count, write_class_name);
    ITEMS(self->traits, self->trait_count, write_class_name);
    ITEMS(self->rules, self->rule_count, write_trait_rule);
    ITEMS(self->constants, self->constant_count, write_constant);
    ITEMS(self->properties, self->property_count, write_property);
    ITEMS(self->methods, self->method_count, write_code_pointer);
    NUMBER(self->backing_tag);
    write_attributes(blob, &self->attributes);
    STRING(self->file);
    STRING(self->doc_comment);
    NUMBER(self->line);
    NUMBER(self->end_line);
}

WRITER(class, Class) {
    ITEMS(self->declaration, 1, write_declaration);
    NUMBER(self->kind);
    STRING(self->name);
}

Ir address_of_class(Module *module, const Class *class) {
    if (class && class->declaration->extension) return builtin_symbol(module, "class", class->name->bytes);
    return address_of(module, class, 1, sizeof *class, write_class);
}

// The program.

WRITER(message, UnitMessage) {
    NUMBER(self->level);
    NUMBER(self->is_thrown);
    NUMBER(self->line);
    STRING(self->text);
}

WRITER(unit, Unit) {
    STRING(self->path);
    CODE(self->top_level);
    NUMBER(self->message_count);
    NUMBER(self->function_count);
    NUMBER(self->class_count);
    ITEMS(self->messages, self->message_count, write_message);
    ITEMS(self->functions, self->function_count, write_code_pointer);
    ITEMS(self->classes, self->class_count, write_class_pointer);
    NUMBER(self->halt_offset);
}

WRITER(text_pointer, const char *) { C_TEXT(*self); }
WRITER(constant_pointer, Constant *) { POINTER(*self, builtin_symbol(blob->module, "constant", (*self)->name->bytes)); }

WRITER(extension, Extension) {
    C_TEXT(self->name);
    NUMBER(self->function_count);
    NUMBER(self->class_count);
    NUMBER(self->constant_count);
    ITEMS(self->functions, self->function_count, write_code_pointer);
    ITEMS(self->classes, self->class_count, write_class_pointer);
    ITEMS(self->constants, self->constant_count, write_constant_pointer);
}

WRITER(extension_pointer, const Extension *) {
    if (*self == &blob->module->symbols->program->named_builtins)
        ITEMS(*self, 1, write_extension);
    else
        POINTER(*self, builtin_symbol(blob->module, "extension", text_lower(text_of((*self)->name)).bytes));
}

WRITER(word, uint32_t) { NUMBER(*self); }

// The contents are written through a stand-in, since only the file knows their length.
WRITER(contents, Text) {
    blob->base = self->bytes;
    put_bytes(blob, self->bytes, self->length);
}

static Ir address_of_contents(Module *module, const ShippedFile *file) {
    if (!file->stored_size) return null_pointer(module);
    Text *contents = NEW(Text);
    *contents = (Text){file->bytes, file->stored_size};
    reserve(module->symbols, origin_named(module->symbols, file->path->bytes, file->path->length), contents);
    return address_of(module, contents, 1, contents->length + 1, write_contents);
}

WRITER(shipped_file, ShippedFile) {
    STRING(self->path);
    POINTER(self->bytes, address_of_contents(blob->module, self));
    NUMBER(self->size);
    NUMBER(self->stored_size);
    NUMBER(self->hash);
    NUMBER(self->modified);
    NUMBER(self->nanoseconds);
    NUMBER(self->mode);
    NUMBER(self->flags);
    NUMBER(self->parent);
    NUMBER(self->end);
    ITEMS(self->unit, 1, write_unit);
}

WRITER(shipped_files, ShippedFiles) {
    NUMBER(self->count);
    NUMBER(self->mask);
    ITEMS(self->items, self->count, write_shipped_file);
    ITEMS(self->index, (size_t)self->mask + 1, write_word);
    NUMBER(self->has_contents);
    NUMBER(self->has_links);
    NUMBER(self->has_public_files);
    C_TEXT(self->root);
    C_TEXT(self->project);
    C_TEXT(self->state);
    C_TEXT(self->name);
    NUMBER(self->is_name_unique);
    NUMBER(self->release);
    if (self->decompress) POINTER(self->decompress, module_global(blob->module, "shipped_decompress"));
}

WRITER(image, Image) {
    const Program *program = blob->module->symbols->program;
    NUMBER(self->extension_count);
    NUMBER(self->setting_count);
    ITEMS(self->entry, 1, write_unit);
    NUMBER(self->entry_is_file);
    ITEMS(self->extensions, self->extension_count, write_extension_pointer);
    ITEMS(self->settings, self->setting_count, write_text_pointer);
    if (program->may_load_code) POINTER(self->evaluator, module_global(blob->module, "evaluator"));
    if (program->may_compute_names && !self->php_binary)
        POINTER(self->php_command, module_global(blob->module, "php_command_run"));
    C_TEXT(self->php_binary);
    write_shipped_files(blob, &self->files);
}

static void write_symbol(Blob *blob, const Symbol *symbol) {
    size_t end = symbol->offset + symbol->count * symbol->item_size;
    blob->base = symbol->items;
    blob->start = symbol->offset;
    for (size_t i = 0; i < symbol->count; i++) symbol->write(blob, (const char *)symbol->items + i * symbol->item_size);
    if (blob->size < end) pad_to(blob, end);
}

static void write_with_guests(Blob *blob, const Symbol *symbol) {
    Symbols *symbols = blob->module->symbols;
    size_t size = symbol->count * symbol->item_size;
    bool is_host = size >= SMALLEST_HOST && (symbol->write == write_value || symbol->write == write_hashed_block);
    symbols->defining = symbol->origin;
    symbols->host = (Host){is_host ? symbol->name : NULL, .size = size};
    write_symbol(blob, symbol);
    for (size_t i = 0; i < symbols->host.guests.count; i++) write_symbol(blob, symbols->host.guests.items[i]);
}

// A global's type is fixed when it is made, and replacing the declaration would rebuild every constant that uses it.
// So the definition is a second global, whose prefix tells LLVM to give it the same symbol.
static void define(Module *module, const Symbol *symbol) {
    Blob blob = {.module = module};
    write_with_guests(&blob, symbol);
    end_bytes(&blob);
    Ir contents = LLVMConstStructInContext(module->context, blob.pieces.items, (unsigned)blob.pieces.count, true);
    Ir defined = LLVMAddGlobal(module->llvm, LLVMTypeOf(contents), text_format("\1%s", symbol->name).bytes);
    LLVMSetInitializer(defined, contents);
    if (!LLVMIsNull(contents)) LLVMSetSection(defined, IMAGE_SECTION);
    LLVMSetAlignment(defined, ALIGNMENT);
    LLVMSetVisibility(defined, LLVMHiddenVisibility);
}

void data_define_all(Module *const *modules, size_t count) {
    Symbols *symbols = modules[0]->symbols;
    define(modules[0], &(Symbol){"tusk_image", 0, origin_named(symbols, "", 0), &symbols->program->image, 1,
                                 sizeof(Image), write_image, .offset = 0});
    for (size_t i = 0; i < symbols->by_address.count; i++) {
        const Symbol *symbol = symbols->by_address.items[i].value;
        if (!symbol->offset) define(modules[symbol->placement % count], symbol);
    }
}
