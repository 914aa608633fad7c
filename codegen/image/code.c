// codegen/image/code.c: the writers of functions.
#include "base/memory.h"
#include "codegen/image/blob.h"
#include "codegen/image/data.h"
#include "sema/infer/plan.h"
#include "steps/step.h"

WRITER(type_class, TypeClass) {
    STRING(self->name, READ);
    NUMBER(self->joins_previous);
}

SHARED_WRITER(type, Type) {
    NUMBER(self->mask);
    NUMBER(self->class_count);
    SHARED(self->classes, self->class_count, write_type_class, WRITTEN);
}

SHARED_WRITER(initializer, Initializer) {
    write_value(blob, &self->value);
    CODE(self->code);
    STRING(self->text, SELDOM);
    STRING(self->constant_name, SELDOM);
}

WRITER(attribute_argument, AttributeArgument) {
    STRING(self->name, READ);
    write_initializer(blob, &self->value);
}

WRITER(attribute, Attribute) {
    STRING(self->name, READ);
    NUMBER(self->line);
    NUMBER(self->argument_count);
    SHARED(self->arguments, self->argument_count, write_attribute_argument, SELDOM);
    NUMBER(self->is_strict);
}

SHARED_WRITER(attributes, Attributes) {
    NUMBER(self->count);
    SHARED(self->items, self->count, write_attribute, SELDOM);
}

Address locate_attributes(Symbols *symbols, const Attributes *attributes) {
    return symbol_shared(symbols, ITEMS_OF(attributes, 1, write_attributes, SELDOM));
}

WRITER(parameter, Parameter) {
    STRING(self->name, SELDOM);
    NUMBER(self->flags);
    write_type(blob, &self->type);
    write_initializer(blob, &self->default_value);
    write_attributes(blob, &self->attributes);
}

WRITER(static_variable, StaticVariable) {
    STRING(self->name, READ);
    NUMBER(self->is_by_reference);
    write_value(blob, &self->initial);
}

WRITER(string_pointer, String *) { STRING(*self, SELDOM); }
SHARED_WRITER(code_pointer, Code *) { CODE(*self); }
SHARED_WRITER(class_pointer, Class *) { CLASS_POINTER(*self); }

// Points.

WRITER(point, Point) {
    NUMBER(self->line);
    NUMBER(self->guard);
    NUMBER(self->live);
}

WRITER(live_temporary, LiveTemporary) {
    NUMBER(self->slot);
    NUMBER(self->kind);
    NUMBER(self->call_slots);
    NUMBER(self->next);
}

WRITER(try_region, TryRegion) {
    NUMBER(self->kind);
    NUMBER(self->target);
    NUMBER(self->exception_slot);
    NUMBER(self->outer);
}

// NULL unless all of them fit. That of an operation which is never reached is all zeros, and is never read.
static const PackedPoint *pack_points(const Code *code) {
    PackedPoint *packed = (PackedPoint *)memory_allocate_bytes(code->point_count * sizeof *packed);
    for (uint32_t i = 0; i < code->point_count; i++) {
        Point point = code->whole_points[i];
        if (!routine_of(code)->ops.items[i].is_reachable) point.line = code->line;
        packed[i] = (point.line - code->line) + (point.guard << PACKED_GUARD_SHIFT) + (point.live << PACKED_LIVE_SHIFT);
        Point back = point_unpack(packed[i], code->line);
        if (back.line != point.line || back.guard != point.guard || back.live != point.live) return NULL;
    }
    return packed;
}

// Functions.

Address locate_sites(Symbols *symbols, const Function *function) {
    return symbol_for(symbols, ITEMS_OF(function->sites, function->code->site_count, NULL, ZEROS));
}

static Address locate_version(Symbols *symbols, const Code *code, Version version) {
    return symbol_external(symbols, version_symbol(symbols, routine_of(code), version));
}

