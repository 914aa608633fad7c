#include "driver/report.h"

#include <ctype.h>
#include <errno.h>
#include <unistd.h>

#include "base/memory.h"
#include "rt/core/request/request.h"
#include "sema/program/inputs.h"

static const double PATIENCE_SECONDS = 0.5;

static double start_time;
static bool has_progress_line;

bool report_failure(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_end();
    fprintf(stderr, "tusk: %s\n", text_format_list(format, arguments).bytes);
    va_end(arguments);
    return false;
}

bool report_cannot(const char *action, const char *subject) {
    return report_failure("cannot %s %s: %s", action, subject, strerror(errno));
}

static void append_name(TextBuffer *line, const Program *program, Text path) {
    Text rest = path_within(path, program_folder(program));
    for (const char *at = rest.length ? rest.bytes + 1 : path.bytes; *at; at++)
        text_append_char(line, iscntrl(*at) ? '?' : *at);
    if (path_is_folder(path)) text_append_char(line, '/');
}

void report_left_out(const Program *program) {
    enum { MOST_NAMED = 8 };
    Map by_reason = {0};
    MAP_FOR_EACH(entry, &program->left_out) {
        const Input *input = map_get(&program->inputs, entry->key);
        if (input && input->kind != INPUT_FOLDER) continue;
        map_add(&by_reason, text_of(entry->value), NEW(Paths));
        VECTOR_PUSH((Paths *)map_get(&by_reason, text_of(entry->value)), entry->key);
    }
    TextBuffer line = {0};
    MAP_FOR_EACH(group, &by_reason) {
        const Paths *paths = group->value;
        for (size_t i = 0; i < paths->count && i < MOST_NAMED; i++) {
            text_append_string(&line, i ? ", " : line.length ? "; " : "");
            append_name(&line, program, paths->items[i]);
        }
        if (paths->count > MOST_NAMED) text_append_format(&line, " and %zu more", paths->count - MOST_NAMED);
        text_append_format(&line, " (%s)", group->key.bytes);
    }
    if (line.length) report_failure("left out %s. To ship one, name it with --embed", text_finish(&line).bytes);
}

void report_lacked_extensions(const Program *program) {
    Map seen = {0};
    VECTOR_FOR_EACH(name, &program->options->unwanted_extensions) map_put(&seen, text_lower(*name), NULL);
    TextBuffer list = {0};
    MAP_FOR_EACH(name, &program->lacked_names) {
        const char *extension = name->value;
        if (map_add(&seen, text_lower(text_of(extension)), NULL))
            text_append_format(&list, "%s%s (%s)", list.length ? ", " : "", extension, name->key.bytes);
    }
    if (list.length)
        report_failure("warning: the target %s does not have extensions that the program names: %s. If it can do "
                       "without one, say so with --without",
                       program->options->target, text_finish(&list).bytes);
}

void report_start(void) { start_time = seconds_since_epoch(); }

static double seconds_taken(void) { return seconds_since_epoch() - start_time; }
static bool is_watched(void) { return isatty(STDERR_FILENO) && seconds_taken() >= PATIENCE_SECONDS; }

// The cursor goes back to the start, so that whatever is printed next replaces the line.
void report_step(const char *step) {
    if (!is_watched()) return;
    fprintf(stderr, "%-15s\r", step);
    has_progress_line = true;
}

void report_progress(size_t done, size_t total) {
    report_step(text_format("Compiling %zu%%", total ? 100 * done / total : 0).bytes);
}

void report_end(void) {
    if (has_progress_line) report_step("");
    has_progress_line = false;
}

void report_built(const Program *program, const char *output, size_t size) {
    size_t embedded = 0, compiled = program->files.count;
    MAP_FOR_EACH(entry, &program->inputs) {
        const Input *input = entry->value;
        embedded += input->kind == INPUT_FILE && !input->file;
    }
    fprintf(stderr, "Built %s: %zu file%s compiled, %zu embedded, %.1f MB, %.1f s\n", output, compiled,
            compiled == 1 ? "" : "s", embedded, (double)size / 1e6, seconds_taken());
}
