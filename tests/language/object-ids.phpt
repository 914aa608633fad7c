--TEST--
Loops, closing fibers and exit take object ids where PHP's do, and give them back in its order
--FILE--
<?php
function ids($label) {
    $held = [new stdClass, new stdClass, new stdClass, new stdClass];
    echo $label, ': ', implode(' ', array_map('spl_object_id', $held)), "\n";
}
function numbers($throws) {
    $own = new stdClass;
    yield 1;
    if ($throws) throw new Exception;
    yield 2;
}
class Plain { public $one = 1; }
class Hooked { public $one { get => 1; } }
function loops() {
    $list = [1];
    foreach ($list as &$item) ids('by reference');
    ids('after');
    foreach (new Plain as $value) ids('properties');
    foreach (new Hooked as $value) ids('hooks');
    try {
        foreach (numbers(true) as $value) ids('generator');
    } catch (Exception) {
        ids('thrown');
    }
    $kept = numbers(false);
    foreach ($kept as $value) break;
    ids('left early');
    foreach ($kept as $outer) {
        foreach ($kept as $inner) ids('twice at once');
        ids('finished by the inner');
    }
    unset($kept);
    ids('freed');
}
loops();
$fiber = new Fiber(function () { foreach (numbers(false) as $value) Fiber::suspend(); });
$fiber->start();
ids('suspended');
unset($fiber);
ids('closed');
function refusing() { throw new Exception; yield; }
try {
    foreach (refusing() as $value);
} catch (Exception) {
    ids('thrown at once');
}
function leave($held) { exit; }
register_shutdown_function('ids', 'after exit');
leave(new stdClass);
--EXPECT--
by reference: 1 2 3 4
after: 4 3 2 1
properties: 2 3 4 5
hooks: 4 3 2 6
generator: 2 3 4 7
thrown: 7 1 5 6
left early: 5 7 4 3
twice at once: 7 5 2 8
twice at once: 8 2 5 7
finished by the inner: 4 1 7 5
freed: 6 3 5 7
suspended: 4 2 8 9
closed: 7 9 5 6
thrown at once: 9 6 5 7
after exit: 5 7 6 9
