// codegen/fast/builtins.c: the builtins that are a few instructions, given arguments of the usual types.
// Each gives up, before any guard, where its arguments are not expected to be such.
#include "codegen/fast/state.h"

typedef struct Intrinsic Intrinsic;
typedef bool Build(Fast *fast, const Intrinsic *intrinsic, Datum *arguments, Datum *result);

struct Intrinsic {
    const char *name;
    uint32_t argument_count;
    Build *build;
    uint32_t tags;
    const char *instruction;
};

// Where nothing is known of an argument, it is taken to be what the builtin is for.
static bool accept(Fast *fast, Datum *argument, uint32_t tags) {
    return (tags_within(TYPE_SCALAR, expected_tags(argument)) ? datum_insist : datum_narrow)(fast, argument, tags);
}

static bool build_type_test(Fast *fast, const Intrinsic *intrinsic, Datum *arguments, Datum *result) {
    *result = datum_of_truth(fast, has_tags(fast, arguments, intrinsic->tags));
    return tags_within(arguments->tags, TYPE_MIXED);
}

static bool build_strlen(Fast *fast, UNUSED const Intrinsic *intrinsic, Datum *arguments, Datum *result) {
    if (!accept(fast, arguments, TYPE_STRING)) return false;
    *result = datum_of(fast, TAG_INT, string_length_of(fast, arguments));
    return true;
}

static bool build_count(Fast *fast, UNUSED const Intrinsic *intrinsic, Datum *arguments, Datum *result) {
    if (!(expected_tags(arguments) & TYPE_OBJECT ? datum_narrow : datum_insist)(fast, arguments, TYPE_ARRAY))
        return false;
    *result = datum_of(fast, TAG_INT, array_field(fast, pointer_of(fast, arguments), offsetof(Array, count)));
    return true;
}

// A string of another length is deprecated.
static bool build_ord(Fast *fast, UNUSED const Intrinsic *intrinsic, Datum *arguments, Datum *result) {
    if (!accept(fast, arguments, TYPE_STRING)) return false;
    guard_require(fast, COMPARE(fast->module, EQ, string_length_of(fast, arguments), int64(fast->module, 1)));
    *result = datum_of(fast, TAG_INT, first_byte(fast, arguments));
    return true;
}

static bool build_chr(Fast *fast, UNUSED const Intrinsic *intrinsic, Datum *arguments, Datum *result) {
    if (!accept(fast, arguments, TYPE_INT)) return false;
    guard_require(fast, COMPARE(fast->module, ULE, bits_of(fast, arguments), int64(fast->module, UINT8_MAX)));
    *result = datum_of_byte(fast, bits_of(fast, arguments));
    return true;
}

static bool build_on_float(Fast *fast, const Intrinsic *intrinsic, Datum *arguments, Datum *result) {
    if (!accept(fast, arguments, TYPE_NUMBER)) return false;
    Ir real = real_of(fast, arguments);
    *result = datum_of(fast, TAG_FLOAT, call_named(fast->module, fast->module->f64, intrinsic->instruction, &real, 1));
    return true;
}

static bool build_abs(Fast *fast, const Intrinsic *intrinsic, Datum *arguments, Datum *result) {
    Module *module = fast->module;
    if (expected_tags(arguments) == TYPE_FLOAT) return build_on_float(fast, intrinsic, arguments, result);
    if (!datum_narrow(fast, arguments, TYPE_INT)) return false;
    Ir value = bits_of(fast, arguments);
    guard_require(fast, COMPARE(module, NE, value, int64(module, (uint64_t)INT64_MIN)));
    *result =
        datum_of(fast, TAG_INT, call_named(module, module->i64, "llvm.abs.i64", IR_LIST(value, truth(module, true))));
    return true;
}

// Of two, a NaN on either side gives the second.
static Datum extreme_of_two(Fast *fast, const Datum *first, const Datum *second, bool is_max) {
    Module *module = fast->module;
    uint32_t tags = first->tags | second->tags;
    LLVMTypeRef type = payload_type(module, tags);
    Ir as_ints = BUILD(module, ICmp, is_max ? LLVMIntSGE : LLVMIntSLT, bits_of(fast, first), bits_of(fast, second));
    Ir as_floats = BUILD(module, FCmp, is_max ? LLVMRealOGE : LLVMRealOLT, real_of(fast, first), real_of(fast, second));
    Ir are_ints = BUILD(module, And, has_tags(fast, first, TYPE_INT), has_tags(fast, second, TYPE_INT));
    Ir is_first = BUILD(module, Select, are_ints, as_ints, as_floats);
    return (Datum){tags, .tag = BUILD(module, Select, is_first, tag_of(fast, first), tag_of(fast, second)),
                   .payload =
                       BUILD(module, Select, is_first, payload_as(fast, first, type), payload_as(fast, second, type))};
}

