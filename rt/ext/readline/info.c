// rt/ext/readline/info.c: readline_info(), which shows libedit's variables and changes a few.
#include <stdlib.h>

#include "rt/ext/readline/editor.h"

static void finish(void *state) {
    String *name = *(String **)state;
    if (name) rl_readline_name = "";
    string_release(name);
    rl_done = rl_attempted_completion_over = rl_completion_suppress_append = 0;
    rl_completion_append_character = ' ';
}

// The name that libedit points into.
static StateKey name_key = {.size = sizeof(String *), .finish = finish};

static Value text_or_empty(const char *text) { return value_from_c(text ? text : ""); }

static Array *list_variables(void) {
    Array *variables = array_new_hashed(0);
    array_set_c(variables, "line_buffer", text_or_empty(rl_line_buffer));
    array_set_c(variables, "point", value_int(rl_point));
    array_set_c(variables, "end", value_int(rl_end));
    array_set_c(variables, "done", value_int(rl_done));
    array_set_c(variables, "prompt", text_or_empty(rl_prompt));
    array_set_c(variables, "terminal_name", text_or_empty(rl_terminal_name));
    array_set_c(variables, "completion_append_character",
                value_from_c((char[]){(char)rl_completion_append_character, '\0'}));
    array_set_c(variables, "completion_suppress_append", value_bool(rl_completion_suppress_append));
    array_set_c(variables, "library_version", text_or_empty(rl_library_version));
    array_set_c(variables, "readline_name", text_or_empty(rl_readline_name));
    array_set_c(variables, "attempted_completion_over", value_int(rl_attempted_completion_over));
    return variables;
}

// Copying from the line is what brings rl_line_buffer up to date.
static void replace_line(const char *text) {
    using_history();
    rl_replace_line(text, false);
    free(rl_copy_text(0, 0));
}

static void change_text(const String *name, String *text, String **kept_name) {
    if (string_is(name, "line_buffer")) EDITING(replace_line(text->bytes));
    if (string_is(name, "completion_append_character")) rl_completion_append_character = (unsigned char)text->bytes[0];
    if (!string_is(name, "readline_name")) return;
    string_release(*kept_name);
    *kept_name = string_retain(text);
    rl_readline_name = text->bytes;
}

static void change_variable(const String *name, Value value) {
    String **kept_name = request_state(&name_key), *text = value_to_string(value);
    if (!has_thrown()) change_text(name, text, kept_name);
    if (string_is(name, "done")) rl_done = (int)value_to_int(value);
    if (string_is(name, "attempted_completion_over")) rl_attempted_completion_over = (int)value_to_int(value);
    if (string_is(name, "completion_suppress_append")) rl_completion_suppress_append = value_to_bool(value);
    string_release(text);
}

Value php_readline_info(String *name, Value value) {
    Array *variables = list_variables();
    if (!name) return value_array(variables);
    String *key = string_lower(name);
    const Value *found = array_find_name(variables, key);
    Value before = found ? value_retain(*found) : VALUE_NULL;
    if (value.tag != TAG_NULL) change_variable(key, value);
    string_release(key);
    array_release(variables);
    return before;
}
