--TEST--
Calls whose arguments do not fit a fast version, and the traces of those that do
--FILE--
<?php
function half(float $value, int $times = 1, string &$log = 'none') {
    $log .= '!';
    return $times > 1 ? half($value / 2, $times - 1) : $value / 2;
}
function depth($n) { return $n < 1 ? 0 : depth($n - 1) + 1; }
function fail(int $count, $label) { $count += 5; $label = [$label]; throw new Exception; }
function outer(int $count) { for ($i = 0; $i < 3; $i++) $count *= 2; fail($count, 'x'); }
function guarded(int $n) {
    for ($i = $sum = 0; $i < $n; $i++) {
        try { $sum += intdiv(6, 2 - $i); if ($i === 3) continue; $sum += 100; }
        catch (DivisionByZeroError) { $sum += 0.5; }
        finally { $sum++; }
    }
    return $sum;
}
function counter(int $limit) { for ($i = 0; $i < $limit; $i++) $limit += (yield $i => $i * 1.5) ?? 0; return $i; }

$log = 'log';
var_dump(half(3), half('8', 2), half(1, log: $log), $log, half(1, 1, $log, 'surplus'), depth(5), depth(2.5), depth('2'));
try { outer(1); } catch (Exception $exception) {
    foreach ($exception->getTrace() as $call) echo $call['function'], json_encode($call['args']), $call['line'], "\n";
}
var_dump(guarded(2), guarded(5));
$generator = counter(2);
echo $generator->current(), ' ', $generator->send(1), ' ', $generator->send(0.5), ' ', $generator->send(null), "\n";
$generator->next();
var_dump($generator->getReturn());
?>
--EXPECT--
float(1.5)
float(2)
float(0.5)
string(4) "log!"
float(0.5)
int(5)
int(2)
int(2)
fail[13,["x"]]8
outer[8]21
int(211)
float(305.5)
0 1.5 3 4.5
int(4)
