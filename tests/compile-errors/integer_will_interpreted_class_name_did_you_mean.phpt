--TEST--
"integer" will be interpreted as a class name. Did you mean "int"? Write "\A\integer" or import the class with "use" to suppress this warning
--FILE--
<?php
namespace A; function f(integer $a) {}
--EXPECTF--
Warning: "integer" will be interpreted as a class name. Did you mean "int"? Write "\A\integer" or import the class with "use" to suppress this warning in %s on line 2
