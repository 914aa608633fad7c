<?php

const STREAM_USE_PATH = 1;
const STREAM_IGNORE_URL = 2;
const STREAM_REPORT_ERRORS = 8;
const STREAM_MUST_SEEK = 16;
const STREAM_URL_STAT_LINK = 1;
const STREAM_URL_STAT_QUIET = 2;
const STREAM_MKDIR_RECURSIVE = 1;
const STREAM_IS_URL = 1;
const STREAM_OPTION_BLOCKING = 1;
const STREAM_OPTION_READ_TIMEOUT = 4;
const STREAM_OPTION_READ_BUFFER = 2;
const STREAM_OPTION_WRITE_BUFFER = 3;
const STREAM_BUFFER_NONE = 0;
const STREAM_BUFFER_LINE = 1;
const STREAM_BUFFER_FULL = 2;
const STREAM_CAST_AS_STREAM = 0;
const STREAM_CAST_FOR_SELECT = 3;
const STREAM_META_TOUCH = 1;
const STREAM_META_OWNER = 3;
const STREAM_META_OWNER_NAME = 2;
const STREAM_META_GROUP = 5;
const STREAM_META_GROUP_NAME = 4;
const STREAM_META_ACCESS = 6;

function stream_copy_to_stream($from, $to, ?int $length = null, int $offset = 0): int|false {}
function stream_get_contents($stream, ?int $length = null, int $offset = -1): string|false {}
function stream_supports_lock($stream): bool {}
function stream_set_write_buffer($stream, int $size): int {}
#[Alias('stream_set_write_buffer')] function set_file_buffer($stream, int $size): int {}
function stream_set_read_buffer($stream, int $size): int {}
function stream_set_blocking($stream, bool $enable): bool {}
#[Alias('stream_set_blocking')] function socket_set_blocking($stream, bool $enable): bool {}
function stream_get_meta_data($stream): array {}
#[Alias('stream_get_meta_data')] function socket_get_status($stream): array {}
function stream_get_line($stream, int $length, string $ending = ""): string|false {}
function stream_resolve_include_path(#[Path] string $filename): string|false {}
#[OpensUrl] function stream_get_wrappers(): array {}
function stream_is_local($stream): bool {}
function stream_isatty($stream): bool {}
function stream_set_chunk_size($stream, int $size): int {}
function stream_set_timeout($stream, int $seconds, int $microseconds = 0): bool {}
#[\Deprecated(since: '8.5', message: 'use stream_set_timeout() instead')] #[Alias('stream_set_timeout')] function socket_set_timeout($stream, int $seconds, int $microseconds = 0): bool {}
function stream_select(?array &$read, ?array &$write, ?array &$except, ?int $seconds, ?int $microseconds = null): int|false {}
#[LooksUpNames] function stream_wrapper_register(string $protocol, string $class, int $flags = 0): bool {}
#[LooksUpNames, Alias('stream_wrapper_register')] function stream_register_wrapper(string $protocol, string $class, int $flags = 0): bool {}
function stream_wrapper_unregister(string $protocol): bool {}
function stream_wrapper_restore(string $protocol): bool {}

const STDIN = UNKNOWN;
const STDOUT = UNKNOWN;
const STDERR = UNKNOWN;
