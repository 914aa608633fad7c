--TEST--
Fibers nest, unwind when dropped, and let a collected destructor suspend
--FILE--
<?php
function attempt(callable $action): void {
    try {
        var_dump($action());
    } catch (Throwable $thrown) {
        echo $thrown::class, ': ', $thrown->getMessage(), "\n";
    }
}

$outer = new Fiber(function () {
    $self = Fiber::getCurrent();
    new Fiber(fn () => var_dump($self->isRunning()))->start();
    try {
        echo Fiber::suspend('first'), "\n";
        Fiber::suspend();
    } finally {
        echo "unwound\n";
    }
});
var_dump($outer->start());
$outer->resume('resumed');
attempt($outer->getReturn(...));
attempt($outer->start(...));
attempt(Fiber::suspend(...));
$outer = null;
gc_collect_cycles();

class Cycle {
    static ?Fiber $waiting = null;
    public $self;
    function __construct() { $this->self = $this; }
    function __destruct() {
        if (!self::$waiting) {
            self::$waiting = Fiber::getCurrent();
            Fiber::suspend();
            echo "late ";
        }
        echo "destructor\n";
    }
}
new Fiber(function () {
    new Cycle;
    new Cycle;
    gc_collect_cycles();
    echo "collected\n";
})->start();
Cycle::$waiting->resume();
--EXPECT--
bool(true)
string(5) "first"
resumed
FiberError: Cannot get fiber return value: The fiber has not returned
FiberError: Cannot start a fiber that has already been started
FiberError: Cannot suspend outside of a fiber
unwound
destructor
collected
late destructor
