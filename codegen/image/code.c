// codegen/image/code.c: the writers of values and functions.
#include "base/memory.h"
#include "codegen/image/blob.h"
#include "sema/infer/plan.h"
#include "sema/ir/constants.h"

// Values.

void write_nothing(UNUSED Blob *blob, UNUSED const void *item) {}

static void write_header(Blob *blob, const Counted *header) {
    blob_put_number(blob, &header->refs, sizeof header->refs, STATIC_REFS);
    NUMBER(header->tag);
    blob_put_number(blob, &header->flags, sizeof header->flags, header->flags | COUNTED_STATIC);
}

SHARED_WRITER(string, String) {
    write_header(blob, &self->header);
    NUMBER(self->length);
    NUMBER(self->hash);
    blob_put_bytes(blob, self->bytes, self->length);
}

SHARED_WRITER(value, Value) {
    if (value_is_counted(*self))
        POINTER(self->pointer, address_of_counted(blob->module, *self));
    else if (value_is_number(*self) || !self->tag)
        NUMBER(self->bits);
    NUMBER(self->tag);
}

void write_bucket_key(Blob *blob, const Bucket *bucket) {
    if (bucket->hash & STRING_HASH_BIT)
        STRING(bucket->string);
    else
        NUMBER(bucket->index);
    NUMBER(bucket->hash);
    NUMBER(bucket->next);
}

static size_t chains_size(const Array *array) { return ((size_t)array->mask + 1) * sizeof(uint32_t); }
size_t hashed_block_size(const Array *array) { return chains_size(array) + array->used * sizeof(Bucket); }

void write_chains(Blob *blob, const Array *array) {
    blob->base = (const char *)array->buckets - chains_size(array);
    for (const uint32_t *chain = (const uint32_t *)blob->base; chain < (const uint32_t *)array->buckets; chain++)
        NUMBER(*chain);
}

void write_buckets(Blob *blob, const void *item) {
    const Array *array = array_of_block(item);
    write_chains(blob, array);
    for (uint32_t i = 0; i < array->used; i++) {
        write_value(blob, &array->buckets[i].value);
        write_bucket_key(blob, &array->buckets[i]);
    }
}

void write_array_with(Blob *blob, const Array *array, Writer write_block) {
    write_header(blob, &array->header);
    NUMBER(array->packed_used);
    NUMBER(array->count);
    if (array_is_hashed(array)) {
        Ir block = address_of(blob->module, (const void *)&array->buckets, 1, hashed_block_size(array), write_block);
        POINTER(array->buckets, address_within(blob->module, block, chains_size(array)));
    } else {
        ITEMS(array->values, array->used, write_value);
    }
    NUMBER(array->used);
    NUMBER(array->capacity);
    NUMBER(array->mask);
    NUMBER(array->next_index);
}

WRITER(array, Array) { write_array_with(blob, self, write_buckets); }

Ir address_of_counted(Module *module, Value constant) {
    if (constant.tag == TAG_ARRAY)
        return array_count(constant.array) ? address_of(module, constant.array, 1, sizeof(Array), write_array)
                                           : module_global(module, "empty_array");
    const String *string = literal_intern(text_of_string(constant.string));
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

SHARED_WRITER(type, Type) {
    NUMBER(self->mask);
    NUMBER(self->class_count);
    ITEMS(self->classes, self->class_count, write_type_class);
}

SHARED_WRITER(initializer, Initializer) {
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

SHARED_WRITER(attributes, Attributes) {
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
SHARED_WRITER(code_pointer, Code *) { CODE(*self); }
SHARED_WRITER(class_pointer, Class *) { CLASS_POINTER(*self); }

// For structures made only of 32-bit fields.
static void put_words(Blob *blob, const void *field, size_t count) {
    const uint32_t *words = *(const uint32_t *const *)field;
    Ir *items = NEW_ARRAY(Ir, count);
    for (size_t i = 0; i < count; i++) items[i] = int32(blob->module, words[i]);
    if (!count) return;
    blob_put(blob, field, sizeof(void *),
             private_constant(blob->module, LLVMConstArray2(blob->module->i32, items, count)));
}

#define WORDS(field, count) put_words(blob, (const void *)&(field), (count) * sizeof(*(field)) / sizeof(uint32_t))

Ir address_of_sites(Module *module, const Code *code) {
    return address_of(module, code->function.sites, code->site_count, sizeof(Site), write_nothing);
}

static Ir address_of_version(Module *module, const Code *code, Version version) {
    return module_function(module, version_name(module, routine_of(code), version),
                           version == VERSION_ENTRY ? entry_type(module) : body_type(module));
}

// The only builtins that have copies are the methods of every enum.
static Ir address_of_entry(Module *module, const Function *function) {
    const Code *code = function->code;
    if (code->flags & CODE_BUILTIN)
        return code->extension ? null_pointer(module)
                               : module_function(module, "enum_method_entry", entry_type(module));
    bool is_fast = fast_form(routine_of(code)) == FAST_FUNCTION &&
                   (function == &code->function || code_fits_scope(code, function->scope));
    return is_fast ? address_of_version(module, code, VERSION_ENTRY)
                   : module_function(module, "generic_entry", entry_type(module));
}

SHARED_WRITER(function, Function) {
    CODE(self->code);
    POINTER(self->entry, address_of_entry(blob->module, self));
    STRING(self->name);
    CLASS_POINTER(self->scope);
    NUMBER(self->modifiers);
    ITEMS(self->sites, self->code->site_count, write_nothing);
    POINTER(self->prototype, address_of_function(blob->module, self->prototype));
}

WRITER(code, Code) {
    Module *module = blob->module;
    FastForm form = fast_form(routine_of(self));
    write_function(blob, &self->function);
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
    WORDS(self->whole_points, self->point_count);
    WORDS(self->live, self->live_count);
    WORDS(self->regions, self->region_count);
    CLASS_POINTER(self->lexical_scope);
}

Ir address_of_code(Module *module, const Code *code) {
    if (!code || !(code->flags & CODE_BUILTIN)) return address_of(module, code, 1, sizeof *code, write_code);
    const char *name = code->function.name->bytes;
    const Class *class = code->function.scope;
    return builtin_symbol(module, code->extension ? "builtin" : "builtin_enum",
                          class ? text_format("%s__%s", class->name->bytes, name).bytes : name);
}
