#include "rt/core/library/system.h"

#include "rt/core/memory/lifetime.h"
#include "rt/core/request/symbols.h"

PER_PROCESS bool system_is_windows;

// A program may have been built without it.
static void change_constant(const char *name, Value value) {
    Constant *constant = builtin_constant_find(name, strlen(name));
    if (constant) constant->value = value;
}

void system_become_windows(void) {
    enum { LONGEST_PATH = 2048 };
    system_is_windows = true;
    change_constant("PHP_OS", value_string(LITERAL("WINNT")));
    change_constant("PHP_OS_FAMILY", value_string(LITERAL("Windows")));
    change_constant("PHP_EOL", value_string(LITERAL("\r\n")));
    change_constant("PHP_SHLIB_SUFFIX", value_string(LITERAL("dll")));
    change_constant("PHP_MAXPATHLEN", value_int(LONGEST_PATH));
    change_constant("DIRECTORY_SEPARATOR", value_string(LITERAL("\\")));
    change_constant("PATH_SEPARATOR", value_string(LITERAL(";")));
}

bool system_lacks_function(const String *name) {
    static const char *const lacked[] = {"checkdnsrr",     "chroot",      "dns_check_record", "dns_get_mx",
                                         "dns_get_record", "ftok",        "getmxrr",          "lchgrp",
                                         "lchown",         "nl_langinfo", "strptime",         "sys_getloadavg"};
    for (size_t i = 0; system_is_windows && i < LENGTH_OF(lacked); i++)
        if (string_is(name, lacked[i])) return true;
    return false;
}
