// sema/lint/symbols.c: the table of all that the program may declare, whether or not the declaration ever runs.
#include <fnmatch.h>

#include "base/memory.h"
#include "sema/check/names.h"
#include "sema/ir/constants.h"
#include "sema/lint/state.h"

static Text key_of(EntityKind kind, Text name) {
    if (kind != ENTITY_CONSTANT) return text_lower(name);
    Text last = unqualified_name(name);
    return text_concat(text_lower(text_slice(name, 0, name.length - last.length)), last);
}

Text literal_name(const Node *node) {
    if (node_is(node, NODE_CLASS_NAME) && node->class_name.class->kind == NODE_NAME &&
        node->class_name.class->name_kind == NAME_RESOLVED)
        return node->class_name.class->text;
    if (!node_is(node, NODE_STRING)) return (Text){0};
    return node->text.bytes[0] == '\\' ? text_slice(node->text, 1, node->text.length) : node->text;
}

// Declaring.

static Entity *declare(Survey *survey, EntityKind kind, Text name, Entity *owner, const void *origin) {
    Entity *entity = NEW(Entity);
    *entity = (Entity){kind, survey->entities.count, name, owner ? owner->file : origin, .owner = owner};
    VECTOR_PUSH(&survey->entities, entity);
    map_put_pointer(&survey->by_origin, origin, entity);
    if (kind == ENTITY_FILE) return entity;
    Map *table = kind == ENTITY_METHOD ? &survey->methods : &survey->by_name[kind];
    entity->namesake = map_get(table, key_of(kind, name));
    map_put(table, key_of(kind, name), entity);
    return entity;
}

// Lowering keeps no link from a node to what it made, so the two are matched by name and line.
static Text position_key(const char *kind, Text name, uint32_t line) {
    return text_format("%s %s %u", kind, name.bytes, line);
}

static Map index_lowered(const File *file) {
    Map lowered = {0};
    VECTOR_FOR_EACH(class, &file->classes) {
        ClassDeclaration *declaration = (*class)->declaration;
        Text name = declaration->flags & CLASS_ANONYMOUS ? text_of("") : text_of_string(declaration->name);
        Text key = position_key("class", name, declaration->line);
        map_put(&lowered, key, map_has(&lowered, key) ? NULL : declaration);
    }
    VECTOR_FOR_EACH(routine, &file->routines) {
        Code *code = (*routine)->code;
        if ((*routine)->class || !code->function.name) continue;
        map_put(&lowered, position_key("function", text_of_string(code->function.name), code->line), code);
    }
    return lowered;
}

static void declare_class(Survey *survey, Entity *file, const Map *lowered, const Node *node) {
    Text name = node->class.name ? node->class.name->text : text_of("");
    Entity *class = declare(survey, ENTITY_CLASS, name.length ? name : text_of("class@anonymous"), file, node);
    class->class = map_get(lowered, position_key("class", name, node->line));
    uint32_t count = 0;
    NODE_FOR_EACH(member, node->class.members) {
        if (member->kind != NODE_METHOD) continue;
        Entity *method = declare(survey, ENTITY_METHOD, member->function.name->text, class, member);
        VECTOR_PUSH(&class->methods, method);
        if (class->class) method->code = class->class->methods[count++];
        if (class->class) map_put_pointer(&survey->by_origin, method->code, method);
    }
}

static void declare_by_call(Survey *survey, Entity *file, const Node *call) {
    bool is_alias = node_calls(call, "class_alias");
    if ((!is_alias && !node_calls(call, "define")) || call->call.arguments->count < 2) return;
    Text name = literal_name(call->call.arguments->items[is_alias]);
    if (name.bytes) declare(survey, is_alias ? ENTITY_CLASS : ENTITY_CONSTANT, name, file, call);
}

static void declare_wrapper(Survey *survey, const Node *call) {
    if (!node_calls(call, "stream_wrapper_register") && !node_calls(call, "stream_register_wrapper")) return;
    const Node *scheme = call->call.arguments->items[0];
    if (scheme->kind == NODE_STRING)
        map_put(&survey->wrappers, text_lower(scheme->text), NULL);
    else
        survey->registers_any_wrapper = true;
}

static void declare_within(Survey *survey, Entity *file, const Map *lowered, const Node *node) {
    if (!node) return;
    if (node->kind == NODE_CLASS) declare_class(survey, file, lowered, node);
    if (node->kind == NODE_FUNCTION)
        declare(survey, ENTITY_FUNCTION, node->function.name->text, file, node)->code =
            map_get(lowered, position_key("function", node->function.name->text, node->line));
    if (node->kind == NODE_CONSTANTS) {
        NODE_FOR_EACH(item, node->group.declarators)
            declare(survey, ENTITY_CONSTANT, item->declarator.name->text, file, item);
    }
    if (node->kind == NODE_GLOBAL && node->statement.value->variable.name->kind == NODE_STRING)
        map_put(&survey->global_variables, node->statement.value->variable.name->text, NULL);
    if (node_is_variable_named(node, "GLOBALS")) map_put(&survey->global_variables, text_of("GLOBALS"), NULL);
    declare_by_call(survey, file, node);
    declare_wrapper(survey, node);
    NODE_FOR_EACH(child, node) declare_within(survey, file, lowered, child);
}

void survey_declare_all(Survey *survey) {
    VECTOR_FOR_EACH(file, &survey->program->files) {
        Map lowered = index_lowered(*file);
        declare_within(survey, declare(survey, ENTITY_FILE, (*file)->source->path, NULL, *file), &lowered,
                       (*file)->tree);
    }
}

// Looking up.

