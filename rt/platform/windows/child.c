// rt/platform/windows/child.c: a child gets one command line, which it splits itself, and only the standard
// descriptors.
#include "rt/platform/child.h"

#include <wchar.h>

#include "rt/platform/path.h"
#include "rt/platform/windows/handles.h"

enum { LONGEST_LINE = 32767, LONGEST_FOR_SHELL = 8192, TERMINATED = 255 };

// The command line.

typedef struct Line {
    char text[3 * LONGEST_LINE];
    size_t length;  // goes on growing past the end
} Line;

static void add(Line *line, char byte, size_t count) {
    for (; count; count--, line->length++)
        if (line->length < sizeof line->text) line->text[line->length] = byte;
}

// The system hands a batch file to the shell by itself, and ignores dots and spaces at the end of its name.
static bool is_read_by_shell(const char *program) {
    size_t length = strlen(program);
    while (length && strchr(". ", program[length - 1])) length--;
    const char *slash = path_last_slash(program, length), *name = slash ? slash + 1 : program;
    char trimmed[NAME_MAX + 1];
    snprintf(trimmed, sizeof trimmed, "%.*s", (int)(program + length - name), name);
    const char *dot = strrchr(trimmed, '.');
    return !strcasecmp(trimmed, "cmd") || !strcasecmp(trimmed, "cmd.exe") ||
           (dot && (!strcasecmp(dot, ".bat") || !strcasecmp(dot, ".cmd")));
}

#define SHELL_SIGNS "()!^\"<>&|%"

// As the C library splits it again: backslashes count only before a quote. A caret hides a sign from the shell.
static void add_word(Line *line, const char *word, bool is_for_shell) {
    bool hides_signs = is_for_shell && strpbrk(word, SHELL_SIGNS);
    bool is_quoted = hides_signs || !*word || strpbrk(word, " \t\n\v\"") || (is_for_shell && strpbrk(word, ",;="));
    size_t backslashes = 0;
    add(line, '^', hides_signs);
    add(line, '"', is_quoted);
    for (; *word; word++) {
        if (*word == '"') add(line, '\\', backslashes + 1);
        add(line, '^', hides_signs && strchr(SHELL_SIGNS, *word));
        add(line, *word, 1);
        backslashes = *word == '\\' ? backslashes + 1 : 0;
    }
    add(line, '\\', is_quoted ? backslashes : 0);
    add(line, '^', hides_signs);
    add(line, '"', is_quoted);
}

// A batch file reads its arguments a second time, when no caret is left. Only quotes protect them then, and nothing
// protects the end of a line.
static bool can_pass_to_shell(const char *word) {
    return !strpbrk(word, "\r\n") && !(strchr(word, '"') && strpbrk(word, "<>&|"));
}

static bool add_words(Line *line, char *const *words) {
    bool is_for_shell = is_read_by_shell(words[0]);
    add(line, '"', 1);
    for (const char *at = words[0]; *at; at++) add(line, *at == '/' ? '\\' : *at, 1);
    add(line, '"', 1);
    for (char *const *word = words + 1; *word; word++) {
        if (is_for_shell && !can_pass_to_shell(*word)) return fail_with(EINVAL);
        add(line, ' ', 1);
        add_word(line, *word, is_for_shell);
    }
    return !strchr(words[0], '"') || fail_with(ENOENT);
}

// For free(); NULL with errno set.
static wchar_t *command_line(const ChildPlan *plan) {
    Line line;
    line.length = 0;
    if (plan->command)
        line.length = (size_t)snprintf(line.text, sizeof line.text,
                                       plan->bypasses_shell ? "%s" : "cmd.exe /s /c \"%s\"", plan->command);
    else if (!add_words(&line, plan->words))
        return NULL;
    return line.length < sizeof line.text || fail_with(E2BIG) ? windows_widen(line.text, (int)line.length) : NULL;
}

