<?php

#[Pure, Traceless] function gettype(mixed $value): string {}
#[Pure] function get_debug_type(mixed $value): string {}
function settype(mixed &$var, string $type): bool {}
#[Traceless] function intval(mixed $value, int $base = 10): int {}
#[Traceless] function floatval(mixed $value): float {}
#[Traceless, Alias('floatval')] function doubleval(mixed $value): float {}
#[Traceless] function boolval(mixed $value): bool {}
#[Traceless] function strval(mixed $value): string {}

#[Pure, Traceless] function is_null(mixed $value): bool {}
#[Pure, Traceless] function is_resource(mixed $value): bool {}
#[Pure, Traceless] function is_bool(mixed $value): bool {}
#[Pure, Traceless] function is_int(mixed $value): bool {}
#[Pure, Traceless, Alias('is_int')] function is_integer(mixed $value): bool {}
#[Pure, Traceless, Alias('is_int')] function is_long(mixed $value): bool {}
#[Pure, Traceless] function is_float(mixed $value): bool {}
#[Pure, Traceless, Alias('is_float')] function is_double(mixed $value): bool {}
#[Pure] function is_numeric(mixed $value): bool {}
#[Pure, Traceless] function is_string(mixed $value): bool {}
#[Pure, Traceless] function is_array(mixed $value): bool {}
#[Pure, Traceless] function is_object(mixed $value): bool {}
#[Pure, Traceless] function is_scalar(mixed $value): bool {}
#[LooksUpNames] function is_callable(mixed $value, bool $syntax_only = false, &$callable_name = null): bool {}
#[Pure] function is_iterable(mixed $value): bool {}
#[Pure] function is_countable(mixed $value): bool {}
