--TEST--
RedisCluster finds each key's node, also while slots move, and gives what phpredis gives
--FILE--
<?php
require __DIR__ . '/redis.inc';
set_error_handler(fn($level, $message) => print "warning: $message\n");

function cluster(bool $persists = false): RedisCluster
{
    $cluster = new RedisCluster(null, ['127.0.0.1:' . redis_port('CLUSTER')], 5, 5, $persists);
    $cluster->setOption(RedisCluster::OPT_PREFIX, PREFIX);
    return $cluster;
}

// The tag {b} is on the first master, and {a} is on the other.
$c = cluster();
[$first, $other] = [['127.0.0.1', redis_port('CLUSTER')], ['127.0.0.1', redis_port('CLUSTER_OTHER')]];
show('masters', fn() => [count($c->_masters()), in_array($first, $c->_masters()), in_array($other, $c->_masters()), $c->_redir()]);
show('strings', fn() => [$c->set('{a}1', 1), $c->set('{b}1', 2, ['ex' => 100]), $c->get('{a}1'), $c->incrby('{b}1', 3), $c->get('none'),
    $c->exists('{a}1'), $c->type('{a}1'), $c->rename('{a}1', '{a}2'), $c->_prefix('k'), $c->set('untagged', 1), $c->del('untagged')]);
show('several keys', fn() => [$c->mset(['{a}x' => 1, '{b}x' => 2, '{b}y' => 3, '{a}y' => 4]), $c->mget(['{b}x', '{a}x', '{a}y', '{c}none', '{b}y']),
    $c->msetnx(['{a}x' => 0, '{b}z' => 5, '{b}w' => 6]), $c->del('{a}x', '{b}x', '{c}none'), $c->unlink(['{a}y', '{b}y']), $c->mget([])]);
show('keys', function () use ($c) { $keys = $c->keys('*'); sort($keys); return $keys; });
show('structures', fn() => [$c->hmset('h', ['a' => 1, 'b' => 2]), $c->hgetall('h'), $c->hmget('h', ['b']), $c->rpush('{a}l', 1, 2, 1), $c->lrem('{a}l', 1, 1),
    $c->lget('{a}l', 0), $c->blpop(['{a}none', '{a}l'], 1), $c->sadd('{b}s', 1, 2), $c->sinter('{b}s', '{b}s'), $c->srem('{b}s', 1),
    $c->zadd('z', 1.5, 'm'), $c->zrange('z', 0, -1, true), $c->xadd('x', '1-1', ['f' => 1]), $c->xread(['x' => 0]), $c->hscan('h', $cursor), $cursor]);
show('scripts', fn() => [$c->eval('return redis.call("get", KEYS[1])', ['{a}2'], 1), $c->eval('return 7'), $c->evalsha($c->script('{b}', 'load', 'return 8'), ['{b}'], 1)]);
show('nodes', fn() => [$c->ping('{a}'), $c->echo($first, 'hi'), $c->info('{b}')['tcp_port'], $c->info('{a}', 'server')['tcp_port'], $c->role($other)[0],
    $c->rawcommand($other, 'GET', PREFIX . '{a}2'), $c->cluster($first, 'KEYSLOT', 'b'), $c->config($first, 'GET', 'cluster-enabled'), is_int($c->dbsize($first))]);
show('scan', function () use ($c, $other) {
    for ($found = [], $cursor = null; $cursor !== 0;) $found = [...$found, ...$c->scan($cursor, $other, PREFIX . '{a}2', 1000)];
    return $found;
});
show('error', fn() => [$c->lpush('{a}2', 1), rtrim($c->getlasterror()), $c->clearlasterror(), $c->getlasterror()]);
show('two slots', fn() => $c->sinter('{a}s', '{b}s'));
show('unknown node', fn() => $c->ping(['127.0.0.1', 0]));

show('multi', fn() => [$c->multi()->set('{a}m', 1)->incr('{b}m')->mget(['{a}m', '{b}m'])->lpush('{a}m', 1)->getmode(), $c->exec(), $c->getmode()]);
show('discard', fn() => [$c->multi()->set('{a}m', 9)->discard(), $c->get('{a}m'), $c->exec()]);
// Here phpredis throws, saying that it timed out.
show('watch', fn() => [$c->watch('{a}m', '{b}m'), cluster()->set('{a}m', 2), $c->multi()->set('{a}m', 3)->exec(), $c->get('{a}m'), $c->unwatch()]);

