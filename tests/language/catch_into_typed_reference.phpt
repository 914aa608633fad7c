--TEST--
catch does not convert an exception to suit a typed reference
--FILE--
<?php
class Holder { public string $text = 'kept'; }
$holder = new Holder;
$error = &$holder->text;
try {
    try { throw new Exception; } catch (Exception $error) { echo "caught\n"; }
} catch (TypeError $refusal) {
    echo $refusal->getMessage(), "\n";
}
echo $holder->text;
--EXPECT--
Cannot assign Exception to reference held by property Holder::$text of type string
kept
