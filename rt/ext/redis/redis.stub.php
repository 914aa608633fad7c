<?php

// The signatures are those of phpredis 5.3.7, which the proxies of frameworks override. Many of its methods take more
// than they declare, so what counts is each one's description: command.h gives the grammar.

declare(heavy=1, offers=1);

class RedisException extends Exception {}

#[Handlers, NotCloneable, NotSerializable]
class Redis
{
    const REDIS_NOT_FOUND = 0;
    const REDIS_STRING = 1;
    const REDIS_SET = 2;
    const REDIS_LIST = 3;
    const REDIS_ZSET = 4;
    const REDIS_HASH = 5;
    const REDIS_STREAM = 6;
    const PIPELINE = 2;
    const ATOMIC = 0;
    const MULTI = 1;
    const OPT_SERIALIZER = 1;
    const OPT_PREFIX = 2;
    const OPT_READ_TIMEOUT = 3;
    const OPT_TCP_KEEPALIVE = 6;
    const OPT_COMPRESSION = 7;
    const OPT_REPLY_LITERAL = 8;
    const OPT_COMPRESSION_LEVEL = 9;
    const OPT_NULL_MULTIBULK_AS_NULL = 10;
    const SERIALIZER_NONE = 0;
    const SERIALIZER_PHP = 1;
    const SERIALIZER_JSON = 4;
    const COMPRESSION_NONE = 0;
    const COMPRESSION_LZF = 1;
    const COMPRESSION_ZSTD = 2;
    const COMPRESSION_ZSTD_MIN = 1;
    const COMPRESSION_ZSTD_DEFAULT = 3;
    const COMPRESSION_ZSTD_MAX = 22;
    const COMPRESSION_LZ4 = 3;
    const OPT_SCAN = 4;
    const SCAN_RETRY = 1;
    const SCAN_NORETRY = 0;
    const SCAN_PREFIX = 2;
    const SCAN_NOPREFIX = 3;
    const AFTER = 'after';
    const BEFORE = 'before';
    const OPT_MAX_RETRIES = 11;
    const OPT_BACKOFF_ALGORITHM = 12;
    const BACKOFF_ALGORITHM_DEFAULT = 0;
    const BACKOFF_ALGORITHM_CONSTANT = 6;
    const BACKOFF_ALGORITHM_UNIFORM = 5;
    const BACKOFF_ALGORITHM_EXPONENTIAL = 4;
    const BACKOFF_ALGORITHM_FULL_JITTER = 2;
    const BACKOFF_ALGORITHM_EQUAL_JITTER = 3;
    const BACKOFF_ALGORITHM_DECORRELATED_JITTER = 1;
    const OPT_BACKOFF_BASE = 13;
    const OPT_BACKOFF_CAP = 14;

    // Connections.
    function __construct() {}
    function __destruct() {}
    #[ServedBy('redis_connect', ''), OpensUrl]
    function connect($host, $port = UNKNOWN, $timeout = UNKNOWN, $retry_interval = UNKNOWN) {}
    #[ServedBy('redis_connect', 'persistent'), OpensUrl]
    function pconnect($host, $port = UNKNOWN, $timeout = UNKNOWN) {}
    function close() {}
    function isConnected() {}
    function getHost() {}
    function getPort() {}
    function getDBNum() {}
    function getTimeout() {}
    function getReadTimeout() {}
    function getPersistentID() {}
    function getAuth() {}
    function getLastError() {}
    function clearLastError() {}
    function getMode() {}
    function getOption($option) {}
    #[LooksUpNames] function setOption($option, $value) {}
    function _prefix($key) {}
    function _serialize($value) {}
    function _unserialize($value) {}
    function _pack($value) {}
    function _unpack($value) {}
    function _compress($value) {}
    function _uncompress($value) {}
    #[ServedBy('redis_run', 'AUTH credentials: logged-in')] function auth($auth) {}
    #[ServedBy('redis_run', 'SELECT int: selected')] function select($dbindex) {}
    #[ServedBy('redis_run', 'PING text?')] function ping() {}
    #[ServedBy('redis_run', 'ECHO text: value')] function echo($msg) {}
    #[ServedBy('redis_run', 'text any...?')] function rawcommand($cmd, ...$args) {}

