#include "sema/lower/compile.h"

#include "base/memory.h"
#include "sema/check/check.h"
#include "sema/check/file_names.h"
#include "sema/check/names.h"
#include "sema/lower/lower.h"

static void describe_messages(File *file) {
    static const ErrorLevel levels[] = {
        [SEVERITY_PARSE_ERROR] = LEVEL_PARSE,
        [SEVERITY_COMPILE_ERROR] = LEVEL_COMPILE_ERROR,
        [SEVERITY_FATAL_ERROR] = LEVEL_COMPILE_ERROR,
        [SEVERITY_WARNING] = LEVEL_WARNING,
        [SEVERITY_COMPILE_WARNING] = LEVEL_COMPILE_WARNING,
        [SEVERITY_DEPRECATED] = LEVEL_DEPRECATED,
    };
    Unit *unit = file->unit;
    unit->messages = NEW_ARRAY(UnitMessage, file->diagnostics.count);
    VECTOR_FOR_EACH(diagnostic, &file->diagnostics) {
        unit->messages[unit->message_count++] =
            (UnitMessage){levels[diagnostic->severity], diagnostic->severity == SEVERITY_COMPILE_ERROR,
                          diagnostic->span.line, literal_intern(diagnostic->message)};
    }
}

File *compile_source(const Source *source, SourceKind kind) {
    File *file = NEW(File);
    Script script = script_parse(source, kind, &file->diagnostics);
    file->source = source = script.source;
    file->debug_path = source->path;
    file->tree = script.tree;
    file->unit = NEW(Unit);
    file->unit->path = literal_intern(file_name_shown(source->path));
    if (file->tree) {
        resolve_names(source, file->tree, &file->diagnostics);
        check_file(source, file->tree, &file->diagnostics);
    }
    if (!diagnostics_error(&file->diagnostics)) lower_file(file, kind == SOURCE_EVAL ? VALUE_NULL : value_int(1));
    describe_messages(file);
    return file;
}
