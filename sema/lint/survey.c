// sema/lint/survey.c: walks the code that can run, noting for each entity what it uses and what is wrong in it.
#include "base/memory.h"
#include "sema/check/names.h"
#include "sema/ir/constants.h"
#include "sema/lint/state.h"
#include "sema/program/inputs.h"

static void walk(const Place *place, const Node *node);

void survey_report(const Place *place, Gravity gravity, const char *kind, const Node *node, const char *format, ...) {
    if (!place->is_own && gravity == GRAVITY_WARNING) return;  // a matter of the dependency's own style
    if (place->is_conditional && gravity == GRAVITY_ERROR) gravity = GRAVITY_WARNING;
    va_list arguments;
    va_start(arguments, format);
    VECTOR_PUSH(&place->entity->findings,
                (Finding){gravity, kind, place->entity->file, node->span, text_format_list(format, arguments)});
    va_end(arguments);
}

void survey_use(const Place *place, Entity *target, Reach reach, const char *label) {
    if (place->is_conditional && reach == REACH_DIRECT) reach = REACH_POSSIBLE;
    if (target) VECTOR_PUSH(&place->entity->uses, (Use){target, reach, label});
}

// Names.

static void report_undefined(const Place *place, EntityKind kind, const Node *node, Text name, Gravity gravity) {
    static const char *const words[] = {"class", "function", "constant"};
    const char *extension = absent_extension_of(name), *suffix = kind == ENTITY_FUNCTION ? "()" : "";
    if (map_has(place->tested, text_lower(name)) ||
        (extension && map_has(place->tested, text_lower(text_of(extension)))))
        return;
    if (extension)
        survey_report(place, gravity, "missing-builtin", node, "tusk does not have the %s %s%s, of PHP's %s extension",
                      words[kind], name.bytes, suffix, extension);
    else
        survey_report(place, gravity, text_format("undefined-%s", words[kind]).bytes, node, "Undefined %s %s%s",
                      words[kind], node->text.bytes, suffix);
}

// A use that is REACH_NONE, such as a type or `instanceof`, loads nothing, and PHP accepts any name there.
static void use_name(const Place *place, EntityKind kind, const Node *node, Reach reach, const char *label) {
    if (!node_is(node, NODE_NAME) || node->name_kind > NAME_WITH_FALLBACK) return;
    Text name = survey_resolve(place->survey, kind, node);
    if (is_builtin(kind, name)) return;
    Entity *found = survey_find(place->survey, kind, name);
    for (Entity *entity = found; entity; entity = entity->namesake)
        survey_use(place, entity, reach == REACH_DIRECT && found->namesake ? REACH_POSSIBLE : reach, label);
    if (!found && reach != REACH_POSSIBLE)
        report_undefined(place, kind, node, name, reach ? GRAVITY_ERROR : GRAVITY_WARNING);
}

static void use_classes(const Place *place, const Node *node, Reach reach, const char *label) {
    use_name(place, ENTITY_CLASS, node, reach, label);
    NODE_FOR_EACH(part, node) use_classes(place, part, reach, label);
}

static void check_class_constant(const Place *place, const Node *node) {
    const ClassDeclaration *class = survey_class(place, node->class_constant.class);
    const Node *name = node->class_constant.name;
    if (!class || name->kind != NODE_STRING) return;
    Ancestry ancestry = survey_ancestry(place->survey, class);
    VECTOR_FOR_EACH(ancestor, &ancestry.classes) {
        for (uint32_t i = 0; i < (*ancestor)->constant_count; i++)
            if (text_equal(text_of_string((*ancestor)->constants[i].name), name->text)) return;
    }
    if (!ancestry.is_partial && !map_has(place->tested, text_of("::")))
        survey_report(place, GRAVITY_ERROR, "undefined-constant", node, "Undefined constant %s::%s", class->name->bytes,
                      name->text.bytes);
}

static void note_inclusion(const Place *place, const Node *node) {
    const Program *program = place->survey->program;
    const Loadable *loadable = map_get_pointer(&program->included_by, node);
    VECTOR_FOR_EACH(file, &loadable->files)
        survey_use(place, map_get_pointer(&place->survey->by_origin, *file),
                   loadable->files.count == 1 ? REACH_DIRECT : REACH_NONE, "includes");
    if (node->operation == OPERATOR_EVAL && program->options->eval == EVAL_NEVER)
        survey_report(place, GRAVITY_ERROR, "run-time-code", node,
                      "eval() fails in a program that is built with --no-eval");
    else if (node->operation == OPERATOR_EVAL)
        survey_report(place, GRAVITY_NOTE, "run-time-code", node,
                      "eval() loads code at run time, which is interpreted");
    else if (!loadable->certain_path.bytes)
        survey_report(place, GRAVITY_NOTE, "run-time-code", node,
                      "This %s may load a file at run time that is not compiled in",
                      operator_spelling(node->operation));
    else if (!loadable->files.count)
        survey_report(place, GRAVITY_WARNING, "missing-file", node,
                      "%s is absent or excluded, so it can only be loaded at run time", loadable->certain_path.bytes);
}

