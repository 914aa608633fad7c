// sema/program/builtins.c: a program links the builtins that it names, or all of them if it can make up names.
#include <stdlib.h>

#include "base/memory.h"
#include "rt/core/request/ini.h"
#include "sema/ir/constants.h"
#include "sema/program/program.h"

static bool takes_callable(const Code *code) {
    for (uint32_t i = 0; i < code_parameter_total(code); i++)
        if (code->parameters[i].type.mask & TYPE_CALLABLE) return true;
    return code->return_type.mask & TYPE_CALLABLE;
}

static bool code_computes_names(const Code *code) {
    return (code->flags & CODE_LOOKS_UP_NAMES) || takes_callable(code);
}

// The lower-case names of the methods that the program calls. The empty one stands for a name that it computes.
static Map called_methods(const Program *program) {
    Map names = {0};
    PROGRAM_FOR_EACH_ROUTINE(routine, program) {
        VECTOR_FOR_EACH(op, &(*routine)->ops) {
            if (op_action(op) != ACTION_BEGIN || op_info[op->code].site != SITE_USE_NAMED) continue;
            Value name = operand_constant(*routine, op->operands[1]);
            map_put(&names, name.tag == TAG_STRING ? text_lower(text_of_string(name.string)) : text_of(""), NULL);
        }
    }
    return names;
}

static bool class_computes_names(const Class *class, const Map *called) {
    ARRAY_FOR_EACH(entry, class->methods) {
        Text name = text_of_string(entry.key.string);
        bool may_run = text_starts_with(name, "__") || map_has(called, name) || map_has(called, text_of(""));
        if (may_run && code_computes_names(((const Function *)entry.value.pointer)->code)) return true;
    }
    return false;
}

static bool routine_computes_names(const Routine *routine) {
    VECTOR_FOR_EACH(op, &routine->ops) {
        if (op_has(op, COMPUTES_NAME)) return true;
    }
    return takes_callable(routine->code);
}

static bool is_builtin_class(const ClassName *name) {
    return name->name && builtin_class_find(name->name->bytes, name->name->length);
}

// Checking an override loads the classes in the builtin method's signature.
static bool inherits_from_builtin(const ClassDeclaration *class) {
    for (uint32_t i = 0; i < class->interface_count; i++)
        if (is_builtin_class(&class->interfaces[i])) return true;
    return is_builtin_class(&class->parent);
}

static bool user_code_computes_names(const Program *program) {
    VECTOR_FOR_EACH(file, &program->files) {
        VECTOR_FOR_EACH(routine, &(*file)->routines) {
            if (routine_computes_names(*routine)) return true;
        }
        VECTOR_FOR_EACH(class, &(*file)->classes) {
            if (inherits_from_builtin((*class)->declaration)) return true;
        }
    }
    return false;
}

static void *list_of(const Map *set) {
    const void **items = NEW_ARRAY(const void *, set->count);
    for (size_t i = 0; i < set->count; i++) items[i] = set->items[i].pointer;
    return (void *)items;
}

// The set has each one's name as its value.
static NameIndex index_of(const Map *set) {
    uint32_t size = name_index_size(set->count), *slots = NEW_ARRAY(uint32_t, size);
    for (size_t i = 0; i < set->count; i++) {
        const String *name = set->items[i].value;
        name_index_add(slots, size, name_hash(name->bytes, name->length), i);
    }
    return (NameIndex){size - 1, slots};
}

// Settings may name constants, and TUSK_INI any level of error.
static void add_constants_for_settings(const Program *program, Map *constants) {
    for (uint32_t i = 0; i < request.image->extension_count; i++) {
        const Extension *extension = request.image->extensions[i];
        for (uint32_t j = 0; j < extension->constant_count; j++) {
            Constant *const *constant = &extension->constants[j];
            bool is_wanted = text_starts_with(text_of_string((*constant)->name), "E_");
            VECTOR_FOR_EACH(setting, &program->options->settings)
                is_wanted |= strstr(*setting, (*constant)->name->bytes) != NULL;
            if (is_wanted) map_put_pointer(constants, *constant, (*constant)->name);
        }
    }
}

// Every name in the program is among its interned strings.
static void find_named_builtins(Program *program) {
    Map functions = {0}, classes = {0}, constants = {0}, called = called_methods(program);
    MAP_FOR_EACH(entry, interned_strings()) {
        Text name = name_without_backslash(entry->key);
        Code *function = builtin_function_find(name.bytes, name.length);
        Class *class = builtin_class_find(name.bytes, name.length);
        Constant *constant = builtin_constant_find(name.bytes, name.length);
        if (function) map_put_pointer(&functions, function, function->function.name);
        if (class) map_put_pointer(&classes, class, class->name);
        if (constant) map_put_pointer(&constants, constant, constant->name);
        program->may_compute_names |=
            (function && code_computes_names(function)) || (class && class_computes_names(class, &called));
    }
    add_constants_for_settings(program, &constants);
    program->named_builtins = (Extension){"Core",
                                          (uint32_t)functions.count,
                                          (uint32_t)classes.count,
                                          (uint32_t)constants.count,
                                          list_of(&functions),
                                          list_of(&classes),
                                          list_of(&constants),
                                          index_of(&functions),
                                          index_of(&classes),
                                          index_of(&constants),
                                          NULL};
}

// These start a buffer, whose handler the first names.
static bool is_setting_of_output(Text text) {
    return text_starts_with(text, "output_handler=") || text_starts_with(text, "output_buffering=");
}

// An extension checks its own settings, so it has to be there.
static bool is_setting_of_extension(Text text) {
    size_t dot = strcspn(text.bytes, "."), end = strcspn(text.bytes, "=");
    return dot < end && extension_named(text_slice(text, 0, dot)) && ini_find(text.bytes, end) != INI_COUNT;
}

static bool names_setting_of_extension(const Program *program) {
    VECTOR_FOR_EACH(setting, &program->options->settings) {
        if (is_setting_of_extension(text_of(*setting)) || is_setting_of_output(text_of(*setting))) return true;
    }
    MAP_FOR_EACH(entry, interned_strings()) {
        if (is_setting_of_extension(entry->key)) return true;
    }
    return false;
}

void program_choose_builtins(Program *program) {
    program->may_compute_names = program->may_load_code || program->knows_php_binary || program_serves(program) ||
                                 user_code_computes_names(program) || names_setting_of_extension(program);
    if (!program->may_compute_names) find_named_builtins(program);
    program_choose_extensions(program);
}