    // Transactions, pipelines and scripts.
    function multi($mode = UNKNOWN) {}
    function pipeline() {}
    function exec() {}
    function discard() {}
    #[ServedBy('redis_run', 'WATCH key...: ok')] function watch($key, ...$other_keys) {}
    #[ServedBy('redis_run', 'UNWATCH: ok')] function unwatch() {}
    #[ServedBy('redis_run', 'EVAL text int?0@3 script-arguments?@2')]
    function eval($script, $args = UNKNOWN, $num_keys = UNKNOWN) {}
    #[ServedBy('redis_run', 'EVALSHA text int?0@3 script-arguments?@2')]
    function evalsha($script_sha, $args = UNKNOWN, $num_keys = UNKNOWN) {}
    #[ServedBy('redis_run', 'SCRIPT text any...?')] function script($cmd, ...$args) {}

    // Keys.
    #[ServedBy('redis_run', 'DEL key...')] function del($key, ...$other_keys) {}
    #[ServedBy('redis_run', 'UNLINK key...')] function unlink($key, ...$other_keys) {}
    #[ServedBy('redis_run', 'EXISTS key...')] function exists($key, ...$other_keys) {}
    #[ServedBy('redis_run', 'TYPE key: type')] function type($key) {}
    #[ServedBy('redis_run', 'KEYS key')] function keys($pattern) {}
    #[ServedBy('redis_run', 'RANDOMKEY')] function randomKey() {}
    #[ServedBy('redis_scan', 'SCAN cursor MATCH=pattern? COUNT=positive? TYPE=text?')]
    function scan(&$i_iterator, $str_pattern = UNKNOWN, $i_count = UNKNOWN) {}
    #[ServedBy('redis_run', 'EXPIRE key int: bool')] function expire($key, $timeout) {}
    #[ServedBy('redis_run', 'EXPIREAT key int: bool')] function expireAt($key, $timestamp) {}
    #[ServedBy('redis_run', 'PEXPIRE key int: bool')] function pexpire($key, $timestamp) {}
    #[ServedBy('redis_run', 'PEXPIREAT key int: bool')] function pexpireAt($key, $timestamp) {}
    #[ServedBy('redis_run', 'PERSIST key: bool')] function persist($key) {}
    #[ServedBy('redis_run', 'TTL key')] function ttl($key) {}
    #[ServedBy('redis_run', 'PTTL key')] function pttl($key) {}
    #[ServedBy('redis_run', 'RENAME key key: ok')] function rename($key, $newkey) {}
    #[ServedBy('redis_run', 'RENAMENX key key: bool')] function renameNx($key, $newkey) {}
    #[ServedBy('redis_run', 'MOVE key int: bool')] function move($key, $dbindex) {}
    #[ServedBy('redis_run', 'DUMP key')] function dump($key) {}
    #[ServedBy('redis_run', 'RESTORE key int text: ok')] function restore($ttl, $key, $value) {}
    #[ServedBy('redis_run', 'OBJECT text key')] function object($field, $key) {}
    #[ServedBy('redis_run', 'SORT key sort-options?')] function sort($key, array $options = UNKNOWN) {}
    #[ServedBy('redis_run', 'MIGRATE text int blank int int COPY=flag? REPLACE=flag? KEYS=keys@3: ok')]
    function migrate($host, $port, $key, $db, $timeout, $copy = UNKNOWN, $replace = UNKNOWN) {}
    #[ServedBy('redis_run', 'DEBUG OBJECT key: status')] function debug($key) {}

