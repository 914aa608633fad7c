--TEST--
curl's options, files and forms
--FILE--
<?php
set_error_handler(function ($level, $message) { echo $message, "\n"; });
function show(callable $step) {
    try { echo json_encode($step()), "\n"; } catch (Throwable $error) { echo $error->getMessage(), "\n"; }
}
$handle = curl_init();
foreach ([[12345, 1], [60, 1], [CURLOPT_URL, "a\0"], [CURLOPT_HTTPHEADER, 'line'], [CURLOPT_FILE, 1], [CURLOPT_FILE, fopen('php://memory', 'r')],
    [CURLOPT_READFUNCTION, 'missing'], [CURLOPT_SSL_VERIFYHOST, 1], [CURLOPT_SAFE_UPLOAD, false], [CURLOPT_TIMEOUT, -1],
    [CURLOPT_SSLENGINE, 'legacy'], [CURLOPT_POSTFIELDS, new stdClass]] as [$option, $value])
    show(fn() => [curl_setopt($handle, $option, $value), curl_errno($handle)]);
show(fn() => curl_setopt_array($handle, ['url' => 'x']));
show(fn() => curl_setopt_array($handle, [12345 => 'x']));
show(fn() => curl_multi_setopt(curl_multi_init(), 12345, 1));
show(fn() => curl_multi_select(curl_multi_init(), -1));
show(fn() => curl_share_setopt(curl_share_init(), 12345, 1));
foreach ([[5, 3, 3], [], [CURL_LOCK_DATA_COOKIE], [30], ['dns']] as $kinds) show(fn() => curl_share_init_persistent($kinds)->options);
show(fn() => [curl_escape($handle, "a b/~\0"), curl_unescape($handle, 'a+%20%zz'), curl_strerror(1), (int)$handle === spl_object_id($handle)]);
show(fn() => array_slice(curl_getinfo($handle), 0, 6));
show(fn() => [curl_version()['feature_list']['HTTP2'], in_array('https', curl_version()['protocols'])]);
show(fn() => new CurlHandle);
show(fn() => serialize(curl_file_create('a')));

$path = tempnam(sys_get_temp_dir(), 'tusk');
$pieces = ['written ', 'by curl', ''];
$handle = curl_init("file://$path");
curl_setopt_array($handle, [CURLOPT_UPLOAD => true, CURLOPT_READFUNCTION => function () use (&$pieces) { return array_shift($pieces); }]);
show(fn() => [curl_exec($handle), file_get_contents($path)]);
curl_reset($handle);
curl_setopt_array($handle, [CURLOPT_URL => "file://$path", CURLOPT_FILE => $closed = tmpfile()]);
fclose($closed);
show(fn() => curl_exec($handle));

// The server is this very program.
function post(CurlHandle $handle) {
    $listener = stream_socket_server('tcp://127.0.0.1:0');
    curl_setopt_array($handle, [CURLOPT_URL => stream_socket_get_name($listener, false), CURLOPT_PROXY => '', CURLOPT_HTTPHEADER => ['Expect:']]);
    curl_multi_add_handle($multi = curl_multi_init(), $handle);
    for ($text = ''; !preg_match('/--\r\n(\r\n0\r\n\r\n)?$/', $text); $text .= $peer ? fread($peer, 8192) : '') {
        curl_multi_exec($multi, $running);
        if (!$running) return print('error ' . curl_multi_info_read($multi)['result'] . "\n");
        [$ready, $none] = [[$listener], null];
        $peer ??= stream_select($ready, $none, $none, 0) ? stream_socket_accept($listener) : null;
        if ($peer) stream_set_blocking($peer, false);
    }
    echo preg_replace(['/-{10,}\w+/', '/\r/'], ['', ''], explode("\r\n\r\n", $text, 2)[1]);
}
$handle = curl_init();
curl_setopt($handle, CURLOPT_POSTFIELDS, ['list' => [1, 2], 7 => new CURLFile($path, 'text/plain', 'file.txt'), 'text' => new CURLStringFile('bytes', 'a.bin')]);
$copy = curl_copy_handle($handle);
unset($handle);
post($copy);
curl_setopt($copy, CURLOPT_POSTFIELDS, ['file' => new CURLFile("$path.missing")]);
post($copy);
unlink($path);

ini_set('open_basedir', __DIR__);
$handle = curl_init('file://' . __FILE__);
show(fn() => [curl_exec($handle), curl_errno($handle), curl_setopt($handle, CURLOPT_PROTOCOLS, CURLPROTO_ALL), curl_setopt($handle, CURLOPT_PROTOCOLS_STR, 'http,FILE')]);
--EXPECT--
curl_setopt(): Argument #2 ($option) is not a valid cURL option
curl_setopt(): Argument #2 ($option) is not a valid cURL option
curl_setopt(): cURL option must not contain any null bytes
curl_setopt(): The CURLOPT_HTTPHEADER option must have an array value
curl_setopt(): supplied argument is not a valid File-Handle resource
curl_setopt(): The provided file handle must be writable
curl_setopt(): Argument #3 ($value) must be a valid callback for option CURLOPT_READFUNCTION, function "missing" not found or invalid function name
curl_setopt(): CURLOPT_SSL_VERIFYHOST no longer accepts the value 1, value 2 will be used instead
[true,0]
curl_setopt(): Disabling safe uploads is no longer supported
[false,43]
[false,53]
Object of class stdClass could not be converted to string
curl_setopt_array(): Argument #2 ($options) contains an invalid cURL option
curl_setopt_array(): Argument #2 ($options) must contain only valid cURL options
curl_multi_setopt(): Argument #2 ($option) is not a valid cURL multi option
curl_multi_select(): Argument #2 ($timeout) must be between 0 and 2147483.647000
curl_share_setopt(): Argument #2 ($option) is not a valid cURL share option
[3,5]
curl_share_init_persistent(): Argument #1 ($share_options) must not be empty
curl_share_init_persistent(): Argument #1 ($share_options) must not contain CURL_LOCK_DATA_COOKIE because sharing cookies across PHP requests is unsafe
curl_share_init_persistent(): Argument #1 ($share_options) must contain only CURL_LOCK_DATA_* constants
curl_share_init_persistent(): Argument #1 ($share_options) must contain only int values, string given
["a%20b%2F~%00","a+ %zz","Unsupported protocol",true]
{"url":"","content_type":null,"http_code":0,"header_size":0,"request_size":0,"filetime":-1}
[true,true]
Cannot directly construct CurlHandle, use curl_init() instead
Serialization of 'CURLFile' is not allowed
[true,"written by curl"]
curl_exec(): CURLOPT_FILE resource has gone away, resetting to default
written by curltrue

Content-Disposition: form-data; name="list"

1

Content-Disposition: form-data; name="list"

2

Content-Disposition: form-data; name="7"; filename="file.txt"
Content-Type: text/plain

written by curl

Content-Disposition: form-data; name="text"; filename="a.bin"
Content-Type: application/octet-stream

bytes
--
error 42
curl_setopt(): CURLPROTO_FILE cannot be activated when an open_basedir is set
curl_setopt(): The FILE protocol cannot be activated when an open_basedir is set
[false,1,false,false]
