--TEST--
UnhandledMatchError gives only the type of a reference
--FILE--
<?php
function unmatched(bool $bind) {
    $value = 5;
    if ($bind) $alias = &$value;
    return match ($value) { 1 => 'one' };
}
foreach ([false, true] as $bind) {
    try { unmatched($bind); } catch (UnhandledMatchError $e) { echo $e->getMessage(), "\n"; }
}
--EXPECT--
Unhandled match case 5
Unhandled match case of type int
