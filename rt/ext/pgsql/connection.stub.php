<?php

const PGSQL_LIBPQ_VERSION = UNKNOWN;
#[\Deprecated(since: '8.0', message: 'as it is the same as PGSQL_LIBPQ_VERSION')]
const PGSQL_LIBPQ_VERSION_STR = UNKNOWN;
const PGSQL_CONNECT_FORCE_NEW = 2;
const PGSQL_CONNECT_ASYNC = 4;
const PGSQL_NOTICE_LAST = 1;
const PGSQL_NOTICE_ALL = 2;
const PGSQL_NOTICE_CLEAR = 3;
const PGSQL_CONNECTION_BAD = 1;
const PGSQL_CONNECTION_OK = 0;
const PGSQL_CONNECTION_STARTED = 2;
const PGSQL_CONNECTION_MADE = 3;
const PGSQL_CONNECTION_AWAITING_RESPONSE = 4;
const PGSQL_CONNECTION_AUTH_OK = 5;
const PGSQL_CONNECTION_SETENV = 6;
const PGSQL_POLLING_FAILED = 0;
const PGSQL_POLLING_READING = 1;
const PGSQL_POLLING_WRITING = 2;
const PGSQL_POLLING_OK = 3;
const PGSQL_POLLING_ACTIVE = 4;
const PGSQL_TRANSACTION_IDLE = 0;
const PGSQL_TRANSACTION_ACTIVE = 1;
const PGSQL_TRANSACTION_INTRANS = 2;
const PGSQL_TRANSACTION_INERROR = 3;
const PGSQL_TRANSACTION_UNKNOWN = 4;
const PGSQL_ERRORS_TERSE = 0;
const PGSQL_ERRORS_DEFAULT = 1;
const PGSQL_ERRORS_VERBOSE = 2;
const PGSQL_ERRORS_SQLSTATE = 3;
const PGSQL_TRACE_SUPPRESS_TIMESTAMPS = 1;
const PGSQL_TRACE_REGRESS_MODE = 2;
const PGSQL_SHOW_CONTEXT_NEVER = 0;
const PGSQL_SHOW_CONTEXT_ERRORS = 1;
const PGSQL_SHOW_CONTEXT_ALWAYS = 2;

function pg_connect(string $connection_string, int $flags = 0): PgSql\Connection|false {}
function pg_pconnect(string $connection_string, int $flags = 0): PgSql\Connection|false {}
function pg_connect_poll(PgSql\Connection $connection): int {}
function pg_close(?PgSql\Connection $connection = null): true {}
function pg_dbname(?PgSql\Connection $connection = null): string {}
function pg_last_error(?PgSql\Connection $connection = null): string {}
#[\Deprecated(since: '8.0', message: 'use pg_last_error() instead')]
#[Alias('pg_last_error')]
function pg_errormessage(?PgSql\Connection $connection = null): string {}
function pg_options(?PgSql\Connection $connection = null): string {}
function pg_port(?PgSql\Connection $connection = null): string {}
function pg_tty(?PgSql\Connection $connection = null): string {}
function pg_host(?PgSql\Connection $connection = null): string {}
function pg_version(?PgSql\Connection $connection = null): array {}
function pg_jit(?PgSql\Connection $connection = null): array {}
function pg_parameter_status($connection, string $name = UNKNOWN): string|false {}
function pg_ping(?PgSql\Connection $connection = null): bool {}
function pg_last_notice(PgSql\Connection $connection, int $mode = PGSQL_NOTICE_LAST): array|string|bool {}
#[OpensUrl]
function pg_trace(#[Path] string $filename, string $mode = "w", ?PgSql\Connection $connection = null, int $trace_mode = 0): bool {}
function pg_untrace(?PgSql\Connection $connection = null): true {}
function pg_set_error_verbosity($connection, int $verbosity = UNKNOWN): int|false {}
function pg_set_client_encoding($connection, string $encoding = UNKNOWN): int {}
#[\Deprecated(since: '8.0', message: 'use pg_set_client_encoding() instead')]
#[Alias('pg_set_client_encoding')]
function pg_setclientencoding($connection, string $encoding = UNKNOWN): int {}
function pg_client_encoding(?PgSql\Connection $connection = null): string {}
#[\Deprecated(since: '8.0', message: 'use pg_client_encoding() instead')]
#[Alias('pg_client_encoding')]
function pg_clientencoding(?PgSql\Connection $connection = null): string {}
function pg_connection_status(PgSql\Connection $connection): int {}
function pg_transaction_status(PgSql\Connection $connection): int {}
function pg_connection_reset(PgSql\Connection $connection): bool {}
function pg_get_notify(PgSql\Connection $connection, int $mode = PGSQL_ASSOC): array|false {}
function pg_get_pid(PgSql\Connection $connection): int {}
function pg_socket(PgSql\Connection $connection) {}
function pg_set_error_context_visibility(PgSql\Connection $connection, int $visibility): int {}
function pg_change_password(PgSql\Connection $connection, string $user, #[\SensitiveParameter] string $password): bool {}
function pg_socket_poll($socket, int $read, int $write, int $timeout = -1): int {}