// The variables one after another, and then an empty one.
static wchar_t *environment_block(char *const *variables) {
    size_t size = 2;
    for (char *const *variable = variables; *variable; variable++) size += strlen(*variable) + 1;
    wchar_t *block = calloc(size, sizeof *block), *end = block;
    for (; block && *variables; variables++) {
        wchar_t *wide = windows_widen(*variables, -1);
        if (wide && *wide) end += wcslen(wcscpy(end, wide)) + 1;
        free(wide);
    }
    return block;
}

// Starting.

typedef struct Child {
    struct Child *next;
    DWORD id;
    HANDLE process;
} Child;

static Child *children;

// A copy that can be inherited; NULL if the descriptor is closed. The child cannot be told to append, so it starts at
// the end.
static HANDLE hand_over(const ChildPlan *plan, int target) {
    int source = target;
    for (size_t i = 0; i < plan->redirection_count; i++)
        if (plan->redirections[i].target == target) source = plan->redirections[i].source;
    const Handle *handle = handle_of(source);
    HANDLE copy = NULL, self = GetCurrentProcess();
    if (handle && handle->appends) platform_seek(source, 0, SEEK_END);
    if (handle) DuplicateHandle(self, handle->system, self, &copy, 0, TRUE, DUPLICATE_SAME_ACCESS);
    return copy;
}

// The shell is the system's, and never one in the working folder.
static bool create(const ChildPlan *plan, wchar_t *line, wchar_t *environment, PROCESS_INFORMATION *created) {
    WidePath folder;
    wchar_t shell[MAX_PATH + sizeof "\\cmd.exe"] = L"";
    if (plan->folder && !windows_widen_path(plan->folder, &folder)) return false;
    GetSystemDirectoryW(shell, MAX_PATH);
    wcscat(shell, L"\\cmd.exe");
    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = hand_over(plan, STANDARD_INPUT),
                          .hStdOutput = hand_over(plan, STANDARD_OUTPUT),
                          .hStdError = hand_over(plan, STANDARD_ERROR)};
    bool is_created = succeeds(CreateProcessW(plan->command && !plan->bypasses_shell ? shell : NULL, line, NULL, NULL,
                                              TRUE, CREATE_UNICODE_ENVIRONMENT, environment,
                                              plan->folder ? folder.text : NULL, &start, created));
    CloseHandle(start.hStdInput);
    CloseHandle(start.hStdOutput);
    CloseHandle(start.hStdError);
    return is_created;
}

int platform_start_child(const ChildPlan *plan, ChildId *id) {
    PROCESS_INFORMATION created;
    Child *child = malloc(sizeof *child);
    wchar_t *environment = environment_block(plan->environment), *line = command_line(plan);
    int error = child && environment && line && create(plan, line, environment, &created) ? 0 : errno;
    free(line);
    free(environment);
    if (error) return free(child), error;
    CloseHandle(created.hThread);
    *child = (Child){children, created.dwProcessId, created.hProcess};
    children = child;
    *id = (ChildId)child->id;
    return 0;
}

size_t platform_longest_command(void) { return LONGEST_FOR_SHELL; }

// Waiting.

static Child **link_to(ChildId id) {
    Child **link = &children;
    while (*link && (*link)->id != (DWORD)id) link = &(*link)->next;
    return link;
}

static ChildState state_of(ChildId id, DWORD patience) {
    Child **link = link_to(id), *child = *link;
    if (!child) return (ChildState){CHILD_UNKNOWN, -1, 0};
    if (WaitForSingleObject(child->process, patience) == WAIT_TIMEOUT) return (ChildState){CHILD_RUNNING, -1, 0};
    DWORD status = MAXDWORD;
    GetExitCodeProcess(child->process, &status);
    CloseHandle(child->process);
    *link = child->next;
    free(child);
    return (ChildState){CHILD_EXITED, (int)status, 0};
}

ChildState platform_await_child(ChildId child) { return state_of(child, INFINITE); }
ChildState platform_check_child(ChildId child) { return state_of(child, 0); }

// As in PHP, any signal ends it.
bool platform_signal_child(ChildId child, int signal) {
    (void)signal;
    return *link_to(child) && TerminateProcess((*link_to(child))->process, TERMINATED);
}
