<?php

function pg_end_copy(?PgSql\Connection $connection = null): bool {}
function pg_put_line($connection, string $query = UNKNOWN): bool {}
function pg_copy_to(PgSql\Connection $connection, #[Path] string $table_name, string $separator = "\t", string $null_as = "\\\\N"): array|false {}
function pg_copy_from(PgSql\Connection $connection, #[Path] string $table_name, Traversable|array $rows, string $separator = "\t", string $null_as = "\\\\N"): bool {}
function pg_put_copy_data(PgSql\Connection $connection, string $cmd): int {}
function pg_put_copy_end(PgSql\Connection $connection, ?string $error = null): int {}
