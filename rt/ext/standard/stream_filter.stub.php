<?php

const STREAM_FILTER_READ = 1;
const STREAM_FILTER_WRITE = 2;
const STREAM_FILTER_ALL = 3;
const PSFS_PASS_ON = 2;
const PSFS_FEED_ME = 1;
const PSFS_ERR_FATAL = 0;
const PSFS_FLAG_NORMAL = 0;
const PSFS_FLAG_FLUSH_INC = 1;
const PSFS_FLAG_FLUSH_CLOSE = 2;

function stream_filter_prepend($stream, string $filter_name, int $mode = 0, mixed $params = UNKNOWN) {}
function stream_filter_append($stream, string $filter_name, int $mode = 0, mixed $params = UNKNOWN) {}
function stream_filter_remove($stream_filter): bool {}
#[LooksUpNames] function stream_filter_register(string $filter_name, string $class): bool {}
function stream_get_filters(): array {}
function stream_bucket_make_writeable($brigade): ?StreamBucket {}
function stream_bucket_prepend($brigade, StreamBucket $bucket): void {}
function stream_bucket_append($brigade, StreamBucket $bucket): void {}
function stream_bucket_new($stream, string $buffer): StreamBucket {}

#[Tentative]
class php_user_filter {
    public string $filtername = '';
    public mixed $params = '';
    public $stream;
    public function filter($in, $out, &$consumed, bool $closing): int {}
    public function onCreate(): bool {}
    public function onClose(): void {}
}

final class StreamBucket {
    public $bucket;
    public string $data;
    public int $datalen;
    public int $dataLength;
}
