// codegen/translate/translate.c: how a fast version begins.
#include "codegen/translate/translate.h"

#include "codegen/translate/call.h"
#include "rt/core/calls/run.h"

Signature signature_of(const Routine *routine) {
    const Code *code = routine->code;
    bool is_closure = code->flags & CODE_CLOSURE;
    return (Signature){.takes_function = is_closure || (routine->class && !routine_scope(routine)),
                       .takes_receiver = is_closure || routine->class,
                       .takes_count = code->required_count < code->parameter_count};
}

uint32_t signature_parameter_tags(const Routine *routine, uint32_t position) {
    const Parameter *parameter = &routine->code->parameters[position];
    uint32_t expected = routine->plan->parameter_tags[position];
    if (parameter->flags & PARAMETER_BY_REFERENCE) return TAGS_REFERENCE;
    return !type_is_declared(&parameter->type) && tags_are_worth_guarding(expected) ? expected
                                                                                    : simple_tags_of(&parameter->type);
}

// Builders.

static void note_references(Builder *builder) {
    const Routine *routine = builder->routine;
    builder->may_be_reference = NEW_ARRAY(bool, builder->code->variable_count + 1);
    for (uint32_t slot = 0; slot < builder->code->variable_count; slot++)
        builder->may_be_reference[slot] = builder->plan->advice[0].at_head[slot] & TAGS_REFERENCE;
    for (uint32_t point = 0; point < routine->ops.count; point++) {
        const Op *op = &routine->ops.items[point];
        const Advice *advice = &builder->plan->advice[point];
        for (size_t i = 0; i < OPERAND_LIMIT; i++)
            if (op->operands[i].kind == OPERAND_VARIABLE && op_may_write(op, advice, i))
                builder->may_be_reference[op->operands[i].index] |= !!(advice->written & TAGS_REFERENCE);
    }
}

static bool runs_on_object(const Routine *routine) {
    const Code *code = routine->code;
    return routine->class && !(code->flags & (CODE_CLOSURE | CODE_FILE)) &&
           !(code->function.modifiers & MODIFIER_STATIC);
}

static Facts facts_of_receiver(const Routine *routine, const Class *scope) {
    if (!runs_on_object(routine)) return facts_of_tags(TAGS_POINTER);
    return scope ? facts_of_instance(TYPE_OBJECT, scope, RELATION_INSTANCE) : facts_of_tags(TYPE_OBJECT);
}

Builder *builder_new(Cursor at, const Class *scope, Ssa *function, Ssa *receiver) {
    const Routine *routine = at.activation->routine;
    const Code *code = routine->code;
    Builder *builder = NEW(Builder);
    *builder = (Builder){.at = at,
                         .routine = routine,
                         .code = code,
                         .plan = routine->plan,
                         .scope = scope,
                         .knows_scope = scope || !routine->class,
                         .function = function,
                         .slots = NEW_ARRAY(Ssa *, code->slot_count + 1),
                         .origins = NEW_ARRAY(const Advice *, code->slot_count + 1),
                         .joins = NEW_ARRAY(Join, routine->ops.count + 1)};
    builder_stand_at(builder, 0);
    note_references(builder);
    for (uint32_t slot = 0; slot < code->variable_count; slot++)
        if (!routine->plan->is_exposed[slot]) builder->slots[slot] = constant(builder, VALUE_UNDEFINED);
    if (runs_on_object(routine))
        receiver =
            cursor_refine(&builder->at, retag(builder, receiver, TAG_OBJECT), facts_of_receiver(routine, scope), NULL);
    *receiver_slot(builder) = receiver;
    builder->sites = !code->site_count ? null_address(builder)
                     : routine->class && !routine_scope(routine)
                         ? load_pointer(builder, function, offsetof(Function, sites), MEMORY_NONE)
                         : address(builder, ADDRESS_SITES, code);
    return builder;
}

void builder_stand_at(Builder *builder, uint32_t point) {
    builder->at.point = point;
    builder->now = (Current){&builder->routine->ops.items[point], &builder->plan->advice[point], .resume = point};
}

void builder_enter_from_outside(Builder *builder, EntryKind kind, uint32_t point) {
    Graph *graph = builder->at.graph;
    BasicBlock *block = builder->at.block = graph_add_block(graph);
    block->entry = kind;
    block->entry_point = point;
    block->is_rare = kind == ENTRY_HANDED_BACK;
    block_add_edge(graph->blocks.items[0], block);
    builder->is_dead = false;
    *receiver_slot(builder) = graph->receiver;
}

// Beginnings.

static Ssa *argument(const Cursor *at, ArgumentKind kind, uint32_t position, Facts facts, uint32_t traits) {
    return cursor_put(at,
                      (Ssa){.opcode = SSA_ARGUMENT, .traits = traits, .bound = facts, .kind = kind, .number = position},
                      NO_OPERANDS);
}

static void receive_context(const Cursor *at) {
    Graph *graph = at->graph;
    const Routine *routine = at->activation->routine;
    Signature signature = signature_of(routine);
    bool is_body = graph_is_body(graph);
    graph->function = is_body || signature.takes_function
                          ? argument(at, ARGUMENT_FUNCTION, 0, facts_of_tags(TAGS_POINTER), 0)
                          : graph_address(graph, ADDRESS_FUNCTION, &routine->code->function, 0);
    graph->receiver =
        is_body || signature.takes_receiver
            ? argument(at, ARGUMENT_RECEIVER, 0, facts_of_receiver(routine, routine_scope(routine)), IS_LASTING)
            : graph_address(graph, ADDRESS_NULL, NULL, 0);
    graph->argument_count = !is_body && signature.takes_count
                                ? argument(at, ARGUMENT_COUNT, 0, facts_of_tags(TYPE_INT), 0)
                                : graph_int(graph, routine->code->parameter_count);
}

