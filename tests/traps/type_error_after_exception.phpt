--TEST--
A value for a return or a typed reference whose conversion throws is of the wrong type, and the TypeError leads to that exception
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
function referred($value) { $holder = new class { public int $whole = 0; }; $alias = &$holder->whole; $alias = $value; }

set_error_handler(fn($level, $message) => throw new Exception($message));
foreach ([fn() => whole(1.5), fn() => whole('2.5'), fn() => text(new Mute), missing(...),
    fn() => referred(1.5)] as $call) {
    try {
        var_dump($call());
    } catch (Throwable $e) {
        echo $e::class, ': ', substr($e->getMessage(), 0, 38), ' / ', $e->getPrevious()?->getMessage(), "\n";
    }
}
--EXPECT--
TypeError: whole(): Return value must be of type  / Implicit conversion from float 1.5 to int loses precision
TypeError: whole(): Return value must be of type  / Implicit conversion from float-string "2.5" to int loses precision
TypeError: text(): Return value must be of type s / no text
Exception: Undefined variable $missing / 
TypeError: Cannot assign float to reference held  / Implicit conversion from float 1.5 to int loses precision
