// rt/core/request/unit.c: loads and runs files. A file's variables are its includer's: its slots attach to that table.
#include <alloca.h>

#include "core_stubs.h"
#include "rt/core/calls/run.h"
#include "rt/core/classes/declare.h"
#include "rt/core/errors/state.h"
#include "rt/core/files/disk.h"
#include "rt/core/files/place.h"
#include "rt/core/files/redirect.h"
#include "rt/core/memory/heap.h"
#include "rt/core/request/host.h"
#include "rt/core/request/image.h"
#include "rt/core/request/ini.h"
#include "rt/core/values/resource.h"

static StateKey halt_offsets_key = {.size = sizeof(Array *)};
static Array **halt_offsets(void) { return request_state(&halt_offsets_key); }

Constant *unit_halt_offset(String *path) { return path ? table_find(*halt_offsets(), path) : NULL; }

// Sharing variables.

static void attach(Frame *frame) {
    const Code *code = frame_code(frame);
    for (uint32_t i = 0; i < code->variable_count; i++) {
        Value *entry = array_find_name(frame->variables, code->variable_names[i]);
        Value *held = entry && entry->tag == TAG_INDIRECT ? entry->indirect : entry;
        Value value = held ? (Value){.bits = held->bits, .tag = held->tag} : VALUE_UNDEFINED;
        if (held) held->tag = TAG_UNDEFINED;
        value_move(&frame->slots[i], &value);
        if (entry)
            *entry = value_indirect(&frame->slots[i]);
        else
            array_add_name(frame->variables, code->variable_names[i], value_indirect(&frame->slots[i]));
    }
}

