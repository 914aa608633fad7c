<?php

declare(heavy=1, needs='mysqlnd');

final class mysqli_sql_exception extends RuntimeException {
    protected string $sqlstate = '00000';
    public function getSqlState(): string {}
}

#[Handlers, NotCloneable]
final class mysqli_driver {
    public string $client_info;
    public int $client_version;
    public int $driver_version;
    public int $report_mode = 0;
}

#[Handlers, NotCloneable]
class mysqli {
    public string|int $affected_rows;
    public string $client_info;
    public int $client_version;
    public int $connect_errno;
    public ?string $connect_error;
    public int $errno;
    public string $error;
    public array $error_list;
    public int $field_count;
    public string $host_info;
    public ?string $info;
    public string|int $insert_id;
    public string $server_info;
    public int $server_version;
    public string $sqlstate;
    public int $protocol_version;
    public int $thread_id;
    public int $warning_count;
    public function __construct(
        ?string $hostname = null,
        ?string $username = null,
        #[\SensitiveParameter] ?string $password = null,
        ?string $database = null,
        ?int $port = null,
        ?string $socket = null,
    ) {}
    #[Tentative] public function autocommit(bool $enable): bool {}
    #[Tentative] public function begin_transaction(int $flags = 0, ?string $name = null): bool {}
    #[Tentative]
    public function change_user(string $username, #[\SensitiveParameter] string $password, ?string $database): bool {}
    #[Tentative] public function character_set_name(): string {}
    #[Tentative] public function close(): true {}
    #[Tentative] public function commit(int $flags = 0, ?string $name = null): bool {}
    #[Tentative]
    public function connect(
        ?string $hostname = null,
        ?string $username = null,
        #[\SensitiveParameter] ?string $password = null,
        ?string $database = null,
        ?int $port = null,
        ?string $socket = null,
    ): bool {}
    #[Tentative] public function dump_debug_info(): bool {}
    #[Tentative] public function debug(string $options): true {}
    #[Tentative] public function get_charset(): ?object {}
    public function execute_query(string $query, ?array $params = null): mysqli_result|bool {}
    #[Tentative, \Deprecated(since: '8.1', message: 'use mysqli_get_client_info() instead')]
    public function get_client_info(): string {}
    #[Tentative] public function get_connection_stats(): array {}
    #[Tentative] public function get_server_info(): string {}
    #[Tentative] public function get_warnings(): mysqli_warning|false {}
    #[\Deprecated(since: '8.1', message: 'replace calls to parent::init() with parent::__construct()')]
    public function init() {}
    #[Tentative, \Deprecated(since: '8.4', message: 'use KILL CONNECTION/QUERY SQL statement instead')]
    public function kill(int $process_id): bool {}
    #[Tentative] public function multi_query(string $query): bool {}
    #[Tentative] public function more_results(): bool {}
    #[Tentative] public function next_result(): bool {}
    #[Tentative, \Deprecated(since: '8.4', message: 'because the reconnect feature has been removed in PHP 8.2 and this method is now redundant')]
    public function ping(): bool {}
    #[Tentative]
    public static function poll(
        ?array &$read,
        ?array &$error,
        array &$reject,
        int $seconds,
        int $microseconds = 0,
    ): int|false {}
    #[Tentative] public function prepare(string $query): mysqli_stmt|false {}
    #[Tentative] public function query(string $query, int $result_mode = MYSQLI_STORE_RESULT): mysqli_result|bool {}
    #[Tentative]
    public function real_connect(
        ?string $hostname = null,
        ?string $username = null,
        #[\SensitiveParameter] ?string $password = null,
        ?string $database = null,
        ?int $port = null,
        ?string $socket = null,
        int $flags = 0,
    ): bool {}
    #[Tentative] public function real_escape_string(string $string): string {}
    #[Tentative] public function reap_async_query(): mysqli_result|bool {}
    #[Tentative, Alias('mysqli::real_escape_string')] public function escape_string() {}
    #[Tentative] public function real_query(string $query): bool {}
    #[Tentative] public function release_savepoint(string $name): bool {}
    #[Tentative] public function rollback(int $flags = 0, ?string $name = null): bool {}
    #[Tentative] public function savepoint(string $name): bool {}
    #[Tentative] public function select_db(string $database): bool {}
    #[Tentative] public function set_charset(string $charset): bool {}
    #[Tentative] public function options(int $option, $value): bool {}
    #[Tentative, Alias('mysqli::options')] public function set_opt() {}
    #[Tentative]
    public function ssl_set(
        ?string $key,
        ?string $certificate,
        ?string $ca_certificate,
        ?string $ca_path,
        ?string $cipher_algos,
    ): true {}
    #[Tentative] public function stat(): string|false {}
    #[Tentative] public function stmt_init(): mysqli_stmt|false {}
    #[Tentative] public function store_result(int $mode = 0): mysqli_result|false {}
    #[Tentative] public function thread_safe(): bool {}
    #[Tentative] public function use_result(): mysqli_result|false {}
    #[Tentative, \Deprecated(since: '8.4', message: 'use FLUSH SQL statement instead')]
    public function refresh(int $flags): bool {}
}

#[Handlers, NotCloneable]
final class mysqli_warning {
    public string $message;
    public string $sqlstate;
    public int $errno;
    private function __construct() {}
    public function next(): bool {}
}

#[Handlers, NotCloneable]
class mysqli_result implements IteratorAggregate {
    public int $current_field;
    public int $field_count;
    public ?array $lengths;
    public string|int $num_rows;
    public int $type;
    public function __construct(mysqli $mysql, int $result_mode = MYSQLI_STORE_RESULT) {}
    #[Tentative, Alias('mysqli_result::free_result')] public function close() {}
    #[Tentative, Alias('mysqli_result::free_result')] public function free() {}
    #[Tentative] public function data_seek(int $offset): bool {}
    #[Tentative] public function fetch_field(): object|false {}
    #[Tentative] public function fetch_fields(): array {}
    #[Tentative] public function fetch_field_direct(int $index): object|false {}
    #[Tentative] public function fetch_all(int $mode = MYSQLI_NUM): array {}
    #[Tentative] public function fetch_array(int $mode = MYSQLI_BOTH): array|false|null {}
    #[Tentative] public function fetch_assoc(): array|false|null {}
    #[Tentative, LooksUpNames]
    public function fetch_object(string $class = 'stdClass', array $constructor_args = []): object|false|null {}
    #[Tentative] public function fetch_row(): array|false|null {}
    public function fetch_column(int $column = 0): string|int|float|false|null {}
    #[Tentative] public function field_seek(int $index): true {}
    #[Tentative] public function free_result(): void {}
    public function getIterator(): Iterator {}
}

#[Handlers, NotCloneable]
class mysqli_stmt {
    public string|int $affected_rows;
    public string|int $insert_id;
    public string|int $num_rows;
    public int $param_count;
    public int $field_count;
    public int $errno;
    public string $error;
    public array $error_list;
    public string $sqlstate;
    public int $id;
    public function __construct(mysqli $mysql, ?string $query = null) {}
    #[Tentative] public function attr_get(int $attribute): int {}
    #[Tentative] public function attr_set(int $attribute, int $value): bool {}
    #[Tentative] public function bind_param(string $types, mixed &...$vars): bool {}
    #[Tentative] public function bind_result(mixed &...$vars): bool {}
    #[Tentative] public function close(): true {}
    #[Tentative] public function data_seek(int $offset): void {}
    #[Tentative] public function execute(?array $params = null): bool {}
    #[Tentative] public function fetch(): ?bool {}
    #[Tentative] public function get_warnings(): mysqli_warning|false {}
    #[Tentative] public function result_metadata(): mysqli_result|false {}
    #[Tentative] public function more_results(): bool {}
    #[Tentative] public function next_result(): bool {}
    #[Tentative] public function num_rows(): string|int {}
    #[Tentative] public function send_long_data(int $param_num, string $data): bool {}
    #[Tentative] public function free_result(): void {}
    #[Tentative] public function reset(): bool {}
    #[Tentative] public function prepare(string $query): bool {}
    #[Tentative] public function store_result(): bool {}
    #[Tentative] public function get_result(): mysqli_result|false {}
}
