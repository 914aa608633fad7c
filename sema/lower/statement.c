// sema/lower/statement.c: statements, and `match`.
//
// A finally block is lowered once. Whoever enters it leaves two temporaries: what is pending (a return value, an
// exception or null) and a route, which says where to go on afterwards.
#include "base/memory.h"
#include "rt/core/values/number.h"
#include "sema/lower/lower.h"

enum { FEWEST_FOR_TABLE = 3 };

static Enclosure *enter(Lowering *lowering, ExitKind kind, const Node *node, Operand held) {
    Enclosure *enclosure = NEW(Enclosure);
    *enclosure = (Enclosure){kind,
                             node,
                             lowering->region,
                             operand_hold(lowering, held),
                             .exit = label_new(lowering),
                             .next = label_new(lowering)};
    VECTOR_PUSH(&lowering->enclosures, enclosure);
    return enclosure;
}

static void free_held(Lowering *lowering, Operand held) {
    if (held.is_consumed) EMIT(lowering, FREE, WITH(held));
}

static void leave_loop(Lowering *lowering) {
    const Enclosure *loop = VECTOR_POP(&lowering->enclosures);
    label_place(lowering, loop->exit);
    free_held(lowering, operand_reclaim(lowering, loop->held));
}

// Leaving early.

static Operand run_finally(Lowering *lowering, Enclosure *try, Operand carried) {
    Operand pending = part_of(try->held, 0, 1), route = part_of(try->held, 1, 1);
    VECTOR_PUSH(&try->routes, label_new(lowering));
    move_into(lowering, pending, carried.kind ? carried : operand_of_value(lowering, VALUE_NULL));
    move_into(lowering, route, operand_of_value(lowering, value_int((int64_t)try->routes.count)));
    emit_jump(lowering, try->exit);
    label_place(lowering, VECTOR_LAST(&try->routes));
    free_held(lowering, carried.kind ? route : try->held);
    return carried.kind ? EMIT(lowering, COPY, WITH(pending)) : carried;
}

// Leaves all but the outermost `depth` enclosures, with a return value if there is one.
static Operand leave_down_to(Lowering *lowering, size_t depth, Operand carried) {
    for (size_t i = lowering->enclosures.count; i-- > depth;) {
        Enclosure *enclosure = lowering->enclosures.items[i];
        lowering->region = enclosure->region;
        if (enclosure->kind == EXIT_TRY_WITH_FINALLY)
            carried = run_finally(lowering, enclosure, carried);
        else
            free_held(lowering, enclosure->held);
    }
    return carried;
}

static void jump_out(Lowering *lowering, size_t depth, Label label) {
    uint32_t region = lowering->region;
    leave_down_to(lowering, depth, NO_OPERAND);
    emit_jump(lowering, label);
    lowering->region = region;
}

static void lower_break(Lowering *lowering, const Node *node) {
    int64_t levels = node->statement.value ? node->statement.value->integer : 1;
    size_t depth = lowering->enclosures.count;
    while (lowering->enclosures.items[depth - 1]->kind != EXIT_LOOP || --levels > 0) depth--;
    const Enclosure *loop = lowering->enclosures.items[depth - 1];
    jump_out(lowering, depth, node->kind == NODE_BREAK ? loop->exit : loop->next);
}

static void find_labels(const Node *node, Map *names) {
    if (!node || node->kind == NODE_FUNCTION || node->kind == NODE_CLOSURE || node->kind == NODE_CLASS) return;
    if (node->kind == NODE_LABEL) map_put(names, node->label.name->text, NULL);
    NODE_FOR_EACH(child, node) find_labels(child, names);
}

static bool holds_label(Enclosure *enclosure, Text name) {
    if (!enclosure->goto_labels) find_labels(enclosure->node, enclosure->goto_labels = NEW(Map));
    return map_has(enclosure->goto_labels, name);
}

static Label label_named(Lowering *lowering, Text name) {
    if (!map_has(&lowering->goto_labels, name))
        map_put(&lowering->goto_labels, name, (void *)(uintptr_t)label_new(lowering));
    return (Label)(uintptr_t)map_get(&lowering->goto_labels, name);
}

static void lower_goto(Lowering *lowering, Text name) {
    size_t depth = lowering->enclosures.count;
    while (depth && !holds_label(lowering->enclosures.items[depth - 1], name)) depth--;
    Label label = label_named(lowering, name);
    if (lowering->labels.items[label] != NO_INDEX) EMIT(lowering, POLL);  // it goes back, and so makes a loop
    jump_out(lowering, depth, label);
}

