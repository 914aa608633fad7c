--TEST--
OpenSSL's ciphers, digests and queue of errors
--FILE--
<?php
set_error_handler(function ($level, $message) { echo $message, "\n"; });
function show(callable $step) {
    try { echo json_encode($step()), "\n"; } catch (Error $error) { echo $error->getMessage(), "\n"; }
}
var_dump(openssl_error_string());
$key = str_repeat('k', 32);
foreach (['aes-128-cbc', 'AES-256-CTR', 'aes256', 'des-ede3-cbc', 'chacha20', 'aes-128-ecb'] as $cipher) {
    $iv = str_repeat('i', openssl_cipher_iv_length($cipher));
    $secret = openssl_encrypt('attack at dawn', $cipher, $key, 0, $iv);
    echo "$cipher ", openssl_cipher_key_length($cipher), " $secret ", openssl_decrypt($secret, $cipher, $key, 0, $iv), "\n";
}
foreach (['aes-256-gcm', 'aes-256-ccm', 'aes-256-ocb', 'chacha20-poly1305'] as $cipher) {
    $secret = openssl_encrypt('attack', $cipher, $key, 0, 'twelve bytes', $tag, 'header');
    show(fn() => [$secret, bin2hex($tag), openssl_decrypt($secret, $cipher, $key, 0, 'twelve bytes', $tag, 'header'),
        openssl_decrypt($secret, $cipher, $key, 0, 'twelve bytes', $tag, 'forged'),
        openssl_decrypt($secret, $cipher, $key, 0, 'twelve bytes', null, 'header')]);
}
$iv = str_repeat('i', 16);
show(fn() => openssl_encrypt('', 'aes-128-gcm', 'short', 0, $iv, $tag));
show(fn() => openssl_encrypt($iv, 'aes-128-wrap', $key, 0, '12345678'));
show(fn() => openssl_encrypt('a', 'aes-128-cbc', 'short'));
show(fn() => openssl_encrypt('a', 'aes-128-cbc', 'short', 0, 'iv'));
show(fn() => openssl_encrypt('a', 'aes-128-cbc', 'short', 0, "$iv!"));
show(fn() => openssl_encrypt('a', 'aes-128-cbc', 'short', OPENSSL_DONT_ZERO_PAD_KEY, $iv));
show(fn() => openssl_encrypt('a', 'aes-128-cbc', $key, OPENSSL_ZERO_PADDING, $iv));
show(fn() => openssl_encrypt('a', 'aes-128-gcm', $key, 0, $iv));
show(fn() => openssl_encrypt('a', 'aes-128-gcm', $key, 0, $iv, $tag, '', 17));
show(fn() => openssl_decrypt('a', 'aes-128-cbc', $key, 0, $iv, 'tag'));
show(fn() => openssl_decrypt('a', '', $key));
show(fn() => openssl_encrypt('a', 'rot13', $key));
show(fn() => openssl_cipher_iv_length(''));
show(fn() => [openssl_digest('a', 'sha3-256'), openssl_digest('a', 'RSA-SHA1'), openssl_digest('a', 'none')]);
show(fn() => bin2hex(openssl_pbkdf2('password', 'salt', 20, 2, 'sha256')));
show(fn() => openssl_pbkdf2('password', 'salt', 0, 2));
show(fn() => [strlen(openssl_random_pseudo_bytes(9, $strong)), $strong]);
show(fn() => openssl_random_pseudo_bytes(0));
show(fn() => [in_array('aes-256-gcm', openssl_get_cipher_methods()), in_array('aes256', openssl_get_cipher_methods(true)),
    in_array('sha256', openssl_get_md_methods()), in_array('prime256v1', openssl_get_curve_names())]);

while (openssl_error_string());
for ($i = 0; $i < 20; $i++) openssl_decrypt(str_repeat('x', 16), 'aes-256-cbc', $key, OPENSSL_RAW_DATA, $iv);
for ($count = 0; $error = openssl_error_string(); $count++) $last = $error;
echo "$count $last\n";
// The next request must not see this one.
openssl_decrypt(str_repeat('x', 16), 'aes-256-cbc', $key, OPENSSL_RAW_DATA, $iv);
--EXPECT--
bool(false)
aes-128-cbc 16 ZrSelwzZt/ql+C+ZnZpQRQ== attack at dawn
AES-256-CTR 32 e8VWgGBbi0Ikfz2verM= attack at dawn
aes256 32 2Av+BqZRAcaQ2HvAsQDV1w== attack at dawn
des-ede3-cbc 24 mZtuUaXwf3vMD50PX66VvA== attack at dawn
chacha20 32 qJbbIdQVK8WKt/CMF8E= attack at dawn
aes-128-ecb 16 QjxXSdlFSbXQCFrNqd3YAw== attack at dawn
["Hu7pqTAs","4da7b01223410223f097b31f08834c0c","attack",false,false]
["+3hKX52j","d6a78a6c233d5e0ef9ecfef1a3521e60","attack",false,false]
openssl_decrypt(): Setting of additional application data failed
["pWCQrfAZ","e1a6dcb32e99124469d0a2b46cf8a534","attack",false,false]
["6N5JcPAV","42fabee9f05ebec2d9d8b3e6ec4b145f","attack",false,"attack"]
""
"xr4xCqXuAMrgAv1YddgCMDM8OXtrPsVt"
openssl_encrypt(): Using an empty Initialization Vector (iv) is potentially insecure and not recommended
"+M+qJLYio9EnMh6Tl\/1Yxg=="
openssl_encrypt(): IV passed is only 2 bytes long, cipher expects an IV of precisely 16 bytes, padding with \0
"JYi3UYfJXkxNmDG1sWPCsA=="
openssl_encrypt(): IV passed is 17 bytes long which is longer than the 16 expected by selected cipher, truncating
"Wc80wu7Lki4GfG+Rbrnzkg=="
openssl_encrypt(): Key length cannot be set for the cipher algorithm
false
false
openssl_encrypt(): A tag should be provided when using AEAD mode
false
openssl_encrypt(): Retrieving verification tag failed
false
openssl_decrypt(): The tag cannot be used because the cipher algorithm does not support AEAD
false
openssl_decrypt(): Argument #2 ($cipher_algo) must not be empty
openssl_encrypt(): Unknown cipher algorithm
false
openssl_cipher_iv_length(): Argument #1 ($cipher_algo) must not be empty
openssl_digest(): Unknown digest algorithm
["80084bf2fba02475726feb2cab2d8215eab14bc6bdd8bfb2c8151257032ecd8b","86f7e437faa5a7fce15d1ddcb9eaeaea377667b8",false]
"ae4d0c95af6b46d32d0adff928f06dd02a303f8e"
openssl_pbkdf2(): Argument #3 ($key_length) must be greater than 0
[9,true]
openssl_random_pseudo_bytes(): Argument #1 ($length) must be greater than 0
[true,true,true,true]
15 error:1C800064:Provider routines::bad decrypt
