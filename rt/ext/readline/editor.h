// rt/ext/readline/editor.h: libedit, through its imitation of GNU Readline.
//
// libedit has one editor and one history for the process. Each request leaves them as it found them. It reads text by
// the thread's locale, so every call into it goes inside EDITING.
#pragma once

#include <locale.h>

// Its header has a type with the name of one of the runtime's.
#define Function EditorFunction
#include <editline/readline.h>
#undef Function

#include "readline_stubs.h"
#include "rt/ext/api.h"

// Takes on the program's locale, and gives the one to go back to.
locale_t editor_enter(void);
void editor_leave(locale_t outer);

#define EDITING(statement)               \
    do {                                 \
        locale_t outer = editor_enter(); \
        statement;                       \
        editor_leave(outer);             \
    } while (0)
