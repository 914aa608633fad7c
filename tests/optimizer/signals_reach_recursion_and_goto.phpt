--TEST--
Asynchronous signals interrupt code that has no loop
--FILE--
<?php
function pure(int $n): int { return $n < 2 ? $n : pure($n - 1) + pure($n - 2); }
function ping($n) { return $n ? pong($n - 1) . pong($n - 1) && '' : ''; }
function pong($n) { return ping($n); }
function jumps() { again: goto again; }
pcntl_async_signals(true);
pcntl_signal(SIGUSR1, fn() => throw new RuntimeException('stopped'));
foreach ([fn() => pure(90), fn() => ping(90), jumps(...)] as $work) {
    $parent = getmypid();
    try {
        if (!$child = pcntl_fork()) {
            usleep(50000);
            posix_kill($parent, SIGUSR1);
            exit;
        }
        $work();
    } catch (RuntimeException $error) {
        echo $error->getMessage(), "\n";
    }
    pcntl_waitpid($child, $status);
}
--EXPECT--
stopped
stopped
stopped
