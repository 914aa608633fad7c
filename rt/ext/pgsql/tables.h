// rt/ext/pgsql/tables.h: what a table's columns are, and PHP's values as SQL for them.
#pragma once

#include "rt/ext/pgsql/link.h"

// As pg_meta_data() and pg_convert(). NULL after warning or throwing.
Array *table_describe(Link *link, const String *table, bool in_full);
Array *table_convert(Link *link, const String *table, const Array *values, int64_t flags);
// False after throwing, unless it is a column's name.
bool key_is_column(Key key);
