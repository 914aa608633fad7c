// sema/infer/members.c: expected types of properties and constants.
// Where the object's class is unknown, a property is known by its name alone.
#include "base/memory.h"
#include "sema/infer/inference.h"
#include "sema/ir/constants.h"

static struct {
    Map cells;      // by the topmost PropertyDeclaration
    Map anywhere;   // by name: what any class's property of that name holds
    Map strays;     // by name: what was written to it on an object of unknown class
    Map constants;  // by name, to the Value that it is declared with, or to NULL if that is unknown
} members;

static const PropertyDeclaration *topmost(const Field *field) {
    const Lineage *parent = field->owner->parent;
    const Field *inherited = parent ? map_get(&parent->fields, text_of_string(field->declaration->name)) : NULL;
    return inherited && !(inherited->declaration->modifiers & MODIFIER_PRIVATE) ? topmost(inherited)
                                                                                : field->declaration;
}

static Cell *cell_of(const Field *field) {
    if (!map_has_pointer(&members.cells, topmost(field))) map_put_pointer(&members.cells, topmost(field), NEW(Cell));
    return map_get_pointer(&members.cells, topmost(field));
}

static void write_field(const Field *field, const Guess *guess) {
    guess = guess_through_type(guess, &field->declaration->type, field->owner);
    cell_write(cell_of(field), guess);
    cell_write(cell_named(&members.anywhere, text_of_string(field->declaration->name)), guess);
}

static void write_default(const Field *field) {
    const PropertyDeclaration *declaration = field->declaration;
    if (declaration->default_value.code || declaration->hooks[HOOK_GET])
        write_field(field, guess_anything());
    else if (declaration->default_value.value.tag)
        write_field(field, guess_of_value(declaration->default_value.value));
    else if (!type_is_declared(&declaration->type))
        write_field(field, guess_of_tags(TYPE_NULL));
}

// The constant that a temporary was copied from, if the operation just before did that.
static Value copied_constant(const Routine *routine, const Op *op, Operand operand) {
    bool is_copy = op[-1].code == OP_COPY && op[-1].result.index == operand.index;
    return operand_constant(routine, operand.kind == OPERAND_TEMPORARY && is_copy ? op[-1].operands[0] : operand);
}

static void note_constant(Value name, Value value) {
    if (name.tag != TAG_STRING) return;
    Value *held = value.tag ? memcpy(NEW(Value), &value, sizeof value) : NULL;
    if (!map_add(&members.constants, text_of_string(name.string), held))
        map_put(&members.constants, text_of_string(name.string), NULL);
}

static bool is_simple_define(const Routine *routine, const Op *op) {
    if (op->code != OP_CALL || op->operands[0].count != 4 || op - routine->ops.items < 3) return false;
    const Op *begin = op - 3;
    if (begin->code != OP_BEGIN_FUNCTION || op[-2].code != OP_COPY || op[-1].code != OP_COPY) return false;
    return string_is_caseless(
        operand_constant(routine, begin->operands[begin->operands[1].kind != OPERAND_NONE]).string, "define");
}

void infer_declarations(const Program *program) {
    VECTOR_FOR_EACH(file, &program->files) {
        VECTOR_FOR_EACH(class, &(*file)->classes) {
            MAP_FOR_EACH(entry, &(*class)->lineage->fields) {
                if (((Field *)entry->value)->owner == (*class)->lineage) write_default(entry->value);
            }
        }
    }
    PROGRAM_FOR_EACH_ROUTINE(each, program) {
        const Routine *routine = *each;
        VECTOR_FOR_EACH(op, &routine->ops) {
            if (op->code == OP_DECLARE_CONSTANT)
                note_constant(operand_constant(routine, op->operands[0]),
                              op == routine->ops.items ? operand_constant(routine, op->operands[1])
                                                       : copied_constant(routine, op, op->operands[1]));
            else if (is_simple_define(routine, op))
                note_constant(operand_constant(routine, op[-2].operands[0]),
                              operand_constant(routine, op[-1].operands[0]));
        }
    }
}

// Properties.

const Lineage *step_class(const Step *step) {
    size_t index = step->op->code == OP_INSTANCEOF;
    const Lineage *scope = step->subject->scope;
    Value class = step_constant(step, index);
    step->advice->is_class_exact =
        class.tag == TAG_STRING || (class.tag == TAG_INT && class.integer != RELATIVE_STATIC);
    if (class.tag == TAG_STRING) return lineage_named(class.string);
    if (class.tag == TAG_INT) return scope && class.integer == RELATIVE_PARENT ? scope->parent : scope;
    const Guess *object = step_read(step, index);
    return object ? object->class : NULL;
}

