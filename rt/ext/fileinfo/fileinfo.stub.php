<?php

declare(heavy=1);

const FILEINFO_NONE = 0;
const FILEINFO_SYMLINK = 2;
const FILEINFO_MIME = 1040;
const FILEINFO_MIME_TYPE = 16;
const FILEINFO_MIME_ENCODING = 1024;
const FILEINFO_DEVICES = 8;
const FILEINFO_CONTINUE = 32;
const FILEINFO_PRESERVE_ATIME = 128;
const FILEINFO_RAW = 256;
const FILEINFO_APPLE = 2048;
const FILEINFO_EXTENSION = 16777216;

#[OpensUrl] function finfo_open(int $flags = FILEINFO_NONE, #[Path] ?string $magic_database = null): finfo|false {}
#[\Deprecated(since: '8.5', message: 'as finfo objects are freed automatically')] function finfo_close(finfo $finfo): true {}
#[Alias('finfo::set_flags')] function finfo_set_flags(finfo $finfo, int $flags): true {}
#[OpensUrl] function finfo_file(finfo $finfo, #[Path] string $filename, int $flags = FILEINFO_NONE, $context = null): string|false {}
function finfo_buffer(finfo $finfo, string $string, int $flags = FILEINFO_NONE, $context = null): string|false {}
#[OpensUrl] function mime_content_type($filename): string|false {}

#[Handlers, NotSerializable, NotCloneable, Tentative]
class finfo
{
    #[OpensUrl] public function __construct(int $flags = FILEINFO_NONE, #[Path] ?string $magic_database = null) {}
    #[OpensUrl] public function file(#[Path] string $filename, int $flags = FILEINFO_NONE, $context = null): string|false {}
    public function buffer(string $string, int $flags = FILEINFO_NONE, $context = null): string|false {}
    public function set_flags(int $flags): true {}
}
