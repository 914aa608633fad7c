--TEST--
Keys: their parts, signatures, envelopes and shared secrets
--FILE--
<?php
set_error_handler(function ($level, $message) { echo $message, "\n"; });
function show(callable $step) {
    try { echo json_encode($step()), "\n"; } catch (Error $error) { echo $error->getMessage(), "\n"; }
}
function public_half($key) { return openssl_pkey_get_public(openssl_pkey_get_details($key)['key']); }

$rsa = openssl_pkey_new(['private_key_bits' => 1024]);
$curve = ['private_key_type' => OPENSSL_KEYTYPE_EC, 'curve_name' => 'prime256v1'];
$keys = ['rsa' => $rsa, 'ec' => openssl_pkey_new($curve)];
foreach (['x25519', 'ed25519', 'x448', 'ed448'] as $name)
    $keys[$name] = openssl_pkey_new(['private_key_type' => constant('OPENSSL_KEYTYPE_' . strtoupper($name))]);
$group = ['p' => hex2bin('ffffffffffffffffc90fdaa22168c234c4c6628b80dc1cd129024e088a67cc74020bbea63b139b22514a08798e3404dd'
    . 'ef9519b3cd3a431b302b0a6df25f14374fe1356d6d51c245e485b576625e7ec6f44c42e9a63a3620ffffffffffffffff'), 'g' => "\2"];
$keys['dh'] = openssl_pkey_new(['dh' => $group]);
$keys['dsa'] = openssl_pkey_new(['private_key_type' => OPENSSL_KEYTYPE_DSA, 'private_key_bits' => 1024]);
foreach ($keys as $name => $key) {
    $details = openssl_pkey_get_details($key);
    openssl_pkey_export($key, $text, "pass\0word");
    show(fn() => [$details['type'], $details['bits'], implode(' ', array_keys($details[$name])),
        openssl_pkey_get_details(openssl_pkey_new([$name => $details[$name]])) == $details,
        openssl_pkey_get_details(openssl_pkey_get_private([$text, "pass\0word"]))['key'] == $details['key'],
        openssl_pkey_get_private($text, 'pass')]);
}
show(fn() => openssl_pkey_get_details(openssl_pkey_new(['ec' => ['curve_name' => 'prime256v1', 'd' => "\7"]]))['key']);
show(fn() => openssl_pkey_get_details(openssl_pkey_new(['ed25519' => ['priv_key' => str_repeat('s', 32)]]))['key']);
show(fn() => openssl_pkey_get_details(openssl_pkey_new(['ec' => ['curve_name' => 'secp384r1']]))['bits']);
foreach ([['ec' => []], ['ec' => ['p' => 'x']], ['ec' => ['curve_name' => 'banana']], ['rsa' => ['n' => 'x']],
    ['ec' => ['curve_name' => 'prime256v1', 'x' => 'off', 'y' => 'curve']], ['private_key_bits' => 100],
    ['private_key_type' => 99], ['private_key_type' => OPENSSL_KEYTYPE_EC], ['config' => '/missing']] as $options)
    show(fn() => openssl_pkey_new($options));

echo "-- signatures\n";
foreach ([['rsa', 'sha256', 0], ['rsa', OPENSSL_ALGO_SHA384, OPENSSL_PKCS1_PSS_PADDING], ['ec', 'sha256', 0],
    ['dsa', OPENSSL_ALGO_SHA1, 0], ['ed25519', 0, 0]] as [$name, $digest, $padding]) {
    openssl_sign('data', $signature, $keys[$name], $digest, $padding);
    show(fn() => [openssl_verify('data', $signature, public_half($keys[$name]), $digest, $padding),
        openssl_verify('date', $signature, public_half($keys[$name]), $digest, $padding)]);
}
show(fn() => openssl_sign('data', $signature, public_half($rsa)));
show(fn() => openssl_sign('data', $signature, $keys['ec'], 'sha256', OPENSSL_PKCS1_PSS_PADDING));
show(fn() => openssl_sign('data', $signature, $rsa, 'none'));
show(fn() => openssl_sign('data', $signature, [$rsa]));
show(fn() => openssl_verify('data', 'signature', $rsa));
$spki = substr(openssl_spki_new($rsa, 'challenge', OPENSSL_ALGO_SHA256), strlen('SPKAC='));
show(fn() => [openssl_spki_verify(chunk_split($spki)), openssl_spki_export_challenge($spki),
    openssl_spki_export($spki) == openssl_pkey_get_details($rsa)['key'], openssl_spki_verify('junk')]);

