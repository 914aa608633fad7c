#include "driver/link.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "driver/runtime_files.h"

typedef VECTOR(const char *) Words;

static void add_all(Words *words, const char *const *list) {
    for (; *list; list++) VECTOR_PUSH(words, *list);
}

bool link_executable(const Paths *objects, const char *output) {
    Words words = {0};
    add_all(&words, (const char *[]){LINKER, "-static", "--gc-sections", "--threads=1", "-O0", "-o", output, NULL});
    add_all(&words, (const char *[]){START_FILES, NULL});
    VECTOR_FOR_EACH(object, objects) VECTOR_PUSH(&words, object->bytes);
    add_all(&words, (const char *[]){RUNTIME_FILES, END_FILES, NULL});
    VECTOR_PUSH(&words, NULL);
    pid_t linker;
    int status = 0, error = posix_spawn(&linker, LINKER, NULL, NULL, (char **)words.items, environ);
    if (error) fprintf(stderr, "tusk: cannot run %s: %s\n", LINKER, strerror(error));
    return !error && waitpid(linker, &status, 0) == linker && status == 0;
}
