#include "rt/platform/name_services.h"

#include <errno.h>
#include <fcntl.h>
#include <nss.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "rt/platform/program.h"

#define GETENT_PATH "/usr/bin/getent"

void name_services_prepare(void) {
    static const char *const in_files[] = {"passwd", "group", "initgroups", "services", "protocols", NULL};
    static bool is_prepared;
    if (is_prepared) return;
    is_prepared = true;
    for (const char *const *database = in_files; *database; database++) __nss_configure_lookup(*database, "files");
    __nss_configure_lookup("hosts", "files dns");
}

// A line is as "hosts: files mdns4 [NOTFOUND=return] dns # comment".
static bool names_other_source(char *line, const char *database) {
    static const char separators[] = " \t\r\n:";
    char *rest;
    line[strcspn(line, "#")] = '\0';
    const char *word = strtok_r(line, separators, &rest);
    if (!word || strcmp(word, database) != 0) return false;
    while ((word = strtok_r(NULL, separators, &rest)))
        if (!strpbrk(word, "[=]") && strcasecmp(word, "files") != 0 && strcasecmp(word, "dns") != 0) return true;
    return false;
}

static bool has_other_source(const char *database) {
    FILE *settings = fopen("/etc/nsswitch.conf", "re");
    if (!settings) return false;
    char *line = NULL;
    bool has_any = false;
    for (size_t room = 0; !has_any && getline(&line, &room, settings) >= 0;)
        has_any = names_other_source(line, database);
    free(line);
    fclose(settings);
    return has_any;
}

// Closes the descriptor. The text is from malloc, or NULL.
static char *read_to_end(int descriptor) {
    char *text = NULL, piece[BUFSIZ];
    size_t length;
    FILE *collected = open_memstream(&text, &length);
    for (ssize_t count; collected && (count = TEMP_FAILURE_RETRY(read(descriptor, piece, sizeof piece))) > 0;)
        fwrite(piece, 1, (size_t)count, collected);
    if (collected) fclose(collected);
    close(descriptor);
    return text;
}

static char *run(const char *query, const char *key) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return NULL;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    char *words[] = {"getent", "--", (char *)query, (char *)key, NULL};
    pid_t child;
    int error =
        posix_spawn(&child, GETENT_PATH, &actions, NULL, words, platform_is_privileged() ? (char *[]){NULL} : environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    char *output = read_to_end(ends[0]);
    if (!error) TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
    return output;
}

static bool has_child_to_report(void) {
    siginfo_t details = {0};
    return waitid(P_ALL, 0, &details, WEXITED | WSTOPPED | WCONTINUED | WNOHANG | WNOWAIT) == 0 && details.si_pid;
}

// The program gets no SIGCHLD for a process that it did not start.
static char *run_unnoticed(const char *query, const char *key) {
    sigset_t child_signal, mask;
    sigemptyset(&child_signal);
    sigaddset(&child_signal, SIGCHLD);
    sigprocmask(SIG_BLOCK, &child_signal, &mask);
    char *output = run(query, key);
    if (!has_child_to_report()) sigtimedwait(&child_signal, NULL, &(struct timespec){0});
    sigprocmask(SIG_SETMASK, &mask, NULL);
    return output;
}

// Each took a process to make, so a second's worth is a short list.
typedef struct Answer {
    struct Answer *next;
    char *text;
    char question[];
} Answer;

static Answer *answers;

static void forget_old_answers(void) {
    static time_t second;
    time_t now = time(NULL);
    for (Answer *old; second != now && (old = answers); free(old)) {
        answers = old->next;
        free(old->text);
    }
    second = now;
}

static const Answer *find_answer(const char *question) {
    const Answer *answer = answers;
    while (answer && strcmp(answer->question, question) != 0) answer = answer->next;
    return answer;
}

const char *name_services_ask(const char *database, const char *query, const char *key) {
    forget_old_answers();
    size_t size = strlen(query) + strlen(key) + sizeof " ";
    Answer *fresh = malloc(sizeof(Answer) + size);
    if (!fresh) return "";
    snprintf(fresh->question, size, "%s %s", query, key);
    const Answer *answer = find_answer(fresh->question);
    if (!answer && has_other_source(database)) {
        fresh->next = answers;
        fresh->text = run_unnoticed(query, key);
        answer = answers = fresh;
    } else {
        free(fresh);
    }
    return answer && answer->text ? answer->text : "";
}

bool name_services_next_word(const char **answer, char *word, size_t room) {
    static const char spaces[] = " \t\n";
    const char *start = *answer + strspn(*answer, spaces);
    size_t length = strcspn(start, spaces);
    snprintf(word, room, "%.*s", (int)length, start);
    *answer = start + length;
    return length > 0;
}
