--TEST--
Keywords may name members and arguments
--FILE--
<?php
class Words {
    const string as = "as";
    public $list = "list";
    static function new($array) { return $array; }
}
echo Words::as, (new Words)->list, Words::new(array: "new"), "\n";
--EXPECT--
aslistnew
