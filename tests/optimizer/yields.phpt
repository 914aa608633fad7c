--TEST--
A generator's fast body yields to every kind of reader
--FILE--
<?php
function numbers(int $count) {
    for ($i = 0; $i < $count; $i++) {
        $sent = yield $i => "v$i";
        if ($sent) yield [$sent];
    }
    return $count;
}

function nested(int $depth) {
    if ($depth) yield from nested($depth - 1);
    try {
        yield $depth;
        yield from numbers(2);
    } finally {
        echo "left $depth\n";
    }
}

function read(iterable $source, int $most) {
    foreach ($source as $key => $value) {
        echo json_encode([$key, $value]), ';';
        if (!--$most) break;
    }
    echo "\n";
}

read(numbers(3), 9);
read(nested(1), 9);
read(nested(2), 1);
read(['a' => 1], 9);

$generator = numbers(3);
foreach ($generator as $value) echo json_encode([$value, $generator->send('x'), $generator->key()]), "\n";
echo $generator->getReturn(), "\n";

$generator = nested(1);
try {
    foreach ($generator as $value) $generator->throw(new Exception("at $value"));
} catch (Exception $e) {
    echo $e->getMessage(), "\n";
}
--EXPECT--
[0,"v0"];[1,"v1"];[2,"v2"];
[0,0];[0,"v0"];[1,"v1"];left 0
[0,1];[0,"v0"];[1,"v1"];left 1

[0,0];
left 0
["a",1];
["v0",["x"],1]
["v1",["x"],2]
["v2",["x"],3]
3
left 0
at 0
