// codegen/llvm/debug.c: the runtime has no debug information, so the structures that packaging/tusk-gdb.py reads are
// described here, by the fields that it needs.
#include "codegen/llvm/debug.h"

#include <llvm-c/DebugInfo.h>

#include "base/memory.h"
#include "rt/core/classes/object.h"
#include "rt/core/values/resource.h"

typedef LLVMMetadataRef Description;

enum { DWARF_VERSION = 5, DWARF_FLOAT = 0x04, DWARF_SIGNED = 0x05, DWARF_UNSIGNED = 0x07 };
enum { DWARF_DEREFERENCE = 0x06, DWARF_PLUS_CONSTANT = 0x23 };

typedef struct DebugInfo {
    LLVMDIBuilderRef builder;
    Description value_type, object_type;
    Description file, subprogram;  // of the function being built
    Map inlined;                   // routines, to their subprograms
} DebugInfo;

// Types.

typedef struct FieldLayout {
    const char *name;
    size_t offset;
    Description type;
} FieldLayout;

#define TEXT(text) (text), strlen(text)
#define FIELD(Structure, field, type) {#field, offsetof(Structure, field), type}
#define COUNT(Structure, field) \
    FIELD(Structure, field, number(builder, "unsigned", sizeof((Structure *)0)->field, DWARF_UNSIGNED))
