--TEST--
Files and streams are hashed, and a context survives serialization
--FILE--
<?php
set_error_handler(function ($level, $message) { echo "! $message\n"; });
function show(...$values) { echo json_encode($values, JSON_UNESCAPED_SLASHES | JSON_UNESCAPED_UNICODE), "\n"; }
function attempt(Closure $action) {
    try { show($action()); } catch (Throwable $error) { echo $error::class, ": ", $error->getMessage(), "\n"; }
}
$path = tempnam(sys_get_temp_dir(), "tusk");
file_put_contents($path, $data = str_repeat("0123456789", 2000));
foreach (["md5", "sha1", "sha256", "sha512/256"] as $algorithm) {
    $context = hash_init($algorithm);
    $stream = fopen($path, "r");
    hash_update_stream($context, $stream, 12345);
    $context = unserialize(serialize($context));
    hash_update_stream($context, $stream);
    show(hash_final($context), hash_file($algorithm, $path), hash_hmac_file($algorithm, $path, "key"));
}
show(hash("snefru", $data), hash("haval160,3", $data), hash_hmac("haval256,3", $data, "key"), base64_encode(serialize(hash_init("sha1"))));
unlink($path);
show(json_decode("[[1]]", true, 2), json_last_error_msg(), preg_match("/(?J)(?<g>a)|(?<g>b)(c)?/", "b", $groups), $groups);
--EXPECT--
["70376bf81900acb0d6024ba993c29c7b","70376bf81900acb0d6024ba993c29c7b","b695cb5273f5be2f89bdda6248e20dcd"]
["01203e91ca21a78c688387e265224f7cbf747463","01203e91ca21a78c688387e265224f7cbf747463","2a00cad51fe6fc9bfdb142cb45f5eb403c93f110"]
["370e71541036b862ee4e7b985e292366250c586b00bc0f2eb98f880677bafc3c","370e71541036b862ee4e7b985e292366250c586b00bc0f2eb98f880677bafc3c","d439c4633616fc2b5fcce375994026b362c5d45c41f1928f58cd5f740bc1af4d"]
["3444bbc5118ca1ae5c93d7abff58baa1e74559d9fb2f8eb7c83fa83bcba9b858","3444bbc5118ca1ae5c93d7abff58baa1e74559d9fb2f8eb7c83fa83bcba9b858","35446a991d4d72c5e5671b07fa7966fa7841b19927418d1b1675a5bea0adb8fa"]
["e069260ebdddc2087072811123c6e94fe9aa3af752bdb9108d199914f1392c0f","cde2dee75168128df0935cc03594b7bc97bd02af","9502744a5ba76b1b259ca56505636f8e6dd02a3181f6617095b25a19b93324e1","TzoxMToiSGFzaENvbnRleHQiOjU6e2k6MDtzOjQ6InNoYTEiO2k6MTtpOjA7aToyO2E6ODp7aTowO2k6MTczMjU4NDE5MztpOjE7aTotMjcxNzMzODc5O2k6MjtpOi0xNzMyNTg0MTk0O2k6MztpOjI3MTczMzg3ODtpOjQ7aTotMTAwOTU4OTc3NjtpOjU7aTowO2k6NjtpOjA7aTo3O3M6NjQ6IgAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAiO31pOjM7aToyO2k6NDthOjA6e319"]
[null,"Maximum stack depth exceeded",1,{"0":"b","g":"b","1":"","2":"b"}]
