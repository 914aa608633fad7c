--TEST--
$this may be given to a parameter by reference, which cannot replace it
--FILE--
<?php
function replace(&$value) { echo get_class($value), "\n"; $value = 1; }
class Config {
    function share() { replace($this); $this->keep(value: $this); self::keep($this); var_dump($this); }
    static function keep(&$value) { $value = null; }
}
(new Config)->share();
--EXPECT--
Config
object(Config)#1 (0) {
}
