#include "rt/core/classes/code.h"

#include "rt/core/calls/run.h"
#include "rt/core/memory/heap.h"

typedef struct ScopedSites {
    struct ScopedSites *next;
    const Class *scope;
    Site sites[];
} ScopedSites;

// A trait's code is compiled without assuming a scope.
bool code_fits_scope(const Code *code, const Class *scope) {
    return scope == code->lexical_scope || (code->lexical_scope && code->lexical_scope->kind == KIND_TRAIT);
}

Site *code_sites_for(Code *code, const Class *scope) {
    ScopedSites *entry = code->other_sites;
    while (entry && entry->scope != scope) entry = entry->next;
    if (entry) return entry->sites;
    entry = heap_allocate_zeroed(sizeof(ScopedSites) + code->site_count * sizeof(Site));
    UNDO_SAVE(code->other_sites);
    entry->next = code->other_sites;
    entry->scope = scope;
    code->other_sites = entry;
    return entry->sites;
}

void code_forget_scopes(Code *code) {
    for (ScopedSites *entry; (entry = code->other_sites); heap_free(entry)) code->other_sites = entry->next;
}

Value initializer_evaluate(const Initializer *initializer, Class *scope) {
    if (initializer->compute) return initializer->compute();
    if (!initializer->code) return value_retain(initializer->value);
    Function function = code_instantiate(initializer->code, scope);
    Value result;
    function.entry(&result, &function, scope, NULL, 0);
    return result;
}

const Attribute *attributes_find(const Attributes *attributes, const char *name) {
    for (uint32_t i = 0; i < attributes->count; i++)
        if (string_is_caseless(attributes->items[i].name, name)) return &attributes->items[i];
    return NULL;
}

String *function_full_name(const Function *function) {
    if (!function->scope) return string_retain(function->name);
    return string_format("%s::%s", function->scope->name->bytes, function->name->bytes);
}

static size_t statics_size(const Code *code) { return code->static_count * sizeof(Value); }

Value *function_statics(Function *function) {
    const Code *code = function->code;
    if (function->statics || !code->static_count) return function->statics;
    UNDO_SAVE(function->statics);
    function->statics = heap_take(statics_size(code));
    for (uint32_t i = 0; i < code->static_count; i++) function->statics[i].tag = TAG_UNDEFINED;
    return function->statics;
}

void function_release_statics(Function *function) {
    if (!function->statics) return;
    for (uint32_t i = 0; i < function->code->static_count; i++) value_release(function->statics[i]);
    heap_give(function->statics, statics_size(function->code));
}
