// sema/lower/place.c: variables, elements and properties.
//
// `$a[f()]->{g()}` is lowered in two stages, as PHP runs it: first the keys are evaluated, giving a Path; then the path
// is walked, to read or to write. A path can be walked on more than one branch.
#include "sema/lower/lower.h"

typedef enum StepKind {
    STEP_OPERAND,
    STEP_THIS,
    STEP_GLOBALS,
    STEP_NAMED,
    STEP_STATIC,
    STEP_ELEMENT,
    STEP_PROPERTY
} StepKind;

typedef struct Step {
    StepKind kind;
    Operand class;
    Operand key;   // also a name, or the STEP_OPERAND itself
    size_t flags;  // FETCH_GLOBAL
    uint32_t line;
} Step;

typedef struct Path {
    VECTOR(Step) steps;
} Path;

bool is_plain_variable(const Node *node) {
    if (node->kind != NODE_VARIABLE || node->variable.name->kind != NODE_STRING) return false;
    Text name = node->variable.name->text;
    return !text_is(name, "this") && !text_is(name, "GLOBALS") && !is_superglobal_name(name);
}

// Evaluating the keys.

static void add_step(Lowering *lowering, Path *path, Step step) {
    step.line = lowering->line;
    VECTOR_PUSH(&path->steps, step);
}

static void add_variable(Lowering *lowering, Path *path, Node *node) {
    Node *name = node->variable.name;
    if (is_plain_variable(node)) {
        add_step(lowering, path, (Step){STEP_OPERAND, .key = operand_of_variable(lowering, name->text)});
    } else if (node_is_variable_named(node, "this")) {
        lowering->routine->code->flags |= CODE_USES_THIS;
        add_step(lowering, path, (Step){.kind = STEP_THIS});
    } else if (node_is_variable_named(node, "GLOBALS")) {
        add_step(lowering, path, (Step){.kind = STEP_GLOBALS});
    } else {
        Operand key = lower_expression(lowering, name);
        Value known = operand_constant(lowering->routine, key);
        bool is_global = known.tag == TAG_STRING && is_superglobal_name(text_of_string(known.string));
        lowering->routine->uses_variables_by_name |= !is_global;
        add_step(lowering, path, (Step){STEP_NAMED, .key = key, .flags = is_global ? FETCH_GLOBAL : 0});
    }
}

static Operand read_path(Lowering *lowering, const Path *path, size_t count, Fetch fetch);

static void add_steps(Lowering *lowering, Path *path, Node *node, Fetch fetch) {
    lowering->line = node->line;
    if (node->kind == NODE_VARIABLE) {
        add_variable(lowering, path, node);
    } else if (node->kind == NODE_DIM && node->dim.index && node_is_variable_named(node->dim.base, "GLOBALS")) {
        add_step(lowering, path,
                 (Step){STEP_NAMED, .key = lower_expression(lowering, node->dim.index), .flags = FETCH_GLOBAL});
    } else if (node->kind == NODE_DIM) {
        add_steps(lowering, path, node->dim.base, fetch);
        add_step(
            lowering, path,
            (Step){STEP_ELEMENT, .key = node->dim.index ? lower_expression(lowering, node->dim.index) : NO_OPERAND});
    } else if (node->kind == NODE_PROPERTY || node->kind == NODE_NULLSAFE_PROPERTY) {
        add_steps(lowering, path, node->property.object, fetch);
        if (node->kind == NODE_NULLSAFE_PROPERTY) {
            Operand object = read_path(lowering, path, path->steps.count, fetch);
            if (fetch == FETCH_QUIET && object.kind == OPERAND_VARIABLE)
                object = EMIT(lowering, COPY_QUIETLY, WITH(object));
            path->steps.count = 0;
            add_step(lowering, path, (Step){STEP_OPERAND, .key = skip_chain_if_null(lowering, object)});
        }
        Operand name = lower_expression(lowering, node->property.name);
        if (lowering->is_in_constant_expression && name.is_consumed)
            name = EMIT(lowering, CAST, WITH(name), .detail = TAG_STRING);
        add_step(lowering, path, (Step){STEP_PROPERTY, .key = name});
    } else if (node->kind == NODE_STATIC_PROPERTY) {
        Operand class = lower_class_operand(lowering, node->static_property.class);
        add_step(lowering, path,
                 (Step){STEP_STATIC, class, .key = lower_expression(lowering, node->static_property.name)});
    } else {
        bool is_written = fetch >= FETCH_WRITE;
        Operand base = node_is_call(node) ? lower_call(lowering, node, is_written ? CALL_KEEPS_REFERENCE : 0)
                                          : lower_expression(lowering, node);
        add_step(lowering, path, (Step){STEP_OPERAND, .key = is_written ? to_temporary(lowering, base) : base});
    }
}

