// sema/lint/start.h: finds what certainly keeps an executable from starting.
#pragma once

#include "sema/lint/survey.h"

// It follows only the statements that every run begins with, and so is quick enough for every build.
Findings survey_start(const Program *program);