echo "-- encryption\n";
show(fn() => [openssl_private_encrypt('a', $secret, $rsa), openssl_public_decrypt($secret, $plain, public_half($rsa)), $plain]);
show(fn() => [openssl_public_encrypt('b', $secret, public_half($rsa), OPENSSL_PKCS1_OAEP_PADDING, 'sha256'),
    openssl_private_decrypt($secret, $plain, $rsa, OPENSSL_PKCS1_OAEP_PADDING),
    openssl_private_decrypt($secret, $plain, $rsa, OPENSSL_PKCS1_OAEP_PADDING, 'sha256'), $plain]);
show(fn() => openssl_public_encrypt(str_repeat('long', 40), $secret, public_half($rsa)));
show(fn() => [openssl_seal('letter', $sealed, $envelopes, [public_half($rsa), public_half($rsa)], 'aes-128-cbc', $iv),
    openssl_open($sealed, $plain, $envelopes[1], $rsa, 'aes-128-cbc', $iv), $plain,
    openssl_open($sealed, $plain, $envelopes[1], $rsa, 'aes-128-cbc', 'iv')]);
show(fn() => openssl_seal('letter', $sealed, $envelopes, [public_half($rsa), 'junk'], 'aes-128-cbc', $iv));

echo "-- secrets\n";
$other = openssl_pkey_new($curve);
show(fn() => openssl_pkey_derive(public_half($other), $keys['ec']) === openssl_pkey_derive(public_half($keys['ec']), $other));
show(fn() => strlen(openssl_pkey_derive(public_half($other), $keys['ec'], 8)));
show(fn() => bin2hex(openssl_dh_compute_key("\4", openssl_pkey_new(['dh' => $group + ['priv_key' => "\5"]]))));
show(fn() => openssl_dh_compute_key("\4", $rsa));
show(fn() => clone $rsa);
show(fn() => new OpenSSLAsymmetricKey);
--EXPECT--
[0,1024,"n e d p q dmp1 dmq1 iqmp",true,true,false]
[3,256,"curve_name curve_oid x y d",true,true,false]
[4,253,"priv_key pub_key",true,true,false]
[5,256,"priv_key pub_key",true,true,false]
[6,448,"priv_key pub_key",true,true,false]
[7,456,"priv_key pub_key",true,true,false]
[2,768,"p g priv_key pub_key",true,true,false]
[1,1024,"p q g priv_key pub_key",true,true,false]
"-----BEGIN PUBLIC KEY-----\nMFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEjlM7b6C\/e0YluzBmfAH7YH75+Lio\nD+9bMAYocDGHsqNz6x294DMYNm0Gn4Om9ZAAU8c2M8sEGyHFXhqGwfQAtA==\n-----END PUBLIC KEY-----\n"
"-----BEGIN PUBLIC KEY-----\nMCowBQYDK2VwAyEA\/sFChnP2r+iSZLOAc0SuiyadElpQOFUgJofbWnEoV58=\n-----END PUBLIC KEY-----\n"
384
openssl_pkey_new(): Missing params: curve_name
false
openssl_pkey_new(): Missing params: curve_name or p, a, b, order
false
openssl_pkey_new(): Unknown elliptic curve (short) name banana
false
false
false
openssl_pkey_new(): Private key length must be at least 384 bits, configured to 100
false
openssl_pkey_new(): Unsupported private key type
false
openssl_pkey_new(): Missing configuration value: "curve_name" not set
false
false
-- signatures
[1,0]
[1,0]
[1,0]
[1,0]
[1,0]
openssl_sign(): Supplied key param is a public key
openssl_sign(): Supplied key param cannot be coerced into a private key
false
openssl_sign(): Padding parameter is only supported for RSA keys
false
openssl_sign(): Unknown digest algorithm
false
Key array must be of the form array(0 => key, 1 => phrase)
openssl_verify(): Don't know how to get public key from this private key
openssl_verify(): Supplied key param cannot be coerced into a public key
false
openssl_spki_verify(): Unable to decode supplied SPKAC
[true,"challenge",true,false]
-- encryption
[true,true,"a"]
[true,false,true,"b"]
false
openssl_open(): IV length is invalid
[16,true,"letter",false]
openssl_seal(): Not a public key (2th member of pubkeys)
false
-- secrets
true
openssl_pkey_derive(): the $key_length parameter is deprecated as it is either ignored or truncates the key
8
"0400"
false
Trying to clone an uncloneable object of class OpenSSLAsymmetricKey
Cannot directly construct OpenSSLAsymmetricKey, use openssl_pkey_new() instead