// What the frameless version did before it declined is done again, so it tells when it is worth trying.
static void try_frameless_version(Builder *builder) {
    const Graph *graph = builder->at.graph;
    Instructions inputs = {0};
    VECTOR_PUSH(&inputs, graph->function);
    VECTOR_PUSH(&inputs, graph->receiver);
    VECTOR_PUSH(&inputs, graph->argument_count);
    for (uint32_t i = 0; i < builder->code->parameter_count; i++) VECTOR_PUSH(&inputs, builder->slots[i]);
    uint32_t tags = guess_tags(builder->plan->returned);
    Ssa model = {.opcode = SSA_RECURSE, .bound = facts_of_tags(tags | TAGS_UNDEFINED), .subject = builder->routine};
    Ssa *result = cursor_put(&builder->at, model, inputs.items, inputs.count),
        *has_answered = has_tags(builder, result, tags);
    Join declined = {0};
    join_add_if(builder, &declined, PUT(builder, NOT, has_answered), EVEN);
    join_add(builder, &builder->returns, refine_tags(builder, result, tags, has_answered));
    translate_shared_epilogue(builder);
    join_enter(builder, &declined, WITHIN_OPERATION);
}

static bool makes_calls(const Routine *routine) {
    VECTOR_FOR_EACH(op, &routine->ops) {
        const Code *callee = routine->plan->advice[op - routine->ops.items].callee;
        if (op_action(op) == ACTION_BEGIN && !(callee && (callee->flags & CODE_BUILTIN))) return true;
    }
    return false;
}

static void begin_function(Builder *builder, bool has_frameless_version) {
    const Code *code = builder->code;
    const Graph *graph = builder->at.graph;
    for (uint32_t i = 0; i < code->parameter_count; i++) {
        Facts facts = facts_of_tags(signature_parameter_tags(builder->routine, i));
        builder->slots[i] =
            argument(&builder->at, ARGUMENT_PARAMETER, i, facts, graph->is_frameless ? IS_LASTING : IS_OWNED);
        if (graph->is_frameless) retain(builder, builder->slots[i]);
    }
    guard_sample(builder);
    if (graph->is_frameless) guard(builder, cursor_put(&builder->at, (Ssa){.opcode = SSA_HAS_STACK}, NO_OPERANDS));
    // A recursion may run for long with no loop in it.
    if (makes_calls(builder->routine)) guard_no_interrupt(builder);
    TypeCheck check = {.scope = builder->scope, .function = graph->function, .receiver = graph->receiver};
    for (uint32_t i = 0; i < code->parameter_count; i++) guard_argument(builder, builder->slots[i], code, i, check);
    if (has_frameless_version) try_frameless_version(builder);
}

static void begin_body(Builder *builder) {
    const Code *code = builder->code;
    for (uint32_t slot = 0; slot < code->variable_count; slot++) {
        bool is_given = slot < code_parameter_total(code) || (code->flags & CODE_FILE);
        if (builder->slots[slot])
            builder->slots[slot] =
                load_cell(builder, cell_of(builder, slot), facts_of_tags(is_given ? TAGS_VARIABLE : TAGS_UNDEFINED));
    }
    // Generic code would hand the frame straight back at a loop.
    builder->now.resume = builder->now.op->code == OP_LOOP;
    guard_sample(builder);
    for (uint32_t slot = 0; slot < code->variable_count; slot++) {
        uint32_t tags = builder->plan->advice[0].at_head[slot];
        if (builder->slots[slot] && tags_are_worth_guarding(tags) && builder->now.op->code != OP_LOOP)
            guard_tags(builder, builder->slots[slot], tags, guard);
    }
}

Graph *translate_routine(const Program *program, const Routine *routine, Translation translation) {
    enum { INLINED_AT_LEAST = 150, INLINED_FOR_EACH_OPERATION = 3 };
    Activation *activation = NEW(Activation);
    Graph *graph = NEW(Graph);
    *activation = (Activation){routine, .result_cell = NO_CELL};
    *graph = (Graph){program, activation, translation.is_frameless, translation.is_recording,
                     .area_size = activation_end(activation)};
    Cursor at = {graph, graph_add_block(graph), activation, 0};
    cursor_put(&at, (Ssa){.opcode = SSA_ENTRY}, NO_OPERANDS);
    receive_context(&at);
    Builder *builder = builder_new(at, routine_scope(routine), graph->function, graph->receiver);
    size_t budget = INLINED_AT_LEAST + INLINED_FOR_EACH_OPERATION * routine->ops.count;
    builder->inlining_budget = &budget;
    builder_enter_from_outside(builder, ENTRY_START, 0);
    if (graph_is_body(graph))
        begin_body(builder);
    else
        begin_function(builder, translation.has_frameless_version);
    translate_range(builder, 0, (uint32_t)routine->ops.count);
    translate_shared_epilogue(builder);
    graph_analyze(graph);
    return graph;
}

bool routine_may_be_frameless(const Routine *routine) {
    enum { LONGEST = 100 };
    const Plan *plan = routine->plan;
    uint32_t returned = guess_tags(plan->returned);
    bool calls_itself = false;
    if (plan->form != FAST_FUNCTION || routine->ops.count > LONGEST) return false;
    for (uint32_t point = 0; point < routine->ops.count; point++)
        calls_itself |= plan->advice[point].callee == routine->code;
    return calls_itself && returned && tags_within(returned, TYPE_MIXED & ~TAGS_COUNTED);
}
