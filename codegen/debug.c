// codegen/debug.c: the runtime has no debug information, so the structures that tools/tusk-gdb.py reads are described
// here, by the fields that it needs.
#include "codegen/debug.h"

#include <llvm-c/DebugInfo.h>

#include "base/memory.h"
#include "rt/core/object.h"

typedef LLVMMetadataRef Description;

enum { DWARF_VERSION = 5, DWARF_UNSIGNED = 0x07, DWARF_DEREFERENCE = 0x06, DWARF_PLUS_CONSTANT = 0x23 };

typedef struct DebugInfo {
    LLVMDIBuilderRef builder;
    Description value_type;
    Description file, subprogram;  // of the function being built
} DebugInfo;

typedef struct FieldLayout {
    const char *name;
    size_t offset, size;
} FieldLayout;

#define TEXT(text) (text), strlen(text)
#define FIELD(Structure, field) {#field, offsetof(Structure, field), sizeof(__typeof__(((Structure *)0)->field))}
#define FIRST_ITEM(Structure, field) {#field, offsetof(Structure, field), 1}
#define DESCRIBE(module, Structure, ...) \
    describe_structure(module, "php_" #Structure, sizeof(Structure), (FieldLayout[]){__VA_ARGS__, {0}})

static Description describe_structure(Module *module, const char *name, size_t size, const FieldLayout *fields) {
    LLVMDIBuilderRef builder = module->debug->builder;
    VECTOR(Description) members = {0};
    for (const FieldLayout *field = fields; field->name; field++) {
        Text type_name = text_format("uint%zu_t", field->size * 8);
        Description type = LLVMDIBuilderCreateBasicType(builder, TEXT(type_name.bytes), field->size * 8, DWARF_UNSIGNED,
                                                        LLVMDIFlagZero);
        VECTOR_PUSH(&members, LLVMDIBuilderCreateMemberType(builder, NULL, TEXT(field->name), NULL, 0, field->size * 8,
                                                            0, field->offset * 8, LLVMDIFlagZero, type));
    }
    return LLVMDIBuilderCreateStructType(builder, NULL, TEXT(name), NULL, 0, size * 8, 0, LLVMDIFlagZero, NULL,
                                         members.items, (unsigned)members.count, 0, NULL, TEXT(""));
}

// A type is written out only if something refers to it, so the rest hang off the value's.
static Description describe_value(Module *module) {
    LLVMDIBuilderRef builder = module->debug->builder;
    Description types[] = {
        DESCRIBE(module, Value, FIELD(Value, bits), FIELD(Value, tag)),
        DESCRIBE(module, String, FIELD(String, length), FIRST_ITEM(String, bytes)),
        DESCRIBE(module, Array, FIELD(Array, packed_used), FIELD(Array, count), FIELD(Array, values),
                 FIELD(Array, used)),
        DESCRIBE(module, Bucket, FIELD(Bucket, index), FIELD(Bucket, hash)),
        DESCRIBE(module, Object, FIELD(Object, class), FIELD(Object, id), FIELD(Object, dynamic),
                 FIRST_ITEM(Object, slots)),
        DESCRIBE(module, Class, FIELD(Class, slot_count), FIELD(Class, name), FIELD(Class, slot_properties)),
        DESCRIBE(module, Property, FIELD(Property, name)),
        DESCRIBE(module, Reference, FIRST_ITEM(Reference, value)),
    };
    for (size_t i = 1; i < COUNT_OF(types); i++) {
        Description pointer = LLVMDIBuilderCreatePointerType(builder, types[i], 64, 0, 0, TEXT(""));
        types[i] = LLVMDIBuilderCreateMemberType(builder, NULL, TEXT(text_format("as_%zu", i).bytes), NULL, 0, 64, 0, 0,
                                                 LLVMDIFlagArtificial, pointer);
    }
    types[0] = LLVMDIBuilderCreateMemberType(builder, NULL, TEXT("raw"), NULL, 0, sizeof(Value) * 8, 0, 0,
                                             LLVMDIFlagZero, types[0]);
    return LLVMDIBuilderCreateUnionType(builder, NULL, TEXT("php_variable"), NULL, 0, sizeof(Value) * 8, 0,
                                        LLVMDIFlagZero, types, COUNT_OF(types), 0, TEXT(""));
}

static Description describe_file(const Module *module) {
    return LLVMDIBuilderCreateFile(module->debug->builder, TEXT(module->routine->file->source->path.bytes), TEXT("/"));
}

static void add_module_flag(Module *module, const char *name, uint32_t value) {
    LLVMAddModuleFlag(module->llvm, LLVMModuleFlagBehaviorWarning, TEXT(name),
                      LLVMValueAsMetadata(int32(module, value)));
}

// DWARF has no code for PHP. Given C, a debugger takes any name as it is.
static void begin_module(Module *module) {
    DebugInfo *debug = module->debug = NEW(DebugInfo);
    debug->builder = LLVMCreateDIBuilder(module->llvm);
    LLVMDIBuilderCreateCompileUnit(debug->builder, LLVMDWARFSourceLanguageC11, describe_file(module), TEXT("tusk"),
                                   false, TEXT(""), 0, TEXT(""), LLVMDWARFEmissionFull, 0, false, false, TEXT(""),
                                   TEXT(""));
    add_module_flag(module, "Debug Info Version", LLVMDebugMetadataVersion());
    add_module_flag(module, "Dwarf Version", DWARF_VERSION);
    debug->value_type = describe_value(module);
}

static Description location_at(const Module *module, uint32_t line) {
    return LLVMDIBuilderCreateDebugLocation(module->context, line, 0, module->debug->subprogram, NULL);
}

void debug_begin_function(Module *module) {
    if (!module->options->has_debug_info) return;
    if (!module->debug) begin_module(module);
    DebugInfo *debug = module->debug;
    uint32_t line = module->routine->code->line;
    debug->file = describe_file(module);
    debug->subprogram = LLVMDIBuilderCreateFunction(
        debug->builder, debug->file, TEXT(routine_name(module->routine).bytes), TEXT(""), debug->file, line,
        LLVMDIBuilderCreateSubroutineType(debug->builder, debug->file, NULL, 0, LLVMDIFlagZero), false, true, line,
        LLVMDIFlagZero, false);
    LLVMSetSubprogram(module->function, debug->subprogram);
    LLVMSetCurrentDebugLocation2(module->builder, location_at(module, line));
}

void debug_set_point(Module *module, const Routine *routine, uint32_t point) {
    if (module->debug && routine == module->routine)
        LLVMSetCurrentDebugLocation2(module->builder, location_at(module, routine->ops.items[point].line));
}

// The frame's address is kept on the stack, where it can be found from any instruction. Storing it is part of the
// prologue, which has no line, so that a breakpoint on the function comes after it.
void debug_declare_variables(Module *module, Ir frame) {
    const DebugInfo *debug = module->debug;
    if (!debug) return;
    const Code *code = module->routine->code;
    LLVMSetCurrentDebugLocation2(module->builder, NULL);
    Ir holder = BUILD(module, Alloca, module->pointer);
    store(module, frame, holder, 0, ALIAS_ANY);
    LLVMSetCurrentDebugLocation2(module->builder, location_at(module, code->line));
    for (uint32_t i = 0; i < code->variable_count; i++) {
        const char *name = code->variable_names[i]->bytes;
        Description variable =
            i < code_parameter_total(code)
                ? LLVMDIBuilderCreateParameterVariable(debug->builder, debug->subprogram, TEXT(name), i + 1,
                                                       debug->file, code->line, debug->value_type, true, LLVMDIFlagZero)
                : LLVMDIBuilderCreateAutoVariable(debug->builder, debug->subprogram, TEXT(name), debug->file,
                                                  code->line, debug->value_type, true, LLVMDIFlagZero, 0);
        uint64_t address[] = {DWARF_DEREFERENCE, DWARF_PLUS_CONSTANT, offsetof(Frame, slots) + i * sizeof(Value)};
        LLVMDIBuilderInsertDeclareRecordAtEnd(debug->builder, holder, variable,
                                              LLVMDIBuilderCreateExpression(debug->builder, address, COUNT_OF(address)),
                                              location_at(module, code->line), block_current(module));
    }
}

void debug_finish(Module *module) {
    if (!module->debug) return;
    LLVMDIBuilderFinalize(module->debug->builder);
    LLVMDisposeDIBuilder(module->debug->builder);
    module->debug = NULL;
}