// Declarations.

static void check_abstract_methods(const Place *place, const Node *node, const ClassDeclaration *class) {
    if ((class->flags & CLASS_ABSTRACT) || class->kind == KIND_INTERFACE || class->kind == KIND_TRAIT) return;
    Ancestry ancestry = survey_ancestry(place->survey, class);
    Map reported = {0};
    VECTOR_FOR_EACH(ancestor, &ancestry.classes) {
        for (uint32_t i = 0; i < (*ancestor)->method_count; i++) {
            const Function *method = &(*ancestor)->methods[i]->function;
            Text name = text_of_string(method->name);
            bool is_abstract = (*ancestor)->kind == KIND_INTERFACE || (method->modifiers & MODIFIER_ABSTRACT);
            if (is_abstract && !ancestry_may_implement(&ancestry, name) && map_add(&reported, text_lower(name), NULL))
                survey_report(place, GRAVITY_ERROR, "abstract-method", node->class.name ? node->class.name : node,
                              "%s does not implement the abstract method %s::%s()", class->name->bytes,
                              (*ancestor)->name->bytes, name.bytes);
        }
    }
}

static void walk_class(Place place, const Node *node) {
    Entity *entity = map_get_pointer(&place.survey->by_origin, node);
    if (!node->class.name) survey_use(&place, entity, REACH_DIRECT, NULL);
    place.entity = entity;
    place.is_conditional = false;
    place.class = node->flags & AST_TRAIT ? NULL : entity->class;
    use_classes(&place, node->class.parent, REACH_DIRECT, "extends");
    use_classes(&place, node->class.interfaces, REACH_DIRECT, node->flags & AST_INTERFACE ? "extends" : "implements");
    if (entity->class) check_abstract_methods(&place, node, entity->class);
    walk(&place, node->class.members);
}

// A closure belongs to the entity that it is written in, but may be bound to any class.
static void walk_function(Place place, const Node *node) {
    Entity *entity = map_get_pointer(&place.survey->by_origin, node);
    place.code = entity ? entity->code : NULL;
    if (entity) place.entity = entity;
    place.is_conditional = !entity && !place.is_own;
    place.is_in_branch = true;
    if (node->kind != NODE_METHOD && node->kind != NODE_HOOK) place.class = NULL;
    place.variables = node->kind == NODE_ARROW_FUNCTION ? NEW(Map) : survey_variables(place.survey, node);
    use_classes(&place, node->function.return_type, REACH_NONE, NULL);
    walk(&place, node->function.parameters);
    walk(&place, node->function.body);
}

// Control.

static Place under_condition(const Place *place) {
    Place inner = *place;
    inner.is_conditional = !place->is_own;
    return inner;
}

static bool is_plain_statement(const Node *node) {
    return node->kind == NODE_EXPRESSION_STATEMENT || node->kind == NODE_ECHO || node->kind == NODE_RETURN ||
           node->kind == NODE_BLOCK || node->kind == NODE_DECLARE || node->kind >= NODE_NAMESPACE;
}

// Functions and classes are declared even if what comes before them ends the file.
static void walk_block(Place place, const Node *block) {
    bool has_ended = false;
    NODE_FOR_EACH(statement, block) {
        has_ended &= statement->kind != NODE_LABEL;
        if (!has_ended) survey_listed_requirements(&place, block, statement_index);
        if (!is_plain_statement(statement)) place = under_condition(&place);
        if (!has_ended || statement->kind == NODE_FUNCTION ||
            (statement->kind == NODE_CLASS && !statement->class.parent && !statement->class.interfaces))
            walk(&place, statement);
        has_ended = has_ended || survey_ends(place.survey, statement);
    }
}

static Truth walk_condition(const Place *place, const Node *condition) {
    walk(place, condition);
    return condition ? survey_truth(place->survey, condition) : TRUTH_TRUE;
}

static void walk_branches(const Place *place, const Node *branches) {
    Place inner = *place;
    NODE_FOR_EACH(branch, branches) {
        Truth truth = walk_condition(&inner, branch->if_branch.condition);
        inner.is_in_branch |= truth == TRUTH_UNKNOWN;
        if (truth == TRUTH_TRUE) survey_requirement(&inner, branch->if_branch.condition, branch->if_branch.body);
        if (truth != TRUTH_FALSE) walk(&inner, branch->if_branch.body);
        if (truth == TRUTH_TRUE) return;
    }
}

static void walk_conditional(const Place *place, const Node *node) {
    Truth truth = walk_condition(place, node->conditional.condition);
    if (truth != TRUTH_FALSE) walk(place, node->conditional.if_true);
    if (truth != TRUTH_TRUE) walk(place, node->conditional.if_false);
}

