--TEST--
An undefined variable as a key in an array literal warns once, where null is deprecated
--FILE--
<?php
set_error_handler(function ($level, $message) { echo $message, "\n"; });
function literal($key) { $first = [$key => 1]; unset($key); return [$first, ['a' => 1, $key => 2]]; }
echo json_encode(literal(null)), "\n";
--EXPECT--
Using null as an array offset is deprecated, use an empty string instead
Undefined variable $key
[{"":1},{"a":1,"":2}]
