// sema/lower/expression.c: expressions other than variables, calls and closures.
#include "base/memory.h"
#include "sema/lower/lower.h"

enum { LONGEST_RANGE = 48 };

// Constants that depend on where they stand.

static bool scope_is_known(const Surroundings *around) { return around->class && !around->may_be_rebound; }

static Value fold_magic_constant(const Node *node, const Surroundings *around) {
    const ClassDeclaration *class = around->class ? around->class->declaration : NULL;
    bool is_trait = class && class->kind == KIND_TRAIT;
    Text text = around->function_name;
    switch (node->magic_constant) {
    case MAGIC_CONSTANT_CLASS:
        if (around->may_be_rebound && (class || around->is_closure)) return VALUE_UNDEFINED;
        text = class ? text_of_string(class->name) : text_of("");
        break;
    case MAGIC_CONSTANT_TRAIT: text = is_trait ? text_of_string(class->name) : text_of(""); break;
    case MAGIC_CONSTANT_PROPERTY: text = around->property_name; break;
    case MAGIC_CONSTANT_METHOD:
        if (class && around->is_method)
            text = text_concat(text_of_string(class->name), text_format("::%s", text.bytes));
        break;
    default: break;
    }
    return value_string(literal_intern(text.bytes ? text : text_of("")));
}

static Value fold_class_name(const Node *class, const Surroundings *around) {
    if (class->kind == NODE_STRING) return value_string(literal_intern(class->text));
    if (class->kind != NODE_NAME || class->name_kind == NAME_STATIC) return VALUE_UNDEFINED;
    if (class->name_kind == NAME_RESOLVED) return value_string(literal_intern(class->text));
    if (!scope_is_known(around)) return VALUE_UNDEFINED;
    String *name =
        class->name_kind == NAME_SELF ? around->class->declaration->name : around->class->declaration->parent.name;
    return name ? value_string(name) : VALUE_UNDEFINED;
}

// Only the class's own constants, as far as they have been lowered.
static Value fold_class_constant(const Node *node, const Surroundings *around) {
    if (!scope_is_known(around) || node->class_constant.name->kind != NODE_STRING) return VALUE_UNDEFINED;
    const ClassDeclaration *class = around->class->declaration;
    Value named = fold_class_name(node->class_constant.class, around);
    size_t number = (size_t)map_get(around->constants, node->class_constant.name->text);
    if (!number || !named.tag || named.string != class->name) return VALUE_UNDEFINED;
    const ConstantDeclaration *own = &class->constants[number - 1];
    bool is_plain = !(own->modifiers & MODIFIER_ENUM_CASE) && !own->attributes.count;
    bool fits = !type_is_declared(&own->type) || type_has_tag(&own->type, own->value.value.tag);
    return is_plain && fits ? own->value.value : VALUE_UNDEFINED;
}

static Value fold_in_context(const Node *node, void *around) {
    if (node->kind == NODE_MAGIC_CONSTANT) return fold_magic_constant(node, around);
    return node->kind == NODE_CLASS_NAME ? fold_class_name(node->class_name.class, around)
                                         : fold_class_constant(node, around);
}

Value fold_here(const Surroundings *around, Node *node) {
    return constant_fold(node, &(Folder){fold_in_context, (void *)around});
}

Operand lower_constant_expression(Lowering *lowering, Node *node) {
    lowering->is_in_constant_expression = true;
    Operand value = operand_owned(lowering, lower_expression(lowering, node));
    lowering->is_in_constant_expression = false;
    return value;
}

void limit_constant_expression(Lowering *lowering, Operand operand, Requirement requirement) {
    if (lowering->is_in_constant_expression) EMIT(lowering, REQUIRE, WITH(keep(operand)), .detail = requirement);
}

// Classes and constants.

static Operand relative_class(Lowering *lowering, NameKind kind) {
    return operand_of_value(lowering, value_int(kind == NAME_SELF     ? RELATIVE_SELF
                                                : kind == NAME_PARENT ? RELATIVE_PARENT
                                                                      : RELATIVE_STATIC));
}

