// codegen/emit/signature.c: how a fast function is called, and the Entry that adapts the uniform convention to that.
//
// Each parameter is a tag and a payload, as far as its tags need them. The result is always both.
#include "codegen/emit/emitter.h"
#include "codegen/translate/translate.h"
#include "rt/core/calls/run.h"

enum { CONTEXT_COUNT = ARGUMENT_PARAMETER };

static LLVMTypeRef result_type(const Module *module) {
    return LLVMStructTypeInContext(module->context, (LLVMTypeRef[]){module->i64, module->i32}, 2, false);
}

// Of the function, the receiver, the count and then the parameters; none for what is not passed.
static uint32_t input_tags(const Routine *routine, uint32_t input) {
    Signature signature = signature_of(routine);
    switch (input) {
    case ARGUMENT_FUNCTION: return signature.takes_function ? TAGS_POINTER : 0;
    case ARGUMENT_RECEIVER: return signature.takes_receiver ? TAGS_POINTER : 0;
    case ARGUMENT_COUNT: return signature.takes_count ? TYPE_INT : 0;
    default: return signature_parameter_tags(routine, input - CONTEXT_COUNT);
    }
}

// Fills in the types of the registers for so many inputs, if that is not NULL, and returns their number.
static unsigned list_registers(const Module *module, const Routine *routine, uint32_t input_count, LLVMTypeRef *types) {
    unsigned count = 0;
    for (uint32_t input = 0; input < input_count; input++) {
        uint32_t tags = input_tags(routine, input);
        LLVMTypeRef parts[] = {tags_are_single(tags) ? NULL : module->i32, payload_type(module, tags)};
        for (size_t i = 0; i < COUNT_OF(parts); i++) {
            if (parts[i] && types) types[count] = parts[i];
            count += parts[i] != NULL;
        }
    }
    return count;
}

unsigned argument_position(const Module *module, const Routine *routine, ArgumentKind kind, uint32_t parameter) {
    return list_registers(module, routine, kind + parameter, NULL);
}

Ir fast_function(Module *module, const Routine *routine, bool is_frameless) {
    uint32_t input_count = CONTEXT_COUNT + routine->code->parameter_count;
    LLVMTypeRef types[2 * input_count];
    const char *name = version_name(module, routine, VERSION_FAST);
    return module_function(
        module, is_frameless ? text_format("%s frameless", name).bytes : name,
        LLVMFunctionType(result_type(module), types, list_registers(module, routine, input_count, types), false));
}

Registers call_fast_function(Module *module, const Routine *routine, bool is_frameless, const Registers *inputs) {
    uint32_t input_count = CONTEXT_COUNT + routine->code->parameter_count;
    Ir values[2 * input_count];
    size_t count = 0;
    for (uint32_t input = 0; input < input_count; input++) {
        uint32_t tags = input_tags(routine, input);
        if (!tags_are_single(tags)) values[count++] = inputs[input].tag;
        if (payload_type(module, tags))
            values[count++] = convert_payload(module, inputs[input].payload, payload_type(module, tags));
    }
    Ir result = call_pointer(module, result_type(module), fast_function(module, routine, is_frameless), values, count);
    return (Registers){.tag = BUILD(module, ExtractValue, result, 1),
                       .payload = BUILD(module, ExtractValue, result, 0)};
}

void return_registers(Module *module, Ir tag, Ir bits) { LLVMBuildAggregateRet(module->builder, (Ir[]){bits, tag}, 2); }

// The entry. What it cannot take goes to generic_entry, which converts the arguments and then tries it again.

static Registers load_argument(Module *module, const Routine *routine, Ir arguments, Ir count, uint32_t position) {
    const Code *code = routine->code;
    Ir address = offset_by(module, arguments, position * sizeof(Value));
    if (position >= code->required_count) {
        Ir parameters =
            ir_load(module, module->pointer, address_of_code(module, code), offsetof(Code, parameters), ALIAS_CONSTANT);
        Ir omitted =
            offset_by(module, parameters, position * sizeof(Parameter) + offsetof(Parameter, default_value.value));
        address = BUILD(module, Select, COMPARE(module, UGT, count, int64(module, position)), address, omitted);
    }
    return load_registers(module, address, ALIAS_ANY, TAGS_VARIABLE, signature_parameter_tags(routine, position));
}

