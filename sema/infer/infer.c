// sema/infer/infer.c: expected types for the whole program.
//
// Each routine is interpreted over guesses, along its flow of control. What passes between routines goes through cells,
// and a routine is analysed again when a cell that it read has grown. The analysis starts from nothing and is
// optimistic: only when it has settled are places without any evidence taken to hold anything.
#include "base/memory.h"
#include "sema/infer/inference.h"
#include "sema/ir/constants.h"

static struct {
    Map subjects;  // by Code
    VECTOR(Subject *) queue;
    Map globals;
    Cell elsewhere;  // stands for any place that has no cell of its own
    bool has_all_evidence;
} inference;

// Cells.

Subject *subject_of(const Code *code) { return map_get_pointer(&inference.subjects, code); }

static void enqueue(Subject *subject) {
    if (!subject->is_queued) VECTOR_PUSH(&inference.queue, subject);
    subject->is_queued = true;
}

Cell *cell_named(Map *cells, Text name) {
    if (!map_has(cells, name)) map_put(cells, name, NEW(Cell));
    return map_get(cells, name);
}

const Guess *cell_read(const Step *step, Cell *cell) {
    map_put_pointer(&cell->readers, step->subject, NULL);
    return cell->guess;
}

void cell_write(Cell *cell, const Guess *guess) {
    guess = guess_join(cell->guess, guess);
    if (guess == cell->guess) return;
    cell->guess = guess;
    MAP_FOR_EACH(reader, &cell->readers) enqueue((Subject *)reader->pointer);
}

const Guess *or_anything(const Guess *guess) { return guess || !inference.has_all_evidence ? guess : guess_anything(); }
const Guess *without_references(const Guess *guess) { return guess_with_tags(guess, guess_tags(guess) & TYPE_MIXED); }

// Variables and places.

Value step_constant(const Step *step, size_t operand) {
    return operand_constant(step->subject->routine, step->op->operands[operand]);
}

static bool is_exposed(const Step *step, uint32_t variable) {
    return step->subject->routine->plan->is_exposed[variable];
}

static const Guess *read_variable(const Step *step, uint32_t variable) {
    const Guess *own = step->slots[variable];
    if (!is_exposed(step, variable) && !(guess_tags(own) & TAGS_REFERENCE)) return without_references(own);
    return or_anything(without_references(guess_join(own, cell_read(step, step->subject->referents[variable]))));
}

static void write_variable(const Step *step, uint32_t variable, const Guess *guess) {
    uint32_t tags = guess_tags(step->slots[variable]);
    if (is_exposed(step, variable) || (tags & TAGS_REFERENCE)) cell_write(step->subject->referents[variable], guess);
    if (is_exposed(step, variable) || tags == TAGS_REFERENCE) return;
    step->slots[variable] = guess_with_tags(guess, guess_tags(guess) | (tags & TAGS_REFERENCE));
}

const Observation *step_observation(const Step *step) {
    const Observation *observations = step->subject->routine->plan->observations;
    return observations && observations[step->point].count ? &observations[step->point] : NULL;
}

static const Guess *as_observed(const Guess *guess, uint32_t tags) {
    if (!(tags & TYPE_MIXED)) return guess;
    tags &= TYPE_MIXED | TAGS_REFERENCE;
    return guess_with_tags(guess_join(guess, guess_of_tags(tags & ~guess_tags(guess))), tags);
}

static const Guess *read_operand(const Step *step, size_t operand) {
    Operand source = step->op->operands[operand];
    switch (source.kind) {
    case OPERAND_NONE: return guess_of_instance(step->subject->scope, false);
    case OPERAND_CONSTANT: return guess_of_value(step_constant(step, operand));
    case OPERAND_VARIABLE: return read_variable(step, source.index);
    default: return without_references(step->slots[source.index]);
    }
}

const Guess *step_read(const Step *step, size_t operand) {
    const Observation *observed = step_observation(step);
    const Guess *guess = read_operand(step, operand);
    if (!observed) return guess;
    guess = as_observed(guess, observed->operands[operand]);
    if (operand || !observed->class || !(guess_tags(guess) & TYPE_OBJECT) || guess->closure) return guess;
    bool is_exact = !(observed->flags & OBSERVED_CLASSES);
    if (!is_exact && guess->class && class_is_subtype(guess->class, observed->class)) return guess;
    return guess_join(guess_with_tags(guess, guess->tags & ~(uint32_t)TYPE_OBJECT),
                      guess_of_instance(observed->class, is_exact));
}