#define STRUCTURE(Structure, ...) \
    structure(builder, "php_" #Structure, sizeof(Structure), (FieldLayout[]){__VA_ARGS__, {0}})
#define TAG(name) LLVMDIBuilderCreateEnumerator(builder, TEXT(#name), TAG_##name, true)

static Description number(LLVMDIBuilderRef builder, const char *name, size_t size, unsigned encoding) {
    return LLVMDIBuilderCreateBasicType(builder, TEXT(text_format("%s%zu", name, size * 8).bytes), size * 8, encoding,
                                        LLVMDIFlagZero);
}

static Description pointer_to(LLVMDIBuilderRef builder, Description type) {
    return LLVMDIBuilderCreatePointerType(builder, type, sizeof(void *) * 8, 0, 0, TEXT(""));
}

static Description structure(LLVMDIBuilderRef builder, const char *name, size_t size, const FieldLayout *fields) {
    VECTOR(Description) members = {0};
    for (const FieldLayout *field = fields; field->name; field++)
        VECTOR_PUSH(&members, LLVMDIBuilderCreateMemberType(builder, NULL, TEXT(field->name), NULL, 0, 0, 0,
                                                            field->offset * 8, LLVMDIFlagZero, field->type));
    return LLVMDIBuilderCreateStructType(builder, NULL, TEXT(name), NULL, 0, size * 8, 0, LLVMDIFlagZero, NULL,
                                         members.items, (unsigned)members.count, 0, NULL, TEXT(""));
}

static Description describe_tag(LLVMDIBuilderRef builder) {
    Description tags[] = {TAG(UNDEFINED), TAG(NULL),   TAG(FALSE), TAG(TRUE),   TAG(INT),      TAG(FLOAT),
                          TAG(INDIRECT),  TAG(STRING), TAG(ARRAY), TAG(OBJECT), TAG(RESOURCE), TAG(REFERENCE)};
    return LLVMDIBuilderCreateEnumerationType(builder, NULL, TEXT("php_Tag"), NULL, 0, sizeof(Tag) * 8, 0, tags,
                                              COUNT_OF(tags), number(builder, "unsigned", sizeof(Tag), DWARF_UNSIGNED));
}

// A field that holds values is described by its first byte, since Value is still being defined.
static void describe_types(DebugInfo *debug) {
    LLVMDIBuilderRef builder = debug->builder;
    Description byte = number(builder, "byte", 1, DWARF_UNSIGNED),
                integer = number(builder, "int", sizeof(int64_t), DWARF_SIGNED);
    Description string = pointer_to(builder, STRUCTURE(String, COUNT(String, length), FIELD(String, bytes, byte)));
    Description bucket = STRUCTURE(Bucket, FIELD(Bucket, value, byte), FIELD(Bucket, string, string),
                                   FIELD(Bucket, index, integer), COUNT(Bucket, hash));
    Description array =
        pointer_to(builder, STRUCTURE(Array, COUNT(Array, packed_used), COUNT(Array, count),
                                      FIELD(Array, buckets, pointer_to(builder, bucket)), COUNT(Array, used)));
    Description property = pointer_to(builder, STRUCTURE(Property, FIELD(Property, name, string)));
    Description class = STRUCTURE(Class, COUNT(Class, slot_count), FIELD(Class, name, string),
                                  FIELD(Class, slot_properties, pointer_to(builder, property)));
    debug->object_type =
        pointer_to(builder, STRUCTURE(Object, FIELD(Object, class, pointer_to(builder, class)), COUNT(Object, id),
                                      FIELD(Object, dynamic, array), FIELD(Object, slots, byte)));
    debug->value_type =
        STRUCTURE(Value, FIELD(Value, tag, describe_tag(builder)), FIELD(Value, integer, integer),
                  FIELD(Value, real, number(builder, "float", sizeof(double), DWARF_FLOAT)),
                  FIELD(Value, string, string), FIELD(Value, array, array), FIELD(Value, object, debug->object_type),
                  FIELD(Value, resource, pointer_to(builder, STRUCTURE(Resource, FIELD(Resource, id, integer)))),
                  FIELD(Value, reference, pointer_to(builder, STRUCTURE(Reference, FIELD(Reference, value, byte)))));
}

// Functions.

static Description describe_file(const DebugInfo *debug, const Routine *routine) {
    return LLVMDIBuilderCreateFile(debug->builder, TEXT(routine->file->debug_path.bytes), TEXT("/"));
}

static Description describe_routine(const DebugInfo *debug, const Routine *routine) {
    Description file = describe_file(debug, routine);
    uint32_t line = routine->code->line;
    return LLVMDIBuilderCreateFunction(debug->builder, file, TEXT(routine_name(routine).bytes), TEXT(""), file, line,
                                       LLVMDIBuilderCreateSubroutineType(debug->builder, file, NULL, 0, LLVMDIFlagZero),
                                       false, true, line, LLVMDIFlagZero, false);
}

static void add_module_flag(Module *module, const char *name, uint32_t value) {
    LLVMAddModuleFlag(module->llvm, LLVMModuleFlagBehaviorWarning, TEXT(name),
                      LLVMValueAsMetadata(int32(module, value)));
}

// DWARF has no code for PHP. Given C, a debugger takes any name as it is.
static void begin_module(Module *module) {
    DebugInfo *debug = module->debug = NEW(DebugInfo);
    debug->builder = LLVMCreateDIBuilder(module->llvm);
    LLVMDIBuilderCreateCompileUnit(debug->builder, LLVMDWARFSourceLanguageC11, describe_file(debug, module->routine),
                                   TEXT("tusk"), false, TEXT(""), 0, TEXT(""), LLVMDWARFEmissionFull, 0, false, false,
                                   TEXT(""), TEXT(""));
    add_module_flag(module, "Debug Info Version", LLVMDebugMetadataVersion());
    add_module_flag(module, "Dwarf Version", DWARF_VERSION);
    describe_types(debug);
}

static Description location_at(const Module *module, uint32_t line) {
    return LLVMDIBuilderCreateDebugLocation(module->context, line, 0, module->debug->subprogram, NULL);
}

void debug_begin_function(Module *module) {
    if (!module->options->has_debug_info) return;
    if (!module->debug) begin_module(module);
    DebugInfo *debug = module->debug;
    debug->file = describe_file(debug, module->routine);
    debug->subprogram = describe_routine(debug, module->routine);
    LLVMSetSubprogram(module->function, debug->subprogram);
    LLVMSetCurrentDebugLocation2(module->builder, location_at(module, module->routine->code->line));
}

static Description location_of(const Module *module, const DebugPosition *position) {
    DebugInfo *debug = module->debug;
    const Routine *routine = position->routine;
    uint32_t line = routine->ops.items[position->point].line;
    if (!position->caller) return location_at(module, line);
    if (!map_has_pointer(&debug->inlined, routine))
        map_put_pointer(&debug->inlined, routine, describe_routine(debug, routine));
    return LLVMDIBuilderCreateDebugLocation(module->context, line, 0, map_get_pointer(&debug->inlined, routine),
                                            location_of(module, position->caller));
}

void debug_set_position(Module *module, const DebugPosition *position) {
    if (module->debug) LLVMSetCurrentDebugLocation2(module->builder, location_of(module, position));
}

// `position` counts parameters from 1, and is zero for any other variable.
static void declare_variable(Module *module, Ir holder, const char *name, uint32_t position, Description type,
                             size_t offset) {
    const DebugInfo *debug = module->debug;
    uint32_t line = module->routine->code->line;
    Description variable =
        position ? LLVMDIBuilderCreateParameterVariable(debug->builder, debug->subprogram, TEXT(name), position,
                                                        debug->file, line, type, true, LLVMDIFlagZero)
                 : LLVMDIBuilderCreateAutoVariable(debug->builder, debug->subprogram, TEXT(name), debug->file, line,
                                                   type, true, LLVMDIFlagZero, 0);
    uint64_t address[] = {DWARF_DEREFERENCE, DWARF_PLUS_CONSTANT, offset};
    LLVMDIBuilderInsertDeclareRecordAtEnd(debug->builder, holder, variable,
                                          LLVMDIBuilderCreateExpression(debug->builder, address, COUNT_OF(address)),
                                          location_at(module, line), block_current(module));
}

// A debugger that steps into the call stops at the instruction after this one, which is to be on the function's own
// line. LLVM keeps a jump that is alone in its block.
static void note_entry(Module *module) {
    call_named(module, module->nothing, "debugger_note_entry", NULL, 0);
    Block stop = block_new(module), body = block_new(module);
    ir_jump(module, stop);
    block_enter(module, stop);
    ir_jump(module, body);
    block_enter(module, body);
}

// The frame's address is kept on the stack, where it can be found from any instruction. Storing it is part of the
// prologue, which has no line, so that a breakpoint on the function comes after it.
void debug_declare_variables(Module *module, Ir frame) {
    const DebugInfo *debug = module->debug;
    if (!debug) return;
    const Code *code = module->routine->code;
    LLVMSetCurrentDebugLocation2(module->builder, NULL);
    Ir holder = BUILD(module, Alloca, module->pointer);
    ir_store(module, frame, holder, 0, ALIAS_ANY);
    LLVMSetCurrentDebugLocation2(module->builder, location_at(module, code->line));
    note_entry(module);
    if (module->routine->class && !(code->function.modifiers & MODIFIER_STATIC) &&
        !(code->flags & (CODE_CLOSURE | CODE_INITIALIZER)))
        declare_variable(module, holder, "this", 0, debug->object_type, offsetof(Frame, receiver));
    for (uint32_t i = 0; i < code->variable_count; i++)
        declare_variable(module, holder, code->variable_names[i]->bytes, i < code_parameter_total(code) ? i + 1 : 0,
                         debug->value_type, offsetof(Frame, slots) + i * sizeof(Value));
}

void debug_finish(Module *module) {
    if (!module->debug) return;
    LLVMDIBuilderFinalize(module->debug->builder);
    LLVMDisposeDIBuilder(module->debug->builder);
    module->debug = NULL;
}