    // Strings and bits.
    #[ServedBy('redis_run', 'GET key: value')] function get($key) {}
    #[ServedBy('redis_run', 'SET key value set-options?: ok')] function set($key, $value, $opts = UNKNOWN) {}
    #[ServedBy('redis_run', 'SETEX key int value: ok')] function setex($key, $expire, $value) {}
    #[ServedBy('redis_run', 'PSETEX key int value: ok')] function psetex($key, $expire, $value) {}
    #[ServedBy('redis_run', 'SETNX key value: bool')] function setnx($key, $value) {}
    #[ServedBy('redis_run', 'GETSET key value: value')] function getSet($key, $value) {}
    #[ServedBy('redis_run', 'MGET key[]: value')] function mget(array $keys) {}
    #[ServedBy('redis_run', 'MSET key-values: ok')] function mset(array $pairs) {}
    #[ServedBy('redis_run', 'MSETNX key-values: bool')] function msetnx(array $pairs) {}
    #[ServedBy('redis_run', 'APPEND key value')] function append($key, $value) {}
    #[ServedBy('redis_run', 'STRLEN key')] function strlen($key) {}
    #[ServedBy('redis_run', 'GETRANGE key int int: value')] function getRange($key, $start, $end) {}
    #[ServedBy('redis_run', 'SETRANGE key int text')] function setRange($key, $offset, $value) {}
    #[ServedBy('redis_run', 'INCRBY key int?1')] function incr($key) {}
    #[ServedBy('redis_run', 'INCRBY key int')] function incrBy($key, $value) {}
    #[ServedBy('redis_run', 'DECRBY key int?1')] function decr($key) {}
    #[ServedBy('redis_run', 'DECRBY key int')] function decrBy($key, $value) {}
    #[ServedBy('redis_run', 'INCRBYFLOAT key float: number')] function incrByFloat($key, $value) {}
    #[ServedBy('redis_run', 'GETBIT key int')] function getBit($key, $offset) {}
    #[ServedBy('redis_run', 'SETBIT key int bit')] function setBit($key, $offset, $value) {}
    #[ServedBy('redis_run', 'BITCOUNT key int?0 int?-1')] function bitcount($key) {}
    #[ServedBy('redis_run', 'BITOP text key key...')] function bitop($operation, $ret_key, $key, ...$other_keys) {}
    #[ServedBy('redis_run', 'BITPOS key bit int? int?')]
    function bitpos($key, $bit, $start = UNKNOWN, $end = UNKNOWN) {}
    #[ServedBy('redis_run', 'PFADD key value[]')] function pfadd($key, array $elements) {}
    #[ServedBy('redis_run', 'PFCOUNT key...')] function pfcount($key) {}
    #[ServedBy('redis_run', 'PFMERGE key key[]: ok')] function pfmerge($dstkey, array $keys) {}

    // Hashes.
    #[ServedBy('redis_run', 'HGET key text: value')] function hGet($key, $member) {}
    #[ServedBy('redis_run', 'HSET key text value')] function hSet($key, $member, $value) {}
    #[ServedBy('redis_run', 'HSETNX key text value: bool')] function hSetNx($key, $member, $value) {}
    #[ServedBy('redis_run', 'HDEL key any...')] function hDel($key, $member, ...$other_members) {}
    #[ServedBy('redis_run', 'HEXISTS key text: bool')] function hExists($key, $member) {}
    #[ServedBy('redis_run', 'HGETALL key: hash')] function hGetAll($key) {}
    #[ServedBy('redis_run', 'HKEYS key')] function hKeys($key) {}
    #[ServedBy('redis_run', 'HVALS key: value')] function hVals($key) {}
    #[ServedBy('redis_run', 'HLEN key')] function hLen($key) {}
    #[ServedBy('redis_run', 'HSTRLEN key text')] function hStrLen($key, $member) {}
    #[ServedBy('redis_run', 'HMGET key any[]: fields')] function hMget($key, array $keys) {}
    #[ServedBy('redis_run', 'HMSET key field-values: ok')] function hMset($key, array $pairs) {}
    #[ServedBy('redis_run', 'HINCRBY key text int')] function hIncrBy($key, $member, $value) {}
    #[ServedBy('redis_run', 'HINCRBYFLOAT key text float: number')] function hIncrByFloat($key, $member, $value) {}
    #[ServedBy('redis_scan', 'HSCAN key cursor MATCH=pattern? COUNT=positive?: hash')]
    function hscan($str_key, &$i_iterator, $str_pattern = UNKNOWN, $i_count = UNKNOWN) {}

