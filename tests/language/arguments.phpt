--TEST--
Named, spread and variadic arguments, and what may be passed by reference
--FILE--
<?php
function attempt(callable $action): void {
    try {
        var_dump($action());
    } catch (Throwable $thrown) {
        echo $thrown::class, ': ', $thrown->getMessage(), "\n";
    }
}

function collect($first, $second = 'default', ...$rest) { echo json_encode([func_get_args(), $rest]), "\n"; }
collect(second: 2, first: 1);
collect(1, 2, 3, extra: 4);
collect(...[1], ...['second' => 2, 'other' => 3]);
attempt(fn () => collect(second: 1));
attempt(fn () => collect(1, first: 1));
attempt(fn () => collect(...null));
attempt(fn () => array_slice(array: [1, 2], length: 1));
attempt(fn () => strlen(text: 'a'));

$overwrite = function (&$target) { $target = 'overwritten'; };
$overwrite($alias = &$original);
$pair = [1];
$overwrite([&$head] = $pair);
$overwrite($nested['made']['here']);
var_dump($original, $pair, $nested);
attempt(fn () => $overwrite([1][0]));
attempt(fn () => $overwrite(1 + $argc));

$anonymous = new class { function take(int $number): int { return []; } };
attempt(fn () => $anonymous->take([]));
attempt(fn () => $anonymous->take(1));

function either(int|string $value) { return $value; }
var_dump(either(2.0), either(0.5), either(1e100));
--EXPECTF--
[[1,2],[]]
[[1,2,3],{"0":3,"extra":4}]
[[1,2],{"other":3}]
ArgumentCountError: collect(): Argument #1 ($first) not passed
Error: Named parameter $first overwrites previous argument
TypeError: Only arrays and Traversables can be unpacked, null given
ArgumentCountError: array_slice(): Argument #2 ($offset) not passed
Error: Unknown named parameter $text
string(11) "overwritten"
string(11) "overwritten"
array(1) {
  ["made"]=>
  array(1) {
    ["here"]=>
    string(11) "overwritten"
  }
}
Error: Cannot use temporary expression in write context
Error: {closure:%s:20}(): Argument #1 ($target) could not be passed by reference
TypeError: class@anonymous(): Argument #1 ($number) must be of type int, array given, called in %s on line 30
TypeError: class@anonymous::take(): Return value must be of type int, array returned

Deprecated: Implicit conversion from float 0.5 to int loses precision in %s on line 33
int(2)
int(0)
string(8) "1.0E+100"
