--TEST--
An update whose undefined operand throws writes only what it can compute
--FILE--
<?php
set_error_handler(fn($level, $message) => throw new ErrorException($message));
foreach (['word', '5', '5 apples', 1.5, null] as $value) {
    $list = [$value];
    try { $list[0] += $missing; } catch (Throwable $error) { echo $error->getMessage(), ': '; }
    try { $value *= $missing; } catch (Throwable $error) { echo $error->getMessage(), ': '; }
    echo json_encode([$list[0], $value]), "\n";
}
--EXPECT--
Undefined variable $missing: Undefined variable $missing: ["word","word"]
Undefined variable $missing: Undefined variable $missing: [5,0]
Undefined variable $missing: Undefined variable $missing: ["5 apples","5 apples"]
Undefined variable $missing: Undefined variable $missing: [1.5,0]
Undefined variable $missing: Undefined variable $missing: [0,0]
