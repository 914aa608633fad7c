// codegen/generic/generic.c: kept small and plain, so that LLVM's fast instruction selector takes all of it.
#include "codegen/generic/generic.h"

#include "base/memory.h"
#include "codegen/generic/recording.h"
#include "codegen/generic/step_call.h"
#include "codegen/image/data.h"
#include "codegen/llvm/debug.h"
#include "sema/infer/plan.h"
#include "steps/step.h"

enum { OUTCOME_IN_OTHER_PART = OUTCOME_SWITCHED + 1 };  // which only the caller of the parts sees

// After a throw, the steps that follow run and do nothing. This bounds how many.
enum { MOST_UNTESTED_STEPS = 48 };

// An operation that is jumped to or entered at.
typedef struct Label {
    Block block;
    uint32_t untested;  // the most on any way here
} Label;

// One part, which as a rule is the whole routine.
typedef struct Generic {
    Module *module;
    FrameView view;
    const Division *division;
    uint32_t first, end;
    Label *labels;  // by point, from `first`
    Block finished;
    uint32_t untested;  // the steps since the last test for an exception
} Generic;

// Whatever is not a step must not run while an exception is pending, so this comes before it.
static void test_for_exception(Generic *generic) {
    if (generic->untested) leave_if(generic->module, has_thrown_ir(generic->module), generic->finished);
    generic->untested = 0;
}

// Moves and constants need no call.

static void move_value(Module *module, Ir target, Ir source) {
    ir_store(module, ir_load(module, module->i64, source, 0, ALIAS_ANY), target, 0, ALIAS_ANY);
    ir_store(module, ir_load(module, module->i32, source, offsetof(Value, tag), ALIAS_ANY), target,
             offsetof(Value, tag), ALIAS_ANY);
}

static void store_operand(Generic *generic, Ir target, Operand operand) {
    Module *module = generic->module;
    Value value = operand_constant(generic->view.routine, operand);
    if (operand.kind != OPERAND_CONSTANT) {
        move_value(module, target, operand_address(module, &generic->view, operand));
        return;
    }
    Ir payload = value_is_counted(value) ? address_of_counted(module, value) : int64(module, value.bits);
    if (value_is_counted(value))
        ir_store(module, BUILD(module, Add, ir_load(module, module->i32, payload, 0, ALIAS_ANY), int32(module, 1)),
                 payload, 0, ALIAS_ANY);
    if (value.tag > TAG_TRUE) ir_store(module, payload, target, 0, ALIAS_ANY);
    ir_store(module, int32(module, value.tag), target, offsetof(Value, tag), ALIAS_ANY);
}

static void return_outcome_if(Module *module, Ir condition, Outcome outcome) {
    Block leaving = block_new(module);
    leave_if(module, condition, leaving);
    Block staying = block_current(module);
    LLVMPositionBuilderAtEnd(module->builder, leaving);
    LLVMBuildRet(module->builder, int64(module, outcome));
    LLVMPositionBuilderAtEnd(module->builder, staying);
}

static void go_on_in_other_part(Generic *generic, Ir point) {
    Module *module = generic->module;
    ir_store(module, point, generic->view.frame, offsetof(Frame, point), ALIAS_FRAME);
    LLVMBuildRet(module->builder, int64(module, OUTCOME_IN_OTHER_PART));
}

static bool holds(const Generic *generic, uint32_t point) { return point >= generic->first && point < generic->end; }

static Block block_for(Generic *generic, uint32_t point) {
    Module *module = generic->module;
    if (holds(generic, point)) {
        Label *label = &generic->labels[point - generic->first];
        if (label->untested < generic->untested) label->untested = generic->untested;
        return label->block;
    }
    Block here = block_current(module), leaving = block_new(module);
    LLVMPositionBuilderAtEnd(module->builder, leaving);
    if (generic->untested) leave_if(module, has_thrown_ir(module), generic->finished);
    go_on_in_other_part(generic, int32(module, point));
    LLVMPositionBuilderAtEnd(module->builder, here);
    return leaving;
}

