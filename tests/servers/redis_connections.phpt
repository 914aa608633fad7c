--TEST--
Redis survives a server that goes away, pools only clean connections, and subscribes
--FILE--
<?php
require __DIR__ . '/redis.inc';

// A server that answers one command with these bytes, and then goes away.
function half_server(string $bytes): Redis
{
    $server = stream_socket_server('tcp://127.0.0.1:0');
    $redis = new Redis();
    $redis->connect('127.0.0.1', (int) explode(':', stream_socket_get_name($server, false))[1]);
    $peer = stream_socket_accept($server);
    fwrite($peer, $bytes);
    stream_socket_shutdown($peer, STREAM_SHUT_WR);
    $GLOBALS['peers'][] = $peer;
    return $redis;
}

show('never connected', fn() => (new Redis())->get('a'));
show('no such socket', fn() => (new Redis())->connect(__DIR__ . '/none.sock'));
show('half a string', fn() => half_server("\$100\r\nabc")->get('a'));
show('half a list', fn() => half_server("*2000000000\r\n\$1\r\na\r\n")->lrange('a', 0, -1));
show('half a pipeline', fn() => half_server("+OK\r\n")->pipeline()->set('a', 1)->get('a')->exec());
show('not Redis', fn() => half_server("HTTP/1.1 400\r\n")->get('a'));
show('odd shapes', fn() => [half_server(":1\r\n")->hGetAll('a'), half_server("*1\r\n:1\r\n")->xRead(['a' => 0])]);
$gone = half_server('');
show('gone', fn() => $gone->get('a'));
show('still gone', fn() => [$gone->isConnected(), $gone->get('a')]);

$r = redis();
$killer = redis();
$kill = fn() => $killer->rawCommand('CLIENT', 'KILL', 'ID', $GLOBALS['id']);
$r->select(3);
$r->set('a', 'in 3');
$id = client_id($r);
$kill();
show('connects again', fn() => [$r->get('a'), client_id($r) !== $id]);
$id = client_id($r);
$r->multi()->set('a', 'first');
$kill();
show('lost in multi', fn() => $r->set('a', 'second'));
show('nor later', fn() => $r->set('a', 'third'));
show('discarded', fn() => [$r->discard(), $r->get('a')]);
$r->setOption(Redis::OPT_READ_TIMEOUT, 0.02);
show('timeout', fn() => $r->blPop('none', 5));
$r->setOption(Redis::OPT_READ_TIMEOUT, 30);
show('in step', fn() => [$r->get('a'), $r->close(), $r->get('a')]);

$states = ['clean' => fn($p) => $p->select(3), 'multi' => fn($p) => $p->multi(), 'watch' => fn($p) => $p->rawCommand('watch', 'a'),
    'subscribed' => fn($p) => $p->rawCommand('SUBSCRIBE', PREFIX . 'none')];
foreach ($states as $state => $enter) {
    $p = redis('pconnect', $state);
    $id = client_id($p);
    $enter($p);
    unset($p);
    $p = redis('pconnect', $state);
    show("pooled after $state", fn() => [client_id($p) === $id, $p->get('a')]);
}

// The child publishes once there is a subscriber.
if (!pcntl_fork()) {
    for ($child = redis(); !$child->publish('news', 'one'); usleep(1000));
    $child->publish('news', 'two');
    posix_kill(posix_getpid(), SIGKILL);
}
show('subscribed', fn() => $r->psubscribe(['n*'], function ($redis, $pattern, $channel, $message) {
    show('message', fn() => [$pattern, $channel, $message]);
    if ($message === 'two') $redis->punsubscribe();
}));
pcntl_wait($status);
show('afterwards', fn() => $r->get('a'));

// The next run in this process must not meet this transaction.
$p = redis('pconnect', 'left open');
show('fresh', fn() => $p->ping());
$p->multi()->set('a', 1);
--EXPECT--
never connected: RedisException Redis server went away
no such socket: RedisException No such file or directory
half a string: RedisException read error on connection to 127.0.0.1:PORT
half a list: RedisException read error on connection to 127.0.0.1:PORT
half a pipeline: RedisException read error on connection to 127.0.0.1:PORT
not Redis: RedisException Protocol error, got "H" as reply type byte
odd shapes: [1,[]]
gone: RedisException Connection lost
still gone: RedisException Redis server 127.0.0.1:PORT went away
connects again: ["in 3",true]
lost in multi: RedisException Connection lost and socket is in MULTI/watching mode
nor later: RedisException Connection lost and socket is in MULTI/watching mode
discarded: [true,"in 3"]
timeout: RedisException read error on connection to 127.0.0.1:PORT
in step: ["in 3",true,"in 3"]
pooled after clean: [true,false]
pooled after multi: [false,false]
pooled after watch: [false,false]
pooled after subscribed: [false,false]
message: ["P:n*","P:news","one"]
message: ["P:n*","P:news","two"]
subscribed: true
afterwards: "in 3"
fresh: true