// A `goto` may enter a try block here, though never a loop or a finally block.
static void lower_label(Lowering *lowering, Text name) {
    label_place(lowering, label_named(lowering, name));
    size_t depth = lowering->enclosures.count;
    while (depth && lowering->enclosures.items[depth - 1]->kind == EXIT_TRY_WITH_FINALLY) depth--;
    uint32_t outside = depth ? lowering->enclosures.items[depth - 1]->region : 0;
    for (uint32_t index = lowering->region; index != outside; index = lowering->regions.items[index - 1].outer) {
        const TryRegion *region = &lowering->regions.items[index - 1];
        if (region->kind != REGION_IN_FINALLY) EMIT(lowering, TRY, .target = region->target);
    }
}

static Operand checked_return_value(Lowering *lowering, Operand value) {
    const Code *code = lowering->routine->code;
    const Type *type = &code->return_type;
    bool is_checked = type_is_declared(type) && !(code->flags & CODE_GENERATOR) && !(type->mask & TYPE_VOID) &&
                      (type->mask & TYPE_MIXED) != TYPE_MIXED;
    if (!is_checked || type_has_tag(type, operand_constant(lowering->routine, value).tag))
        return operand_owned(lowering, value);
    value = to_temporary(lowering, value);
    EMIT(lowering, CHECK_RETURN, WITH(keep(value)));
    return value;
}

void lower_return(Lowering *lowering, Node *node) {
    const Code *code = lowering->routine->code;
    bool by_reference = (code->flags & (CODE_RETURNS_REFERENCE | CODE_GENERATOR)) == CODE_RETURNS_REFERENCE;
    Operand value = !node          ? operand_of_value(lowering, VALUE_NULL)
                    : by_reference ? lower_reference(lowering, node, REFERENCE_RETURNED)
                                   : lower_expression(lowering, node);
    if (!node && by_reference) value = EMIT(lowering, FORCE_REFERENCE, WITH(value), .detail = REFERENCE_RETURNED);
    uint32_t region = lowering->region;
    value = leave_down_to(lowering, 0, checked_return_value(lowering, value));
    // A finally block may have written through the reference.
    EMIT(lowering, RETURN, WITH(by_reference && region ? checked_return_value(lowering, value) : value));
    lowering->region = region;
}

// Conditions and loops.

static void lower_if(Lowering *lowering, const Node *node) {
    Label end = label_new(lowering);
    NODE_FOR_EACH(branch, node) {
        Label next = label_new(lowering);
        if (branch->if_branch.condition) lower_branch(lowering, branch->if_branch.condition, false, next);
        lower_statement(lowering, branch->if_branch.body);
        if (branch_index + 1 < node->count) emit_jump(lowering, end);
        label_place(lowering, next);
    }
    label_place(lowering, end);
}

static Label start_loop(Lowering *lowering, const Enclosure *loop) {
    Label head = label_new(lowering);
    label_place(lowering, head);
    EMIT(lowering, LOOP, .target = loop->exit);
    return head;
}

static void lower_effects(Lowering *lowering, const Node *list, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) lower_effect(lowering, list->items[i]);
}

static void lower_while(Lowering *lowering, Node *node) {
    const Enclosure *loop = enter(lowering, EXIT_LOOP, node, NO_OPERAND);
    Label head = start_loop(lowering, loop);
    bool tests_first = node->kind == NODE_WHILE;
    if (tests_first) lower_branch(lowering, node->while_loop.condition, false, loop->exit);
    lower_statement(lowering, tests_first ? node->while_loop.body : node->do_while.body);
    label_place(lowering, loop->next);
    if (!tests_first) lower_branch(lowering, node->do_while.condition, false, loop->exit);
    emit_jump(lowering, head);
    leave_loop(lowering);
}

static void lower_for(Lowering *lowering, Node *node) {
    const Node *conditions = node->for_loop.conditions;
    lower_effects(lowering, node->for_loop.initial, node_count(node->for_loop.initial));
    const Enclosure *loop = enter(lowering, EXIT_LOOP, node, NO_OPERAND);
    Label head = start_loop(lowering, loop);
    if (node_count(conditions)) {
        lower_effects(lowering, conditions, conditions->count - 1);
        lower_branch(lowering, conditions->items[conditions->count - 1], false, loop->exit);
    }
    lower_statement(lowering, node->for_loop.body);
    label_place(lowering, loop->next);
    lower_effects(lowering, node->for_loop.steps, node_count(node->for_loop.steps));
    emit_jump(lowering, head);
    leave_loop(lowering);
}

