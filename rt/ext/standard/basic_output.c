// rt/ext/standard/basic_output.c: the stack of output buffers, and the ob_ functions.
#include "rt/ext/standard/basic_output.h"

#include "rt/core/errors/state.h"
#include "rt/core/library/offer.h"
#include "rt/core/request/host.h"
#include "rt/ext/api.h"
#include "standard_stubs.h"

enum {
    IS_USER_HANDLER = 1,
    ABILITIES = CONSTANT_PHP_OUTPUT_HANDLER_STDFLAGS,
    RESERVED_FLAGS = 0xf00f,
    DEFAULT_SIZE = 16 << 10,
    SIZE_STEP = 4 << 10,
};

typedef struct Level {
    struct Level *outer;
    int64_t depth, flags;
    String *name;
    Callable handler;
    OutputHandler *native_handler;
    Buffer contents;
    size_t chunk_size;    // zero for none
    size_t nominal_size;  // what PHP would have allocated, which ob_get_status() shows
    bool has_printed;     // while its handler was running
    bool is_from_settings;
} Level;

typedef struct Levels {
    Level *innermost, *running;
} Levels;

static StateKey levels_key = {.size = sizeof(Levels)};

static Levels *levels(void) { return request_state(&levels_key); }

static size_t size_for(size_t length) {
    return length > 1 ? (length + SIZE_STEP - 1) / SIZE_STEP * SIZE_STEP : DEFAULT_SIZE;
}

static String *contents_of(const Level *level) {
    return level->contents.length ? string_new(level->contents.storage->bytes, level->contents.length) : string_empty();
}

static void forbid_inside_handler(void) {
    if (!levels()->running) return;
    *levels() = (Levels){0};
    output_set_filter(NULL);
    builtin_raise(LEVEL_ERROR, "", string_from_c("Cannot use output buffering in output buffering display handlers"));
}

// The handler's replacement for `contents`, or NULL if it fails.
static String *call_handler(Level *level, String *contents, int64_t phase) {
    levels()->running = level;
    Value result = callable_call(&level->handler, ARGUMENTS(value_string(contents), value_int(phase)));
    bool has_failed = has_thrown() || result.tag == TAG_FALSE;
    if (level->has_printed) {
        level->flags |= CONSTANT_PHP_OUTPUT_HANDLER_DISABLED;
        builtin_deprecated("Producing output from user output handler %s is deprecated", level->name->bytes);
        level->flags &= ~CONSTANT_PHP_OUTPUT_HANDLER_DISABLED;
        level->has_printed = false;
    }
    String *replacement = has_failed ? NULL : result.tag == TAG_TRUE ? string_empty() : value_to_string(result);
    value_release(result);
    levels()->running = NULL;
    return replacement;
}

// Its warnings can run an error handler, which must not end the level.
static String *call_native_handler(Level *level, String *contents, int64_t phase) {
    levels()->running = level;
    String *replacement = level->native_handler(contents, phase);
    levels()->running = NULL;
    return replacement;
}

// Empties the level through its handler, and gives what comes out.
static String *process(Level *level, int64_t phase) {
    forbid_inside_handler();
    if (!(level->flags & CONSTANT_PHP_OUTPUT_HANDLER_STARTED)) phase |= CONSTANT_PHP_OUTPUT_HANDLER_START;
    bool has_handler =
        (level->handler.function || level->native_handler) && !(level->flags & CONSTANT_PHP_OUTPUT_HANDLER_DISABLED);
    String *contents = has_handler ? contents_of(level) : buffer_finish(&level->contents);
    String *result = !has_handler            ? string_retain(contents)
                     : level->native_handler ? call_native_handler(level, contents, phase)
                                             : call_handler(level, contents, phase);
    string_release(contents);
    level->flags |= CONSTANT_PHP_OUTPUT_HANDLER_STARTED |
                    (result ? CONSTANT_PHP_OUTPUT_HANDLER_PROCESSED : CONSTANT_PHP_OUTPUT_HANDLER_DISABLED);
    if (!result) {
        level->nominal_size = 0;
        return buffer_finish(&level->contents);
    }
    level->contents.length = 0;
    return result;
}

