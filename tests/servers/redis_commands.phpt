--TEST--
Redis's commands, transactions, pipelines and serializers give what phpredis gives
--FILE--
<?php
require __DIR__ . '/redis.inc';
$r = redis();

show('strings', fn() => [$r->set('a', 1.5), $r->get('a'), $r->get('none'), $r->set('a', 2, ['nx']), $r->set('a', "x\r\n\0", ['xx', 'ex' => 100]),
    $r->ttl('a') > 90, $r->setnx('a', 1), $r->getSet('a', 'hello'), $r->append('a', '!'), $r->getRange('a', 1, 2), $r->strlen('a'),
    $r->mset(['m' => 1, 7 => 2]), $r->mget(['m', 7, 'none']), $r->mget([]), $r->msetnx(['m' => 1]), $r->setex('e', 100, 'v')]);
show('counters', fn() => [$r->incr('n'), $r->incr('n', 4), $r->decrBy('n', '2'), $r->incrByFloat('n', 0.25), $r->setBit('b', 7, true), $r->bitcount('b'),
    $r->pfadd('p', [1, 2]), $r->pfcount('p')]);
show('keys', fn() => [$r->exists('a', 'm', 'none'), $r->type('a'), $r->type('none'), $r->expire('none', 1), $r->persist('e'), $r->rename('e', 'f'),
    $r->keys('f'), $r->del(['f', 'm']), $r->unlink(7, 'none'), $r->del([]), $r->restore('copy', 0, $r->dump('a')), $r->get('copy')]);
show('hashes', fn() => [$r->hSet('h', 'a', 1), $r->hSetNx('h', 'a', 2), $r->hMset('h', ['b' => 2, 3 => 'c']), $r->hGetAll('h'), $r->hMget('h', ['a', 3, 'z']),
    $r->hIncrByFloat('h', 'a', 1), $r->hExists('h', 'a'), $r->hDel('h', 'a', 'z'), $r->hKeys('h'), $r->hVals('h'), $r->hGetAll('none')]);
show('lists', fn() => [$r->rPush('l', 3, 1, 2, 1), $r->lrem('l', 1, 1), $r->lInsert('l', Redis::BEFORE, 2, 9), $r->lrange('l', 0, -1),
    $r->sort('l', ['sort' => 'desc', 'limit' => [0, 2]]), $r->lPop('l'), $r->blPop(['none', 'l'], 1), $r->brPop('none', 'l', 1), $r->rpoplpush('l', 'k'), $r->lPop('l')]);
show('sets', fn() => [$r->sAdd('s', 1, 2, 3), $r->sAddArray('t', [2, 4]), $r->sInter('s', 't'), $r->sDiff(['s', 't']), $r->sUnionStore('u', 's', 't'),
    $r->sismember('s', 1), $r->sMisMember('s', 1, 9), $r->sMove('s', 't', 1), $r->srem('s', 2), $r->sPop('s', 5), $r->sPop('s')]);
show('sorted sets', fn() => [$r->zAdd('z', 1, 'a', 2.5, 'b'), $r->zAdd('z', ['NX'], 5, 'a', '-1', 'c'), $r->zRange('z', 0, -1), $r->zRevRange('z', 0, 0, true),
    $r->zRangeByScore('z', '(0', '+inf', ['withscores' => true, 'limit' => [1, 1]]), $r->zScore('z', 'a'), $r->zScore('z', 'q'), $r->zIncrBy('z', 0.1, 'a'),
    $r->zRank('z', 'b'), $r->zunionstore('y', ['z', 'z'], [1, 2], 'MAX'), $r->zPopMax('y'), $r->zRemRangeByScore('z', '-inf', 0), $r->zCount('z', 0, 9)]);
show('streams', fn() => [$r->xAdd('x', '1-1', ['a' => 1]), $r->xAdd('x', '1-2', ['b' => 2], 10, true), $r->xRange('x', '-', '+', 1), $r->xRead(['x' => '1-1']),
    $r->xGroup('CREATE', 'x', 'g', 0, true), $r->xGroup('CREATE', 'x', 'g', 0), $r->xReadGroup('g', 'c', ['x' => '>'], 1), $r->xPending('x', 'g'),
    $r->xClaim('x', 'g', 'd', 0, ['1-1'], ['JUSTID']), $r->xInfo('GROUPS', 'x')[0]['pending'], $r->xInfo('STREAM', 'x')['length'], $r->xDel('x', ['1-1']),
    $r->xReadGroup('g', 'd', ['x' => '0']), $r->xAck('x', 'g', ['1-1']), $r->xTrim('x', 0), $r->xRead(['x' => '0'])]);
show('scripts', fn() => [$r->eval('return {KEYS[1], ARGV[1], {1, false}, redis.status_reply("X")}', ['k', 'v'], 1),
    $r->evalSha($r->script('load', 'return 7')), $r->evalSha(sha1('none')), $r->rawCommand('ECHO', 5), $r->ping(), $r->ping('x')]);
show('server', fn() => [is_int($r->info()['arch_bits']), $r->config('GET', 'databases'), $r->client('setname', 'x'), $r->client('getname'), count($r->time())]);

