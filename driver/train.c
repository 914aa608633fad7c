#include "driver/train.h"

#include <ctype.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/process.h"
#include "driver/build.h"
#include "driver/profile.h"
#include "driver/report.h"

typedef VECTOR(const char *) Words;

// At white space, but not within quotes. Nothing is expanded. False if a quote is not closed.
static bool split_words(Text line, Words *words) {
    for (const char *at = line.bytes; *(at += strspn(at, " \t\r\n"));) {
        TextBuffer word = {0};
        char quote = 0;
        for (; *at && (quote || !isspace((unsigned char)*at)); at++) {
            if (quote ? *at == quote : *at == '"' || *at == '\'')
                quote = quote ? 0 : *at;
            else
                text_append_char(&word, *at);
        }
        if (quote) return report_failure("a quote is not closed in --train `%s`", line.bytes);
        VECTOR_PUSH(words, text_finish(&word).bytes);
    }
    return true;
}

// A program may well end in failure on typical input, as a linter does, so only a crash stops the build.
static bool run(Words command, Words variables, Text what, int output) {
    VECTOR_PUSH(&command, NULL);
    pid_t child = process_fork();
    if (child == 0) {
        VECTOR_FOR_EACH(variable, &variables) putenv((char *)*variable);
        dup2(output, STDOUT_FILENO);
        execv(command.items[0], (char *const *)command.items);
        report_cannot("run", command.items[0]);
        abort();
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0) return report_cannot("run", command.items[0]);
    if (WIFSIGNALED(status))
        return report_failure("training with `%s` was stopped: %s", what.bytes, strsignal(WTERMSIG(status)));
    if (status) report_failure("warning: training with `%s` ended with status %d", what.bytes, WEXITSTATUS(status));
    return true;
}

static Words variables_for_url(Words common, const char *url) {
    const char *separator = url[0] == '/' ? NULL : strstr(url, "://"), *host = separator ? separator + 3 : url;
    const char *target = separator ? host + strcspn(host, "/?") : url, *query = strchrnul(target, '?');
    Text path = text_percent_decode(text_copy(target, (size_t)(query - target)));
    Words variables = {0};
    VECTOR_FOR_EACH(variable, &common) VECTOR_PUSH(&variables, *variable);
    VECTOR_PUSH(&variables, "REQUEST_METHOD=GET");
    VECTOR_PUSH(&variables, "SERVER_PROTOCOL=HTTP/1.1");
    VECTOR_PUSH(&variables, "REMOTE_ADDR=127.0.0.1");
    VECTOR_PUSH(&variables, strncmp(url, "https:", strlen("https:")) == 0 ? "HTTPS=on" : "HTTPS=");
    VECTOR_PUSH(&variables,
                separator ? text_format("HTTP_HOST=%.*s", (int)(target - host), host).bytes : "HTTP_HOST=localhost");
    VECTOR_PUSH(&variables, text_format("REQUEST_URI=%s%s", *target == '/' ? "" : "/", target).bytes);
    VECTOR_PUSH(&variables, text_format("PATH_INFO=%s%s", *target == '/' ? "" : "/", path.bytes).bytes);
    VECTOR_PUSH(&variables, text_format("QUERY_STRING=%s", *query ? query + 1 : "").bytes);
    return variables;
}

// No connection is made: the executable answers one request, as a CGI program.
static bool visit(Text executable, Words common, const char *url, Text answer_path) {
    Words command = {0};
    VECTOR_PUSH(&command, executable.bytes);
    VECTOR_PUSH(&command, "--cgi");
    int output = open(answer_path.bytes, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    bool has_run = run(command, variables_for_url(common, url), text_of(url), output);
    close(output);
    Text answer = file_read(answer_path);
    if (answer.bytes && text_starts_with(answer, "Status: ") && answer.bytes[strlen("Status: ")] != '2')
        report_failure("warning: training with `%s` got %.*s", url, (int)strcspn(answer.bytes, "\r\n"), answer.bytes);
    return has_run;
}

// What it writes among its own files goes to a folder that is thrown away.
static bool exercise(const Options *options, Text folder, Text executable) {
    Words variables = {0};
    VECTOR_PUSH(&variables, text_format("TUSK_STATE=%s/state", folder.bytes).bytes);
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    bool is_going = true, is_site = options->program.web_root.bytes;
    VECTOR_FOR_EACH(line, &options->training) {
        Words words = {0};
        if (!is_site) VECTOR_PUSH(&words, executable.bytes);
        is_going = is_going && split_words(*line, &words) && (is_site || run(words, variables, *line, nowhere));
        for (size_t i = 0; is_site && is_going && i < words.count; i++)
            is_going = visit(executable, variables, words.items[i], path_join(folder, text_of("answer")));
    }
    close(nowhere);
    return is_going;
}

// The compiler's state is the process's, so each build has its own. This one runs here, whatever the target is.
static bool record(Options *options, bool (*build)(Options *options), Text folder, Text profile) {
    pid_t child = process_fork();
    if (child == 0) {
        Text executable = path_join(folder, text_of("training"));
        options->output = executable.bytes;
        options->stage = STAGE_EXECUTABLE;
        options->target = options->codegen.cpu = NULL;
        options->codegen.profile_path = profile.bytes;
        options->is_for_training = true;
        _exit(!build(options) || !exercise(options, folder, executable));
    }
    int status = 0;
    return child > 0 && waitpid(child, &status, 0) == child ? status == 0 : report_cannot("start", "the training");
}

bool train(Options *options, bool (*build)(Options *options)) {
    Text folder = make_scratch_folder("training");
    if (!folder.bytes) return false;
    Text profile = path_join(folder, text_of("profile"));
    bool is_trained = record(options, build, folder, profile) && use_profile(options, profile.bytes);
    folder_remove(folder);
    return is_trained;
}
