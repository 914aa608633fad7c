--TEST--
Sessions in Redis have phpredis's keys, lifetimes and locks
--INI--
session.save_handler=redis
session.use_cookies=0
session.cache_limiter=
session.gc_maxlifetime=500
redis.session.locking_enabled=1
redis.session.lock_retries=1
redis.session.lock_wait_time=100
--FILE--
<?php
require __DIR__ . '/redis.inc';
set_error_handler(fn($level, $message) => print '! ' . strtok($message, '.') . "\n");
ob_start();
$r = redis();
$r->select(2);
session_save_path('tcp://127.0.0.1:' . redis_port() . '?database=2&persistent=1&prefix=' . PREFIX);

session_id('one');
session_start();
$_SESSION['user'] = 'ada';
show('locked', fn() => $r->exists('one_LOCK'));
session_write_close();
show('written', fn() => [$r->get('one'), $r->ttl('one') > 490, $r->exists('one_LOCK')]);
$r->expire('one', 5);
show('touched', fn() => [session_start(), $_SESSION, session_write_close(), $r->ttl('one') > 490]);

$r->set('one_LOCK', 'another');
session_start();
$_SESSION['user'] = 'eve';
session_write_close();
show('held by another', fn() => [$r->get('one'), $r->del('one_LOCK')]);

session_start();
show('regenerated', fn() => [session_regenerate_id(true), $r->exists('one', 'one_LOCK'), session_id() !== 'one', session_destroy()]);
session_save_path(__DIR__ . '/none.sock');
restore_error_handler();
show('no server', fn() => @session_start());
--EXPECT--
locked: 1
written: ["user|s:3:\"ada\";",true,0]
touched: [true,{"user":"ada"},true,true]
! session_start(): Acquire of session lock was not successful
! session_write_close(): Failed to write session data (redis)
held by another: ["user|s:3:\"ada\";",1]
regenerated: [true,0,true,true]
no server: false
