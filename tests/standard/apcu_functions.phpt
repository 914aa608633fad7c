--TEST--
APCu stores, counts, expires and lists as the reference does
--INI--
apc.enable_cli=1
--FILE--
<?php
function show(string $label, mixed ...$values): void { echo "$label: ", json_encode($values, JSON_PRESERVE_ZERO_FRACTION), "\n"; }
apcu_clear_cache();

$values = ['null' => null, 'false' => false, 'int' => PHP_INT_MIN, 'float' => 1.0, 'text' => "a\0b", 'empty' => '', 'long' => str_repeat('x', 5000),
    'nested' => [[1, 2], ['a' => [], 5 => 1.5, '' => true]]];
show('store', apcu_enabled(), apcu_store($values), apcu_fetch(array_keys($values)) === $values, apcu_fetch('false', $found), $found, apcu_fetch('none', $found), $found);
$shared = [new ArrayObject([1]), 2];
$shared[2] = &$shared[1];
apcu_store('shared', $shared);
$copy = apcu_fetch('shared');
$copy[2]++;
show('objects and references', $copy, $copy[0] !== $shared[0]);
show('add', apcu_add('int', 1), apcu_add(['int' => 1, 'new' => 2]), apcu_exists(['new', 'none']), apcu_delete(['new', 'none']), apcu_delete('none'));
show('count', apcu_inc('n'), apcu_inc('n', 5), apcu_dec('n', 2), apcu_dec('int'), apcu_inc('text', 1, $done), $done, apcu_cas('n', 3, 9), apcu_cas('n', 4, 9), apcu_fetch('n'));
show('ttl', apcu_store('past', 1, -1), apcu_exists('past'), apcu_add('past', 2, 100), apcu_key_info('past')['ttl'], apcu_key_info('none'));
show('entry', apcu_entry('outer', fn($key) => [$key, apcu_entry('inner', fn() => 1)]), apcu_entry('outer', fn() => 'again'));
try {
    apcu_entry('thrown', fn() => throw new Exception('no value'));
} catch (Exception $error) {
    show('thrown', $error->getMessage(), apcu_exists('thrown'));
}

$rows = iterator_to_array($iterator = new APCUIterator('/er$/', APC_ITER_KEY | APC_ITER_VALUE | APC_ITER_NUM_HITS));
ksort($rows);
show('iterator', $rows, $iterator->getTotalCount(), array_keys((new APCUIterator(['n']))->current()), apcu_delete(new APCUIterator('/^in/')), apcu_exists('inner'));
show('info', array_map(gettype(...), apcu_cache_info()), array_keys(apcu_cache_info()['cache_list'][0]), array_map(gettype(...), apcu_sma_info()));
show('clear', apcu_clear_cache(), apcu_cache_info(true)['num_entries']);
--EXPECT--
store: [true,[],true,false,true,false,false]
objects and references: [[{"0":1},3,3],true]
add: [false,{"int":-1},{"new":true},["none"],false]
count: [1,6,4,9223372036854775807,false,false,false,true,9]
ttl: [true,false,true,100,null]
entry: [["outer",1],["outer",1]]
thrown: ["no value",false]
iterator: [{"inner":{"key":"inner","value":1,"num_hits":0},"outer":{"key":"outer","value":["outer",1],"num_hits":1}},2,["type","key","value","num_hits","mtime","creation_time","deletion_time","access_time","ref_count","mem_size","ttl"],true,false]
info: [{"num_slots":"integer","ttl":"integer","num_hits":"double","num_misses":"double","num_inserts":"double","num_entries":"integer","expunges":"double","start_time":"integer","mem_size":"double","memory_type":"string","cache_list":"array","deleted_list":"array","slot_distribution":"array"},["info","ttl","num_hits","mtime","creation_time","deletion_time","access_time","ref_count","mem_size"],{"num_seg":"integer","seg_size":"double","avail_mem":"double","block_lists":"array"}]
clear: [true,0]