show('everyday error', fn() => [$r->lPush('a', 1), rtrim($r->getLastError()), $r->clearLastError(), $r->getLastError()]);
show('other error', fn() => $r->eval('return redis.error_reply("OOM no room")'));
show('count', fn() => $r->get());
show('type', fn() => $r->get([]));
show('expiry', fn() => @$r->set('a', 1, 0));

show('multi', fn() => $r->multi()->set('a', 1)->lPush('a', 1)->incr('a')->hGetAll('h')->exec());
show('discard', fn() => [$r->multi()->set('a', 9)->getMode(), $r->discard(), $r->get('a'), $r->exec()]);
show('watch', fn() => [$r->watch('a'), redis()->set('a', 3), $r->multi()->set('a', 4)->exec(), $r->get('a')]);
show('pipeline', fn() => $r->pipeline()->get('a')->multi()->incr('a')->ttl('a')->exec()->zScore('z', 'b')->exec());
show('long pipeline', function () use ($r) {
    for ($r->multi(Redis::PIPELINE), $i = 0; $i < 2000; $i++) $r->rPush('long', str_repeat('x', 200));
    return [array_sum($r->exec()), strlen(implode($r->lrange('long', 0, -1))), $r->del('long')];
});

$r->setOption(Redis::OPT_SCAN, Redis::SCAN_RETRY);
$r->setOption(Redis::OPT_SCAN, Redis::SCAN_PREFIX);
show('scan', fn() => [$r->scan($cursor, 'cop*', 1)]);
$r->setOption(Redis::OPT_SCAN, Redis::SCAN_NOPREFIX);
show('hscan', fn() => [$r->hScan('h', $cursor), $cursor, $r->hScan('h', $cursor), $r->zScan('z', $other)]);

foreach (['php' => Redis::SERIALIZER_PHP, 'json' => Redis::SERIALIZER_JSON] as $name => $serializer) {
    $r->setOption(Redis::OPT_SERIALIZER, $serializer);
    show($name, fn() => [$r->set('v', ['a' => [1, null]]), $r->get('v'), redis()->get('v'), $r->get('copy'), $r->rPush($name, [1], 2), $r->lrange($name, 0, -1),
        $r->hMset('h', ['o' => (object) ['p' => 1]]), gettype($r->hGet('h', 'o')), $r->_unserialize($r->_serialize(true))]);
    show('unreadable', fn() => $r->_unserialize('x'));
}

// As Symfony's proxies do: the declared parameters, and more arguments than those.
$proxy = new class extends Redis {
    public function connect($host, $port = null, $timeout = null, $retry_interval = null) { return parent::connect(...func_get_args()); }
    public function ping() { return parent::ping(...func_get_args()); }
};
show('proxy', fn() => [$proxy->connect('tcp://127.0.0.1', redis_port(), 1, '', 0, 2.5, ['stream' => null]), $proxy->ping('x'), $proxy->getReadTimeout(), phpversion('redis')]);
--EXPECT--
strings: [true,"1.5",false,false,true,true,false,"x\r\n\u0000",6,"el",6,true,["1","2",false],false,false,true]
counters: [1,5,3,3.25,0,1,1,2]
keys: [2,1,0,false,true,true,["P:f"],2,1,false,true,"hello!"]
hashes: [1,false,true,{"a":"1","b":"2","3":"c"},{"a":"1","3":"c","z":false},2.0,true,1,["b","3"],["2","c"],[]]
lists: [4,1,4,["3","9","2","1"],["9","3"],"3",["P:l","9"],["P:l","1"],"2",false]
sets: [3,2,["2"],["1","3"],4,true,[1,0],true,1,["3"],false]
sorted sets: [2,1,["c","a","b"],{"b":2.5},{"b":2.5},1.0,false,1.1,2,3,{"b":5.0},1,2]
streams: ["1-1","1-2",{"1-1":{"a":"1"}},{"P:x":{"1-2":{"b":"2"}}},true,false,{"P:x":{"1-1":{"a":"1"}}},[1,"1-1","1-1",[["c","1"]]],["1-1"],1,2,1,{"P:x":{"1-1":null}},1,1,[]]
scripts: [["P:k","v",[1,false],true],7,false,"5",true,"x"]
server: [true,{"databases":"16"},true,"x",2]
everyday error: [false,"WRONGTYPE Operation against a key holding the wrong kind of value",true,null]
other error: RedisException OOM no room
count: ArgumentCountError Redis::get() expects exactly 1 argument, 0 given
type: TypeError Redis::get(): Argument #1 ($key) must be of type string, array given
expiry: false
multi: [true,false,2,{"b":"2","3":"c"}]
discard: [1,true,"2",null]
watch: [true,true,false,"3"]
pipeline: ["3",[4,-1],2.5]
long pipeline: [2001000,400000,1]
scan: [["P:copy"]]
hscan: [{"b":"2","3":"c"},0,false,{"a":1.1,"b":2.5}]
php: [true,{"a":[1,null]},"a:1:{s:1:\"a\";a:2:{i:0;i:1;i:1;N;}}","hello!",2,[[1],2],true,"object",true]
unreadable: RedisException Invalid serialized data, or unserialization error
json: [true,{"a":[1,null]},"{\"a\":[1,null]}","hello!",2,[[1],2],true,"array",true]
unreadable: RedisException Invalid serialized data, or unserialization error
proxy: [true,"x",2.5,"5.3.7"]
