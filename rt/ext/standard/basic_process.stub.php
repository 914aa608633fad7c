<?php

function getenv(?string $name = null, bool $local_only = false): array|string|false {}
function putenv(string $assignment): bool {}
function memory_get_usage(bool $real_usage = false): int {}
function memory_get_peak_usage(bool $real_usage = false): int {}
function memory_reset_peak_usage(): void {}
function getrusage(int $mode = 0): array|false {}
function php_uname(string $mode = "a"): string {}
#[LooksUpNames] function phpversion(?string $extension = null): string|false {}
function php_sapi_name(): string|false {}
function getmypid(): int|false {}
function getmyuid(): int|false {}
function getmygid(): int|false {}
function getmyinode(): int|false {}
function getlastmod(): int|false {}
function sys_getloadavg(): array|false {}
function get_current_user(): string {}
function cli_set_process_title(string $title): bool {}
function cli_get_process_title(): ?string {}
function proc_nice(int $priority): bool {}
function ftok(#[Path] string $filename, string $project_id): int {}
