#include "sema/program/generated.h"

#include "base/memory.h"
#include "sema/ir/constants.h"
#include "sema/lower/compile.h"
#include "sema/program/root.h"

bool program_takes_generated(const Program *program, const GeneratedSource *source) {
    return program->may_load_code && !map_has(&program->left_out, path_on_disk(program->options, source->name));
}

// A closure outside any function is named after its file.
static bool tells_its_name(const File *file) {
    Text lower = text_lower(file->source->text);
    VECTOR_FOR_EACH(routine, &file->routines) {
        if (strstr((*routine)->code->function.name->bytes, file->unit->path->bytes)) return true;
    }
    return memmem(lower.bytes, lower.length, "__file__", strlen("__file__")) ||
           memmem(lower.bytes, lower.length, "__dir__", strlen("__dir__")) || file->unit->halt_offset;
}

static GeneratedUnit describe(const File *file, const GeneratedSource *source) {
    GeneratedUnit generated = {generated_digest(source->text.bytes, source->text.length, source->starts_in_code),
                               file->unit, .is_movable = !tells_its_name(file)};
    if (!generated.is_movable) return generated;
    generated.codes = NEW_ARRAY(Code *, file->routines.count);
    generated.classes = NEW_ARRAY(Class *, file->classes.count);
    VECTOR_FOR_EACH(routine, &file->routines) generated.codes[generated.code_count++] = (*routine)->code;
    VECTOR_FOR_EACH(class, &file->classes) generated.classes[generated.class_count++] = (*class)->storage;
    return generated;
}

void program_add_generated(Program *program) {
    VECTOR(GeneratedUnit) units = {0};
    VECTOR_FOR_EACH(source, &program->options->generated) {
        if (!program_takes_generated(program, source)) continue;
        File *file = compile_source(source_new(source->name, source->text),
                                    source->starts_in_code ? SOURCE_EVAL : SOURCE_INCLUDED);
        if (diagnostics_error(&file->diagnostics) || file->anonymous_count) continue;
        VECTOR_PUSH(&program->files, file);
        VECTOR_PUSH(&units, describe(file, source));
    }
    VECTOR_SORT(&units, generated_compare);
    program->image.generated = units.items;
    program->image.generated_count = (uint32_t)units.count;
    if (units.count) program_choose_extensions(program);
}
