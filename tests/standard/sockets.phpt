--TEST--
Sockets and http:// talk to servers on the loopback interface
--FILE--
<?php
set_error_handler(function ($level, $message) { echo "! $message\n"; });
function show(...$values) { echo json_encode($values, JSON_UNESCAPED_SLASHES | JSON_INVALID_UTF8_SUBSTITUTE), "\n"; }
function attempt(Closure $action) {
    try { show($action()); } catch (Throwable $error) { echo $error::class, ": ", $error->getMessage(), "\n"; }
}
$home = tempnam(sys_get_temp_dir(), "tusk");
unlink($home);
mkdir($home);
chdir($home);
register_shutdown_function(fn() => exec("rm -r " . escapeshellarg($home)));

[$left, $right] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
stream_set_timeout($right, 0, 1000);
show(fgets($right), stream_get_meta_data($right));
fwrite($left, "one\ntwo\n");
[$readable, $none] = [["left" => $left, "right" => $right], null];
show(stream_select($readable, $none, $none, 5), array_keys($readable), fgets($right), fread($right, 100));
stream_socket_shutdown($left, STREAM_SHUT_WR);
show(feof($right));

$local = stream_socket_server("unix://door");
fwrite(stream_socket_client("unix://door"), "knock");
show(stream_socket_get_name($local, false), fread(stream_socket_accept($local), 10), stream_socket_accept($local, 0));
show(stream_socket_client("unix://wall", $code, $message), $message, stream_socket_client("127.0.0.1"));

$inbox = stream_socket_server("udp://127.0.0.1:0", flags: STREAM_SERVER_BIND);
$sender = stream_socket_client("udp://" . stream_socket_get_name($inbox, false));
fwrite($sender, "ping");
show(stream_socket_recvfrom($inbox, 10, 0, $peer), stream_socket_sendto($inbox, "pong", 0, $peer), fread($sender, 10));

$server = stream_socket_server("tcp://127.0.0.1:0");
$address = stream_socket_get_name($server, false);
$child = pcntl_fork();
while (!$child && $client = stream_socket_accept($server)) {
    for ($request = ""; ($line = fgets($client)) !== "\r\n";) $request .= $line;
    if (preg_match('/Content-Length: ([1-9]\d*)/', $request, $size)) $request .= fread($client, $size[1]);
    $request = str_replace($address, "server", $request);
    fwrite($client, match (explode(" ", $request)[1]) {
        "/a/moved" => "HTTP/1.1 302 Found\r\nLocation: /echo\r\n\r\n",
        "/loop" => "HTTP/1.1 307 Again\r\nLocation: /loop\r\n\r\n",
        "/missing" => "HTTP/1.1 404 Not Found\r\nX: 1\r\nX: 2\r\n\r\nsorry",
        default => sprintf("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n", strlen($request), $request),
    });
    fclose($client);
}
set_error_handler(function ($level, $message) use ($address) { echo "! ", str_replace($address, "server", $message), "\n"; });
function fetch(string $url, array $options = []) {
    show(file_get_contents($url, context: stream_context_create(["http" => $options])), http_get_last_response_headers());
}
$post = ["method" => "POST", "content" => "a=1", "header" => ["Content-Type: text/plain", "X-One: 1"], "user_agent" => "test"];
fetch("http://me:p%40ss@$address/echo?q=1", $post);
fetch("http://$address/a/moved", $post);
fetch("http://$address/loop", ["max_redirects" => 2]);
fetch("http://$address/missing");
fetch("http://$address/missing", ["ignore_errors" => true]);
show(get_headers("http://$address/missing", true));
posix_kill($child, SIGKILL);
pcntl_wait($status);

show(ip2long("10.0.0.1"), ip2long("10.1"), long2ip(-1), inet_ntop(inet_pton("0:0::1")), inet_pton("x"));
--EXPECT--
[false,{"timed_out":true,"blocked":true,"eof":false,"stream_type":"generic_socket","mode":"r+","unread_bytes":0,"seekable":false}]
[1,["right"],"one\n","two\n"]
[true]
! stream_socket_accept(): Accept failed: Connection timed out
["door","knock",false]
! stream_socket_client(): Unable to connect to unix://wall (No such file or directory)
! stream_socket_client(): Unable to connect to 127.0.0.1 (Failed to parse address "127.0.0.1")
[false,"No such file or directory",false]
["ping",4,"pong"]
["POST /echo?q=1 HTTP/1.1\r\nAuthorization: Basic bWU6cEBzcw==\r\nHost: server\r\nConnection: close\r\nUser-Agent: test\r\nContent-Length: 3\r\nContent-Type: text/plain\r\nX-One: 1\r\na=1",["HTTP/1.1 200 OK"]]
["GET /echo HTTP/1.1\r\nHost: server\r\nConnection: close\r\nUser-Agent: test\r\nX-One: 1\r\n",["HTTP/1.1 302 Found","Location: /echo","HTTP/1.1 200 OK"]]
! file_get_contents(http://server/loop): Failed to open stream: Redirection limit reached, aborting
[false,["HTTP/1.1 307 Again","Location: /loop","HTTP/1.1 307 Again","Location: /loop"]]
! file_get_contents(http://server/missing): Failed to open stream: HTTP request failed! HTTP/1.1 404 Not Found

[false,["HTTP/1.1 404 Not Found","X: 1","X: 2"]]
["sorry",["HTTP/1.1 404 Not Found","X: 1","X: 2"]]
[{"0":"HTTP/1.1 404 Not Found","X":["1","2"]}]
[167772161,false,"255.255.255.255","::1",false]
