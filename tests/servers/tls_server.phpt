--TEST--
Both ends of TLS on sockets that do not block, and a proxy's tunnel
--FILE--
<?php
$folder = getenv('TUSK_TEST_CERTIFICATES');
set_error_handler(function ($level, $message) { echo '  ', preg_replace('/:\d+\//', '/', $message), "\n"; });
$own = fn($name) => ['local_cert' => "$folder/$name.pem", 'local_pk' => "$folder/$name.key"];
$trusting = ['cafile' => "$folder/ca.pem", 'peer_name' => 'localhost'];

function meet(string $title, array $server_options, array $client_options) {
    echo "$title\n";
    $listener = stream_socket_server('tcp://127.0.0.1:0', context: stream_context_create(['ssl' => $server_options]));
    $client = stream_socket_client(stream_socket_get_name($listener, false), context: stream_context_create(['ssl' => $client_options]));
    $ends = [$client, stream_socket_accept($listener)];
    $outcomes = [0, 0];
    foreach ($ends as $end) stream_set_blocking($end, false);
    while (in_array(0, $outcomes, true) && !in_array(false, $outcomes, true))
        foreach ([STREAM_CRYPTO_METHOD_TLS_CLIENT, STREAM_CRYPTO_METHOD_TLS_SERVER] as $i => $method)
            if ($outcomes[$i] === 0 && !in_array(false, $outcomes, true)) $outcomes[$i] = stream_socket_enable_crypto($ends[$i], true, $method);
    echo in_array(false, $outcomes, true) ? "failed\n" : stream_get_meta_data($client)['crypto']['protocol'] . "\n";
    return $ends;
}

meet('capped', $own('server') + ['max_proto_version' => STREAM_CRYPTO_PROTO_TLSv1_2], $trusting);
meet('by name', $own('stranger') + ['SNI_server_certs' => ['local*' => $own('server')]], $trusting);
meet('self-signed', $own('stranger'), $trusting);
meet('allowed', $own('stranger'), $trusting + ['allow_self_signed' => true]);
meet('known client', $own('server') + ['verify_peer' => true, 'cafile' => "$folder/ca.pem"], $trusting + $own('client'));
meet('unknown client', $own('server') + ['verify_peer' => true, 'cafile' => "$folder/ca.pem"], $trusting);
meet('no certificate', ['max_proto_version' => STREAM_CRYPTO_PROTO_TLSv1_2], $trusting);

[$client, $server] = meet('talking', $own('server'), $trusting);
var_dump(fread($client, 10), feof($client), fwrite($server, str_repeat('x', 10000)));
stream_set_blocking($client, true);
var_dump(strlen(fread($client, 8192)));
// The rest of the record has left the descriptor.
[$readable, $none] = [[$client], null];
var_dump(stream_select($readable, $none, $none, 0), strlen(fread($client, 8192)));
stream_set_timeout($client, 0, 1000);
var_dump(fread($client, 10), stream_get_meta_data($client)['timed_out']);
var_dump(stream_socket_enable_crypto($client, true, STREAM_CRYPTO_METHOD_TLS_CLIENT));
stream_set_timeout($client, 30);
fwrite($server, 'the first half');
stream_socket_shutdown($server, STREAM_SHUT_RDWR);
var_dump(stream_get_contents($client), feof($client));

[$client, $server] = meet('stopping', $own('server'), $trusting);
var_dump(stream_socket_enable_crypto($client, false), isset(stream_get_meta_data($client)['crypto']));
var_dump(stream_socket_enable_crypto(fopen('php://memory', 'r'), true, STREAM_CRYPTO_METHOD_TLS_CLIENT));

echo "silent server\n";
$listener = stream_socket_server('tcp://127.0.0.1:0');
$address = stream_socket_get_name($listener, false);
set_error_handler(function ($level, $message) use ($address) { echo '  ', str_replace($address, 'ADDRESS', $message), "\n"; });
var_dump(stream_socket_client("tls://$address", timeout: 0.05));
fclose(stream_socket_accept($listener));

echo "tunnel\n";
if (!pcntl_fork()) {
    $proxy = stream_socket_accept($listener);
    $asked = stream_get_line($proxy, 1000, "\r\n\r\n");
    fwrite($proxy, "HTTP/1.0 200 OK\r\n\r\n");
    stream_context_set_options($proxy, ['ssl' => $own('server')]);
    stream_socket_enable_crypto($proxy, true, STREAM_CRYPTO_METHOD_TLS_SERVER);
    fwrite($proxy, "HTTP/1.0 200 OK\r\n\r\n$asked\n" . stream_get_line($proxy, 1000, "\r\n\r\n") . "\n");
    fclose($proxy);
    posix_kill(posix_getpid(), SIGKILL);
}
echo str_replace("\r", '', file_get_contents('https://localhost/path', false, stream_context_create(['ssl' => ['cafile' => "$folder/ca.pem"],
    'http' => ['proxy' => "tcp://$address", 'header' => ['Proxy-Authorization: Basic YTpi', 'X-Word: kept']]])));
pcntl_wait($status);
--EXPECT--
capped
TLSv1.2
by name
TLSv1.3
self-signed
  stream_socket_enable_crypto(): SSL operation failed with code 1. OpenSSL Error messages:
error:0A000086:SSL routines::certificate verify failed
failed
allowed
TLSv1.3
known client
TLSv1.3
unknown client
  stream_socket_enable_crypto(): Could not get peer certificate
failed
no certificate
  stream_socket_enable_crypto(): SSL_R_NO_SHARED_CIPHER: no suitable shared cipher could be used.  This could be because the server is missing an SSL certificate (local_cert context option)
failed
talking
TLSv1.3
string(0) ""
bool(false)
int(10000)
int(8192)
int(1)
int(1808)
bool(false)
bool(true)
  stream_socket_enable_crypto(): SSL/TLS already set-up for this stream
bool(false)
string(14) "the first half"
bool(true)
stopping
TLSv1.3
bool(false)
bool(false)
  stream_socket_enable_crypto(): This stream does not support SSL/crypto
bool(false)
silent server
  stream_socket_client(): SSL: Handshake timed out
  stream_socket_client(): Failed to enable crypto
  stream_socket_client(): Unable to connect to tls://ADDRESS (Unknown error)
bool(false)
tunnel
CONNECT localhost:443 HTTP/1.0
Proxy-Authorization: Basic YTpi
GET /path HTTP/1.1
Host: localhost
Connection: close
X-Word: kept
