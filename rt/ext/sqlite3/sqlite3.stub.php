<?php

declare(heavy=1);

const SQLITE3_ASSOC = 1;
const SQLITE3_NUM = 2;
const SQLITE3_BOTH = 3;
const SQLITE3_INTEGER = 1;
const SQLITE3_FLOAT = 2;
const SQLITE3_TEXT = 3;
const SQLITE3_BLOB = 4;
const SQLITE3_NULL = 5;
const SQLITE3_OPEN_READONLY = 1;
const SQLITE3_OPEN_READWRITE = 2;
const SQLITE3_OPEN_CREATE = 4;
const SQLITE3_DETERMINISTIC = 2048;

#[StrictProperties]
class SQLite3Exception extends Exception {}

#[Handlers, NotSerializable, NotCloneable]
class SQLite3
{
    public const int OK = 0;
    public const int DENY = 1;
    public const int IGNORE = 2;
    public const int CREATE_INDEX = 1;
    public const int CREATE_TABLE = 2;
    public const int CREATE_TEMP_INDEX = 3;
    public const int CREATE_TEMP_TABLE = 4;
    public const int CREATE_TEMP_TRIGGER = 5;
    public const int CREATE_TEMP_VIEW = 6;
    public const int CREATE_TRIGGER = 7;
    public const int CREATE_VIEW = 8;
    public const int DELETE = 9;
    public const int DROP_INDEX = 10;
    public const int DROP_TABLE = 11;
    public const int DROP_TEMP_INDEX = 12;
    public const int DROP_TEMP_TABLE = 13;
    public const int DROP_TEMP_TRIGGER = 14;
    public const int DROP_TEMP_VIEW = 15;
    public const int DROP_TRIGGER = 16;
    public const int DROP_VIEW = 17;
    public const int INSERT = 18;
    public const int PRAGMA = 19;
    public const int READ = 20;
    public const int SELECT = 21;
    public const int TRANSACTION = 22;
    public const int UPDATE = 23;
    public const int ATTACH = 24;
    public const int DETACH = 25;
    public const int ALTER_TABLE = 26;
    public const int REINDEX = 27;
    public const int ANALYZE = 28;
    public const int CREATE_VTABLE = 29;
    public const int DROP_VTABLE = 30;
    public const int FUNCTION = 31;
    public const int SAVEPOINT = 32;
    public const int COPY = 0;
    public const int RECURSIVE = 33;

    #[Alias('SQLite3::open')] public function __construct(
        #[Path] string $filename,
        int $flags = SQLITE3_OPEN_READWRITE | SQLITE3_OPEN_CREATE,
        string $encryptionKey = "",
    ) {}
    #[Tentative] public function open(
        #[Path] string $filename,
        int $flags = SQLITE3_OPEN_READWRITE | SQLITE3_OPEN_CREATE,
        string $encryptionKey = "",
    ): void {}
    #[Tentative] public function close(): bool {}
    #[Tentative] public static function version(): array {}
    #[Tentative] public function lastInsertRowID(): int {}
    #[Tentative] public function lastErrorCode(): int {}
    #[Tentative] public function lastExtendedErrorCode(): int {}
    #[Tentative] public function lastErrorMsg(): string {}
    #[Tentative] public function changes(): int {}
    #[Tentative] public function busyTimeout(int $milliseconds): bool {}
    #[Tentative] public function loadExtension(#[Path] string $name): bool {}
    #[Tentative] public function backup(
        SQLite3 $destination,
        #[Path] string $sourceDatabase = "main",
        #[Path] string $destinationDatabase = "main",
    ): bool {}
    #[Tentative] public static function escapeString(string $string): string {}
    #[Tentative] public function prepare(string $query): SQLite3Stmt|false {}
    #[Tentative] public function exec(string $query): bool {}
    #[Tentative] public function query(string $query): SQLite3Result|false {}
    #[Tentative] public function querySingle(string $query, bool $entireRow = false): mixed {}
    #[Tentative] public function createFunction(
        string $name,
        callable $callback,
        int $argCount = -1,
        int $flags = 0,
    ): bool {}
    #[Tentative] public function createAggregate(
        string $name,
        callable $stepCallback,
        callable $finalCallback,
        int $argCount = -1,
    ): bool {}
    #[Tentative] public function createCollation(string $name, callable $callback): bool {}
    public function openBlob(
        string $table,
        string $column,
        int $rowid,
        #[Path] string $database = "main",
        int $flags = SQLITE3_OPEN_READONLY,
    ) {}
    #[Tentative] public function enableExceptions(bool $enable = false): bool {}
    #[Tentative] public function enableExtendedResultCodes(bool $enable = true): bool {}
    #[Tentative] public function setAuthorizer(?callable $callback): bool {}
}

#[Handlers, NotSerializable, NotCloneable]
class SQLite3Stmt
{
    public const int EXPLAIN_MODE_PREPARED = 0;
    public const int EXPLAIN_MODE_EXPLAIN = 1;
    public const int EXPLAIN_MODE_EXPLAIN_QUERY_PLAN = 2;

    private function __construct(SQLite3 $sqlite3, string $query) {}
    #[Tentative] public function bindParam(string|int $param, mixed &$var, int $type = SQLITE3_TEXT): bool {}
    #[Tentative] public function bindValue(string|int $param, mixed $value, int $type = SQLITE3_TEXT): bool {}
    #[Tentative] public function clear(): bool {}
    #[Tentative] public function close(): true {}
    #[Tentative] public function execute(): SQLite3Result|false {}
    #[Tentative] public function getSQL(bool $expand = false): string|false {}
    #[Tentative] public function paramCount(): int {}
    #[Tentative] public function readOnly(): bool {}
    #[Tentative] public function reset(): bool {}
    public function busy(): bool {}
    public function explain(): int {}
    public function setExplain(int $mode): bool {}
}

#[Handlers, NotSerializable, NotCloneable]
class SQLite3Result
{
    private function __construct() {}
    #[Tentative] public function numColumns(): int {}
    #[Tentative] public function columnName(int $column): string|false {}
    #[Tentative] public function columnType(int $column): int|false {}
    #[Tentative] public function fetchArray(int $mode = SQLITE3_BOTH): array|false {}
    public function fetchAll(int $mode = SQLITE3_BOTH): array|false {}
    #[Tentative] public function reset(): bool {}
    #[Tentative] public function finalize(): true {}
}