static Path prepare(Lowering *lowering, Node *node, Fetch fetch) {
    Path path = {0};
    add_steps(lowering, &path, node, fetch);
    return path;
}

static void for_each_operand(Lowering *lowering, const Path *path,
                             Operand (*apply)(Lowering *lowering, Operand operand)) {
    VECTOR_FOR_EACH(step, &path->steps) {
        apply(lowering, step->class);
        apply(lowering, step->key);
    }
}

// Walking. `count` is how many steps to take.

static bool is_this_before_property(const Path *path, size_t count) {
    return path->steps.items[count - 1].kind == STEP_THIS && count < path->steps.count &&
           path->steps.items[count].kind == STEP_PROPERTY;
}

static Operand read_path(Lowering *lowering, const Path *path, size_t count, Fetch fetch) {
    const Step *step = &path->steps.items[count - 1];
    switch (step->kind) {
    case STEP_OPERAND: return step->key;
    case STEP_THIS:
        return is_this_before_property(path, count)
                   ? NO_OPERAND
                   : EMIT(lowering, THIS, .detail = count == path->steps.count ? fetch : FETCH_READ);
    case STEP_GLOBALS: return EMIT(lowering, GLOBALS);
    case STEP_NAMED:
        return EMIT(lowering, READ_NAMED, WITH(step->key), .detail = fetch | step->flags, .line = step->line);
    case STEP_STATIC:
        return EMIT(lowering, READ_STATIC, WITH(step->class, step->key), .detail = fetch, .line = step->line);
    default: break;
    }
    Operand container = read_path(lowering, path, count - 1, fetch);
    if (!step->key.kind) return EMIT(lowering, READ_APPENDED, WITH(container));
    limit_constant_expression(lowering, container,
                              step->kind == STEP_ELEMENT ? REQUIRE_NO_OBJECT : REQUIRE_ENUM_IF_OBJECT);
    return emit_op(lowering, (Op){step->kind == STEP_ELEMENT ? OP_READ_ELEMENT : OP_READ_PROPERTY,
                                  WITH(container, step->key), .detail = fetch, .line = step->line});
}

static Operand place_path(Lowering *lowering, const Path *path, size_t count, Fetch fetch, size_t purpose) {
    const Step *step = &path->steps.items[count - 1];
    switch (step->kind) {
    case STEP_OPERAND:
    case STEP_THIS:
    case STEP_GLOBALS: return read_path(lowering, path, count, FETCH_READ);
    case STEP_NAMED:
        return EMIT(lowering, PLACE_NAMED, WITH(step->key), .detail = fetch | step->flags, .line = step->line);
    case STEP_STATIC:
        return EMIT(lowering, PLACE_STATIC, WITH(step->class, step->key), .detail = fetch | purpose,
                    .line = step->line);
    default: break;
    }
    bool is_element = step->kind == STEP_ELEMENT;
    Operand container =
        place_path(lowering, path, count - 1, fetch, is_element ? PLACE_FOR_ELEMENT : PLACE_FOR_PROPERTY);
    return emit_op(lowering, (Op){is_element ? OP_PLACE_ELEMENT : OP_PLACE_PROPERTY, WITH(container, step->key),
                                  .detail = fetch | purpose, .line = step->line});
}