// PHP settles ties and NaN differently among more than two, so those must be ints.
static bool build_extreme(Fast *fast, const Intrinsic *intrinsic, Datum *arguments, Datum *result) {
    uint32_t count = intrinsic->argument_count, tags = count == 2 ? TYPE_NUMBER : TYPE_INT;
    for (uint32_t i = 0; i < count; i++)
        if (!(expected_tags(&arguments[i]) & tags)) return false;
    for (uint32_t i = 0; i < count; i++) datum_narrow(fast, &arguments[i], tags);
    if (count == 2 &&
        (arguments[0].tags | arguments[1].tags) == TYPE_NUMBER)  // NaN and a large int have their own rule
        guard_require(
            fast, BUILD(fast->module, FCmp, LLVMRealORD, real_of(fast, &arguments[0]), real_of(fast, &arguments[1])));
    *result = arguments[0];
    for (uint32_t i = 1; i < count; i++)
        *result = extreme_of_two(fast, result, &arguments[i], !strcmp(intrinsic->name, "max"));
    return true;
}

static bool build_pow(Fast *fast, UNUSED const Intrinsic *intrinsic, Datum *arguments, Datum *result) {
    return datum_compute(fast, ARITHMETIC_POWER, &arguments[0], &arguments[1], TYPE_NUMBER, result);
}

static bool build_intdiv(Fast *fast, UNUSED const Intrinsic *intrinsic, Datum *arguments, Datum *result) {
    if (!accept(fast, &arguments[0], TYPE_INT) || !accept(fast, &arguments[1], TYPE_INT)) return false;
    require_plain_divisor(fast, bits_of(fast, &arguments[1]));
    *result =
        datum_of(fast, TAG_INT, BUILD(fast->module, SDiv, bits_of(fast, &arguments[0]), bits_of(fast, &arguments[1])));
    return true;
}

static bool build_key_exists(Fast *fast, UNUSED const Intrinsic *intrinsic, Datum *arguments, Datum *result) {
    if (!accept(fast, &arguments[0], TYPE_INT | TYPE_STRING) || !datum_insist(fast, &arguments[1], TYPE_ARRAY))
        return false;
    Place element = find_element(fast, pointer_of(fast, &arguments[1]), &arguments[0]);
    *result = datum_of_truth(fast, has_tags(fast, &element.held, ~(uint32_t)TAGS_UNDEFINED));
    return true;
}

static bool build_get_class(Fast *fast, UNUSED const Intrinsic *intrinsic, Datum *arguments, Datum *result) {
    if (!accept(fast, arguments, TYPE_OBJECT)) return false;
    *result = name_of_class(fast, class_of(fast, arguments));
    return true;
}

static bool build_substr(Fast *fast, const Intrinsic *intrinsic, Datum *arguments, Datum *result) {
    Module *module = fast->module;
    for (uint32_t i = 0; i < intrinsic->argument_count; i++)
        if (!accept(fast, &arguments[i], i ? TYPE_INT : TYPE_STRING)) return false;
    Ir length = intrinsic->argument_count > 2 ? bits_of(fast, &arguments[2]) : int64(module, INT64_MAX);
    *result = datum_of(
        fast, TAG_STRING,
        CALL_WRITER(fast, pointer, string_part, pointer_of(fast, arguments), bits_of(fast, &arguments[1]), length));
    return true;
}