Operand lower_class_operand(Lowering *lowering, Node *node) {
    if (node->kind == NODE_CLASS)
        return EMIT(lowering, DECLARE_CLASS, .description = lower_class(lowering->around, node));
    if (node->kind != NODE_NAME) return EMIT(lowering, FIND_CLASS, WITH(lower_link(lowering, node, FETCH_READ)));
    return node->name_kind == NAME_RESOLVED ? text_constant(lowering, node->text)
                                            : relative_class(lowering, node->name_kind);
}

// The class of a constant is not a link of the chain that it stands in.
static Operand lower_separate_class(Lowering *lowering, Node *node) {
    return node->kind == NODE_NAME ? lower_class_operand(lowering, node)
                                   : EMIT(lowering, FIND_CLASS, WITH(lower_expression(lowering, node)));
}

static Operand lower_constant(Lowering *lowering, const Node *name) {
    Operand fallback = name->name_kind == NAME_WITH_FALLBACK ? text_constant(lowering, name->written) : NO_OPERAND;
    return EMIT(lowering, CONSTANT, WITH(text_constant(lowering, name->text), fallback));
}

static Operand lower_class_constant(Lowering *lowering, Node *node) {
    Operand class = lower_separate_class(lowering, node->class_constant.class);
    return EMIT(lowering, CLASS_CONSTANT, WITH(class, lower_expression(lowering, node->class_constant.name)));
}

static Operand lower_class_name(Lowering *lowering, Node *class) {
    if (class->kind != NODE_NAME) return EMIT(lowering, CLASS_OF, WITH(lower_expression(lowering, class)));
    limit_constant_expression(lowering, NO_OPERAND, REQUIRE_SCOPE);
    return EMIT(lowering, CLASS_NAME, WITH(relative_class(lowering, class->name_kind)));
}

static Operand lower_instanceof(Lowering *lowering, Node *node) {
    Operand value = lower_expression(lowering, node->instanceof.value);
    if (value.kind == OPERAND_CONSTANT) return operand_of_value(lowering, VALUE_FALSE);
    Node *class = node->instanceof.class;
    return class->kind == NODE_NAME
               ? EMIT(lowering, INSTANCEOF, WITH(value, lower_class_operand(lowering, class)))
               : EMIT(lowering, INSTANCEOF_DYNAMIC, WITH(value, lower_expression(lowering, class)));
}

// Strings.

void text_into(Lowering *lowering, Operand target, Operand part) {
    Tag tag = operand_constant(lowering->routine, part).tag;
    const Op *producer = producer_of(lowering, part);
    if (tag == TAG_STRING || tag == TAG_INT || (producer && producer->code == OP_JOIN))
        move_into(lowering, target, part);
    else
        EMIT(lowering, TO_TEXT, .result = target, WITH(part));
}

// In `a . b`, a is converted only once b has been evaluated; in "$a$b", at once.
static Operand lower_join(Lowering *lowering, Node **parts, size_t count, bool is_operator) {
    Operand joined = NO_OPERAND;
    for (size_t next = 0; next < count;) {
        size_t wanted = count - next + !!joined.kind;
        Operand range = operand_reserve(lowering, wanted < LONGEST_RANGE ? (uint32_t)wanted : LONGEST_RANGE);
        uint32_t filled = 0;
        if (joined.kind) move_into(lowering, part_of(range, filled++, 1), joined);
        if (next == 0 && is_operator) {
            Operand first = lower_expression(lowering, parts[next++]),
                    second = lower_expression(lowering, parts[next++]);
            text_into(lowering, part_of(range, filled++, 1), first);
            text_into(lowering, part_of(range, filled++, 1), second);
        }
        while (filled < range.count)
            text_into(lowering, part_of(range, filled++, 1), lower_expression(lowering, parts[next++]));
        joined = EMIT(lowering, JOIN, WITH(range));
    }
    return joined;
}

static bool is_open_concatenation(const Lowering *lowering, Node *node) {
    return node->kind == NODE_BINARY && node->operation == OPERATOR_CONCAT && !fold_here(&lowering->around, node).tag;
}

static Operand lower_concatenation(Lowering *lowering, Node *node) {
    size_t count = 1;
    for (Node *left = node; is_open_concatenation(lowering, left); left = left->binary.left) count++;
    Node **parts = NEW_ARRAY(Node *, count);
    for (size_t i = count; --i > 0; node = node->binary.left) parts[i] = node->binary.right;
    parts[0] = node;
    return lower_join(lowering, parts, count, true);
}