static Step step_at(Subject *subject, uint32_t point, const Guess **slots) {
    return (Step){subject, &subject->routine->ops.items[point], point, &subject->routine->plan->advice[point], slots};
}

Step step_producing(const Step *step, size_t operand) {
    return step_at(step->subject, step->subject->producers[step->point][operand], step->slots);
}

static Cell *global_cell(const Step *step, size_t operand) {
    Value name = step_constant(step, operand);
    return name.tag == TAG_STRING ? cell_named(&inference.globals, text_of_string(name.string)) : &inference.elsewhere;
}

static const Guess *read_named(const Step *step) {
    if (!(step->op->detail & FETCH_GLOBAL)) return guess_anything();
    return or_anything(cell_read(step, global_cell(step, 0)));
}

// The operation's first two operands are a container and a key.
static void write_element(const Step *step, const Guess *guess) {
    uint32_t key_tags = step->advice->operands[1] & (TYPE_INT | TYPE_STRING), container = step->advice->operands[0];
    if (!step->op->operands[1].kind || (step->advice->operands[1] & ~key_tags)) key_tags |= TYPE_INT;
    if (guess && ((container & TYPE_ARRAY) || !(container & (TYPE_STRING | TYPE_OBJECT))))
        step_widen(step, 0, guess_of_array(key_tags, guess));
}

void step_widen(const Step *step, size_t operand, const Guess *guess) {
    Operand place = step->op->operands[operand];
    if (place.kind == OPERAND_VARIABLE) {
        const Guess *old = read_variable(step, place.index);
        write_variable(step, place.index, guess_join(old, without_references(guess)));
    } else if (place.kind == OPERAND_TEMPORARY) {
        Step producer = step_producing(step, operand);
        OpSubject placed = op_action(producer.op) == ACTION_PLACE ? op_subject(producer.op) : SUBJECT_NONE;
        if (!place.is_consumed) step->slots[place.index] = guess_join(step->slots[place.index], guess);
        if (placed == SUBJECT_ELEMENT) write_element(&producer, guess);
        if (placed == SUBJECT_PROPERTY || placed == SUBJECT_STATIC) write_member(&producer, guess);
        if (placed == SUBJECT_NAMED && (producer.op->detail & FETCH_GLOBAL))
            cell_write(global_cell(&producer, 0), guess);
    }
}

static void assign(const Step *step, const Guess *guess) {
    if (step->op->operands[0].kind == OPERAND_VARIABLE)
        write_variable(step, step->op->operands[0].index, guess);
    else
        step_widen(step, 0, guess);
}

static void share_cells(const Step *step, Cell *one, Cell *other) {
    cell_write(one, cell_read(step, other));
    cell_write(other, cell_read(step, one));
}

static void make_reference(const Step *step, size_t operand) {
    Operand place = step->op->operands[operand];
    if (place.kind != OPERAND_VARIABLE) {
        step_widen(step, operand, guess_of_tags(TAGS_REFERENCE));
        return;
    }
    cell_write(step->subject->referents[place.index], without_references(step->slots[place.index]));
    step->slots[place.index] = guess_of_tags(TAGS_REFERENCE);
}

// What a reference made of a place was worth is remembered as that operation's result.
void step_share(const Step *step, size_t operand, Cell *cell) {
    Operand place = step->op->operands[operand];
    Step producer = place.kind == OPERAND_TEMPORARY ? step_producing(step, operand) : *step;
    const Guess *shared = cell_read(step, cell);
    if (place.kind == OPERAND_VARIABLE) {
        share_cells(step, step->subject->referents[place.index], cell);
        return;
    }
    cell_write(cell, step_read(step, operand));
    if (producer.op->code == OP_MAKE_REFERENCE && producer.op->operands[0].kind == OPERAND_VARIABLE) {
        step_share(&producer, 0, cell);
    } else if (producer.op->code == OP_MAKE_REFERENCE) {
        step_widen(&producer, 0, shared);
    } else if (producer.op->code == OP_ITERATE_VALUE) {
        Step start = step_producing(&producer, 0), source = step_producing(&start, 0);
        const Guess *element = guess_with_tags(shared, guess_tags(shared) | TAGS_REFERENCE);
        if (source.op->code == OP_MAKE_REFERENCE) step_widen(&source, 0, guess_of_array(0, element));
    }
}

