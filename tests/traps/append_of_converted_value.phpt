--TEST--
.= with a value that must be converted keeps the old string, whatever the conversion does
--FILE--
<?php
class Meddler
{
    public string $typed = 'typed';

    public function __construct(private Closure $action) {}

    public function __toString(): string
    {
        return ($this->action)() ?? '+';
    }
}

function append(int $n): void
{
    $text = "text$n";
    $copy = $text;
    foreach ([1.5, null, true, false, new Meddler(fn() => null)] as $value) $text .= $value;
    $text .= new Meddler(function () use (&$text, &$seen) { $seen = $text; });
    var_dump($copy, $seen, $text);
    $text .= new Meddler(function () use (&$text) { $text = [1]; });
    $text .= new Meddler(function () use (&$text) { return $text; });
    try {
        $text .= new Meddler(fn() => throw new Exception);
    } catch (Exception) {
        var_dump($text);
    }
    set_error_handler(fn($level, $message) => throw new Exception($message));
    try {
        $text .= $missing;
    } catch (Exception $e) {
        var_dump($e->getMessage(), $text);
    }
    restore_error_handler();
    $object = new Meddler(fn() => null);
    $list = [$object->typed .= $object];
    $list[0] .= 0.5;
    var_dump($object->typed, $list[0]);
}

for ($n = 0; $n < 2; $n++) append($n);
--EXPECT--
string(5) "text0"
string(10) "text01.51+"
string(11) "text01.51++"
string(24) "text01.51+++text01.51+++"
string(27) "Undefined variable $missing"
string(24) "text01.51+++text01.51+++"
string(6) "typed+"
string(9) "typed+0.5"
string(5) "text1"
string(10) "text11.51+"
string(11) "text11.51++"
string(24) "text11.51+++text11.51+++"
string(27) "Undefined variable $missing"
string(24) "text11.51+++text11.51+++"
string(6) "typed+"
string(9) "typed+0.5"
