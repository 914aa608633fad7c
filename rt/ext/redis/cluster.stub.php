<?php

class RedisClusterException extends Exception {}

#[Handlers, NotCloneable, NotSerializable]
#[Borrows('Redis', '
    REDIS_NOT_FOUND REDIS_STRING REDIS_SET REDIS_LIST REDIS_ZSET REDIS_HASH REDIS_STREAM ATOMIC MULTI OPT_SERIALIZER
    OPT_PREFIX OPT_READ_TIMEOUT OPT_TCP_KEEPALIVE OPT_COMPRESSION OPT_REPLY_LITERAL OPT_COMPRESSION_LEVEL
    OPT_NULL_MULTIBULK_AS_NULL SERIALIZER_NONE SERIALIZER_PHP SERIALIZER_JSON COMPRESSION_NONE COMPRESSION_LZF
    COMPRESSION_ZSTD COMPRESSION_ZSTD_MIN COMPRESSION_ZSTD_DEFAULT COMPRESSION_ZSTD_MAX COMPRESSION_LZ4 OPT_SCAN
    SCAN_RETRY SCAN_NORETRY SCAN_PREFIX SCAN_NOPREFIX AFTER BEFORE OPT_MAX_RETRIES OPT_BACKOFF_ALGORITHM
    BACKOFF_ALGORITHM_DEFAULT BACKOFF_ALGORITHM_CONSTANT BACKOFF_ALGORITHM_UNIFORM BACKOFF_ALGORITHM_EXPONENTIAL
    BACKOFF_ALGORITHM_FULL_JITTER BACKOFF_ALGORITHM_EQUAL_JITTER BACKOFF_ALGORITHM_DECORRELATED_JITTER
    OPT_BACKOFF_BASE OPT_BACKOFF_CAP

    _prefix _serialize _unserialize _compress _uncompress _pack _unpack append bitcount bitop bitpos blpop brpop
    brpoplpush clearlasterror bzpopmax bzpopmin command decr decrby del dump eval evalsha expire expireat geoadd
    geodist geohash geopos georadius georadius_ro georadiusbymember georadiusbymember_ro get getbit getlasterror
    getmode getoption getrange getset hdel hexists hget hgetall hincrby hincrbyfloat hkeys hlen hmget hmset hscan hset
    hsetnx hstrlen hvals incr incrby incrbyfloat keys lindex linsert llen lpop lpush lpushx lrange lset ltrim mget
    mset object persist pexpire pexpireat pfadd pfcount pfmerge psetex psubscribe pttl publish punsubscribe rename
    renamenx restore rpop rpoplpush rpush rpushx sadd saddarray scard sdiff sdiffstore set setbit setex setnx
    setoption setrange sinter sinterstore sismember smembers smove sort spop srandmember sscan strlen subscribe sunion
    sunionstore ttl type unsubscribe unlink unwatch watch xack xadd xclaim xdel xgroup xinfo xlen xpending xrange
    xread xreadgroup xrevrange xtrim zadd zcard zcount zincrby zinterstore zlexcount zpopmax zpopmin zrange
    zrangebylex zrangebyscore zrank zrem zremrangebylex zremrangebyscore zrevrange zrevrangebylex zrevrangebyscore
    zrevrank zscan zscore zunionstore
')]
class RedisCluster
{
    const OPT_SLAVE_FAILOVER = 5;
    const FAILOVER_NONE = 0;
    const FAILOVER_ERROR = 1;
    const FAILOVER_DISTRIBUTE = 2;
    const FAILOVER_DISTRIBUTE_SLAVES = 3;

    #[ServedBy('redis_cluster_construct', ''), OpensUrl]
    function __construct(
        $name,
        array $seeds = UNKNOWN,
        $timeout = UNKNOWN,
        $read_timeout = UNKNOWN,
        $persistent = UNKNOWN,
        $auth = UNKNOWN,
    ) {}
    function _masters() {}
    function _redir() {}
    #[ServedBy('redis_run', 'ACL node text any...?: access')] function acl($key_or_address, $subcmd, ...$args) {}
    #[ServedBy('redis_run', 'BGREWRITEAOF node: ok')] function bgrewriteaof($key_or_address) {}
    #[ServedBy('redis_run', 'BGSAVE node: ok')] function bgsave($key_or_address) {}
    #[ServedBy('redis_run', 'CLIENT node text any...?: clients')]
    function client($key_or_address, $arg = UNKNOWN, ...$other_args) {}
    function close() {}
    #[ServedBy('redis_run', 'CLUSTER node any...?')]
    function cluster($key_or_address, $arg = UNKNOWN, ...$other_args) {}
    #[ServedBy('redis_run', 'CONFIG node any...?')] function config($key_or_address, $arg = UNKNOWN, ...$other_args) {}
    #[ServedBy('redis_run', 'DBSIZE node')] function dbsize($key_or_address) {}
    function discard() {}
    #[ServedBy('redis_run', 'ECHO node text')] function echo($msg) {}
    function exec() {}
    #[ServedBy('redis_run', 'FLUSHALL node ASYNC=flag?: ok')] function flushall($key_or_address, $async = UNKNOWN) {}
    #[ServedBy('redis_run', 'FLUSHDB node ASYNC=flag?: ok')] function flushdb($key_or_address, $async = UNKNOWN) {}
    #[ServedBy('redis_run', 'INFO node text?: info')] function info($key_or_address, $option = UNKNOWN) {}
    #[ServedBy('redis_run', 'LASTSAVE node')] function lastsave($key_or_address) {}
    #[ServedBy('redis_run', 'MSETNX key-values: for-each-pair')] function msetnx(array $pairs) {}
    function multi() {}
    #[ServedBy('redis_run', 'PING node text?')] function ping($key_or_address) {}
    #[ServedBy('redis_run', 'PUBSUB node any...?')] function pubsub($key_or_address, $arg = UNKNOWN, ...$other_args) {}
    #[ServedBy('redis_run', 'RANDOMKEY node')] function randomkey($key_or_address) {}
    #[ServedBy('redis_run', 'node text any...?')] function rawcommand($cmd, ...$args) {}
    #[ServedBy('redis_run', 'ROLE node')] function role() {}
    #[ServedBy('redis_run', 'SAVE node: ok')] function save($key_or_address) {}
    #[ServedBy('redis_scan', 'SCAN cursor node MATCH=pattern? COUNT=positive?')]
    function scan(&$i_iterator, $str_node, $str_pattern = UNKNOWN, $i_count = UNKNOWN) {}
    #[ServedBy('redis_run', 'SCRIPT node any...?')] function script($key_or_address, $arg = UNKNOWN, ...$other_args) {}
    #[ServedBy('redis_run', 'SLOWLOG node any...?')]
    function slowlog($key_or_address, $arg = UNKNOWN, ...$other_args) {}
    #[ServedBy('redis_run', 'TIME node')] function time() {}

    // These work as in Redis, but are declared otherwise.
    #[ServedBy('redis_run', 'EXISTS key...')] function exists($key) {}
    #[Alias('Redis::lindex')] function lget() {}
    #[ServedBy('redis_run', 'LREM key int?0@3 value@2')] function lrem($key, $value) {}
    #[ServedBy('redis_run', 'SREM key value value...?')] function srem($key, $value) {}
    #[ServedBy('redis_run', 'ZREMRANGEBYRANK key int int')] function zremrangebyrank($key, $min, $max) {}
}
