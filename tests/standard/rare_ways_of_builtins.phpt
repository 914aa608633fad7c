--TEST--
Builtins in rare circumstances: callables, old formats, handlers and bad input
--FILE--
<?php
is_callable([new class { static function greet() { echo "hello\n"; } }, 'greet'], false, $name);
$name();
try { call_user_func('array_map', 'func_get_args', [1]); } catch (Error $e) { echo $e->getMessage(), "\n"; }
var_dump(@parse_ini_string('a=1', false, 7), unserialize('C:3:"GMP":16:{s:3:"-17";a:0:{}}') + 1);
try { array_multisort($unsortable = [new stdClass, new stdClass], SORT_STRING); } catch (Error $e) { var_dump($e->getPrevious()); }
class Point { public $x; }
unserialize('O:5:"Point":2:{s:1:"y";i:1;s:1:"y";i:2;}');
class Row extends SplFixedArray { public int $unset; }
echo str_contains(print_r(new Row(0), true), 'unset') ? "shown\n" : "hidden\n";
echo implode(' ', array_keys(get_object_vars(new DatePeriod(new DateTime, new DateInterval('P1D'), 1)))), "\n";
var_dump(iconv_mime_decode("a =?utf-8?Q?\xff?= b", ICONV_MIME_DECODE_CONTINUE_ON_ERROR));
var_dump(mb_convert_encoding('&2D0', 'UTF-8', 'UTF7-IMAP'), mb_check_encoding("\x0e1\x1b(B", 'JIS'), mb_check_encoding("\x0e1\x0f", 'JIS'));
var_dump(touch('php://memory'), headers_list());
set_error_handler(function () use (&$number) { $number = 'changed'; });
$number = NAN;
settype($number, 'array');
echo json_encode($number), "\n";
--EXPECTF--
hello
func_get_args() expects exactly 0 arguments, 1 given
bool(false)
object(GMP)#3 (1) {
  ["num"]=>
  string(3) "-16"
}
NULL

Deprecated: Creation of dynamic property Point::$y is deprecated in %s on line 8
hidden
start current end interval recurrences include_start_date include_end_date
string(3) "a b"
string(2) "??"
bool(false)
bool(true)
bool(true)
array(0) {
}
["changed"]