    // Lists.
    #[ServedBy('redis_run', 'LPUSH key value value...?')] function lPush($key, $value) {}
    #[ServedBy('redis_run', 'RPUSH key value value...?')] function rPush($key, $value) {}
    #[ServedBy('redis_run', 'LPUSHX key value')] function lPushx($key, $value) {}
    #[ServedBy('redis_run', 'RPUSHX key value')] function rPushx($key, $value) {}
    #[ServedBy('redis_run', 'LPOP key: value')] function lPop($key) {}
    #[ServedBy('redis_run', 'RPOP key: value')] function rPop($key) {}
    #[ServedBy('redis_run', 'BLPOP awaited-keys other...: value')]
    function blPop($key, $timeout_or_key, ...$extra_args) {}
    #[ServedBy('redis_run', 'BRPOP awaited-keys other...: value')]
    function brPop($key, $timeout_or_key, ...$extra_args) {}
    #[ServedBy('redis_run', 'RPOPLPUSH key key: value')] function rpoplpush($src, $dst) {}
    #[ServedBy('redis_run', 'BRPOPLPUSH key key int: value')] function brpoplpush($src, $dst, $timeout) {}
    #[ServedBy('redis_run', 'LLEN key')] function lLen($key) {}
    #[ServedBy('redis_run', 'LINDEX key int: value')] function lindex($key, $index) {}
    #[ServedBy('redis_run', 'LSET key int value: ok')] function lSet($key, $index, $value) {}
    #[ServedBy('redis_run', 'LINSERT key text value value')] function lInsert($key, $position, $pivot, $value) {}
    #[ServedBy('redis_run', 'LRANGE key int int: value')] function lrange($key, $start, $end) {}
    #[ServedBy('redis_run', 'LREM key int?0@3 value@2')] function lrem($key, $value, $count) {}
    #[ServedBy('redis_run', 'LTRIM key int int: ok')] function ltrim($key, $start, $stop) {}

    // Sets.
    #[ServedBy('redis_run', 'SADD key value value...?')] function sAdd($key, $value) {}
    #[ServedBy('redis_run', 'SADD key value[]')] function sAddArray($key, array $options) {}
    #[ServedBy('redis_run', 'SREM key value value...?')] function srem($key, $member, ...$other_members) {}
    #[ServedBy('redis_run', 'SCARD key')] function scard($key) {}
    #[ServedBy('redis_run', 'SISMEMBER key value: bool')] function sismember($key, $value) {}
    #[ServedBy('redis_run', 'SMISMEMBER key value value...?')] function sMisMember($key, $member, ...$other_members) {}
    #[ServedBy('redis_run', 'SMEMBERS key: value')] function sMembers($key) {}
    #[ServedBy('redis_run', 'SMOVE key key value: bool')] function sMove($src, $dst, $value) {}
    #[ServedBy('redis_run', 'SPOP key int?: value')] function sPop($key) {}
    #[ServedBy('redis_run', 'SRANDMEMBER key int?: value')] function sRandMember($key, $count = UNKNOWN) {}
    #[ServedBy('redis_run', 'SDIFF key...: value')] function sDiff($key, ...$other_keys) {}
    #[ServedBy('redis_run', 'SINTER key...: value')] function sInter($key, ...$other_keys) {}
    #[ServedBy('redis_run', 'SUNION key...: value')] function sUnion($key, ...$other_keys) {}
    #[ServedBy('redis_run', 'SDIFFSTORE key...')] function sDiffStore($dst, $key, ...$other_keys) {}
    #[ServedBy('redis_run', 'SINTERSTORE key...')] function sInterStore($dst, $key, ...$other_keys) {}
    #[ServedBy('redis_run', 'SUNIONSTORE key...')] function sUnionStore($dst, $key, ...$other_keys) {}
    #[ServedBy('redis_scan', 'SSCAN key cursor MATCH=pattern? COUNT=positive?: value')]
    function sscan($str_key, &$i_iterator, $str_pattern = UNKNOWN, $i_count = UNKNOWN) {}

