<?php

// An alias has the rest of its signature from its method.

function mysqli_affected_rows(mysqli $mysql): string|int {}
#[Alias('mysqli::autocommit')] function mysqli_autocommit(mysqli $mysql) {}
#[Alias('mysqli::begin_transaction')] function mysqli_begin_transaction(mysqli $mysql) {}
#[Alias('mysqli::change_user')] function mysqli_change_user(mysqli $mysql) {}
#[Alias('mysqli::character_set_name')] function mysqli_character_set_name(mysqli $mysql) {}
#[Alias('mysqli::close')] function mysqli_close(mysqli $mysql) {}
#[Alias('mysqli::commit')] function mysqli_commit(mysqli $mysql) {}
function mysqli_connect(
    ?string $hostname = null,
    ?string $username = null,
    #[\SensitiveParameter] ?string $password = null,
    ?string $database = null,
    ?int $port = null,
    ?string $socket = null,
): mysqli|false {}
function mysqli_connect_errno(): int {}
function mysqli_connect_error(): ?string {}
#[Alias('mysqli_result::data_seek')] function mysqli_data_seek(mysqli_result $result) {}
#[Alias('mysqli::dump_debug_info')] function mysqli_dump_debug_info(mysqli $mysql) {}
function mysqli_debug(string $options): true {}
function mysqli_errno(mysqli $mysql): int {}
function mysqli_error(mysqli $mysql): string {}
function mysqli_error_list(mysqli $mysql): array {}
#[Alias('mysqli_stmt::execute')] function mysqli_stmt_execute(mysqli_stmt $statement) {}
#[\Deprecated(since: '8.5', message: 'use mysqli_stmt_execute() instead'), Alias('mysqli_stmt::execute')]
function mysqli_execute(mysqli_stmt $statement) {}
#[Alias('mysqli::execute_query')] function mysqli_execute_query(mysqli $mysql) {}
#[Alias('mysqli_result::fetch_field')] function mysqli_fetch_field(mysqli_result $result) {}
#[Alias('mysqli_result::fetch_fields')] function mysqli_fetch_fields(mysqli_result $result) {}
#[Alias('mysqli_result::fetch_field_direct')] function mysqli_fetch_field_direct(mysqli_result $result) {}
function mysqli_fetch_lengths(mysqli_result $result): array|false {}
#[Alias('mysqli_result::fetch_all')] function mysqli_fetch_all(mysqli_result $result) {}
#[Alias('mysqli_result::fetch_array')] function mysqli_fetch_array(mysqli_result $result) {}
#[Alias('mysqli_result::fetch_assoc')] function mysqli_fetch_assoc(mysqli_result $result) {}
#[Alias('mysqli_result::fetch_object'), LooksUpNames] function mysqli_fetch_object(mysqli_result $result) {}
#[Alias('mysqli_result::fetch_row')] function mysqli_fetch_row(mysqli_result $result) {}
#[Alias('mysqli_result::fetch_column')] function mysqli_fetch_column(mysqli_result $result) {}
function mysqli_field_count(mysqli $mysql): int {}
#[Alias('mysqli_result::field_seek')] function mysqli_field_seek(mysqli_result $result) {}
function mysqli_field_tell(mysqli_result $result): int {}
#[Alias('mysqli_result::free_result')] function mysqli_free_result(mysqli_result $result) {}
#[Alias('mysqli::get_connection_stats')] function mysqli_get_connection_stats(mysqli $mysql) {}
function mysqli_get_client_stats(): array {}
#[Alias('mysqli::get_charset')] function mysqli_get_charset(mysqli $mysql) {}
function mysqli_get_client_info(?mysqli $mysql = null): string {}
function mysqli_get_client_version(): int {}
function mysqli_get_links_stats(): array {}
function mysqli_get_host_info(mysqli $mysql): string {}
function mysqli_get_proto_info(mysqli $mysql): int {}
#[Alias('mysqli::get_server_info')] function mysqli_get_server_info(mysqli $mysql) {}
function mysqli_get_server_version(mysqli $mysql): int {}
#[Alias('mysqli::get_warnings')] function mysqli_get_warnings(mysqli $mysql) {}
function mysqli_init(): mysqli|false {}
function mysqli_info(mysqli $mysql): ?string {}
function mysqli_insert_id(mysqli $mysql): string|int {}
#[\Deprecated(since: '8.4', message: 'use KILL CONNECTION/QUERY SQL statement instead'), Alias('mysqli::kill')]
function mysqli_kill(mysqli $mysql) {}
#[Alias('mysqli::more_results')] function mysqli_more_results(mysqli $mysql) {}
#[Alias('mysqli::multi_query')] function mysqli_multi_query(mysqli $mysql) {}
#[Alias('mysqli::next_result')] function mysqli_next_result(mysqli $mysql) {}
function mysqli_num_fields(mysqli_result $result): int {}
function mysqli_num_rows(mysqli_result $result): string|int {}
#[Alias('mysqli::options')] function mysqli_options(mysqli $mysql) {}
#[Alias('mysqli::options')] function mysqli_set_opt(mysqli $mysql) {}
#[\Deprecated(since: '8.4', message: 'because the reconnect feature has been removed in PHP 8.2 and this function is now redundant'), Alias('mysqli::ping')]
function mysqli_ping(mysqli $mysql) {}
function mysqli_poll(?array &$read, ?array &$error, array &$reject, int $seconds, int $microseconds = 0): int|false {}
#[Alias('mysqli::prepare')] function mysqli_prepare(mysqli $mysql) {}
function mysqli_report(int $flags): true {}
#[Alias('mysqli::query')] function mysqli_query(mysqli $mysql) {}
#[Alias('mysqli::real_connect')] function mysqli_real_connect(mysqli $mysql) {}
#[Alias('mysqli::real_escape_string')] function mysqli_real_escape_string(mysqli $mysql) {}
#[Alias('mysqli::real_escape_string')] function mysqli_escape_string(mysqli $mysql) {}
#[Alias('mysqli::real_query')] function mysqli_real_query(mysqli $mysql) {}
#[Alias('mysqli::reap_async_query')] function mysqli_reap_async_query(mysqli $mysql) {}
#[Alias('mysqli::release_savepoint')] function mysqli_release_savepoint(mysqli $mysql) {}
#[Alias('mysqli::rollback')] function mysqli_rollback(mysqli $mysql) {}
#[Alias('mysqli::savepoint')] function mysqli_savepoint(mysqli $mysql) {}
#[Alias('mysqli::select_db')] function mysqli_select_db(mysqli $mysql) {}
#[Alias('mysqli::set_charset')] function mysqli_set_charset(mysqli $mysql) {}
function mysqli_stmt_affected_rows(mysqli_stmt $statement): string|int {}
#[Alias('mysqli_stmt::attr_get')] function mysqli_stmt_attr_get(mysqli_stmt $statement) {}
#[Alias('mysqli_stmt::attr_set')] function mysqli_stmt_attr_set(mysqli_stmt $statement) {}
#[Alias('mysqli_stmt::bind_param')] function mysqli_stmt_bind_param(mysqli_stmt $statement) {}
#[Alias('mysqli_stmt::bind_result')] function mysqli_stmt_bind_result(mysqli_stmt $statement) {}
#[Alias('mysqli_stmt::close')] function mysqli_stmt_close(mysqli_stmt $statement) {}
#[Alias('mysqli_stmt::data_seek')] function mysqli_stmt_data_seek(mysqli_stmt $statement) {}
function mysqli_stmt_errno(mysqli_stmt $statement): int {}
function mysqli_stmt_error(mysqli_stmt $statement): string {}
function mysqli_stmt_error_list(mysqli_stmt $statement): array {}
#[Alias('mysqli_stmt::fetch')] function mysqli_stmt_fetch(mysqli_stmt $statement) {}
function mysqli_stmt_field_count(mysqli_stmt $statement): int {}
#[Alias('mysqli_stmt::free_result')] function mysqli_stmt_free_result(mysqli_stmt $statement) {}
#[Alias('mysqli_stmt::get_result')] function mysqli_stmt_get_result(mysqli_stmt $statement) {}
#[Alias('mysqli_stmt::get_warnings')] function mysqli_stmt_get_warnings(mysqli_stmt $statement) {}
#[Alias('mysqli::stmt_init')] function mysqli_stmt_init(mysqli $mysql) {}
function mysqli_stmt_insert_id(mysqli_stmt $statement): string|int {}
#[Alias('mysqli_stmt::more_results')] function mysqli_stmt_more_results(mysqli_stmt $statement) {}
#[Alias('mysqli_stmt::next_result')] function mysqli_stmt_next_result(mysqli_stmt $statement) {}
#[Alias('mysqli_stmt::num_rows')] function mysqli_stmt_num_rows(mysqli_stmt $statement) {}
function mysqli_stmt_param_count(mysqli_stmt $statement): int {}
#[Alias('mysqli_stmt::prepare')] function mysqli_stmt_prepare(mysqli_stmt $statement) {}
#[Alias('mysqli_stmt::reset')] function mysqli_stmt_reset(mysqli_stmt $statement) {}
#[Alias('mysqli_stmt::result_metadata')] function mysqli_stmt_result_metadata(mysqli_stmt $statement) {}
#[Alias('mysqli_stmt::send_long_data')] function mysqli_stmt_send_long_data(mysqli_stmt $statement) {}
#[Alias('mysqli_stmt::store_result')] function mysqli_stmt_store_result(mysqli_stmt $statement) {}
function mysqli_stmt_sqlstate(mysqli_stmt $statement): string {}
function mysqli_sqlstate(mysqli $mysql): string {}
#[Alias('mysqli::ssl_set')] function mysqli_ssl_set(mysqli $mysql) {}
#[Alias('mysqli::stat')] function mysqli_stat(mysqli $mysql) {}
#[Alias('mysqli::store_result')] function mysqli_store_result(mysqli $mysql) {}
function mysqli_thread_id(mysqli $mysql): int {}
function mysqli_thread_safe(): bool {}
#[Alias('mysqli::use_result')] function mysqli_use_result(mysqli $mysql) {}
function mysqli_warning_count(mysqli $mysql): int {}
#[\Deprecated(since: '8.4', message: 'use FLUSH SQL statement instead'), Alias('mysqli::refresh')]
function mysqli_refresh(mysqli $mysql) {}