// The variable that is the first operand becomes a reference. Gives the cell of what it refers to.
static Cell *bind(const Step *step) {
    Operand place = step->op->operands[0];
    if (place.kind != OPERAND_VARIABLE) {
        step_widen(step, 0, guess_of_tags(TYPE_MIXED | TAGS_REFERENCE));
        return &inference.elsewhere;
    }
    step->slots[place.index] = guess_of_tags(TAGS_REFERENCE);
    return step->subject->referents[place.index];
}

// Operations.

static const Guess *arithmetic_result(Arithmetic operation, const Guess *left, const Guess *right) {
    uint32_t first = guess_tags(left), second = operation >= ARITHMETIC_INCREMENT ? TYPE_INT : guess_tags(right);
    if (operation == ARITHMETIC_CONCAT) return guess_of_tags(TYPE_STRING);
    if (operation == ARITHMETIC_MODULO || operation == ARITHMETIC_SHIFT_LEFT || operation == ARITHMETIC_SHIFT_RIGHT)
        return guess_of_tags(TYPE_INT);
    if (!first || !second) return NULL;
    if (operation == ARITHMETIC_BIT_NOT || (operation >= ARITHMETIC_BIT_AND && operation <= ARITHMETIC_BIT_XOR))
        return guess_of_tags(first == TYPE_STRING && (second == TYPE_STRING || operation == ARITHMETIC_BIT_NOT)
                                 ? TYPE_STRING
                                 : TYPE_INT);
    if (operation == ARITHMETIC_ADD && (first & second & TYPE_ARRAY) && !(first & second & TYPE_NUMBER))
        return guess_with_tags(guess_join(left, right), TYPE_ARRAY);
    if (operation >= ARITHMETIC_INCREMENT && first == TYPE_STRING) return guess_of_tags(TYPE_STRING | TYPE_NUMBER);
    bool may_be_int = first != TYPE_FLOAT && second != TYPE_FLOAT;
    bool may_be_float = ((first | second) & (TYPE_FLOAT | TYPE_STRING)) || operation == ARITHMETIC_DIVIDE ||
                        operation == ARITHMETIC_POWER;
    return guess_of_tags((may_be_int ? TYPE_INT : 0) | (may_be_float ? TYPE_FLOAT : 0));
}

static void note_container_class(const Step *step) {
    const Guess *container = step_read(step, 0);
    const Class *class = (guess_tags(container) & ~(uint32_t)TYPE_NULL) == TYPE_OBJECT ? container->class : NULL;
    bool has_elements = class && class_is_linked(class) &&
                        (class->declaration->extension ? class->handlers->wraps_list : !!class->magic.offset_get);
    step->advice->class = has_elements ? class : NULL;
}

static const Guess *read_element(const Step *step) {
    const Guess *container = step_read(step, 0);
    note_container_class(step);
    if (guess_tags(container) & TYPE_OBJECT) return guess_of_tags(TYPE_MIXED | TAGS_REFERENCE);
    const Guess *byte = guess_tags(container) & TYPE_STRING ? guess_of_tags(TYPE_STRING) : NULL;
    return or_anything(guess_join(guess_element(container), byte));
}

// Notes what the place holds, and gives what reading it does.
static const Guess *hold(const Step *step, const Guess *held) {
    step->advice->held = (uint16_t)guess_tags(held);
    return without_references(held);
}

static const Guess *fetch(const Step *step, const Guess *held) {
    bool may_be_missing = (step->op->detail & DETAIL_KIND) == FETCH_QUIET;
    return guess_join(hold(step, held), may_be_missing ? guess_of_tags(TYPE_NULL) : NULL);
}