// Both `match (true)` and `switch (true)` are chains of conditions.
static void walk_choices(const Place *place, const Node *subject, const Node *choices) {
    walk(place, subject);
    NODE_FOR_EACH(choice, choices) {
        const Node *test = node_child(choice, 0);
        if (node_is(test, NODE_LIST) && test->count == 1) test = test->items[0];
        if (subject->kind != NODE_TRUE || !test || survey_truth(place->survey, test) != TRUTH_FALSE)
            walk(place, choice);
    }
}

// False if the node is not one that decides which of its children run, or in what place.
static bool walk_structure(const Place *place, const Node *node) {
    Place inner = under_condition(place);
    switch (node->kind) {
    case NODE_CLASS: walk_class(*place, node); return true;
    case NODE_FUNCTION:
    case NODE_METHOD:
    case NODE_HOOK:
    case NODE_CLOSURE:
    case NODE_ARROW_FUNCTION: walk_function(*place, node); return true;
    case NODE_BLOCK: walk_block(*place, node); return true;
    case NODE_IF: walk_branches(place, node); return true;
    case NODE_CONDITIONAL: walk_conditional(&inner, node); return true;
    case NODE_MATCH:
    case NODE_SWITCH: walk_choices(&inner, node_child(node, 0), node_child(node, 1)); return true;
    case NODE_AND:
    case NODE_OR:
        if (node->kind == NODE_OR && survey_truth(place->survey, node->binary.left) == TRUTH_FALSE)
            survey_requirement(place, node->binary.left, node->binary.right);
        if (walk_condition(place, node->binary.left) != (node->kind == NODE_AND ? TRUTH_FALSE : TRUTH_TRUE))
            walk(&inner, node->binary.right);
        return true;
    default: return node->kind == NODE_ATTRIBUTE;
    }
}

static void note_uses(const Place *place, const Node *node) {
    switch (node->kind) {
    case NODE_CALL: use_name(place, ENTITY_FUNCTION, node->call.callee, REACH_DIRECT, NULL); break;
    case NODE_CONSTANT: use_name(place, ENTITY_CONSTANT, node->constant.name, REACH_DIRECT, NULL); break;
    case NODE_CLASS_CONSTANT: check_class_constant(place, node); __attribute__((fallthrough));
    case NODE_NEW:
    case NODE_STATIC_CALL:
    case NODE_STATIC_PROPERTY: use_name(place, ENTITY_CLASS, node_child(node, 0), REACH_DIRECT, NULL); break;
    case NODE_CLASS_NAME: use_name(place, ENTITY_CLASS, node->class_name.class, REACH_POSSIBLE, NULL); break;
    case NODE_INSTANCEOF: use_name(place, ENTITY_CLASS, node->instanceof.class, REACH_NONE, NULL); break;
    case NODE_TRAIT_USE: use_classes(place, node->trait_use.traits, REACH_DIRECT, "uses"); break;
    case NODE_CATCH:
    case NODE_PARAMETER:
    case NODE_PROPERTIES: use_classes(place, node_child(node, 0), REACH_NONE, NULL); break;
    case NODE_INCLUDE:
        if (map_has_pointer(&place->survey->program->included_by, node)) note_inclusion(place, node);
        break;
    default: break;
    }
    if (node->kind == NODE_NEW || (node_is_call(node) && node->kind != NODE_PIPE)) survey_call(place, node);
}

static void walk(const Place *place, const Node *node) {
    if (!node || walk_structure(place, node)) return;
    note_uses(place, node);
    NODE_FOR_EACH(child, node) walk(place, child);
}

static void walk_file(Survey *survey, const File *file) {
    Entity *entity = map_get_pointer(&survey->by_origin, file);
    bool is_own = is_own_code(survey->program, file);
    VECTOR_FOR_EACH(diagnostic, &file->diagnostics) {
        bool is_error = severity_is_error(diagnostic->severity);
        if (is_error || is_own)
            VECTOR_PUSH(&entity->findings, (Finding){is_error ? GRAVITY_ERROR : GRAVITY_WARNING,
                                                     is_error ? "compile-error" : "compile-warning", file,
                                                     diagnostic->span, diagnostic->message});
    }
    if (diagnostics_error(&file->diagnostics)) return;
    walk(&(Place){survey, entity, .variables = survey_variables(survey, file->tree),
                  .tested = survey_tested_names(file->tree, !is_own), .is_own = is_own,
                  .is_strict = file->unit->top_level->flags & CODE_STRICT_TYPES},
         file->tree);
}

Survey *survey_program(const Program *program) {
    Survey *survey = NEW(Survey);
    survey->program = program;
    survey_declare_all(survey);
    VECTOR_FOR_EACH(file, &program->files) walk_file(survey, *file);
    return survey;
}
