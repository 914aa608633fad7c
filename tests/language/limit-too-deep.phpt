--TEST--
Nesting past the limit is refused with an error that names the source
--FILE--
<?php
foreach (['1' . str_repeat(' + $argc', 70000), str_repeat('[1, ', 70000) . str_repeat(']', 70000)] as $expression) {
    try {
        eval("return $expression;");
    } catch (CompileError $error) {
        echo $error->getMessage(), ' in ', basename($error->getFile()), "\n";
    }
}
--EXPECTF--
Code is nested more than 65536 levels deep in limit-too-deep.php(4) : eval()'d code
Code is nested too deeply: more than 131072 tokens are pending in limit-too-deep.php(4) : eval()'d code