static const Guess *update(const Step *step, const Guess *held, size_t right,
                           void (*write)(const Step *, const Guess *)) {
    const Guess *old = hold(step, held);
    const Guess *updated = arithmetic_result(step->op->detail & DETAIL_KIND, old, step_read(step, right));
    write(step, updated);
    return step->op->detail & UPDATE_GIVES_OLD ? old : updated;
}

static const Guess *store_in(const Step *step, const Guess *held, void (*write)(const Step *, const Guess *)) {
    const Guess *value = step_read(step, 2);
    hold(step, held);
    write(step, value);
    return value;
}

static const Guess *make_array(const Step *step) {
    const Guess *element = NULL;
    Operand range = step->op->operands[0];
    for (uint32_t i = 0; i < range.count; i++) element = guess_join(element, step->slots[range.index + i]);
    return guess_of_array(!range.count ? 0 : step->op->operands[1].kind ? TYPE_STRING : TYPE_INT, element);
}

static const Guess *cast(const Step *step) {
    const Guess *source = step_read(step, 0);
    return guess_tags(source) == 1U << step->op->detail ? source : guess_of_tags(1U << step->op->detail);
}

static const Guess *iterated(const Step *step, bool is_key) {
    const Guess *subject = step_read(step, 0);
    if (guess_tags(subject) & TYPE_OBJECT) return guess_of_tags(TYPE_MIXED | (is_key ? 0 : TAGS_REFERENCE));
    return or_anything(!subject ? NULL : is_key ? guess_of_tags(subject->key_tags) : subject->element);
}

static const Guess *make_closure(const Step *step) {
    Subject *closure = subject_of(step->op->description);
    Operand range = step->op->operands[0];
    for (uint32_t i = 0; i < range.count; i++) {
        const Guess *captured = step->slots[range.index + i];
        cell_write(&closure->captures[i], without_references(captured));
        // Each capture is made by one operation, just before this.
        Step copy = step_at(step->subject, step->point - range.count + i, step->slots);
        if (copy.op->code == OP_MAKE_REFERENCE) step_share(&copy, 0, &closure->captures[i]);
    }
    return guess_of_closure(step->op->description);
}

static void bind_capture(const Step *step) {
    Cell *capture = &step->subject->captures[step->op->detail];
    if (step->subject->routine->code->statics[step->op->detail].is_by_reference)
        share_cells(step, bind(step), capture);
    else
        assign(step, or_anything(cell_read(step, capture)));
}

static const Guess *as_reference(const Guess *guess) {
    return guess_with_tags(guess, guess_tags(guess) | TAGS_REFERENCE);
}

static const Guess *iterated_value(const Step *step) {
    const Guess *value = hold(step, iterated(step, false));
    return step_producing(step, 0).op->detail ? as_reference(value) : value;
}

static const Guess *step_over_variable(const Step *step) {
    Operand first = step->op->operands[0];
    switch (step->op->code) {
    case OP_COPY: return first.is_consumed ? step->slots[first.index] : step_read(step, 0);
    case OP_COPY_QUIETLY: return guess_join(step_read(step, 0), guess_of_tags(TYPE_NULL));
    case OP_ASSIGN:
        hold(step, step_read(step, 0));
        assign(step, step_read(step, 1));
        return step_read(step, 1);
    case OP_UPDATE: return update(step, step_read(step, 0), 1, assign);
    case OP_MAKE_REFERENCE:
        make_reference(step, 0);
        // An element that is missing is made, as null.
        return as_reference(first.kind != OPERAND_VARIABLE && step->op[-1].code == OP_PLACE_ELEMENT
                                ? guess_join(step_read(step, 0), guess_of_tags(TYPE_NULL))
                                : step_read(step, 0));
    case OP_FORCE_REFERENCE: return as_reference(step_read(step, 0));
    case OP_BIND: step_share(step, 1, bind(step)); return step_read(step, 1);
    case OP_BIND_GLOBAL: share_cells(step, bind(step), global_cell(step, 1)); return NULL;
    case OP_BIND_STATIC: cell_write(bind(step), step->op->operands[1].kind ? step_read(step, 1) : NULL); return NULL;
    case OP_BIND_CAPTURE: bind_capture(step); return NULL;
    case OP_UNSET:
        if (first.kind == OPERAND_VARIABLE) step->slots[first.index] = guess_of_tags(TAGS_UNDEFINED);
        return NULL;
    case OP_READ_NAMED: return fetch(step, read_named(step));
    case OP_PLACE_NAMED: return read_named(step);
    case OP_SEND_VARIABLE:
        if ((step->advice->may_take_reference = infer_takes_reference(step, 2))) {
            const Guess *before = step->slots[step->op->operands[1].index];
            make_reference(step, 1);
            if (!step_producing(step, 0).advice->callee)
                step->slots[step->op->operands[1].index] = as_reference(before);
        }
        return infer_send(step);
    default: return guess_anything();
    }
}

