// sema/ir/identity.c: what a routine is known by in a profile. It changes with its operations but not with its place.
#include <inttypes.h>

#include "rt/platform/path.h"
#include "sema/ir/constants.h"
#include "sema/ir/ir.h"

// Stored profiles depend on this hash (FNV-1a), and on operations being known by name rather than by number.
static uint64_t mix(uint64_t hash, Text text) {
    for (size_t i = 0; i <= text.length; i++) hash = (hash ^ (unsigned char)text.bytes[i]) * 0x100000001B3U;
    return hash;
}

// The names of closures and anonymous classes hold their places.
static Text stable_name(const Routine *routine) {
    if (!(routine->code->flags & (CODE_CLOSURE | CODE_FILE))) return routine_name(routine);
    Text path = routine->file->debug_path;
    const char *slash = path_last_slash(path.bytes, path.length);
    return slash ? text_of(slash + 1) : path;
}

Text routine_identity(const Routine *routine) {
    uint64_t hash = mix(0xCBF29CE484222325U, stable_name(routine));
    VECTOR_FOR_EACH(op, &routine->ops) {
        hash = mix(hash, text_of(op_info[op->code].name));
        for (const Operand *operand = op->operands; operand < op->operands + OPERAND_LIMIT; operand++) {
            Value constant = operand_constant(routine, *operand);
            if (operand->kind == OPERAND_VARIABLE)
                hash = mix(hash, text_of_string(routine->code->variable_names[operand->index]));
            if (constant.tag == TAG_STRING && op->site != NO_INDEX) hash = mix(hash, text_of_string(constant.string));
        }
    }
    return text_format("%016" PRIx64, hash);
}
