<?php

#[Pure] function crc32(string $string): int {}
#[Pure] function md5(string $string, bool $binary = false): string {}
#[Pure] function sha1(string $string, bool $binary = false): string {}
#[OpensUrl] function md5_file(#[Path] string $filename, bool $binary = false): string|false {}
#[OpensUrl] function sha1_file(#[Path] string $filename, bool $binary = false): string|false {}
