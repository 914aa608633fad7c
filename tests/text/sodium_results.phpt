--TEST--
sodium's ciphers, boxes, signatures, hashes and encodings give PHP's bytes
--FILE--
<?php
function show(string $label, mixed ...$results): void {
    echo $label, ':';
    foreach ($results as $result) echo ' ', is_string($result) ? sodium_bin2hex($result) : json_encode($result);
    echo "\n";
}
$key = str_repeat('k', 32);
$nonce = str_repeat('n', 24);
foreach (['chacha20poly1305' => 8, 'chacha20poly1305_ietf' => 12, 'xchacha20poly1305_ietf' => 24] as $cipher => $size) {
    [$encrypt, $decrypt] = ["sodium_crypto_aead_{$cipher}_encrypt", "sodium_crypto_aead_{$cipher}_decrypt"];
    $short = substr($nonce, 0, $size);
    $sealed = $encrypt('text', 'data', $short, $key);
    show($cipher, $sealed, $decrypt($sealed, 'data', $short, $key), $decrypt($sealed, 'date', $short, $key), $decrypt('', '', $short, $key));
}
$short = substr($nonce, 0, 12);
var_dump(!sodium_crypto_aead_aes256gcm_is_available()
    || sodium_crypto_aead_aes256gcm_decrypt(sodium_crypto_aead_aes256gcm_encrypt('text', '', $short, $key), '', $short, $key) === 'text');
$box = sodium_crypto_secretbox('text', $nonce, $key);
show('secretbox', $box, sodium_crypto_secretbox_open($box, $nonce, $key), sodium_crypto_secretbox_open("$box.", $nonce, $key));
show('stream', sodium_crypto_stream(4, $nonce, $key), sodium_crypto_stream_xor('text', $nonce, $key),
    sodium_crypto_stream_xchacha20(4, $nonce, $key), sodium_crypto_stream_xchacha20_xor_ic('text', $nonce, 7, $key));

[$pusher, $header] = sodium_crypto_secretstream_xchacha20poly1305_init_push($key);
$puller = $copy = sodium_crypto_secretstream_xchacha20poly1305_init_pull($header, $key);
$first = sodium_crypto_secretstream_xchacha20poly1305_push($pusher, 'one');
sodium_crypto_secretstream_xchacha20poly1305_rekey($pusher);
$last = sodium_crypto_secretstream_xchacha20poly1305_push($pusher, 'two', 'data', SODIUM_CRYPTO_SECRETSTREAM_XCHACHA20POLY1305_TAG_FINAL);
show('sequence', sodium_crypto_secretstream_xchacha20poly1305_pull($puller, $first), $puller === $copy);
sodium_crypto_secretstream_xchacha20poly1305_rekey($puller);
show('sequence', sodium_crypto_secretstream_xchacha20poly1305_pull($puller, $last), sodium_crypto_secretstream_xchacha20poly1305_pull($puller, $last, 'data'));

$pair = sodium_crypto_box_seed_keypair($key);
$box = sodium_crypto_box('text', $nonce, $pair);
show('box', $box, sodium_crypto_box_open($box, $nonce, $pair), sodium_crypto_scalarmult_base(sodium_crypto_box_secretkey($pair)),
    sodium_crypto_box_seal_open(sodium_crypto_box_seal('text', sodium_crypto_box_publickey($pair)), $pair));
$pair = sodium_crypto_sign_seed_keypair($key);
[$secret, $public] = [sodium_crypto_sign_secretkey($pair), sodium_crypto_sign_publickey($pair)];
$signature = sodium_crypto_sign_detached('text', $secret);
show('sign', $signature, sodium_crypto_sign_verify_detached($signature, 'text', $public), sodium_crypto_sign_verify_detached($signature, 'test', $public),
    sodium_crypto_sign_open(sodium_crypto_sign('text', $secret), $public), sodium_crypto_sign_ed25519_pk_to_curve25519($public));
