--TEST--
A heredoc may not be indented less than its end, or with mixed blanks
--FILE--
<?php
$cases = [
    "<<<A\n  a\n b\n  A;",
    "<<<A\n\ta\n A;",
    "<<<A\n a\n \tA;",
    "<<<A\n a\n\n A;",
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
ParseError on line 3: Invalid body indentation level (expecting an indentation level of at least 2)
ParseError on line 2: Invalid indentation - tabs and spaces cannot be mixed
ParseError on line 2: Invalid indentation - tabs and spaces cannot be mixed
accepted
