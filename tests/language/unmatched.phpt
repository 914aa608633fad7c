--TEST--
UnhandledMatchError has PHP's line, and gives only the type of a reference
--FILE--
<?php
enum Side { case Left; case Right; case Neither; }
const ONE = 1;
function report(callable $run) {
    try { $run(9); } catch (UnhandledMatchError $e) { echo $e->getLine(), ': ', $e->getMessage(), "\n"; }
}
report(fn ($x) => match ($x) {
    1 => 'one',
    'two' => 2,
});
report(fn ($x) => match (
    $x
) {
});
report(fn ($x) => match ($x) {
    1 => 'one',
});
report(fn ($x) => match ($x) {
    ONE => 'one',
    2 => 'two',
});
report(fn ($x) => match (true) {
    $x < 0 => 'negative',
    $x < 5 => 'small',
});
report(fn () => match (Side::Neither) {
    Side::Left,
    Side::Right => 'some',
});
report(function ($x) { $alias = &$x; return match ($x) { 1 => 'one' }; });
report(fn ($x) => match ($x) {
    null => "nothing",
});
--EXPECT--
7: Unhandled match case 9
12: Unhandled match case 9
16: Unhandled match case 9
20: Unhandled match case 9
24: Unhandled match case true
28: Unhandled match case Side::Neither
30: Unhandled match case of type int
31: Unhandled match case 9