// The operations that end a write, by the kind of its last step.
typedef struct Endings {
    OpCode variable, element, property, static_property;
} Endings;

static Operand end_path(Lowering *lowering, const Path *path, Endings endings, Fetch fetch, Operand value,
                        size_t detail) {
    size_t count = path->steps.count;
    const Step *last = &VECTOR_LAST(&path->steps);
    if (last->kind == STEP_STATIC)
        return emit_op(lowering, (Op){endings.static_property, WITH(last->class, last->key, value), .detail = detail});
    if (last->kind != STEP_PROPERTY && (last->kind != STEP_ELEMENT || endings.element == endings.variable)) {
        Operand place = place_path(lowering, path, count, fetch, PLACE_FOR_REFERENCE);
        return emit_op(lowering, (Op){endings.variable, WITH(place, value), .detail = detail});
    }
    bool is_element = last->kind == STEP_ELEMENT;
    Operand container =
        place_path(lowering, path, count - 1, fetch, is_element ? PLACE_FOR_ELEMENT : PLACE_FOR_PROPERTY);
    return emit_op(lowering, (Op){is_element ? endings.element : endings.property, WITH(container, last->key, value),
                                  .detail = detail});
}

static bool starts_from(const Path *path, Operand variable) {
    Operand root = path->steps.items[0].key;
    return root.kind == OPERAND_VARIABLE && variable.kind == OPERAND_VARIABLE && root.index == variable.index;
}

// The walk may change what a variable holds, so it is copied first. In `$a[$k] = $a`, PHP reads it that early too.
static Operand value_to_write(Lowering *lowering, const Path *path, Operand value) {
    bool is_read_early = VECTOR_LAST(&path->steps).kind == STEP_ELEMENT && starts_from(path, value);
    return value.kind == OPERAND_VARIABLE && !is_read_early ? EMIT(lowering, COPY, WITH(value), .is_assigned = true)
                                                            : operand_owned(lowering, value);
}

static Operand assign_path(Lowering *lowering, const Path *path, Operand value) {
    return end_path(lowering, path, (Endings){OP_ASSIGN, OP_ASSIGN_ELEMENT, OP_ASSIGN_PROPERTY, OP_ASSIGN_STATIC},
                    FETCH_WRITE, operand_owned(lowering, value), 0);
}

static Operand bind_path(Lowering *lowering, const Path *path, Operand reference) {
    return end_path(lowering, path, (Endings){OP_BIND, OP_BIND, OP_BIND_PROPERTY, OP_BIND_STATIC_PROPERTY}, FETCH_WRITE,
                    reference, 0);
}

static Operand update_path(Lowering *lowering, const Path *path, Operand right, size_t detail) {
    return end_path(lowering, path, (Endings){OP_UPDATE, OP_UPDATE_ELEMENT, OP_UPDATE_PROPERTY, OP_UPDATE_STATIC},
                    FETCH_UPDATE, right, detail);
}

static Operand refer_to_path(Lowering *lowering, const Path *path) {
    return EMIT(lowering, MAKE_REFERENCE,
                WITH(place_path(lowering, path, path->steps.count, FETCH_WRITE, PLACE_FOR_REFERENCE)));
}

// Reads.

Operand lower_read(Lowering *lowering, Node *node, Fetch fetch) {
    Path path = prepare(lowering, node, fetch);
    return read_path(lowering, &path, path.steps.count, fetch);
}

