--TEST--
The first element is found after elements before it were unset, in copies too
--FILE--
<?php
function show(array $queue): void
{
    echo json_encode([array_key_first($queue), array_first($queue), reset($queue), key($queue)]), "\n";
}

foreach ([range(10, 15), array_flip(range('a', 'f')), [2 => 'gap', 3 => 'b', 5 => 'c', 6 => 'd', 7 => 'e']] as $queue) {
    $keys = array_keys($queue);
    foreach ([1, 0, 3, 2] as $position) {
        $before = $queue;
        unset($queue[$keys[$position]]);
        show($queue);
        show($before);
    }
    $queue[$keys[0]] = 'again';
    show($queue);
    while ($queue) unset($queue[array_key_first($queue)]);
    show($queue);
    $queue[] = 'last';
    show($queue);
}
--EXPECT--
[0,10,10,0]
[0,10,10,0]
[2,12,12,2]
[0,10,10,0]
[2,12,12,2]
[2,12,12,2]
[4,14,14,4]
[2,12,12,2]
[4,14,14,4]
[null,null,false,null]
[6,"last","last",6]
["a",0,0,"a"]
["a",0,0,"a"]
["c",2,2,"c"]
["a",0,0,"a"]
["c",2,2,"c"]
["c",2,2,"c"]
["e",4,4,"e"]
["c",2,2,"c"]
["e",4,4,"e"]
[null,null,false,null]
[0,"last","last",0]
[2,"gap","gap",2]
[2,"gap","gap",2]
[5,"c","c",5]
[2,"gap","gap",2]
[5,"c","c",5]
[5,"c","c",5]
[7,"e","e",7]
[5,"c","c",5]
[7,"e","e",7]
[null,null,false,null]
[8,"last","last",8]