static void write_at(Level *level, const char *bytes, size_t length);

static void pass_on(Level *outer, OWNED String *text) {
    write_at(outer, text->bytes, text->length);
    string_release(text);
}

static APART void write_at(Level *level, const char *bytes, size_t length) {
    while (level && (level->flags & CONSTANT_PHP_OUTPUT_HANDLER_DISABLED)) level = level->outer;
    if (!level) output_write_unfiltered(bytes, length);
    if (!level || !length) return;
    size_t room = level->nominal_size - level->contents.length;
    if (room <= length) {
        size_t usual = size_for(level->chunk_size), needed = size_for(length - room);
        level->nominal_size += usual > needed ? usual : needed;
    }
    buffer_add(&level->contents, bytes, length);
    if (levels()->running)
        levels()->running->has_printed = true;
    else if (level->chunk_size && level->contents.length >= level->chunk_size)
        pass_on(level->outer, process(level, CONSTANT_PHP_OUTPUT_HANDLER_WRITE));
}

// As a rule the bytes only have to be added.
static void write_innermost(const char *bytes, size_t length) {
    const Levels *all = levels_key.state;
    Level *level = all ? all->innermost : NULL;
    Buffer *contents = level ? &level->contents : NULL;
    if (UNLIKELY(!level || all->running || level->chunk_size || (level->flags & CONSTANT_PHP_OUTPUT_HANDLER_DISABLED) ||
                 level->nominal_size - contents->length <= length || contents->capacity - contents->length <= length)) {
        write_at(level, bytes, length);
        return;
    }
    contents->length += length;
    bytes_copy(contents->storage->bytes + contents->length - length, bytes, length);
}

static void release_parts(Level *level) {
    string_release(level->name);
    buffer_discard(&level->contents);
    callable_release(&level->handler);
}

static void remove_innermost(bool discards) {
    Level *level = levels()->innermost;
    String *text =
        process(level, CONSTANT_PHP_OUTPUT_HANDLER_FINAL | (discards ? CONSTANT_PHP_OUTPUT_HANDLER_CLEAN : 0));
    levels()->innermost = level->outer;
    if (!level->outer) output_set_filter(NULL);
    if (discards)
        string_release(text);
    else
        pass_on(level->outer, text);
    release_parts(level);
    heap_free(level);
}

// A handler that is still running was left by a fatal error, and is not called again.
static void abandon_running_handler(void) {
    if (levels()->running) levels()->running->flags |= CONSTANT_PHP_OUTPUT_HANDLER_DISABLED;
    levels()->running = NULL;
}

static void end_all(void) {
    abandon_running_handler();
    while (levels()->innermost) {
        remove_innermost(false);
        exception_handle_uncaught();
    }
}

// Inside a handler that has run out of memory, this is a fatal error of its own, as in PHP.
static void discard_all(void) {
    while (levels()->innermost) remove_innermost(true);
}

// Starting buffers.

static const NamedHandler *handler_named(Value name) {
    return name.tag == TAG_STRING ? offer_find("output handler", name.string->bytes, name.string->length) : NULL;
}

static bool has_no_rival(String *name) {
    const NamedHandler *named = handler_named(value_string(name));
    for (size_t i = 0; named && named->rivals[i]; i++) {
        for (const Level *level = levels()->innermost; level; level = level->outer) {
            if (!string_is(level->name, named->rivals[i])) continue;
            if (string_equals(level->name, name))
                builtin_warning("Output handler '%s' cannot be used twice", name->bytes);
            else
                builtin_warning("Output handler '%s' conflicts with '%s'", name->bytes, named->rivals[i]);
            return false;
        }
    }
    return true;
}

