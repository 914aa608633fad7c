// rt/core/request/unit.c: loads and runs files. A file's variables are its includer's: its slots attach to that table.
#include <alloca.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core_stubs.h"
#include "rt/core/calls/run.h"
#include "rt/core/classes/link.h"
#include "rt/core/memory/heap.h"
#include "rt/core/request/image.h"
#include "rt/core/request/ini.h"
#include "rt/core/values/resource.h"

typedef struct Units {
    Array *compiled;      // paths to Unit
    Array *halt_offsets;  // paths to Constant
} Units;

static void index_units(void *state) {
    for (uint32_t i = 0; i < request.image->unit_count; i++)
        table_set(&((Units *)state)->compiled, request.image->units[i]->path, request.image->units[i]);
}

static StateKey units_key = {.size = sizeof(Units), .start = index_units};
static Units *units(void) { return request_state(&units_key); }

Constant *unit_halt_offset(String *path) { return path ? table_find(units()->halt_offsets, path) : NULL; }

// Sharing variables.

static void attach(Frame *frame) {
    const Code *code = frame_code(frame);
    for (uint32_t i = 0; i < code->variable_count; i++) {
        Value *entry = array_find_name(frame->variables, code->variable_names[i]);
        Value *held = entry && entry->tag == TAG_INDIRECT ? entry->indirect : entry;
        Value value = held ? *held : VALUE_UNDEFINED;
        if (held) held->tag = TAG_UNDEFINED;
        frame->slots[i] = value;
        *(entry ? entry : array_place_name(frame->variables, code->variable_names[i])) =
            value_indirect(&frame->slots[i]);
    }
}

static void detach(Frame *frame) {
    const Code *code = frame_code(frame);
    for (uint32_t i = 0; i < code->variable_count; i++) {
        if (frame->slots[i].tag)
            *array_place_name(frame->variables, code->variable_names[i]) = frame->slots[i];
        else
            array_remove(frame->variables, key_name(code->variable_names[i]));
    }
}

// Loading.

static void report_messages(const Unit *unit) {
    for (uint32_t i = 0; i < unit->message_count; i++) {
        const UnitMessage *message = &unit->messages[i];
        Location location = {unit->path, message->line};
        if (message->level != LEVEL_PARSE && !message->is_thrown) {
            raise_message(message->level, location, message->text);
            continue;
        }
        Object *error =
            throwable_new(message->level == LEVEL_PARSE ? CLASS(ParseError) : CLASS(CompileError), message->text, 0);
        throwable_set_location(error, location);
        throw_object(error);
    }
}

static void declare_hoisted(const Unit *unit) {
    for (uint32_t i = 0; i < unit->function_count; i++)
        function_declare(unit->functions[i], (Location){unit->path, unit->functions[i]->line});
    for (uint32_t i = 0; i < unit->class_count && !has_thrown(); i++) class_declare_early(unit->classes[i]);
    if (!unit->halt_offset) return;
    Constant *constant = heap_allocate(sizeof(Constant));
    *constant = (Constant){.name = LITERAL("__COMPILER_HALT_OFFSET__"), .value = value_int(unit->halt_offset)};
    table_set(&units()->halt_offsets, unit->path, constant);
}

static Value run_unit(Unit *unit, Inclusion inclusion) {
    report_messages(unit);
    if (!has_thrown()) declare_hoisted(unit);
    if (has_thrown()) return VALUE_NULL;
    Frame *includer = inclusion == INCLUDE_NONE ? NULL : user_frame();
    Function function = code_instantiate(unit->top_level, includer ? includer->function->scope : NULL);
    Frame *frame = alloca(frame_size(function.code));
    if ((char *)frame < request.stack_limit) stack_overflow();
    *frame = (Frame){.caller = request.frame,
                     .function = &function,
                     .receiver = includer ? includer->receiver : NULL,
                     .flags = FRAME_HAS_VARIABLES,
                     .inclusion = inclusion,
                     .variables = includer ? frame_variables(includer) : global_variables()};
    if (function.code->fast && code_fits_scope(function.code, function.scope)) frame->flags |= FRAME_HAS_FAST_VERSION;
    attach(frame);
    request.frame = frame;
    frame_run(frame);
    request.frame = frame->caller;
    detach(frame);
    if (includer) attach(includer);
    function_release_statics(&function);
    return frame->result;
}

// True if it is the first time.
static bool note_included(String *path) {
    if (!request.included_files) request.included_files = array_new_hashed(0);
    bool is_new = !array_find_name(request.included_files, path);
    array_set(array_separate(&request.included_files), key_name(path), VALUE_TRUE);
    return is_new;
}

void unit_run_as_main(Unit *unit) {
    note_included(unit->path);
    value_release(run_unit(unit, INCLUDE_NONE));
}

// Finding a compiled unit, which need not be on disk.

static int compare_embedded(const void *path, const void *file) {
    return strcmp(path, ((const EmbeddedFile *)file)->path);
}

