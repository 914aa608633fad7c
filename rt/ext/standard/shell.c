// rt/ext/standard/shell.c: exec() and its kin.
#include "rt/ext/standard/shell.h"

#include <errno.h>

#include "rt/ext/standard/launch.h"
#include "rt/ext/standard/stream/plain.h"
#include "rt/ext/standard/text.h"
#include "rt/platform/descriptor.h"
#include "rt/platform/system.h"
#include "standard_stubs.h"

Stream *shell_open(const String *command, const char *mode) {
    int ends[2], target = mode[0] == 'r' ? STANDARD_OUTPUT : STANDARD_INPUT;  // also the index of the child's end
    if (!platform_open_pipe(ends)) return NULL;
    ChildId child;
    int error = launch_spawn(&(Launch){.command = (String *)command}, &(Redirection){ends[target], target}, 1, &child);
    platform_close(ends[target]);
    if (!error) return stream_from_child(ends[!target], mode, child);
    platform_close(ends[!target]);
    errno = error;
    return NULL;
}

int shell_close(Stream *stream) {
    int status = 0;
    stream_report_exit_to(stream, &status);
    stream_close(stream);
    stat_cache_clear();
    return status;
}

Value php_popen(String *command, String *mode) {
    static const char *const modes[] = {"r", "rb", "re", "rbe", "w", "wb", "we", "wbe"};
    bool is_valid = false;
    for (size_t i = 0; i < LENGTH_OF(modes); i++) is_valid |= string_is(mode, modes[i]);
    if (!is_valid && mode->length) {
        throw_argument_error(CLASS(ValueError), 2, "must be one of \"r\", \"rb\", \"w\", or \"wb\"");
        return VALUE_NULL;
    }
    Stream *stream = is_valid ? shell_open(command, mode->bytes) : NULL;
    if (stream) return stream_to_value(stream);
    const char *reason = strerror(is_valid ? errno : EINVAL);
    String *detail = string_format("%s,%s", command->bytes, mode->bytes);
    builtin_warning_about(detail->bytes, "%s", reason);
    string_release(detail);
    return VALUE_FALSE;
}

int64_t php_pclose(Value handle) {
    Stream *stream = resource_argument(handle, 1, &stream_resource);
    return !stream || stream->protection ? -1 : shell_close(stream_of(value_retain(handle)));
}

static Stream *start(const String *command) {
    if (!command->length) throw_argument_error(CLASS(ValueError), 1, "must not be empty");
    Stream *stream = command->length ? shell_open(command, "rb") : NULL;
    if (!stream && command->length) builtin_warning("Unable to fork [%s]", command->bytes);
    return stream;
}

static void finish(OWNED Stream *stream, Reference *result_code) {
    int status = stream ? shell_close(stream) : -1;
    if (!has_thrown()) reference_assign(result_code, value_int(status));
}

// Gives the last line. `lines` may be NULL.
static Value read_lines(Stream *stream, bool prints, Array *lines) {
    if (!stream) return VALUE_FALSE;
    stream->line_ending = ENDING_NEWLINE;
    Value last = value_string(string_empty());
    for (String *line; (line = stream_read_line(stream, UNLIMITED)); string_release(line)) {
        if (prints) output_string(line);
        size_t length = line->length;
        while (length && byte_is_space(line->bytes[length - 1])) length--;
        value_replace(&last, value_string(string_slice(line, 0, length)));
        if (lines) array_append(lines, value_retain(last));
    }
    return last;
}

Value php_exec(String *command, Reference *output, Reference *result_code) {
    if (command->length && output && output->value.tag != TAG_ARRAY &&
        !reference_assign(output, value_array(array_new(0))))
        return VALUE_NULL;
    Stream *stream = start(command);
    Value last = read_lines(stream, false, stream && output ? array_separate(&output->value.array) : NULL);
    finish(stream, result_code);
    return last;
}

Value php_system(String *command, Reference *result_code) {
    Stream *stream = start(command);
    Value last = read_lines(stream, true, NULL);
    finish(stream, result_code);
    return last;
}

Value php_passthru(String *command, Reference *result_code) {
    Stream *stream = start(command);
    Value result = stream ? VALUE_NULL : VALUE_FALSE;
    if (stream) stream_print_rest(stream);
    finish(stream, result_code);
    return result;
}

// On Windows, PHP reads this pipe as text.
static String *without_carriage_returns(OWNED String *text) {
    Buffer lines = {0};
    for (const char *at = text->bytes; at < string_end(text); at++)
        if (at[0] != '\r' || at[1] != '\n') buffer_add_byte(&lines, *at);
    string_release(text);
    return buffer_finish(&lines);
}

Value php_shell_exec(String *command) {
    Stream *stream = start(command);
    if (!stream) return VALUE_FALSE;
    String *output = stream_read_all(stream, UNLIMITED);
    shell_close(stream);
    if (output->length) return value_string(PLATFORM_IS_WINDOWS ? without_carriage_returns(output) : output);
    string_release(output);
    return VALUE_NULL;
}