static bool is_static_access(const Op *op) { return op->code >= OP_READ_STATIC && op->code <= OP_BIND_STATIC_PROPERTY; }

// If only one of the classes that the object may be declares the property, it is taken to be that one.
static const Field *only_field(const Step *step, const String *name, const Lineage *class) {
    const Field *found = NULL;
    VECTOR_FOR_EACH(each, fields_named(name)) {
        const Field *field = *each;
        uint32_t modifiers = field->declaration->modifiers;
        if ((modifiers & MODIFIER_STATIC) || !lineage_sees(step->subject->scope, field->owner, modifiers) ||
            topmost(field) != field->declaration || (class && !lineage_is_subtype(field->owner, class)))
            continue;
        if (found) return NULL;
        found = field;
    }
    return found;
}

static void find_field(const Step *step, const String *name) {
    Advice *advice = step->advice;
    const Guess *object = is_static_access(step->op) ? NULL : step_read(step, 0);
    advice->class = is_static_access(step->op) ? step_class(step) : object ? object->class : NULL;
    advice->field = advice->class ? lineage_field(advice->class, name, step->subject->scope) : NULL;
    advice->is_class_evident = advice->field != NULL;
    if (!advice->field && object && step->op->operands[0].kind) advice->field = only_field(step, name, advice->class);
    if (advice->field && is_static_access(step->op) != !!(advice->field->declaration->modifiers & MODIFIER_STATIC))
        advice->field = NULL;
}

const Guess *read_member(const Step *step) {
    Value name = step_constant(step, 1);
    if (name.tag != TAG_STRING) return guess_anything();
    find_field(step, name.string);
    const Field *field = step->advice->field;
    const Guess *strays = cell_read(step, cell_named(&members.strays, text_of_string(name.string)));
    if (field && (field->owner->declaration->extension || field->owner->declaration->kind == KIND_ENUM))
        return guess_of_type(&field->declaration->type, field->owner);
    if (field) {
        const Guess *held = or_anything(guess_join(cell_read(step, cell_of(field)), strays));
        return guess_through_type(held, &field->declaration->type, field->owner);
    }
    if (!is_static_access(step->op) && !step_read(step, 0)) return NULL;
    if (!fields_named(name.string)->count) return guess_anything();
    return or_anything(guess_join(cell_read(step, cell_named(&members.anywhere, text_of_string(name.string))), strays));
}

void write_member(const Step *step, const Guess *guess) {
    Value name = step_constant(step, 1);
    bool has_object = is_static_access(step->op) || !step->op->operands[0].kind || step->advice->operands[0];
    if (step->advice->field)
        write_field(step->advice->field, guess);
    else if (name.tag == TAG_STRING && has_object)
        cell_write(cell_named(&members.strays, text_of_string(name.string)), guess);
}

// Constants.

static Value declared_constant(Value name) {
    if (name.tag != TAG_STRING) return VALUE_UNDEFINED;
    const Value *own = map_get(&members.constants, text_of_string(name.string));
    const Constant *builtin = builtin_constant_find(name.string->bytes, name.string->length);
    return builtin && !builtin->compute ? builtin->value : own ? *own : VALUE_UNDEFINED;
}

const Guess *read_constant(const Step *step) {
    Value value = declared_constant(step_constant(step, 0));
    step->advice->constant = value.tag ? value : declared_constant(step_constant(step, 1));
    return step->advice->constant.tag ? guess_of_value(step->advice->constant) : guess_anything();
}

const Guess *read_class_constant(const Step *step) {
    Value name = step_constant(step, 1);
    const Lineage *class = step->advice->class = step_class(step);
    const ConstantDeclaration *constant = class && name.tag == TAG_STRING ? lineage_constant(class, name.string) : NULL;
    if (!constant)
        return step->op->operands[0].kind == OPERAND_TEMPORARY && !step_read(step, 0) ? or_anything(NULL)
                                                                                      : guess_anything();
    if (constant->modifiers & MODIFIER_ENUM_CASE) return guess_of_instance(class, true);
    if (constant->value.code) return or_anything(cell_read(step, &subject_of(constant->value.code)->returned));
    step->advice->constant = constant->value.value;
    return constant->value.value.tag ? guess_of_value(constant->value.value) : guess_anything();
}