// Fills in the name and the handler. On failure, *problem is why, if that is known.
static bool choose_handler(Level *level, Value callback, String **problem) {
    const NamedHandler *named = handler_named(callback);
    if (named)
        level->native_handler = named->handler;
    else if (callback.tag != TAG_NULL && !callable_resolve(callback, &level->handler, problem))
        return false;
    level->flags |= level->handler.function ? IS_USER_HANDLER : 0;
    level->name = named                     ? string_retain(callback.string)
                  : level->handler.function ? callable_name(callback)
                                            : string_retain(LITERAL("default output handler"));
    return true;
}

// It goes just inside the level that `place` holds, if any.
static Level *insert_level(Level **place, OWNED Level model, int64_t chunk_size) {
    static const OutputFilter filter = {write_innermost, end_all, discard_all};
    Level *level = heap_allocate(sizeof(Level));
    *level = model;
    level->outer = *place;
    level->depth = *place ? (*place)->depth + 1 : 0;
    level->chunk_size = chunk_size > 0 ? (size_t)chunk_size : 0;
    level->nominal_size = size_for(level->chunk_size);
    output_set_filter(&filter);
    return *place = level;
}

bool php_ob_start(Value callback, int64_t chunk_size, int64_t flags) {
    Level level = {.flags = flags & ~RESERVED_FLAGS};
    String *problem = NULL;
    bool is_chosen = choose_handler(&level, callback, &problem);
    if (problem) builtin_warning("%s", problem->bytes);
    string_release(problem);
    if (is_chosen) forbid_inside_handler();
    if (is_chosen && (!level.native_handler || has_no_rival(level.name)))
        return insert_level(&levels()->innermost, level, chunk_size);
    release_parts(&level);
    builtin_notice("Failed to create buffer");
    return false;
}

bool output_start_handler(String *name, OutputHandler *handler, int64_t chunk_size) {
    forbid_inside_handler();
    return has_no_rival(name) &&
           insert_level(&levels()->innermost,
                        (Level){.flags = ABILITIES, .name = string_retain(name), .native_handler = handler},
                        chunk_size);
}

// The buffer that the settings ask for.

// They come one by one, so each replaces the buffer that those before it made. That is the outermost.
static bool renew_first_buffer(String *handler, const String *buffering) {
    Level **place = &levels()->innermost, level = {.flags = ABILITIES, .is_from_settings = true};
    while (*place && !(*place)->is_from_settings) place = &(*place)->outer;
    if (*place) {
        pass_on(NULL, buffer_finish(&(*place)->contents));
        release_parts(*place);
        heap_free(*place);
        *place = NULL;
    }
    bool has_handler = handler && handler->length;
    int64_t size = has_handler ? 1 : ini_parse_quantity(buffering, false, NULL);
    String *problem = NULL;
    if (size && choose_handler(&level, has_handler ? value_string(handler) : VALUE_NULL, &problem))
        insert_level(place, level, size > 1 ? size : 0);
    if (levels()->innermost && levels()->innermost != *place) levels()->innermost->depth = *place != NULL;
    if (!levels()->innermost) output_set_filter(NULL);
    if (problem) raise_warning("PHP Request Startup: %s", problem->bytes);
    string_release(problem);
    return true;
}

void output_forbid_both(bool has_handler, bool compresses) {
    if (has_handler && compresses)
        raise_at(LEVEL_CORE_ERROR, (Location){0},
                 "%s: Cannot use both zlib.output_compression and output_handler together!!",
                 error_state()->is_configuring ? "PHP Startup" : "ini_set()");
}

bool ini_accept_OUTPUT_BUFFERING(String *value, UNUSED IniStage stage) {
    return renew_first_buffer(ini_string(INI_OUTPUT_HANDLER), value);
}

bool ini_accept_OUTPUT_HANDLER(String *value, UNUSED IniStage stage) {
    output_forbid_both(value && value->length, ini_bool(INI_ZLIB_OUTPUT_COMPRESSION));
    return renew_first_buffer(value, ini_string(INI_OUTPUT_BUFFERING));
}

// The other functions.

// The innermost level, or NULL after a notice.
static Level *innermost_to(const char *action, const char *alternative) {
    if (!levels()->innermost) builtin_notice("Failed to %s buffer. No buffer to %s", action, alternative);
    return levels()->innermost;
}

