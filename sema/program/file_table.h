// sema/program/file_table.h: makes the table of shipped files (rt/core/files/shipped.h) from a program's inputs.
#pragma once

#include "sema/program/program.h"

void file_table_build(Program *program);
