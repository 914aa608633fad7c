--TEST--
== with null, a bool or a case of an enum
--FILE--
<?php
enum Suit { case Hearts; case Spades; }
enum Rank { case Ace; }
class Plain {}
function compare($value, bool $flag) {
    return (int) ($value == null) . (int) (true == $value) . (int) ($value == $flag) . (int) ($value == Suit::Hearts) . (int) (Rank::Ace != $value);
}
function compare_object(?Plain $object) { return (int) ($object == null) . (int) ($object == false); }
foreach ([null, false, true, '', '0', 'a', [], [0], Suit::Hearts, Suit::Spades, Rank::Ace, new Plain] as $i => $value)
    echo get_debug_type($value), ' ', compare($value, $i % 2 === 0), "\n";
foreach ([0, 1, 0.0, 2.5] as $number) echo (int) ($number == null), (int) ($number == true), "\n";
foreach ([null, new Plain] as $object) echo compare_object($object), "\n";
--EXPECT--
null 10001
bool 10101
bool 01110
string 10101
string 00001
string 01001
array 10001
array 01001
Suit 01111
Suit 01001
Rank 01100
Plain 01001
10
01
10
01
11
00
