--TEST--
RedisArray moves keys to a new ring, and loses none
--INI--
redis.arrays.hosts="users[]=/none/a.sock&users[]=/none/b.sock"
--FILE--
<?php
require __DIR__ . '/redis.inc';

// phpredis neither gives the previous ring its options, nor moves keys that have a prefix. So this is not its output.
$hosts = ['127.0.0.1:' . redis_port(), '127.0.0.1:' . redis_port('OTHER_REDIS')];
foreach (['listing' => [], 'index' => ['index' => true]] as $name => $options) {
    $open = function (array $hosts, array $more = []) use ($name, $options) {
        $array = new RedisArray($hosts, $more + $options);
        $array->setOption(Redis::OPT_PREFIX, PREFIX . $name);
        return $array;
    };
    $old = $open([$hosts[0]]);
    $new = $open([$hosts[1]]);
    $old->mset(['text' => 1, 'read' => 2, 'both' => 'old']);
    $old->hSet('hash', 'f', 3);
    $old->expire('hash', 100);
    $new->set('both', 'new');
    $keys = ['text', 'read', 'both'];
    show("$name, before", fn() => [$open([$hosts[1]], ['previous' => [$hosts[0]]])->hGetAll('hash'), $new->mget($keys)]);
    $moving = $open([$hosts[1]], ['previous' => [$hosts[0]], 'autorehash' => true]);
    show('on reading', fn() => [$moving->get('read'), $new->mget($keys), $old->mget($keys)]);
    $moving->_rehash(fn($host, $count) => show('moving', fn() => [$host, $count]));
    show('after', fn() => [$new->mget($keys), $new->hGetAll('hash'), $new->ttl('hash') > 90, $new->ttl('text'), $old->mget($keys)]);
}
show('unknown name', fn() => new RedisArray('none'));
show('named', fn() => (new RedisArray('users'))->_hosts());
--EXPECT--
listing, before: [{"f":"3"},[false,false,"new"]]
on reading: ["2",[false,"2","new"],["1",false,"old"]]
moving: ["127.0.0.1:<REDIS>",3]
after: [["1","2","new"],{"f":"3"},true,-1,[false,false,"old"]]
index, before: [{"f":"3"},[false,false,"new"]]
on reading: ["2",[false,"2","new"],["1",false,"old"]]
moving: ["127.0.0.1:<REDIS>",3]
after: [["1","2","new"],{"f":"3"},true,-1,[false,false,"old"]]
unknown name: RedisException The RedisArray has no hosts
named: ["/none/a.sock","/none/b.sock"]