    // Sorted sets and places.
    #[ServedBy('redis_run', 'ZADD key scored-members other...: number')]
    function zAdd($key, $score, $value, ...$extra_args) {}
    #[ServedBy('redis_run', 'ZREM key value value...?')] function zRem($key, $member, ...$other_members) {}
    #[ServedBy('redis_run', 'ZCARD key')] function zCard($key) {}
    #[ServedBy('redis_run', 'ZCOUNT key any any')] function zCount($key, $min, $max) {}
    #[ServedBy('redis_run', 'ZLEXCOUNT key text text')] function zLexCount($key, $min, $max) {}
    #[ServedBy('redis_run', 'ZSCORE key value: number')] function zScore($key, $member) {}
    #[ServedBy('redis_run', 'ZINCRBY key float value: number')] function zIncrBy($key, $value, $member) {}
    #[ServedBy('redis_run', 'ZRANK key value')] function zRank($key, $member) {}
    #[ServedBy('redis_run', 'ZREVRANK key value')] function zRevRank($key, $member) {}
    #[ServedBy('redis_run', 'ZRANGE key int int range-options?: value')]
    function zRange($key, $start, $end, $scores = UNKNOWN) {}
    #[ServedBy('redis_run', 'ZREVRANGE key int int range-options?: value')]
    function zRevRange($key, $start, $end, $scores = UNKNOWN) {}
    #[ServedBy('redis_run', 'ZRANGEBYSCORE key any any range-options?: value')]
    function zRangeByScore($key, $start, $end, array $options = UNKNOWN) {}
    #[ServedBy('redis_run', 'ZREVRANGEBYSCORE key any any range-options?: value')]
    function zRevRangeByScore($key, $start, $end, array $options = UNKNOWN) {}
    #[ServedBy('redis_run', 'ZRANGEBYLEX key text text LIMIT=int? int?: value')]
    function zRangeByLex($key, $min, $max, $offset = UNKNOWN, $limit = UNKNOWN) {}
    #[ServedBy('redis_run', 'ZREVRANGEBYLEX key text text LIMIT=int? int?: value')]
    function zRevRangeByLex($key, $min, $max, $offset = UNKNOWN, $limit = UNKNOWN) {}
    #[ServedBy('redis_run', 'ZREMRANGEBYLEX key text text')] function zRemRangeByLex($key, $min, $max) {}
    #[ServedBy('redis_run', 'ZREMRANGEBYRANK key int int')] function zRemRangeByRank($key, $start, $end) {}
    #[ServedBy('redis_run', 'ZREMRANGEBYSCORE key any any')] function zRemRangeByScore($key, $min, $max) {}
    #[ServedBy('redis_run', 'ZPOPMIN key positive?: scores')] function zPopMin($key) {}
    #[ServedBy('redis_run', 'ZPOPMAX key positive?: scores')] function zPopMax($key) {}
    #[ServedBy('redis_run', 'BZPOPMIN awaited-keys other...: value')]
    function bzPopMin($key, $timeout_or_key, ...$extra_args) {}
    #[ServedBy('redis_run', 'BZPOPMAX awaited-keys other...: value')]
    function bzPopMax($key, $timeout_or_key, ...$extra_args) {}
    #[ServedBy('redis_run', 'ZINTERSTORE key counted-keys WEIGHTS=weights? AGGREGATE=text?')]
    function zinterstore($key, array $keys, ?array $weights = UNKNOWN, $aggregate = UNKNOWN) {}
    #[ServedBy('redis_run', 'ZUNIONSTORE key counted-keys WEIGHTS=weights? AGGREGATE=text?')]
    function zunionstore($key, array $keys, ?array $weights = UNKNOWN, $aggregate = UNKNOWN) {}
    #[ServedBy('redis_scan', 'ZSCAN key cursor MATCH=pattern? COUNT=positive?: scores')]
    function zscan($str_key, &$i_iterator, $str_pattern = UNKNOWN, $i_count = UNKNOWN) {}
    #[ServedBy('redis_run', 'GEOADD key value value value...')]
    function geoadd($key, $lng, $lat, $member, ...$other_triples) {}
    #[ServedBy('redis_run', 'GEODIST key text text text?: number')]
    function geodist($key, $src, $dst, $unit = UNKNOWN) {}
    #[ServedBy('redis_run', 'GEOHASH key value value...?')] function geohash($key, $member, ...$other_members) {}
    #[ServedBy('redis_run', 'GEOPOS key value value...?')] function geopos($key, $member, ...$other_members) {}
    #[ServedBy('redis_run', 'GEORADIUS key float float float text options?')]
    function georadius($key, $lng, $lan, $radius, $unit, array $opts = UNKNOWN) {}
    #[ServedBy('redis_run', 'GEORADIUSBYMEMBER key text float text options?')]
    function georadiusbymember($key, $member, $radius, $unit, array $opts = UNKNOWN) {}
    #[ServedBy('redis_run', 'GEORADIUS_RO key float float float text options?')]
    function georadius_ro($key, $lng, $lan, $radius, $unit, array $opts = UNKNOWN) {}
    #[ServedBy('redis_run', 'GEORADIUSBYMEMBER_RO key text float text options?')]
    function georadiusbymember_ro($key, $member, $radius, $unit, array $opts = UNKNOWN) {}

