// rt/core/api.h: all that an extension may use of the core.
#pragma once

#include "core_stubs.h"
#include "rt/core/buffer.h"
#include "rt/core/builtin.h"
#include "rt/core/closure.h"
#include "rt/core/collector.h"
#include "rt/core/compare.h"
#include "rt/core/convert.h"
#include "rt/core/heap.h"
#include "rt/core/ini.h"
#include "rt/core/iterator.h"
#include "rt/core/number.h"
#include "rt/core/output.h"
#include "rt/core/reference.h"
#include "rt/core/resource.h"
