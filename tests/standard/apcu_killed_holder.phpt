--TEST--
APCu goes on after a process is killed with its lock
--INI--
apc.enable_cli=1
apc.shm_size=1M
--FILE--
<?php
// Children that do little but copy under the lock, so that they are mostly killed with it.
$large = str_repeat('y', 300_000);
for ($wrong = $round = 0; $round < 5; $round++) {
    apcu_delete('large');
    if (!$child = pcntl_fork()) {
        for ($end = time() + 10; time() < $end;) apcu_store('large', $large);
        posix_kill(posix_getpid(), SIGKILL);
    }
    while (!apcu_exists('large')) usleep(500);
    posix_kill($child, SIGKILL);
    pcntl_waitpid($child, $status);
    $wrong += !in_array(apcu_fetch('large'), [false, $large], true) || !apcu_store('after', $round) || apcu_fetch('after') !== $round;
}
var_dump($wrong);
--EXPECT--
int(0)
