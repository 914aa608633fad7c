--TEST--
exit unwinds frames, then come shutdown functions, destructors and output buffers
--FILE--
<?php
class Noisy {
    static $kept;
    function __construct(public string $name) {}
    function __destruct() { echo "$this->name\n"; }
}
$first = new Noisy('first global');
$shared = $alias = new Noisy('shared global');
Noisy::$kept = new Noisy('static');
$last = new Noisy('last global');
register_shutdown_function(function () {
    echo "shutdown\n";
    register_shutdown_function(fn () => print "registered during shutdown\n");
});
ob_start(fn ($output) => strtoupper($output));
function leave() {
    $local = new Noisy('local');
    try {
        exit("exit\n");
    } finally {
        echo "not run\n";
    }
}
leave();
--EXPECT--
EXIT
LOCAL
SHUTDOWN
REGISTERED DURING SHUTDOWN
LAST GLOBAL
FIRST GLOBAL
SHARED GLOBAL
STATIC
