--TEST--
Signals queue, are masked during a handler, and are dropped behind one that throws
--FILE--
<?php
function blocked() { pcntl_sigprocmask(SIG_UNBLOCK, [SIGWINCH], $mask); return $mask; }
function send(int $times) { while ($times--) posix_kill(getmypid(), SIGUSR1); }
$count = 0;
pcntl_signal(SIGUSR1, function () use (&$count) { $count++; });
send(100);
pcntl_signal_dispatch();
var_dump($count);

pcntl_sigprocmask(SIG_BLOCK, [SIGUSR1]);
pcntl_signal(SIGUSR1, function () { var_dump(in_array(SIGTERM, blocked())); throw new Exception; });
var_dump(blocked());
send(3);
try { pcntl_signal_dispatch(); } catch (Exception) { echo "caught\n"; }
pcntl_signal_dispatch();
var_dump(blocked());

pcntl_sigprocmask(SIG_BLOCK, [SIGUSR2]);
posix_kill(getmypid(), SIGUSR2);
echo "ends with a signal pending\n";
--EXPECT--
int(65)
array(0) {
}
bool(true)
caught
array(0) {
}
ends with a signal pending
