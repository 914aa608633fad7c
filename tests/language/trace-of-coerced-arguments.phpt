--TEST--
A trace shows a builtin's arguments as they were passed, but for those made strings or int|float
--FILE--
<?php
class Text { function __toString() { return 'text'; } }
enum Level: int { case Low = 1; }
enum Code: string { case Zero = '0'; case Nothing = ''; }
$minus = strrev('1-');
foreach ([
    fn() => str_repeat(5, $minus),
    fn() => str_repeat(new Text, -1.0),
    fn() => @str_repeat(null, times: $minus),
    fn() => @intdiv(null, false),
    fn() => log('7', -1),
    fn() => round('7', true, 99),
    fn() => array_chunk([], '0', 'yes'),
    fn() => array_column([[]], 1.0, []),
    fn() => range(true, 2.0, '0'),
    fn() => wordwrap(1, '2', []),
    fn() => Level::from('5'),
    fn() => Code::from(true),
] as $call) {
    try {
        $call();
    } catch (Error $error) {
        echo json_encode($error->getTrace()[0]['args'], JSON_PRESERVE_ZERO_FRACTION), "\n";
    }
}
var_dump(Code::from(false), @Code::from(null), @Code::tryFrom(0.5), Code::tryFrom(1));
--EXPECT--
["5","-1"]
["text",-1.0]
["","-1"]
[null,false]
["7",-1]
[7,true,99]
[[],"0","yes"]
[[[]],1.0,[]]
[1,2.0,0]
["1","2",[]]
["5"]
[true]
enum(Code::Zero)
enum(Code::Zero)
enum(Code::Zero)
NULL