Operand lower_presence(Lowering *lowering, Node *node, Presence presence) {
    Path path = prepare(lowering, node, FETCH_QUIET);
    const Step *last = &VECTOR_LAST(&path.steps);
    if (last->kind == STEP_ELEMENT || last->kind == STEP_PROPERTY) {
        Operand container = read_path(lowering, &path, path.steps.count - 1, FETCH_QUIET);
        return emit_op(lowering, (Op){last->kind == STEP_ELEMENT ? OP_HAS_ELEMENT : OP_HAS_PROPERTY,
                                      WITH(container, last->key), .detail = presence});
    }
    Operand value = read_path(lowering, &path, path.steps.count, FETCH_QUIET);
    if (presence == PRESENCE_NOT_NULL) return EMIT(lowering, IS_SET, WITH(value));
    return EMIT(lowering, IS_TRUTHY,
                WITH(value.kind == OPERAND_VARIABLE ? EMIT(lowering, COPY_QUIETLY, WITH(value)) : value));
}

bool gives_reference(const Node *node) {
    return node->kind == NODE_ASSIGN_REFERENCE ||
           (node->kind == NODE_ASSIGN && is_pattern_with_reference(node->assign.target));
}

static Operand lower_binding_for_reference(Lowering *lowering, Node *node) {
    bool is_pattern = node->kind == NODE_ASSIGN;
    Path path = is_pattern ? (Path){0} : prepare(lowering, node->assign.target, FETCH_WRITE);
    Operand reference =
        lower_reference(lowering, node->assign.value, is_pattern ? REFERENCE_DESTRUCTURED : REFERENCE_ASSIGNED);
    Operand shared = EMIT(lowering, MAKE_REFERENCE, WITH(keep(reference)));
    operand_discard(lowering, is_pattern ? bind_to(lowering, node->assign.target, reference)
                                         : bind_path(lowering, &path, reference));
    return shared;
}

Operand lower_reference(Lowering *lowering, Node *node, ReferenceUse use) {
    if (gives_reference(node)) return lower_binding_for_reference(lowering, node);
    if (node_is_variable(node) && !node_is_short_circuited(node)) {
        Path path = prepare(lowering, node, FETCH_WRITE);
        return refer_to_path(lowering, &path);
    }
    bool is_call = node_is_call(node) && !node_is_short_circuited(node);
    Operand value = is_call ? lower_call(lowering, node, CALL_KEEPS_REFERENCE) : lower_expression(lowering, node);
    return EMIT(lowering, FORCE_REFERENCE, WITH(operand_owned(lowering, value)), .detail = use);
}

static bool starts_from_temporary(const Node *node) {
    while (node->kind == NODE_DIM || node->kind == NODE_PROPERTY) node = node_child(node, 0);
    return !node_is_variable(node) && (!node_is_call(node) || is_compiled_to_operation(node));
}

void lower_argument_place(Lowering *lowering, Node *node, Operand callee, Operand which, Operand target) {
    if (is_plain_variable(node)) {
        lowering->line = node->line;
        EMIT(lowering, SEND_VARIABLE, .result = target,
             WITH(keep(callee), operand_of_variable(lowering, node->variable.name->text), which));
        return;
    }
    Label by_reference = label_new(lowering), end = label_new(lowering);
    Path path = prepare(lowering, node, FETCH_WRITE);
    branch_on(lowering, EMIT(lowering, WANTS_REFERENCE, WITH(keep(callee), which)), true, by_reference);
    for_each_operand(lowering, &path, operand_hold);
    move_into(lowering, target, read_path(lowering, &path, path.steps.count, FETCH_READ));
    emit_jump(lowering, end);
    label_place(lowering, by_reference);
    if (starts_from_temporary(node)) EMIT(lowering, REQUIRE, .detail = REQUIRE_WRITABLE);
    for_each_operand(lowering, &path, operand_reclaim);
    move_into(lowering, target, refer_to_path(lowering, &path));
    label_place(lowering, end);
}

// Destructuring.

bool is_pattern_with_reference(const Node *pattern) {
    if (pattern->kind != NODE_ARRAY) return false;
    NODE_FOR_EACH(item, pattern) {
        if (item && ((item->flags & AST_BY_REFERENCE) || is_pattern_with_reference(item->array_item.value)))
            return true;
    }
    return false;
}

