// sema/program/urls.h: whether a program may need a wrapper or transport that it does not spell out.
#pragma once

#include "sema/program/program.h"

// True unless each use of a builtin marked #[OpensUrl] is a call whose path plainly starts as a file's does.
bool program_may_open_url(const Program *program);