static void emit_loop_head(Generic *generic, uint32_t point) {
    Module *module = generic->module;
    Block interrupted = block_new(module);
    leave_if(module, BUILD(module, IsNotNull, load_request(module, module->i32, offsetof(Request, interrupts))),
             interrupted);
    Block after = block_current(module);
    LLVMPositionBuilderAtEnd(module->builder, interrupted);  // which leaves it out of the loop's way
    set_point(module, &generic->view, point);
    call_named(module, module->nothing, "request_interrupt", NULL, 0);
    ir_branch(module, has_thrown_ir(module), generic->finished, after);
    LLVMPositionBuilderAtEnd(module->builder, after);
    if (plan_reenters_at(generic->view.routine, point)) {
        set_point(module, &generic->view, point);
        Ir flags = ir_load(module, module->i32, generic->view.frame, offsetof(Frame, flags), ALIAS_ANY);
        return_outcome_if(module,
                          BUILD(module, IsNotNull, BUILD(module, And, flags, int32(module, FRAME_HAS_FAST_VERSION))),
                          OUTCOME_SWITCHED);
    }
}

// LLVM's jump tables take time as the square of their size.
static void choose_by_halving(Generic *generic, const uint32_t *cases, Ir index, uint32_t first, uint32_t end) {
    Module *module = generic->module;
    while (end - first > 1) {
        uint32_t middle = first + (end - first) / 2;
        Block lower = block_new(module), upper = block_new(module);
        ir_branch(module, COMPARE(module, ULT, index, int64(module, middle)), lower, upper);
        block_enter(module, lower);
        choose_by_halving(generic, cases, index, first, middle);
        block_enter(module, upper);
        first = middle;
    }
    ir_jump(module, block_for(generic, cases[first]));
}

static void choose_by_table(Generic *generic, const Op *op, Ir index) {
    Module *module = generic->module;
    Ir *points = NEW_ARRAY(Ir, op->case_count);
    for (uint32_t i = 0; i < op->case_count; i++) points[i] = int32(module, op->cases[i]);
    Ir table = private_constant(module, LLVMConstArray2(module->i32, points, op->case_count));
    go_on_in_other_part(generic,
                        ir_load(module, module->i32, element_at(module, table, index, sizeof(uint32_t)), 0, ALIAS_ANY));
}

static void emit_choice(Generic *generic, const Op *op, Ir index) {
    if (generic->division->part_count > 1)
        choose_by_table(generic, op, index);
    else
        choose_by_halving(generic, op->cases, index, 0, op->case_count);
}

static void emit_branch(Generic *generic, uint32_t point, Ir answer) {
    const Op *op = &generic->view.routine->ops.items[point];
    Block taken = block_for(generic, op->target), passed = block_for(generic, point + 1);
    ir_branch(generic->module, answer, op->is_negated ? passed : taken, op->is_negated ? taken : passed);
}

static FrameView view_with_sites(const Generic *generic) {
    Module *module = generic->module;
    FrameView view = generic->view;
    Ir function = ir_load(module, module->pointer, view.frame, offsetof(Frame, function), ALIAS_ANY);
    view.sites = ir_load(module, module->pointer, function, offsetof(Function, sites), ALIAS_ANY);
    return view;
}

static void emit_call(Generic *generic, const Op *op, uint32_t point) {
    Module *module = generic->module;
    const OpInfo *info = &op_info[op->code];
    bool may_throw = info->effects & THROWS;
    for (size_t i = 0; i < OPERAND_LIMIT; i++) may_throw |= operand_is_released(op, i);
    if (may_throw) set_point(module, &generic->view, point);
    FrameView view = op->site == NO_INDEX ? generic->view : view_with_sites(generic);
    Ir answer = call_operation(module, &view, op);
    if (info->result == RESULT_TRUTH && op->result.kind) {
        Ir bit = BUILD(module, ZExt, answer, module->i32);
        Ir tag = op->is_negated ? BUILD(module, Sub, int32(module, TAG_TRUE), bit)
                                : BUILD(module, Add, bit, int32(module, TAG_FALSE));
        ir_store(module, tag, slot_address(module, &generic->view, op->result.index), offsetof(Value, tag), ALIAS_ANY);
    }
    if (info->effects & ENDS)
        ir_jump(module, generic->finished);
    else if (may_throw)
        leave_if(module, has_thrown_ir(module), generic->finished);
    if (!(info->effects & ENDS)) record_outcome(module, &generic->view, point, answer);
    if (info->result == RESULT_RESUMED) return_outcome_if(module, answer, OUTCOME_SUSPENDED);
    if (op->target != NO_INDEX) emit_branch(generic, point, answer);
    if (info->result == RESULT_CHOICE) emit_choice(generic, op, answer);
}

