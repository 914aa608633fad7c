<?php

#[Handlers, NotCloneable, NotSerializable, LooksUpNames]
class RedisArray
{
    #[ServedBy('redis_array_construct', ''), OpensUrl] function __construct($name_or_hosts, array $options = UNKNOWN) {}
    function __call($function_name, $arguments) {}
    function _continuum() {}
    function _distributor() {}
    function _function() {}
    function _hosts() {}
    function _instance($host) {}
    function _rehash($callable = UNKNOWN) {}
    function _target($key) {}

    #[ServedBy('redis_array_on_all', '')] function bgsave() {}
    #[ServedBy('redis_array_on_all', '')] function flushall($async = UNKNOWN) {}
    #[ServedBy('redis_array_on_all', '')] function flushdb($async = UNKNOWN) {}
    #[ServedBy('redis_array_on_all', '')] function getOption($opt) {}
    #[ServedBy('redis_array_on_all', '')] function info() {}
    #[ServedBy('redis_array_on_all', '')] function keys($pattern) {}
    #[ServedBy('redis_array_on_all', '')] function ping() {}
    #[ServedBy('redis_array_on_all', '')] function save() {}
    #[ServedBy('redis_array_on_all', '')] function unwatch() {}
    #[ServedBy('redis_array_on_all', 'both')] function select($index) {}
    #[ServedBy('redis_array_on_all', 'both')] function setOption($opt, $value) {}

    #[ServedBy('redis_array_on_keys', 'del')] function del($keys) {}
    #[ServedBy('redis_array_on_keys', 'unlink')] function unlink() {}
    #[ServedBy('redis_array_on_keys', 'mget')] function mget($keys) {}
    #[ServedBy('redis_array_on_keys', 'mset')] function mset($pairs) {}
    #[Alias('RedisArray::del')] function delete() {}
    #[Alias('RedisArray::mget')] function getMultiple() {}

    #[ServedBy('redis_array_scan', '')] function scan(&$iterator, $node, $pattern = UNKNOWN, $count = UNKNOWN) {}
    #[ServedBy('redis_array_scan_key', '')]
    function hscan($str_key, &$i_iterator, $str_pattern = UNKNOWN, $i_count = UNKNOWN) {}
    #[Alias('RedisArray::hscan')] function sscan() {}
    #[Alias('RedisArray::hscan')] function zscan() {}

    function multi($host, $mode = UNKNOWN) {}
    #[ServedBy('redis_array_end_queue', '')] function exec() {}
    #[ServedBy('redis_array_end_queue', '')] function discard() {}
}
