<?php

#[Pure] function crc32(string $string): int {}
#[Pure] function md5(string $string, bool $binary = false): string {}
#[Pure] function sha1(string $string, bool $binary = false): string {}