// Arrays.

static Operand lower_item_value(Lowering *lowering, Node *item) {
    Node *value = item->array_item.value;
    return item->flags & AST_BY_REFERENCE ? lower_reference(lowering, value, REFERENCE_ITERATED)
                                          : lower_expression(lowering, value);
}

// How many leading items can be evaluated into a range: all without keys, or all with distinct constant names.
static uint32_t count_leading_items(Lowering *lowering, const Node *node, Array **shape) {
    uint32_t count = 0;
    NODE_FOR_EACH(item, node) {
        if (count == LONGEST_RANGE || (item->flags & AST_SPREAD)) break;
        Value key = item->array_item.key ? fold_here(&lowering->around, item->array_item.key) : VALUE_NULL;
        bool is_name = key.tag == TAG_STRING && key_string(key.string).string;
        if (is_name && count == 0) *shape = array_new_hashed(node->count);
        if (*shape ? !is_name || array_find_name(*shape, key.string) : item->array_item.key != NULL) break;
        if (*shape) array_place_name(*shape, key.string);
        count++;
    }
    return count;
}

static Operand lower_array(Lowering *lowering, Node *node) {
    Array *shape = NULL;
    Operand range = operand_reserve(lowering, count_leading_items(lowering, node, &shape));
    for (uint32_t i = 0; i < range.count; i++)
        move_into(lowering, part_of(range, i, 1), lower_item_value(lowering, node->items[i]));
    Operand array =
        EMIT(lowering, ARRAY,
             WITH(range, shape ? operand_of_value(lowering, literal_freeze(value_array(shape))) : NO_OPERAND));
    for (uint32_t i = range.count; i < node->count; i++) {
        Node *item = node->items[i];
        Operand key = item->array_item.key ? lower_expression(lowering, item->array_item.key) : NO_OPERAND;
        Operand value = lower_item_value(lowering, item);
        if (item->flags & AST_SPREAD) limit_constant_expression(lowering, value, REQUIRE_ARRAY);
        if (item->flags & AST_SPREAD)
            EMIT(lowering, ARRAY_SPREAD, WITH(keep(array), value));
        else
            EMIT(lowering, ARRAY_ADD, WITH(keep(array), key, operand_owned(lowering, value)));
    }
    return array;
}

// Operators.

static Operand to_bool(Lowering *lowering, Operand operand) { return EMIT(lowering, IS_TRUTHY, WITH(operand)); }

static int operand_rank(const Node *node, Operand operand) {
    if (operand.kind != OPERAND_TEMPORARY) return operand.kind == OPERAND_CONSTANT ? 0 : 3;
    bool is_real_call = node_is_call(node) && !is_compiled_to_operation(node) && !call_is_frameless(node);
    return is_real_call || node->kind == NODE_NEW ? 2 : 1;
}

// PHP orders the operands of a commutative operator by their kind. That shows in messages, and in which array of two is
// watched for recursion.
static bool puts_right_first(const Lowering *lowering, const Node *node, Operand left, Operand right) {
    switch (node->operation) {
    case OPERATOR_IDENTICAL:
    case OPERATOR_NOT_IDENTICAL: return operand_constant(lowering->routine, left).tag == TAG_ARRAY;
    case OPERATOR_MULTIPLY:
    case OPERATOR_BIT_AND:
    case OPERATOR_BIT_OR:
    case OPERATOR_BIT_XOR: return operand_rank(node->binary.left, left) < operand_rank(node->binary.right, right);
    default: return false;
    }
}

