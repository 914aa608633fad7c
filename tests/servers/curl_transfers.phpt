--TEST--
curl over HTTP/1.1, TLS and HTTP/2
--FILE--
<?php
[$port, $folder] = [getenv('TUSK_TEST_HTTPS_PORT'), getenv('TUSK_TEST_CERTIFICATES')];
[$secure, $plain] = ["https://localhost:$port", 'http://localhost:' . getenv('TUSK_TEST_HTTP_PORT')];
function handle(string $url, array $options = []) {
    $handle = curl_init($url);
    curl_setopt_array($handle, $options + [CURLOPT_RETURNTRANSFER => true, CURLOPT_PROXY => '']);
    return $handle;
}
function fetch(string $title, CurlHandle $handle) {
    try { $result = curl_exec($handle); } catch (Throwable $error) { echo "$title: {$error->getMessage()}\n"; return; }
    echo "$title: ", json_encode([$result, curl_errno($handle), curl_error($handle) !== '']), "\n";
}
$trusting = [CURLOPT_CAINFO => "$folder/ca.pem"];
$old = [CURLOPT_HTTP_VERSION => CURL_HTTP_VERSION_1_1];
fetch('plain', handle("$plain/hello"));
fetch('HTTP/2', handle("$secure/hello", $trusting));
fetch('roots as bytes', handle("$secure/hello", $old + [CURLOPT_CAINFO_BLOB => file_get_contents("$folder/ca.pem")]));
fetch('unknown authority', handle("$secure/hello"));
fetch('wrong certificate', handle("https://stranger.test:$port/", $trusting + [CURLOPT_RESOLVE => ["stranger.test:$port:127.0.0.1"]]));
fetch('wrong host name', handle("https://127.0.0.1:$port/hello", $trusting));
fetch('unverified', handle("https://127.0.0.1:$port/hello", [CURLOPT_SSL_VERIFYPEER => false, CURLOPT_SSL_VERIFYHOST => 0]));
fetch('with a certificate', handle("$secure/client", $trusting + [CURLOPT_SSLCERT => "$folder/client.pem", CURLOPT_SSLKEY => "$folder/client.key"]));
fetch('cut short', $handle = handle("$secure/cut", $trusting + $old));
var_dump(curl_multi_getcontent($handle));
fetch('redirected', $handle = handle("$plain/secure", $trusting + [CURLOPT_FOLLOWLOCATION => true, CURLOPT_CERTINFO => true]));
$facts = curl_getinfo($handle);
echo json_encode([$facts['http_code'], $facts['redirect_count'], $facts['content_type'], $facts['size_download'], $facts['certinfo'][0]['Subject']]), "\n";

echo "-- callbacks\n";
fetch('body', handle("$plain/hello", [CURLOPT_RETURNTRANSFER => false, CURLOPT_WRITEFUNCTION => fn($handle, $bytes) => print($bytes)]));
fetch('throwing', $handle = handle("$plain/hello", [CURLOPT_HEADERFUNCTION => fn() => throw new Exception('enough')]));
curl_setopt($handle, CURLOPT_HEADERFUNCTION, null);
fetch('afterwards', $handle);
fetch('resetting', handle("$plain/hello", [CURLOPT_HEADERFUNCTION => fn($handle) => curl_reset($handle)]));
fetch('progress', handle("$plain/hello", [CURLOPT_NOPROGRESS => false, CURLOPT_XFERINFOFUNCTION => fn() => 1]));
fetch('refusing', handle("$plain/hello", [CURLOPT_PREREQFUNCTION => fn() => CURL_PREREQFUNC_ABORT]));
fetch('muddled', handle("$plain/hello", [CURLOPT_PREREQFUNCTION => fn() => 'yes']));
$fibers = array_map(fn($word) => new Fiber(fn() => fetch("fiber $word", handle("$plain/echo", [
    CURLOPT_HTTPHEADER => ["X-Word: $word", 'Host: here'],
    CURLOPT_HEADERFUNCTION => function ($handle, $line) { Fiber::suspend(); return strlen($line); }]))), ['one', 'two']);