    // Streams.
    #[ServedBy('redis_run', 'XADD key limit?@4 other?@5 text@2 field-values@3')]
    function xadd($str_key, $str_id, array $arr_fields, $i_maxlen = UNKNOWN, $boo_approximate = UNKNOWN) {}
    #[ServedBy('redis_run', 'XLEN key')] function xlen($key) {}
    #[ServedBy('redis_run', 'XDEL key any[]')] function xdel($str_key, array $arr_ids) {}
    #[ServedBy('redis_run', 'XTRIM key MAXLEN ~=flag?@3 int@2')]
    function xtrim($str_key, $i_maxlen, $boo_approximate = UNKNOWN) {}
    #[ServedBy('redis_run', 'XRANGE key text text COUNT=natural?: entries')]
    function xrange($str_key, $str_start, $str_end, $i_count = UNKNOWN) {}
    #[ServedBy('redis_run', 'XREVRANGE key text text COUNT=natural?: entries')]
    function xrevrange($str_key, $str_start, $str_end, $i_count = UNKNOWN) {}
    #[ServedBy('redis_run', 'XREAD COUNT=natural?@2 BLOCK=natural?@3 STREAMS=streams@1: streams')]
    function xread(array $arr_streams, $i_count = UNKNOWN, $i_block = UNKNOWN) {}
    #[ServedBy('redis_run', 'XREADGROUP GROUP text text COUNT=int?@4 BLOCK=int?@5 STREAMS=streams@3: streams')]
    function xreadgroup($str_group, $str_consumer, array $arr_streams, $i_count = UNKNOWN, $i_block = UNKNOWN) {}
    #[ServedBy('redis_run', 'XGROUP text key? text? text? MKSTREAM=flag?')]
    function xgroup($str_operation, $str_key = UNKNOWN, $str_arg1 = UNKNOWN, $str_arg2 = UNKNOWN, $str_arg3 = UNKNOWN) {}
    #[ServedBy('redis_run', 'XACK key text any[]')] function xack($str_key, $str_group, array $arr_ids) {}
    #[ServedBy('redis_run', 'XPENDING key text text? text? natural? text?')]
    function xpending($str_key, $str_group, $str_start = UNKNOWN, $str_end = UNKNOWN, $i_count = UNKNOWN, $str_consumer = UNKNOWN) {}
    #[ServedBy('redis_run', 'XCLAIM key text text int any[] options?: entries')]
    function xclaim($str_key, $str_group, $str_consumer, $i_min_idle, array $arr_ids, array $arr_opts = UNKNOWN) {}
    #[ServedBy('redis_run', 'XINFO text key? text? COUNT=natural?: facts')]
    function xinfo($str_cmd, $str_key = UNKNOWN, $str_group = UNKNOWN) {}