static Operand lower_binary(Lowering *lowering, Node *node) {
    if (node->operation == OPERATOR_CONCAT) return lower_concatenation(lowering, node);
    Operand left = lower_expression(lowering, node->binary.left),
            right = lower_expression(lowering, node->binary.right);
    if (puts_right_first(lowering, node, left, right)) {
        Operand first = right;
        right = left;
        left = first;
    }
    switch (node->operation) {
    case OPERATOR_EQUAL: return EMIT(lowering, EQUAL, WITH(left, right));
    case OPERATOR_NOT_EQUAL: return EMIT(lowering, EQUAL, WITH(left, right), .is_negated = true);
    case OPERATOR_IDENTICAL: return EMIT(lowering, IDENTICAL, WITH(left, right));
    case OPERATOR_NOT_IDENTICAL: return EMIT(lowering, IDENTICAL, WITH(left, right), .is_negated = true);
    case OPERATOR_LESS: return EMIT(lowering, LESS, WITH(left, right));
    case OPERATOR_LESS_OR_EQUAL: return EMIT(lowering, LESS_OR_EQUAL, WITH(left, right));
    case OPERATOR_GREATER: return EMIT(lowering, LESS, WITH(right, left));
    case OPERATOR_GREATER_OR_EQUAL: return EMIT(lowering, LESS_OR_EQUAL, WITH(right, left));
    case OPERATOR_SPACESHIP: return EMIT(lowering, SPACESHIP, WITH(left, right));
    case OPERATOR_XOR:
        left = to_bool(lowering, left);
        return EMIT(lowering, IDENTICAL, WITH(left, to_bool(lowering, right)), .is_negated = true);
    default: return EMIT(lowering, ARITHMETIC, WITH(left, right), .detail = arithmetic_of(node->operation));
    }
}

static Operand lower_unary(Lowering *lowering, Node *node) {
    Operand operand = lower_expression(lowering, node->unary.operand);
    if (node->operation == OPERATOR_NOT) return operand_negate(lowering, operand);
    if (node->operation == OPERATOR_BIT_NOT)
        return EMIT(lowering, ARITHMETIC, WITH(operand, operand_of_value(lowering, VALUE_NULL)),
                    .detail = ARITHMETIC_BIT_NOT);
    return EMIT(lowering, ARITHMETIC,
                WITH(operand, operand_of_value(lowering, value_int(node->operation == OPERATOR_MINUS ? -1 : 1))),
                .detail = ARITHMETIC_MULTIPLY);
}

static Operand lower_cast(Lowering *lowering, Node *node) {
    static const Tag tags[] = {[OPERATOR_TO_INT] = TAG_INT,
                               [OPERATOR_TO_FLOAT] = TAG_FLOAT,
                               [OPERATOR_TO_STRING] = TAG_STRING,
                               [OPERATOR_TO_ARRAY] = TAG_ARRAY,
                               [OPERATOR_TO_OBJECT] = TAG_OBJECT};
    Operand operand = lower_expression(lowering, node->unary.operand);
    return node->operation == OPERATOR_TO_BOOL ? to_bool(lowering, operand)
                                               : EMIT(lowering, CAST, WITH(operand), .detail = tags[node->operation]);
}

// Branches.

void lower_branch(Lowering *lowering, Node *node, bool when, Label label) {
    if (node->kind == NODE_UNARY && node->operation == OPERATOR_NOT) {
        lower_branch(lowering, node->unary.operand, !when, label);
    } else if ((node->kind == NODE_AND || node->kind == NODE_OR) && skips_right_side(node)) {
        lower_branch(lowering, node->binary.left, when, label);
    } else if (node->kind == NODE_AND || node->kind == NODE_OR) {
        bool deciding = node->kind == NODE_OR;
        Label past = label_new(lowering);
        lower_branch(lowering, node->binary.left, deciding, when == deciding ? label : past);
        lower_branch(lowering, node->binary.right, when, label);
        label_place(lowering, past);
    } else {
        branch_on(lowering, lower_expression(lowering, node), when, label);
    }
}

static Operand lower_choice(Lowering *lowering, Node *condition, Node *if_true, Node *if_false) {
    Label otherwise = label_new(lowering), end = label_new(lowering);
    lower_branch(lowering, condition, false, otherwise);
    Operand result = operand_reserve(lowering, 1);
    move_into(lowering, result, if_true ? lower_expression(lowering, if_true) : operand_of_value(lowering, VALUE_TRUE));
    emit_jump(lowering, end);
    label_place(lowering, otherwise);
    move_into(lowering, result,
              if_false ? lower_expression(lowering, if_false) : operand_of_value(lowering, VALUE_FALSE));
    label_place(lowering, end);
    return result;
}

