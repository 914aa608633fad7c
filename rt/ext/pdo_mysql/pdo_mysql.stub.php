<?php

declare(heavy=1, needs='pdo mysqlnd', offers=1);

namespace Pdo;

#[NotSerializable, StrictProperties]
class Mysql extends \PDO {
    public const int ATTR_USE_BUFFERED_QUERY = 1000;
    public const int ATTR_LOCAL_INFILE = 1001;
    public const int ATTR_INIT_COMMAND = 1002;
    public const int ATTR_COMPRESS = 1003;
    public const int ATTR_DIRECT_QUERY = 1004;
    public const int ATTR_FOUND_ROWS = 1005;
    public const int ATTR_IGNORE_SPACE = 1006;
    public const int ATTR_SSL_KEY = 1007;
    public const int ATTR_SSL_CERT = 1008;
    public const int ATTR_SSL_CA = 1009;
    public const int ATTR_SSL_CAPATH = 1010;
    public const int ATTR_SSL_CIPHER = 1011;
    public const int ATTR_SERVER_PUBLIC_KEY = 1012;
    public const int ATTR_MULTI_STATEMENTS = 1013;
    public const int ATTR_SSL_VERIFY_SERVER_CERT = 1014;
    public const int ATTR_LOCAL_INFILE_DIRECTORY = 1015;
    public function getWarningCount(): int {}
}