static const Guess *step_over_member(const Step *step) {
    switch (op_action(step->op)) {
    case ACTION_READ: return fetch(step, read_member(step));
    case ACTION_TEST:
    case ACTION_PLACE: return hold(step, read_member(step));
    case ACTION_ASSIGN: return store_in(step, read_member(step), write_member);
    case ACTION_UPDATE: return update(step, read_member(step), 2, write_member);
    case ACTION_BIND:
        read_member(step);
        write_member(step, guess_of_tags(TYPE_MIXED | TAGS_REFERENCE));
        return guess_anything();
    default: return guess_anything();
    }
}

static const Guess *step_over(const Step *step) {
    const Op *op = step->op;
    const Code *code = step->subject->routine->code;
    if (op_subject(op) == SUBJECT_PROPERTY || op_subject(op) == SUBJECT_STATIC) return step_over_member(step);
    if (op_is_call(op)) return infer_call(step);
    switch (op->code) {
    case OP_RETURN: cell_write(&step->subject->returned, step_read(step, 0)); return NULL;
    case OP_CHECK_RETURN:
        step->slots[op->operands[0].index] =
            guess_through_type(step_read(step, 0), &code->return_type, step->subject->scope);
        return NULL;
    case OP_ARITHMETIC: return arithmetic_result((Arithmetic)op->detail, step_read(step, 0), step_read(step, 1));
    case OP_SPACESHIP: return guess_of_tags(TYPE_INT);
    case OP_CAST: return cast(step);
    case OP_TO_TEXT: return guess_of_tags(TYPE_STRING | (step->advice->operands[0] & TYPE_INT));
    case OP_JOIN:
    case OP_CLASS_NAME:
    case OP_CLASS_OF: return guess_of_tags(TYPE_STRING);
    case OP_THIS: return guess_of_instance(step->subject->scope, false);
    case OP_CLONE:
    case OP_ITERATE: return step_read(step, 0);
    case OP_FIND_CLASS:
        return guess_with_tags(step_read(step, 0), step->advice->operands[0] == TYPE_OBJECT ? TYPE_OBJECT : 0);
    case OP_DECLARE_CLASS: return NULL;
    case OP_CATCH: return guess_of_tags(TYPE_OBJECT);
    case OP_CALLABLE: return guess_of_closure(step_producing(step, 0).advice->callee);
    case OP_CLOSURE: return make_closure(step);

    case OP_ARRAY: return make_array(step);
    case OP_ARRAY_ADD: write_element(step, step_read(step, 2)); return NULL;
    case OP_ARRAY_SPREAD:
        step_widen(step, 0, step->advice->operands[1] == TYPE_ARRAY ? step_read(step, 1) : guess_of_tags(TYPE_ARRAY));
        return NULL;
    case OP_READ_ELEMENT: return fetch(step, read_element(step));
    case OP_HAS_ELEMENT: return hold(step, read_element(step));
    case OP_PLACE_ELEMENT:
        step_widen(step, 0, step->advice->operands[0] & (TYPE_OBJECT | TYPE_STRING) ? NULL : guess_of_array(0, NULL));
        return hold(step, read_element(step));
    case OP_ASSIGN_ELEMENT:
        note_container_class(step);
        return store_in(step, guess_element(step_read(step, 0)), write_element);
    case OP_UPDATE_ELEMENT: return update(step, read_element(step), 2, write_element);
    case OP_ITERATE_VALUE: return iterated_value(step);
    case OP_ITERATE_NEXT: hold(step, iterated(step, true)); return NULL;
    case OP_ITERATE_KEY: return iterated(step, true);

    case OP_CONSTANT: return read_constant(step);
    case OP_CLASS_CONSTANT: return read_class_constant(step);
    case OP_INSTANCEOF: step->advice->class = step_class(step); return NULL;

    case OP_BEGIN_FUNCTION:
    case OP_BEGIN_METHOD:
    case OP_BEGIN_STATIC:
    case OP_BEGIN_DYNAMIC:
    case OP_BEGIN_PARENT_HOOK:
    case OP_BEGIN_NEW: step->slots[op->result.index + 1] = infer_begin(step); return NULL;
    case OP_WANTS_REFERENCE: step->advice->may_take_reference = infer_takes_reference(step, 1); return NULL;
    case OP_SEND_RESULT: step->advice->may_take_reference = infer_takes_reference(step, 2); return step_read(step, 1);
    case OP_NAME_ARGUMENT:
        return operand_is_slot(op->operands[1]) ? step->slots[op->operands[1].index] : step_read(step, 1);
    default: return step_over_variable(step);
    }
}

