--TEST--
A load behind ?-> is not hoisted above the test for null
--FILE--
<?php
class Link {
    public int $id = 7;
    public ?Link $next = null;
    function fill(&$list, $end) {
        for ($at = -1; $at < $end; $at++) {
            $list['rows'][1] = "at $at";
            $list[$at] = $this->next?->id ?? 0;
        }
    }
    function total(array $list) {
        for ($sum = 0, $at = 0; $at < count($list); $at++) $sum += $list[$at] + ($this->next?->id ?? 0);
        return $sum;
    }
}
class Further extends Link {}
function visit(Link $link, ?Link $next) {
    $link->next = $next;
    $list = range(1, 3);
    echo $link->total($list), ' ';
    $link->fill($list, 3);
    echo json_encode($list), "\n";
}
visit(new Link, null);
visit(new Further, new Link);
--EXPECT--
6 {"0":0,"1":0,"2":0,"rows":{"1":"at 2"},"-1":0}
27 {"0":7,"1":7,"2":7,"rows":{"1":"at 2"},"-1":7}
