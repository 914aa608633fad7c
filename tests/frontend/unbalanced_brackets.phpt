--TEST--
Brackets that do not match are named with their lines
--FILE--
<?php
$cases = [
    'f(]',
    "f(\n]",
    ')',
    '{',
    "#[A\n\n",
    '"{$a)"',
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
ParseError on line 1: Unclosed '(' does not match ']'
ParseError on line 2: Unclosed '(' on line 1 does not match ']'
ParseError on line 1: Unmatched ')'
ParseError on line 1: Unclosed '{'
ParseError on line 3: Unclosed '[' on line 1
ParseError on line 1: Unclosed '{' does not match ')'
