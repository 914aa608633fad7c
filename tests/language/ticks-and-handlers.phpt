--TEST--
Ticks, silence, and the traces that handlers see
--FILE--
<?php
function attempt(callable $action): void {
    try {
        var_dump($action());
    } catch (Throwable $thrown) {
        echo $thrown::class, ': ', $thrown->getMessage(), "\n";
    }
}

declare(ticks=2) {
    register_tick_function($tick = function () { echo '.'; });
    for ($i = 0; $i < 4; $i++) echo $i;
    unregister_tick_function($tick);
}
echo "\n";

set_error_handler(function ($level, $message) {
    echo error_reporting() === E_ALL ? 'loud' : 'silenced', ': ', implode(' ', array_column(debug_backtrace(), 'function')), "\n";
});
echo @$undefined, $undefined;
include __DIR__ . '/absent.php';
eval('function late($optional = 1, $required) {}');
attempt(fn () => eval('not php'));

set_exception_handler(function ($uncaught) {
    echo 'handler: ', $uncaught->getMessage(), ' after ', $uncaught->getPrevious()->getMessage(), "\n";
});
try {
    throw new Exception('first');
} finally {
    throw new Error('second');
}
--EXPECTF--
0.1.2.3..
silenced: {closure:%s:17}
loud: {closure:%s:17}
loud: {closure:%s:17} include
loud: {closure:%s:17} include
loud: {closure:%s:17} eval
ParseError: syntax error, unexpected identifier "php"
handler: second after first
