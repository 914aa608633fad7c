<?php

#[\Deprecated(since: '8.3', message: 'as assert_options() is deprecated')]
const ASSERT_ACTIVE = 1;
#[\Deprecated(since: '8.3', message: 'as assert_options() is deprecated')]
const ASSERT_CALLBACK = 2;
#[\Deprecated(since: '8.3', message: 'as assert_options() is deprecated')]
const ASSERT_BAIL = 3;
#[\Deprecated(since: '8.3', message: 'as assert_options() is deprecated')]
const ASSERT_WARNING = 4;
#[\Deprecated(since: '8.3', message: 'as assert_options() is deprecated')]
const ASSERT_EXCEPTION = 5;

class AssertionError extends Error {}

function assert(mixed $assertion, Throwable|string|null $description = null): bool {}
#[\Deprecated(since: '8.3')]
#[LooksUpNames] function assert_options(int $option, mixed $value = UNKNOWN): mixed {}
function error_log(string $message, int $message_type = 0, #[Path] ?string $destination = null, ?string $additional_headers = null): bool {}
function error_get_last(): ?array {}
function error_clear_last(): void {}
