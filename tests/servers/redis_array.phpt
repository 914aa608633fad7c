--TEST--
RedisArray puts each key where phpredis does
--FILE--
<?php
require __DIR__ . '/redis.inc';
set_error_handler(fn($level, $message) => print "warning: $message\n");

// These have no server, and none is asked.
$nowhere = ['/none/one.sock', '/none/two.sock', '/none/three.sock'];
$places = fn(array $options) => fn() => implode(array_map(
    fn($key) => array_search((new RedisArray($nowhere, $options + ['lazy_connect' => true]))->_target($key), $nowhere),
    [...range('a', 'z'), 'x{a}', '{b}y', '{}', '{open', '', 12],
));
show('by crc32', $places([]));
show('by an algorithm', $places(['algorithm' => 'sha1']));
show('by a short algorithm', $places(['algorithm' => 'fnv132']));
show('consistent', $places(['consistent' => true]));
show('by a function', $places(['function' => fn($key) => substr($key, -1)]));
show('by a distributor', $places(['distributor' => fn($key) => strlen($key) % 3]));
show('continuum', fn() => array_slice((new RedisArray($nowhere, ['consistent' => true, 'lazy_connect' => true]))->_continuum(), 0, 3));

$hosts = ['127.0.0.1:' . redis_port(), '127.0.0.1:' . redis_port('OTHER_REDIS')];
function shards(array $hosts, array $options = []): RedisArray
{
    $array = new RedisArray($hosts, $options);
    $array->setOption(Redis::OPT_PREFIX, PREFIX);
    return $array;
}
$a = shards($hosts);
show('hosts', fn() => [$a->_hosts(), $a->_target('a'), $a->_target('e'), $a->_instance($hosts[1])->getHost(), $a->_instance('x'), $a->ping(), $a->getOption(Redis::OPT_PREFIX)]);
show('one key', fn() => [$a->set('a', 1), $a->incr('e'), $a->get('a'), $a->hSet('h', 'f', 1), $a->hGetAll('h'), $a->hscan('h', $cursor), $cursor, $a->get('none')]);
show('several keys', fn() => [$a->mset(['b' => 2, 'c' => 3, 'f' => 4]), $a->mget(['f', 'b', 'none', 'c']), $a->keys('[be]'), $a->del('b', 'f', 'none'), $a->unlink(['c'])]);
show('scan', function () use ($a) {
    for ($found = [], $cursor = null; $cursor !== 0;) $found = [...$found, ...$a->scan($cursor, $a->_target('a'), PREFIX . 'a', 1000)];
    return $found;
});
show('multi', fn() => [$a->multi($a->_target('a'))->incr('a')->mget(['a'])->exec(), $a->exec(), $a->multi('x')]);
show('no key', fn() => $a->get());
show('cleared', fn() => $a->del('a', 'e', 'h'));
--EXPECT--
by crc32: "21012101210121012101210121210200"
by an algorithm: "20012202000201210222200211200000"
by a short algorithm: "11111111111111111111111111110101"
consistent: "00002221022002001002102000000201"
by a function: "21012101210121012101210121222100"
by a distributor: "11111111111111111111111111112202"
continuum: [{"index":0,"value":3227248},{"index":2,"value":9900408},{"index":1,"value":13512596}]
hosts: [["127.0.0.1:<REDIS>","127.0.0.1:<OTHER_REDIS>"],"127.0.0.1:<OTHER_REDIS>","127.0.0.1:<OTHER_REDIS>","127.0.0.1",null,{"127.0.0.1:<REDIS>":true,"127.0.0.1:<OTHER_REDIS>":true},{"127.0.0.1:<REDIS>":"P:","127.0.0.1:<OTHER_REDIS>":"P:"}]
one key: [true,1,"1",1,{"f":"1"},{"f":"1"},0,false]
several keys: [true,["4","2",false,"3"],{"127.0.0.1:<REDIS>":["P:b"],"127.0.0.1:<OTHER_REDIS>":["P:e"]},2,1]
scan: ["P:a"]
multi: [[2,["2"]],false,false]
warning: RedisArray::__call(): Could not find any redis servers for this key.
no key: false
cleared: 3