// `source` is a temporary, and a reference if the pattern takes any.
static void destructure(Lowering *lowering, const Node *pattern, Operand source) {
    NODE_FOR_EACH(item, pattern) {
        if (!item) continue;
        Node *target = item->array_item.value;
        Operand key = item->array_item.key ? lower_expression(lowering, item->array_item.key)
                                           : operand_of_value(lowering, value_int(item_index));
        if ((item->flags & AST_BY_REFERENCE) || is_pattern_with_reference(target)) {
            Operand place =
                EMIT(lowering, PLACE_ELEMENT, WITH(keep(source), key), .detail = FETCH_WRITE | PLACE_FOR_REFERENCE);
            operand_discard(lowering, bind_to(lowering, target, EMIT(lowering, MAKE_REFERENCE, WITH(place))));
        } else {
            operand_discard(lowering, assign_to(lowering, target,
                                                EMIT(lowering, READ_ELEMENT, WITH(keep(source), key),
                                                     .detail = FETCH_READ | FETCH_FOR_LIST)));
        }
    }
}

Operand assign_to(Lowering *lowering, Node *target, Operand value) {
    if (target->kind == NODE_ARRAY) {
        value = to_temporary(lowering, value);
        destructure(lowering, target, value);
        return value;
    }
    Path path = prepare(lowering, target, FETCH_WRITE);
    return assign_path(lowering, &path, value);
}

Operand bind_to(Lowering *lowering, Node *target, Operand reference) {
    if (target->kind == NODE_ARRAY) {
        destructure(lowering, target, reference);
        Operand value = EMIT(lowering, COPY, WITH(keep(reference)));
        operand_discard(lowering, reference);
        return value;
    }
    Path path = prepare(lowering, target, FETCH_WRITE);
    return bind_path(lowering, &path, reference);
}

static bool is_flat_list(const Node *list) {
    if (list->kind != NODE_ARRAY) return false;
    NODE_FOR_EACH(item, list) {
        if (!item || item->array_item.key || (item->flags & (AST_BY_REFERENCE | AST_SPREAD))) return false;
    }
    return true;
}

// `[$a, $b] = [$b, $a];` needs no array.
bool lower_swap(Lowering *lowering, Node *assignment) {
    const Node *targets = assignment->assign.target, *values = assignment->assign.value;
    if (!is_flat_list(targets) || !is_flat_list(values) || targets->count != values->count ||
        is_pattern_with_reference(targets))
        return false;
    Operand range = operand_reserve(lowering, values->count);
    NODE_FOR_EACH(item, values)
        move_into(lowering, part_of(range, item_index, 1), lower_expression(lowering, item->array_item.value));
    NODE_FOR_EACH(item, targets)
        operand_discard(lowering, assign_to(lowering, item->array_item.value, part_of(range, item_index, 1)));
    return true;
}

// Writes.

static Operand free_operand(Lowering *lowering, Operand operand) {
    if (operand.is_consumed) EMIT(lowering, FREE, WITH(operand_reclaim(lowering, operand)));
    return operand;
}

static Operand lower_coalescing_assignment(Lowering *lowering, Node *node) {
    Path path = prepare(lowering, node->assign.target, FETCH_WRITE), kept = {0};
    VECTOR_FOR_EACH(step, &path.steps)
        VECTOR_PUSH(&kept.steps, (Step){step->kind, keep(step->class), keep(step->key), step->flags, step->line});
    Label is_set = label_new(lowering), end = label_new(lowering);
    Operand result = operand_hold(lowering, operand_reserve(lowering, 1)),
            current = read_path(lowering, &kept, kept.steps.count, FETCH_QUIET);
    move_into(lowering, result,
              current.kind == OPERAND_VARIABLE ? EMIT(lowering, COPY_QUIETLY, WITH(current)) : current);
    branch_on(lowering, EMIT(lowering, IS_SET, WITH(keep(result))), true, is_set);
    EMIT(lowering, FREE, WITH(result));
    for_each_operand(lowering, &path, operand_hold);
    Operand value = value_to_write(lowering, &path, lower_expression(lowering, node->assign.value));
    lowering->line = node->assign.target->line;
    move_into(lowering, result, assign_path(lowering, &path, value));
    emit_jump(lowering, end);
    label_place(lowering, is_set);
    for_each_operand(lowering, &path, free_operand);
    label_place(lowering, end);
    return operand_reclaim(lowering, result);
}

