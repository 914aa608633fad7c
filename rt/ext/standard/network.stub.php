<?php

function ip2long(#[Path] string $ip): int|false {}
#[Pure] function long2ip(int $ip): string {}
function getservbyname(#[Path] string $service, #[Path] string $protocol): int|false {}
function getservbyport(int $port, #[Path] string $protocol): string|false {}
function getprotobyname(#[Path] string $protocol): int|false {}
function getprotobynumber(int $protocol): string|false {}
function gethostname(): string|false {}
function gethostbyaddr(#[Path] string $ip): string|false {}
function gethostbyname(#[Path] string $hostname): string {}
function gethostbynamel(#[Path] string $hostname): array|false {}
function net_get_interfaces(): array|false {}
function inet_ntop(string $ip): string|false {}
function inet_pton(#[Path] string $ip): string|false {}
