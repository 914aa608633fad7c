<?php

#[Handlers, NotSerializable, NotCloneable, StrictProperties]
final class InflateContext {}

#[Handlers, NotSerializable, NotCloneable, StrictProperties]
final class DeflateContext {}

function deflate_init(int $encoding, object|array $options = []): DeflateContext|false {}
function deflate_add(DeflateContext $context, string $data, int $flush_mode = ZLIB_SYNC_FLUSH): string|false {}
function inflate_init(int $encoding, object|array $options = []): InflateContext|false {}
function inflate_add(InflateContext $context, string $data, int $flush_mode = ZLIB_SYNC_FLUSH): string|false {}
function inflate_get_status(InflateContext $context): int {}
function inflate_get_read_len(InflateContext $context): int {}