static void run_step(const Step *step) {
    const Op *op = step->op;
    for (size_t i = 0; i < OPERAND_LIMIT; i++)
        if (op->operands[i].kind) step->advice->operands[i] = (uint16_t)guess_tags(step_read(step, i));
    const Guess *result = step_over(step);
    if (op_info[op->code].result == RESULT_TRUTH) result = guess_of_tags(TYPE_BOOL);
    const Observation *observed = step_observation(step);
    if (observed && observed->result) {
        result = as_observed(result, observed->result);
        if (op_has(op, GIVES_PLACE))
            step->advice->held = observed->result, result = without_references(result);
        else if (op_info[op->code].result == RESULT_VALUE)
            step->advice->held = (step->advice->held & TAGS_REFERENCE) | observed->result;
    }
    if (op->result.kind) step->slots[op->result.index] = result;
    step->advice->result = (uint16_t)guess_tags(result);
    for (size_t i = 0; i < OPERAND_LIMIT; i++) {
        Operand operand = op->operands[i];
        if (operand.kind == OPERAND_VARIABLE && op_may_write(op, step->advice, i)) {
            const Guess **seen = &step->subject->routine->plan->variables[operand.index];
            step->advice->written = (uint16_t)guess_tags(step->slots[operand.index]);
            *seen = guess_join(*seen, read_variable(step, operand.index));
        }
        for (uint32_t j = 0; operand.is_consumed && j < operand.count; j++) step->slots[operand.index + j] = NULL;
    }
}

// The flow of control.

static bool join_state(const Subject *subject, const Guess ***state, const Guess **slots) {
    uint32_t count = subject->routine->code->slot_count;
    bool has_grown = !*state;
    if (!*state) *state = NEW_ARRAY(const Guess *, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        const Guess *joined = guess_join((*state)[i], slots[i]);
        has_grown |= joined != (*state)[i];
        (*state)[i] = joined;
    }
    return has_grown;
}

typedef struct Flow {
    Step step;
    bool *is_target;
    bool has_grown_behind;
} Flow;

static void flow_to(uint32_t target, void *context) {
    Flow *flow = context;
    const Step *step = &flow->step;
    const Op *op = step->op;
    Operand tested = op->operands[0];
    bool proves_class = op->code == OP_INSTANCEOF && step->advice->class && tested.kind == OPERAND_VARIABLE &&
                        (target == op->target) != op->is_negated && step->slots[tested.index] &&
                        !(step->slots[tested.index]->tags & TAGS_REFERENCE);
    const Guess *before = proves_class ? step->slots[tested.index] : NULL;
    if (proves_class) step->slots[tested.index] = guess_of_instance(step->advice->class, false);
    if (flow->is_target[target] && join_state(step->subject, &step->subject->states[target], step->slots))
        flow->has_grown_behind |= target <= step->point;
    if (proves_class) step->slots[tested.index] = before;
}

// Any write in a `try` may be the last before its handler.
static void flow_to_handlers(Flow *flow) {
    const Step *step = &flow->step;
    const Code *code = step->subject->routine->code;
    for (uint32_t index = step->op->region; index && step->advice->written; index = code->regions[index - 1].outer)
        if (code->regions[index - 1].kind != REGION_IN_FINALLY) flow_to(code->regions[index - 1].target, flow);
}

