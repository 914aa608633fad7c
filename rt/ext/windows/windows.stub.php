<?php

declare(windows=1);

const PHP_WINDOWS_VERSION_MAJOR = UNKNOWN;
const PHP_WINDOWS_VERSION_MINOR = UNKNOWN;
const PHP_WINDOWS_VERSION_BUILD = UNKNOWN;
const PHP_WINDOWS_VERSION_PLATFORM = UNKNOWN;
const PHP_WINDOWS_VERSION_SP_MAJOR = UNKNOWN;
const PHP_WINDOWS_VERSION_SP_MINOR = UNKNOWN;
const PHP_WINDOWS_VERSION_SUITEMASK = UNKNOWN;
const PHP_WINDOWS_VERSION_PRODUCTTYPE = UNKNOWN;
const PHP_WINDOWS_NT_WORKSTATION = 1;
const PHP_WINDOWS_NT_DOMAIN_CONTROLLER = 2;
const PHP_WINDOWS_NT_SERVER = 3;

function sapi_windows_cp_get(string $kind = ""): int {}
function sapi_windows_cp_is_utf8(): bool {}
function sapi_windows_vt100_support($stream, ?bool $enable = null): bool {}
