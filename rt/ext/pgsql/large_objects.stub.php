<?php

const PGSQL_SEEK_SET = 0;
const PGSQL_SEEK_CUR = 1;
const PGSQL_SEEK_END = 2;

function pg_lo_create($connection = UNKNOWN, $oid = UNKNOWN): string|int|false {}
#[\Deprecated(since: '8.0', message: 'use pg_lo_create() instead')]
#[Alias('pg_lo_create')]
function pg_locreate($connection = UNKNOWN, $oid = UNKNOWN): string|int|false {}
function pg_lo_unlink($connection, $oid = UNKNOWN): bool {}
#[\Deprecated(since: '8.0', message: 'use pg_lo_unlink() instead')]
#[Alias('pg_lo_unlink')]
function pg_lounlink($connection, $oid = UNKNOWN): bool {}
function pg_lo_open($connection, $oid = UNKNOWN, string $mode = UNKNOWN): PgSql\Lob|false {}
#[\Deprecated(since: '8.0', message: 'use pg_lo_open() instead')]
#[Alias('pg_lo_open')]
function pg_loopen($connection, $oid = UNKNOWN, string $mode = UNKNOWN): PgSql\Lob|false {}
function pg_lo_close(PgSql\Lob $lob): bool {}
#[\Deprecated(since: '8.0', message: 'use pg_lo_close() instead')]
#[Alias('pg_lo_close')]
function pg_loclose(PgSql\Lob $lob): bool {}
function pg_lo_read(PgSql\Lob $lob, int $length = 8192): string|false {}
#[\Deprecated(since: '8.0', message: 'use pg_lo_read() instead')]
#[Alias('pg_lo_read')]
function pg_loread(PgSql\Lob $lob, int $length = 8192): string|false {}
function pg_lo_write(PgSql\Lob $lob, string $data, ?int $length = null): int|false {}
#[\Deprecated(since: '8.0', message: 'use pg_lo_write() instead')]
#[Alias('pg_lo_write')]
function pg_lowrite(PgSql\Lob $lob, string $data, ?int $length = null): int|false {}
function pg_lo_read_all(PgSql\Lob $lob): int {}
#[\Deprecated(since: '8.0', message: 'use pg_lo_read_all() instead')]
#[Alias('pg_lo_read_all')]
function pg_loreadall(PgSql\Lob $lob): int {}
function pg_lo_import($connection, $filename = UNKNOWN, $oid = UNKNOWN): string|int|false {}
#[\Deprecated(since: '8.0', message: 'use pg_lo_import() instead')]
#[Alias('pg_lo_import')]
function pg_loimport($connection, $filename = UNKNOWN, $oid = UNKNOWN): string|int|false {}
function pg_lo_export($connection, $oid = UNKNOWN, $filename = UNKNOWN): bool {}
#[\Deprecated(since: '8.0', message: 'use pg_lo_export() instead')]
#[Alias('pg_lo_export')]
function pg_loexport($connection, $oid = UNKNOWN, $filename = UNKNOWN): bool {}
function pg_lo_seek(PgSql\Lob $lob, int $offset, int $whence = SEEK_CUR): bool {}
function pg_lo_tell(PgSql\Lob $lob): int {}
function pg_lo_truncate(PgSql\Lob $lob, int $size): bool {}
