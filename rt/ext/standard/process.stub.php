<?php

function proc_open(array|string $command, array $descriptor_spec, &$pipes, #[Path] ?string $cwd = null, ?array $env_vars = null, ?array $options = null) {}
function proc_close($process): int {}
function proc_terminate($process, int $signal = 15): bool {}
function proc_get_status($process): array {}
