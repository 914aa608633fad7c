// codegen/fast/signature.c: how a fast version is called, and the Entry that adapts the uniform convention to that.
//
// It takes whichever of its Function, receiver and argument count can vary, then a tag and a payload for each
// parameter, as far as the parameter's tags need them. The caller sees to the tags, and the callee to any classes.
#include "codegen/fast/state.h"
#include "rt/core/calls/run.h"

uint32_t simple_tags_of(const Type *type) {
    if (!type_is_declared(type)) return TYPE_MIXED;
    bool takes_objects = type->class_count || (type->mask & (TYPE_STATIC | TYPE_CALLABLE));
    return (type->mask & TYPE_MIXED) | (takes_objects ? TYPE_OBJECT : 0);
}

uint32_t parameter_tags(const Routine *routine, uint32_t position) {
    const Parameter *parameter = &routine->code->parameters[position];
    uint32_t expected = routine->plan->parameter_tags[position];
    if (parameter->flags & PARAMETER_BY_REFERENCE) return TAGS_REFERENCE;
    return !type_is_declared(&parameter->type) && is_worth_guarding(expected) ? expected
                                                                              : simple_tags_of(&parameter->type);
}

Ir address_of_parameter_type(Module *module, const Code *code, uint32_t position) {
    Ir parameters =
        ir_load(module, module->pointer, address_of_code(module, code), offsetof(Code, parameters), ALIAS_DESCRIPTION);
    return offset_by(module, parameters, position * sizeof(Parameter) + offsetof(Parameter, type));
}

static uint32_t returned_tags(const Routine *routine) {
    uint32_t tags = 0;
    VECTOR_FOR_EACH(op, &routine->ops) {
        Tag tag = operand_constant(routine, op->operands[0]).tag;
        if (op->code == OP_RETURN && op->is_reachable)
            tags |= tag ? 1U << tag : tags_of_type(&routine->code->return_type);
    }
    return tags;
}

static LLVMTypeRef result_type(const Module *module) {
    return LLVMStructTypeInContext(module->context, (LLVMTypeRef[]){module->i64, module->i32}, 2, false);
}

Signature signature_of(Module *module, const Routine *routine) {
    const Code *code = routine->code;
    bool is_closure = code->flags & CODE_CLOSURE;
    Signature signature = {.takes_function = is_closure || (routine->class && !routine_scope(routine)),
                           .takes_receiver = is_closure || routine->class,
                           .takes_count = code->required_count < code->parameter_count};
    LLVMTypeRef types[3 + 2 * code->parameter_count];
    unsigned count = 0;
    if (signature.takes_function) types[count++] = module->pointer;
    if (signature.takes_receiver) types[count++] = module->pointer;
    if (signature.takes_count) types[count++] = module->i32;
    for (uint32_t i = 0; i < code->parameter_count; i++) {
        uint32_t tags = parameter_tags(routine, i);
        if (!is_single(tags)) types[count++] = module->i32;
        if (payload_type(module, tags)) types[count++] = payload_type(module, tags);
    }
    signature.function = module_function(module, version_name(module, routine, VERSION_FAST),
                                         LLVMFunctionType(result_type(module), types, count, false));
    return signature;
}

Datum parameter_datum(Fast *fast, Ir function, unsigned *next, uint32_t tags) {
    Datum datum = {.tags = tags};
    datum.tag = is_single(tags) ? tag_of(fast, &datum) : LLVMGetParam(function, (*next)++);
    if (payload_type(fast->module, tags)) datum.payload = LLVMGetParam(function, (*next)++);
    return datum;
}

void return_datum(Fast *fast, const Datum *datum) {
    LLVMBuildAggregateRet(fast->module->builder, (Ir[]){bits_of(fast, datum), tag_of(fast, datum)}, 2);
}

