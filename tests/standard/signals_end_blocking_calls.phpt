--TEST--
A signal ends a blocking call, and its handler's exception comes from that call
--FILE--
<?php
pcntl_async_signals(true);

// The child keeps signalling, so that it does not matter when the call begins to wait.
function interrupt(string $name, Closure $call) {
    pcntl_signal(SIGUSR1, function () {
        if ((debug_backtrace()[1]['function'] ?? '') === $GLOBALS['awaited']) throw new Exception('interrupted');
    }, false);
    $GLOBALS['awaited'] = $name;
    $parent = getmypid();
    if (!$child = pcntl_fork()) {
        for ($round = 0; $round < 200; $round++) { usleep(50000); posix_kill($parent, SIGUSR1); }
        posix_kill(getmypid(), SIGKILL);
    }
    try { $call(); echo "$name went on\n"; } catch (Exception $error) { echo "$name {$error->getMessage()}\n"; }
    pcntl_signal(SIGUSR1, SIG_IGN);
    posix_kill($child, SIGKILL);
    pcntl_waitpid($child, $status);
}

[$left, $right] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
$server = stream_socket_server('tcp://127.0.0.1:0');
$path = tempnam(sys_get_temp_dir(), 'tusk');
flock($held = fopen($path, 'r'), LOCK_EX);
interrupt('sleep', fn() => sleep(20));
interrupt('flock', fn() => flock(fopen($path, 'r'), LOCK_EX));
interrupt('stream_socket_recvfrom', fn() => stream_socket_recvfrom($left, 1));
interrupt('pcntl_wait', fn() => pcntl_wait($status));
unlink($path);
posix_mkfifo($path, 0600);
$pipe = fopen($path, 'r+');
interrupt('fgets', fn() => fgets($pipe));
fclose($pipe);
interrupt('fopen', fn() => @fopen($path, 'r'));
interrupt('stream_socket_accept', fn() => @stream_socket_accept($server, -1));
interrupt('pcntl_sigwaitinfo', fn() => @pcntl_sigwaitinfo([SIGUSR2]));
echo error_get_last()['message'], "\n";
unlink($path);
--EXPECT--
sleep interrupted
flock interrupted
stream_socket_recvfrom interrupted
pcntl_wait interrupted
fgets interrupted
fopen interrupted
stream_socket_accept interrupted
pcntl_sigwaitinfo interrupted
pcntl_sigwaitinfo(): Interrupted system call