    // Messages.
    #[ServedBy('redis_run', 'PUBLISH key text')] function publish($channel, $message) {}
    #[ServedBy('redis_run', 'PUBSUB text key...?: subscribers')] function pubsub($cmd, ...$args) {}
    #[ServedBy('redis_subscribe', 'SUBSCRIBE key[] other')] function subscribe(array $channels, $callback) {}
    #[ServedBy('redis_subscribe', 'PSUBSCRIBE key[] other')] function psubscribe(array $patterns, $callback) {}
    #[ServedBy('redis_unsubscribe', 'UNSUBSCRIBE key...?')] function unsubscribe($channel, ...$other_channels) {}
    #[ServedBy('redis_unsubscribe', 'PUNSUBSCRIBE key...?')] function punsubscribe($pattern, ...$other_patterns) {}

    // The server.
    #[ServedBy('redis_run', 'INFO text?: info')] function info($option = UNKNOWN) {}
    #[ServedBy('redis_run', 'CONFIG text text text?: pairs')] function config($cmd, $key, $value = UNKNOWN) {}
    #[ServedBy('redis_run', 'CLIENT text any...?: clients')] function client($cmd, ...$args) {}
    #[ServedBy('redis_run', 'COMMAND any...?')] function command(...$args) {}
    #[ServedBy('redis_run', 'DBSIZE')] function dbSize() {}
    #[ServedBy('redis_run', 'FLUSHDB ASYNC=flag?: ok')] function flushDB($async = UNKNOWN) {}
    #[ServedBy('redis_run', 'FLUSHALL ASYNC=flag?: ok')] function flushAll($async = UNKNOWN) {}
    #[ServedBy('redis_run', 'SWAPDB int int: ok')] function swapdb($srcdb, $dstdb) {}
    #[ServedBy('redis_run', 'TIME')] function time() {}
    #[ServedBy('redis_run', 'ROLE')] function role() {}
    #[ServedBy('redis_run', 'WAIT int int')] function wait($numslaves, $timeout) {}
    #[ServedBy('redis_run', 'SAVE: ok')] function save() {}
    #[ServedBy('redis_run', 'BGSAVE: ok')] function bgSave() {}
    #[ServedBy('redis_run', 'BGREWRITEAOF: ok')] function bgrewriteaof() {}
    #[ServedBy('redis_run', 'LASTSAVE')] function lastSave() {}
    #[ServedBy('redis_run', 'SLOWLOG text int?')] function slowlog($arg, $option = UNKNOWN) {}
    #[ServedBy('redis_run', 'SLAVEOF master?NO,ONE other?: ok')] function slaveof($host = UNKNOWN, $port = UNKNOWN) {}
    #[ServedBy('redis_run', 'ACL text any...?: access')] function acl($subcmd, ...$args) {}

