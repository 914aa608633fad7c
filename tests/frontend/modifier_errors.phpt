--TEST--
Modifiers that repeat, conflict or do not apply throw CompileError
--FILE--
<?php
$cases = [
    'class A { public private $a; }',
    'class A { static static $a; }',
    'abstract final class A {}',
    'class A { readonly function f() {} }',
    'class A { static const B = 1; }',
    'new abstract class {};',
    '{ __halt_compiler(); }',
];
foreach ($cases as $code) {
    try {
        token_get_all("<?php $code", TOKEN_PARSE);
        echo "accepted\n";
    } catch (CompileError $error) {
        echo $error::class, " on line ", $error->getLine(), ": ", $error->getMessage(), "\n";
    }
}
--EXPECT--
CompileError on line 1: Multiple access type modifiers are not allowed
CompileError on line 1: Multiple static modifiers are not allowed
CompileError on line 1: Cannot use the final modifier on an abstract class
CompileError on line 1: Cannot use the readonly modifier on a method
CompileError on line 1: Cannot use the static modifier on a class constant
CompileError on line 1: Cannot use the abstract modifier on an anonymous class
CompileError on line 1: __HALT_COMPILER() can only be used from the outermost scope