static void lower_foreach(Lowering *lowering, Node *node) {
    Node *source = node->foreach.subject;
    bool by_reference = (node->flags & AST_BY_REFERENCE) || is_pattern_with_reference(node->foreach.value);
    if (by_reference && is_plain_variable(source))  // which warns if it is undefined
        operand_discard(lowering, to_temporary(lowering, lower_expression(lowering, source)));
    Operand subject = by_reference ? lower_reference(lowering, source, REFERENCE_ITERATED)
                                   : operand_owned(lowering, lower_expression(lowering, source));
    const Enclosure *loop =
        enter(lowering, EXIT_LOOP, node, EMIT(lowering, ITERATE, WITH(subject), .detail = by_reference));
    uint32_t line = lowering->line;
    Label head = start_loop(lowering, loop);
    branch_on(lowering, EMIT(lowering, ITERATE_NEXT, WITH(keep(loop->held))), false, loop->exit);
    Operand value = EMIT(lowering, ITERATE_VALUE, WITH(keep(loop->held)));
    Operand key = node->foreach.key ? EMIT(lowering, ITERATE_KEY, WITH(keep(loop->held))) : NO_OPERAND;
    operand_discard(lowering, (by_reference ? bind_to : assign_to)(lowering, node->foreach.value, value));
    if (key.kind) operand_discard(lowering, assign_to(lowering, node->foreach.key, key));
    lower_statement(lowering, node->foreach.body);
    label_place(lowering, loop->next);
    lowering->line = line;
    emit_jump(lowering, head);
    leave_loop(lowering);
}

// switch and match.

typedef struct Case {
    Node *value;
    Label label;
    uint32_t line;  // of the comparison, or zero for that of the value
} Case;

typedef VECTOR(Case) Cases;

static bool suits_table(Value value, Tag tag, bool is_strict) {
    if (value.tag != tag || (tag != TAG_INT && tag != TAG_STRING)) return false;
    NumericPrefix parsed = tag == TAG_STRING && !is_strict
                               ? parse_numeric_prefix(value.string->bytes, value.string->length)
                               : (NumericPrefix){0};
    return !parsed.number.tag || !parsed.is_whole;
}

static void try_table(Lowering *lowering, Operand subject, const Cases *cases, Label otherwise, bool is_strict) {
    if (cases->count < FEWEST_FOR_TABLE) return;
    Tag tag = fold_here(&lowering->around, cases->items[0].value).tag;
    VECTOR_FOR_EACH(each, cases) {
        if (!suits_table(fold_here(&lowering->around, each->value), tag, is_strict)) return;
    }
    Array *table = array_new(0);
    uint32_t *labels = NEW_ARRAY(uint32_t, SWITCH_FIRST_CASE + cases->count), count = SWITCH_FIRST_CASE;
    Label compare = labels[SWITCH_WRONG_TYPE] = label_new(lowering);
    labels[SWITCH_NO_MATCH] = otherwise;
    VECTOR_FOR_EACH(each, cases) {
        Value value = fold_here(&lowering->around, each->value);
        Value *entry = array_place(table, tag == TAG_INT ? key_int(value.integer) : key_name(value.string));
        if (entry->tag == TAG_NULL) *entry = value_int(count);
        labels[count++] = each->label;
    }
    EMIT(lowering, SWITCH, WITH(keep(subject), operand_of_value(lowering, literal_freeze(value_array(table)))),
         .cases = labels, .case_count = count);
    label_place(lowering, compare);
}

static void dispatch(Lowering *lowering, Operand subject, const Cases *cases, Label otherwise, bool is_strict) {
    Value known = operand_constant(lowering->routine, subject);
    try_table(lowering, subject, cases, otherwise, is_strict);
    VECTOR_FOR_EACH(each, cases) {
        if (value_is_bool(known) && !is_strict)
            lower_branch(lowering, each->value, known.tag == TAG_TRUE, each->label);
        else
            branch_on(lowering,
                      emit_op(lowering,
                              (Op){is_strict ? OP_IDENTICAL : OP_EQUAL,
                                   WITH(keep(subject), lower_expression(lowering, each->value)), .line = each->line}),
                      true, each->label);
    }
    emit_jump(lowering, otherwise);
}