static void detach(Frame *frame) {
    const Code *code = frame_code(frame);
    for (uint32_t i = 0; i < code->variable_count; i++) {
        if (frame->slots[i].tag)
            value_move(array_place_name(frame->variables, code->variable_names[i]), &frame->slots[i]);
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
    table_set(halt_offsets(), unit->path, constant);
}

// PHP tells a handler only once a file is compiled, so the handler may use the very class that it is told about.
static bool declare(const Unit *unit, bool is_file) {
    bool reports_late =
        is_file && unit->message_count && unit->top_level && error_state()->error_handlers.current.callback.tag;
    if (!reports_late) report_messages(unit);
    if (!has_thrown()) declare_hoisted(unit);
    if (reports_late && !has_thrown()) report_messages(unit);
    return !has_thrown();
}

bool unit_declare(const Unit *unit) { return declare(unit, true); }

static Value run_top_level(const Unit *unit, Inclusion inclusion) {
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
    frame_run(frame, has_thrown());
    request.frame = frame->caller;
    detach(frame);
    if (includer) attach(includer);
    function_release_statics(&function);
    return frame->result;
}

static Value run_unit(Unit *unit, Inclusion inclusion) {
    if (unit->only_class && !unit->message_count && !unit->halt_offset && class_declare_quietly(unit->only_class))
        return value_int(1);
    bool is_kept_by_use = !unit->top_level || unit->top_level->operations;  // a compiled one is never written
    if (is_kept_by_use) unit->users++;
    Value result = declare(unit, inclusion != INCLUDE_EVAL) ? run_top_level(unit, inclusion) : VALUE_NULL;
    if (is_kept_by_use) unit->users--;
    return result;
}

// True if it is the first time.
static bool note_included(String *path) {
    Value *entry = request_table_place(&request.included_files, path);
    bool is_new = entry->tag != TAG_TRUE;
    entry->tag = TAG_TRUE;
    return is_new;
}

void unit_run_as_main(Unit *unit, bool is_file) {
    if (is_file) note_included(unit->path);
    value_release(run_unit(unit, INCLUDE_NONE));
}

// Finding a compiled unit, which stands for a file for as long as that has what it was compiled from.

static Unit *compiled_at(String *absolute) {
    const ShippedFile *file = place_find_unchanged(absolute);
    return file ? file->unit : NULL;
}

static Unit *compiled_at_text(const char *absolute) {
    String *path = string_from_c(absolute);
    Unit *unit = compiled_at(path);
    string_release(path);
    return unit;
}

// Returns whether there is a file, compiled or not.
static bool look_in(const char *folder, size_t folder_length, const String *path, Unit **unit) {
    char here[PATH_MAX] = "", joined[PATH_MAX];
    bool is_absolute = folder_length && path_is_absolute(folder);
    if (!is_absolute && !place_working_folder(here)) return false;
    return path_format(joined, "%s%s%.*s/%s", here, is_absolute ? "" : "/", (int)folder_length, folder, path->bytes) &&
           ((*unit = compiled_at_text(joined)) || disk_access(joined, MAY_REACH) == 0);
}

// It gives up on a URL, which is the evaluator's business.
static Unit *find_compiled(String *path) {
    Unit *unit = NULL;
    if (!shipped_files()->count || string_has_nul(path)) return NULL;
    if (path_is_absolute(path->bytes)) return compiled_at(path);
    bool is_explicit = path_starts_with_dots(path->bytes);
    const char *folders = is_explicit ? "." : ini_text(INI_INCLUDE_PATH);
    if (request.image->evaluator && (path_redirector || strstr(path->bytes, "://") || strstr(folders, "://")))
        return NULL;
    for (const char *folder = folders, *end; *folder; folder = *end ? end + 1 : end) {
        end = strchrnul(folder, *PATH_LIST_SEPARATOR);
        if (look_in(folder, (size_t)(end - folder), path, &unit)) return unit;
    }
    const String *includer = is_explicit ? NULL : current_location().file;
    const char *slash = includer ? path_last_slash(includer->bytes, includer->length) : NULL;
    if (!slash || !look_in(includer->bytes, (size_t)(slash - includer->bytes), path, &unit))
        look_in("", 0, path, &unit);
    return unit;
}

static const Evaluator *evaluator_for(const char *what, const char *name) {
    if (!request.image->evaluator)
        throw_error(CLASS(Error),
                    "Cannot %s%s: this program was built without eval, and only runs the code it was built from", what,
                    name);
    return request.image->evaluator;
}

// Including.

bool unit_exists(String *path) {
    if (find_compiled(path)) return true;
    String *resolved = request.image->evaluator ? request.image->evaluator->resolve_path(path) : NULL;
    bool is_resolved = resolved != NULL;
    string_release(resolved);
    return is_resolved;
}

static bool is_once(Inclusion inclusion) { return inclusion == INCLUDE_ONCE || inclusion == REQUIRE_ONCE; }

static bool was_included(String *path) {
    return path && request.included_files && array_find_name(request.included_files, path);
}

// A file on the disk need not be read again until the program could know that it has changed.
typedef struct RecentInclude {
    String *path;
    Unit *unit;
    uint64_t moment;
} RecentInclude;

enum { RECENT_COUNT = 64 };
static StateKey recent_key = {.size = RECENT_COUNT * sizeof(RecentInclude)};

static RecentInclude *recent_place(String *path) {
    return (RecentInclude *)request_state(&recent_key) + string_hash(path) % RECENT_COUNT;
}

static Unit *find_recent(String *path) {
    const RecentInclude *recent = recent_key.state ? recent_place(path) : NULL;
    bool is_fresh = recent && recent->path && string_equals(recent->path, path) && recent->moment == request_moment();
    return is_fresh && !request.has_replaced_file_wrapper ? recent->unit : NULL;
}

void unit_forget_recent(void) {
    RecentInclude *recent = recent_key.state;
    for (size_t i = 0; recent && i < RECENT_COUNT; i++) recent[i].moment = 0;
}

// Finding the file was itself a dealing with the world, but one that leaves the others as fresh as they were.
static void note_recent(String *path, Unit *unit, uint64_t moment_before, uint64_t tick_before) {
    if (!path_is_absolute(path->bytes) || unit->is_single_use || request.has_replaced_file_wrapper) return;
    RecentInclude *all = request_state(&recent_key), *recent = recent_place(path);
    string_release(recent->path);
    *recent = (RecentInclude){string_retain(path), unit, moment_before};
    for (size_t i = 0; request.last_tick == tick_before && i < RECENT_COUNT; i++)
        if (all[i].moment == moment_before) all[i].moment = request.outside_count;
}

// A request reads these once, so each is a miss. They may as well overlap.
static void fetch_ahead(const Unit *unit) {
    __builtin_prefetch(unit->path, 1);
    __builtin_prefetch(unit->top_level);
    if (!unit->only_class) return;
    __builtin_prefetch(unit->only_class, 1);
    __builtin_prefetch(&unit->only_class->bit, 1);
    __builtin_prefetch(&unit->only_class->interfaces);
    __builtin_prefetch(&unit->only_class->open_checks);
}

// NULL if there is none, or if `is_repeated` says that it has been included already.
static Unit *find_unit(String *path, Inclusion inclusion, bool *is_repeated) {
    const Evaluator *evaluator = request.image->evaluator;
    Unit *unit = evaluator && request.has_replaced_file_wrapper ? NULL : find_compiled(path);
    if (unit) fetch_ahead(unit);
    String *resolved = unit ? string_retain(unit->path) : evaluator ? evaluator->resolve_path(path) : NULL;
    *is_repeated = is_once(inclusion) && was_included(resolved);
    if (!unit && resolved && path_is_absolute(resolved->bytes) && !request.has_replaced_file_wrapper)
        unit = find_compiled(resolved);
    string_release(resolved);
    if (*is_repeated) return NULL;
    if (unit) resource_skip_id();
    if (!unit && !has_thrown() && evaluator_for("include ", path->bytes))
        unit = evaluator->compile_file(path, inclusion);
    return unit;
}

Value unit_include(String *path, Inclusion inclusion) {
    bool is_repeated = is_once(inclusion) && was_included(path);
    if (is_repeated) return VALUE_TRUE;
    Unit *unit = is_once(inclusion) ? NULL : find_recent(path);
    if (unit) {
        resource_skip_id();
        return run_unit(unit, inclusion);
    }
    uint64_t moment = request_moment(), tick = request.last_tick;
    if (!(unit = find_unit(path, inclusion, &is_repeated))) return value_bool(is_repeated);
    if (note_included(unit->path)) return run_unit(unit, inclusion);
    if (is_once(inclusion)) return VALUE_TRUE;
    note_recent(path, unit, moment, tick);
    return run_unit(unit, inclusion);
}

Unit *unit_compile(String *source, String *name, bool starts_in_code) {
    const Evaluator *evaluator = evaluator_for("run ", name->bytes);
    return evaluator ? evaluator->compile_text(source, name, starts_in_code) : NULL;
}

Value unit_evaluate(String *source) {
    if (!evaluator_for("run eval()", "") || !source->length) return VALUE_FALSE;
    Location location = current_location();
    String *name = string_format("%s(%u) : eval()'d code", location.file->bytes, location.line);
    Unit *unit = unit_compile(source, name, true);
    string_release(name);
    return unit ? run_unit(unit, INCLUDE_EVAL) : VALUE_NULL;
}

// The main script, which is no stream, and takes no resource id.

Unit *unit_load_script(const char *path) {
    Unit *unit = path_is_absolute(path) && shipped_files()->count ? compiled_at_text(path) : NULL;
    if (unit) return unit;
    String *real = disk_realpath(path), *name = real ? real : string_from_c(path);
    unit = real && shipped_files()->count ? compiled_at(real) : NULL;
    String *source = unit ? NULL : disk_read_file(path);
    if (source) unit = unit_compile(source = script_unpack(name, source), name, false);
    if (!source && !unit) {
        String *message = string_format("Could not open input file: %s\n", path);
        request.host->write_log(message->bytes, message->length);
        string_release(message);
        request.exit_status = 1;
    }
    string_release(source);
    string_release(name);
    return unit;
}

// Without an interpreter, nothing that the program does could have changed a private entry to any purpose.
static bool entry_has_changed(const Image *image) {
    const char *path = image->entry->path->bytes;
    if (!image->files.has_contents || !image->entry_is_file ||
        (!image->evaluator && path_after(path, image->files.root)))
        return false;
    return !place_find_unchanged(image->entry->path) && disk_access(path, MAY_READ) == 0;
}

void unit_run_entry(void) {
    static const char notice[] =
        "The main script has changed on the disk. Build again, or with --in-place, to run that.\n";
    const Image *image = request.image;
    Unit *unit = image->entry;
    bool has_changed = entry_has_changed(image);
    if (has_changed && image->evaluator) unit = unit_load_script(unit->path->bytes);
    if (has_changed && !image->evaluator) request.host->write_log(notice, strlen(notice));
    if (unit) unit_run_as_main(unit, image->entry_is_file);
}