    // Old names.
    #[\Deprecated, Alias('Redis::del')] function delete() {}
    #[\Deprecated, Alias('Redis::eval')] function evaluate() {}
    #[\Deprecated, Alias('Redis::evalsha')] function evaluateSha() {}
    #[\Deprecated, Alias('Redis::keys')] function getKeys() {}
    #[\Deprecated, Alias('Redis::mget')] function getMultiple() {}
    #[\Deprecated, Alias('Redis::lindex')] function lGet() {}
    #[\Deprecated, Alias('Redis::lrange')] function lGetRange() {}
    #[\Deprecated, Alias('Redis::lrem')] function lRemove() {}
    #[\Deprecated, Alias('Redis::lLen')] function lSize() {}
    #[\Deprecated, Alias('Redis::ltrim')] function listTrim() {}
    #[\Deprecated, Alias('Redis::connect'), OpensUrl] function open() {}
    #[\Deprecated, Alias('Redis::pconnect'), OpensUrl] function popen() {}
    #[\Deprecated, Alias('Redis::rename')] function renameKey() {}
    #[\Deprecated, Alias('Redis::sismember')] function sContains() {}
    #[\Deprecated, Alias('Redis::sMembers')] function sGetMembers() {}
    #[\Deprecated, Alias('Redis::srem')] function sRemove() {}
    #[\Deprecated, Alias('Redis::scard')] function sSize() {}
    #[\Deprecated, Alias('Redis::echo')] function sendEcho() {}
    #[\Deprecated, Alias('Redis::expire')] function setTimeout() {}
    #[\Deprecated, Alias('Redis::getRange')] function substr() {}
    #[\Deprecated, Alias('Redis::zRem')] function zDelete() {}
    #[\Deprecated, Alias('Redis::zRemRangeByRank')] function zDeleteRangeByRank($key, $min, $max) {}
    #[\Deprecated, Alias('Redis::zRemRangeByScore')] function zDeleteRangeByScore() {}
    #[\Deprecated, Alias('Redis::zinterstore')] function zInter() {}
    #[\Deprecated, Alias('Redis::zRem')] function zRemove() {}
    #[\Deprecated, Alias('Redis::zRemRangeByScore')] function zRemoveRangeByScore() {}
    #[\Deprecated, Alias('Redis::zRevRange')] function zReverseRange() {}
    #[\Deprecated, Alias('Redis::zCard')] function zSize() {}
    #[\Deprecated, Alias('Redis::zunionstore')] function zUnion() {}
    #[\Deprecated, ServedBy('redis_run', 'SORT key BY=word? get-patterns? window? other? STORE=word? ASC')]
    function sortAsc($key, $pattern = UNKNOWN, $get = UNKNOWN, $start = UNKNOWN, $end = UNKNOWN, $getList = UNKNOWN) {}
    #[\Deprecated, ServedBy('redis_run', 'SORT key BY=word? get-patterns? window? other? STORE=word? ASC ALPHA')]
    function sortAscAlpha($key, $pattern = UNKNOWN, $get = UNKNOWN, $start = UNKNOWN, $end = UNKNOWN, $getList = UNKNOWN) {}
    #[\Deprecated, ServedBy('redis_run', 'SORT key BY=word? get-patterns? window? other? STORE=word? DESC')]
    function sortDesc($key, $pattern = UNKNOWN, $get = UNKNOWN, $start = UNKNOWN, $end = UNKNOWN, $getList = UNKNOWN) {}
    #[\Deprecated, ServedBy('redis_run', 'SORT key BY=word? get-patterns? window? other? STORE=word? DESC ALPHA')]
    function sortDescAlpha($key, $pattern = UNKNOWN, $get = UNKNOWN, $start = UNKNOWN, $end = UNKNOWN, $getList = UNKNOWN) {}
}
