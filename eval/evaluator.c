// eval/evaluator.c: reads and compiles source at run time.
#include <gc.h>

#include "base/memory.h"
#include "eval/eval.h"
#include "eval/generated.h"
#include "eval/recorder.h"
#include "eval/unit_cache.h"
#include "rt/core/files/disk.h"
#include "rt/core/files/redirect.h"
#include "rt/core/request/ini.h"
#include "rt/ext/api.h"
#include "rt/ext/standard/stream/wrapper.h"
#include "sema/ir/constants.h"
#include "sema/lower/compile.h"

// Looking through the compiled program for pointers would read all of it into memory.
static void start_collector(void) {
    enum { COLLECTION_PERIOD = 8 << 20 };
    StaticSpan image = lifetime_image_data();
    if (image.start) GC_exclude_static_roots(image.start, image.end);
    memory_start(COLLECTION_PERIOD);
}

// The program runs on stacks that the collector does not know. Compiling calls no PHP code, so it needs only the part
// below the caller.
static void collect_from(void *stack_bottom) {
    static PER_PROCESS bool is_started;
    struct GC_stack_base base = {.mem_base = stack_bottom};
    if (!is_started) GC_set_stackbottom(NULL, &base);
    if (!is_started) start_collector();
    GC_set_stackbottom(NULL, &base);
    is_started = true;
}

void *evaluator_allocate(size_t size) {
    collect_from(__builtin_frame_address(0));
    void *volatile memory = memory_allocate_bytes(size);  // not a tail call, which would start above this frame
    return memory;
}

// Operations are most of what is kept, and few point to anything. So they are put where the collector does not look.
static void set_aside_operations(Routine *routine) {
    VECTOR_FOR_EACH(op, &routine->ops) {
        if (op->cases) VECTOR_PUSH(&routine->file->referents, op->cases);
        if (op_info[op->code].detail >= DETAIL_CODE) VECTOR_PUSH(&routine->file->referents, op->description);
    }
    size_t size = routine->ops.count * sizeof(Op);
    if (size) routine->ops.items = memcpy(memory_allocate_bytes(size), routine->ops.items, size);
    routine->ops.capacity = routine->ops.count;
}

// Errors and constants point to the name of their file without counting it, so it has to outlast the unit.
static String *lasting_name(String *name) {
    static PER_PROCESS Array *names;
    String *known = table_find(names, name);
    if (known) return known;
    heap_begin_lasting();
    known = lifetime_make_literal(string_new(name->bytes, name->length));
    table_set(&names, known, known);
    heap_end_lasting();
    return known;
}

static File *compile(const String *text, String *name, SourceKind kind, LiteralPool *literals) {
    Source *source = source_new(text_copy(name->bytes, name->length), text_copy(text->bytes, text->length));
    map_put(&literals->strings, source->path, lasting_name(name));
    literal_pool_use(literals);
    File *file = compile_source(source, kind);
    literal_pool_use(NULL);
    literal_pool_reset_counts(literals);
    VECTOR_FOR_EACH(routine, &file->routines) {
        (*routine)->code->generic = eval_interpret;
        set_aside_operations(*routine);
    }
    file->tree = NULL;
    file->source = NULL;
    file->inclusions = (NodeVector){0};
    return file;
}

static UnitKey key_for(const String *text, const String *name, SourceKind kind) {
    static const Setting settings[] = {INI_SHORT_OPEN_TAG,    INI_ZEND_ASSERTIONS,      INI_DISABLE_FUNCTIONS,
                                       INI_ZEND_MULTIBYTE,    INI_ZEND_SCRIPT_ENCODING, INI_ZEND_DETECT_UNICODE,
                                       INI_INTERNAL_ENCODING, INI_DEFAULT_CHARSET};
    uint64_t seed = XXH3_64bits_withSeed(name->bytes, name->length, kind);
    for (size_t i = 0; i < LENGTH_OF(settings); i++)
        seed = XXH3_64bits_withSeed(ini_text(settings[i]), strlen(ini_text(settings[i])), seed);
    return XXH3_128bits_withSeed(text->bytes, text->length, seed);
}

static APART Unit *find_or_compile(const String *text, String *name, SourceKind kind) {
    UnitKey key = key_for(text, name, kind);
    Unit *unit = unit_cache_find(key);
    if (unit) return unit;
    LiteralPool *literals = NEW(LiteralPool);
    File *file = compile(text, name, kind, literals);
    if (request.image->recorder) request.image->recorder->adopt(file, text, kind == SOURCE_EVAL);
    unit_cache_add(key, file, literals, text->length);
    return file->unit;
}

static Unit *compile_text(String *source, String *name, bool starts_in_code) {
    Unit *compiled = generated_find(source, name, starts_in_code, lasting_name);
    if (compiled) return compiled;
    collect_from(__builtin_frame_address(0));
    return find_or_compile(source, name, starts_in_code ? SOURCE_EVAL : SOURCE_INCLUDED);
}

static void report_missing(const String *path, Inclusion inclusion) {
    const char *folders = ini_text(INI_INCLUDE_PATH);
    if (inclusion == INCLUDE || inclusion == INCLUDE_ONCE)
        builtin_warning("Failed opening '%s' for inclusion (include_path='%s')", path->bytes, folders);
    else
        throw_error(CLASS(Error), "Failed opening required '%s' (include_path='%s')", path->bytes, folders);
}

#define CONSTRUCT(text) {.function.name = FILE_SCOPE_LITERAL(text), .flags = CODE_BUILTIN | CODE_TRACELESS}
static PER_PROCESS Code constructs[] = {[INCLUDE] = CONSTRUCT("include"),
                                        [INCLUDE_ONCE] = CONSTRUCT("include_once"),
                                        [REQUIRE] = CONSTRUCT("require"),
                                        [REQUIRE_ONCE] = CONSTRUCT("require_once")};

// Reads under a frame like a builtin's, by which warnings name the construct.
static String *read_included(String *path, Inclusion inclusion, String **opened_path) {
    Code *construct = &constructs[inclusion];
    construct->function.code = construct;
    Frame frame;
    builtin_enter(&frame, &construct->function, NULL, NULL, 0);
    int options = OPEN_USING_INCLUDE_PATH | OPEN_FOR_INCLUDE | OPEN_FOR_COMPILER;
    String *text = string_has_nul(path) ? NULL : stream_read_file(path, options, opened_path);
    if (!text && !has_thrown()) report_missing(path, inclusion);
    builtin_leave(&frame);
    return text;
}

// A wrapper may give just what was compiled.
static Unit *compiled_from(const String *text, const String *name) {
    const ShippedFile *file = shipped_find(name->bytes, name->length);
    return file && file->size == text->length && file->hash == shipped_hash(text->bytes, text->length) ? file->unit
                                                                                                       : NULL;
}

static Unit *compile_file(String *path, Inclusion inclusion) {
    String *name = NULL, *text = read_included(path, inclusion, &name);
    Unit *unit = text && !has_thrown() ? compiled_from(text, name) : NULL;
    if (text && !has_thrown() && !unit) unit = compile_text(text = script_unpack(name, text), name, false);
    string_release(text);
    string_release(name);
    return unit;
}

// What is not on include_path may still be in the working directory.
static String *resolve_path(String *path) {
    String *found = include_path_resolve(path);
    return found || string_has_nul(path) || wrapper_scheme_length(path->bytes) ? found : disk_realpath(path->bytes);
}

const Evaluator evaluator = {compile_text, compile_file, resolve_path};
