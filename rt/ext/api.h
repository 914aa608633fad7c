// rt/ext/api.h: all that an extension may use of the core.
#pragma once

#include "core_stubs.h"
#include "rt/core/calls/closure.h"
#include "rt/core/classes/iterator.h"
#include "rt/core/library/builtin.h"
#include "rt/core/memory/collector.h"
#include "rt/core/memory/heap.h"
#include "rt/core/request/ini.h"
#include "rt/core/request/output.h"
#include "rt/core/values/buffer.h"
#include "rt/core/values/compare.h"
#include "rt/core/values/convert.h"
#include "rt/core/values/number.h"
#include "rt/core/values/reference.h"
#include "rt/core/values/resource.h"
