--TEST--
Redis's compression, old names and administration, and RedisSentinel, give what phpredis gives
--FILE--
<?php
require __DIR__ . '/redis.inc';
set_error_handler(fn($level, $message) => print "warning: $message\n");
$r = redis();

$text = str_repeat('compressible ', 20);
foreach (['lzf' => Redis::COMPRESSION_LZF, 'zstd' => Redis::COMPRESSION_ZSTD, 'lz4' => Redis::COMPRESSION_LZ4] as $name => $method) {
    $r->setOption(Redis::OPT_COMPRESSION, $method);
    $r->setOption(Redis::OPT_SERIALIZER, Redis::SERIALIZER_NONE);
    show($name, fn() => [$r->set('c', $text), $r->get('c') === $text, bin2hex(redis()->get('c')), $r->set('c', ''), $r->get('c'),
        $r->_uncompress($r->_compress($long = str_repeat('x', 100000))) === $long, redis()->set('c', 'plain'), $r->get('c')]);
    show('damaged', fn() => $r->_uncompress(substr($r->_compress($text), 0, 10)));
    $r->setOption(Redis::OPT_SERIALIZER, Redis::SERIALIZER_PHP);
    show('with a serializer', fn() => [$r->set('c', [1]), $r->get('c'), $r->_serialize(1), $r->_unpack($r->_pack([2]))]);
}
show('unknown method', fn() => [$r->setOption(Redis::OPT_COMPRESSION, 9), $r->getOption(Redis::OPT_COMPRESSION)]);

$r = redis();
show('old names', fn() => [$r->rPush('l', 2, 10, 1), $r->lSize('l'), $r->sortAsc('l'), $r->sortDescAlpha('l', null, '#', 0, 2), $r->delete('l')]);
show('access', fn() => [$r->acl('WHOAMI'), $r->acl('SETUSER', $user = 'u' . PREFIX, 'off'), $r->acl('GETUSER', $user)['keys'], $r->acl('DELUSER', $user), $r->acl('GETUSER', $user)]);
show('places', fn() => [$r->geoadd('g', 1, 1, 'a'), $r->georadius_ro('g', 1, 1, 5, 'km'), $r->georadiusbymember_ro('g', 'a', 5, 'km', ['WITHDIST'])]);
// Of the first, phpredis gives nothing.
show('server', fn() => [substr($r->debug('g'), 0, 8), $r->slaveof()]);
show('migrate', function () use ($r) {
    $other = new Redis();
    $other->connect('127.0.0.1', $port = redis_port('OTHER_REDIS'));
    return [$r->mset(['m' => 1, 'n' => 2]), $r->migrate('127.0.0.1', $port, 'm', 0, 5000, true), $r->migrate('127.0.0.1', $port, ['m', 'n'], 0, 5000),
        $r->migrate('127.0.0.1', $port, ['m'], 0, 5000, false, true), $other->get(PREFIX . 'm'), $r->exists('m')];
});

$sentinel = new RedisSentinel('127.0.0.1', redis_port('SENTINEL'));
show('sentinel', fn() => [$sentinel->ping(), $sentinel->getMasterAddrByName('other'), $sentinel->master('other')['port'], array_column($sentinel->masters(), 'name'),
    $sentinel->slaves('other'), $sentinel->sentinels('other'), $sentinel->ckquorum('other'), $sentinel->flushconfig(), $sentinel->failover('other')]);
show('unknown master', fn() => [$sentinel->getMasterAddrByName('none'), $sentinel->master('none'), $sentinel->slaves('none'), $sentinel->ckquorum('none')]);
show('reset', fn() => $sentinel->reset('none'));

// Options of TLS are not to be dropped in silence. Here the server has none.
show('TLS', function () {
    try {
        set_error_handler(fn() => true);
        return (new Redis())->connect('127.0.0.1', redis_port(), 0.2, null, 0, 0.2, ['stream' => ['verify_peer' => false]]);
    } catch (RedisException) {
        return false;
    }
});
--EXPECT--
lzf: [true,true,"0d636f6d707265737369626c652063e0eb0c016520",true,"",true,true,"plain"]
damaged: RedisException Invalid compressed data or uncompression error
with a serializer: [true,[1],"i:1;",[2]]
zstd: [true,true,"28b52ffd600400a5000068636f6d707265737369626c6520010074a0e617",true,"",true,true,"plain"]
damaged: RedisException Invalid compressed data or uncompression error
with a serializer: [true,[1],"i:1;",[2]]
lz4: [true,true,"9f04010000df636f6d707265737369626c65200d00df5069626c6520",true,"",true,true,"plain"]
damaged: RedisException Invalid compressed data or uncompression error
with a serializer: [true,[1],"i:1;",[2]]
unknown method: [false,3]
warning: Method Redis::lSize() is deprecated
warning: Method Redis::sortAsc() is deprecated
warning: Method Redis::sortDescAlpha() is deprecated
warning: Method Redis::delete() is deprecated
old names: [3,3,["1","2","10"],["2","10"],1]
access: ["default",true,"",1,false]
places: [1,["a"],[["a","0.0000"]]]
server: ["Value at",true]
migrate: [true,true,false,true,"1",0]
sentinel: [true,["127.0.0.1","<OTHER_REDIS>"],"<OTHER_REDIS>",["other"],[],[],true,true,false]
unknown master: [[],false,false,false]
reset: false
TLS: false
