--TEST--
A value that is read without being counted outlives whatever would free it
--FILE--
<?php
class Noisy {
    public $next;
    function __construct(public string $name) {}
    function __destruct() {
        echo "~$this->name in ", debug_backtrace()[1]['function'] ?? 'main', "\n";
        if ($this->name === 'angry') throw new Exception('from a destructor');
    }
    function detach(Noisy $owner) { $owner->next = null; return $this->name; }
}
function pair($first, $second) { return "$first $second"; }
function overwrite(array &$list) { $list[0] = 'new'; return 'done'; }
function replace(Noisy $owner, $next) { $owner->next = $next; }
function chain() { $owner = new Noisy('owner'); $owner->next = new Noisy('child'); return $owner; }
function scope() { $local = new Noisy('angry'); return str_repeat('result', 2); }
function run(int $times) {
    $list = [str_repeat('old', $times)];
    echo pair($list[0], overwrite($list)), "\n";
    $text = str_repeat('a', $times);
    echo pair($text, $text .= 'b'), ' ', $text .= $text, "\n";
    echo chain()->next->name, "\n";
    $owner = chain();
    echo $owner->next->detach($owner), "\n";
    replace($owner, new Noisy('first'));
    replace($owner, new Noisy('angry'));
    try { replace($owner, 1); } catch (Exception $exception) { echo $exception->getMessage(), " $owner->next\n"; }
    try { echo scope(); } catch (Exception $exception) { echo $exception->getMessage(), "\n"; }
}
run($argc + 1);
?>
--EXPECT--
oldold done
aa aab aabaab
~owner in run
~child in run
child
~child in run
child
~first in replace
~angry in replace
from a destructor 1
~angry in run
from a destructor
~owner in main