// `??` and `?:`.
static Operand lower_fallback(Lowering *lowering, Operand first, OpCode test, Node *otherwise) {
    Label end = label_new(lowering);
    if (first.kind == OPERAND_VARIABLE && test == OP_IS_SET) first = EMIT(lowering, COPY_QUIETLY, WITH(first));
    Operand result = to_temporary(lowering, first);
    branch_on(lowering, emit_op(lowering, (Op){.code = test, WITH(keep(result))}), true, end);
    EMIT(lowering, FREE, WITH(operand_hold(lowering, result)));
    move_into(lowering, result, lower_expression(lowering, otherwise));
    label_place(lowering, end);
    return operand_reclaim(lowering, result);
}

// Chains.

Operand skip_chain_if_null(Lowering *lowering, Operand object) {
    Label present = label_new(lowering);
    object = operand_hold(lowering, to_temporary(lowering, object));
    branch_on(lowering, EMIT(lowering, IS_SET, WITH(keep(object))), true, present);
    EMIT(lowering, FREE, WITH(object));
    emit_jump(lowering, lowering->on_null);
    label_place(lowering, present);
    return operand_reclaim(lowering, object);
}

Operand lower_link(Lowering *lowering, Node *node, Fetch fetch) {
    if (node_is_variable(node)) return lower_read(lowering, node, fetch);
    return node_is_call(node) ? lower_call(lowering, node, 0) : lower_expression(lowering, node);
}

typedef struct Chain {
    Label outer;
    Operand result;
} Chain;

static Chain begin_chain(Lowering *lowering) {
    Chain chain = {lowering->on_null, operand_reserve(lowering, 1)};
    lowering->on_null = label_new(lowering);
    return chain;
}

static Operand end_chain(Lowering *lowering, Chain chain, Operand value, Value if_skipped) {
    Label end = label_new(lowering);
    move_into(lowering, chain.result, value);
    emit_jump(lowering, end);
    label_place(lowering, lowering->on_null);
    move_into(lowering, chain.result, operand_of_value(lowering, if_skipped));
    label_place(lowering, end);
    lowering->on_null = chain.outer;
    return chain.result;
}

static Operand lower_chain(Lowering *lowering, Node *node, Fetch fetch) {
    if (!node_is_short_circuited(node)) return lower_link(lowering, node, fetch);
    Chain chain = begin_chain(lowering);
    return end_chain(lowering, chain, lower_link(lowering, node, fetch), VALUE_NULL);
}

static Operand lower_isset(Lowering *lowering, Node *node, Presence presence) {
    if (!node_is_variable(node)) return to_bool(lowering, lower_expression(lowering, node));
    if (!node_is_short_circuited(node)) return lower_presence(lowering, node, presence);
    Chain chain = begin_chain(lowering);
    return end_chain(lowering, chain, lower_presence(lowering, node, presence), VALUE_FALSE);
}

// The rest.

static Operand lower_silence(Lowering *lowering, Node *node) {
    Operand saved = EMIT(lowering, BEGIN_SILENCE);
    Operand value = operand_owned(lowering, lower_expression(lowering, node));
    EMIT(lowering, END_SILENCE, WITH(saved));
    return value;
}

static Operand lower_yield(Lowering *lowering, Node *node) {
    Operand key = node->yield.key ? lower_expression(lowering, node->yield.key) : NO_OPERAND,
            value = operand_of_value(lowering, VALUE_NULL);
    bool by_reference = lowering->routine->code->flags & CODE_RETURNS_REFERENCE;
    if (node->yield.value)
        value = by_reference ? lower_reference(lowering, node->yield.value, REFERENCE_YIELDED)
                             : lower_expression(lowering, node->yield.value);
    value = operand_owned(lowering, value);
    return EMIT(lowering, YIELD, WITH(value, key.kind ? operand_owned(lowering, key) : key));
}

static Operand lower_include(Lowering *lowering, Node *node) {
    static const Inclusion kinds[] = {[OPERATOR_INCLUDE] = INCLUDE,
                                      [OPERATOR_INCLUDE_ONCE] = INCLUDE_ONCE,
                                      [OPERATOR_REQUIRE] = REQUIRE,
                                      [OPERATOR_REQUIRE_ONCE] = REQUIRE_ONCE,
                                      [OPERATOR_EVAL] = INCLUDE_EVAL};
    lowering->routine->uses_variables_by_name = true;
    VECTOR_PUSH(&lowering->routine->file->inclusions, node);
    return EMIT(lowering, INCLUDE, WITH(lower_expression(lowering, node->unary.operand)),
                .detail = kinds[node->operation]);
}

