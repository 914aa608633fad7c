<?php

const PGSQL_ASSOC = 1;
const PGSQL_NUM = 2;
const PGSQL_BOTH = 3;
const PGSQL_STATUS_LONG = 1;
const PGSQL_STATUS_STRING = 2;
const PGSQL_EMPTY_QUERY = 0;
const PGSQL_COMMAND_OK = 1;
const PGSQL_TUPLES_OK = 2;
const PGSQL_TUPLES_CHUNK = 12;
const PGSQL_COPY_OUT = 3;
const PGSQL_COPY_IN = 4;
const PGSQL_BAD_RESPONSE = 5;
const PGSQL_NONFATAL_ERROR = 6;
const PGSQL_FATAL_ERROR = 7;
const PGSQL_DIAG_SEVERITY = 83;
const PGSQL_DIAG_SQLSTATE = 67;
const PGSQL_DIAG_MESSAGE_PRIMARY = 77;
const PGSQL_DIAG_MESSAGE_DETAIL = 68;
const PGSQL_DIAG_MESSAGE_HINT = 72;
const PGSQL_DIAG_STATEMENT_POSITION = 80;
const PGSQL_DIAG_INTERNAL_POSITION = 112;
const PGSQL_DIAG_INTERNAL_QUERY = 113;
const PGSQL_DIAG_CONTEXT = 87;
const PGSQL_DIAG_SOURCE_FILE = 70;
const PGSQL_DIAG_SOURCE_LINE = 76;
const PGSQL_DIAG_SOURCE_FUNCTION = 82;
const PGSQL_DIAG_SCHEMA_NAME = 115;
const PGSQL_DIAG_TABLE_NAME = 116;
const PGSQL_DIAG_COLUMN_NAME = 99;
const PGSQL_DIAG_DATATYPE_NAME = 100;
const PGSQL_DIAG_CONSTRAINT_NAME = 110;
const PGSQL_DIAG_SEVERITY_NONLOCALIZED = 86;

function pg_num_rows(PgSql\Result $result): int {}
#[\Deprecated(since: '8.0', message: 'use pg_num_rows() instead')]
#[Alias('pg_num_rows')]
function pg_numrows(PgSql\Result $result): int {}
function pg_num_fields(PgSql\Result $result): int {}
#[\Deprecated(since: '8.0', message: 'use pg_num_fields() instead')]
#[Alias('pg_num_fields')]
function pg_numfields(PgSql\Result $result): int {}
function pg_affected_rows(PgSql\Result $result): int {}
#[\Deprecated(since: '8.0', message: 'use pg_affected_rows() instead')]
#[Alias('pg_affected_rows')]
function pg_cmdtuples(PgSql\Result $result): int {}
function pg_field_table(PgSql\Result $result, int $field, bool $oid_only = false): string|int|false {}
function pg_field_name(PgSql\Result $result, int $field): string {}
#[\Deprecated(since: '8.0', message: 'use pg_field_name() instead')]
#[Alias('pg_field_name')]
function pg_fieldname(PgSql\Result $result, int $field): string {}
function pg_field_size(PgSql\Result $result, int $field): int {}
#[\Deprecated(since: '8.0', message: 'use pg_field_size() instead')]
#[Alias('pg_field_size')]
function pg_fieldsize(PgSql\Result $result, int $field): int {}
function pg_field_type(PgSql\Result $result, int $field): string {}
#[\Deprecated(since: '8.0', message: 'use pg_field_type() instead')]
#[Alias('pg_field_type')]
function pg_fieldtype(PgSql\Result $result, int $field): string {}
function pg_field_type_oid(PgSql\Result $result, int $field): string|int {}
function pg_field_num(PgSql\Result $result, string $field): int {}
#[\Deprecated(since: '8.0', message: 'use pg_field_num() instead')]
#[Alias('pg_field_num')]
function pg_fieldnum(PgSql\Result $result, string $field): int {}
function pg_fetch_result(PgSql\Result $result, $row, string|int $field = UNKNOWN): string|false|null {}
#[\Deprecated(since: '8.0', message: 'use pg_fetch_result() instead')]
#[Alias('pg_fetch_result')]
function pg_result(PgSql\Result $result, $row, string|int $field = UNKNOWN): string|false|null {}
function pg_fetch_row(PgSql\Result $result, ?int $row = null, int $mode = PGSQL_NUM): array|false {}
function pg_fetch_assoc(PgSql\Result $result, ?int $row = null): array|false {}
function pg_fetch_array(PgSql\Result $result, ?int $row = null, int $mode = PGSQL_BOTH): array|false {}
#[LooksUpNames]
function pg_fetch_object(PgSql\Result $result, ?int $row = null, string $class = "stdClass", array $constructor_args = []): object|false {}
function pg_fetch_all(PgSql\Result $result, int $mode = PGSQL_ASSOC): array {}
function pg_fetch_all_columns(PgSql\Result $result, int $field = 0): array {}
function pg_result_seek(PgSql\Result $result, int $row): bool {}
function pg_field_prtlen(PgSql\Result $result, $row, string|int $field = UNKNOWN): int|false {}
#[\Deprecated(since: '8.0', message: 'use pg_field_prtlen() instead')]
#[Alias('pg_field_prtlen')]
function pg_fieldprtlen(PgSql\Result $result, $row, string|int $field = UNKNOWN): int|false {}
function pg_field_is_null(PgSql\Result $result, $row, string|int $field = UNKNOWN): int|false {}
#[\Deprecated(since: '8.0', message: 'use pg_field_is_null() instead')]
#[Alias('pg_field_is_null')]
function pg_fieldisnull(PgSql\Result $result, $row, string|int $field = UNKNOWN): int|false {}
function pg_free_result(PgSql\Result $result): bool {}
#[\Deprecated(since: '8.0', message: 'use pg_free_result() instead')]
#[Alias('pg_free_result')]
function pg_freeresult(PgSql\Result $result): bool {}
function pg_last_oid(PgSql\Result $result): string|int|false {}
#[\Deprecated(since: '8.0', message: 'use pg_last_oid() instead')]
#[Alias('pg_last_oid')]
function pg_getlastoid(PgSql\Result $result): string|int|false {}
function pg_result_error(PgSql\Result $result): string|false {}
function pg_result_error_field(PgSql\Result $result, int $field_code): string|false|null {}
function pg_result_status(PgSql\Result $result, int $mode = PGSQL_STATUS_LONG): string|int {}
function pg_result_memory_size(PgSql\Result $result): int {}
