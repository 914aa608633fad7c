--TEST--
The sockets extension says what is wrong with arguments, options and messages
--FILE--
<?php
set_error_handler(function (int $level, string $message): void { echo $message, "\n"; });
$tcp = socket_create(AF_INET, SOCK_STREAM, 0);
socket_create_pair(AF_UNIX, SOCK_STREAM, 0, $pair);
[$local, $closed] = $pair;
socket_close($closed);
foreach ([
    fn() => new Socket,
    fn() => socket_create(99, SOCK_STREAM, 0),
    fn() => socket_read($closed, 1),
    fn() => socket_write($local, 'nobody listens'),
    fn() => socket_bind($tcp, '127.0.0.1', 70000),
    fn() => socket_bind($local, str_repeat('a', 108)),
    fn() => socket_connect($tcp, '127.0.0.1'),
    fn() => socket_accept($tcp),
    fn() => socket_recvfrom($tcp, $data, 1, 0, $host),
    fn() => socket_select($none, $none, $none, 0),
    fn() => socket_select($pair, $none, $none, 0),
    fn() => socket_set_option($tcp, SOL_SOCKET, SO_LINGER, 1),
    fn() => socket_set_option($tcp, SOL_SOCKET, SO_SNDTIMEO, ['sec' => 1]),
    fn() => socket_set_option($tcp, IPPROTO_IP, MCAST_JOIN_GROUP, []),
    fn() => socket_sendmsg($tcp, ['name' => ['addr' => '127.0.0.1', 'port' => 70000]]),
    fn() => socket_sendmsg($local, ['control' => [['level' => SOL_SOCKET, 'type' => SCM_RIGHTS, 'data' => [$tcp, 1]]]]),
    fn() => socket_cmsg_space(SOL_SOCKET, 99),
    fn() => socket_addrinfo_lookup('127.0.0.1', null, ['ai_flags' => []]),
    fn() => socket_import_stream(fopen('php://memory', 'r')),
] as $attempt) {
    try {
        var_dump($attempt());
    } catch (Error $error) {
        echo $error::class, ': ', $error->getMessage(), "\n";
    }
}
--EXPECT--
Error: Cannot directly construct Socket, use socket_create() instead
ValueError: socket_create(): Argument #1 ($domain) must be one of AF_UNIX, AF_PACKET, AF_INET6, or AF_INET
Error: socket_read(): Argument #1 ($socket) has already been closed
socket_write(): unable to write to socket [32]: Broken pipe
bool(false)
ValueError: socket_bind(): Argument #3 ($port) must be between 0 and 65535
ValueError: socket_bind(): Argument #2 ($address) must be less than 108
ValueError: socket_connect(): Argument #3 ($port) cannot be null when the socket type is AF_INET
socket_accept(): unable to accept incoming connection [22]: Invalid argument
bool(false)
ArgumentCountError: Wrong parameter count for socket_recvfrom()
ValueError: socket_select(): At least one array argument must be passed
TypeError: socket_select(): Argument #1 ($read) contains a closed socket
TypeError: socket_set_option(): Argument #4 ($value) must be of type array when argument #3 ($option) is SO_LINGER, int given
ValueError: socket_set_option(): Argument #4 ($value) must have key "usec"
ValueError: No key "group" passed in optval
socket_sendmsg(): error converting user data (path: msghdr > name > port): given PHP integer is out of bounds for an unsigned 16-bit integer
bool(false)
socket_sendmsg(): error converting user data (path: msghdr > control > element #0 > data > element #2): expected a Socket object or a stream resource
bool(false)
ValueError: Pair level 1 and/or type 99 is not supported
TypeError: socket_addrinfo_lookup(): Argument #3 ($hints) "ai_flags" key must be of type int, array given
socket_import_stream(): Cannot represent a stream of type MEMORY as a Socket Descriptor
bool(false)
