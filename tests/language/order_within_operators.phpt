--TEST--
Operators free their left operand first, match rereads its variable, and only the outer max() in a namespace is an operator
--FILE--
<?php
namespace Shop;
class Noisy {
    function __construct(public string $name) {}
    function __destruct() { echo "~$this->name "; }
    function __toString() { return $this->name; }
}
function compare() {
    var_dump(new Noisy('a') === new Noisy('b'), new Noisy('c') == new Noisy('d'), new Noisy('e') < new Noisy('f'));
    var_dump(new Noisy('g') >= new Noisy('h'), new Noisy('i') <=> new Noisy('j'));
    var_dump(count([new Noisy('k')] + [new Noisy('l')]));
}
function choose($subject) {
    echo match ($subject) { ($subject = 2) - 1 => 'first', 2 => 'second', default => 'neither' }, "\n";
    set_error_handler(fn($level, $message) => print "$message\n");
    echo match ($missing) { 1, 2 => 'number', default => 'looked up' }, "\n";
    echo match ($missing) { 1.5, 2.5 => 'number', default => 'compared' }, "\n";
}
function largest($one, $odd) {
    var_dump(max($odd, $one), max($one, max($odd, $one)), \max($one, max($odd, $one)));
}
compare();
choose(1);
largest(1.0, NAN);
--EXPECT--
~a ~b ~c ~d ~e ~f bool(false)
bool(false)
bool(true)
~h ~g ~i ~j bool(false)
int(-1)
~l ~k int(1)
second
Undefined variable $missing
looked up
Undefined variable $missing
Undefined variable $missing
compared
float(1)
float(NAN)
float(1)
