// driver/composer.h: what a Composer project puts into a program. No code of the project or of Composer is run.
#pragma once

#include "driver/options.h"

// Finds the composer.json above the entry, or above the working directory if there is no entry, and adds its entry,
// packages and `extra.tusk` to the options. An entry needs no project. False after printing what is wrong.
bool composer_add_project(Options *options);

typedef enum Vendors { VENDORS_COMPLETE, VENDORS_ADDED, VENDORS_FAILED } Vendors;

// Adds the packages of any other vendor folder whose autoloader the program includes. It must then be loaded again.
Vendors composer_add_vendors(Options *options, const Program *program);
// Whether the working folder lies in one.
bool composer_has_project(Options *options);
