<?php

const PGSQL_CONV_IGNORE_DEFAULT = 2;
const PGSQL_CONV_FORCE_NULL = 4;
const PGSQL_CONV_IGNORE_NOT_NULL = 8;
const PGSQL_DML_ESCAPE = 4096;
const PGSQL_DML_NO_CONV = 256;
const PGSQL_DML_EXEC = 512;
const PGSQL_DML_ASYNC = 1024;
const PGSQL_DML_STRING = 2048;

function pg_meta_data(PgSql\Connection $connection, #[Path] string $table_name, bool $extended = false): array|false {}
function pg_convert(PgSql\Connection $connection, #[Path] string $table_name, array $values, int $flags = 0): array|false {}
function pg_insert(PgSql\Connection $connection, #[Path] string $table_name, array $values, int $flags = PGSQL_DML_EXEC): PgSql\Result|string|bool {}
function pg_update(PgSql\Connection $connection, #[Path] string $table_name, array $values, array $conditions, int $flags = PGSQL_DML_EXEC): string|bool {}
function pg_delete(PgSql\Connection $connection, #[Path] string $table_name, array $conditions, int $flags = PGSQL_DML_EXEC): string|bool {}
function pg_select(PgSql\Connection $connection, #[Path] string $table_name, array $conditions = [], int $flags = PGSQL_DML_EXEC, int $mode = PGSQL_ASSOC): array|string|false {}
