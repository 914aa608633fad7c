--TEST--
Shared memory, semaphores and message queues
--FILE--
<?php
function attempt(callable $action) {
    try { echo json_encode($action()), "\n"; } catch (Error $e) { echo $e::class, ': ', $e->getMessage(), "\n"; }
}
set_error_handler(function ($level, $message) { echo "[$message]\n"; });
foreach (['Shmop', 'SysvSharedMemory', 'SysvSemaphore', 'SysvMessageQueue'] as $class) attempt(fn() => new $class);

attempt(fn() => shmop_open(0, 'x', 0600, 8));
attempt(fn() => shmop_open(0, 'c', 0600, 0));
attempt(fn() => shmop_open(0, 'w', 0600, 0));
$bytes = shmop_open(0, 'n', 0600, 8);
attempt(fn() => [shmop_delete($bytes), shmop_size($bytes), shmop_write($bytes, 'abcdefgh', 2), shmop_read($bytes, 1, 0)]);
foreach ([[-1, 1], [9, 0], [8, 0], [4, 5], [0, -1], [2, 2]] as $range) attempt(fn() => shmop_read($bytes, ...$range));
attempt(fn() => shmop_write($bytes, 'a', 9));

attempt(fn() => shm_attach(0, 0));
attempt(fn() => shm_attach(0, 8));
$memory = shm_attach(0, 256, 0600);
shm_remove($memory);
attempt(fn() => [shm_put_var($memory, 1, [1.5, 'a']), shm_put_var($memory, -2, 'two'), shm_put_var($memory, 1, (object) ['a' => 1])]);
attempt(fn() => [shm_get_var($memory, 1), shm_get_var($memory, -2), shm_has_var($memory, 3), shm_get_var($memory, 3)]);
attempt(fn() => [shm_remove_var($memory, -2), shm_remove_var($memory, -2), shm_get_var($memory, 1)]);
for ($length = 130; shm_put_var($memory, 5, str_repeat('x', $length)) || $length > 60 && $length--;) if (shm_has_var($memory, 5)) break;
echo $length, "\n";
attempt(fn() => shm_detach($memory));
attempt(fn() => shm_has_var($memory, 1));

$semaphore = sem_get(0, 2, 0600);
attempt(fn() => [sem_release($semaphore), sem_acquire($semaphore), sem_acquire($semaphore), sem_acquire($semaphore, true)]);
attempt(fn() => [sem_release($semaphore), sem_acquire($semaphore, true), sem_remove($semaphore)]);
attempt(fn() => [sem_remove($semaphore), sem_acquire($semaphore), sem_release($semaphore)]);

$queue = msg_get_queue(0, 0600);
$receive = fn(int $wanted, int $size, bool $unserialize, int $flags = 0) =>
    [msg_receive($queue, $wanted, $type, $size, $message, $unserialize, $flags | MSG_IPC_NOWAIT, $error), $type, $message, $error];
foreach (['text', 7, 1.5, false, [], null] as $message) attempt(fn() => msg_send($queue, 1, $message, false));
attempt(fn() => [msg_send($queue, 2, ['a' => 1]), msg_send($queue, 0, 1, true, true, $error), $error]);
attempt(fn() => [msg_set_queue($queue, ['msg_qbytes' => '900']), array_slice(msg_stat_queue($queue), 6, 2), array_keys(msg_stat_queue($queue))]);
foreach ([[1, 99, true, MSG_EXCEPT], [0, 0, true], [1, 2, false], [1, 2, false, MSG_NOERROR], [0, 9, true], [0, 9, false], [0, 9, false], [0, 9, false]] as $how)
    attempt(fn() => $receive(...$how));
attempt(fn() => [msg_remove_queue($queue), msg_remove_queue($queue), msg_stat_queue($queue)]);
--EXPECT--
Error: Cannot directly construct Shmop, use shmop_open() instead
Error: Cannot directly construct SysvSharedMemory, use shm_attach() instead
Error: Cannot directly construct SysvSemaphore, use sem_get() instead
Error: Cannot directly construct SysvMessageQueue, use msg_get_queue() instead
ValueError: shmop_open(): Argument #2 ($mode) must be a valid access mode
ValueError: shmop_open(): Argument #4 ($size) must be greater than 0 for the "c" and "n" access modes
[shmop_open(): Unable to attach or create shared memory segment "Invalid argument"]
false
[true,8,6,"\u0000abcdef"]
ValueError: shmop_read(): Argument #2 ($offset) must be between 0 and the segment size
ValueError: shmop_read(): Argument #2 ($offset) must be between 0 and the segment size
""
ValueError: shmop_read(): Argument #3 ($size) is out of range
ValueError: shmop_read(): Argument #3 ($size) is out of range
"ab"
ValueError: shmop_write(): Argument #3 ($offset) is out of range
ValueError: shm_attach(): Argument #2 ($size) must be greater than 0
[shm_attach(): Failed for key 0x0: memorysize too small]
false
[true,true,true]
[shm_get_var(): Variable key 3 doesn't exist]
[{"a":1},"two",false,false]
[shm_remove_var(): Variable key -2 doesn't exist]
[true,false,{"a":1}]
[shm_put_var(): Not enough shared memory left]
[shm_put_var(): Not enough shared memory left]
[shm_put_var(): Not enough shared memory left]
[shm_put_var(): Not enough shared memory left]
[shm_put_var(): Not enough shared memory left]
[shm_put_var(): Not enough shared memory left]
[shm_put_var(): Not enough shared memory left]
[shm_put_var(): Not enough shared memory left]
[shm_put_var(): Not enough shared memory left]
[shm_put_var(): Not enough shared memory left]
[shm_put_var(): Not enough shared memory left]
[shm_put_var(): Not enough shared memory left]
[shm_put_var(): Not enough shared memory left]
[shm_put_var(): Not enough shared memory left]
[shm_put_var(): Not enough shared memory left]
[shm_put_var(): Not enough shared memory left]
[shm_put_var(): Not enough shared memory left]
[shm_put_var(): Not enough shared memory left]
[shm_put_var(): Not enough shared memory left]
111
true
Error: Shared memory block has already been destroyed
[sem_release(): SysV semaphore for key 0x0 is not currently acquired]
[false,true,true,false]
[true,true,true]
[sem_remove(): SysV semaphore for key 0x0 does not (any longer) exist]
[sem_acquire(): Failed to acquire key 0x0: Invalid argument]
[sem_release(): Failed to release key 0x0: Invalid argument]
[false,false,false]
true
true
true
true
TypeError: msg_send(): Argument #3 ($message) must be of type string|int|float|bool, array given
TypeError: msg_send(): Argument #3 ($message) must be of type string|int|float|bool, null given
[msg_send(): msgsnd failed: Invalid argument]
[true,false,22]
[true,{"msg_qnum":5,"msg_qbytes":900},["msg_perm.uid","msg_perm.gid","msg_perm.mode","msg_stime","msg_rtime","msg_ctime","msg_qnum","msg_qbytes","msg_lspid","msg_lrpid"]]
[true,2,{"a":1},0]
ValueError: msg_receive(): Argument #4 ($max_message_size) must be greater than 0
[false,0,false,7]
[true,1,"te",0]
[msg_receive(): Message corrupted]
[false,1,false,0]
[true,1,"1.500000",0]
[true,1,"0",0]
[false,0,false,42]
[true,false,false]
