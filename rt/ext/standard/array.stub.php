<?php

const COUNT_NORMAL = 0;
const COUNT_RECURSIVE = 1;
const CASE_LOWER = 0;
const CASE_UPPER = 1;
const ARRAY_FILTER_USE_BOTH = 1;
const ARRAY_FILTER_USE_KEY = 2;
const EXTR_OVERWRITE = 0;
const EXTR_SKIP = 1;
const EXTR_PREFIX_SAME = 2;
const EXTR_PREFIX_ALL = 3;
const EXTR_PREFIX_INVALID = 4;
const EXTR_PREFIX_IF_EXISTS = 5;
const EXTR_IF_EXISTS = 6;
const EXTR_REFS = 256;

// array_query.c
#[Traceless] function count(Countable|array $value, int $mode = COUNT_NORMAL): int {}
#[Alias('count'), Traceless] function sizeof(Countable|array $value, int $mode = COUNT_NORMAL): int {}
#[ReadsLate(3)] function in_array(mixed $needle, array $haystack, bool $strict = false): bool {}
function array_search(mixed $needle, array $haystack, bool $strict = false): string|int|false {}
#[Traceless, ReadsLate(2)] function array_key_exists($key, array $array): bool {}
#[Alias('array_key_exists')] function key_exists($key, array $array): bool {}
#[Pure] function array_is_list(array $array): bool {}
#[Pure] function array_key_first(array $array): string|int|null {}
#[Pure] function array_key_last(array $array): string|int|null {}
#[Pure] function array_first(array $array): mixed {}
#[Pure] function array_last(array $array): mixed {}
#[ReadsLate(2)] function min(mixed $value, mixed ...$values): mixed {}
#[ReadsLate(2)] function max(mixed $value, mixed ...$values): mixed {}
function array_sum(array $array): int|float {}
function array_product(array $array): int|float {}

// array_cursor.c
function current(array|object $array): mixed {}
#[Alias('current')] function pos(array|object $array): mixed {}
function key(array|object $array): string|int|null {}
function reset(array|object &$array): mixed {}
function end(array|object &$array): mixed {}
function next(array|object &$array): mixed {}
function prev(array|object &$array): mixed {}

// array_edit.c
function array_push(array &$array, mixed ...$values): int {}
function array_pop(array &$array): mixed {}
function array_shift(array &$array): mixed {}
function array_unshift(array &$array, mixed ...$values): int {}
function array_splice(array &$array, int $offset, ?int $length = null, mixed $replacement = []): array {}

// array_reshape.c
#[Pure(1)] function array_keys(array $array, mixed $filter_value = UNKNOWN, bool $strict = false): array {}
#[Pure] function array_values(array $array): array {}
#[Pure] function array_slice(array $array, int $offset, ?int $length = null, bool $preserve_keys = false): array {}
#[Pure] function array_reverse(array $array, bool $preserve_keys = false): array {}
function array_pad(array $array, int $length, mixed $value): array {}
function array_chunk(array $array, int $length, bool $preserve_keys = false): array {}
function array_flip(array $array): array {}
function array_combine(array $keys, array $values): array {}
function array_fill(int $start_index, int $count, mixed $value): array {}
function array_fill_keys(array $keys, mixed $value): array {}
#[Pure] function array_change_key_case(array $array, int $case = CASE_LOWER): array {}
function array_count_values(array $array): array {}
function array_column(array $array, string|int|null $column_key, string|int|null $index_key = null): array {}

// array_merge.c
function array_merge(array ...$arrays): array {}
function array_merge_recursive(array ...$arrays): array {}
function array_replace(array $array, array ...$replacements): array {}
function array_replace_recursive(array $array, array ...$replacements): array {}

// array_range.c
function range(string|int|float $start, string|int|float $end, int|float $step = 1): array {}

// array_callback.c
function array_map(?callable $callback, array $array, array ...$arrays): array {}
function array_filter(array $array, ?callable $callback = null, int $mode = 0): array {}
function array_reduce(array $array, callable $callback, mixed $initial = null): mixed {}
function array_find(array $array, callable $callback): mixed {}
function array_find_key(array $array, callable $callback): mixed {}
function array_any(array $array, callable $callback): bool {}
function array_all(array $array, callable $callback): bool {}

// array_walk.c
function array_walk(array|object &$array, callable $callback, mixed $arg = UNKNOWN): true {}
function array_walk_recursive(array|object &$array, callable $callback, mixed $arg = UNKNOWN): true {}

// array_variables.c
#[UsesCallerFrame] function extract(#[PreferReference] array &$array, int $flags = EXTR_OVERWRITE, string $prefix = ""): int {}
#[UsesCallerFrame] function compact($var_name, ...$var_names): array {}

// array_sets.c
function array_unique(array $array, int $flags = SORT_STRING): array {}
function array_diff(array $array, array ...$arrays): array {}
function array_diff_key(array $array, array ...$arrays): array {}
function array_diff_assoc(array $array, array ...$arrays): array {}
function array_diff_ukey(#[Unchecked] array $array, ...$rest): array {}
function array_diff_uassoc(#[Unchecked] array $array, ...$rest): array {}
function array_intersect(array $array, array ...$arrays): array {}
function array_intersect_key(array $array, array ...$arrays): array {}
function array_intersect_assoc(array $array, array ...$arrays): array {}
function array_intersect_ukey(#[Unchecked] array $array, ...$rest): array {}
function array_intersect_uassoc(#[Unchecked] array $array, ...$rest): array {}
function array_udiff(#[Unchecked] array $array, ...$rest): array {}
function array_udiff_assoc(#[Unchecked] array $array, ...$rest): array {}
function array_udiff_uassoc(#[Unchecked] array $array, ...$rest): array {}
function array_uintersect(#[Unchecked] array $array, ...$rest): array {}
function array_uintersect_assoc(#[Unchecked] array $array, ...$rest): array {}
function array_uintersect_uassoc(#[Unchecked] array $array, ...$rest): array {}
