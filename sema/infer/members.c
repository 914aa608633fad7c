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

static const PropertyDeclaration *topmost(const Property *property) { return property->prototype->declaration; }

static Cell *cell_of(const Property *property) {
    if (!map_has_pointer(&members.cells, topmost(property)))
        map_put_pointer(&members.cells, topmost(property), NEW(Cell));
    return map_get_pointer(&members.cells, topmost(property));
}

static void write_property(const Property *property, const Guess *guess) {
    guess = guess_through_type(guess, &property->declaration->type, property->owner);
    cell_write(cell_of(property), guess);
    cell_write(cell_named(&members.anywhere, text_of_string(property->declaration->name)), guess);
}

static void write_default(const Property *property) {
    const PropertyDeclaration *declaration = property->declaration;
    if (declaration->default_value.code || declaration->hooks[HOOK_GET])
        write_property(property, guess_anything());
    else if (declaration->default_value.value.tag)
        write_property(property, guess_of_value(declaration->default_value.value));
    else if (!type_is_declared(&declaration->type))
        write_property(property, guess_of_tags(TYPE_NULL));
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
            const Class *storage = (*class)->storage;
            ARRAY_FOR_EACH(entry, class_is_linked(storage) ? storage->properties : &empty_array) {
                if (((Property *)entry.value.pointer)->owner == storage) write_default(entry.value.pointer);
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

const Class *step_class(const Step *step) {
    size_t index = step->op->code == OP_INSTANCEOF;
    const Class *scope = step->subject->scope;
    Value class = step_constant(step, index);
    step->advice->is_class_exact =
        class.tag == TAG_STRING || (class.tag == TAG_INT && class.integer != RELATIVE_STATIC);
    if (class.tag == TAG_STRING) return class_named(class.string);
    if (class.tag == TAG_INT) return scope && class.integer == RELATIVE_PARENT ? scope->parent : scope;
    const Guess *object = step_read(step, index);
    return object ? object->class : NULL;
}

static bool is_static_access(const Op *op) { return op_subject(op) == SUBJECT_STATIC; }

// If only one of the classes that the object may be declares the property, it is taken to be that one.
static const Property *only_property(const Step *step, const String *name, const Class *class) {
    const Property *found = NULL;
    VECTOR_FOR_EACH(each, properties_named(name)) {
        const Property *property = *each;
        uint32_t modifiers = property->declaration->modifiers;
        if ((modifiers & MODIFIER_STATIC) || !property_is_visible(property, step->subject->scope) ||
            topmost(property) != property->declaration || (class && !class_is_subtype(property->owner, class)))
            continue;
        if (found) return NULL;
        found = property;
    }
    return found;
}

static const Property *visible_property(const Class *class, String *name, const Class *scope, bool is_static) {
    if (!class || !class_is_linked(class)) return NULL;
    PropertyLookup found = is_static ? (PropertyLookup){class_find_property(class, name), false}
                                     : property_look_up(class, name, scope, true);
    return found.property && property_is_visible(found.property, scope) ? found.property : NULL;
}

static void find_property(const Step *step, String *name) {
    Advice *advice = step->advice;
    const Guess *object = is_static_access(step->op) ? NULL : step_read(step, 0);
    advice->class = is_static_access(step->op) ? step_class(step) : object ? object->class : NULL;
    advice->property = visible_property(advice->class, name, step->subject->scope, is_static_access(step->op));
    advice->is_class_evident = advice->property != NULL;
    if (!advice->property && object && step->op->operands[0].kind)
        advice->property = only_property(step, name, advice->class);
    if (advice->property &&
        is_static_access(step->op) != !!(advice->property->declaration->modifiers & MODIFIER_STATIC))
        advice->property = NULL;
}

const Guess *read_member(const Step *step) {
    Value name = step_constant(step, 1);
    if (name.tag != TAG_STRING) return guess_anything();
    find_property(step, name.string);
    const Property *property = step->advice->property;
    const Guess *strays = cell_read(step, cell_named(&members.strays, text_of_string(name.string)));
    if (property && (property->owner->declaration->extension || property->owner->declaration->kind == KIND_ENUM))
        return guess_of_type(&property->declaration->type, property->owner);
    if (property) {
        const Guess *held = or_anything(guess_join(cell_read(step, cell_of(property)), strays));
        return guess_through_type(held, &property->declaration->type, property->owner);
    }
    if (!is_static_access(step->op) && !step_read(step, 0)) return NULL;
    if (!properties_named(name.string)->count) return guess_anything();
    return or_anything(guess_join(cell_read(step, cell_named(&members.anywhere, text_of_string(name.string))), strays));
}

void write_member(const Step *step, const Guess *guess) {
    Value name = step_constant(step, 1);
    bool has_object = is_static_access(step->op) || !step->op->operands[0].kind || step->advice->operands[0];
    if (step->advice->property)
        write_property(step->advice->property, guess);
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
    const Class *class = step->advice->class = step_class(step);
    const ClassConstant *found = class && name.tag == TAG_STRING ? class_find_constant(class, name.string) : NULL;
    const ConstantDeclaration *constant = found ? found->declaration : NULL;
    if (!constant)
        return step->op->operands[0].kind == OPERAND_TEMPORARY && !step_read(step, 0) ? or_anything(NULL)
                                                                                      : guess_anything();
    if (constant->modifiers & MODIFIER_ENUM_CASE) return guess_of_instance(class, true);
    if (constant->value.code) return or_anything(cell_read(step, &subject_of(constant->value.code)->returned));
    step->advice->constant = constant->value.value;
    return constant->value.value.tag ? guess_of_value(constant->value.value) : guess_anything();
}