static void follow_link(Buffer *path) {
    *buffer_reserve(path, 1) = '\0';
    const EmbeddedFile *file = bsearch(path->storage->bytes, request.image->embedded, request.image->embedded_count,
                                       sizeof *file, compare_embedded);
    if (!file || !S_ISLNK(file->mode)) return;
    path->length = 0;
    buffer_add(path, file->bytes, file->size);
}

static String *walk_path(const char *path, bool follows_inner, bool follows_last) {
    Buffer normal = {0};
    for (const char *part = path, *end; *part; part = *end ? end + 1 : end) {
        end = strchrnul(part, '/');
        if (end - part == 2 && part[0] == '.' && part[1] == '.') {
            while (normal.length && normal.storage->bytes[--normal.length] != '/') continue;
        } else if (end > part && !(end - part == 1 && part[0] == '.')) {
            buffer_add_byte(&normal, '/');
            buffer_add(&normal, part, (size_t)(end - part));
            if (*end ? follows_inner : follows_last) follow_link(&normal);
        }
    }
    return buffer_finish(&normal);
}

String *path_normalize(const char *path) { return walk_path(path, false, false); }

String *path_follow_links(const char *path, bool follows_last) {
    return walk_path(path, request.image->embeds_links, request.image->embeds_links && follows_last);
}

String **pretended_directory(void) {
    static StateKey key = {.size = sizeof(String *)};
    return request_state(&key);
}

String *working_directory(void) {
    char path[PATH_MAX];
    if (*pretended_directory()) return string_retain(*pretended_directory());
    return getcwd(path, sizeof path) ? string_from_c(path) : NULL;
}

void unit_forget(String *path) {
    if (units()->compiled) array_remove(units()->compiled, key_name(path));
}

static Unit *unit_at(const char *folder, size_t folder_length, const String *path) {
    bool is_absolute = path->bytes[0] == '/' || (folder_length && folder[0] == '/');
    String *here = is_absolute ? string_empty() : working_directory();
    if (!here) return NULL;
    String *joined = string_format("%s/%.*s/%s", here->bytes, (int)folder_length, folder, path->bytes),
           *key = path_follow_links(joined->bytes, true);
    Unit *unit = table_find(units()->compiled, key);
    string_release(key);
    string_release(joined);
    string_release(here);
    return unit;
}

static Unit *find_compiled(String *path) {
    if (path->bytes[0] == '/' || !strncmp(path->bytes, "./", 2) || !strncmp(path->bytes, "../", 3))
        return unit_at("", 0, path);
    for (const char *folder = ini_text(INI_INCLUDE_PATH), *end; *folder; folder = *end ? end + 1 : end) {
        end = strchrnul(folder, ':');
        Unit *unit = unit_at(folder, (size_t)(end - folder), path);
        if (unit) return unit;
    }
    const String *includer = current_location().file;
    const char *slash = includer ? strrchr(includer->bytes, '/') : NULL;
    return slash ? unit_at(includer->bytes, (size_t)(slash - includer->bytes), path) : NULL;
}

static const Evaluator *evaluator_for(const char *what, const char *name) {
    if (!request.image->evaluator)
        throw_error(CLASS(Error),
                    "Cannot %s%s: this program was built without eval, and only runs the code it was built from", what,
                    name);
    return request.image->evaluator;
}

bool unit_exists(String *path) {
    if (string_has_nul(path)) return false;
    if (find_compiled(path)) return true;
    String *resolved = request.image->evaluator ? request.image->evaluator->resolve_path(path) : NULL;
    bool is_resolved = resolved != NULL;
    string_release(resolved);
    return is_resolved;
}

Value unit_include(String *path, Inclusion inclusion) {
    const Evaluator *evaluator = request.image->evaluator;
    bool is_once = inclusion == INCLUDE_ONCE || inclusion == REQUIRE_ONCE;
    Unit *unit = string_has_nul(path) ? NULL : find_compiled(path);
    String *resolved = unit ? string_retain(unit->path) : evaluator ? evaluator->resolve_path(path) : NULL;
    if (resolved && is_once && request.included_files && array_find_name(request.included_files, resolved)) {
        string_release(resolved);
        return VALUE_TRUE;
    }
    if (!unit && resolved) unit = table_find(units()->compiled, resolved);
    if (unit) resource_skip_id();
    if (!unit && !has_thrown() && evaluator_for("include ", path->bytes))
        unit = evaluator->compile_file(path, resolved, inclusion);
    string_release(resolved);
    if (!unit) return VALUE_FALSE;
    return note_included(unit->path) || !is_once ? run_unit(unit, inclusion) : VALUE_TRUE;
}

Value unit_evaluate(String *source) {
    const Evaluator *evaluator = evaluator_for("run eval()", "");
    if (!evaluator || !source->length) return VALUE_FALSE;
    Location location = current_location();
    String *name = string_format("%s(%u) : eval()'d code", location.file->bytes, location.line);
    Unit *unit = evaluator->compile_text(source, name);
    string_release(name);
    return unit ? run_unit(unit, INCLUDE_EVAL) : VALUE_NULL;
}
