--TEST--
A declared result that nobody wants, from a call that has left its fast version
--FILE--
<?php
class Event { public $count = 0; }
function pass(object $event, $step): object {
    for ($i = 0; $i < 3; $i++) $event->count += $step * $step;
    return $event;
}
function send($step) { pass(new Event, $step); return 1; }
for ($sent = $i = 0; $i < 20; $i++) $sent += send(PHP_INT_MAX - $i);
echo $sent;
--EXPECT--
20
