--TEST--
Nothing that follows a throw has an effect, whichever way control would have gone
--FILE--
<?php
function fail($what = 'failed') { throw new Exception($what); }
class Noisy { function __destruct() { fail('destructor'); } function ok() { return true; } }
function backwards() { $n = 0; again: $n++; if (!fail()) goto again; echo "after\n"; }
function forever() { while (!fail()) { echo "inside\n"; } }
function branches(&$seen) { $seen = fail() ? 'yes' : 'no'; $seen = 'later'; return 1; }
function in_a_release(&$seen) { if ((new Noisy)->ok()) $seen = 'yes'; else $seen = 'no'; }
function in_a_fused_step(&$seen) { $old = new Noisy; $old = strlen('ab' . $seen); $seen = $old; }
function wrong_return($x): int { return $x; }
function generates() { fail(); yield 1; }
function resumes() { foreach (generates() as $item) echo $item; }
function finishes(&$seen) { try { fail(); $seen = 'try'; } finally { $seen .= '+finally'; } $seen = 'after'; }
function chooses() { switch (fail()) { case 'a': case 'b': case 'c': echo 'case'; default: echo 'default'; } }

foreach (['backwards', 'forever', 'branches', 'in_a_release', 'in_a_fused_step', 'wrong_return', 'resumes', 'finishes',
          'chooses'] as $name) {
    $seen = 'before';
    try {
        $name($seen);
    } catch (Throwable $thrown) {
        $lines = implode(',', [$thrown->getLine(), ...array_column($thrown->getTrace(), 'line')]);
        echo "$name: {$thrown->getMessage()} at $lines; $seen\n";
    }
}
--EXPECT--
backwards: failed at 2,4,19; before
forever: failed at 2,5,19; before
branches: failed at 2,6,19; before
in_a_release: destructor at 2,3,7,19; before
in_a_fused_step: destructor at 2,3,8,19; before
wrong_return: wrong_return(): Return value must be of type int, string returned at 9,19; before
resumes: failed at 2,10,11,19; before
finishes: failed at 2,12,19; before+finally
chooses: failed at 2,13,19; before
