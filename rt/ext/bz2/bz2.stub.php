<?php

declare(heavy=1, offers=1);

#[OpensUrl] function bzopen($file, string $mode) {}
function bzread($bz, int $length = 1024): string|false {}
#[Alias('fwrite')] function bzwrite($bz, string $data, ?int $length = null): int|false {}
#[Alias('fflush')] function bzflush($bz): bool {}
#[Alias('fclose')] function bzclose($bz): bool {}
function bzerrno($bz): int {}
function bzerrstr($bz): string {}
function bzerror($bz): array {}
function bzcompress(string $data, int $block_size = 4, int $work_factor = 0): string|int {}
function bzdecompress(string $data, bool $use_less_memory = false): string|int|false {}
