--TEST--
Commands run with pipes, and signals and children are handled
--FILE--
<?php
set_error_handler(function ($level, $message) { echo "! $message\n"; });
function show(...$values) { echo json_encode($values, JSON_UNESCAPED_SLASHES | JSON_INVALID_UTF8_SUBSTITUTE), "\n"; }
function attempt(Closure $action) {
    try { show($action()); } catch (Throwable $error) { echo $error::class, ": ", $error->getMessage(), "\n"; }
}

show(escapeshellarg("it's \xFF\xC3\xA9"), escapeshellcmd("a 'b' \"c; \$d"));
show(exec("printf 'a  \nb\t\n'; exit 3", $lines, $status), $lines, $status, shell_exec("true"), shell_exec("echo hi"));
echo "before ";
show(system("echo one; echo two"), passthru("printf raw"));
attempt(fn() => exec(""));
$input = popen("tr a-z A-Z; exit 2", "w");
fwrite($input, "shouted\n");
show(pclose($input));

$script = 'read line; echo "$line $0 $NAME $(pwd)"; echo oops >&2; echo third >&5; exit 7';
$channels = [["pipe", "r"], ["pipe", "w"], ["redirect", 1], 5 => ["socket"]];
$process = proc_open(["/bin/sh", "-c", $script, "a b;"], $channels, $pipes, "/", ["NAME" => "value"]);
fwrite($pipes[0], "hello\n");
show(array_keys($pipes), stream_get_contents($pipes[1]), fgets($pipes[5]), proc_close($process));
$process = proc_open(["sleep", "60"], [], $pipes);
show(proc_get_status($process)["running"], proc_terminate($process), proc_close($process));
attempt(fn() => proc_open(["a\0"], [], $pipes));
attempt(fn() => proc_open("true", [["pipe"]], $pipes));

pcntl_signal(SIGUSR1, fn($signal, $details) => show("caught", $signal === SIGUSR1, $details["pid"] === posix_getpid()));
posix_kill(posix_getpid(), SIGUSR1);
echo "queued\n";
pcntl_signal_dispatch();
pcntl_async_signals(true);
posix_kill(posix_getpid(), SIGUSR1);
echo "after\n";
pcntl_sigprocmask(SIG_BLOCK, [SIGUSR2]);
posix_kill(posix_getpid(), SIGUSR2);
show(pcntl_sigtimedwait([SIGUSR2], $details, 5) === SIGUSR2, pcntl_signal_get_handler(SIGHUP));
attempt(fn() => pcntl_signal(SIGHUP, "no such function"));
attempt(fn() => pcntl_signal(0, SIG_IGN));
attempt(fn() => pcntl_sigprocmask(SIG_BLOCK, [1000]));

echo "printed once\n";
$child = pcntl_fork();
if (!$child) pcntl_exec("/bin/sh", ["-c", 'echo "$WORD"; exit 5'], ["WORD" => "child"]);
show(pcntl_waitpid($child, $status) === $child, pcntl_wifexited($status), pcntl_wexitstatus($status));
show(pcntl_wait($status), pcntl_strerror(pcntl_get_last_error()));

show(posix_getpwuid(0)["name"], posix_getgrnam("root")["gid"], posix_getpwnam("no such user"), array_keys(posix_times()));
show(posix_isatty(tmpfile()), posix_strerror(posix_errno()), posix_isatty(fopen("php://memory", "r")), posix_isatty("x"));
show(posix_setrlimit(POSIX_RLIMIT_CORE, 0, 0), posix_getrlimit(POSIX_RLIMIT_CORE), posix_access("/", POSIX_R_OK));
--EXPECT--
["'it'\\''s \u00e9'","a 'b' \\\"c\\; \\$d"]
["b",["a","b"],3,null,"hi\n"]
before one
two
raw["two",null]
ValueError: exec(): Argument #1 ($command) must not be empty
SHOUTED
[2]
[[0,1,5],"hello a b; value /\noops\n","third\n",7]
[true,true,15]
ValueError: Command array element 1 contains a null byte
ValueError: Missing mode parameter for 'pipe'
queued
["caught",true,true]
["caught",true,true]
after
[true,0]
TypeError: pcntl_signal(): Argument #2 ($handler) must be of type callable|int, string given
ValueError: pcntl_signal(): Argument #1 ($signal) must be greater than or equal to 1
ValueError: pcntl_sigprocmask(): Argument #2 ($signals) signals must be between 1 and 64
printed once
child
[true,true,5]
[-1,"No child processes"]
["root",0,false,["ticks","utime","stime","cutime","cstime"]]
! posix_isatty(): Could not use stream of type 'MEMORY'
! posix_isatty(): Argument #1 ($file_descriptor) must be of type int|resource, string given
[false,"Inappropriate ioctl for device",false,false]
[true,[0,0],true]
