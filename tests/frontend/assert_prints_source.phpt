--TEST--
assert() prints its argument in the layout of PHP
--INI--
zend.assertions=1
--FILE--
<?php
try {
    assert(false && function (?int $a = 1.0, string|array &...$rest) use (&$b): static {
        foreach ([1, 'k' => &$b, ...$rest] as $key => [$x]) {
            if ($a) echo "tab\t{$a}b $a"; elseif (($a + 1) * 2) return; else throw new \Error(code: -1);
        }
        switch ($a) { case 1: break; default: $a ??= match (true) { 1, 2 => $a?->b, default => A::C }; }
        return new #[Marked] class($a) extends B { private const X = 1; function f() {} };
    });
} catch (AssertionError $error) {
    echo $error->getMessage(), "\n";
}
--EXPECT--
assert(false && function (?int $a = 1.0, string|array &...$rest) use(&$b): static {
    foreach ([1, 'k' => &$b, ...$rest] as $key => [$x]) {
        if ($a) {
            echo "tab\t{$a}b $a";
        } elseif (($a + 1) * 2) {
            return;
        } else {
            throw new \Error(code: -1);
        }
    }
    switch ($a) {
        case 1:
            break;
        default:
            $a ??= match (true) {
                1, 2 => $a?->b,
                default => A::C,
            };
    }
    return new #[Marked] class($a) extends B {
        private const X = 1;
        public function f() {
        }

    };
})