while (!$fibers[1]->isTerminated()) foreach ($fibers as $fiber) $fiber->isStarted() ? $fiber->resume() : $fiber->start();
[$headers, $log] = [tmpfile(), tmpfile()];
fetch('streams', handle("$plain/hello", [CURLOPT_WRITEHEADER => $headers, CURLOPT_STDERR => $log, CURLOPT_VERBOSE => true]));
var_dump(rewind($headers) ? fread($headers, 15) : '', rewind($log) && str_contains(stream_get_contents($log), '> GET /hello'));
fetch('recorded', $handle = handle("$plain/echo", [CURLINFO_HEADER_OUT => true, CURLOPT_POSTFIELDS => "a\0b", CURLOPT_HTTPHEADER => ['Host: here']]));
echo strtok(curl_getinfo($handle, CURLINFO_HEADER_OUT), "\r"), "\n";
$copy = clone $handle;
unset($handle);
fetch('copied', $copy);

echo "-- several\n";
$share = curl_share_init();
curl_share_setopt($share, CURLSHOPT_SHARE, CURL_LOCK_DATA_COOKIE);
foreach (['first', 'second'] as $title) fetch($title, handle("$plain/cookie", [CURLOPT_SHARE => $share, CURLOPT_COOKIEFILE => '']));
foreach ([1, 2] as $round) {
    $handle = handle("$secure/hello", $trusting + [CURLOPT_SHARE => curl_share_init_persistent([CURL_LOCK_DATA_CONNECT])]);
    curl_exec($handle);
}
var_dump(curl_getinfo($handle, CURLINFO_NUM_CONNECTS));
$multi = curl_multi_init();
foreach (["$secure/hello", "$plain/hello", "$plain/cut"] as $i => $url) curl_multi_add_handle($multi, handle($url, $trusting + [CURLOPT_PRIVATE => [$i]]));
while (curl_multi_exec($multi, $running) === CURLM_OK && $running) curl_multi_select($multi);
while ($message = curl_multi_info_read($multi)) $results[curl_getinfo($message['handle'], CURLINFO_PRIVATE)[0]] = $message['result'];
foreach (curl_multi_get_handles($multi) as $i => $handle) echo json_encode([$results[$i], curl_errno($handle), curl_multi_getcontent($handle)]), "\n";
var_dump(curl_multi_add_handle($multi, $handle), curl_multi_remove_handle($multi, $handle), count(curl_multi_get_handles($multi)));
curl_exec(handle("$secure/hello", $trusting + [CURLOPT_HEADERFUNCTION => fn() => exit("left\n")]));
echo "not reached\n";
--EXPECT--
plain: ["Hello over http and HTTP\/1.1\n",0,false]
HTTP/2: ["Hello over https and HTTP\/2.0\n",0,false]
roots as bytes: ["Hello over https and HTTP\/1.1\n",0,false]
unknown authority: [false,60,true]
wrong certificate: [false,60,true]
wrong host name: [false,60,true]
unverified: ["Hello over https and HTTP\/2.0\n",0,false]
with a certificate: ["SUCCESS CN=tusk\n",0,false]
cut short: [false,18,true]
string(0) ""
redirected: ["Hello over https and HTTP\/2.0\n",0,false]
[200,1,"text\/plain",30,"CN = localhost"]
-- callbacks
Hello over http and HTTP/1.1
body: [false,23,true]
throwing: enough
afterwards: ["Hello over http and HTTP\/1.1\n",0,false]
resetting: curl_reset(): Attempt to reset cURL handle from a callback
progress: [false,42,true]
refusing: [false,42,true]
muddled: The CURLOPT_PREREQFUNCTION callback must return either CURL_PREREQFUNC_OK or CURL_PREREQFUNC_ABORT
fiber one: ["GET here  one\n",0,false]
fiber two: ["GET here  two\n",0,false]
streams: ["Hello over http and HTTP\/1.1\n",0,false]
string(15) "HTTP/1.1 200 OK"
bool(true)
recorded: ["POST here 3 \n",0,false]
POST /echo HTTP/1.1
copied: ["POST here 3 \n",0,false]
-- several
first: ["\n",0,false]
second: ["seen=yes\n",0,false]
int(0)
[0,0,"Hello over https and HTTP\/2.0\n"]
[0,0,"Hello over http and HTTP\/1.1\n"]
[18,18,"the first half"]
int(7)
int(0)
int(2)
left
