// rt/ext/readline/editor.c: reading a line, all at once or a character at a time, and completing words.
#include "rt/ext/readline/editor.h"

#include <stdlib.h>

#include "rt/ext/standard/current_locale.h"
#include "rt/platform/descriptor.h"

typedef struct Editor {
    Callable completer, line_handler;  // each with no function until it is given
    Array *candidates;                 // what the completer has offered, and libedit has not yet taken
    locale_t program_locale;           // while libedit runs: the thread's own, in which PHP code runs
    Buffer pending;                    // the line so far, if it does not come from a terminal
    uint64_t installations;            // of a line handler
    bool is_reading;
} Editor;

// A request may end inside a callback, with the terminal still raw.
static void finish(void *state) {
    Editor *own = state;
    if (own->program_locale) freelocale(uselocale(own->program_locale));
    if (own->line_handler.function) rl_callback_handler_remove();
    if (own->line_handler.function || own->is_reading) rl_deprep_terminal();
    rl_attempted_completion_function = NULL;
    callable_release(&own->completer);
    callable_release(&own->line_handler);
    array_release(own->candidates);
    buffer_discard(&own->pending);
}

// Only starting anew makes libedit forget its line and its prompt, as well as the history.
static void reset(UNUSED void *state) {
    if (rl_line_buffer) rl_initialize();
    clear_history();
}

static Editor *editor(void) {
    static StateKey key = {.size = sizeof(Editor), .finish = finish, .reset = reset};
    return request_state(&key);
}

// libedit has a copy of the locale, since a callback may change the program's.
locale_t editor_enter(void) {
    request_note_outside();
    return editor()->program_locale = uselocale(duplocale(locale_handle()));
}

// libedit writes through the C library's buffer, and the program does not.
void editor_leave(locale_t outer) {
    fflush(stdout);
    editor()->program_locale = NULL;
    freelocale(uselocale(outer));
}

// The callback may replace itself.
static Value call_back(const Callable *callback, size_t count, const Value *arguments) {
    locale_t outer = editor()->program_locale, inner = uselocale(outer);
    editor()->program_locale = NULL;
    fflush(stdout);
    Callable held = callable_copy(callback);
    Value result = callable_call(&held, count, arguments);
    callable_release(&held);
    editor()->program_locale = outer;
    uselocale(inner);
    return result;
}

static Value line_or(OWNED char *line, Value otherwise) {
    Value value = line ? value_from_c(line) : otherwise;
    free(line);
    return value;
}

Value php_readline(String *prompt) {
    char *line;
    editor()->is_reading = true;
    EDITING(line = readline(prompt ? prompt->bytes : ""));
    editor()->is_reading = false;
    return line_or(line, VALUE_FALSE);
}

void php_readline_redisplay(void) { EDITING((using_history(), rl_redisplay())); }
void php_readline_on_new_line(void) { EDITING(rl_on_new_line()); }

// Completion.

static char *next_candidate(const char *word, UNUSED int count_so_far) {
    ARRAY_FOR_EACH(entry, editor()->candidates) {
        const char *candidate = entry.value.string->bytes;
        char *match = strncmp(candidate, word, strlen(word)) == 0 ? strdup(candidate) : NULL;
        array_remove(editor()->candidates, entry.key);
        if (match) return match;
    }
    return NULL;
}

// To libedit, no list at all would mean that it should try the names of files.
static char **no_matches(void) {
    char **matches = (char **)calloc(2, sizeof *matches);
    if (matches) matches[0] = strdup("");
    return matches;
}

static char **complete(const char *word, int start, int end) {
    Value text = value_from_c(word);
    Value answer = call_back(&editor()->completer, ARGUMENTS(text, value_int(start), value_int(end)));
    char **matches = NULL;
    if (answer.tag == TAG_ARRAY && array_count(answer.array)) {
        Array *candidates = array_new(array_count(answer.array));
        ARRAY_FOR_EACH(entry, answer.array) array_append(candidates, value_string(value_to_string(entry.value)));
        editor()->candidates = candidates;
        matches = rl_completion_matches(word, next_candidate);
        editor()->candidates = NULL;
        array_release(candidates);
    } else if (answer.tag == TAG_ARRAY) {
        matches = no_matches();
    }
    value_release(answer);
    value_release(text);
    return matches;
}

static void replace_callback(Callable *kept, const Callable *callback) {
    Callable old = *kept;
    *kept = callable_copy(callback);
    callable_release(&old);
}

bool php_readline_completion_function(const Callable *callback) {
    replace_callback(&editor()->completer, callback);
    rl_attempted_completion_function = complete;
    return true;
}

// A character at a time.

static void hand_over(OWNED Value line) {
    value_release(call_back(&editor()->line_handler, ARGUMENTS(line)));
    value_release(line);
}

// After a line, libedit would wait for the whole of the next one unless it is told to start again.
static void take_line(char *line) {
    String *prompt = string_from_c(rl_prompt);
    uint64_t installations = editor()->installations;
    hand_over(line_or(line, VALUE_NULL));
    if (editor()->line_handler.function && editor()->installations == installations)
        rl_callback_handler_install(prompt->bytes, take_line);
    string_release(prompt);
}

// From a pipe or a file, libedit forgets each character as it reads the next.
static void read_unedited_byte(void) {
    char byte;
    Buffer *pending = &editor()->pending;
    bool has_ended = platform_read(STANDARD_INPUT, &byte, 1) <= 0;
    if (!has_ended && byte != '\n') {
        buffer_add_byte(pending, byte);
        return;
    }
    Value line = has_ended && !pending->length ? VALUE_NULL : value_string(buffer_finish(pending));
    *pending = (Buffer){0};
    hand_over(line);
}

void php_readline_callback_handler_install(String *prompt, const Callable *callback) {
    if (editor()->line_handler.function) EDITING(rl_callback_handler_remove());
    replace_callback(&editor()->line_handler, callback);
    editor()->installations++;
    EDITING(rl_callback_handler_install(prompt->bytes, take_line));
}

void php_readline_callback_read_char(void) {
    if (!editor()->line_handler.function) return;
    EDITING(platform_is_terminal(STANDARD_INPUT) ? rl_callback_read_char() : read_unedited_byte());
}

bool php_readline_callback_handler_remove(void) {
    if (!editor()->line_handler.function) return false;
    EDITING(rl_callback_handler_remove());
    callable_release(&editor()->line_handler);
    return true;
}
