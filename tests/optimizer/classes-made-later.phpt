--TEST--
A class that is made at run time keeps fast code right, whether or not it overrides a method
--FILE--
<?php
class Base {
    public function label(): string { return 'base'; }
    public static function kind(): string { return 'plain'; }
    public function describe(): string { return $this->label() . ' ' . static::kind(); }
    public function touch(): static { return $this; }
    public function fill(&$out, $value) { $out = $value; }
}
class Sibling extends Base {
    public function fill(&$out, $value) { $out = -$value; }
}
function visit(object $object, int $value): string {
    $object->touch();
    $object->fill($out, $value);
    return $object->describe() . " $out $value";
}
$objects = [new Base, new Sibling];
foreach (['', 'function label(): string { return "later"; }', 'static function kind(): string { return "odd"; }'] as $body)
    $objects[] = eval("return new class extends Base { $body };");
$objects[] = eval('return new class {
    function touch() {}
    function fill(&$out, &$value) { $out = ++$value; }
    function describe() { return "stranger"; }
};');
for ($round = 1; $round < 3; $round++) foreach ($objects as $object) echo visit($object, $round), "\n";
--EXPECT--
base plain 1 1
base plain -1 1
base plain 1 1
later plain 1 1
base odd 1 1
stranger 2 2
base plain 2 2
base plain -2 2
base plain 2 2
later plain 2 2
base odd 2 2
stranger 3 3
