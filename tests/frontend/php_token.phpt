--TEST--
PhpToken knows its name, place and kind
--FILE--
<?php
class Word extends PhpToken {}
foreach (Word::tokenize("<?php\nf(); // c") as $token) {
    echo $token::class, " {$token->getTokenName()} $token->line:$token->pos ";
    echo json_encode([(string) $token, $token->isIgnorable(), $token->is([T_STRING, ';'])]), "\n";
}
--EXPECT--
Word T_OPEN_TAG 1:0 ["<?php\n",true,false]
Word T_STRING 2:6 ["f",false,true]
Word ( 2:7 ["(",false,false]
Word ) 2:8 [")",false,false]
Word ; 2:9 [";",false,true]
Word T_WHITESPACE 2:10 [" ",true,false]
Word T_COMMENT 2:11 ["\/\/ c",true,false]