static void emit_long_form(Generic *generic, const Op *op, uint32_t point) {
    Module *module = generic->module;
    Operand first = op->operands[0];
    if (op->code != OP_JUMP && !op_has(op, MARKS)) test_for_exception(generic);
    record_operands(module, &generic->view, point);
    if (op->code == OP_JUMP) {
        ir_jump(module, block_for(generic, op->target));
    } else if (op->code == OP_LOOP) {
        emit_loop_head(generic, point);
    } else if (op->code == OP_RETURN) {
        store_operand(generic, offset_by(module, generic->view.frame, offsetof(Frame, result)), first);
        ir_jump(module, generic->finished);
    } else if (op->code == OP_COPY && (first.is_consumed || first.kind == OPERAND_CONSTANT)) {
        store_operand(generic, slot_address(module, &generic->view, op->result.index), first);
    } else if (!op_has(op, MARKS)) {
        emit_call(generic, op, point);
    }
}

// How many operations from this one on may share a step.
static uint32_t run_length(const Generic *generic, uint32_t point) {
    const Op *ops = generic->view.routine->ops.items;
    uint32_t end = point + 1;
    while (end < point + STEP_PART_LIMIT && end < generic->end && !generic->labels[end - generic->first].block &&
           (!generic->module->options->has_debug_info || ops[end].line == ops[point].line))
        end++;
    return end - point;
}

// Gives the number of operations that it has built. A debugger is not to see the lines that follow a throw.
static uint32_t emit_step(Generic *generic, uint32_t point) {
    Module *module = generic->module;
    const Routine *routine = generic->view.routine;
    if (generic->untested >= MOST_UNTESTED_STEPS) test_for_exception(generic);
    StepCall call = step_call(module, routine, point, run_length(generic, point));
    if (!call.op_count) return 0;
    uint32_t last = point + call.op_count - 1;
    generic->untested++;
    if (op_has(&routine->ops.items[last], ENDS))
        LLVMBuildRet(module->builder, int64(module, OUTCOME_FINISHED));
    else if (module->options->has_debug_info)
        test_for_exception(generic);
    if (routine->ops.items[last].target != NO_INDEX) emit_branch(generic, last, call.answer);
    return call.op_count;
}

// Only the long form records a profile.
static uint32_t emit_op(Generic *generic, uint32_t point) {
    debug_set_point(generic->module, generic->view.routine, point);
    uint32_t count = generic->module->options->profile_path ? 0 : emit_step(generic, point);
    if (!count) emit_long_form(generic, &generic->view.routine->ops.items[point], point);
    return count ? count : 1;
}

static void need_block(uint32_t point, void *context) {
    Generic *generic = context;
    if (holds(generic, point) && !generic->labels[point - generic->first].block)
        generic->labels[point - generic->first].block = block_new(generic->module);
}

// The first entry is by far the commonest, so it is tested before the switch.
static void emit_entry(Generic *generic) {
    Module *module = generic->module;
    Ir choice = NULL;
    uint32_t usual = NO_INDEX;
    for (uint32_t point = generic->first; point < generic->end; point++) {
        if (!generic->division->is_entry[point]) continue;
        if (usual == NO_INDEX) {
            usual = point;
            continue;
        }
        need_block(usual, generic);
        need_block(point, generic);
        if (!choice) {
            Ir current = ir_load(module, module->i32, generic->view.frame, offsetof(Frame, point), ALIAS_ANY);
            leave_if(module, COMPARE(module, EQ, current, int32(module, usual)), block_for(generic, usual));
            choice = LLVMBuildSwitch(module->builder, current, block_for(generic, point), 0);
        }
        LLVMAddCase(choice, int32(module, point), block_for(generic, point));
    }
    if (choice || usual == generic->first) return;
    need_block(usual, generic);
    ir_jump(module, usual == NO_INDEX ? generic->finished : block_for(generic, usual));
}

