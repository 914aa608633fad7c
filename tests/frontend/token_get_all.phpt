--TEST--
token_get_all gives every token, and TOKEN_PARSE turns keywords into names
--FILE--
<?php
$code = "a<?php /** d */ A::list(\"\$b[0]\", 1.5);\n__halt_compiler(); data";
foreach ([0, TOKEN_PARSE] as $flags) {
    foreach (token_get_all($code, $flags) as $token) {
        echo is_array($token) ? token_name($token[0]) . "($token[1]):$token[2]" : $token, "|";
    }
    echo "\n";
}
--EXPECT--
T_INLINE_HTML(a):1|T_OPEN_TAG(<?php ):1|T_DOC_COMMENT(/** d */):1|T_WHITESPACE( ):1|T_STRING(A):1|T_DOUBLE_COLON(::):1|T_LIST(list):1|(|"|T_VARIABLE($b):1|[|T_NUM_STRING(0):1|]|"|,|T_WHITESPACE( ):1|T_DNUMBER(1.5):1|)|;|T_WHITESPACE(
):1|T_HALT_COMPILER(__halt_compiler):2|(|)|;|T_INLINE_HTML( data):2|
T_INLINE_HTML(a):1|T_OPEN_TAG(<?php ):1|T_DOC_COMMENT(/** d */):1|T_WHITESPACE( ):1|T_STRING(A):1|T_DOUBLE_COLON(::):1|T_STRING(list):1|(|"|T_VARIABLE($b):1|[|T_NUM_STRING(0):1|]|"|,|T_WHITESPACE( ):1|T_DNUMBER(1.5):1|)|;|T_WHITESPACE(
):1|T_HALT_COMPILER(__halt_compiler):2|(|)|;|T_INLINE_HTML( data):2|