static void lower_switch(Lowering *lowering, Node *node) {
    const Node *list = node->switch_statement.cases;
    const Enclosure *loop =
        enter(lowering, EXIT_LOOP, node, lower_expression(lowering, node->switch_statement.subject));
    Label *labels = NEW_ARRAY(Label, list->count), otherwise = loop->exit;
    Cases cases = {0};
    NODE_FOR_EACH(each, list) {
        labels[each_index] = label_new(lowering);
        if (each->switch_case.value)
            VECTOR_PUSH(&cases, (Case){each->switch_case.value, labels[each_index], 0});
        else
            otherwise = labels[each_index];
    }
    dispatch(lowering, loop->held, &cases, otherwise, false);
    NODE_FOR_EACH(each, list) {
        label_place(lowering, labels[each_index]);
        lower_statement(lowering, each->switch_case.body);
    }
    label_place(lowering, loop->next);
    leave_loop(lowering);
}

static bool is_literal(const Node *node) {
    return node->kind == NODE_INTEGER || node->kind == NODE_FLOAT || node->kind == NODE_STRING;
}

// PHP looks a match's subject up among two or more ints and strings. Otherwise it reads a variable again for each
// condition, and blames the last if none fits. A constant that it works out to decide this has the subject's line.
static bool is_looked_up(Lowering *lowering, const Node *subject, Cases *cases) {
    VECTOR_FOR_EACH(each, cases) {
        Tag tag = fold_here(&lowering->around, each->value).tag;
        if (tag && !is_literal(each->value)) each->line = subject->line;
        if (tag != TAG_INT && tag != TAG_STRING) return false;
    }
    return cases->count != 1;
}

Operand lower_match(Lowering *lowering, Node *node) {
    const Node *arms = node->match.arms;
    Label *labels = NEW_ARRAY(Label, arms->count), unmatched = label_new(lowering), otherwise = unmatched,
          end = label_new(lowering);
    Cases cases = {0};
    NODE_FOR_EACH(arm, arms) {
        labels[arm_index] = label_new(lowering);
        if (!arm->match_arm.conditions) otherwise = labels[arm_index];
        NODE_FOR_EACH(condition, arm->match_arm.conditions)
            VECTOR_PUSH(&cases, (Case){condition, labels[arm_index], 0});
    }
    bool reads_once = is_looked_up(lowering, node->match.subject, &cases);
    Operand subject = lower_expression(lowering, node->match.subject);
    size_t variable = subject.kind == OPERAND_VARIABLE ? subject.index + 1 : 0;
    if (variable && reads_once) subject = to_temporary(lowering, subject);
    Operand result = operand_reserve(lowering, 1);
    dispatch(lowering, subject, &cases, otherwise, true);
    label_place(lowering, unmatched);
    Case last = reads_once ? (Case){.value = node->match.subject} : VECTOR_LAST(&cases);
    EMIT(lowering, UNMATCHED, WITH(keep(subject)), .detail = variable,
         .line = last.line ? last.line : last.value->line);
    NODE_FOR_EACH(arm, arms) {
        label_place(lowering, labels[arm_index]);
        move_into(lowering, result, lower_expression(lowering, arm->match_arm.result));
        emit_jump(lowering, end);
    }
    label_place(lowering, end);
    free_held(lowering, subject);
    return result;
}

// try.

static void open_region(Lowering *lowering, RegionKind kind, Label handler, Operand exception) {
    if (kind != REGION_IN_FINALLY) EMIT(lowering, TRY, .target = handler);
    VECTOR_PUSH(&lowering->regions, (TryRegion){kind, handler, exception.index, lowering->region});
    lowering->region = (uint32_t)lowering->regions.count;
}

static void close_region(Lowering *lowering) { lowering->region = lowering->regions.items[lowering->region - 1].outer; }

static void lower_catch(Lowering *lowering, const Node *node, Operand exception, Label end) {
    Label matched = label_new(lowering), next = label_new(lowering);
    lowering->line = node->line;
    NODE_FOR_EACH(class, node->catch.classes)
        branch_on(lowering, EMIT(lowering, INSTANCEOF, WITH(keep(exception), lower_class_operand(lowering, class))),
                  true, matched);
    emit_jump(lowering, next);
    label_place(lowering, matched);
    if (node->catch.variable) {
        Operand target = operand_of_variable(lowering, node->catch.variable->text);
        EMIT(lowering, CHECK_CAUGHT, WITH(target, keep(exception)));
        exception = EMIT(lowering, ASSIGN, WITH(target, exception));
    }
    operand_discard(lowering, exception);
    lower_statement(lowering, node->catch.body);
    emit_jump(lowering, end);
    label_place(lowering, next);
}

