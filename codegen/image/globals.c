// codegen/image/globals.c: the program's data as LLVM sees it.
#include "base/memory.h"
#include "codegen/image/blob.h"
#include "codegen/image/data.h"
#include "codegen/image/object.h"

static Ir global_at(Module *module, Address address) {
    if (!address.symbol) return null_pointer(module);
    const char *name = symbol_name(module->symbols, address.symbol);
    Ir start = address.symbol->items.shelf == SHELF_EXTERNAL ? LLVMGetNamedFunction(module->llvm, name) : NULL;
    if (!start) start = module_global(module, name);
    return address.offset ? LLVMConstGEP2(module->i8, start, (Ir[]){int64(module, address.offset)}, 1) : start;
}

static Symbols *symbols_of(const Module *module) {
    symbols_work_for(module->symbols, module->routine->file);
    return module->symbols;
}

Ir address_of_code(Module *module, const Code *code) {
    return global_at(module, locate_code(symbols_of(module), code));
}

Ir address_of_class(Module *module, const Class *class) {
    return global_at(module, locate_class(symbols_of(module), class));
}

Ir address_of_function(Module *module, const Function *function) {
    return global_at(module, locate_function(symbols_of(module), function));
}

Ir address_of_property(Module *module, const Property *property) {
    return global_at(module, locate_property(symbols_of(module), property));
}

Ir address_of_class_constant(Module *module, const ClassConstant *constant) {
    return global_at(module, locate_class_constant(symbols_of(module), constant));
}

Ir address_of_attributes(Module *module, const Attributes *attributes) {
    return global_at(module, locate_attributes(symbols_of(module), attributes));
}

Ir address_of_counted(Module *module, Value constant) {
    return global_at(module, locate_counted(symbols_of(module), constant));
}

Ir address_of_sites(Module *module, const Code *code) {
    return global_at(module, locate_sites(symbols_of(module), &code->function));
}

Ir address_of_constant(Module *module, const Routine *routine, uint32_t index) {
    return global_at(module, locate_constant(module->symbols, routine, index));
}

const char *version_symbol(const Symbols *symbols, const Routine *routine, Version version) {
    static const char *const words[] = {"generic", "fast", "entry"};
    size_t number = symbols_routine_number(symbols, routine);
    return text_format(number ? "%s [%s %zu]" : "%s [%s]", routine_name(routine).bytes, words[version], number).bytes;
}

LLVMTypeRef body_type(const Module *module) {
    return LLVMFunctionType(module->i64, (LLVMTypeRef[]){module->pointer}, 1, false);
}

LLVMTypeRef entry_type(const Module *module) {
    LLVMTypeRef parameters[] = {module->pointer, module->pointer, module->pointer, module->pointer, module->i64};
    return LLVMFunctionType(module->nothing, parameters, COUNT_OF(parameters), false);
}

// Definitions.

static Ir contents_of(Module *module, const Symbol *symbol) {
    if (!symbol->bytes) return LLVMConstNull(LLVMArrayType2(module->i8, symbol_size(symbol)));
    VECTOR(Ir) pieces = {0};
    for (size_t i = 0, start = 0; i <= symbol->pointer_count; i++) {
        const Pointer *pointer = i < symbol->pointer_count ? &symbol->pointers[i] : NULL;
        size_t end = pointer ? pointer->position : symbol_size(symbol);
        assert(end >= start);
        if (end > start)
            VECTOR_PUSH(&pieces, LLVMConstStringInContext2(module->context, symbol->bytes + start, end - start, true));
        if (pointer) VECTOR_PUSH(&pieces, global_at(module, (Address){pointer->target, pointer->offset}));
        start = end + sizeof(void *);
    }
    return LLVMConstStructInContext(module->context, pieces.items, (unsigned)pieces.count, true);
}

// A global's type is fixed when it is made, and replacing the declaration would rebuild every constant that uses it.
// So the definition is a second global, whose prefix tells LLVM to give it the same symbol.
static void define(Module *module, Symbol *symbol) {
    Ir contents = contents_of(module, symbol);
    Shelf shelf = symbol->items.shelf;
    Ir defined = LLVMAddGlobal(module->llvm, LLVMTypeOf(contents),
                               text_format("\1%s", symbol_name(module->symbols, symbol)).bytes);
    LLVMSetInitializer(defined, contents);
    LLVMSetGlobalConstant(defined, shelf == SHELF_CONSTANT || shelf == SHELF_CONTENTS);
    if (shelf < SHELF_CONSTANT)
        LLVMSetSection(defined, module->options->is_for_windows ? COFF_IMAGE_SECTION : IMAGE_SECTION);
    LLVMSetAlignment(defined, sizeof(void *));
    LLVMSetVisibility(defined, LLVMHiddenVisibility);
}

void data_define_in(Module *module) {
    SymbolList all = symbols_finish(module->symbols);
    VECTOR_FOR_EACH(symbol, &all) {
        if ((*symbol)->items.shelf != SHELF_EXTERNAL) define(module, *symbol);
    }
}
