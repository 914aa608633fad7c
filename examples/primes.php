<?php
// Counts the primes up to a limit with the sieve of Eratosthenes:  ./dev run examples/primes.php 10000000

function primes(int $limit): Generator
{
    $isComposite = array_fill(0, $limit + 1, false);
    for ($n = 2; $n <= $limit; $n++) {
        if ($isComposite[$n]) {
            continue;
        }
        yield $n;
        for ($multiple = $n * $n; $multiple <= $limit; $multiple += $n) {
            $isComposite[$multiple] = true;
        }
    }
}

$limit = max(2, (int) ($argv[1] ?? 1_000_000));
$count = 0;
foreach (primes($limit) as $largest) {
    $count++;
}
printf("There are %s primes up to %s, and the largest is %d.\n", number_format($count), number_format($limit), $largest);
