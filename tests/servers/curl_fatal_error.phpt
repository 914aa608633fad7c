--TEST--
A fatal error in the middle of nested transfers leaves nothing open
--FILE--
<?php
function handle(callable $on_header) {
    $handle = curl_init('https://localhost:' . getenv('TUSK_TEST_HTTPS_PORT') . '/hello');
    curl_setopt_array($handle, [CURLOPT_CAINFO => getenv('TUSK_TEST_CERTIFICATES') . '/ca.pem', CURLOPT_PROXY => '', CURLOPT_HEADERFUNCTION => $on_header]);
    return $handle;
}
// Earlier requests of this process would have left theirs.
var_dump(count(array_filter(glob('/proc/self/fd/*'), fn($path) => basename($path) > 2 && str_starts_with((string)@readlink($path), 'socket:'))));
ini_set('display_errors', '0');
ini_set('log_errors', '0');
register_shutdown_function(function () {
    echo error_get_last()['message'], "\n";
    curl_exec(handle(fn($handle, $line) => strlen($line)));
});
$multi = curl_multi_init();
curl_multi_add_handle($multi, handle(fn() => curl_exec(handle(fn() => @trigger_error('the end', E_USER_ERROR)))));
while (curl_multi_exec($multi, $running) === CURLM_OK && $running) curl_multi_select($multi);
--EXPECT--
int(0)
the end
Hello over https and HTTP/2.0