// The only builtins that have copies are the methods of every enum.
static Address locate_entry(Symbols *symbols, const Function *function) {
    const Code *code = function->code;
    if (code->flags & CODE_BUILTIN)
        return code->extension ? (Address){0} : symbol_external(symbols, "enum_method_entry");
    bool is_fast = fast_form(routine_of(code)) == FAST_FUNCTION &&
                   (function == &code->function || code_fits_scope(code, function->scope));
    return is_fast ? locate_version(symbols, code, VERSION_ENTRY) : symbol_external(symbols, "generic_entry");
}

SHARED_WRITER(function, Function) {
    bool is_counted_by_name = self->code->flags & CODE_CLOSURE;
    CODE(self->code);
    POINTER(self->entry, locate_entry(blob->symbols, self));
    POINTER(self->name, locate_string(blob->symbols, self->name, is_counted_by_name ? SHELF_WRITTEN : SHELF_READ));
    CLASS_POINTER(self->scope);
    NUMBER(self->modifiers);
    POINTER(self->sites, locate_sites(blob->symbols, self));
    POINTER(self->prototype, locate_function(blob->symbols, self->prototype));
}

WRITER(code, Code) {
    Symbols *symbols = blob->symbols;
    const PackedPoint *packed = pack_points(self);
    FastForm form = fast_form(routine_of(self));
    blob->base -= offsetof(CompiledCode, code);
    blob_put_pointer(blob, blob->base, locate_constants(symbols, routine_of(self)->file));
    write_function(blob, &self->function);
    blob_put_number(blob, &self->flags, sizeof self->flags, self->flags | (packed ? CODE_HAS_PACKED_POINTS : 0));
    NUMBER(self->parameter_count);
    NUMBER(self->required_count);
    NUMBER(self->variable_count);
    NUMBER(self->slot_count);
    SHARED(self->parameters, code_parameter_total(self), write_parameter, READ);
    POINTER(self->generic, locate_version(symbols, self, VERSION_GENERIC));
    if (form == FAST_BODY) POINTER(self->fast, locate_version(symbols, self, VERSION_FAST));
    write_type(blob, &self->return_type);
    write_attributes(blob, &self->attributes);
    STRING(self->file, READ);
    STRING(self->doc_comment, SELDOM);
    NUMBER(self->line);
    NUMBER(self->end_line);
    SHARED(self->variable_names, self->variable_count, write_string_pointer, SELDOM);
    NUMBER(self->capture_count);
    NUMBER(self->static_count);
    SHARED(self->statics, self->static_count, write_static_variable, READ);
    NUMBER(self->site_count);
    NUMBER(self->point_count);
    NUMBER(self->live_count);
    NUMBER(self->region_count);
    if (packed)
        POINTER(self->packed_points, symbol_shared(symbols, ITEMS_OF(packed, self->point_count, write_word, CONSTANT)));
    else
        SHARED(self->whole_points, self->point_count, write_point, CONSTANT);
    SHARED(self->live, self->live_count, write_live_temporary, CONSTANT);
    SHARED(self->regions, self->region_count, write_try_region, CONSTANT);
    CLASS_POINTER(self->lexical_scope);
}

// A request marks a function as declared, and hangs static variables and sites for other scopes on it.
static bool is_written(const Code *code) {
    if (code->static_count > code->capture_count) return true;
    if (code->flags & CODE_FILE) return code->site_count;
    return !routine_of(code)->class && !(code->flags & (CODE_CLOSURE | CODE_INITIALIZER));
}

Address locate_code(Symbols *symbols, const Code *code) {
    if (!code) return (Address){0};
    if (!(code->flags & CODE_BUILTIN)) {
        Items items = {code, 1, sizeof(CompiledCode), write_code, is_written(code) ? SHELF_WRITTEN : SHELF_READ};
        return address_within(symbol_for(symbols, items), offsetof(CompiledCode, code));
    }
    const char *name = code->function.name->bytes;
    const Class *class = code->function.scope;
    return symbol_of_builtin(symbols, code->extension ? "builtin" : "builtin_enum",
                             class ? text_format("%s__%s", class->name->bytes, name).bytes : name);
}
