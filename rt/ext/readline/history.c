// rt/ext/readline/history.c: the lines that the arrow keys bring back.
#include "rt/core/files/disk.h"
#include "rt/ext/readline/editor.h"
#include "rt/ext/standard/stream/plain.h"

void php_readline_add_history(String *line) { EDITING(add_history(line->bytes)); }
void php_readline_clear_history(void) { EDITING((using_history(), clear_history())); }

static void list_lines(Array *lines) {
    using_history();
    HIST_ENTRY **entries = history_list();
    for (int i = 0; entries && i < history_length; i++) array_append(lines, value_from_c(entries[i]->line));
}

Array *php_readline_list_history(void) {
    Array *lines = array_new(0);
    EDITING(list_lines(lines));
    return lines;
}

// With no name, it is ~/.history.
static bool use_file(const String *name, int (*use)(const char *path)) {
    String *path = name && basedir_allows(name->bytes) ? disk_system_path(name->bytes, true) : NULL;
    if (name && !path) return false;
    int error;
    EDITING(error = use(path ? path->bytes : NULL));
    string_release(path);
    return !error;
}

bool php_readline_read_history(String *filename) { return use_file(filename, read_history); }
bool php_readline_write_history(String *filename) { return use_file(filename, write_history); }
