--TEST--
A loop by reference keeps a place in every copy of its array, and resumes there if a copy replaces the array
--FILE--
<?php
function walk(int $chosen): void {
    $items = ['a', 'b', 'c', 'd', 'e'];
    $copies = [];
    $steps = 0;
    foreach ($items as $key => &$item) {
        echo "$key=$item ";
        if (++$steps <= 3) {
            $copy = $items;
            if ($steps == 2) array_shift($copy); else $copy[] = "x$steps";
            $copies[] = $copy;
        }
        if ($steps == 4) $items = $copies[$chosen];
    }
    echo "\n";
}
for ($chosen = 0; $chosen < 3; $chosen++) walk($chosen);

$items = [1, 2, 3, 4];
array_walk($items, function (&$item) use (&$items, &$first) {
    echo $item, ' ';
    if ($item != 2) return;
    $first = $second = $items;
    $first[] = 5;
    $second[] = 6;
    $items = $first;
});
echo "\n";

$object = new ArrayObject(['a', 'b', 'c', 'd']);
$iterator = $object->getIterator();
$iterator->next();
$iterator->next();
$copy = $object->getArrayCopy();
array_shift($copy);
echo $iterator->current(), ' ';
$copy = $object->getArrayCopy();
$object[] = 'e';
echo $iterator->current(), ' ';
$copy = $object->getArrayCopy();
$object[] = 'f';
$iterator->rewind();
echo $iterator->current(), "\n";
--EXPECT--
0=a 1=b 2=c 3=d 1=b 2=c 3=d 4=e 5=x1 
0=a 1=b 2=c 3=d 1=c 2=d 3=e 
0=a 1=b 2=c 3=d 3=d 4=e 5=x3 
1 2 3 4 5 
c c a
