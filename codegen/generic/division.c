#include "codegen/generic/division.h"

#include "base/memory.h"
#include "sema/infer/plan.h"

enum { LARGEST_PART = 4000 };  // in operations

typedef struct Departure {
    Division *division;
    uint32_t point;
} Departure;

static void note_successor(uint32_t successor, void *context) {
    const Departure *from = context;
    Division *division = from->division;
    division->is_entry[successor] |= successor / division->part_size != from->point / division->part_size ||
                                     division->routine->ops.items[from->point].case_count;
}

static bool is_entered_by_runtime(const Routine *routine, uint32_t point) {
    const Op *op = &routine->ops.items[point];
    return point == 0 || op->code == OP_CATCH || op_info[op[-1].code].result == RESULT_RESUMED ||
           plan_exits_to(routine, point);
}

// A debugger would take each part for a call, so there is only one where there is debug information.
Division divide_routine(const Routine *routine, const CodegenOptions *options) {
    uint32_t count = (uint32_t)routine->ops.count,
             size = options->has_debug_info || count < LARGEST_PART ? count : LARGEST_PART;
    Division division = {routine, (count + size - 1) / size, size, NEW_ARRAY(bool, count)};
    for (uint32_t point = 0; point < count; point++) {
        if (!routine->ops.items[point].is_reachable) continue;
        division.is_entry[point] |= is_entered_by_runtime(routine, point);
        if (division.part_count > 1)
            op_for_each_successor(routine, point, note_successor, &(Departure){&division, point});
    }
    return division;
}
