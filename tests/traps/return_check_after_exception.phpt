--TEST--
A return value whose conversion throws is of the wrong type, and the TypeError leads to that exception
--FILE--
<?php
class Mute
{
    public function __toString(): string
    {
        throw new Exception('no text');
    }
}

function whole($value): int { return $value; }
function text($value): string { return $value; }
function missing(): int { return $missing; }

set_error_handler(fn($level, $message) => throw new Exception($message));
foreach ([fn() => whole(1.5), fn() => whole('2.5'), fn() => text(new Mute), missing(...)] as $call) {
    try {
        var_dump($call());
    } catch (Throwable $e) {
        echo $e::class, ': ', $e->getMessage(), ' / ', $e->getPrevious()?->getMessage(), "\n";
    }
}
--EXPECT--
TypeError: whole(): Return value must be of type int, float returned / Implicit conversion from float 1.5 to int loses precision
TypeError: whole(): Return value must be of type int, string returned / Implicit conversion from float-string "2.5" to int loses precision
TypeError: text(): Return value must be of type string, Mute returned / no text
Exception: Undefined variable $missing / 
