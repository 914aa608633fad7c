--TEST--
ftp:// and ftps://
--FILE--
<?php
$key = openssl_pkey_new(['private_key_type' => OPENSSL_KEYTYPE_EC, 'curve_name' => 'prime256v1']);
openssl_x509_export(openssl_csr_sign(openssl_csr_new(['commonName' => 'test'], $key), null, $key, 1), $certificate);
openssl_pkey_export($key, $secret);
file_put_contents($pem = tempnam(sys_get_temp_dir(), 'ftp'), $certificate . $secret);
$listen = fn() => stream_socket_server('tcp://127.0.0.1:0', context: stream_context_create(['ssl' => ['local_cert' => $pem], 'socket' => ['tcp_nodelay' => true]]));
[$server, $passive] = [$listen(), $listen()];
$port = fn($socket) => (int) explode(':', stream_socket_get_name($socket, false))[1];

if (!$child = pcntl_fork()) {
    $files = ['/a' => 'hello'];
    while ($client = @stream_socket_accept($server, 10)) {
        $say = fn($text) => @fwrite($client, "$text\r\n");
        $say("220-Welcome\r\n220 ready");
        for ($offset = 0, $secure = false; $line = @fgets($client);) {
            [$command, $path] = explode(' ', rtrim($line), 2) + [1 => ''];
            if ($command == 'QUIT') break;
            if (in_array($command, ['RETR', 'STOR', 'APPE', 'NLST'])) {
                $say('150 go');
                $data = stream_socket_accept($passive, 10);
                if ($secure) stream_socket_enable_crypto($data, true, STREAM_CRYPTO_METHOD_TLS_SERVER);
                if ($command == 'RETR') fwrite($data, substr($files[$path], $offset));
                elseif ($command == 'NLST') fwrite($data, implode("\r\n", array_keys($files)) . "\r\n");
                else $files[$path] = ($command == 'APPE' ? $files[$path] : '') . @stream_get_contents($data);
                fclose($data);
            }
            $say(match ($command) {
                'USER', 'REST', 'RNFR' => '350 more',
                'PASS' => $path == 'wrong' ? '530 denied' : '230 in',
                'EPSV' => $secure ? "229 (|||{$port($passive)}|)" : '500 no',
                'PASV' => sprintf('227 (127,0,0,1,%d,%d)', $port($passive) >> 8, $port($passive) & 255),
                'SIZE' => isset($files[$path]) ? '213 ' . strlen($files[$path]) : '550 absent',
                'MDTM' => '213 20200102030405',
                'CWD' => $path == '/' ? '250 in' : '550 no',
                'DELE' => isset($files[$path]) ? '250 gone' : '550 absent',
                'AUTH' => '234 go',
                default => '226 done',
            });
            if ($command == 'REST') $offset = (int) $path;
            if ($command == 'AUTH') $secure = stream_socket_enable_crypto($client, true, STREAM_CRYPTO_METHOD_TLS_SERVER);
        }
        fclose($client);
    }
    exit;
}

set_error_handler(function ($level, $message) { echo '[', trim(preg_replace('/\(.*?\)/', '', $message)), "]\n"; });
$url = "ftp://127.0.0.1:{$port($server)}";
$with = fn($options) => stream_context_create(['ftp' => $options, 'ssl' => ['verify_peer' => false, 'verify_peer_name' => false]]);
var_dump(file_get_contents("$url/a"), file_get_contents("$url/a", context: $with(['resume_pos' => 3])), fopen("$url/a", 'r+'));
var_dump(file_get_contents("$url/none"), file_put_contents("$url/b", 'one'), file_put_contents("$url/b", 'two', FILE_APPEND));
var_dump(file_get_contents("$url/b"), @file_put_contents("$url/b", 'x', 0, $with(['overwrite' => true])), file_get_contents("$url/b"));
echo json_encode([scandir("$url/"), filesize("$url/a"), filemtime("$url/a"), is_dir("$url/"), is_file("$url/a"), file_exists("$url/none")]), "\n";
echo json_encode([unlink("$url/a"), mkdir("$url/d"), rmdir("$url/d"), rename("$url/a", "$url/c")]), "\n";
var_dump(file_get_contents("ftps://me:secret@127.0.0.1:{$port($server)}/a", context: $with([])));
posix_kill($child, SIGKILL);
pcntl_waitpid($child, $status);
unlink($pem);
--EXPECT--
[fopen: Failed to open stream: FTP does not support simultaneous read/write connections]
string(5) "hello"
string(2) "lo"
bool(false)
[file_get_contents: Failed to open stream: FTP server reports 550 absent]
bool(false)
int(3)
int(3)
string(6) "onetwo"
int(1)
string(1) "x"
[["a","b"],5,1577934245,true,true,false]
[true,true,true,true]
string(5) "hello"
