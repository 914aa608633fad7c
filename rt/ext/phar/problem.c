#include "rt/ext/phar/problem.h"

static String **problem(void) {
    static StateKey key = {.size = sizeof(String *)};
    return request_state(&key);
}

bool phar_fail(const char *format, ...) {
    String *text = FORMAT_REST(format);
    phar_forget_problem();
    *problem() = text;
    return false;
}

const char *phar_problem(void) { return *problem() ? (*problem())->bytes : ""; }

void phar_forget_problem(void) {
    string_release(*problem());
    *problem() = NULL;
}

bool phar_check(bool has_succeeded, Class *class) {
    if (!has_succeeded && !has_thrown()) throw_error(class, "%s", phar_problem());
    return has_succeeded;
}