static const Intrinsic intrinsics[] = {
    {"substr", 2, .build = build_substr},
    {"substr", 3, .build = build_substr},
    {"abs", 1, build_abs, .instruction = "llvm.fabs.f64"},
    {"array_key_exists", 2, .build = build_key_exists},
    {"ceil", 1, build_on_float, .instruction = "llvm.ceil.f64"},
    {"chr", 1, .build = build_chr},
    {"count", 1, .build = build_count},
    {"floor", 1, build_on_float, .instruction = "llvm.floor.f64"},
    {"get_class", 1, .build = build_get_class},
    {"intdiv", 2, .build = build_intdiv},
    {"is_array", 1, build_type_test, .tags = TYPE_ARRAY},
    {"is_bool", 1, build_type_test, .tags = TYPE_BOOL},
    {"is_float", 1, build_type_test, .tags = TYPE_FLOAT},
    {"is_int", 1, build_type_test, .tags = TYPE_INT},
    {"is_null", 1, build_type_test, .tags = TYPE_NULL},
    {"is_object", 1, build_type_test, .tags = TYPE_OBJECT},
    {"is_scalar", 1, build_type_test, .tags = TYPE_SCALAR},
    {"is_string", 1, build_type_test, .tags = TYPE_STRING},
    {"max", 2, .build = build_extreme},
    {"max", 3, .build = build_extreme},
    {"max", 4, .build = build_extreme},
    {"min", 2, .build = build_extreme},
    {"min", 3, .build = build_extreme},
    {"min", 4, .build = build_extreme},
    {"ord", 1, .build = build_ord},
    {"pow", 2, .build = build_pow},
    {"sqrt", 1, build_on_float, .instruction = "llvm.sqrt.f64"},
    {"strlen", 1, .build = build_strlen},
};

static bool fit_pure_argument(Fast *fast, const Type *type, Datum *argument) {
    uint32_t tags = type_is_declared(type) ? type->mask & TYPE_MIXED : TYPE_MIXED;
    return accept(fast, argument, tags | (tags & TYPE_FLOAT ? TYPE_INT : 0)) && fit_tags(fast, argument, tags);
}

// Needs no frame, and only borrows its arguments. docs/builtins.md describes the adaptor that it calls.
static bool call_purely(Fast *fast, const Code *builtin, Datum *arguments, uint32_t count, Datum *result) {
    Module *module = fast->module;
    if (!(builtin->flags & CODE_PURE) || count < builtin->required_count || count > builtin->pure_argument_count)
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (!fit_pure_argument(fast, &builtin->parameters[i].type, &arguments[i])) return false;
    Ir tag = offset_by(module, slot_address(module, &fast->view, fast->now.op->result.index), offsetof(Value, tag));
    Ir values[2 + 2 * builtin->pure_argument_count], *next = values;
    *next++ = tag;
    *next++ = int64(module, count);
    for (uint32_t i = 0; i < builtin->pure_argument_count; i++) {
        *next++ = i < count ? BUILD(module, ZExt, tag_of(fast, &arguments[i]), module->i64) : int64(module, 0);
        *next++ = i < count ? bits_of(fast, &arguments[i]) : int64(module, 0);
    }
    uint32_t tags = tags_of_type(&builtin->return_type);
    if (fast->state.is_framed && (tags & TAGS_COUNTED)) set_point(module, &fast->view, fast->now.point);
    Ir bits = call_named(module, module->i64, text_format("pure_%s", builtin->function.name->bytes).bytes, values,
                         COUNT_OF(values));
    if (tags & TAGS_COUNTED)
        note_change(fast);
    else
        mark_as_writing_arguments(module, bits);
    *result = (Datum){tags, .tag = ir_load(module, module->i32, tag, 0, ALIAS_FRAME), .payload = bits};
    return true;
}

static const Intrinsic *intrinsic_for(const Code *builtin, uint32_t count) {
    for (const Intrinsic *each = intrinsics; each < intrinsics + COUNT_OF(intrinsics); each++)
        if (each->argument_count == count && string_is(builtin->function.name, each->name)) return each;
    return NULL;
}

bool emit_builtin(Fast *fast, const Code *builtin, Datum *arguments, uint32_t count) {
    const Intrinsic *intrinsic = intrinsic_for(builtin, count);
    Datum result;
    if (fill_densely(fast, arguments, count)) return true;
    if (!(intrinsic ? intrinsic->build(fast, intrinsic, arguments, &result)
                    : call_purely(fast, builtin, arguments, count, &result)))
        return false;
    set_result(fast, result);
    fast->now.checks_result = !intrinsic;
    return true;
}

bool builtin_has_intrinsic(const Code *builtin) {
    return intrinsic_for(builtin, builtin->required_count) || intrinsic_for(builtin, builtin->required_count + 1);
}
