--TEST--
https:// and tls:// verify the server
--FILE--
<?php
[$port, $plain_port, $folder] = [getenv('TUSK_TEST_HTTPS_PORT'), getenv('TUSK_TEST_HTTP_PORT'), getenv('TUSK_TEST_CERTIFICATES')];
set_error_handler(function ($level, $message) use ($port, $folder) { echo '  ', strtr($message, [":$port" => ':PORT', $folder => '']), "\n"; });
function fetch(string $title, string $url, array $ssl, array $http = []) {
    echo "$title\n";
    echo json_encode(file_get_contents($url, false, stream_context_create(['ssl' => $ssl, 'http' => $http]))), "\n";
}
$url = "https://localhost:$port";
$trusting = ['cafile' => "$folder/ca.pem"];
fetch('trusted', "$url/hello", $trusting);
fetch('redirected', "http://localhost:$plain_port/secure", $trusting);
fetch('unknown authority', "$url/hello", []);
fetch('wrong certificate', "$url/hello", $trusting + ['peer_name' => 'stranger.test']);
fetch('wrong host name', "https://127.0.0.1:$port/hello", $trusting);
fetch('name given', "https://127.0.0.1:$port/hello", $trusting + ['peer_name' => 'LOCALHOST']);
fetch('unverified', "https://127.0.0.1:$port/hello", ['verify_peer' => false, 'verify_peer_name' => false]);
fetch('too deep', "$url/hello", $trusting + ['verify_depth' => 0]);
fetch('no roots', "$url/hello", ['cafile' => "$folder/ca.key"]);
fetch('pinned', "$url/hello", $trusting + ['peer_fingerprint' => ['sha256' => openssl_x509_fingerprint("file://$folder/server.pem", 'sha256')]]);
fetch('wrongly pinned', "$url/hello", $trusting + ['peer_fingerprint' => sha1('other')]);
fetch('with a certificate', "$url/client", $trusting + ['local_cert' => "$folder/client.pem", 'local_pk' => "$folder/client.key"]);
fetch('without its key', "$url/client", $trusting + ['local_cert' => "$folder/client.pem"]);
fetch('cut short', "$url/cut", $trusting);
putenv("SSL_CERT_FILE=$folder/ca.pem");
fetch('by the environment', "$url/hello", []);

$context = stream_context_create(['ssl' => ['alpn_protocols' => 'spdy,http/1.1', 'capture_peer_cert' => true, 'capture_peer_cert_chain' => true]]);
foreach (['tls', 'tlsv1.2'] as $transport) {
    $socket = stream_socket_client("$transport://localhost:$port", context: $context);
    $facts = stream_get_meta_data($socket);
    fwrite($socket, "GET /hello HTTP/1.0\r\n\r\n");
    echo "$facts[stream_type] {$facts['crypto']['protocol']} {$facts['crypto']['alpn_protocol']} ", fgets($socket);
}
$captured = stream_context_get_options($context)['ssl'];
echo openssl_x509_parse($captured['peer_certificate'])['name'], ' ', get_class($captured['peer_certificate_chain'][0]), "\n";
var_dump(fsockopen('ssl://127.0.0.1', $port, $code, $reason), $code, $reason);
echo implode(' ', stream_get_transports()), "\n";
--EXPECT--
trusted
"Hello over https and HTTP\/1.1\n"
redirected
"Hello over https and HTTP\/1.1\n"
unknown authority
  file_get_contents(): SSL operation failed with code 1. OpenSSL Error messages:
error:0A000086:SSL routines::certificate verify failed
  file_get_contents(): Failed to enable crypto
  file_get_contents(https://localhost:PORT/hello): Failed to open stream: operation failed
false
wrong certificate
  file_get_contents(): SSL operation failed with code 1. OpenSSL Error messages:
error:0A000086:SSL routines::certificate verify failed
  file_get_contents(): Failed to enable crypto
  file_get_contents(https://localhost:PORT/hello): Failed to open stream: operation failed
false
wrong host name
  file_get_contents(): Peer certificate CN=`localhost' did not match expected CN=`127.0.0.1'
  file_get_contents(): Failed to enable crypto
  file_get_contents(https://127.0.0.1:PORT/hello): Failed to open stream: operation failed
false
name given
"Hello over https and HTTP\/1.1\n"
unverified
"Hello over https and HTTP\/1.1\n"
too deep
  file_get_contents(): SSL operation failed with code 1. OpenSSL Error messages:
error:0A000086:SSL routines::certificate verify failed
  file_get_contents(): Failed to enable crypto
  file_get_contents(https://localhost:PORT/hello): Failed to open stream: operation failed
false
no roots
  no valid certs found cafile stream: `/ca.key'
  file_get_contents(): Failed to enable crypto
  file_get_contents(https://localhost:PORT/hello): Failed to open stream: operation failed
false
pinned
"Hello over https and HTTP\/1.1\n"
wrongly pinned
  file_get_contents(): peer_fingerprint match failure
  file_get_contents(): Failed to enable crypto
  file_get_contents(https://localhost:PORT/hello): Failed to open stream: operation failed
false
with a certificate
"SUCCESS CN=tusk\n"
without its key
  file_get_contents(): Unable to set private key file `/client.pem'
  file_get_contents(): Failed to enable crypto
  file_get_contents(https://localhost:PORT/client): Failed to open stream: operation failed
false
cut short
"the first half"
by the environment
"Hello over https and HTTP\/1.1\n"
tcp_socket/ssl TLSv1.3 http/1.1 HTTP/1.1 200 OK
tcp_socket/ssl TLSv1.2 http/1.1 HTTP/1.1 200 OK
/CN=localhost OpenSSLCertificate
  fsockopen(): Peer certificate CN=`localhost' did not match expected CN=`127.0.0.1'
  fsockopen(): Failed to enable crypto
  fsockopen(): Unable to connect to ssl://127.0.0.1:PORT (Unknown error)
bool(false)
int(0)
NULL
tcp udp unix udg ssl tls tlsv1.0 tlsv1.1 tlsv1.2 tlsv1.3
