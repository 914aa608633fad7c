// eval/unit_cache.h: code made at run time, kept for the life of the process under a hash of all that it was made from.
//
// Past a bound, what nothing uses is dropped, for the Boehm collector to free. That collector does not see the PHP
// heap, so use is told by counts: of the unit's loadings, of its literals, and of the names that closures hold.
#pragma once

#include <xxhash.h>

#include "sema/ir/constants.h"
#include "sema/ir/ir.h"

typedef XXH128_hash_t UnitKey;

// NULL if there is none that this request may use.
Unit *unit_cache_find(UnitKey key);
// The file's literals must all be in the pool. `source_size` is for estimating what it all takes.
void unit_cache_add(UnitKey key, File *file, LiteralPool *literals, size_t source_size);