show('options', fn() => [$c->setoption(RedisCluster::OPT_SERIALIZER, RedisCluster::SERIALIZER_PHP), $c->set('v', [1]), $c->mget(['v']), cluster()->get('v')]);
show('replica', function () use ($first) {
    $c = cluster();
    $c->set('{b}r', 'copied');
    $c->rawcommand($first, 'WAIT', 1, 5000);
    $replica = new Redis();
    $replica->connect('127.0.0.1', redis_port('CLUSTER_REPLICA'));
    $reads = fn() => $replica->info('commandstats')['cmdstat_strlen'] ?? '';
    $before = $reads();
    $c->setoption(RedisCluster::OPT_SLAVE_FAILOVER, RedisCluster::FAILOVER_DISTRIBUTE_SLAVES);
    return [$c->strlen('{b}r'), $reads() !== $before, $c->append('{b}r', '!'), $c->getoption(RedisCluster::OPT_SLAVE_FAILOVER)];
});
show('closed', fn() => [$c->close(), $c->get('{a}2'), cluster(true)->get('{a}2'), cluster(true)->get('{a}2')]);
show('publish', fn() => $c->publish('unheard', 'x'));

// A master that takes a slot before it has heard of the last move would claim it with a stale epoch.
function wait_until_agreed(Redis ...$masters): void
{
    $view = function (Redis $master) {
        preg_match_all('/^(\w+) \S+ \S*master\S* - \d+ \d+ (\d+) \w+ (.*)$/m', $master->rawCommand('CLUSTER', 'NODES'), $found, PREG_SET_ORDER);
        return array_column(array_map(fn($node) => [$node[1], "$node[2] $node[3]"], $found), 1, 0);
    };
    for ($tries = 0; $tries < 500 && $view($masters[0]) != $view($masters[1]); $tries++) usleep(10000);
}

// A slot moves to the other master and back. No other test has a key in it.
show('resharding', function () use ($first, $other) {
    $c = cluster();
    $move = function (array $from, array $to) use ($c) {
        [$source, $target] = [new Redis(), new Redis()];
        $source->connect(...$from);
        $target->connect(...$to);
        $slot = $source->rawCommand('CLUSTER', 'KEYSLOT', 'f');
        $target->rawCommand('CLUSTER', 'SETSLOT', $slot, 'IMPORTING', $source->rawCommand('CLUSTER', 'MYID'));
        $source->rawCommand('CLUSTER', 'SETSLOT', $slot, 'MIGRATING', $id = $target->rawCommand('CLUSTER', 'MYID'));
        $source->migrate($to[0], $to[1], $source->rawCommand('CLUSTER', 'GETKEYSINSLOT', $slot, 100), 0, 5000);
        $meanwhile = [$c->get('{f}'), $c->_redir()];
        foreach ([$target, $source] as $node) $node->rawCommand('CLUSTER', 'SETSLOT', $slot, 'NODE', $id);
        wait_until_agreed($source, $target);
        return [...$meanwhile, $c->incr('{f}'), $c->info('{f}')['tcp_port']];
    };
    return [$c->set('{f}', 1), $move($first, $other), $move($other, $first), $c->del('{f}')];
});

show('no seeds', fn() => new RedisCluster(null));
show('empty seeds', fn() => new RedisCluster(null, []));
show('unknown name', fn() => new RedisCluster('none'));
show('no cluster', fn() => new RedisCluster(null, ['127.0.0.1:' . redis_port()]));
show('timeout', fn() => new RedisCluster(null, ['127.0.0.1:' . redis_port('CLUSTER')], -1));
--EXPECT--
masters: [2,true,true,null]
strings: [true,true,"1",5,false,1,1,true,"P:k",true,1]
several keys: [true,["2","1","4",false,"3"],[0,1,1],2,2,false]
keys: ["P:{a}2","P:{b}1","P:{b}w","P:{b}z"]
structures: [true,{"a":"1","b":"2"},{"b":"2"},3,1,"2",["P:{a}l","2"],2,["1","2"],1,1,{"m":1.5},"1-1",{"P:x":{"1-1":{"f":"1"}}},{"a":"1","b":"2"},0]
scripts: ["1",7,8]
nodes: [true,"hi",<CLUSTER>,<CLUSTER_OTHER>,"master","1",3300,["cluster-enabled","yes"],true]
scan: ["P:{a}2"]
error: [false,"WRONGTYPE Operation against a key holding the wrong kind of value",true,null]
warning: RedisCluster::sinter(): Not all keys hash to the same slot
two slots: false
warning: RedisCluster::ping(): Unknown node 127.0.0.1:0
unknown node: false
multi: [1,[true,1,["1","1"],false],0]
warning: RedisCluster::exec(): RedisCluster is not in MULTI mode
discard: [true,"1",false]
watch: [true,true,[false],"2",true]
options: [true,true,[[1]],"a:1:{i:0;i:1;}"]
replica: [6,true,7,3]
closed: [true,"1","1","1"]
publish: 0
resharding: [true,["1","127.0.0.1:<CLUSTER_OTHER>",2,<CLUSTER_OTHER>],["2","127.0.0.1:<CLUSTER>",3,<CLUSTER>],1]
no seeds: RedisClusterException Couldn't find seeds for cluster
empty seeds: RedisClusterException No valid seeds detected
unknown name: RedisClusterException Couldn't find seeds for cluster
no cluster: RedisClusterException Couldn't map cluster keyspace using any provided seed
timeout: RedisClusterException Invalid timeout
