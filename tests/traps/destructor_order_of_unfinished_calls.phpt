--TEST--
Unfinished calls are given up from the innermost out, before other temporaries
--FILE--
<?php
class Noisy {
    public function __construct(public string $name, ...$ignored) {}
    public function __destruct() { echo $this->name, ' '; }
    public function take(...$arguments) { return 1; }
}
function take(...$arguments) { return 1; }
function fail() { throw new Exception(); }
function attempt(Closure $body) {
    try { $body(); } catch (Exception) { echo "caught\n"; }
}
attempt(fn() => take(new Noisy('a'), new Noisy('b'), take(new Noisy('c'), new Noisy('d'), fail())));
attempt(fn() => new Noisy('outer')->take(new Noisy('a'), new Noisy('inner')->take(new Noisy('b'), fail())));
attempt(fn() => [new Noisy('element'), take(new Noisy('a'), [new Noisy('nested'), take(new Noisy('b'), fail())])]);
attempt(fn() => take(new Noisy('a'), new Noisy('never made', new Noisy('b'), fail())));
attempt(fn() => take(new Noisy('a'), new Noisy('left') == take(new Noisy('b'), fail())));
attempt(fn() => take(new Noisy('a'), call_user_func('take', new Noisy('b'), fail())));
attempt(fn() => take(new Noisy('a'), take(...[new Noisy('b')], ...fail())));
attempt(function () {
    foreach ([new Noisy('walked')] as $unused) {
        unset($unused);
        try { take(new Noisy('a'), @take(new Noisy('b'), fail())); } catch (Exception) { echo 'inside '; }
        take(new Noisy('c'), fail());
    }
});
function suspended() { take(new Noisy('a'), take(new Noisy('b'), yield)); }
suspended()->current();
echo "dropped\n";
--EXPECT--
c d a b caught
b inner a outer caught
b a element nested caught
b a caught
b a left caught
b a caught
b a caught
b a inside c walked caught
b a dropped