Entity *survey_find(const Survey *survey, EntityKind kind, Text name) {
    return map_get(&survey->by_name[kind], key_of(kind, name));
}

bool is_builtin(EntityKind kind, Text name) {
    if (kind == ENTITY_CLASS) return builtin_class_find(name.bytes, name.length);
    if (kind == ENTITY_FUNCTION) return builtin_function_find(name.bytes, name.length);
    return builtin_constant_find(name.bytes, name.length) || text_is(name, "__COMPILER_HALT_OFFSET__");
}

const char *absent_extension_of(Text name) {
    static const struct {
        const char *extension, *patterns;
    } table[] = {
#define ABSENT(extension, patterns) {extension, "@(" patterns ")"},
#include "sema/lint/absent_builtins.def"
    };
    for (size_t i = 0; i < COUNT_OF(table); i++)
        if (fnmatch(table[i].patterns, name.bytes, FNM_EXTMATCH | FNM_NOESCAPE) == 0) return table[i].extension;
    return NULL;
}

Text survey_resolve(const Survey *survey, EntityKind kind, const Node *name) {
    return survey_find(survey, kind, name->text) ? name->text : name_in_global_scope(name);
}

// A program can declare a builtin's name only in code that never runs, such as a polyfill.
const Code *survey_function(const Survey *survey, const Node *name) {
    if (name->kind != NODE_NAME) return NULL;
    Text text = survey_resolve(survey, ENTITY_FUNCTION, name);
    const Code *builtin = builtin_function_find(text.bytes, text.length);
    const Entity *entity = survey_find(survey, ENTITY_FUNCTION, text);
    return builtin ? builtin : entity && !entity->namesake ? entity->code : NULL;
}

const ClassDeclaration *survey_class_named(const Survey *survey, Text name) {
    const Class *builtin = builtin_class_find(name.bytes, name.length);
    const Entity *entity = survey_find(survey, ENTITY_CLASS, name);
    return builtin ? builtin->declaration : entity && !entity->namesake ? entity->class : NULL;
}

const ClassDeclaration *survey_class(const Place *place, const Node *name) {
    if (name->kind == NODE_CLASS) return ((const Entity *)map_get_pointer(&place->survey->by_origin, name))->class;
    if (name->kind != NODE_NAME) return NULL;
    if (name->name_kind == NAME_RESOLVED) return survey_class_named(place->survey, name->text);
    if (name->name_kind == NAME_PARENT && place->class && place->class->parent.name)
        return survey_class_named(place->survey, text_of_string(place->class->parent.name));
    return name->name_kind == NAME_SELF ? place->class : NULL;
}

// Ancestry.

static void add_ancestors(const Survey *survey, Ancestry *ancestry, Map *seen, const ClassDeclaration *class);

static void add_named(const Survey *survey, Ancestry *ancestry, Map *seen, const ClassName *names, uint32_t count) {
    for (const ClassName *name = names; name < names + count; name++)
        add_ancestors(survey, ancestry, seen, survey_class_named(survey, text_of_string(name->name)));
}

static void add_ancestors(const Survey *survey, Ancestry *ancestry, Map *seen, const ClassDeclaration *class) {
    ancestry->is_partial |= !class;
    if (!class || map_has_pointer(seen, class)) return;
    map_put_pointer(seen, class, NULL);
    VECTOR_PUSH(&ancestry->classes, class);
    add_named(survey, ancestry, seen, class->traits, class->trait_count);
    add_named(survey, ancestry, seen, &class->parent, class->parent.name != NULL);
    add_named(survey, ancestry, seen, class->interfaces, class->interface_count);
}

Ancestry survey_ancestry(const Survey *survey, const ClassDeclaration *class) {
    Ancestry ancestry = {0};
    add_ancestors(survey, &ancestry, &(Map){0}, class);
    return ancestry;
}

static bool is_named(const String *string, Text name) {
    return string && text_equal_caseless(text_of_string(string), name);
}

bool ancestry_has(const Ancestry *ancestry, Text name) {
    VECTOR_FOR_EACH(class, &ancestry->classes) {
        if (is_named((*class)->name, name)) return true;
    }
    return false;
}

static bool is_in_trait_rule(const Ancestry *ancestry, Text name) {
    VECTOR_FOR_EACH(class, &ancestry->classes) {
        for (const TraitRule *rule = (*class)->rules; rule < (*class)->rules + (*class)->rule_count; rule++)
            if (is_named(rule->excluded ? rule->method : rule->alias, name)) return true;
    }
    return false;
}

const Code *ancestry_method(const Ancestry *ancestry, Text name) {
    if (is_in_trait_rule(ancestry, name)) return NULL;
    VECTOR_FOR_EACH(class, &ancestry->classes) {
        for (uint32_t i = 0; i < (*class)->method_count; i++) {
            const Code *method = (*class)->methods[i];
            bool is_only_required = (*class)->kind == KIND_INTERFACE ||
                                    ((*class)->kind == KIND_TRAIT && (method->function.modifiers & MODIFIER_ABSTRACT));
            if (!is_only_required && is_named(method->function.name, name)) return method;
        }
    }
    return NULL;
}

bool ancestry_may_implement(const Ancestry *ancestry, Text name) {
    if (ancestry->is_partial || is_in_trait_rule(ancestry, name)) return true;
    if (ancestry->classes.items[0]->kind == KIND_ENUM &&
        (text_is_caseless(name, "cases") || text_is_caseless(name, "from") || text_is_caseless(name, "tryFrom")))
        return true;
    const Code *method = ancestry_method(ancestry, name);
    return method && !(method->function.modifiers & MODIFIER_ABSTRACT);
}