static void lower_try_and_catches(Lowering *lowering, const Node *node) {
    if (!node_count(node->try.catches)) {
        lower_statement(lowering, node->try.body);
        return;
    }
    Label handler = label_new(lowering), end = label_new(lowering);
    Operand exception = operand_hold(lowering, operand_reserve(lowering, 1));
    open_region(lowering, REGION_CATCH, handler, exception);
    lower_statement(lowering, node->try.body);
    close_region(lowering);
    emit_jump(lowering, end);
    label_place(lowering, handler);
    EMIT(lowering, CATCH, .result = exception);
    NODE_FOR_EACH(clause, node->try.catches) lower_catch(lowering, clause, exception, end);
    EMIT(lowering, RETHROW, WITH(exception));
    label_place(lowering, end);
    operand_let_go(lowering, exception);
}

static void lower_try_with_finally(Lowering *lowering, const Node *node) {
    Enclosure *try = enter(lowering, EXIT_TRY_WITH_FINALLY, node, operand_reserve(lowering, 2));
    Operand pending = part_of(try->held, 0, 1), route = part_of(try->held, 1, 1);
    Label handler = label_new(lowering), end = label_new(lowering);
    open_region(lowering, REGION_FINALLY, handler, pending);
    lower_try_and_catches(lowering, node);
    close_region(lowering);
    jump_out(lowering, lowering->enclosures.count - 1, end);

    label_place(lowering, handler);
    EMIT(lowering, CATCH, .result = pending);
    move_into(lowering, route, operand_of_value(lowering, value_int(ROUTE_RETHROW)));
    label_place(lowering, try->exit);
    try->kind = EXIT_FINALLY;
    open_region(lowering, REGION_IN_FINALLY, 0, pending);
    lower_statement(lowering, node->try.finally);
    close_region(lowering);
    for (size_t i = 0; i < try->routes.count; i++)
        branch_on(lowering,
                  EMIT(lowering, IDENTICAL, WITH(keep(route), operand_of_value(lowering, value_int((int64_t)i + 1)))),
                  true, try->routes.items[i]);
    EMIT(lowering, RETHROW, WITH(pending));
    label_place(lowering, end);
    operand_let_go(lowering, VECTOR_POP(&lowering->enclosures)->held);
}

// Declarations.

static void lower_static_variable(Lowering *lowering, Node *node) {
    Node *initial = node->static_variable.value;
    Value known = initial ? fold_here(&lowering->around, initial) : VALUE_NULL;
    Operand target = operand_of_variable(lowering, node->static_variable.name->text);
    size_t index = lowering->statics.count;
    VECTOR_PUSH(&lowering->statics, (StaticVariable){literal_intern(node->static_variable.name->text), true,
                                                     known.tag ? known : VALUE_NULL});
    Label is_set = label_new(lowering), end = label_new(lowering);
    branch_on(lowering, EMIT(lowering, STATIC_IS_SET, .detail = index), true, is_set);
    EMIT(lowering, BIND_STATIC,
         WITH(target, operand_owned(lowering, initial ? lower_expression(lowering, initial)
                                                      : operand_of_value(lowering, VALUE_NULL))),
         .detail = index);
    emit_jump(lowering, end);
    label_place(lowering, is_set);
    EMIT(lowering, BIND_STATIC, WITH(target), .detail = index);
    label_place(lowering, end);
}

static void lower_constants(Lowering *lowering, const Node *node) {
    Attributes *attributes = NEW(Attributes);
    *attributes = lower_attributes(lowering->around, node->group.attributes);
    NODE_FOR_EACH(declarator, node->group.declarators) {
        Operand value = lower_constant_expression(lowering, declarator->declarator.value);
        EMIT(lowering, DECLARE_CONSTANT, WITH(text_constant(lowering, declarator->declarator.name->text), value),
             .description = attributes);
    }
}

