--TEST--
A variable that a return could have given, but did not, is released
--FILE--
<?php
class Noisy
{
    public function __destruct()
    {
        echo 'gone ';
    }
}

function either(int $n)
{
    $object = new Noisy;
    return $n & 1 ? $object : $n;
}

function or_nothing(int $n): ?Noisy
{
    $object = new Noisy;
    return $n & 1 ? $object : null;
}

function narrowed(int $n): float
{
    $object = new Noisy;
    return $n >= 0 ? 0.5 : $object;
}

function matched(int $n, ?Noisy $given)
{
    return match ($n) { 0 => false, 1 => $given, default => 2.5 };
}

for ($n = 0; $n < 3; $n++) {
    echo get_debug_type(either($n)), "\n", get_debug_type(or_nothing($n)), "\n", narrowed($n), "\n";
    echo get_debug_type(matched($n, new Noisy)), "\n";
}
--EXPECT--
gone int
gone null
gone 0.5
gone bool
gone Noisy
gone Noisy
gone 0.5
gone Noisy
gone int
gone null
gone 0.5
gone float
