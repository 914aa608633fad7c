<?php

// It is heavy for the sake of redis, which session.save_handler may name at run time.
declare(heavy=1, needs='redis', offers=1);

const PHP_SESSION_DISABLED = 0;
const PHP_SESSION_NONE = 1;
const PHP_SESSION_ACTIVE = 2;

function session_name(#[Path] ?string $name = null): string|false {}
function session_module_name(?string $module = null): string|false {}
function session_save_path(#[Path] ?string $path = null): string|false {}
function session_id(?string $id = null): string|false {}
function session_create_id(#[Path] string $prefix = ""): string|false {}
function session_regenerate_id(bool $delete_old_session = false): bool {}
#[LooksUpNames] function session_decode(string $data): bool {}
function session_encode(): string|false {}
function session_destroy(): bool {}
function session_unset(): bool {}
function session_gc(): int|false {}
function session_get_cookie_params(): array {}
function session_write_close(): bool {}
function session_abort(): bool {}
#[LooksUpNames] function session_reset(): bool {}
function session_status(): int {}
function session_register_shutdown(): void {}
#[Alias('session_write_close')] function session_commit(): bool {}
function session_set_save_handler(
    $open,
    $close = UNKNOWN,
    callable $read = UNKNOWN,
    callable $write = UNKNOWN,
    callable $destroy = UNKNOWN,
    callable $gc = UNKNOWN,
    ?callable $create_sid = null,
    ?callable $validate_sid = null,
    ?callable $update_timestamp = null,
): bool {}
function session_cache_limiter(?string $value = null): string|false {}
function session_cache_expire(?int $value = null): int|false {}
function session_set_cookie_params(
    array|int $lifetime_or_options,
    ?string $path = null,
    ?string $domain = null,
    ?bool $secure = null,
    ?bool $httponly = null,
): bool {}
#[LooksUpNames, OpensUrl] function session_start(array $options = []): bool {}

#[Tentative]
interface SessionHandlerInterface
{
    public function open(string $path, string $name): bool;
    public function close(): bool;
    public function read(string $id): string|false;
    public function write(string $id, string $data): bool;
    public function destroy(string $id): bool;
    public function gc(int $max_lifetime): int|false;
}

#[Tentative]
interface SessionIdInterface
{
    public function create_sid(): string;
}

#[Tentative]
interface SessionUpdateTimestampHandlerInterface
{
    public function validateId(string $id): bool;
    public function updateTimestamp(string $id, string $data): bool;
}

#[Tentative]
class SessionHandler implements SessionHandlerInterface, SessionIdInterface
{
    public function open(string $path, string $name): bool {}
    public function close(): bool {}
    public function read(string $id): string|false {}
    public function write(string $id, string $data): bool {}
    public function destroy(string $id): bool {}
    public function gc(int $max_lifetime): int|false {}
    public function create_sid(): string {}
}