static void lower_declare(Lowering *lowering, const Node *node) {
    FileState *file = lowering->around.file;
    int64_t outer_ticks = file->ticks;
    NODE_FOR_EACH(directive, node->declare.directives) {
        Value value = fold_here(&lowering->around, directive->declarator.value);
        if (text_is_caseless(directive->declarator.name->text, "ticks") && value.tag == TAG_INT)
            file->ticks = value.integer;
        if (text_is_caseless(directive->declarator.name->text, "strict_types") && value.integer == 1) {
            file->is_strict = true;
            lowering->routine->code->flags |= CODE_STRICT_TYPES;
        }
    }
    if (!node->declare.body) return;
    lower_statement(lowering, node->declare.body);
    file->ticks = outer_ticks;
}

static void lower_by_kind(Lowering *lowering, Node *node) {
    switch (node->kind) {
    case NODE_BLOCK:
        NODE_FOR_EACH(statement, node) lower_statement(lowering, statement);
        break;
    case NODE_EXPRESSION_STATEMENT: lower_effect(lowering, node->statement.value); break;
    case NODE_ECHO: EMIT(lowering, ECHO, WITH(lower_expression(lowering, node->statement.value))); break;
    case NODE_RETURN: lower_return(lowering, node->statement.value); break;
    case NODE_BREAK:
    case NODE_CONTINUE: lower_break(lowering, node); break;
    case NODE_UNSET: lower_unset(lowering, node->statement.value); break;
    case NODE_GLOBAL: lower_global(lowering, node->statement.value); break;
    case NODE_STATIC_VARIABLE: lower_static_variable(lowering, node); break;
    case NODE_IF: lower_if(lowering, node); break;
    case NODE_WHILE:
    case NODE_DO_WHILE: lower_while(lowering, node); break;
    case NODE_FOR: lower_for(lowering, node); break;
    case NODE_FOREACH: lower_foreach(lowering, node); break;
    case NODE_SWITCH: lower_switch(lowering, node); break;
    case NODE_TRY: (node->try.finally ? lower_try_with_finally : lower_try_and_catches)(lowering, node); break;
    case NODE_LABEL: lower_label(lowering, node->label.name->text); break;
    case NODE_GOTO: lower_goto(lowering, node->label.name->text); break;
    case NODE_DECLARE: lower_declare(lowering, node); break;
    case NODE_HALT_COMPILER: lowering->routine->file->unit->halt_offset = node->integer; break;
    case NODE_CONSTANTS: lower_constants(lowering, node); break;
    case NODE_FUNCTION: EMIT(lowering, DECLARE_FUNCTION, .description = lower_function(lowering->around, node)); break;
    case NODE_CLASS: operand_discard(lowering, lower_class_operand(lowering, node)); break;
    default: assert(node->kind == NODE_EMPTY_STATEMENT || node->kind == NODE_USE); break;
    }
}

void lower_statement(Lowering *lowering, Node *node) {
    if (!node) return;
    lowering->line = node->line;
    lower_by_kind(lowering, node);
    int64_t ticks = lowering->around.file->ticks;
    bool follows_tick = lowering->routine->ops.count && VECTOR_LAST(&lowering->routine->ops).code == OP_TICK;
    if (ticks > 0 && !follows_tick && node->kind != NODE_BLOCK && node->kind != NODE_LABEL &&
        node->kind != NODE_EMPTY_STATEMENT)
        EMIT(lowering, TICK, .detail = (size_t)ticks);
}

// Not with traits or interfaces, even those that are implied.
static bool may_be_hoisted(const ClassDeclaration *class) {
    for (uint32_t i = 0; class->kind != KIND_TRAIT && i < class->method_count; i++)
        if (string_is_caseless(class->methods[i]->function.name, "__toString")) return false;
    return !class->interface_count && !class->trait_count && class->kind != KIND_ENUM;
}

void lower_top_statement(Lowering *lowering, Node *node) {
    FileState *file = lowering->around.file;
    if (node_is(node, NODE_BLOCK)) {
        NODE_FOR_EACH(statement, node) lower_top_statement(lowering, statement);
    } else if (node_is(node, NODE_NAMESPACE)) {
        lower_top_statement(lowering, node->namespace.body);
    } else if (node_is(node, NODE_FUNCTION)) {
        VECTOR_PUSH(&file->hoisted_functions, lower_function(lowering->around, node));
    } else if (node_is(node, NODE_CLASS)) {
        Class *class = lower_class(lowering->around, node);
        if (may_be_hoisted(class->declaration)) VECTOR_PUSH(&file->hoisted_classes, class);
        operand_discard(lowering, EMIT(lowering, DECLARE_CLASS, .description = class, .line = node->line));
    } else {
        lower_statement(lowering, node);
    }
}