static Operand lower_increment(Lowering *lowering, Node *node) {
    Path path = prepare(lowering, node->unary.operand, FETCH_UPDATE);
    bool is_up = node->operation == OPERATOR_PRE_INCREMENT || node->operation == OPERATOR_POST_INCREMENT;
    bool gives_old = node->operation == OPERATOR_POST_INCREMENT || node->operation == OPERATOR_POST_DECREMENT;
    return update_path(lowering, &path, NO_OPERAND,
                       (is_up ? ARITHMETIC_INCREMENT : ARITHMETIC_DECREMENT) | (gives_old ? UPDATE_GIVES_OLD : 0));
}

// In `$list[$key] += $step`, the element is found before $step is read.
static bool updates_before_reading(const Path *path, Operand value) {
    return path->steps.count == 1 || (VECTOR_LAST(&path->steps).kind == STEP_ELEMENT &&
                                      value.kind == OPERAND_VARIABLE && !starts_from(path, value));
}

Operand lower_assignment(Lowering *lowering, Node *node) {
    if (node->kind == NODE_INCREMENT) return lower_increment(lowering, node);
    if (node->kind == NODE_ASSIGN_COALESCE) return lower_coalescing_assignment(lowering, node);
    Node *target = node->assign.target, *source = node->assign.value;
    if (is_pattern_with_reference(target))
        return bind_to(lowering, target, lower_reference(lowering, source, REFERENCE_DESTRUCTURED));
    if (target->kind == NODE_ARRAY) return assign_to(lowering, target, lower_expression(lowering, source));
    Path path = prepare(lowering, target, FETCH_WRITE);
    if (node->kind == NODE_ASSIGN_REFERENCE)
        return bind_path(lowering, &path, lower_reference(lowering, source, REFERENCE_ASSIGNED));
    Operand value = lower_expression(lowering, source);
    if (node->kind == NODE_ASSIGN || !updates_before_reading(&path, value))
        value = value_to_write(lowering, &path, value);
    if (node->kind == NODE_ASSIGN || path.steps.count > 1) lowering->line = target->line;
    return node->kind == NODE_ASSIGN ? assign_path(lowering, &path, value)
                                     : update_path(lowering, &path, value, arithmetic_of(node->operation));
}

void lower_unset(Lowering *lowering, Node *node) {
    Path path = prepare(lowering, node, FETCH_UNSET);
    const Step *last = &VECTOR_LAST(&path.steps);
    if (last->kind == STEP_NAMED)
        EMIT(lowering, UNSET_NAMED, WITH(last->key), .detail = last->flags);
    else
        end_path(lowering, &path, (Endings){OP_UNSET, OP_UNSET_ELEMENT, OP_UNSET_PROPERTY, OP_UNSET_STATIC},
                 FETCH_UNSET, NO_OPERAND, 0);
}

void lower_global(Lowering *lowering, Node *node) {
    Operand name = lower_expression(lowering, node->variable.name);
    if (node->variable.name->kind == NODE_STRING) {
        EMIT(lowering, BIND_GLOBAL, WITH(operand_of_variable(lowering, node->variable.name->text), name));
        return;
    }
    lowering->routine->uses_variables_by_name = true;
    name = EMIT(lowering, CAST, WITH(name), .detail = TAG_STRING);
    Operand reference = EMIT(lowering, MAKE_REFERENCE,
                             WITH(EMIT(lowering, PLACE_NAMED, WITH(keep(name)), .detail = FETCH_WRITE | FETCH_GLOBAL)));
    operand_discard(lowering, EMIT(lowering, BIND,
                                   WITH(EMIT(lowering, PLACE_NAMED, WITH(name), .detail = FETCH_WRITE), reference)));
}
