--TEST--
A full APCu evicts
--INI--
apc.enable_cli=1
apc.shm_size=1M
--FILE--
<?php
apcu_clear_cache();
apcu_store('hot', 'kept');
for ($failures = $i = 0; $i < 3000; $i++) {
    $failures += !apcu_store("key$i", str_repeat(chr($i % 256), 1000 + $i % 7)) || apcu_fetch('hot') !== 'kept';
}
for ($wrong = $i = 0; $i < 3000; $i++) {
    $wrong += apcu_exists("key$i") && apcu_fetch("key$i") !== str_repeat(chr($i % 256), 1000 + $i % 7);
}
var_dump($failures, $wrong, apcu_exists(['key0', 'key2999']), apcu_cache_info(true)['expunges'] > 0);
var_dump(apcu_store('hot', str_repeat('x', 2 << 20)), apcu_exists('hot'));
--EXPECTF--
int(0)
int(0)
array(1) {
  ["key2999"]=>
  bool(true)
}
bool(true)

Warning: apcu_store(): An entry of 2097155 bytes does not fit in apc.shm_size in %s on line %d
bool(false)
bool(false)
