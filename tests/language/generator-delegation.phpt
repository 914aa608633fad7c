--TEST--
Generators delegate along paths that may be deep, shared and entered from the middle
--FILE--
<?php
function attempt(callable $action): void {
    try {
        var_dump($action());
    } catch (Throwable $thrown) {
        echo $thrown::class, ': ', $thrown->getMessage(), "\n";
    }
}

function through(Generator $inner) { return yield from $inner; }
function source() {
    echo "got ", yield 'a' => 1, "\n";
    try {
        yield 'b' => 2;
    } catch (Exception $caught) {
        debug_print_backtrace();
        yield 'c' => $caught->getMessage();
    }
    return 'result';
}

$outer = through(through(source()));
var_dump($outer->key(), $outer->send('sent'), $outer->throw(new Exception('thrown')));
$outer->next();
var_dump($outer->valid(), $outer->getReturn());

echo "-- two on one\n";
$shared = (function () { yield 1; yield 2; yield 3; return 4; })();
[$left, $right] = [through($shared), through($shared)];
var_dump($left->current(), $right->current());
$left->next();
$shared->next();
var_dump($right->current());
$right->next();
$left->next();
var_dump($left->getReturn(), $right->getReturn());

echo "-- aborted under one of two\n";
$failing = (function () { yield 1; throw new Exception('failed'); })();
[$left, $right] = [through($failing), through($failing)];
$left->current();
$right->current();
attempt($left->next(...));
attempt($right->current(...));

echo "-- resumed while running\n";
$looping = through((function () use (&$looping) { yield; $looping->next(); })());
attempt($looping->next(...));

echo "-- deep\n";
function countdown(int $from) {
    if ($from === 0) return;
    yield $from;
    yield from countdown($from - 1);
    yield 1;
}
$sum = 0;
foreach (countdown(20000) as $step) $sum += $step;
var_dump($sum);
--EXPECTF--
got sent
#0 %s(10): source()
#1 %s(10): through(Object(Generator))
#2 [internal function]: through(Object(Generator))
#3 %s(23): Generator->throw(Object(Exception))
string(1) "a"
int(2)
string(6) "thrown"
bool(false)
string(6) "result"
-- two on one
int(1)
int(1)
int(3)
int(4)
int(4)
-- aborted under one of two
Exception: failed
ClosedGeneratorException: Generator yielded from aborted, no return value available
-- resumed while running
Error: Cannot resume an already running generator
-- deep
int(200030000)
