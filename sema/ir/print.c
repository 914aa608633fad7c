// sema/ir/print.c: the listings of --emit=ir and --emit=scopes.
#include <inttypes.h>

#include "rt/core/values/convert.h"
#include "sema/ir/constants.h"
#include "sema/ir/ir.h"

static void print_string(FILE *stream, const String *string) {
    enum { LONGEST = 40 };
    fputc('"', stream);
    for (size_t i = 0; i < string->length && i < LONGEST; i++) {
        unsigned char byte = (unsigned char)string->bytes[i];
        if (byte == '\n')
            fputs("\\n", stream);
        else
            fprintf(stream, byte < ' ' || byte > '~' || byte == '"' ? "\\x%02x" : "%c", byte);
    }
    fputs(string->length > LONGEST ? "\"..." : "\"", stream);
}

void ir_print_constant(FILE *stream, Value value) {
    switch (value.tag) {
    case TAG_INT: fprintf(stream, "%" PRId64, value.integer); break;
    case TAG_FLOAT: fprintf(stream, "%#.15g", value.real); break;
    case TAG_STRING: print_string(stream, value.string); break;
    case TAG_ARRAY: fprintf(stream, "array(%u)", array_count(value.array)); break;
    default: fputs(value_name(value), stream); break;
    }
}

// A consumed temporary is written T0, and one that is only read t0.
static void print_operand(FILE *stream, const Routine *routine, Operand operand) {
    uint32_t number = operand.index - routine->code->variable_count;
    if (operand.kind == OPERAND_NONE)
        fputc('-', stream);
    else if (operand.kind == OPERAND_CONSTANT)
        ir_print_constant(stream, operand_constant(routine, operand));
    else if (operand.kind == OPERAND_VARIABLE)
        fprintf(stream, "$%s", routine->code->variable_names[operand.index]->bytes);
    else
        fprintf(stream, "%c%u", operand.is_consumed ? 'T' : 't', number);
    if (operand.count > 1) fprintf(stream, "..%u", number + operand.count - 1);
}

static void print_detail(FILE *stream, const Op *op) {
    DetailKind kind = op_info[op->code].detail;
    if (kind == DETAIL_OPERATOR)
        fprintf(stream, " [%s%s]", op->detail & UPDATE_GIVES_OLD ? "post" : "",
                arithmetic_symbol(op->detail & DETAIL_KIND));
    else if (kind == DETAIL_NUMBER && op->detail)
        fprintf(stream, " [%#zx]", op->detail);
    else if (kind == DETAIL_CODE)
        fprintf(stream, " %s", ((Code *)op->description)->function.name->bytes);
    else if (kind == DETAIL_CLASS)
        fprintf(stream, " %s", ((Class *)op->description)->name->bytes);
}

void ir_print_op(FILE *stream, const Routine *routine, uint32_t index) {
    const Op *op = &routine->ops.items[index];
    fprintf(stream, "%5u  line %-4u ", index, op->line);
    if (op->result.kind) {
        print_operand(stream, routine, op->result);
        fputs(" = ", stream);
    }
    fprintf(stream, "%s%s", op->is_negated ? "not " : "", text_lower(text_of(op_info[op->code].name)).bytes);
    print_detail(stream, op);
    size_t count = OPERAND_LIMIT;
    while (count && !op->operands[count - 1].kind) count--;
    for (size_t i = 0; i < count; i++) {
        fputs(i ? ", " : " ", stream);
        print_operand(stream, routine, op->operands[i]);
    }
    if (op->target != NO_INDEX) fprintf(stream, op->code == OP_LOOP ? " until %u" : " -> %u", op->target);
    for (uint32_t i = 0; i < op->case_count; i++) fprintf(stream, i ? ", %u" : " -> %u", op->cases[i]);
    fputc('\n', stream);
}

void ir_print(FILE *stream, const File *file) {
    VECTOR_FOR_EACH(routine, &file->routines) {
        fprintf(stream, "%s:\n", routine_name(*routine).bytes);
        for (uint32_t i = 0; i < (*routine)->ops.count; i++)
            if ((*routine)->ops.items[i].is_reachable) ir_print_op(stream, *routine, i);
        fputc('\n', stream);
    }
}

static const char *role_of_variable(const Routine *routine, uint32_t slot) {
    if (slot < code_parameter_total(routine->code)) return "parameter";
    VECTOR_FOR_EACH(op, &routine->ops) {
        if (op->operands[0].kind != OPERAND_VARIABLE || op->operands[0].index != slot) continue;
        if (op->code == OP_BIND_GLOBAL) return "global";
        if (op->code == OP_BIND_STATIC) return "static";
        if (op->code == OP_BIND_CAPTURE)
            return routine->code->statics[op->detail].is_by_reference ? "captured by reference" : "captured";
    }
    return routine->code->flags & CODE_FILE ? "shared with the includer" : "local";
}

static void print_class(FILE *stream, const ClassInfo *class) {
    const ClassDeclaration *declaration = class->declaration;
    fprintf(stream, "%s %s", class_kind_name(class->storage, false), declaration->name->bytes);
    if (declaration->parent.name) fprintf(stream, " extends %s", declaration->parent.name->bytes);
    for (uint32_t i = 0; i < declaration->interface_count; i++)
        fprintf(stream, i ? ", %s" : " implements %s", declaration->interfaces[i].name->bytes);
    for (uint32_t i = 0; i < declaration->trait_count; i++)
        fprintf(stream, i ? ", %s" : " uses %s", declaration->traits[i].name->bytes);
    fprintf(stream, " (line %u)\n", declaration->line);
}

void scopes_print(FILE *stream, const File *file) {
    fprintf(stream, "file %s\n", file->source->path.bytes);
    VECTOR_FOR_EACH(class, &file->classes) print_class(stream, *class);
    VECTOR_FOR_EACH(each, &file->routines) {
        const Routine *routine = *each;
        const Code *code = routine->code;
        if (code->flags & CODE_INITIALIZER) continue;
        fprintf(stream, "scope %s (line %u)%s\n", routine_name(routine).bytes, code->line,
                routine->uses_variables_by_name ? ", uses its variables by name" : "");
        for (uint32_t slot = 0; slot < code->variable_count; slot++)
            fprintf(stream, "  $%s: %s\n", code->variable_names[slot]->bytes, role_of_variable(routine, slot));
    }
}
