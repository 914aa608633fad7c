--TEST--
What is remembered of a name or an intercepted property holds only where it is still true
--FILE--
<?php
#[AllowDynamicProperties]
class Magic {
    private $hidden = 'own';
    public function __get($name) { return "get $name"; }
    public function __set($name, $value) { echo "set $name\n"; $this->$name = $value; }
    public function __call($name, $arguments) { return "call $name"; }
    public static function __callStatic($name, $arguments) { return "static $name"; }
    private function run() { return 'private'; }
    public function inside() { return array_map([$this, 'run'], [1])[0]; }
}
class Hooked {
    public string $extra = 'a' { get => strtoupper($this->extra); set => "<$value>"; }
    public $hidden = 'public';
    public function run() { return 'public'; }
    public static function make() { return 'made'; }
}
function visit(object $object): void {
    echo $object->extra, ', ', $object->hidden, ', ', $object->extra ?? 'none', ', ';
    $object->extra = 'b';
    echo $object->extra, ', ', call_user_func([$object, 'run']), ', ', call_user_func([$object, 'RUN']), ', ', $object::make(), "\n";
}
$lazy = new ReflectionClass(Hooked::class)->newLazyGhost(function () { echo "initialised, "; });
foreach ([$magic = new Magic, $magic, new Magic, new Hooked, new Hooked, $lazy, new Magic] as $object) visit($object);
echo $magic->inside(), "\n";

for ($round = 0; $round < 3; $round++) {
    echo json_encode([class_exists('Late'), function_exists('late'), is_callable('Late::make'), method_exists('Late', 'make')]), "\n";
    if ($round == 1) {
        class Late extends Hooked {}
        function late() {}
    }
}
foreach ([[1, 'a'], [1.0, 'b'], ['1', NAN], ['01', null], [1, [2]], [2 => 1, 1 => 'a']] as $left) {
    foreach ([[1, 'a'], ['1', 2], [1.5, 'a']] as $right) echo $left <=> $right, ' ';
}
foreach (['12', '', 'a', 50, null] as $text) echo @ctype_digit($text) ? 'y' : 'n';
--EXPECT--
get extra, get hidden, get extra, set extra
b, call run, call RUN, static make
b, get hidden, b, b, call run, call RUN, static make
get extra, get hidden, get extra, set extra
b, call run, call RUN, static make
A, public, A, <B>, public, public, made
A, public, A, <B>, public, public, made
initialised, A, public, A, <B>, public, public, made
get extra, get hidden, get extra, set extra
b, call run, call RUN, static make
private
[false,false,false,false]
[false,false,false,false]
[true,true,true,true]
0 1 -1 1 1 -1 1 1 -1 -1 -1 -1 1 1 -1 1 1 1 ynnyn
