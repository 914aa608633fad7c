--TEST--
A result that nobody uses is freed before the variables, unless one of them holds it
--FILE--
<?php
class Noisy {
    function __construct(private string $name) {}
    function __destruct() { echo "$this->name "; }
    function fresh() { $local = new Noisy('local'); return [new Noisy('listed')]; }
}
function temporary() { $local = new Noisy('local'); return new Noisy('result'); }
function first() { $result = new Noisy('result'); $local = new Noisy('local'); return $result; }
function last() { $local = new Noisy('local'); $result = new Noisy('result'); return $result; }
function rounds() {
    for ($round = 0; $round < 3; $round++) {
        temporary(); first(); last(); echo "| ";
        (new Noisy('self'))->fresh(); call_user_func('temporary'); echo "| ";
        $kept = temporary(); $kept = null; (void) temporary(); array_map('temporary', [1]); echo "\n";
    }
}
rounds();
--EXPECT--
result local result local local result | listed local self result local | local result local result local result 
result local result local local result | listed local self result local | local result local result local result 
result local result local local result | listed local self result local | local result local result local result 
