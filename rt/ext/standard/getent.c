#include "rt/ext/standard/getent.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "rt/ext/api.h"
#include "rt/ext/standard/text.h"
#include "rt/platform/program.h"

#define GETENT_PATH "/usr/bin/getent"

// A line is as "hosts: files mdns4 [NOTFOUND=return] dns # comment".
static bool names_other_source(char *line, const char *database) {
    static const char separators[] = " \t\r\n:";
    char *rest;
    line[strcspn(line, "#")] = '\0';
    const char *word = strtok_r(line, separators, &rest);
    if (!word || strcmp(word, database) != 0) return false;
    while ((word = strtok_r(NULL, separators, &rest)))
        if (!strpbrk(word, "[=]") && !words_include_caseless("files dns", word, strlen(word))) return true;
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

static void read_to_end(int descriptor, Buffer *text) {
    for (ssize_t count; (count = TEMP_FAILURE_RETRY(read(descriptor, buffer_reserve(text, BUFSIZ), BUFSIZ))) > 0;)
        text->length += (size_t)count;
}

static String *run(const char *query, const char *key) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return string_empty();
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
    Buffer output = {0};
    read_to_end(ends[0], &output);
    close(ends[0]);
    if (!error) TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
    return buffer_finish(&output);
}

static bool has_child_to_report(void) {
    siginfo_t details = {0};
    return waitid(P_ALL, 0, &details, WEXITED | WSTOPPED | WCONTINUED | WNOHANG | WNOWAIT) == 0 && details.si_pid;
}

// The program gets no SIGCHLD for a process that it did not start.
static String *run_unnoticed(const char *query, const char *key) {
    sigset_t child_signal, mask;
    sigemptyset(&child_signal);
    sigaddset(&child_signal, SIGCHLD);
    sigprocmask(SIG_BLOCK, &child_signal, &mask);
    String *output = run(query, key);
    if (!has_child_to_report()) sigtimedwait(&child_signal, NULL, &(struct timespec){0});
    sigprocmask(SIG_SETMASK, &mask, NULL);
    return output;
}

typedef struct Answers {
    Value by_question;
    int64_t second;
} Answers;

static StateKey answers_key = {.size = sizeof(Answers)};

static Array *recent_answers(void) {
    Answers *answers = request_state(&answers_key);
    int64_t now = (int64_t)seconds_since_epoch();
    if (!answers->by_question.tag || answers->second != now)
        value_replace(&answers->by_question, value_array(array_new_hashed(0)));
    answers->second = now;
    return answers->by_question.array;
}

String *getent(const char *database, const char *query, const char *key) {
    String *question = string_format("%s %s", query, key);
    Value *answer = array_place_name(recent_answers(), question);
    string_release(question);
    if (answer->tag != TAG_STRING)
        *answer = value_string(has_other_source(database) ? run_unnoticed(query, key) : string_empty());
    return string_retain(answer->string);
}