static void fall_through_to(Generic *generic, uint32_t point) {
    if (!LLVMGetBasicBlockTerminator(block_current(generic->module)))
        ir_jump(generic->module, block_for(generic, point));
}

// What is jumped back to must test, or steps that do nothing could go round for ever.
static void find_labels(Generic *generic) {
    const Routine *routine = generic->view.routine;
    for (uint32_t point = generic->first; point < generic->end; point++) {
        const Op *op = &routine->ops.items[point];
        if (!op->is_reachable || op->code == OP_LOOP || (op->target == NO_INDEX && !op->case_count)) continue;
        if (op->code != OP_TRY) op_for_each_successor(routine, point, need_block, generic);
        if (op->code != OP_TRY && op->target <= point && holds(generic, op->target))
            generic->labels[op->target - generic->first].untested = UINT32_MAX;
    }
}

static void enter_label(Generic *generic, uint32_t point) {
    const Label *label = &generic->labels[point - generic->first];
    fall_through_to(generic, point);
    block_enter(generic->module, label->block);
    debug_set_point(generic->module, generic->view.routine, point);
    generic->untested = label->untested;
    if (label->untested == UINT32_MAX) test_for_exception(generic);
}

static void emit_ops(Generic *generic) {
    for (uint32_t point = generic->first; point < generic->end;) {
        if (generic->labels[point - generic->first].block) enter_label(generic, point);
        point += generic->view.routine->ops.items[point].is_reachable ? emit_op(generic, point) : 1;
    }
    fall_through_to(generic, generic->end);
}

static Ir part_function(Module *module, const Division *division, uint32_t part) {
    const char *name = version_name(module, division->routine, VERSION_GENERIC);
    return module_function(module, division->part_count > 1 ? text_format("%s part %u", name, part).bytes : name,
                           body_type(module));
}

// Returns the frame.
static Ir begin_body(Module *module, Ir function) {
    add_attribute(module, function, "noinline");
    add_attribute(module, function, "optnone");
    function_begin(module, function);
    return LLVMGetParam(function, 0);
}

static void define_caller_of_parts(Module *module, const Division *division) {
    const char *name = version_name(module, division->routine, VERSION_GENERIC);
    Ir frame = begin_body(module, module_function(module, name, body_type(module)));
    Ir *parts = NEW_ARRAY(Ir, division->part_count);
    for (uint32_t part = 0; part < division->part_count; part++) parts[part] = part_function(module, division, part);
    Ir table = private_constant(module, LLVMConstArray2(module->pointer, parts, division->part_count));
    Block again = block_new(module);
    ir_jump(module, again);
    block_enter(module, again);
    Ir point = BUILD(module, ZExt, ir_load(module, module->i32, frame, offsetof(Frame, point), ALIAS_ANY), module->i64);
    Ir row = element_at(module, table, BUILD(module, UDiv, point, int64(module, division->part_size)), sizeof(Body));
    Ir outcome = call_pointer(module, module->i64, ir_load(module, module->pointer, row, 0, ALIAS_ANY), &frame, 1);
    leave_if(module, COMPARE(module, EQ, outcome, int64(module, OUTCOME_IN_OTHER_PART)), again);
    LLVMBuildRet(module->builder, outcome);
}

void generic_define(Module *module, const Division *division, uint32_t part) {
    const Routine *routine = division->routine;
    uint32_t first = part * division->part_size;
    uint32_t end = part + 1 < division->part_count ? first + division->part_size : (uint32_t)routine->ops.count;
    if (part == 0 && division->part_count > 1) define_caller_of_parts(module, division);
    Ir frame = begin_body(module, part_function(module, division, part));
    Generic generic = {module, {routine, frame, NULL}, division, first, end, .finished = block_new(module)};
    generic.labels = NEW_ARRAY(Label, end - first);
    debug_declare_variables(module, frame);
    if (part == 0) record_entry(module, routine);
    find_labels(&generic);
    emit_entry(&generic);
    emit_ops(&generic);
    block_enter(module, generic.finished);
    LLVMBuildRet(module->builder, int64(module, OUTCOME_FINISHED));
}