[$client, $server] = [sodium_crypto_kx_seed_keypair($key), sodium_crypto_kx_keypair()];
var_dump(sodium_crypto_kx_client_session_keys($client, sodium_crypto_kx_publickey($server))
    === array_reverse(sodium_crypto_kx_server_session_keys($server, sodium_crypto_kx_publickey($client))));
$scalar = sodium_crypto_core_ristretto255_scalar_reduce("$key$key");
$point = sodium_crypto_core_ristretto255_from_hash("$key$key");
show('ristretto', sodium_crypto_core_ristretto255_scalar_mul($scalar, sodium_crypto_core_ristretto255_scalar_invert($scalar)),
    sodium_crypto_core_ristretto255_add($point, sodium_crypto_scalarmult_ristretto255($scalar, $point)));

$state = sodium_crypto_generichash_init($key, 16);
sodium_crypto_generichash_update($state, 'te');
sodium_crypto_generichash_update($state, 'xt');
show('hash', sodium_crypto_generichash_final($state, 16), sodium_crypto_generichash('text', $key, 16), sodium_crypto_auth('text', $key),
    sodium_crypto_shorthash('text', substr($key, 16)), sodium_crypto_kdf_derive_from_key(16, 258, 'purposes', $key));
$hash = sodium_crypto_pwhash_str('word', 1, 8192);
show('password', sodium_crypto_pwhash(16, 'word', substr($key, 16), 1, 8192), sodium_crypto_pwhash_str_verify($hash, 'word'),
    password_verify('word', $hash), sodium_crypto_pwhash_str_needs_rehash($hash, 1, 8192), sodium_crypto_pwhash_str_needs_rehash($hash, 2, 8192));

$number = $before = "\xff\x01";
sodium_increment($number);
sodium_add($number, "\x05\x00");
show('bytes', $number, $before, sodium_compare($number, $before), sodium_memcmp('a', 'b'), sodium_pad('abc', 3), sodium_unpad("a\x80\0", 3),
    sodium_hex2bin('61:62', ':'), sodium_base642bin('_w', SODIUM_BASE64_VARIANT_URLSAFE_NO_PADDING));
sodium_memzero($number);
var_dump($number, sodium_bin2base64("\xff", SODIUM_BASE64_VARIANT_ORIGINAL));
--EXPECT--
chacha20poly1305: 210111c117192be052d835af725558ba911a20e4 74657874 false false
chacha20poly1305_ietf: fa9a462636363cd6bdc89953816c7adb947deff8 74657874 false false
xchacha20poly1305_ietf: 819db0c1ee9133a80173c5c5b4fe40fc08db7f2d 74657874 false false
bool(true)
secretbox: 77671c6199a89c7b45f987440f423b10bcad28a1 74657874 false
stream: 91172bd5 e57253a1 93a68aa3 4a3a0569
sequence: ["one",0] false
sequence: false ["two",3]
box: 9b2d6097abc5dc9fc3a22e98781c5bff3e7026d6 74657874 19010e0aa713cc4ece76e49c0a5ab4b817d5d6d2e4042cb5dca2ecf477484355 74657874
sign: 4c6a8108f279c82ea123565928d1f8a51fa03fada3714de38ddd40a7a600db9127fda7958e6a8d8892a4b2407c9246e4e5ffc1a5530f66ffc52e632b089d7700 true false 74657874 19010e0aa713cc4ece76e49c0a5ab4b817d5d6d2e4042cb5dca2ecf477484355
bool(true)
ristretto: 0100000000000000000000000000000000000000000000000000000000000000 e63d9b417d36febc6c5cb1061ad637f50254871f7a39b6bc6ec7cb979e03c020
hash: 3d3b28f666776555e6f6595832102e52 3d3b28f666776555e6f6595832102e52 043dd273c500b3aabc6fe9fa5d2e9b5a766bd6beea8460afda257d44cf570f8d 911649b64f8328d5 d836f6ae0623c6993581e1aac5e499fe
password: 8e4639a81b39af42c61b46ba9b34d223 true true false true
bytes: 0502 ff01 1 -1 616263800000 61 6162 ff
NULL
string(4) "/w=="
