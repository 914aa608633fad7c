#include "eval/recorder.h"

#include "base/memory.h"
#include "rt/core/ops/profile.h"

enum { MOST_SOURCE_BYTES = 32 << 20 };

static PER_PROCESS struct {
    VECTOR(void *) kept;  // from the collector
    size_t source_size;
} adopted;

// A file that only states values gains nothing from being compiled, and is the likeliest to hold a password.
static bool computes(const File *file) {
    VECTOR_FOR_EACH(routine, &file->routines) {
        if (!((*routine)->code->flags & (CODE_FILE | CODE_INITIALIZER))) return true;
        VECTOR_FOR_EACH(op, &(*routine)->ops) {
            if (op->code == OP_LOOP || op->code == OP_ECHO) return true;
        }
    }
    return false;
}

// Each compilation gives PHP new anonymous classes, which one compiled copy could not.
static void adopt(File *file, const String *text, bool starts_in_code) {
    if (file->anonymous_count || !computes(file) || adopted.source_size + text->length > MOST_SOURCE_BYTES) return;
    adopted.source_size += text->length;
    SourceRecord *source = NEW(SourceRecord);
    *source = (SourceRecord){file->unit->path, text_copy(text->bytes, text->length).bytes, text->length, starts_in_code,
                             .routines = NEW_ARRAY(RoutineRecord *, file->routines.count)};
    VECTOR_FOR_EACH(routine, &file->routines) {
        size_t size = sizeof(RoutineRecord) + (*routine)->ops.count * sizeof(OpRecord);
        RoutineRecord *record = source->routines[source->routine_count++] = memory_allocate(size);
        record->identity = routine_identity(*routine).bytes;
        (*routine)->record = record;
    }
    VECTOR_PUSH(&adopted.kept, file);
    profile_add_source(source);
}

static const Value *slot_of(Frame *frame, Operand operand) {
    return operand_is_slot(operand) ? &frame->slots[operand.index] : NULL;
}

static void note_entry(Frame *frame, RoutineRecord *record) {
    profile_enter(record, record->identity, NULL);
    for (uint32_t i = 0; frame->point == 0 && i < frame_code(frame)->parameter_count; i++)
        profile_operands(&record->ops[i], &frame->slots[i], NULL, NULL);
}

static void note_outcome(Frame *frame, OpRecord *record, const Instruction *done, const Instruction *next) {
    const Op *op = done->op;
    ResultMode mode = op_info[op->code].result;
    const Value *result = slot_of(frame, op->result);
    if (mode == RESULT_TRUTH)
        record->true_count += (result ? result->tag == TAG_TRUE : next == done->target) != done->is_negated;
    if (op_action(op) == ACTION_BEGIN) profile_callee(record, result);
    if (result && (mode == RESULT_VALUE || mode == RESULT_OPTIONAL)) profile_result(record, result);
}

static void step(Frame *frame, const Instruction *now, const Instruction *previous) {
    RoutineRecord *record = routine_of(frame_code(frame))->record;
    const Operand *operands = now->op->operands;
    if (previous)
        note_outcome(frame, &record->ops[previous->point], previous, now);
    else
        note_entry(frame, record);
    profile_operands(&record->ops[now->point], slot_of(frame, operands[0]), slot_of(frame, operands[1]),
                     slot_of(frame, operands[2]));
}

const Recorder recorder = {adopt, step};
