--TEST--
Builtins that PHP treats as operators read their variables after their other arguments
--FILE--
<?php
namespace {
    function advance(&$position) { return $position += 2; }
    function lowest(int $i) { return max($i, --$i); }
    function slice(string $text, int $at) { return substr($text, $at, advance($at)); }
    function of_three(int $i) { return max($i, --$i, 0); }
    function by_name(int $i) { return substr('abcdef', $i, length: ++$i); }
    function ordinary(string $s) { return str_ends_with($s, $s = 'b'); }
    function unwinds() {
        $kept = str_repeat('a', 3);
        try { return strtr($kept, $kept . 'b', throw new Exception('thrown')); }
        catch (Exception $e) { return $e->getMessage(); }
    }
    var_dump(lowest(5), slice('abcdefgh', 1), of_three(5), by_name(1), ordinary('a'), unwinds());
    var_dump(array_key_exists($key, [$key = 'k' => 1]));
}
namespace Library {
    function lowest(int $i) { return max($i, --$i); }
    function trim(&$text, $characters) { $text = \trim($text, $characters); }
    $text = '--a--';
    trim($text, chr(45));
    var_dump(lowest(5), $text);
}
--EXPECT--
int(4)
string(3) "def"
int(5)
string(2) "bc"
bool(false)
string(6) "thrown"
bool(true)
int(4)
string(1) "a"
