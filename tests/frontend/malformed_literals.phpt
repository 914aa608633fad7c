--TEST--
Malformed numbers, escapes, comments and casts are parse errors
--FILE--
<?php
$cases = [
    '08;',
    '1__0;',
    '"\u{";',
    "\"\n\\u{110000}\";",
    '/* open',
    '(real) 1;',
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
ParseError on line 1: Invalid numeric literal
ParseError on line 1: syntax error, unexpected identifier "__0"
ParseError on line 1: Invalid UTF-8 codepoint escape sequence
ParseError on line 2: Invalid UTF-8 codepoint escape sequence: Codepoint too large
ParseError on line 1: Unterminated comment starting line 1
ParseError on line 1: The (real) cast has been removed, use (float) instead
