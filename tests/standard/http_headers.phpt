--TEST--
The http:// wrapper writes and checks headers, and follows redirections, as PHP does
--FILE--
<?php
$server = stream_socket_server('tcp://127.0.0.1:0');
$address = stream_socket_get_name($server, false);
$ok = "HTTP/1.1 200 OK\r\n";
$to = fn($code, $where) => "HTTP/1.1 $code X\r\nLocation: $where\r\n\r\n";
$answers = [
    '/interim' => "HTTP/1.1 103 Early\r\nLink: x\r\n\r\n$ok\r\nx", '/other' => "ICY 200 OK\r\n\r\nx", '/silent' => '',
    '/folded' => $ok . "A: b \r\n  c\r\n \r\n\td\r\n\r\nx", '/lead' => $ok . " A: b\r\n\r\nx",
    '/colon' => $ok . "A: b\r\nBroken\r\n\r\nx", '/space' => $ok . "A B: c\r\n\r\nx", '/return' => $ok . "\rA: b\r\n\r\nx",
    '/a/relative' => $to(302, 'echo'), '/control' => $to(302, '/a%0d%0ab'), '/file' => $to(302, 'file:///x'),
    '/long' => $to(302, str_repeat('a', 9000)), '/missing' => $to(404, '/echo'), '/found' => $to(302, '/echo'),
    '/temporary' => $to(307, '/echo'),
];
if (!$child = pcntl_fork()) {
    while ($client = stream_socket_accept($server, 20)) {
        for ($head = ''; ($line = fgets($client)) && $line !== "\r\n";) $head .= $line;
        $body = preg_match('/Length: ([1-9])/', $head, $found) ? fread($client, $found[1]) : '';
        fwrite($client, $answers[explode(' ', $head)[1]] ?? "$ok\r\n$head$body");
        fclose($client);
    }
    exit;
}
function show(string $text) { echo str_replace($GLOBALS['address'], 'HOST', $text), "\n"; }
set_error_handler(fn($level, $message) => show('! ' . trim(strstr($message, '): '), "): \r\n")));
function get(string $path, array $options = []) {
    $body = file_get_contents("http://$GLOBALS[address]$path", false, stream_context_create(['http' => $options]));
    show("$path " . json_encode([$body, http_get_last_response_headers()], JSON_UNESCAPED_SLASHES));
}
foreach ($answers as $path => $answer) get($path);
$post = ['method' => 'POST', 'content' => 'a=1', 'header' => ["Content-Type: a/b", "X-Host: y "]];
get('/found', $post);
get('/temporary', $post);
get('/echo', ['method' => 'POST', 'header' => " host: z\r\nA: b\r\n\r\n"]);
var_dump(fstat(fopen("http://$address/echo", 'r')));
posix_kill($child, SIGKILL);
pcntl_wait($status);
--EXPECT--
/interim ["x",["HTTP/1.1 200 OK"]]
! Failed to open stream: HTTP request failed! ICY 200 OK
/other [false,["ICY 200 OK"]]
! Failed to open stream: HTTP request failed!
/silent [false,[]]
/folded ["x",["HTTP/1.1 200 OK","A: b c d"]]
! Failed to open stream: HTTP invalid response format (folding header at the start)!
/lead [false,["HTTP/1.1 200 OK"]]
! Failed to open stream: HTTP invalid response format (no colon in header line)!
/colon [false,["HTTP/1.1 200 OK","A: b"]]
! Failed to open stream: HTTP invalid response format (space in header name)!
/space [false,["HTTP/1.1 200 OK"]]
! Failed to open stream: HTTP invalid header name (cannot start with CR character)!
/return [false,["HTTP/1.1 200 OK"]]
/a/relative ["GET /a//echo HTTP/1.1\r\nHost: HOST\r\nConnection: close\r\n",["HTTP/1.1 302 X","Location: echo","HTTP/1.1 200 OK"]]
! Failed to open stream: Invalid redirect URL! http://HOST/a%0d%0ab
/control [false,["HTTP/1.1 302 X","Location: /a%0d%0ab"]]
/file ["GET /file:///x HTTP/1.1\r\nHost: HOST\r\nConnection: close\r\n",["HTTP/1.1 302 X","Location: file:///x","HTTP/1.1 200 OK"]]
! Failed to open stream: HTTP Location header size is over the limit of 8182 bytes
/long [false,["HTTP/1.1 302 X"]]
/missing ["",["HTTP/1.1 404 X","Location: /echo"]]
/found ["GET /echo HTTP/1.1\r\nHost: HOST\r\nConnection: close\r\n",["HTTP/1.1 302 X","Location: /echo","HTTP/1.1 200 OK"]]
/temporary ["GET /echo HTTP/1.1\r\nHost: HOST\r\nConnection: close\r\n",["HTTP/1.1 307 X","Location: /echo","HTTP/1.1 200 OK"]]
/found ["GET /echo HTTP/1.1\r\nHost: HOST\r\nConnection: close\r\nX-Host: y\r\n",["HTTP/1.1 302 X","Location: /echo","HTTP/1.1 200 OK"]]
/temporary ["POST /echo HTTP/1.1\r\nHost: HOST\r\nConnection: close\r\nContent-Length: 3\r\nContent-Type: a/b\r\nX-Host: y\r\na=1",["HTTP/1.1 307 X","Location: /echo","HTTP/1.1 200 OK"]]
/echo ["POST /echo HTTP/1.1\r\nConnection: close\r\nhost: z\r\nA: b\r\n",["HTTP/1.1 200 OK"]]
bool(false)
