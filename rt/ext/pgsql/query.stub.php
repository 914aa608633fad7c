<?php

function pg_query($connection, string $query = UNKNOWN): PgSql\Result|false {}
#[Alias('pg_query')]
function pg_exec($connection, string $query = UNKNOWN): PgSql\Result|false {}
function pg_query_params($connection, $query, array $params = UNKNOWN): PgSql\Result|false {}
function pg_prepare($connection, string $statement_name, string $query = UNKNOWN): PgSql\Result|false {}
function pg_execute($connection, $statement_name, array $params = UNKNOWN): PgSql\Result|false {}
function pg_cancel_query(PgSql\Connection $connection): bool {}
function pg_connection_busy(PgSql\Connection $connection): bool {}
function pg_send_query(PgSql\Connection $connection, string $query): int|bool {}
function pg_send_query_params(PgSql\Connection $connection, string $query, array $params): int|bool {}
function pg_send_prepare(PgSql\Connection $connection, string $statement_name, string $query): int|bool {}
function pg_send_execute(PgSql\Connection $connection, string $statement_name, array $params): int|bool {}
function pg_get_result(PgSql\Connection $connection): PgSql\Result|false {}
function pg_consume_input(PgSql\Connection $connection): bool {}
function pg_flush(PgSql\Connection $connection): int|bool {}
function pg_set_chunked_rows_size(PgSql\Connection $connection, int $size): bool {}
function pg_close_stmt(Pgsql\Connection $connection, string $statement_name): PgSql\Result|false {}