static void widen_int(Module *module, Registers *number) {
    Ir is_int = COMPARE(module, EQ, number->tag, int32(module, TAG_INT)),
       bits = convert_payload(module, number->payload, module->i64);
    Ir real = BUILD(module, BitCast, BUILD(module, SIToFP, bits, module->f64), module->i64);
    *number = (Registers){.tag = BUILD(module, Select, is_int, int32(module, TAG_FLOAT), number->tag),
                          .payload = BUILD(module, Select, is_int, real, bits)};
}

static void count_default(Module *module, const Code *code, Registers argument, Ir count, uint32_t position) {
    const Initializer *omitted = &code->parameters[position].default_value;
    if (position < code->required_count || !(omitted->code || value_is_counted(omitted->value))) return;
    Ir is_omitted = COMPARE(module, ULE, count, int64(module, position));
    Block after =
        begin_if(module, BUILD(module, And, is_omitted, COMPARE(module, UGE, argument.tag, int32(module, TAG_STRING))));
    Ir counted = convert_payload(module, argument.payload, module->pointer);
    ir_store(module, BUILD(module, Add, ir_load(module, module->i32, counted, 0, ALIAS_ANY), int32(module, 1)), counted,
             0, ALIAS_ANY);
    end_if(module, after);
}

static void take_arguments(Module *module, const Routine *routine, Ir arguments, Ir count, Block declining,
                           Registers *inputs) {
    const Code *code = routine->code;
    Ir optional_count = BUILD(module, Sub, count, int64(module, code->required_count));
    leave_rarely_if(module,
                    COMPARE(module, UGT, optional_count, int64(module, code->parameter_count - code->required_count)),
                    declining);
    for (uint32_t i = 0; i < code->parameter_count; i++) {
        uint32_t tags = signature_parameter_tags(routine, i);
        inputs[i] = load_argument(module, routine, arguments, count, i);
        if ((tags & TYPE_NUMBER) == TYPE_FLOAT && type_is_declared(&code->parameters[i].type))
            widen_int(module, &inputs[i]);
        leave_rarely_if(module, tag_is_among(module, inputs[i].tag, TAGS_VARIABLE, ~tags), declining);
    }
    for (uint32_t i = 0; i < code->parameter_count; i++) count_default(module, code, inputs[i], count, i);
}

void define_entry(Module *module, const Routine *routine) {
    enum { RESULT, FUNCTION, RECEIVER, ARGUMENTS, COUNT, PARAMETER_COUNT };
    const Code *code = routine->code;
    Ir entry = module_function(module, version_name(module, routine, VERSION_ENTRY), entry_type(module)),
       parameters[PARAMETER_COUNT];
    LLVMGetParams(entry, parameters);
    function_begin(module, entry);
    Block declining = block_new(module);
    Ir given = BUILD(module, And, parameters[COUNT], int64(module, ~COUNT_IS_BOUND));
    Ir count = code->required_count == code->parameter_count
                   ? given
                   : BUILD(module, Select, COMPARE(module, EQ, given, parameters[COUNT]), given,
                           int64(module, code->parameter_count));
    Registers inputs[CONTEXT_COUNT + code->parameter_count];
    inputs[ARGUMENT_FUNCTION] = (Registers){.payload = parameters[FUNCTION]};
    inputs[ARGUMENT_RECEIVER] = (Registers){.payload = parameters[RECEIVER]};
    inputs[ARGUMENT_COUNT] = (Registers){.payload = given};
    take_arguments(module, routine, parameters[ARGUMENTS], count, declining, inputs + CONTEXT_COUNT);
    Registers result = call_fast_function(module, routine, false, inputs);
    ir_store(module, result.payload, parameters[RESULT], 0, ALIAS_ANY);
    ir_store(module, BUILD(module, Select, BUILD(module, IsNull, result.tag), int32(module, TAG_NULL), result.tag),
             parameters[RESULT], offsetof(Value, tag), ALIAS_ANY);
    LLVMBuildRetVoid(module->builder);
    LLVMPositionBuilderAtEnd(module->builder, declining);
    LLVMSetTailCall(call_named(module, module->nothing, "generic_entry", parameters, COUNT_OF(parameters)), true);
    LLVMBuildRetVoid(module->builder);
}
