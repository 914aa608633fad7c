--TEST--
array_pop(), array_shift(), array_push() and end() leave copies, keys and cursors as PHP does
--FILE--
<?php
class Machine {
    public array $stack = [1, 'two', [3]];
    public function turn(): string {
        $copy = $this->stack;
        $first = $this->stack[0] ?? null;
        $last = end($this->stack);
        $size = array_push($this->stack, str_repeat('a', count($copy)));
        $top = array_pop($this->stack);
        $top .= '!';
        return json_encode([$first, $last, $size, $top, array_shift($this->stack), key($this->stack), $copy, $this->stack]);
    }
}
$machine = new Machine;
for ($i = 0; $i < 5; $i++) echo $machine->turn(), "\n";

function drain(array $list): string {
    $seen = [];
    $shared = 5;
    $list[] = &$shared;
    while (($value = array_pop($list)) !== null && count($seen) < 2) $seen[] = $value;
    $list[] = 'next';
    return json_encode([$seen, $list, end($list)]);
}
foreach ([[], [1, 2, 3], ['a' => 1, 7 => 2, 3], [2 => 'x', 1 => 'y', 0 => 'z']] as $list) echo drain($list), "\n";
--EXPECT--
[1,[3],4,"aaa!",1,0,[1,"two",[3]],["two",[3]]]
["two",[3],3,"aa!","two",0,["two",[3]],[[3]]]
[[3],[3],2,"a!",[3],null,[[3]],[]]
[null,false,1,"!",null,null,[],[]]
[null,false,1,"!",null,null,[],[]]
[[5],["next"],"next"]
[[5,3],[1,"next"],"next"]
[[5,3],{"a":1,"7":"next"},"next"]
[[5,"z"],{"2":"x","3":"next"},"next"]