static const Guess *initial_guess(const Step *step, uint32_t variable) {
    Subject *subject = step->subject;
    const Code *code = subject->routine->code;
    if (code->flags & CODE_FILE) {
        const String *name = code->variable_names[variable];
        if (subject->has_caller && (string_is(name, "argv") || string_is(name, "argc")))
            return cell_read(step, subject->referents[variable]);
        bool is_fresh = subject->has_caller;
        return guess_of_tags(is_fresh || is_exposed(step, variable) ? TAGS_UNDEFINED : TAGS_VARIABLE);
    }
    if (variable >= code_parameter_total(code)) return guess_of_tags(TAGS_UNDEFINED);
    const Parameter *parameter = &code->parameters[variable];
    const Guess *given = or_anything(cell_read(step, &subject->parameters[variable]));
    given = without_references(guess_through_type(given, &parameter->type, subject->scope));
    const Observation *observations = subject->routine->plan->observations;
    if (observations) given = as_observed(given, observations[variable].operands[0]);
    if (parameter->flags & PARAMETER_VARIADIC)
        given = parameter->flags & PARAMETER_BY_REFERENCE ? guess_of_tags(TYPE_ARRAY) : guess_of_array(TYPE_INT, given);
    subject->routine->plan->parameter_tags[variable] = guess_tags(given);
    subject->routine->plan->variables[variable] = guess_join(subject->routine->plan->variables[variable], given);
    bool is_reference = (parameter->flags & (PARAMETER_BY_REFERENCE | PARAMETER_VARIADIC)) == PARAMETER_BY_REFERENCE;
    if (is_reference || is_exposed(step, variable)) cell_write(subject->referents[variable], given);
    return is_reference ? guess_of_tags(TAGS_REFERENCE) : given;
}

static void mark_target(uint32_t target, void *is_target) { ((bool *)is_target)[target] = true; }

static void analyse(Subject *subject) {
    const Routine *routine = subject->routine;
    const Code *code = routine->code;
    const Guess **slots = NEW_ARRAY(const Guess *, code->slot_count + 1);
    Flow flow = {step_at(subject, 0, slots), NEW_ARRAY(bool, routine->ops.count), true};
    for (uint32_t point = 0; point < routine->ops.count; point++) {
        const Op *op = &routine->ops.items[point];
        if (op->is_reachable && (op->target != NO_INDEX || op->case_count))
            op_for_each_successor(routine, point, mark_target, flow.is_target);
    }
    for (uint32_t i = 0; i < code->variable_count; i++) slots[i] = initial_guess(&flow.step, i);
    join_state(subject, &subject->states[0], slots);
    flow.is_target[0] = true;
    while (flow.has_grown_behind) {
        flow.has_grown_behind = false;
        bool is_reached = false;
        for (uint32_t point = 0; point < routine->ops.count; point++) {
            if (flow.is_target[point] && (is_reached = subject->states[point]))
                memcpy((void *)slots, (const void *)subject->states[point], code->slot_count * sizeof *slots);
            is_reached &= !routine->plan->advice[point].is_unvisited;
            if (!is_reached || !routine->ops.items[point].is_reachable) continue;
            flow.step = step_at(subject, point, slots);
            run_step(&flow.step);
            flow_to_handlers(&flow);
            if (flow.step.op->code == OP_WANTS_REFERENCE && !flow.step.advice->may_take_reference)
                flow_to(point + 1, &flow);
            else
                op_for_each_successor(routine, point, flow_to, &flow);
        }
    }
}

// The whole program.

static void find_producers(Subject *subject) {
    const Routine *routine = subject->routine;
    uint32_t *last_writers = NEW_ARRAY(uint32_t, routine->code->slot_count + 1);
    subject->producers = memory_allocate(routine->ops.count * sizeof *subject->producers);
    for (uint32_t point = 0; point < routine->ops.count; point++) {
        const Op *op = &routine->ops.items[point];
        for (size_t i = 0; i < OPERAND_LIMIT; i++)
            if (op->operands[i].kind == OPERAND_TEMPORARY)
                subject->producers[point][i] = last_writers[op->operands[i].index];
        for (uint32_t i = 0; i < op->result.count; i++) last_writers[op->result.index + i] = point;
    }
}