Datum call_fast_version(Fast *fast, const Routine *callee, Ir head, Ir function, Ir receiver, Ir count,
                        const Datum *arguments) {
    Module *module = fast->module;
    const Code *code = callee->code;
    Signature signature = signature_of(module, callee);
    Ir values[3 + 2 * code->parameter_count];
    size_t used = 0;
    if (signature.takes_function) values[used++] = function;
    if (signature.takes_receiver) values[used++] = receiver;
    if (signature.takes_count) values[used++] = count;
    for (uint32_t i = 0; i < code->parameter_count; i++) {
        uint32_t tags = parameter_tags(callee, i);
        if (!is_single(tags)) values[used++] = tag_of(fast, &arguments[i]);
        if (payload_type(module, tags)) values[used++] = payload_as(fast, &arguments[i], payload_type(module, tags));
    }
    if (!head && !fast->now.has_tried_head && callee->plan->is_leaf) VECTOR_PUSH(&fast->leaves, callee);
    Ir result = call_pointer(module, result_type(module), head ? head : signature.function, values, used);
    if (!head && fast->now.has_tried_head) add_call_attribute(module, result, "noinline");
    return (Datum){.tags = returned_tags(callee) | TAGS_UNDEFINED,
                   .tag = BUILD(module, ExtractValue, result, 1),
                   .payload = BUILD(module, ExtractValue, result, 0)};
}

bool fit_argument(Fast *fast, const Routine *callee, uint32_t position, Datum *argument) {
    uint32_t tags = parameter_tags(callee, position);
    bool is_typed = type_is_declared(&callee->code->parameters[position].type) && tags != TAGS_REFERENCE;
    return is_typed ? fit_tags(fast, argument, tags)
                    : tags_within(argument->tags, tags) || datum_insist(fast, argument, tags);
}

// The entry.

static Datum load_argument(Fast *fast, Ir arguments, Ir count, uint32_t position) {
    Module *module = fast->module;
    Ir address = offset_by(module, arguments, position * sizeof(Value));
    if (position >= fast->code->required_count) {
        Ir type = address_of_parameter_type(module, fast->code, position);
        Ir omitted = offset_by(module, type, offsetof(Parameter, default_value.value) - offsetof(Parameter, type));
        address = BUILD(module, Select, COMPARE(module, UGT, count, int64(module, position)), address, omitted);
    }
    Datum argument = datum_load(fast, address, ALIAS_ANY, TAGS_VARIABLE, 0);
    argument.lender = LENDER_NONE;
    return argument;
}

static void count_default(Fast *fast, Datum argument, Ir count, uint32_t position) {
    Module *module = fast->module;
    const Initializer *omitted = &fast->code->parameters[position].default_value;
    if (position < fast->code->required_count || !(omitted->code || value_is_counted(omitted->value))) return;
    Block after = begin_if(module, COMPARE(module, ULE, count, int64(module, position)));
    argument.lender = LENDER_PROGRAM;
    datum_own(fast, &argument);
    end_if(module, after);
}

// Guards here fail to generic_entry.
void define_entry(Fast *fast) {
    Module *module = fast->module;
    const Code *code = fast->code;
    Ir entry = module_function(module, version_name(module, fast->routine, VERSION_ENTRY), entry_type(module));
    Ir parameters[5];
    LLVMGetParams(entry, parameters);
    Ir result = parameters[0];
    function_begin(module, entry);
    Block start = block_current(module);
    LLVMPositionBuilderAtEnd(module->builder, fast->state.exit = block_new(module));
    call_named(module, module->nothing, "generic_entry", parameters, COUNT_OF(parameters));
    LLVMBuildRetVoid(module->builder);
    LLVMPositionBuilderAtEnd(module->builder, start);

    Ir given = BUILD(module, And, parameters[4], int64(module, ~COUNT_IS_BOUND));
    Ir count = code->required_count == code->parameter_count
                   ? given
                   : BUILD(module, Select, COMPARE(module, EQ, given, parameters[4]), given,
                           int64(module, code->parameter_count));
    guard_require(fast, COMPARE(module, ULE, BUILD(module, Sub, count, int64(module, code->required_count)),
                                int64(module, code->parameter_count - code->required_count)));
    Datum arguments[code->parameter_count + 1];
    for (uint32_t i = 0; i < code->parameter_count; i++) {
        arguments[i] = load_argument(fast, parameters[3], count, i);
        if (!fit_argument(fast, fast->routine, i, &arguments[i])) guard_require(fast, truth(module, false));
    }
    for (uint32_t i = 0; i < code->parameter_count; i++) count_default(fast, arguments[i], count, i);
    Datum returned = call_fast_version(fast, fast->routine, NULL, parameters[1], parameters[2],
                                       BUILD(module, Trunc, given, module->i32), arguments);
    returned.tag = BUILD(module, Select, BUILD(module, IsNull, returned.tag), int32(module, TAG_NULL), returned.tag);
    returned.tags |= TYPE_NULL;
    datum_store(fast, &returned, result, ALIAS_ANY, TAGS_ALL);
    LLVMBuildRetVoid(module->builder);
}
