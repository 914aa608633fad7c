<?php

function exec(#[Path] string $command, &$output = null, &$result_code = null): string|false {}
function system(#[Path] string $command, &$result_code = null): string|false {}
function passthru(#[Path] string $command, &$result_code = null): ?false {}
function escapeshellcmd(#[Path] string $command): string {}
function escapeshellarg(#[Path] string $arg): string {}
function shell_exec(#[Path] string $command): string|false|null {}
function pclose($handle): int {}
function popen(#[Path] string $command, string $mode) {}