static Operand lower_node(Lowering *lowering, Node *node) {
    switch (node->kind) {
    case NODE_MAGIC_CONSTANT: return EMIT(lowering, CLASS_NAME);
    case NODE_INTERPOLATION: return lower_join(lowering, node->items, node->count, false);
    case NODE_ARRAY: return lower_array(lowering, node);
    case NODE_CONSTANT: return lower_constant(lowering, node->constant.name);
    case NODE_CLASS_CONSTANT: return lower_class_constant(lowering, node);
    case NODE_CLASS_NAME: return lower_class_name(lowering, node->class_name.class);
    case NODE_NEW:
    case NODE_SHELL_EXEC: return lower_call(lowering, node, 0);
    case NODE_BINARY: return lower_binary(lowering, node);
    case NODE_AND:
    case NODE_OR: return lower_choice(lowering, node, NULL, NULL);
    case NODE_COALESCE:
        return lower_fallback(lowering, lower_chain(lowering, node->binary.left, FETCH_QUIET), OP_IS_SET,
                              node->binary.right);
    case NODE_UNARY: return lower_unary(lowering, node);
    case NODE_CAST: return lower_cast(lowering, node);
    case NODE_SILENCE: return lower_silence(lowering, node->unary.operand);
    case NODE_CLONE: return EMIT(lowering, CLONE, WITH(lower_expression(lowering, node->unary.operand)));
    case NODE_PRINT:
        EMIT(lowering, ECHO, WITH(lower_expression(lowering, node->unary.operand)));
        return operand_of_value(lowering, value_int(1));
    case NODE_THROW:
        EMIT(lowering, THROW, WITH(operand_owned(lowering, lower_expression(lowering, node->unary.operand))));
        return operand_of_value(lowering, VALUE_NULL);
    case NODE_ISSET: return lower_isset(lowering, node->unary.operand, PRESENCE_NOT_NULL);
    case NODE_EMPTY: return operand_negate(lowering, lower_isset(lowering, node->unary.operand, PRESENCE_TRUTHY));
    case NODE_INCLUDE: return lower_include(lowering, node);
    case NODE_YIELD: return lower_yield(lowering, node);
    case NODE_YIELD_FROM:
        return EMIT(lowering, YIELD_FROM,
                    WITH(operand_owned(lowering, lower_expression(lowering, node->unary.operand))));
    case NODE_INCREMENT:
    case NODE_ASSIGN:
    case NODE_ASSIGN_REFERENCE:
    case NODE_ASSIGN_OPERATION:
    case NODE_ASSIGN_COALESCE: return lower_assignment(lowering, node);
    case NODE_INSTANCEOF: return lower_instanceof(lowering, node);
    case NODE_CONDITIONAL:
        if (node->conditional.if_true)
            return lower_choice(lowering, node->conditional.condition, node->conditional.if_true,
                                node->conditional.if_false);
        return lower_fallback(lowering, lower_expression(lowering, node->conditional.condition), OP_IS_TRUTHY,
                              node->conditional.if_false);
    case NODE_MATCH: return lower_match(lowering, node);
    case NODE_CLOSURE:
    case NODE_ARROW_FUNCTION: return lower_closure(lowering, node);
    default: assert(node_is_variable(node) || node_is_call(node)); return lower_chain(lowering, node, FETCH_READ);
    }
}

Operand lower_expression(Lowering *lowering, Node *node) {
    lowering->line = node->line;
    Value value = fold_here(&lowering->around, node);
    return value.tag ? operand_of_value(lowering, value) : lower_node(lowering, node);
}

void lower_effect(Lowering *lowering, Node *node) {
    if (node->kind == NODE_ASSIGN && lower_swap(lowering, node)) return;
    bool is_deliberate = node->kind == NODE_VOID_CAST;
    Operand value = lower_expression(lowering, is_deliberate ? node->unary.operand : node);
    Op *producer = producer_of(lowering, value);
    if (!is_deliberate && producer && op_is_call(producer)) producer->detail |= CALL_DISCARDS;
    operand_discard(lowering, value);
}
