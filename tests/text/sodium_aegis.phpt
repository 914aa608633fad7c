--TEST--
sodium's AEGIS ciphers give PHP's bytes and errors
--FILE--
<?php
foreach (['aegis128l' => 16, 'aegis256' => 32] as $cipher => $size) {
    [$encrypt, $decrypt] = ["sodium_crypto_aead_{$cipher}_encrypt", "sodium_crypto_aead_{$cipher}_decrypt"];
    [$key, $nonce] = [str_repeat('k', $size), str_repeat('n', $size)];
    $sealed = $encrypt(str_repeat('text', 10), 'data', $nonce, $key);
    var_dump(bin2hex($sealed), $decrypt($sealed, 'data', $nonce, $key), $decrypt($sealed, 'date', $nonce, $key), $decrypt('', '', $nonce, $key));
    var_dump(strlen("sodium_crypto_aead_{$cipher}_keygen"()));
    foreach ([fn() => $encrypt('', '', 'short', $key), fn() => $decrypt($sealed, '', $nonce, 'short')] as $mistake) {
        try {
            $mistake();
        } catch (SodiumException $error) {
            echo $error->getMessage(), "\n";
        }
    }
}
--EXPECT--
string(144) "7c7cdf0dabb892e7a13b99da2b16547e5619f30f33227164f51f2a37efae751a4fe2c4a97a9120823cb3b35fc29ff4a8eeb18d5def180310dca9ee2b61e3a4419be75ca39d6669b6"
string(40) "texttexttexttexttexttexttexttexttexttext"
bool(false)
bool(false)
int(16)
sodium_crypto_aead_aegis128l_encrypt(): Argument #3 ($nonce) must be SODIUM_CRYPTO_AEAD_AEGIS128L_NPUBBYTES bytes long
sodium_crypto_aead_aegis128l_decrypt(): Argument #4 ($key) must be SODIUM_CRYPTO_AEAD_AEGIS128L_KEYBYTES bytes long
string(144) "2c408ce2af37fcaf40c945aa3eb89bb55c3fbfacd895dde82b9db87623d61812dbf068c3a665af6f734d2c7e4a5129b653d7b9cf09884cdf5415c2fd40d4ac2bbc86793402bb44ff"
string(40) "texttexttexttexttexttexttexttexttexttext"
bool(false)
bool(false)
int(32)
sodium_crypto_aead_aegis256_encrypt(): Argument #3 ($nonce) must be SODIUM_CRYPTO_AEAD_AEGIS256_NPUBBYTES bytes long
sodium_crypto_aead_aegis256_decrypt(): Argument #4 ($key) must be SODIUM_CRYPTO_AEAD_AEGIS256_KEYBYTES bytes long
