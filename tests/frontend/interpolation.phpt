--TEST--
Variables, offsets and properties inside strings
--FILE--
<?php
$list = [0 => 'zero', -1 => 'minus', '01' => 'padded', 'key' => 'named'];
$index = 0;
$object = (object) ['name' => 'tusk'];
echo "$list[0] $list[-1] $list[01] $list[key] $list[$index] {$list['key']}\n";
echo "$object->name->more $object?->name \$index {\$index} $ {\n";
--EXPECT--
zero minus padded named zero named
tusk->more tusk $index {$index} $ {