static Subject *subject_new(Routine *routine) {
    const Code *code = routine->code;
    Subject *subject = NEW(Subject);
    *subject = (Subject){
        .routine = routine,
        .scope = routine_scope(routine),
        .parameters = NEW_ARRAY(Cell, code_parameter_total(code)),
        .captures = NEW_ARRAY(Cell, code->capture_count),
        .referents = NEW_ARRAY(Cell *, code->variable_count),
        .states = NEW_ARRAY(const Guess **, routine->ops.count),
        .callees = NEW_ARRAY(Callees, routine->ops.count),
    };
    for (uint32_t i = 0; i < code->variable_count; i++) {
        subject->referents[i] = code->flags & CODE_FILE
                                    ? cell_named(&inference.globals, text_of_string(code->variable_names[i]))
                                    : NEW(Cell);
        if (routine->uses_variables_by_name) cell_write(subject->referents[i], guess_anything());
    }
    routine->plan->parameter_tags = NEW_ARRAY(uint32_t, code_parameter_total(code));
    routine->plan->variables = NEW_ARRAY(const Guess *, code->variable_count);
    for (uint32_t point = 0; routine->plan->observations && point < routine->ops.count; point++) {
        enum { TOLERATED_FAILURES = 4, TOLERATED_SHARE = 30 };
        const Observation *observed = &routine->plan->observations[point];
        routine->plan->advice[point].is_unvisited = !observed->count && !observed->failures;
        routine->plan->advice[point].fails_often =
            observed->failures > TOLERATED_FAILURES &&
            observed->failures * PROFILE_SAMPLE_PERIOD * TOLERATED_SHARE > observed->count;
    }
    find_producers(subject);
    return subject;
}

// A routine that is too large for a fast version is too large to analyse, and may do anything.
static void settle(void) {
    for (size_t next = 0; next < inference.queue.count; next++) {
        Subject *subject = inference.queue.items[next];
        subject->is_queued = false;
        note_work_on(subject->routine);
        if (subject->routine->plan->is_too_large)
            cell_write(&subject->returned, guess_anything());
        else
            analyse(subject);
    }
    inference.queue.count = 0;
}

static uint16_t *variable_tags(const Subject *subject, const Guess **state) {
    uint16_t *tags = NEW_ARRAY(uint16_t, subject->routine->code->variable_count + 1);
    for (uint32_t i = 0; state && i < subject->routine->code->variable_count; i++)
        tags[i] = (uint16_t)guess_tags(state[i]);
    return tags;
}

static void conclude(const Subject *subject) {
    Routine *routine = subject->routine;
    routine->plan->returned = subject->returned.guess;
    for (uint32_t point = 0; point < routine->ops.count && !routine->plan->is_too_large; point++) {
        Advice *advice = &routine->plan->advice[point];
        if (point == 0 || routine->ops.items[point].code == OP_LOOP)
            advice->at_head = variable_tags(subject, subject->states[point]);
    }
}

void infer_program(const Program *program) {
    PROGRAM_FOR_EACH_ROUTINE(routine, program) {
        Subject *subject = subject_new(*routine);
        map_put_pointer(&inference.subjects, (*routine)->code, subject);
        subject->has_caller = (*routine)->code == program->files.items[0]->unit->top_level;
        if ((*routine)->code->flags & (CODE_CLOSURE | CODE_HOOK)) infer_unknown_caller(subject);
        enqueue(subject);
    }
    cell_write(cell_named(&inference.globals, text_of("argv")), guess_of_array(TYPE_INT, guess_of_tags(TYPE_STRING)));
    cell_write(cell_named(&inference.globals, text_of("argc")), guess_of_tags(TYPE_INT));
    cell_write(&inference.elsewhere, guess_anything());
    infer_declarations(program);
    settle();
    MAP_FOR_EACH(entry, &inference.subjects) {
        if (!((Subject *)entry->value)->has_caller) infer_unknown_caller(entry->value);
    }
    settle();
    inference.has_all_evidence = true;
    MAP_FOR_EACH(entry, &inference.subjects) enqueue(entry->value);
    settle();
    MAP_FOR_EACH(entry, &inference.subjects) conclude(entry->value);
}
