// <alloca.h>, which MinGW lacks.
#pragma once

#include <malloc.h>
