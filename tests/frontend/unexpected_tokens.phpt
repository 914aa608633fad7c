--TEST--
A syntax error describes the token, and lists up to four that would fit
--FILE--
<?php
$cases = [
    'echo 1 2;',
    'echo 1 $a;',
    'echo 1 a\b;',
    'echo 1 "$a";',
    'echo 1 "'.str_repeat('x', 40).'";',
    "echo 1 'a\nb';",
    "echo \x01;",
    'f(1 2);',
    '$a->;',
    'final function',
    '"$a[ ]";',
    'if (1): else ;',
    '1 == 2 == 3;',
    'use A\{};',
    'echo "a',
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
ParseError on line 1: syntax error, unexpected integer "2", expecting "," or ";"
ParseError on line 1: syntax error, unexpected variable "$a", expecting "," or ";"
ParseError on line 1: syntax error, unexpected namespaced name "a\b", expecting "," or ";"
ParseError on line 1: syntax error, unexpected double-quote mark, expecting "," or ";"
ParseError on line 1: syntax error, unexpected double-quoted string "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxx...", expecting "," or ";"
ParseError on line 2: syntax error, unexpected single-quoted string "a", expecting "," or ";"
ParseError on line 1: syntax error, unexpected character 0x01
ParseError on line 1: syntax error, unexpected integer "2", expecting ")"
ParseError on line 1: syntax error, unexpected token ";", expecting identifier or variable or "{" or "$"
ParseError on line 1: syntax error, unexpected token "function", expecting "abstract" or "final" or "readonly" or "class"
ParseError on line 1: syntax error, unexpected string content "", expecting "-" or identifier or variable or number
ParseError on line 1: syntax error, unexpected token ";", expecting ":"
ParseError on line 1: syntax error, unexpected token "=="
ParseError on line 1: syntax error, unexpected token "}", expecting identifier or namespaced name or "function" or "const"
ParseError on line 1: syntax error, unexpected end of file, expecting variable or "${" or "{$"