static bool allows(const Level *level, int64_t ability, const char *action) {
    if (level && !(level->flags & ability))
        builtin_notice("Failed to %s buffer of %s (%d)", action, level->name->bytes, (int)level->depth);
    else if (level)
        return true;
    return false;
}

bool php_ob_flush(void) {
    Level *level = innermost_to("flush", "flush");
    if (!allows(level, CONSTANT_PHP_OUTPUT_HANDLER_FLUSHABLE, "flush")) return false;
    pass_on(level->outer, process(level, CONSTANT_PHP_OUTPUT_HANDLER_FLUSH));
    return true;
}

bool php_ob_clean(void) {
    Level *level = innermost_to("delete", "delete");
    if (!allows(level, CONSTANT_PHP_OUTPUT_HANDLER_CLEANABLE, "delete")) return false;
    string_release(process(level, CONSTANT_PHP_OUTPUT_HANDLER_CLEAN));
    return true;
}

static bool end(const Level *level, bool discards) {
    if (!allows(level, CONSTANT_PHP_OUTPUT_HANDLER_REMOVABLE, discards ? "discard" : "send")) return false;
    remove_innermost(discards);
    return true;
}

bool php_ob_end_flush(void) { return end(innermost_to("delete and flush", "delete or flush"), false); }

bool php_ob_end_clean(void) { return end(innermost_to("delete", "delete"), true); }

static Value get_and_end(const Level *level, bool discards) {
    if (!level) return VALUE_FALSE;
    Value contents = value_string(contents_of(level));
    if (!end(level, discards)) allows(levels()->innermost, CONSTANT_PHP_OUTPUT_HANDLER_REMOVABLE, "delete");
    return contents;
}

Value php_ob_get_flush(void) { return get_and_end(innermost_to("delete and flush", "delete or flush"), false); }

Value php_ob_get_clean(void) { return get_and_end(levels()->innermost, true); }

Value php_ob_get_contents(void) {
    return levels()->innermost ? value_string(contents_of(levels()->innermost)) : VALUE_FALSE;
}

int64_t php_ob_get_level(void) { return levels()->innermost ? levels()->innermost->depth + 1 : 0; }

Value php_ob_get_length(void) {
    return levels()->innermost ? value_int((int64_t)levels()->innermost->contents.length) : VALUE_FALSE;
}

static Value name_of(const Level *level) { return value_string(string_retain(level->name)); }

static Value status_of(const Level *level) {
    Array *status = array_new_hashed(7);
    array_set_c(status, "name", name_of(level));
    array_set_c(status, "type", value_int(level->flags & IS_USER_HANDLER));
    array_set_c(status, "flags", value_int(level->flags));
    array_set_c(status, "level", value_int(level->depth));
    array_set_c(status, "chunk_size", value_int((int64_t)level->chunk_size));
    array_set_c(status, "buffer_size", value_int((int64_t)level->nominal_size));
    array_set_c(status, "buffer_used", value_int((int64_t)level->contents.length));
    return value_array(status);
}

// The outermost first.
static Array *list_levels(Value (*describe)(const Level *level)) {
    Array *list = array_new(0);
    for (int64_t i = php_ob_get_level(); i > 0; i--) array_append(list, VALUE_NULL);
    for (const Level *level = levels()->innermost; level; level = level->outer)
        array_set(list, key_int(level->depth), describe(level));
    return list;
}

Array *php_ob_list_handlers(void) { return list_levels(name_of); }

Array *php_ob_get_status(bool full_status) {
    return full_status || !levels()->innermost ? list_levels(status_of) : status_of(levels()->innermost).array;
}

void php_ob_implicit_flush(bool enable) {
    if (request.host->web) ini_change(INI_IMPLICIT_FLUSH, enable ? LITERAL("1") : LITERAL("0"), INI_STAGE_RUNTIME);
}

// A command line flushes as it goes in any case.
void php_flush(void) {
    if (request.host->web) request.host->web->flush();
}
