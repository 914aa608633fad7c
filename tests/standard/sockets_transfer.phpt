--TEST--
The sockets extension sends bytes, datagrams and descriptors, and shares sockets with streams
--FILE--
<?php
function show(mixed ...$values): void { echo json_encode($values), "\n"; }

$server = socket_create(AF_INET, SOCK_STREAM, SOL_TCP);
show(socket_bind($server, '127.0.0.1'), socket_listen($server), socket_getsockname($server, $host, $port), $host);
$client = socket_addrinfo_connect(socket_addrinfo_lookup($host, "$port", ['ai_socktype' => SOCK_STREAM])[0]);
$peer = socket_accept($server);
show(socket_getpeername($client, $host, $other), $other === $port, socket_write($client, "one\ntwo\nthree", 11));
[$read, $write, $except] = [['idle' => $client, 'busy' => $peer], [7 => $client], null];
show(socket_select($read, $write, $except, 5), array_keys($read), array_keys($write), $except);
show(socket_read($peer, 99, PHP_NORMAL_READ), socket_recv($peer, $data, 3, MSG_PEEK), $data, socket_read($peer, 99));
show(socket_set_nonblock($peer), socket_read($peer, 1), socket_last_error($peer) === SOCKET_EAGAIN, socket_set_block($peer));
show(socket_shutdown($client, SHUT_WR), socket_recv($peer, $data, 9, 0), $data);
show(socket_set_option($client, SOL_SOCKET, SO_LINGER, ['l_onoff' => 1, 'l_linger' => 5]), socket_get_option($client, SOL_SOCKET, SO_LINGER),
    socket_set_option($client, SOL_SOCKET, SO_RCVTIMEO, ['sec' => 2, 'usec' => 0]), socket_get_option($client, SOL_SOCKET, SO_RCVTIMEO),
    socket_set_option($client, SOL_TCP, TCP_NODELAY, true), socket_get_option($client, SOL_TCP, TCP_NODELAY));

$datagrams = socket_create(AF_INET, SOCK_DGRAM, SOL_UDP);
socket_bind($datagrams, '127.0.0.1');
socket_getsockname($datagrams, $host, $port);
show(socket_sendto($datagrams, 'hello', 4, 0, $host, $port), socket_recvfrom($datagrams, $data, 9, 0, $host, $other), $data, $host, $other === $port);
socket_sendmsg($datagrams, ['name' => ['addr' => $host, 'port' => $port], 'iov' => ['a', 1]]);
$message = ['name' => [], 'buffer_size' => 9, 'controllen' => 64];
show(socket_recvmsg($datagrams, $message), $message['iov'], $message['name']['addr'], $message['name']['port'] === $port);

socket_create_pair(AF_UNIX, SOCK_DGRAM, 0, $pair);
$file = tmpfile();
fwrite($file, 'contents');
socket_sendmsg($pair[0], ['iov' => ['x'], 'control' => [['level' => SOL_SOCKET, 'type' => SCM_RIGHTS, 'data' => [$file, $peer]]]]);
$message = ['buffer_size' => 9, 'controllen' => socket_cmsg_space(SOL_SOCKET, SCM_RIGHTS, 2)];
socket_recvmsg($pair[1], $message);
[$copy, $socket] = $message['control'][0]['data'];
show(stream_get_contents($copy, null, 0), socket_write($socket, 'back'), socket_read($client, 9));

$stream = socket_export_stream($pair[0]);
show(stream_get_meta_data($stream)['stream_type'], fwrite($stream, 'text'), socket_read($pair[1], 9));
socket_close($pair[0]);
show(is_resource($stream));
[$left, $right] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
$socket = socket_import_stream($left);
show(socket_set_nonblock($socket), stream_get_meta_data($left)['blocked'], socket_write($socket, "line\n"), fgets($right));
--EXPECT--
[true,true,true,"127.0.0.1"]
[true,true,11]
[2,["busy"],[7],null]
["one\n",3,"two","two\nthr"]
[true,false,true,true]
[true,0,null]
[true,{"l_onoff":1,"l_linger":5},true,{"sec":2,"usec":0},true,1]
[4,4,"hell","127.0.0.1",true]
[2,["a1"],"127.0.0.1",true]
["contents",4,"back"]
["udg_socket",4,"text"]
[false]
[true,false,5,"line\n"]
