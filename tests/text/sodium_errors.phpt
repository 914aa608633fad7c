--TEST--
sodium refuses wrong sizes, and keeps arguments out of traces
--FILE--
<?php
$key = str_repeat('k', 32);
foreach ([
    fn($text) => sodium_crypto_secretbox($text, 'short', $key),
    fn($text) => sodium_crypto_secretbox($text, [], $key),
    fn($text) => sodium_crypto_aead_xchacha20poly1305_ietf_decrypt($text, '', str_repeat('n', 24), 'short'),
    fn($text) => sodium_crypto_sign_publickey($text),
    fn($text) => sodium_crypto_generichash($text, 'short'),
    fn($text) => sodium_crypto_generichash_update($text, ''),
    fn($text) => sodium_crypto_secretstream_xchacha20poly1305_push($text, ''),
    fn($text) => sodium_crypto_scalarmult($key, str_repeat("\0", 32)),
    fn($text) => sodium_crypto_pwhash_str($text, 1, 1),
    fn($text) => sodium_crypto_pwhash_scryptsalsa208sha256_str($text, 1, 1),
    fn($text) => sodium_crypto_stream(0, '', ''),
    fn($text) => sodium_bin2base64($text, 2),
    fn($text) => sodium_hex2bin($text),
    fn($text) => sodium_unpad($text, 2),
    fn($text) => sodium_base642bin("\xff\xff\xff\xff", SODIUM_BASE64_VARIANT_ORIGINAL),
    fn($text) => sodium_add($text, 'a'),
    fn($text) => sodium_increment($undefined),
] as $attempt) {
    try {
        $attempt('secret');
    } catch (Throwable $error) {
        echo $error::class, ': ', $error->getMessage(), ' ', json_encode(array_column($error->getTrace(), 'args')), "\n";
    }
}
--EXPECT--
SodiumException: sodium_crypto_secretbox(): Argument #2 ($nonce) must be SODIUM_CRYPTO_SECRETBOX_NONCEBYTES bytes long [[],[]]
TypeError: sodium_crypto_secretbox(): Argument #2 ($nonce) must be of type string, array given [[],[]]
SodiumException: sodium_crypto_aead_xchacha20poly1305_ietf_decrypt(): Argument #4 ($key) must be SODIUM_CRYPTO_AEAD_XCHACHA20POLY1305_IETF_KEYBYTES bytes long [[],[]]
SodiumException: sodium_crypto_sign_publickey(): Argument #1 ($key_pair) must be SODIUM_CRYPTO_SIGN_KEYPAIRBYTES bytes long [[],[]]
SodiumException: unsupported key length [[],[]]
SodiumException: incorrect state length [[],[]]
SodiumException: sodium_crypto_secretstream_xchacha20poly1305_push(): Argument #1 ($state) must have a correct length [[],[]]
SodiumException: internal error [[],[]]
SodiumException: sodium_crypto_pwhash_str(): Argument #3 ($memlimit) must be greater than or equal to 8192 [[],[]]
SodiumException: sodium_crypto_pwhash_scryptsalsa208sha256_str(): Argument #2 ($opslimit) must be greater than or equal to 524288 [[],[]]
SodiumException: sodium_crypto_stream(): Argument #1 ($length) must be greater than 0 [[],[]]
SodiumException: sodium_bin2base64(): Argument #2 ($id) must be a valid base64 variant identifier [[],[]]
SodiumException: sodium_hex2bin(): Argument #1 ($string) must be a valid hexadecimal string [[],[]]
SodiumException: invalid padding [[],[]]
SodiumException: sodium_base642bin(): Argument #1 ($string) must be a valid base64 string [[],[]]
SodiumException: sodium_add(): Argument #1 ($string1) and argument #2 ($string_2) must have the same length [[],[]]
SodiumException: a PHP string is required [[],[]]
