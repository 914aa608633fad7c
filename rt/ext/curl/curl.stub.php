<?php

declare(heavy=1, needs='openssl');

#[Handlers, NotSerializable, StrictProperties]
final class CurlHandle {}

#[Handlers, NotSerializable, NotCloneable, StrictProperties]
final class CurlMultiHandle {}

#[Handlers, NotSerializable, NotCloneable, StrictProperties]
final class CurlShareHandle {}

#[Handlers, NotSerializable, NotCloneable, StrictProperties]
final class CurlSharePersistentHandle {
    public readonly array $options;
}

#[NotSerializable]
class CURLFile {
    public string $name = '';
    public string $mime = '';
    public string $postname = '';
    public function __construct(#[Path] string $filename, ?string $mime_type = null, ?string $posted_filename = null) {}
    #[Tentative] public function getFilename(): string {}
    #[Tentative] public function getMimeType(): string {}
    #[Tentative] public function getPostFilename(): string {}
    #[Tentative] public function setMimeType(string $mime_type): void {}
    #[Tentative] public function setPostFilename(string $posted_filename): void {}
}

class CURLStringFile {
    public string $data;
    public string $postname;
    public string $mime;
    public function __construct(string $data, string $postname, string $mime = "application/octet-stream") {}
}

#[\Deprecated(since: '8.5', message: 'as it has no effect since PHP 8.0')]
function curl_close(CurlHandle $handle): void {}
function curl_copy_handle(CurlHandle $handle): CurlHandle|false {}
function curl_errno(CurlHandle $handle): int {}
function curl_error(CurlHandle $handle): string {}
function curl_escape(CurlHandle $handle, string $string): string|false {}
function curl_unescape(CurlHandle $handle, string $string): string|false {}
#[LooksUpNames] function curl_multi_setopt(CurlMultiHandle $multi_handle, int $option, mixed $value): bool {}
function curl_exec(CurlHandle $handle): string|bool {}
function curl_file_create(#[Path] string $filename, ?string $mime_type = null, ?string $posted_filename = null): CURLFile {}
function curl_getinfo(CurlHandle $handle, ?int $option = null): mixed {}
function curl_init(?string $url = null): CurlHandle|false {}
function curl_upkeep(CurlHandle $handle): bool {}
function curl_multi_add_handle(CurlMultiHandle $multi_handle, CurlHandle $handle): int {}
function curl_multi_get_handles(CurlMultiHandle $multi_handle): array {}
function curl_multi_close(CurlMultiHandle $multi_handle): void {}
function curl_multi_errno(CurlMultiHandle $multi_handle): int {}
function curl_multi_exec(CurlMultiHandle $multi_handle, &$still_running): int {}
function curl_multi_getcontent(CurlHandle $handle): ?string {}
function curl_multi_info_read(CurlMultiHandle $multi_handle, &$queued_messages = null): array|false {}
function curl_multi_init(): CurlMultiHandle {}
function curl_multi_remove_handle(CurlMultiHandle $multi_handle, CurlHandle $handle): int {}
function curl_multi_select(CurlMultiHandle $multi_handle, float $timeout = 1.0): int {}
function curl_multi_strerror(int $error_code): ?string {}
function curl_pause(CurlHandle $handle, int $flags): int {}
function curl_reset(CurlHandle $handle): void {}
#[LooksUpNames] function curl_setopt_array(CurlHandle $handle, array $options): bool {}
#[LooksUpNames] function curl_setopt(CurlHandle $handle, int $option, mixed $value): bool {}
#[\Deprecated(since: '8.5', message: 'as it has no effect since PHP 8.0')]
function curl_share_close(CurlShareHandle $share_handle): void {}
function curl_share_errno(CurlShareHandle $share_handle): int {}
function curl_share_init(): CurlShareHandle {}
function curl_share_setopt(CurlShareHandle $share_handle, int $option, mixed $value): bool {}
function curl_share_strerror(int $error_code): ?string {}
function curl_share_init_persistent(array $share_options): CurlSharePersistentHandle {}
function curl_strerror(int $error_code): ?string {}
function curl_version(): array|false {}
